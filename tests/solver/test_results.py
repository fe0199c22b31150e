"""What the solver achieves on whole caves within a fixed amount of work, and that its results repeat."""

import os
import re
import subprocess
import sys
from itertools import islice

import pytest

import advent
from advent.editions.registry import get_rules, get_search_model
from advent.editions.woods import hooks
from advent.solver.problem import Problem
from advent.solver.search import SolutionSearch
from advent.solver.shortfall import ProvenLosses, compute_shortfall, prove_losses
from advent.solver.solution import Solution, verify_commands
from advent.solver.worker import WorkerReport, search_attempts
from tests.solver.caves import LEVER_RULES, TEMPLATE_PATH, write_lever_cave
from tests.support import ADVENT, ROOT, load_classic

MAGIC_WORD = re.compile(r"[A-Z]'[A-Z]{3}")


def find_solution(cave, work_limit, is_sufficient):
    """Return the first worker's first game that `is_sufficient` accepts."""
    problem = Problem(cave)
    for attempt in filter(None, islice(search_attempts(problem, 0), work_limit)):
        solution = verify_commands(problem, attempt.seed, attempt.commands)
        if is_sufficient(solution):
            return solution
    pytest.fail(f"no sufficient game in {work_limit} units of work")


def find_all_treasures(cave, work_limit):
    return find_solution(cave, work_limit, lambda solution: not compute_shortfall(cave, solution).treasures)


def test_saltmarrow_is_won():
    assert find_solution(advent.load("saltmarrow"), 600, lambda solution: solution.is_solved).score == 285


@pytest.mark.slow
def test_the_350_is_won():
    assert find_solution(load_classic("woods350"), 2000, lambda solution: solution.is_solved).score == 350


@pytest.mark.slow
def test_the_440_s_treasures_are_stored_after_a_hoot_in_the_dark():
    commands = find_all_treasures(load_classic("lupi440"), 5000).commands
    assert (
        commands[commands.index("hoot") - 1] == get_search_model(get_rules(load_classic("lupi440"))).light_off_command
    )


@pytest.mark.slow
def test_the_448_s_treasures_are_stored_after_the_crown_is_worn():
    assert "wear crown" in find_all_treasures(load_classic("its448"), 5000).commands


@pytest.mark.slow
def test_the_430_s_treasures_are_stored_and_its_magic_word_is_heard_before_it_is_said():
    cave = load_classic("woods430")
    solution = find_all_treasures(cave, 9000)
    game = advent.Game(cave, solution.seed)
    heard_words = set()
    said_words = set()
    for command in solution.commands:
        said_words.update(MAGIC_WORD.findall(command.upper()))
        assert said_words <= heard_words
        heard_words.update(MAGIC_WORD.findall(game.send(command)))
    assert len(said_words) == 1


def test_the_docs_list_every_declared_solution():
    table = (ROOT / "docs/solving.md").read_text()
    names = set()
    for edition in "woods350", "woods430", "lupi440", "its448":
        cave = load_classic(edition)
        state = get_rules(cave).initial_state
        handlers = [*state.hooks[hooks.LIST_SOLUTION], *state.hooks[hooks.LIST_SURVIVAL_COMMANDS]]
        names.update(handler.__name__ for handler in handlers)
    assert names == set(re.findall(r"`(list_\w+)`", table))


@pytest.mark.parametrize("options", [[], ["--goal", "echo chamber"]])
def test_the_result_depends_on_neither_the_cores_nor_the_hash_seed(options):
    def run_solver(hash_seed, cores):
        script = f"import os, sys; os.sched_setaffinity(0, {cores}); os.execv(sys.argv[1], sys.argv[1:])"
        command = [sys.executable, "-c", script, *ADVENT, "solve", "saltmarrow", *options]
        return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed})

    cores = os.sched_getaffinity(0)
    assert run_solver("1", cores) == run_solver("2", {min(cores)})


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_win_with_the_least_work_is_chosen_whichever_arrives_first(order):
    early_win = Solution(1, ("long", "game"), 59, 2, is_solved=True)
    late_win = Solution(1, ("short",), 59, 1, is_solved=True)
    reports = WorkerReport(0, 20, late_win), WorkerReport(1, 10, early_win)
    search = SolutionSearch(Problem(advent.load(TEMPLATE_PATH)))
    for index in order:
        search.add_report(reports[index])
    assert search.best == early_win


def test_a_search_that_cannot_win_ends_at_its_work_limit_with_its_best_game(tmp_path):
    unlikely_rule = LEVER_RULES + '[[rules]]\nturns = 100000\npoints = 5\nsay = "At last."\n'
    search = SolutionSearch(Problem(advent.load(write_lever_cave(tmp_path, unlikely_rule)), work_limit=100))
    for _ in search.run():
        pass
    assert (search.best.score, search.best.is_solved, search.is_timed_out) == (69, False, False)


def test_a_missed_rule_is_named_with_its_line(cli, tmp_path):
    path = write_lever_cave(tmp_path)
    status, _, err = cli("solve", path, "--time-limit", 0.001)
    assert (status, "cut the search short" in err) == (1, True)
    assert f"Rules missed: pull lever (cave.toml:{advent.load(path).rules[0].line})." in err


def test_a_penalty_that_the_best_game_pays_is_named(tmp_path):
    cave = advent.load(write_lever_cave(tmp_path, LEVER_RULES.replace("points = 10", "points = -5")))
    commands = "no", "e", "take food", "take keys", "w", "n", "open grate", "d", "pull lever"
    assert compute_shortfall(cave, verify_commands(Problem(cave), 1, commands)).penalties == [cave.rules[0]]
    assert compute_shortfall(cave, verify_commands(Problem(cave), 1, commands[:-1])).penalties == []


BLOCKED_RULE = '[[rules]]\nname = "pull"\nverb = "pull"\nobject = "lever"\nwhen = { room = 6 }\npoints = 10\n'


def test_a_scoring_rule_that_cannot_run_ends_the_search_at_the_other_points(cli, tmp_path):
    status, _, err = cli("solve", write_lever_cave(tmp_path, BLOCKED_RULE + LEVER_RULES))
    assert (status, "cut the search short" in err, "69 of 79" in err) == (1, False, True)
    assert "impossible: no game can run the rule for pull lever (cave.toml:" in err


def test_a_rule_with_a_possible_alternative_is_no_loss(tmp_path):
    cave = advent.load(write_lever_cave(tmp_path, BLOCKED_RULE + LEVER_RULES + 'name = "pull"\n'))
    assert prove_losses(cave) == ProvenLosses()
