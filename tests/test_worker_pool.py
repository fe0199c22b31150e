import os
import pickle
import subprocess
import sys
from functools import partial

import pytest

from advent.errors import AdventError
from advent.worker_pool import WorkerPool


def create_job(expression):
    """Return a picklable job whose results are the items of `expression`."""
    return partial(eval, f"(lambda os, sys: {expression})(__import__('os'), __import__('sys'))", {})


def run_job(expression):
    with WorkerPool("test", [create_job(expression)], worker_count=1) as pool:
        return pool.get_result(timeout=60)


def test_every_result_of_every_job_arrives():
    jobs = [partial(range, start, start + 3) for start in range(0, 15, 3)]
    with WorkerPool("test", jobs, worker_count=2) as pool:
        assert sorted(pool.get_result(timeout=60) for _ in range(15)) == list(range(15))
        assert not pool.has_result()


def test_a_job_may_use_the_standard_streams():
    expression = "[(print('x', flush=True), print('x' * 200_000, file=sys.stderr), sys.stdin.read())]"
    assert run_job(expression) == (None, None, "")


@pytest.mark.parametrize(
    ("expression", "expected_message"),
    [
        ("1 / 0", r"(?s)a test process exited with status 1:.*ZeroDivisionError"),
        ("os.kill(os.getpid(), 9)", "a test process was killed by signal 9$"),
    ],
)
def test_a_worker_s_failure_names_its_cause(expression, expected_message):
    with pytest.raises(AdventError, match=expected_message):
        run_job(expression)


def test_a_worker_exits_if_its_parent_dies_while_sending_a_job():
    command = [sys.executable, "-c", "from advent.worker import run_worker; run_worker()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as worker:
        worker.stderr.close()
        worker.stdin.write(pickle.dumps(partial(range, 3))[:-5])
        worker.stdin.close()
        try:
            worker.wait(timeout=60)
        finally:
            worker.kill()


def test_a_worker_has_the_import_path_and_environment_of_its_parent(monkeypatch, tmp_path):
    directory = str(tmp_path / f"a{os.pathsep}b")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setattr(sys, "path", [tmp_path, None, b"bytes", directory, *sys.path])
    assert run_job("[(sys.path[0], os.environ.get('PYTHONPATH'))]") == (directory, None)
