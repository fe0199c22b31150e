"""Caves that a rule ends."""

import advent
from advent.solver.problem import Problem
from advent.solver.solution import verify_commands
from tests.saves.support import read_commands
from tests.support import ROOT, get_shared_path


def test_an_ending_that_follows_the_treasures_is_found():
    solution = advent.solve(advent.load(get_shared_path("cases/abbey/cave.dat")))
    assert (solution.is_solved, solution.score) == (True, 144)


def test_an_ending_does_not_make_up_for_points_that_cannot_be_earned():
    cave = advent.load(get_shared_path("cases/end-game-score/cave.dat"))
    seed, commands = read_commands(ROOT / "data/template/win.txt")
    commands = (*commands[: commands.index("quit")], "west", "ring bell")
    solution = verify_commands(Problem(cave), seed, commands)
    assert (solution.is_solved, solution.score, advent.Game(cave).max_score) == (False, 59, 63)
    assert solution.commands[-1] == "ring bell"
