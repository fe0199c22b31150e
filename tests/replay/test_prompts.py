"""Logs whose prompt varies with the room, the score or the turn."""

import re

import pytest

import advent
from tests.replay.log_builders import COMMANDS, GAME, SEED, render_log
from tests.support import get_shared_path

OPTIONS = ["--game", GAME, "--seed", SEED]
PASSED = "1 passed, 0 failed\n"
PROMPTS = [
    "[{room}] * ",
    "[{room}] ",
    "{room}> ",
    "{turn}: ",
    "{turn:3}. ",
    "({turn:3}) ",
    "Turn {turn} ",
    "{name}> ",
    "{name}>",
    "{name}: ",
    "{name}? ",
    "{name} - ",
    "{name:12} » ",
    "<{name}> ",
    "[{name}] > ",
    "[{name}] # ",
    "> [{turn}] ",
    "{name} ({score}/285)> ",
    "{name} [{turn}] $ ",
    "Score: {score}  Turns: {turn} > ",
    "Room {room}, what now? ",
    "You're at the {name}. What next? ",
    "What next? ",
    ">> ",
]
TWO_LINE_PROMPTS = ["[{name}]\n> ", "Score: {score}  Turns: {turn}\n> ", "\n== {name} ==\n* ", "{name}>\n"]


@pytest.mark.parametrize("prompt", PROMPTS + TWO_LINE_PROMPTS)
def test_a_prompt_is_detected_and_every_reply_is_compared(replay_text, prompt):
    log = render_log(prompt)
    result = replay_text(log, *OPTIONS)
    assert result.out == PASSED
    assert "not compared" in result.err
    assert replay_text(log.replace("cold pasty", "warm pasty"), *OPTIONS).status == 1


@pytest.mark.parametrize("prompt", PROMPTS)
def test_the_notice_names_a_prompt_option_that_works(replay_text, prompt):
    log = render_log(prompt)
    template = re.search(r"--prompt (['\"])(.*)\1;", replay_text(log, *OPTIONS).err)[2]
    assert replay_text(log, *OPTIONS, f"--prompt={template}").out == PASSED


@pytest.mark.parametrize("prompt", ["[{room}] * ", "{name}> ", "{name}: ", "{name}? ", "[{name}]\n> "])
@pytest.mark.parametrize("extra_line", ["A gull cries.", "Warning:", "Cellar>", "Hungry?", "Note: hello", "[Cellar]"])
def test_an_extra_line_fails_anywhere_inside_the_game(replay_text, prompt, extra_line):
    lines = render_log(prompt, ["no", "in", "take lamp", "out"]).splitlines()
    opening_length = 3
    for index in range(opening_length, len(lines)):
        log = "\n".join([*lines[:index], extra_line, *lines[index:]])
        assert replay_text(log, *OPTIONS).status != 0, log


@pytest.mark.parametrize("prompt", ["[{room}] * ", "[{name}] > ", "What next? "])
def test_output_before_a_prompt_is_not_part_of_it(replay_text, prompt):
    log = re.sub(r"(?m)^(?=.*take lamp$)", "A gull cries. ", render_log(prompt))
    assert replay_text(log, *OPTIONS).status == 1


@pytest.mark.parametrize("prompt", ["[{room}] * ", "{name}> "])
@pytest.mark.parametrize("answer_prompt", ["", "> ", "? "])
def test_questions_may_have_another_prompt(replay_text, prompt, answer_prompt):
    assert replay_text(render_log(prompt, answer_prompt=answer_prompt), *OPTIONS).out == PASSED


@pytest.mark.parametrize("prompt", ["[{room}] * ", "{name}> ", "{name}: ", "{name}? ", "[{name}]\n> "])
def test_a_log_may_stop_at_a_prompt(replay_text, prompt):
    log = render_log(prompt, ["no", "in", "out", "north"]) + prompt.format(room=2, name="Cart Track")
    assert replay_text(log, *OPTIONS).out == PASSED


@pytest.mark.parametrize("commands", [[*map(str.upper, COMMANDS)], ["no", "in", "take the keys", "what?", "out"]])
def test_a_command_may_have_any_form(replay_text, commands):
    assert replay_text(render_log("{name}: ", commands), *OPTIONS).out == PASSED


@pytest.mark.parametrize("prompt", ["> ", "Room {room}> ", "{name}: "])
def test_the_labels_of_a_scott_adams_room_are_no_prompts(replay_text, prompt):
    game = advent.Game(advent.load("kite"), SEED)
    log = game.output + "\n"
    for command in "look", "n", "s", "e", "w", "inventory":
        log += prompt.format(room=game.room, name="Room " + "ABCDEFG"[game.room]) + command
        log += f"\n{game.send(command)}\n"
    assert replay_text(log, "--game", "kite", "--seed", SEED).out == PASSED


def test_notes_in_a_script_are_no_commands(replay_text):
    result = replay_text("no\nin # office\nout # north\nnorth # south\n", *OPTIONS)
    assert result.err == "1 played, 0 failed\n"


def test_the_shared_case_passes(cli):
    result = cli("replay", get_shared_path("cases/log-room-prompt.txt"), "--game", GAME, "--loose", "--any-seed")
    assert (result.status, "compared 10 replies" in result.out) == (0, True)
