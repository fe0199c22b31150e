"""Runs the workers, and chooses among their games by the work that each took, never by which arrived first."""

import time
from collections.abc import Generator
from contextlib import suppress
from functools import partial
from queue import Empty

from advent.solver.problem import Problem
from advent.solver.shortfall import ProvenLosses, prove_losses
from advent.solver.solution import Solution, verify_commands
from advent.solver.worker import WORKER_COUNT, WorkerReport, run_search
from advent.worker_pool import WorkerPool

POLL_SECONDS = 0.25


class SolutionSearch:
    """Runs the search for one problem.

    `best` is the best game so far, also after an exception has ended `run`.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._start = problem.start_game()
        self.losses = prove_losses(problem.cave) if problem.goal is None else ProvenLosses()
        self._work_counts = [0] * WORKER_COUNT
        empty_game = verify_commands(problem, self._start.seed, ())
        self._improvements: list[tuple[int, int, Solution]] = [(-1, 0, empty_game)]  # by work count and worker index
        self.best = empty_game
        self.is_timed_out = False  # so another run may give another result

    def run(self) -> Generator[None]:
        """Search until the problem is solved or a limit is reached, and yield at least every POLL_SECONDS.

        Raise AdventError if a worker fails. Closing the generator ends the workers.
        """
        deadline = time.monotonic() + self._problem.get_time_limit()
        jobs = [partial(run_search, self._problem, worker_index) for worker_index in range(WORKER_COUNT)]
        with WorkerPool("search", jobs, WORKER_COUNT) as pool:
            while not self._is_finished():
                remaining_seconds = deadline - time.monotonic()
                if remaining_seconds <= 0:
                    self.is_timed_out = True
                    return
                with suppress(Empty):
                    self.add_report(pool.get_result(timeout=min(remaining_seconds, POLL_SECONDS)))
                yield

    def add_report(self, report: WorkerReport) -> None:
        self._work_counts[report.worker_index] = report.work_count
        if report.improvement:
            self._improvements.append((report.work_count, report.worker_index, report.improvement))
            self._improvements.sort(key=lambda entry: entry[:2])
            solutions = [solution for _, _, solution in self._improvements]
            self.best = next(filter(self._is_final, solutions), None) or max(solutions, key=Solution.get_rank)

    def _is_finished(self) -> bool:
        """Return whether every worker is past the work of a final game, so that none can report an earlier one."""
        common_work_count = min(self._work_counts)
        if common_work_count >= self._problem.get_work_limit():
            return True
        return any(work < common_work_count and self._is_final(solution) for work, _, solution in self._improvements)

    def _is_final(self, solution: Solution) -> bool:
        """Return whether no game is worth searching for after `solution`."""
        if self._problem.is_shortest:
            return solution.is_solved and not solution.commands
        missed_points = self._start.max_score - solution.score
        return solution.is_solved or 0 < missed_points <= self.losses.points
