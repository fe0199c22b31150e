"""Runs jobs in worker processes that exit with their parent, however it ends.

`multiprocessing` does not fit: its workers outlive a killed parent, and each imports the caller's main module again.
"""

import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from io import BytesIO
from pathlib import Path
from queue import Empty, SimpleQueue
from shutil import copyfileobj
from subprocess import PIPE, Popen
from threading import Thread
from typing import Self

from advent.errors import AdventError
from advent.worker import END_OF_JOB, Job, send_value

# The import path is passed as arguments, because a worker's own children would inherit PYTHONPATH.
_WORKER_SCRIPT = "import sys; sys.path[:] = sys.argv[1:]; from advent.worker import run_worker; run_worker()"
_EXIT_TIMEOUT_SECONDS = 5

# Each new worker calls these picklable functions before it reads a job, to repeat a registration of this process.
INITIALIZERS: list[Callable[[], None]] = []


class WorkerPool[Result]:
    """Entering the context starts the workers, and leaving it kills them.

    A job is a picklable callable that yields any number of results. Each idle worker takes the next job.
    `activity` names the workers in error messages, as in "a search process".
    """

    def __init__(self, activity: str, jobs: Iterable[Job[Result]], worker_count: int) -> None:
        self._activity = activity
        self._worker_count = worker_count
        self._results: SimpleQueue[Result | AdventError] = SimpleQueue()
        self._jobs: SimpleQueue[Job[Result]] = SimpleQueue()
        for job in jobs:
            self._jobs.put(job)

    def __enter__(self) -> Self:
        with ExitStack() as workers:
            for _ in range(self._worker_count):
                process = Popen(_build_worker_command(), stdin=PIPE, stdout=PIPE, stderr=PIPE)
                thread = Thread(target=self._manage_worker, args=(process,), daemon=True)
                thread.start()
                workers.callback(thread.join)
                workers.callback(process.kill)
            self._workers = workers.pop_all()
        return self

    def __exit__(self, *exception_info: object) -> None:
        self._workers.close()

    def has_result(self) -> bool:
        """Return whether `get_result` would return or raise without blocking."""
        return not self._results.empty()

    def get_result(self, timeout: float | None = None) -> Result:
        """Return the next result of any job.

        Raise AdventError if a worker has failed, and `queue.Empty` after `timeout` seconds without a result.
        """
        result = self._results.get(timeout=timeout)
        if isinstance(result, AdventError):
            raise result
        return result

    def _manage_worker(self, process: Popen[bytes]) -> None:
        """Give jobs to `process` until none is left or it fails, and then wait for it to exit."""
        assert process.stdin
        stderr = BytesIO()
        stderr_reader = Thread(target=copyfileobj, args=(process.stderr, stderr), daemon=True)
        stderr_reader.start()  # the worker would block on a full pipe
        failure: Exception | None = None
        with process:
            try:
                self._relay_jobs(process)
            except Exception as error:  # the pipe is closed, or a value cannot be pickled or unpickled
                failure = error
                stderr_reader.join(_EXIT_TIMEOUT_SECONDS)  # closing stdin would cut short the worker's traceback
            with suppress(OSError):  # closing flushes again what a dead worker did not read
                process.stdin.close()
            stderr_reader.join()
        if failure:
            self._results.put(self._create_error(failure, process.returncode, stderr.getvalue()))

    def _relay_jobs(self, process: Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        send_value(INITIALIZERS, process.stdin)
        with suppress(Empty):
            while True:
                send_value(self._jobs.get_nowait(), process.stdin)
                while (result := pickle.load(process.stdout)) is not END_OF_JOB:
                    self._results.put(result)

    def _create_error(self, failure: Exception, exit_status: int, stderr: bytes) -> AdventError:
        cause = f"was killed by signal {-exit_status}" if exit_status < 0 else f"exited with status {exit_status}"
        message = f"a {self._activity} process {cause}"
        if not isinstance(failure, OSError | EOFError):  # a closed pipe is only a symptom
            message += f" after {failure!r}"
        details = stderr.decode(errors="replace").strip()
        return AdventError(f"{message}:\n{details}" if details else message)


def _build_worker_command() -> list[str]:
    """Return the command of a worker that imports the same modules as this process."""
    import_paths = [entry for entry in sys.path if isinstance(entry, str)]  # `import` ignores any other type too
    package_parent = Path(__file__).parents[1]  # `sys.path` may have changed since this package was imported
    return [sys.executable, "-c", _WORKER_SCRIPT, *import_paths, str(package_parent)]
