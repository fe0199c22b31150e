"""A worker process of a `WorkerPool`: reads pickled jobs from stdin, and writes pickled results to stdout."""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterable
from queue import SimpleQueue
from threading import Thread
from typing import IO

type Job[Result] = Callable[[], Iterable[Result]]

END_OF_JOB = sentinel("END_OF_JOB")


def run_worker() -> None:
    """Run the initializers, then jobs until the parent closes the pipe. END_OF_JOB follows the results of each."""
    signal.signal(signal.SIGINT, lambda *_: None)  # the parent handles it; a child would inherit SIG_IGN
    job_pipe, result_pipe = _detach_pipes()
    for initialize in pickle.load(job_pipe):
        initialize()
    jobs: SimpleQueue[Job[object]] = SimpleQueue()
    Thread(target=_receive_jobs, args=(job_pipe, jobs), daemon=True).start()
    while True:
        job = jobs.get()
        for result in job():
            send_value(result, result_pipe)
        send_value(END_OF_JOB, result_pipe)


def send_value(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _detach_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Return stdin and stdout under new descriptors, so that a job that uses either cannot corrupt the protocol."""
    job_pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    result_pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    null_descriptor = os.open(os.devnull, os.O_RDWR)
    os.dup2(null_descriptor, sys.stdin.fileno())
    os.dup2(null_descriptor, sys.stdout.fileno())
    os.close(null_descriptor)
    return job_pipe, result_pipe


def _receive_jobs(job_pipe: IO[bytes], jobs: SimpleQueue[Job[object]]) -> None:
    """Queue each job, and end the process at end of file. The pipe closes however the parent ends, SIGKILL included."""
    try:
        while True:
            jobs.put(pickle.load(job_pipe))
    except Exception:
        traceback.print_exc()  # the parent shows it only if it did not close the pipe itself
    finally:
        os._exit(1)
