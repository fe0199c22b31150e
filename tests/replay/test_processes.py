import os
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from advent.replay import parallel
from advent.replay.job import ReplayJob
from advent.replay.runner import ReplayOptions
from tests.support import ADVENT

BLOCKING_PROGRAM = "import sys, time; pipe = open(sys.argv[1], 'w'); print(file=pipe, flush=True); time.sleep(600)"


def test_an_interrupt_stops_the_workers_and_their_programs(recording, tmp_path):
    paths = [shutil.copy(recording, tmp_path / f"{index}.txt") for index in range(4)]
    os.mkfifo(fifo := tmp_path / "fifo")
    program = shlex.join([sys.executable, "-c", BLOCKING_PROGRAM, str(fifo)])
    command = [*ADVENT, "replay", *paths, "--jobs", "2", "--timeout", "600", "--against", program]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process, fifo.open() as pipe:
        assert (pipe.readline(), pipe.readline()) == ("\n", "\n")
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
        assert pipe.read() == ""  # end of file: both programs have exited


def test_against_works_without_process_groups(cli, recording, monkeypatch):
    monkeypatch.delattr(os, "killpg")
    assert cli("replay", recording, "--against", shlex.join([*ADVENT, "play"])).status == 0


def test_the_worker_count_is_within_the_windows_limit(recording, monkeypatch):
    def report_worker_count(worker_count, **_):
        raise ValueError(worker_count)

    monkeypatch.setattr(os, "process_cpu_count", lambda: 128)
    monkeypatch.setattr(parallel, "ProcessPoolExecutor", report_worker_count)
    with pytest.raises(ValueError, match=r"^61$"):
        next(parallel.run_in_parallel([recording] * 100, ReplayJob(ReplayOptions()), 100))
