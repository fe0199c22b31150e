"""Logs that have the system's output around the game."""

import shlex
import sys

import pytest

from tests.replay.log_builders import GAME, SEED, render_log
from tests.support import get_shared_path

SEEDED = ["--game", GAME, "--seed", SEED]
ANY_SEED = ["--game", GAME, "--any-seed"]
PROMPTS = ["", "> ", "[{room}] * ", "{name}> ", "Tell me what to do ? "]
TRAILERS = [
    "Logout\n",
    "\nSTOP\n\nEND OF EXECUTION\nCPU TIME: 1.93\tELAPSED TIME: 5:02.11\nEXIT\n\n.KJOB\nOK\n",
    "> ls\nnotes\nsaves\n> exit\nlogout\n",
    "> ",
    "C:\\GAMES> dir\n 2 File(s)\nC:\\GAMES>",
    "\nreal\t0m9.120s\nuser\t0m0.004s\nsys\t0m0.001s\nme@host:~$ exit\nexit\n\nScript done on 2001-02-03 04:05:06\n",
    ">>> exit()\n",
]
PORT = f"""
import advent, sys
game = advent.Game(advent.load({GAME!r}), {SEED})
print(game.output)
for line in sys.stdin:
    print(game.send(line.strip()))
"""


@pytest.mark.parametrize("options", [SEEDED, ANY_SEED], ids=["seeded", "any-seed"])
@pytest.mark.parametrize("prompt", PROMPTS)
@pytest.mark.parametrize("trailer", TRAILERS)
def test_a_trailer_is_skipped_and_the_ending_is_compared(replay_text, options, prompt, trailer):
    log = render_log(prompt) + trailer
    result = replay_text(log, *options)
    assert result.status == 0, result.out
    assert "skipped as system output" in result.err or trailer == "> "
    for wrong_text in "The Company rates you a Guest.", "A gull cries.\nThe Company rates you a Visitor.":
        assert replay_text(log.replace("The Company rates you a Visitor.", wrong_text), *options).status == 1


@pytest.mark.parametrize("trailer", TRAILERS[:3])
def test_the_seed_search_skips_a_trailer(replay_text, trailer):
    result = replay_text(render_log("> ") + trailer, "--game", GAME, "--find-seed")
    assert (result.status, "skipped as system output" in result.err) == (0, True)


def test_another_program_is_not_sent_the_trailer(replay_text):
    command = shlex.join([sys.executable, "-c", PORT])
    assert replay_text(render_log("> ") + TRAILERS[2], *SEEDED, "--against", command).status == 0


@pytest.mark.parametrize("options", [SEEDED, ANY_SEED], ids=["seeded", "any-seed"])
@pytest.mark.parametrize("prompt", ["", "> "])
@pytest.mark.parametrize("text", ["{}north\nA gull cries.\n", "Logout\n{}look\n", "You're on the quay.\n"])
def test_a_game_that_continues_after_its_end_fails(replay_text, options, prompt, text):
    assert replay_text(render_log(prompt) + text.format(prompt), *options).status == 1


@pytest.mark.parametrize("options", [SEEDED, ANY_SEED], ids=["seeded", "any-seed"])
def test_text_after_an_unfinished_game_is_compared(replay_text, options):
    assert replay_text(render_log("> ", ["no", "in"]) + "Logout\n", *options).status == 1


@pytest.mark.parametrize(
    "trailer", ["> ^C\n$ exit\n", "> take lamp^C\n$ exit\n", "> \nScript done on 2001-02-03 04:05:06\n"]
)
def test_an_interruption_ends_a_log(replay_text, trailer):
    result = replay_text(render_log("> ", ["no", "in"]) + trailer, *SEEDED)
    assert (result.status, "skipped as system output" in result.err) == (0, True)


def test_an_interruption_hides_no_later_turn(replay_text):
    assert replay_text(render_log("> ").replace("> out", "^C\n> out"), *SEEDED).status == 1
    assert replay_text(render_log("> ", ["no", "in"]) + "^C\n> out\nA gull cries.\n", *SEEDED).status == 1


@pytest.mark.parametrize("options", [[], ["--loose"], ["--any-seed"], ["--loose", "--any-seed"]], ids=str)
def test_a_transcript_with_a_header_has_no_trailer(replay_text, recording, options):
    for text in recording.read_text(), recording.read_text().removesuffix("#! end\n"):
        assert replay_text(text + "Logout\n", *options).status == 1


@pytest.mark.parametrize("options", [SEEDED, ANY_SEED], ids=["seeded", "any-seed"])
@pytest.mark.parametrize("prompt", PROMPTS)
@pytest.mark.parametrize("shell_prompt", ["> ", "\x1b[?2004h\x1b]0;title\a\x1b[32mme@host\x1b[0m:~> "])
def test_a_terminal_capture_is_read(replay_text, options, prompt, shell_prompt):
    game = render_log(prompt).replace("take lamp", "take lamx\b \bp")
    log = f"Script started on 2001-02-03\n{shell_prompt}ls\ncave\n{shell_prompt}cave\n{game}{shell_prompt}exit\n"
    result = replay_text(log.replace("\n", "\r\n"), *options)
    assert result.status == 0, result.out
    assert "banner" in result.err
    assert "skipped as system output" in result.err


@pytest.mark.parametrize("erasure", ["\b \b", "\b\x1b[K", "y\x1b[2D\x1b[K", "\r\x1b[11G\x1b[K"])
def test_erased_input_is_not_sent(replay_text, erasure):
    assert replay_text(render_log("> ").replace("take lamp", f"take lamx{erasure}p"), *SEEDED).status == 0


def test_a_repeated_opening_question_is_compared(replay_text):
    log = render_log("> ", ["perhaps", "no", "in"])
    opening = log.partition("> ")[0]
    assert replay_text(log, *SEEDED).status == 0
    assert replay_text(log.replace("> no", f"A gull cries.\n{opening}> no"), *SEEDED).status == 1


@pytest.mark.parametrize("prompt", PROMPTS)
def test_shell_commands_may_separate_two_games(replay_text, prompt):
    game = render_log(prompt)
    result = replay_text(f"{game}EXIT\n> ls\ncave\n> cave\n{game}> exit\n", *ANY_SEED)
    assert (result.status, "compared 19 replies" in result.out) == (0, True)


def test_the_shared_case_passes_with_a_notice(cli):
    result = cli("replay", get_shared_path("cases/log-shell-after.txt"), "--game", GAME, "--loose", "--any-seed")
    assert (result.status, "'Logout' is skipped" in result.err) == (0, True)
