"""Which searches each worker runs, by what the edition offers."""

import gc
import time
from collections.abc import Iterator
from itertools import takewhile

from advent.editions.registry import get_rules, get_spec
from advent.solver.attempt import Attempt
from advent.solver.explorer import search_games as explore_games
from advent.solver.problem import Problem
from advent.solver.solution import Solution, verify_commands
lazy from advent.solver.planner.strategy import Planner

EXPLORATION_SECONDS = 1.5  # of CPU time, in which the explorer wins a small treasure hunt
GC_THRESHOLDS = 200_000, 50, 100  # a search keeps millions of objects, with few cycles


def search_improvements(problem: Problem, worker_index: int) -> Iterator[Solution]:
    """Yield each game that is better than those before it. This runs in a worker process, and does not end."""
    gc.set_threshold(*GC_THRESHOLDS)
    best = verify_commands(problem, problem.start_game().seed, ())
    for attempt in filter(None, _search_attempts(problem, worker_index)):
        if problem.goal is not None or attempt.score >= best.score:
            solution = verify_commands(problem, attempt.seed, attempt.commands)
            if solution.get_rank() > best.get_rank():
                yield (best := solution)


def _search_attempts(problem: Problem, worker_index: int) -> Iterator[Attempt | None]:
    rules, game = get_rules(problem.cave), problem.start_game()
    relaxation = get_spec(problem.cave).create_relaxation(rules)
    if relaxation is None or (worker_index > 0 and problem.goal is not None):
        yield from explore_games(game, problem.goal, worker_index)
        return
    if worker_index > 0:
        deadline = time.process_time() + EXPLORATION_SECONDS
        yield from takewhile(lambda _: time.process_time() < deadline, explore_games(game, None, worker_index))
    may_choose_seed = problem.is_shortest and problem.seed is None
    yield from Planner(rules, relaxation, game.seed, may_choose_seed).search_games(worker_index)
