"""Runs replay jobs in worker processes."""

import os
from collections.abc import Iterator
from contextlib import redirect_stderr
from functools import partial
from io import StringIO
from pathlib import Path

from advent.replay.job import ReplayJob, ReplayResult, run_replay_job
from advent.worker_pool import WorkerPool

MAX_WORKERS_PER_CPU = 4


def run_in_parallel(paths: list[Path], job: ReplayJob, worker_count: int) -> Iterator[ReplayResult]:
    """Yield the result for each of `paths`, in order."""
    cpu_count = os.process_cpu_count() or 1
    worker_count = min(worker_count, len(paths), MAX_WORKERS_PER_CPU * cpu_count)
    worker_jobs = [partial(_replay_file, index, path, job) for index, path in enumerate(paths)]
    results: dict[int, ReplayResult] = {}
    with WorkerPool("replay", worker_jobs, worker_count) as pool:
        for next_index in range(len(paths)):
            while next_index not in results:
                index, result = pool.get_result()
                results[index] = result
            yield results.pop(next_index)


def _replay_file(index: int, path: Path, job: ReplayJob) -> Iterator[tuple[int, ReplayResult]]:
    """Yield `index` with the result for `path`. This runs in a worker process."""
    with redirect_stderr(StringIO()) as stderr:  # a worker's own stderr is shown only if it fails
        result = run_replay_job(path, job)
    result.notices = (*stderr.getvalue().splitlines(), *result.notices)
    yield index, result
