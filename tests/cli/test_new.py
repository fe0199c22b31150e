"""advent new, and the cave that it creates."""

import itertools
import random
import re
import resource
import shlex

import pytest

import advent
from advent.cli.commands.new import TEMPLATE_DIRECTORY, TEMPLATE_FILES
from advent.editions.woods.constants import VERBS_OF_350
from advent.editions.woods.state import WoodsState
from advent.editions.woods350.default_messages import DEFAULT_MESSAGES
from tests.cli.support import run_advent
from tests.saves.support import play_commands, read_commands
from tests.support import load_classic

CAVE = advent.load(TEMPLATE_DIRECTORY / "cave.dat")
SEED, WINNING_COMMANDS = read_commands(TEMPLATE_DIRECTORY / "win.txt")
# The first word of each code in section 4.
WORDS = dict(re.findall(r"^(\d+) ([A-Z]+)$", CAVE.text, re.MULTILINE)[::-1])
VERB_WORDS = [WORDS[str(2000 + verb)] for verb in VERBS_OF_350]
NOUNS = [word for code, word in WORDS.items() if int(code) // 1000 == 1]


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


@pytest.mark.parametrize("name", ["cave", "a/b/c", "it's my $cave; *", "-x", "höhle 洞", "data", "saltmarrow", "."])
def test_the_printed_commands_succeed(tmp_path, name):
    result = run_advent("new", "--", name, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    commands = [shlex.split(line) for line in re.findall(r"^  advent (.*)", result.stdout, re.MULTILINE)]
    play, check, replay = (run_advent(*command, cwd=tmp_path).stdout for command in commands)
    assert "THE DRY WELL" in play
    assert "0 errors, 0 warnings" in check
    assert replay == "1 passed, 0 failed\n"


def test_a_moved_directory_replays(tmp_path):
    run_advent("new", tmp_path / "old")
    assert run_advent("replay", (tmp_path / "old").rename(tmp_path / "moved")).stdout == "1 passed, 0 failed\n"


@pytest.mark.parametrize("name", TEMPLATE_FILES)
def test_an_existing_file_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("original")
    result = run_advent("new", tmp_path)
    assert (result.returncode, read_files(tmp_path)) == (2, {name: b"original"})
    assert f"{name}: this file exists" in result.stderr


def test_a_dangling_symlink_is_not_followed(tmp_path):
    (tmp_path / "cave.dat").symlink_to("target")
    assert (run_advent("new", tmp_path).returncode, (tmp_path / "target").exists()) == (2, False)


@pytest.mark.parametrize(
    ("name", "expected"), [("file", "is not a directory"), ("file/cave", "Not a directory"), ("x" * 300, "too long")]
)
def test_an_invalid_directory_is_reported(tmp_path, name, expected):
    (tmp_path / "file").touch()
    result = run_advent("new", tmp_path / name)
    assert (result.returncode, expected in result.stderr) == (2, True)


def test_a_failed_write_leaves_no_files(tmp_path):
    result = run_advent("new", tmp_path, limit=(resource.RLIMIT_FSIZE, 1000))
    assert (result.returncode, read_files(tmp_path)) == (2, {})


def test_the_transcript_is_current_and_reaches_the_maximum_score():
    game = play_commands(CAVE, SEED, WINNING_COMMANDS)
    assert (game.over, game.score) == (True, game.max_score)
    assert f"#! digest: {CAVE.digest}" in (TEMPLATE_DIRECTORY / "win.txt").read_text()


def test_no_text_is_woods_s():
    def collect_texts(cave):
        return {" ".join(message.text.upper().split()) for message in cave.messages.values()}

    assert collect_texts(CAVE) & collect_texts(load_classic("woods350")) == set()
    assert {name for name, reply in DEFAULT_MESSAGES.items() if isinstance(reply, str)} <= CAVE.replies.keys()


@pytest.fixture
def emitted_messages(monkeypatch):
    """Collect the numbers of the emitted messages, and fail on one that the cave lacks."""
    messages, emit_message = set(), WoodsState.emit_message

    def emit_checked_message(state, message):
        assert not message or state.tables.messages.get(message), f"message {message} is missing"
        messages.add(message)
        emit_message(state, message)

    monkeypatch.setattr(WoodsState, "emit_message", emit_checked_message)
    return messages


def test_every_command_has_a_reply_at_every_turn_of_the_transcript(emitted_messages):
    commands = [*WORDS.values(), *map(" ".join, itertools.product([*VERB_WORDS, "ENTER"], NOUNS))]
    game = advent.Game(CAVE, SEED)
    for winning_command in WINNING_COMMANDS[:-1]:
        game.send(winning_command)
        assert [command for command in commands if not game.copy().send(command)] == []


def test_random_play_emits_no_missing_message(emitted_messages):
    rng = random.Random(1)
    words = [*(word for word in WORDS.values() if word != "QUIT"), "ZZZ"]
    for seed in range(60):
        game = play_commands(CAVE, seed, WINNING_COMMANDS[: rng.randrange(len(WINNING_COMMANDS))])
        while not game.over and game.turns < 600:
            commands = rng.choice(words), f"{rng.choice(VERB_WORDS)} {rng.choice(NOUNS)}", rng.choice("NSEWUD")
            command = rng.choice(["yes", "no", "no", "perhaps"] if game.asking else commands)
            assert game.send(command), command
    assert {23, 81, 82, 143, 200} <= emitted_messages


@pytest.mark.parametrize(
    ("prefix_length", "commands", "expected"),
    [
        (0, ["yes", "north", *["look"] * 3, "yes", "yes"], {1, 62, 175, 63}),
        (10, [*["wait"] * 330, "light lamp"], {183, 184}),
        (8, ["wait"] * 335, {183, 184, 185}),
        (7, ["drop lamp", *["down", "west", "east", "up", "yes", "west", "north"] * 30], {23, 81, 82, 83, 84}),
    ],
    ids=["hint", "lamp-underground", "lamp-outside", "death"],
)
def test_a_standard_situation_has_its_messages(emitted_messages, prefix_length, commands, expected):
    game = play_commands(CAVE, SEED, WINNING_COMMANDS[:prefix_length])
    for command in commands:
        if not game.over:
            game.send(command)
    assert expected <= emitted_messages
