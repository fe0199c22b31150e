"""Runs replay jobs in worker processes."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from advent.replay.job import ReplayJob, ReplayResult, run_replay_job

MAX_WORKER_COUNT = 61  # ProcessPoolExecutor's limit on Windows


def run_in_parallel(paths: list[Path], job: ReplayJob, worker_count: int) -> Iterator[ReplayResult]:
    worker_count = min(worker_count, len(paths), 4 * (os.process_cpu_count() or 1), MAX_WORKER_COUNT)
    chunk_size = len(paths) // (8 * worker_count) + 1
    with ProcessPoolExecutor(worker_count, initializer=_ignore_interrupts) as pool:
        try:
            yield from pool.map(partial(_run_in_worker, job=job), paths, chunksize=chunk_size)
        except BaseException:
            pool.terminate_workers()  # leaving the block would wait for the queued jobs
            raise


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # the --against program would inherit SIG_IGN


def _run_in_worker(path: Path, job: ReplayJob) -> ReplayResult:
    """On SIGTERM, unwind the stack before exiting, which kills the --against program."""
    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        return run_replay_job(path, job)
    except KeyboardInterrupt:
        os._exit(1)  # the executor would catch SystemExit and start the next job
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
