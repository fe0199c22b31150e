"""The engine against python-adventure, and the editions against each other."""

import io
import re
import time
from pathlib import Path

import adventure
from adventure.game import Game as PeerGame

import advent
from advent.replay import runner
from tools.benchmarks.timing import SHARED, measure_interleaved, print_result

PEER_SEED = 2  # the one its walkthrough is written for


def load_recordings(edition, pattern="*.txt"):
    options = runner.ReplayOptions(data_dirs=(SHARED / "data", SHARED / "wild"))
    return [runner.load_case(path, options) for path in sorted((SHARED / "transcripts" / edition).glob(pattern))]


def make_turn_timer(cases):
    scripts = [(case, [turn.command for turn in case.transcript.turns[1:]]) for case in cases]

    def measure_turn_time():
        games = [(advent.Game(case.cave, case.seed), commands) for case, commands in scripts]
        start_time = time.perf_counter()
        for game, commands in games:
            for command in commands:
                game.send(command)
        return (time.perf_counter() - start_time) / sum(len(commands) for _, commands in scripts)

    return measure_turn_time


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

    def measure_turn_time():
        new_games = [create_peer_game() for _ in range(game_count)]
        start_time = time.perf_counter()
        for game in new_games:
            for words in commands:
                game.do_command(words)
        seconds = time.perf_counter() - start_time
        assert all(game.is_done for game in new_games), "the peer's walkthrough did not finish"
        return seconds / (game_count * len(commands))

    return measure_turn_time


def measure_first_game():
    """A cave's tables are compiled on demand, so its first game is its slowest."""
    runner.load_cave.cache_clear()
    return make_turn_timer(load_recordings("woods350", "win-01.txt"))()


def measure_turns():
    timers = [make_turn_timer(load_recordings(edition, "win-*")) for edition in ("woods350", "woods430", "crowther")]
    # The peer is compared first: the interpreter specializes shared code less well once other editions have run.
    peer, alone, first = measure_interleaved(make_peer_turn_timer(), timers[0], measure_first_game, round_count=30)
    woods350, woods430, crowther, adams = measure_interleaved(*timers, make_turn_timer(load_recordings("adams")))
    print_result("350 against the peer", f"{1 / alone:,.0f} and {1 / peer:,.0f} turns/s", peer / alone, "5")
    print_result("350, a cave's first game, against the peer", f"{1 / first:,.0f} turns/s", peer / first, "none")
    print_result("430 against the 350", f"{1 / woods430:,.0f} turns/s", woods350 / woods430, "0.8")
    for edition, points in ("its448", 448), ("lupi440", 440):
        for pattern, scope in ("win-*", "won games"), ("*.txt", "all recordings"):
            pair = (make_turn_timer(load_recordings(name, pattern)) for name in ("woods350", edition))
            base, seconds = measure_interleaved(*pair)
            print_result(f"{points} against the 350, {scope}", f"{1 / seconds:,.0f} turns/s", base / seconds, "0.7")
    print_result("Crowther against the 350", f"{1 / crowther:,.0f} turns/s", woods350 / crowther, "1")
    print_result("Adams against the 350", f"{1 / adams:,.0f} turns/s", woods350 / adams, "0.33")


def measure_states():
    [case] = load_recordings("woods350", "win-01.txt")
    game, peer_game = advent.Game(case.cave, case.seed), create_peer_game()
    for turn, words in zip(case.transcript.turns[1:150], read_peer_walkthrough(), strict=False):
        game.send(turn.command)
        peer_game.do_command(words)

    def save_and_resume_peer():
        file = io.BytesIO()
        peer_game.t_suspend(None, file)
        return PeerGame.resume(io.BytesIO(file.getvalue()))

    comparisons = [
        ("new game", lambda: advent.Game(case.cave, 1), create_peer_game, "200"),
        ("save and restore", lambda: advent.Game.restore(case.cave, game.save()), save_and_resume_peer, "50"),
        ("copy against its save and resume", game.copy, save_and_resume_peer, "1,500"),
    ]
    for label, ours, theirs, target in comparisons:
        batch_time, peer = measure_interleaved(lambda ours=ours: [ours() for _ in range(100)], theirs)
        print_result(label, f"{batch_time * 1e4:,.0f} and {peer * 1e6:,.0f} µs", 100 * peer / batch_time, target)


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
