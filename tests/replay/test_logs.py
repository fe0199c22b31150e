"""Logs of other programs, and scripts."""

from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import pytest

import advent
from tests.support import get_shared_path

COMMANDS = ["no", "in", "take lamp", "frobnicate", "inventory", "out"]
GAME = ["--game", "woods350", "--seed", 7]
PASSED = "1 passed, 0 failed\n"


def render_log(format_input):
    game = advent.Game(advent.load("woods350"), 7)
    return game.output + "\n" + "".join(f"{format_input(command)}\n{game.send(command)}\n" for command in COMMANDS)


def format_doctest_input(command):
    return ">>> " + (command.replace(" ", "(") + ")" if " " in command else command)


@pytest.mark.parametrize("banner", ["", ".RUN ADVENT\nJOB 12 TTY4\n\n"], ids=["plain", "banner"])
@pytest.mark.parametrize(
    ("format_input", "options"),
    [
        ("> {}".format, []),
        (">{}".format, ["--loose"]),
        (format_doctest_input, []),
        ("Tell me what to do ? {}".format, []),
        ("* {}".format, ["--prompt", "* "]),
        ("\n{}\n".format, []),
        (str.upper, []),
        (str.upper, ["--prompt", ""]),
    ],
)
def test_every_reply_of_a_log_is_compared(replay_text, banner, format_input, options):
    text = banner + render_log(format_input)
    assert replay_text(text, *GAME, *options).out == PASSED
    result = replay_text(text.replace("BRASS LANTERN", "TIN CAN OF OIL"), *GAME, *options)
    assert (result.status, "turn 5, > inventory" in result.out.lower()) == (1, True)


def test_python_adventures_doctest_is_read_as_commands_and_replies(cli):
    result = cli("replay", files("adventure") / "tests/walkthrough2.txt", "--game", "woods350", "--find-seed")
    assert "turn 25, > w" in result.out  # the port lists a room's items in another order
    assert "no seed gets past turn 88" in result.out


@pytest.mark.parametrize(
    ("name", "game", "expected_status", "expected_message"),
    [
        ("log-no-prompt.txt", "saltmarrow", 1, "the reply differs"),
        ("log-doctest.txt", "saltmarrow", 1, "turn 1, > no: the reply differs"),
        ("log-other-prompt.txt", "kite", 1, "--prompt 'What next ?'"),
        ("script-unplayed.txt", "saltmarrow", 1, ":4: the game ended with 3 commands unplayed"),
    ],
)
def test_invented_replies_and_unplayed_commands_fail(cli, name, game, expected_status, expected_message):
    result = cli("replay", get_shared_path(f"cases/{name}"), "--game", game, "--loose")
    assert (result.status, expected_message in result.out + result.err) == (expected_status, True)


def test_the_seed_search_continues_past_a_typo(cli):
    result = cli("replay", get_shared_path("cases/log-typo.txt"), "--game", "woods350", "--loose", "--find-seed")
    assert result.status == 1
    assert "reproduced by seed 1, 3, " in result.out
    assert (result.out.count("[-"), "[-hosue-]{+house+}" in result.out) == (1, True)


@pytest.mark.parametrize("mode", [[], ["--find-seed"], ["--against", "true"]], ids=str)
@pytest.mark.parametrize("text", ["", "\n \n", "#! data: woods350\n", "#! seed: 1\n> no\n", ">\n", ">>> import os\n"])
def test_a_file_without_replies_never_passes(replay_text, text, mode):
    assert replay_text(text, *GAME, "--loose", *mode).status == 2


def test_an_absent_opening_is_reported(replay_text):
    result = replay_text(render_log("> {}".format).partition("\n")[2], *GAME)
    assert (result.out, "the opening is absent" in result.err) == (PASSED, True)


def test_a_script_is_played_and_never_passed(replay_text, tmp_path):
    result = replay_text("no\nin\n", *GAME, "--junit", tmp_path / "report.xml")
    assert (result.status, result.err) == (0, "1 played, 0 failed\n")
    assert ElementTree.parse(tmp_path / "report.xml").find(".//testcase/skipped") is not None
    assert replay_text("no\nin\n", *GAME, "--find-seed").status == 2
    assert "1 command unplayed" in replay_text("no\nquit\nyes\nin\n", *GAME, "--against", "true").out


