import os
import select
import shlex
import shutil
import sys

import pytest

from advent.errors import AdventError
from advent.replay import process as process_module
from advent.replay.process import InteractiveProcess, IoMode, ProcessError
from advent.replay.process_state import ProcessState
from tests.support import ADVENT

REPLY_LOOP = """
import os, sys, time
print("Welcome")
while True:
    {prompt}
    line = sys.stdin.readline().strip()
    if line == "quit":
        print("Bye")
        sys.exit(3)
    {before_reply}
    print("You said", line)
"""


def build_port(prompt="pass", before_reply="pass"):
    return [sys.executable, "-c", REPLY_LOOP.format(prompt=prompt, before_reply=before_reply)]


def assert_replies(process):
    assert process.start() == "Welcome"
    assert [process.send_line(line) for line in ("in", "take lamp")] == ["You said in", "You said take lamp"]


@pytest.mark.parametrize("io_mode", [IoMode.AUTO, IoMode.PTY, IoMode.PTY_OUTPUT])
@pytest.mark.parametrize(
    "port",
    [
        build_port(),
        build_port(prompt="print('>')"),
        build_port(prompt="print('Command? ', end='', flush=True)"),
        build_port(prompt="print('> ', end='', flush=True)", before_reply="print(line.upper())"),
        build_port(before_reply=r"print('> ' + line, end='\r\n\x1b[1m')"),
    ],
    ids=["no prompt", "prompt line", "prompt", "echo", "escapes"],
)
def test_a_reply_has_no_prompt_echo_or_escapes(port, io_mode):
    with InteractiveProcess(port, io_mode=io_mode) as process:
        assert_replies(process)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize("wrapper", [[], ["sh", "-c", 'cat | "$@"', "sh"]], ids=["direct", "pipeline"])
def test_a_delay_longer_than_the_quiet_period_does_not_end_a_reply(wrapper, monkeypatch):
    monkeypatch.setattr(process_module, "QUIET_SECONDS", 0.001)
    with InteractiveProcess([*wrapper, *build_port(before_reply="time.sleep(0.05)")]) as process:
        assert_replies(process)


def test_the_prompt_ends_a_reply_if_the_process_state_is_unknown(monkeypatch):
    monkeypatch.setattr(process_module, "get_process_state", lambda *_: ProcessState.UNKNOWN)
    monkeypatch.setattr(process_module, "QUIET_SECONDS", 2)
    with InteractiveProcess(build_port(prompt="print('> ', end='', flush=True)")) as process:
        assert process.start() == "Welcome"
        monkeypatch.setattr(process_module, "QUIET_SECONDS", 600)
        assert process.send_line("in") == "You said in"


def test_a_program_restarts_after_it_exits():
    with InteractiveProcess(shlex.join(build_port())) as process:
        process.start()
        assert (process.send_line("quit"), process.has_exited, process.exit_status) == ("Bye", True, 3)
        assert process.send_line("in") == ""
        assert_replies(process)


@pytest.mark.parametrize(
    ("code", "timeout", "expected_message"),
    [("import time; time.sleep(600)", 0.2, "timed out after 0.2 s"), ("while 1: print('x' * 999)", 30, "wrote more")],
)
def test_a_program_that_exceeds_a_limit_is_killed(code, timeout, expected_message):
    process = InteractiveProcess([sys.executable, "-c", code], timeout)
    with pytest.raises(ProcessError, match=expected_message):
        process.start()
    assert process.has_exited


def test_closing_kills_the_process_group(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with os.fdopen(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        with InteractiveProcess(["sh", "-c", 'exec 3>"$0"; sleep 600 & read line', str(fifo)]) as process:
            process.start()
            assert pipe.read() is None
        select.select([pipe], [], [], 30)
        assert pipe.read() == b""  # every writer has exited


@pytest.mark.parametrize("command", ["", "''", "/", "'unclosed", "./no-such-program"])
def test_an_invalid_command_is_an_error(command):
    with pytest.raises(AdventError, match="--against"), InteractiveProcess(command) as process:
        process.start()


@pytest.mark.parametrize("io_mode", list(IoMode))
def test_advent_play_leaves_no_saves(io_mode, tmp_path, monkeypatch):
    monkeypatch.setenv("ADVENT_SAVES", str(tmp_path / "user-saves"))
    with InteractiveProcess([*ADVENT, "play", "woods350", "--seed", "5"], io_mode=io_mode) as process:
        assert process.start() == "WELCOME TO ADVENTURE!!  WOULD YOU LIKE INSTRUCTIONS?"
        process.send_line("no")
        assert process.send_line("inven") == "YOU'RE NOT CARRYING ANYTHING."
    assert not (tmp_path / "user-saves").exists()


@pytest.mark.parametrize("path", ["/usr/games/bsdgames-adventure", "/usr/games/advent"])
def test_a_debian_port_plays_to_its_end(path):
    if not shutil.which(path):
        pytest.skip(f"{path} is not installed")
    with InteractiveProcess(path) as process:
        assert process.start() == "Welcome to Adventure!!  Would you like instructions?"
        process.send_line("no")
        assert process.send_line("quit") == "Do you really want to quit now?"
        assert ("You scored" in process.send_line("yes"), process.has_exited) == (True, True)
