"""However a command ends, it leaves no process and no temporary directory, and releases the caller's pipes."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.processes import TIMEOUT_SECONDS, is_running, list_descendant_ids, require_process_tree, wait_until
from tests.support import ADVENT

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL]

# At its first command, this port starts three processes, reports every ID, and stops reading its input.
PORT = """
import os, signal, subprocess, sys, time
import advent

for signal_number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
    signal.signal(signal_number, signal.SIG_IGN)
print(advent.Game(advent.load("woods350")).output)
input("> ")
open(os.environ["ADVENT_SAVES"] + "/game.json", "w").close()
child = subprocess.Popen(["sleep", "120"])
session_leader = subprocess.Popen(["sleep", "120"], start_new_session=True)
orphan_id = subprocess.check_output("sleep 120 >/dev/null & echo $!", shell=True, start_new_session=True)
with open(sys.argv[1], "a") as file:
    print(os.getpid(), child.pid, session_leader.pid, int(orphan_id), file=file)
time.sleep(120)
"""

# This port prints nothing, so `replay` runs it again with all of its input in a file.
BATCH_PORT = """
import os, subprocess, sys, time

if not sys.stdin.seekable():
    sys.stdin.read()
child = subprocess.Popen(["sleep", "120"], start_new_session=True)
with open(sys.argv[1], "a") as file:
    print(os.getpid(), child.pid, file=file)
time.sleep(120)
"""


class Scenario:
    """Runs a command with its own temporary directory, and checks what a signal leaves of it."""

    def __init__(self, directory):
        self.temporary_directory = directory / "tmp"
        self.temporary_directory.mkdir()
        self.report_path = directory / "process-ids"
        self.report_path.touch()

    def build_port_command(self, source=PORT):
        return shlex.join([sys.executable, "-c", source, str(self.report_path)])

    @contextmanager
    def run_command(self, *arguments):
        environment = os.environ | {"TMPDIR": str(self.temporary_directory)}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([*ADVENT, *arguments], env=environment, start_new_session=True, **streams) as process:
            try:
                yield process
            finally:
                process.kill()

    def wait_for_ports(self, port_count):
        wait_until(lambda: self.report_path.read_text().count("\n") == port_count)

    def check_termination(self, process, signal_number, send_signal=os.kill):
        reported_ids = map(int, self.report_path.read_text().split())
        process_ids = {*list_descendant_ids(process.pid), *reported_ids}
        try:
            send_signal(process.pid, signal_number)
            _, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
            wait_until(lambda: not any(map(is_running, process_ids)))
        finally:
            for process_id in filter(is_running, process_ids):
                os.kill(process_id, signal.SIGKILL)
        assert list(self.temporary_directory.iterdir()) == []
        assert b"Traceback" not in stderr
        assert b"Warning" not in stderr


@pytest.fixture
def scenario(tmp_path):
    require_process_tree()
    return Scenario(tmp_path)


@pytest.fixture
def transcript_path(cli, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(cli("play", "woods350", "--seed", 7, stdin="no\nin\n").out)
    return path


@pytest.mark.parametrize("send_signal", [os.kill, os.killpg])
@pytest.mark.parametrize("signal_number", SIGNALS)
def test_conform_leaves_nothing(scenario, signal_number, send_signal):
    port = scenario.build_port_command()
    with scenario.run_command("conform", "woods350", "--against", port, "--timeout", "120") as process:
        scenario.wait_for_ports(1)
        scenario.check_termination(process, signal_number, send_signal)


@pytest.mark.parametrize("job_count", [1, 2])
@pytest.mark.parametrize("source", [PORT, BATCH_PORT], ids=["interactive", "batch"])
@pytest.mark.parametrize("signal_number", SIGNALS)
def test_replay_leaves_nothing(scenario, transcript_path, signal_number, source, job_count):
    paths = [transcript_path.copy(transcript_path.with_name(f"{index}.txt")) for index in range(4)]
    options = ["--against", scenario.build_port_command(source), "--timeout", "120", "--jobs", str(job_count)]
    with scenario.run_command("replay", *paths, *options) as process:
        scenario.wait_for_ports(job_count)
        scenario.check_termination(process, signal_number)


@pytest.mark.parametrize("subcommand", ["solve", "generate-tests"])
@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_search_leaves_nothing(scenario, tmp_path, subcommand, signal_number):
    with scenario.run_command(subcommand, "woods350", "-o", tmp_path / "output") as process:
        wait_until(lambda: len(list_descendant_ids(process.pid)) == 2)
        scenario.check_termination(process, signal_number)


def test_a_timeout_kills_every_descendant_of_the_port(scenario, transcript_path, cli):
    port = shlex.join(["sh", "-c", '(setsid sleep 120 & echo $! >"$0"); sleep 120', str(scenario.report_path)])
    result = cli("replay", transcript_path, "--against", port, "--timeout", "0.5")
    assert "timed out" in result.out
    assert not Path("/proc", scenario.report_path.read_text().strip()).exists()