@pytest.mark.parametrize(
    "text",
    [
        "## A test\nno\nseed 7\nin\ntake lamp\n",
        "seed 3\nseed 7\nno\nin\ntake lamp\n",
        "MY WALKTHROUGH FOR THE 350!\n=====\n\nseed 7\nno\nin (the building)\ntake lamp\t\tIt is dark below.\n[DONE]\n",
        "seed 7\rno\rin\rtake lamp\r",
        "seed 7\r\nno\r\nin\r\ntake lamp\r\n\x1a\x1a",
        "seed 7\nno\nin\ntake lamp\0\0\0",
    ],
    ids=["seed", "two-seeds", "walkthrough", "cr", "ctrl-z", "nul"],
)
def test_script_variants_play_the_same_game(cli, replay_text, text):
    expected = cli("play", "woods350", "--seed", 7, stdin="no\nin\ntake lamp\n").out
    assert replay_text(text, "--game", "woods350").out == expected


@pytest.mark.parametrize(
    ("line", "expected_error"),
    [("w w n e", "is not a command"), ("Now go inside.", "is not a command"), ("in\x1a", "control character")],
)
def test_a_line_that_is_no_command_is_named(replay_text, line, expected_error):
    result = replay_text(f"no\nin\nout\nin\n{line}\nout\n", *GAME)
    assert (result.status, "log.txt:5: " in result.err, expected_error in result.err) == (2, True, True)


def test_the_script_option_types_every_line(replay_text):
    assert "> try three words\n" in replay_text("no\ntry three words\n", *GAME, "--script").out


def test_open_adventures_seed_turn_sets_the_seed(replay_text, recording):
    text = "".join(line for line in recording.read_text().splitlines(True) if not line.startswith("#!"))
    result = replay_text(text.replace("> in\n", "> seed 7\n\nSeed set to 7\n\n> in\n"), "--game", "woods350")
    assert (result.out, "'seed 7' is not compared" in result.err) == (PASSED, True)


def test_open_adventures_seed_gives_its_magic_word(replay_text):
    result = replay_text("no\nseed 1838473132\nin\n", "--game", get_shared_path("data/woods430.dat"))
    assert "#! seed: 602565\n" in result.out
    game = advent.Game(advent.load(get_shared_path("data/woods430.dat")), 602565)
    game.send("no")
    assert [game.send(word) == "Nothing happens." for word in ("h'cfl", "f'wsh")] == [True, False]


@pytest.fixture
def write_cave(tmp_path):
    def write_encoded_cave(encoding):
        (tmp_path / "cave.dat").write_text(Path(advent.load("woods350").path).read_text(), encoding)
        return tmp_path / "cave.dat"

    return write_encoded_cave


def test_the_encoding_option_applies_to_the_log_and_its_data_file(replay_text, write_cave):
    arguments = render_log("> {}".format), "--game", write_cave("utf-16"), "--seed", 7
    assert "log.txt:1: not utf-8 text; save it as UTF-8, or use --encoding if" in (
        replay_text(*arguments, encoding="utf-16").err
    )
    assert replay_text(*arguments, "--encoding", "utf-16", encoding="utf-16").out == PASSED
    write_cave("utf-8")
    assert replay_text(*arguments, "--encoding", "utf-16", encoding="utf-16").status == 2


def test_the_encoding_option_does_not_apply_to_a_known_game(replay_text):
    assert replay_text(render_log("> {}".format), *GAME, "--encoding", "utf-16", encoding="utf-16").out == PASSED


def test_the_encoding_directive_overrides_the_option_for_the_data_file(replay_text, write_cave):
    text = f"#! data: {write_cave('utf-16')}\n#! seed: 7\n" + render_log("> {}".format)
    assert "cave.dat:1: not utf-8 text; save it as UTF-8, or name its encoding in the tr" in replay_text(text).err
    assert replay_text("#! encoding: utf-16\n" + text, "--encoding", "cp1252").out == PASSED


@pytest.mark.parametrize("script", ["1. no\n2. in\n", "- no\n- in\n"])
def test_a_list_of_commands_is_not_taken_for_a_log(replay_text, script):
    assert "--prompt" not in replay_text(script, *GAME).err
