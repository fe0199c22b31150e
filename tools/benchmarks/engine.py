"""The engine against python-adventure, and the editions against each other."""

import io
import re
import time
from itertools import count
from pathlib import Path

import adventure
import attrs
from adventure.game import Game as PeerGame

import advent
from advent.editions.common.tokenizer import COLUMN_COUNT
from advent.replay import runner
from tools.benchmarks.timing import SHARED, measure_interleaved, print_result

PEER_SEED = 2  # the one its walkthrough is written for
SAVED_TURN = 150
BATCH_SIZE = 10  # calls for each game; a batch of saves then lasts as long as one call of the peer


def load_recordings(edition, pattern="*.txt"):
    options = runner.ReplayOptions(data_dirs=(SHARED / "data", SHARED / "wild"))
    return [runner.load_case(path, options) for path in sorted((SHARED / "transcripts" / edition).glob(pattern))]


def list_commands(case):
    return [turn.command for turn in case.transcript.turns[1:]]


def measure_turn_time(cases, make_line=str):
    """Return the mean seconds of a turn of `cases`. `make_line` converts each command to the line that is sent."""
    scripts = [(advent.Game(case.cave, case.seed), [*map(make_line, list_commands(case))]) for case in cases]
    start_time = time.perf_counter()
    for game, lines in scripts:
        for line in lines:
            game.send(line)
    return (time.perf_counter() - start_time) / sum(len(lines) for _, lines in scripts)


def make_turn_timer(cases):
    return lambda: measure_turn_time(cases)


def create_peer_game():
    game = PeerGame(PEER_SEED)
    adventure.load_advent_dat(game)
    game.start()
    return game


def read_peer_walkthrough():
    text = (Path(adventure.__file__).parent / "tests" / "walkthrough2.txt").read_text()
    return [re.findall(r"\w+", line) for line in re.findall(r"^>>> (\w+(?:\(\w+\))?)$", text, re.MULTILINE)]


def make_peer_turn_timer(game_count=8):
    commands = read_peer_walkthrough()

    def measure_peer_turn_time():
        new_games = [create_peer_game() for _ in range(game_count)]
        start_time = time.perf_counter()
        for game in new_games:
            for words in commands:
                game.do_command(words)
        seconds = time.perf_counter() - start_time
        assert all(game.is_done for game in new_games), "the peer's walkthrough did not finish"
        return seconds / (game_count * len(commands))

    return measure_peer_turn_time


def reload_cave(cases):
    """Return `cases` on one newly loaded copy of their cave, which has compiled no table and parsed no line."""
    cave = advent.load(cases[0].cave.path)
    return [attrs.evolve(case, cave=cave) for case in cases]


def measure_turns_against_peer():
    wins = load_recordings("woods350", "win-*")
    unique_line_wins = reload_cave(wins)
    line_numbers = count()

    def make_unique_line(command):
        """Return `command` with a number in the columns that the parser ignores, so that no cache holds the line."""
        return f"{command:{COLUMN_COUNT}}{next(line_numbers)}"

    timers = {
        f"350, all {len(wins)} won games": make_turn_timer(wins),
        "  once each, on a newly loaded cave": lambda: measure_turn_time(reload_cave(wins)),
        "  each as the first game of its cave": lambda: measure_turn_time([*reload_cave([case]) for case in wins]),
        "  with no line in the parse cache": lambda: measure_turn_time(unique_line_wins, make_unique_line),
    }
    peer, *times = measure_interleaved(make_peer_turn_timer(), *timers.values(), round_count=30)
    for label, seconds in zip(timers, times, strict=True):
        print_result(label, f"{1 / seconds:,.0f} and {1 / peer:,.0f} turns/s", peer / seconds, "5")


def measure_turns():
    # The peer is compared first: the interpreter specializes shared code less well once other editions have run.
    measure_turns_against_peer()
    timers = [make_turn_timer(load_recordings(edition, "win-*")) for edition in ("woods350", "woods430", "crowther")]
    woods350, woods430, crowther, adams = measure_interleaved(*timers, make_turn_timer(load_recordings("adams")))
    print_result("430 against the 350", f"{1 / woods430:,.0f} turns/s", woods350 / woods430, "0.8")
    for edition, points in ("its448", 448), ("lupi440", 440):
        for pattern, scope in ("win-*", "won games"), ("*.txt", "all recordings"):
            pair = (make_turn_timer(load_recordings(name, pattern)) for name in ("woods350", edition))
            base, seconds = measure_interleaved(*pair)
            print_result(f"{points} against the 350, {scope}", f"{1 / seconds:,.0f} turns/s", base / seconds, "0.7")
    print_result("Crowther against the 350", f"{1 / crowther:,.0f} turns/s", woods350 / crowther, "1")
    print_result("Adams against the 350", f"{1 / adams:,.0f} turns/s", woods350 / adams, "0.33")


def play_to_saved_turn(case):
    game = advent.Game(case.cave, case.seed)
    commands = iter(list_commands(case))
    while game.turns < SAVED_TURN:
        game.send(next(commands))
    return game


def make_batch_timer(operation, games):
    """Return a timer for the mean seconds of `operation` on one of `games`."""

    def measure_operation_time():
        start_time = time.perf_counter()
        for game in games:
            for _ in range(BATCH_SIZE):
                operation(game)
        return (time.perf_counter() - start_time) / (BATCH_SIZE * len(games))

    return measure_operation_time


def measure_states():
    games = [play_to_saved_turn(case) for case in load_recordings("woods350", "win-*")]
    peer_game = create_peer_game()
    for words in read_peer_walkthrough()[:SAVED_TURN]:
        peer_game.do_command(words)

    def save_and_resume_peer():
        file = io.BytesIO()
        peer_game.t_suspend(None, file)
        return PeerGame.resume(io.BytesIO(file.getvalue()))

    def save_and_restore(game):
        return advent.Game.restore(game.cave, game.save())

    comparisons = [
        ("new game", lambda game: advent.Game(game.cave, 1), create_peer_game, "200"),
        (
            f"save and restore, {len(games)} won games at turn {SAVED_TURN}",
            save_and_restore,
            save_and_resume_peer,
            "60",
        ),
        ("copy against its save and resume", advent.Game.copy, save_and_resume_peer, "1,500"),
    ]
    for label, operation, peer_operation, target in comparisons:
        seconds, peer = measure_interleaved(make_batch_timer(operation, games), peer_operation)
        print_result(label, f"{seconds * 1e6:,.0f} and {peer * 1e6:,.0f} µs", peer / seconds, target)


def measure_useful_commands():
    for edition in "woods350", "woods430", "crowther", "adams":
        case = load_recordings(edition, "*win*")[0]
        game, games = advent.Game(case.cave, case.seed), []
        for turn in case.transcript.turns[1:]:
            game.send(turn.command)
            games.append(game.copy())
        [seconds] = measure_interleaved(lambda games=games: [game.useful_commands() for game in games], round_count=3)
        mean = seconds / len(games)
        print_result(f"useful_commands, {edition}, against 8 ms", f"{mean * 1e6:,.0f} µs", 0.008 / mean, "5")
