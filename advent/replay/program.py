"""Starts the program of `--against`, and ends it together with its descendants."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from advent import fileio
from advent.errors import AdventError
from advent.replay.supervisor import kill_process_group

IS_WINDOWS = os.name == "nt"

_SUPERVISOR_COMMAND = sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py"))
_ENVIRONMENT_OVERRIDES = frozendict(TERM="dumb", PAGER="cat")


class Program(Protocol):
    """The part of `subprocess.Popen` that applies to a supervised program."""

    @property
    def pid(self) -> int: ...

    def poll(self) -> int | None: ...

    def wait(self, timeout: float | None = None) -> int: ...


def split_command(command: str) -> list[str]:
    """Split `command` as a POSIX shell does, except that on Windows a backslash is an ordinary character."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if IS_WINDOWS:
        lexer.escape = ""
    try:
        arguments = list(lexer)
    except ValueError as error:
        raise AdventError(f"--against: {error}") from None
    if not arguments or not arguments[0]:
        raise AdventError("--against needs a command")
    return arguments


def run_program(arguments: Sequence[str], stdin: int, stdout: int, stderr: int) -> AbstractContextManager[Program]:
    """Start a program with these descriptors as its streams, and kill it when the context ends."""
    if IS_WINDOWS:
        return _run_unsupervised(arguments, stdin, stdout, stderr)
    return _run_supervised(arguments, stdin, stdout, stderr)


@contextmanager
def _run_unsupervised(arguments: Sequence[str], stdin: int, stdout: int, stderr: int) -> Iterator[Program]:
    with fileio.translate_os_errors(f"--against: {arguments[0]}"):
        process = subprocess.Popen(arguments, stdin=stdin, stdout=stdout, stderr=stderr)
    with process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def _run_supervised(arguments: Sequence[str], *descriptors: int) -> Iterator[Program]:
    # The supervisor creates the directory, so that it never exists without a process that will delete it.
    save_directory = str(Path(tempfile.gettempdir(), f"advent-{os.urandom(8).hex()}"))
    with fileio.translate_os_errors(f"--against: {arguments[0]}"):
        supervisor = subprocess.Popen(
            [*_SUPERVISOR_COMMAND, save_directory, *map(str, descriptors), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=descriptors,
            env={**os.environ, **_ENVIRONMENT_OVERRIDES, "ADVENT_SAVES": save_directory},
            start_new_session=True,  # a signal to our process group must not reach it
        )
    with supervisor:
        try:
            yield _SupervisedProgram(arguments[0], supervisor)
        finally:
            supervisor.terminate()  # a fork of this process may hold the supervisor's stdin open


class _SupervisedProgram:
    """Reads the two lines that supervisor.py reports."""

    def __init__(self, name: str, supervisor: subprocess.Popen[bytes]) -> None:
        self._supervisor = supervisor
        self._exit_status: int | None = None
        number = self._read_number()
        if number is None:
            raise AdventError(f"--against: {name}: its supervisor exited with status {supervisor.wait()}")
        if number <= 0:
            raise AdventError(f"--against: {name}: {os.strerror(-number)}")
        self.pid = number

    def poll(self) -> int | None:
        return None if self._supervisor.poll() is None else self.wait()

    def wait(self, timeout: float | None = None) -> int:
        self._supervisor.wait(timeout)
        if self._exit_status is None:
            self._exit_status = self._read_number()
        if self._exit_status is None:  # the supervisor itself has been killed
            kill_process_group(self.pid)
            self._exit_status = -signal.SIGKILL
        return self._exit_status

    def _read_number(self) -> int | None:
        assert self._supervisor.stdout
        line = self._supervisor.stdout.readline()
        return int(line) if line else None
