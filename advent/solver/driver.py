"""Runs the workers, and keeps the best game that they find."""

import time
from collections.abc import Generator
from contextlib import suppress
from functools import partial
from queue import Empty

from advent.solver.problem import Problem
from advent.solver.schedule import search_improvements
from advent.solver.shortfall import prove_losses
from advent.solver.solution import Solution, verify_commands
from advent.worker_pool import WorkerPool

WORKER_COUNT = 2
POLL_SECONDS = 0.25


def search_solutions(problem: Problem) -> Generator[Solution]:
    """Yield the best game so far: at once, after each result, and at least every POLL_SECONDS.

    Raise AdventError if a worker fails. Closing the generator ends the workers.
    """
    deadline, game = time.monotonic() + problem.get_time_limit(), problem.start_game()
    yield (best := verify_commands(problem, game.seed, ()))
    lost_points = sum(prove_losses(problem.cave).values()) if problem.goal is None else 0

    def is_finished() -> bool:
        if problem.is_shortest:
            return best.is_solved and not best.commands
        return best.is_solved or 0 < game.max_score - best.score <= lost_points

    jobs = [partial(search_improvements, problem, worker_index) for worker_index in range(WORKER_COUNT)]
    with WorkerPool("search", jobs, WORKER_COUNT) as pool:
        while not is_finished() and (remaining_seconds := deadline - time.monotonic()) > 0:
            with suppress(Empty):
                solution = pool.get_result(timeout=min(remaining_seconds, POLL_SECONDS))
                best = max(best, solution, key=Solution.get_rank)
            yield best
