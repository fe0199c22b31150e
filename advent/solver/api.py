"""The solver for programs."""

from collections import deque

from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave
from advent.solver.driver import search_solutions
from advent.solver.problem import Problem
from advent.solver.solution import Solution


def solve(
    cave: Cave,
    seed: int | None = None,
    *,
    goal: str | None = None,
    shortest: bool = False,
    time_limit: float | None = None,
) -> Solution:
    """Return the best game found, solved or not. The parameters are the options of `advent solve`."""
    return deque(search_solutions(Problem(cave, seed, goal, shortest, time_limit)), maxlen=1).pop()


def get_walkthrough(game: Game, *, goal: str | None = None, time_limit: float | None = None) -> list[str]:
    """Return commands that win a new game with the cave and seed of `game`; raise AdventError if none are found."""
    solution = solve(game.cave, game.seed, goal=goal, time_limit=time_limit)
    if not solution.is_solved:
        raise AdventError(f"{game.cave.path}: no walkthrough was found; the best game scored {solution.score}")
    return list(solution.commands)
