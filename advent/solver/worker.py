"""A worker process: reads a pickled problem and its index from stdin, and writes pickled solutions to stdout."""

import gc
import os
import pickle
import signal
import sys
from threading import Thread

from advent.solver.schedule import search_improvements

GC_THRESHOLDS = 200_000, 50, 100  # a search keeps millions of objects, with few cycles


def run_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles it
    gc.set_threshold(*GC_THRESHOLDS)
    problem, worker_index = pickle.load(sys.stdin.buffer)
    Thread(target=_exit_with_parent, daemon=True).start()
    for solution in search_improvements(problem, worker_index):
        pickle.dump(solution, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _exit_with_parent() -> None:
    """The pipe closes however the parent ends, SIGKILL included."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    run_worker()
