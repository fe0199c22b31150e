"""Runs the workers, and keeps the best game that they find.

They are subprocesses, because `multiprocessing` would import the caller's main module again in each.
"""

import os
import pickle
import sys
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen
from threading import Thread

from advent.errors import AdventError
from advent.solver.problem import Problem
from advent.solver.shortfall import prove_losses
from advent.solver.solution import Solution, verify_commands

WORKER_COUNT = 2
WORKER_COMMAND = [sys.executable, "-P", "-m", "advent.solver.worker"]
POLL_SECONDS = 0.25

type Inbox = SimpleQueue[Solution | AdventError]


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

    inbox: Inbox = SimpleQueue()
    with ExitStack() as stack:
        for worker_index in range(WORKER_COUNT):
            stack.enter_context(_run_worker(problem, worker_index, inbox))
        while not is_finished() and (remaining_seconds := deadline - time.monotonic()) > 0:
            with suppress(Empty):
                result = inbox.get(timeout=min(remaining_seconds, POLL_SECONDS))
                if isinstance(result, AdventError):
                    raise result
                best = max(best, result, key=Solution.get_rank)
            yield best


@contextmanager
def _run_worker(problem: Problem, worker_index: int, inbox: Inbox) -> Iterator[None]:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with Popen(WORKER_COMMAND, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment) as process:
        thread = Thread(target=_relay_results, args=(process, pickle.dumps((problem, worker_index)), inbox))
        try:
            thread.start()
            yield
        finally:
            process.kill()
            thread.join()


def _relay_results(process: Popen[bytes], job: bytes, inbox: Inbox) -> None:
    """A search does not end, so the end of its output is a failure, unless nothing reads `inbox` any more."""
    assert process.stdin and process.stdout and process.stderr
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        process.stdin.write(job)
        process.stdin.flush()
        while True:
            inbox.put(pickle.load(process.stdout))
    with suppress(OSError):  # closing flushes again what a dead worker did not read
        process.stdin.close()
    details, status = process.stderr.read().decode(errors="replace").strip(), process.wait()
    cause = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    inbox.put(AdventError(f"a search process {cause}" + (details and f":\n{details}")))
