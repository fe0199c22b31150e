import shlex
import sys

import pytest

from advent.replay.report import DIFF_WIDTH

PORT = """
import sys, advent
assert len(sys.argv) == 1
game = advent.Game(advent.load("woods350"), {seed})
print(game.output)
for line in {lines}:
    print(game.send(line.strip()){suffix})
{at_end}
"""


@pytest.fixture
def replay_against(cli, tmp_path):
    path = tmp_path / "forest.txt"
    path.write_text(cli("play", "woods350", "--seed", 7, stdin="no\nin\ntake lamp\nout\nn\n" + "forest\n" * 9).out)

    def run_replay(*options, seed=7, lines="sys.stdin", suffix="", at_end=""):
        code = PORT.format(seed=seed, lines=lines, suffix=suffix, at_end=at_end)
        return cli("replay", path, "--against", shlex.join([sys.executable, "-c", code]), *options)

    return run_replay


@pytest.mark.parametrize("at_end", ["print('Goodbye!')", "raise EOFError"])
def test_output_at_end_of_input_is_ignored(replay_against, at_end):
    assert replay_against("--exact-command", at_end=at_end).out == "1 passed, 0 failed\n"


def test_a_program_that_reads_all_input_first_passes(replay_against):
    assert replay_against("--exact-command", lines="sys.stdin.readlines()").status == 0


def test_added_arguments_are_named_if_the_opening_fails(replay_against):
    assert "--exact-command runs it as typed" in replay_against().out


def test_a_failure_on_a_random_draw_is_named(replay_against):
    assert (
        "the original gives the program's reply with other draws" in replay_against("--exact-command", seed=12345).out
    )


def test_a_deterministic_failure_is_not_attributed_to_a_draw(replay_against):
    result = replay_against("--exact-command", suffix=".replace('OK', 'DONE')")
    assert ("[-OK-]{+DONE+}" in result.out, "random draw" in result.out) == (True, False)


def test_a_reply_that_no_draw_gives_is_not_explained(replay_against):
    result = replay_against("--exact-command", suffix=".replace('VALLEY AND A ROAD', 'MOAT')")
    assert "falls on a random draw, but none of the draws tried gives" in result.out


def test_a_loose_diff_is_wrapped(replay_against):
    result = replay_against("--exact-command", "--loose", suffix=".replace('KEYS', 'LOCKS')")
    diff = result.out.partition("\n")[2].partition("    room:")[0]
    assert "[-keys-]{+locks+}" in diff
    assert max(map(len, diff.splitlines())) <= DIFF_WIDTH + 4 < len(diff)
