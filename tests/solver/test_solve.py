import pickle
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

import advent
from advent import worker_pool
from advent.solver import worker
from advent.solver.problem import Problem
from advent.solver.solution import verify_commands
from advent.solver.worker import WorkerReport
from tests.processes import is_running, list_descendant_ids, require_process_tree
from tests.solver.caves import TEMPLATE_PATH, write_cave, write_lever_cave
from tests.support import ADVENT, get_shared_path

TIMEOUT_SECONDS = 60
WINNING_COMMANDS = (
    *("no", "east", "take keys", "take lamp", "west", "north", "open grate", "light lamp", "down", "west", "north"),
    *("take crown", "south", "east", "up", "south", "east", "drop crown"),
)


def assert_replays(cli, directory, transcript):
    (path := directory / "solution.txt").write_text(transcript)
    status, out, _ = cli("replay", path)
    assert (status, out) == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("game", "last_reply"), [(TEMPLATE_PATH, "59 of  59"), ("kite", "I have won!"), ("ferryman", "Well done.")]
)
def test_a_small_game_is_won_and_ended(cli, tmp_path, game, last_reply):
    status, out, err = cli("solve", game)
    assert (status, err.splitlines()[-1][:7], out.endswith("#! end\n")) == (0, "Solved:", True)
    assert last_reply in out.rpartition("\n> ")[2]
    assert_replays(cli, tmp_path, out)


def test_a_goal_ignores_case_and_line_breaks_and_ends_the_transcript(cli):
    status, out, _ = cli("solve", TEMPLATE_PATH, "--seed", 9, "--goal", "A SPRING runs across  the floor")
    assert (status, "#! seed: 9\n" in out, "vaulted cellar" in out.rpartition("\n> ")[2]) == (0, True, True)


def test_a_goal_in_the_opening_needs_no_command():
    solution = advent.solve(advent.load(TEMPLATE_PATH), goal="dry well", shortest=True)
    assert (solution.is_solved, solution.commands) == (True, ())


def test_commands_after_the_win_are_replaced_by_the_ending():
    solution = verify_commands(Problem(advent.load(TEMPLATE_PATH)), 1, (*WINNING_COMMANDS, "take crown"))
    assert (solution.is_solved, solution.commands) == (True, (*WINNING_COMMANDS, "quit", "yes"))


def test_a_goal_may_be_in_the_closing_words():
    assert verify_commands(Problem(advent.load(TEMPLATE_PATH), goal="talk of the"), 1, WINNING_COMMANDS).is_solved


def test_a_win_outranks_a_shorter_game_and_a_longer_win():
    problem = Problem(advent.load(TEMPLATE_PATH))
    games = WINNING_COMMANDS[:2], WINNING_COMMANDS[:-1], ("no", "look", *WINNING_COMMANDS[1:]), WINNING_COMMANDS
    ranks = [verify_commands(problem, 1, commands).get_rank() for commands in games]
    assert ranks == sorted(set(ranks))


def test_a_proved_loss_is_reported_and_stops_the_search(cli, tmp_path):
    status, out, err = cli("solve", write_lever_cave(tmp_path, rules=""), "--time-limit", 10**6)
    assert (status, "The full score is impossible" in err, "Points missed: 12 for treasures." in err) == (1, True, True)
    assert "crown" in err.partition("Treasures missed:")[2].lower()
    assert_replays(cli, tmp_path, out)


def test_a_timeout_claims_no_impossibility(cli):
    status, _, err = cli("solve", "saltmarrow", "--time-limit", 0.001)
    assert (status, "impossible" in err, "Treasures missed:" in err) == (1, False, True)


def test_a_timeout_names_the_treasures_of_an_adams_game(cli):
    status, _, err = cli("solve", "ferryman", "--time-limit", 0.001)
    assert (status, "100 for treasures" in err) == (1, True)
    assert len(err.split("Treasures missed: ")[1].splitlines()[0].split(", ")) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--goal", " "), "the goal is empty"),
        (("--time-limit", "0"), "above 0"),
        (("--time-limit", "nan"), "above 0"),
        (("-o", "missing/solution.txt"), "existing directory"),
        (("-o", "cave.dat", "--force"), "reads this file"),
        (("-o", "notes.txt"), "--force"),
    ],
)
def test_invalid_options_are_refused(cli, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("notes")
    status, out, err = cli("solve", write_cave(tmp_path), *options)
    assert (status, out, message in err) == (2, "", True)


def test_crowther_s_game_needs_a_goal(cli):
    path = get_shared_path("data/crowther.dat")
    status, _, err = cli("solve", path)
    assert (status, "no score" in err, "--goal" in err) == (2, True, True)
    assert cli("solve", path, "--goal", "inside a building").status == 0


@pytest.mark.parametrize("redirection", ["-o", ">"])
def test_a_transcript_replays_from_another_directory(cli, tmp_path, redirection):
    for name in "project", "results":
        (tmp_path / name).mkdir()
    write_cave(tmp_path / "project")
    command = f"{sys.executable} -m advent solve cave.dat {redirection} ../results/win.txt"
    subprocess.run(command, shell=True, check=True, cwd=tmp_path / "project", capture_output=True)
    assert cli("replay", tmp_path / "results/win.txt").status == 0


def test_a_worker_s_crash_is_an_error_that_keeps_the_best_game(cli, monkeypatch):
    result = pickle.dumps(
        WorkerReport(0, 1, verify_commands(Problem(advent.load(TEMPLATE_PATH)), 1, WINNING_COMMANDS[:-1]))
    )
    script = f"import os; os.write(1, {result!r}); raise MemoryError"
    monkeypatch.setattr(worker_pool, "_WORKER_SCRIPT", script)
    status, out, err = cli("solve", TEMPLATE_PATH)
    assert (status, "> take crown" in out, "exited with status 1" in err, "MemoryError" in err) == (2, True, True, True)


def test_solve_accepts_a_path_object_in_sys_path(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", [tmp_path, *sys.path])
    assert advent.solve(advent.load("kite")).is_solved


@pytest.fixture
def terminal_search():
    """A search on a terminal that has a win and continues, and the ids of its workers."""
    require_process_tree()
    arguments = [*ADVENT[1:], "solve", str(TEMPLATE_PATH), "--shortest", "--time-limit", "600"]
    with pexpect.spawn(ADVENT[0], arguments, encoding="utf-8", timeout=TIMEOUT_SECONDS, ignore_sighup=True) as child:
        child.expect("of 600 s; so far 59 of 59")
        worker_ids = list_descendant_ids(child.pid)
        assert len(worker_ids) == worker.WORKER_COUNT
        yield child, worker_ids


def test_ctrl_c_prints_the_best_game(terminal_search):
    child, worker_ids = terminal_search
    child.sendintr()
    output = child.read()
    assert (child.wait(), "#! end" in output, "Traceback" in output) == (0, True, False)
    assert not any(map(is_running, worker_ids))


def test_a_walkthrough_wins_from_the_game_s_seed(tmp_path):
    game = advent.Game(advent.load(write_lever_cave(tmp_path)))
    for command in advent.get_walkthrough(game):
        game.send(command)
    assert (game.over, game.score) == (True, game.max_score)


def test_no_walkthrough_is_an_error():
    with pytest.raises(advent.AdventError, match="no walkthrough"):
        advent.get_walkthrough(advent.Game(advent.load("kite")), goal="no such reply", time_limit=0.001)


def test_play_does_not_import_the_solver():
    script = "import sys, advent.cli; advent.cli.main(['play']); sys.exit('advent.solver' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], input=b"no\n", capture_output=True).returncode == 0
