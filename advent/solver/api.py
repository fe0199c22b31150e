"""The solver for programs."""

import attrs

from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave
from advent.search.work import run_to_end
from advent.solver.problem import Problem
from advent.solver.search import SolutionSearch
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
    search = SolutionSearch(Problem(cave, seed, goal, shortest, time_limit))
    run_to_end(search.run())
    return attrs.evolve(search.best, is_timed_out=search.is_timed_out)


def get_walkthrough(game: Game, *, goal: str | None = None, time_limit: float | None = None) -> list[str]:
    """Return commands that win a new game with the cave and seed of `game`; raise AdventError if none are found."""
    solution = solve(game.cave, game.seed, goal=goal, time_limit=time_limit)
    if not solution.is_solved:
        raise AdventError(f"{game.cave.path}: no walkthrough was found; the best game scored {solution.score}")
    return list(solution.commands)
