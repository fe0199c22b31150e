import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from advent.replay import parallel, program, supervisor
from advent.replay.job import ReplayJob
from advent.replay.process import InteractiveProcess
from advent.replay.runner import ReplayOptions
from tests.processes import list_descendant_ids, require_process_tree
from tests.support import ADVENT

BLOCKING_PROGRAM = "import sys, time; pipe = open(sys.argv[1], 'w'); print(file=pipe, flush=True); time.sleep(600)"


def test_an_interrupt_stops_the_workers_and_their_programs(recording, tmp_path):
    paths = [shutil.copy(recording, tmp_path / f"{index}.txt") for index in range(4)]
    os.mkfifo(fifo := tmp_path / "fifo")
    port = shlex.join([sys.executable, "-c", BLOCKING_PROGRAM, str(fifo)])
    command = [*ADVENT, "replay", *paths, "--jobs", "2", "--timeout", "600", "--against", port]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process, fifo.open() as pipe:
        assert (pipe.readline(), pipe.readline()) == ("\n", "\n")
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
        assert pipe.read() == ""  # end of file: both programs have exited


def test_against_works_without_a_supervisor(cli, recording, monkeypatch):
    monkeypatch.setattr(program, "IS_WINDOWS", True)
    assert cli("replay", recording, "--against", shlex.join([*ADVENT, "play"])).status == 0


def test_the_worker_count_is_limited(recording, monkeypatch):
    def report_worker_count(activity, jobs, worker_count):
        raise ValueError(worker_count)

    monkeypatch.setattr(os, "process_cpu_count", lambda: 2)
    monkeypatch.setattr(parallel, "WorkerPool", report_worker_count)
    with pytest.raises(ValueError, match=r"^8$"):
        next(parallel.run_in_parallel([recording] * 100, ReplayJob(ReplayOptions()), 100))


@pytest.mark.parametrize(
    ("is_windows", "command", "expected"),
    [
        (True, r"C:\ports\advent.exe .\cave.dat", [r"C:\ports\advent.exe", r".\cave.dat"]),
        (True, r'"C:\My Ports\a.exe" --data="\\host\a b\"', [r"C:\My Ports\a.exe", "--data=\\\\host\\a b\\"]),
        (True, r"python 'C:\a b\port.py' #1", ["python", r"C:\a b\port.py", "#1"]),
        (False, r"./my\ port '' #1", ["./my port", "", "#1"]),
    ],
)
def test_a_backslash_is_an_escape_except_on_windows(monkeypatch, is_windows, command, expected):
    monkeypatch.setattr(program, "IS_WINDOWS", is_windows)
    assert program.split_command(command) == expected


def test_eperm_from_killpg_is_not_an_error(monkeypatch):
    killpg = Mock(side_effect=PermissionError)
    monkeypatch.setattr(os, "killpg", killpg)
    supervisor.kill_process_group(12345)
    killpg.assert_called_once_with(12345, signal.SIGKILL)


def test_the_program_inherits_no_ignored_signal_or_extra_descriptor():
    require_process_tree()
    with InteractiveProcess("cat") as process:
        process.start()
        _, program_id = list_descendant_ids(os.getpid())[-2:]
        assert sorted(path.name for path in Path(f"/proc/{program_id}/fd").iterdir()) == ["0", "1", "2"]
    with InteractiveProcess(["sh", "-c", "kill -PIPE $$"]) as process:
        process.start()
        assert process.exit_status == -signal.SIGPIPE
