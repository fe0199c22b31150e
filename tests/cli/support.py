"""Running the command in a pseudo-terminal, or in a process with redirected streams."""

import os
import resource
import subprocess
import time
from pathlib import Path

import pexpect

from tests.support import ADVENT

TIMEOUT_SECONDS = 30


class TerminalSession:
    def __init__(self, *arguments, launcher=ADVENT):
        command = [*launcher, "play", *map(str, arguments)]
        self.child = pexpect.spawn(
            command[0], command[1:], encoding="utf-8", timeout=TIMEOUT_SECONDS, dimensions=(24, 200)
        )
        self.child.delaybeforesend = None
        self.opening = self.read_reply()

    def read_reply(self):
        self.child.expect([r"\n(\x1b\[\?2004h)?> $", pexpect.EOF])
        return self.child.before.replace("\r", "")

    def send_lines(self, *lines):
        """Return the reply to the last line, without its echo."""
        for line in lines:
            self.child.send(line + "\r")
            reply = self.read_reply().partition("\n")[2]
        return reply

    def exit_session(self, keys="/quit\r"):
        self.child.send(keys)
        output = self.read_reply()
        self.child.wait()
        return output


def start_with_lamp(*arguments, **options):
    session = TerminalSession("woods350", "--seed", 5, *arguments, **options)
    session.send_lines("no", "in", "take lamp")
    return session


def read_inventory(*arguments):
    """Resume in a pipe, which writes no save, and return the lamp, keys and food that the player carries."""
    output = run_advent("play", *arguments, stdin=None, input="inventory\n").stdout.partition("> inventory")[2]
    assert output
    return {item for item in ("LANTERN", "KEYS", "FOOD") if item in output}


def list_saves(kind=""):
    return sorted(Path(os.environ["ADVENT_SAVES"]).glob(f"*{kind}-*.json"))


def run_advent(*arguments, limit=None, closed_fd=None, **options):
    """`limit` is a resource and its maximum."""

    def prepare_process():
        if limit:
            resource.setrlimit(limit[0], (limit[1], limit[1]))
        if closed_fd is not None:
            os.close(closed_fd)

    defaults = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [*ADVENT, *map(str, arguments)]
    return subprocess.run(command, preexec_fn=prepare_process, timeout=TIMEOUT_SECONDS, **defaults | options)


def wait_until(predicate):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not predicate():
        assert time.monotonic() < deadline
        time.sleep(0.02)
