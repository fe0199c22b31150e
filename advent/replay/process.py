"""Plays another program interactively, one line and one reply at a time.

with InteractiveProcess("adventure") as process:
    opening = process.start()
    reply = process.send_line("no")
"""

import os
import select
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from enum import StrEnum, auto
from typing import Self
lazy import termios

from advent.errors import AdventError
from advent.replay.process_state import ProcessState, get_process_state
from advent.replay.program import run_program, split_command
from advent.replay.reply_filter import ReplyFilter, decode_output

MAX_REPLY_SIZE = 1 << 20  # bytes, on stdout and stderr together
QUIET_SECONDS = 0.25  # ends a reply if neither the process's state nor a prompt does

_MIN_POLL_SECONDS, _MAX_POLL_SECONDS = 0.00005, 0.01
_STDERR_TAIL_SIZE = 300
_WINDOW_SIZE = (10_000, 1000)  # rows and columns: no pagination, and no wrapping


class IoMode(StrEnum):
    AUTO = auto()  # PTY_OUTPUT if the opening then has a prompt or a transcript header, else PTY
    PTY = auto()
    PTY_OUTPUT = auto()  # stdout is line-buffered, and stdin is a pipe, so there is no line editor
    PIPE = auto()


class ProcessError(AdventError):
    """The program exceeded the timeout or the output limit, and has been killed."""

    def __init__(self, reason: str, partial_reply: str = "") -> None:
        super().__init__(f"the other program {reason}")
        self.reason, self.partial_reply = reason, partial_reply


class InteractiveProcess:
    """`command` is a command line or its arguments, and `timeout` is the limit in seconds for one reply."""

    def __init__(self, command: str | Sequence[str], timeout: float = 30, io_mode: IoMode = IoMode.AUTO) -> None:
        self.arguments = split_command(command) if isinstance(command, str) else list(command)
        self.timeout, self.io_mode = timeout, io_mode
        self.exit_status: int | None = None  # negative for a signal
        self.has_exited = True
        self._filter, self._resources, self._stderr = ReplyFilter(), ExitStack(), b""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        self.close()

    @property
    def stderr_tail(self) -> str:
        return decode_output(self._stderr).strip()

    def start(self) -> str:
        """Start the program, or kill and restart it, and return its opening."""
        if os.name != "posix":
            raise AdventError("playing another program interactively needs a POSIX system; on Windows, use WSL")
        self._spawn_process()
        opening = self._filter.extract_reply(self._read_until_blocked(), None)
        if self.io_mode is IoMode.AUTO:
            # C's stdio flushes a prompt before a read only if stdin is a terminal too.
            self.io_mode = IoMode.PTY_OUTPUT if self._filter.prompt or self._filter.is_transcript else IoMode.PTY
            if self.io_mode is IoMode.PTY:
                return self.start()
        return opening

    def send_line(self, line: str) -> str:
        """Return the reply to `line`, which is empty if the program had already exited."""
        if self.has_exited:
            return ""
        return self._filter.extract_reply(self._read_until_blocked(f"{line}\n".encode()), line)

    def close_input(self, timeout: float) -> None:
        """Send end of input, and give the program `timeout` seconds to exit. Its output is discarded."""
        if self.has_exited:
            return
        if self.io_mode is IoMode.PTY:
            os.write(self._stdin_fd, b"\x04")
        else:
            os.dup2(self._child_stdin_fd, self._stdin_fd, inheritable=False)  # `close` needs a valid descriptor
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout)
        self.close()

    def close(self) -> None:
        """Kill the program and its descendants, and delete the temporary save directory."""
        self._resources.close()
        self.has_exited = True

    def _spawn_process(self) -> None:
        self.close()
        if self.io_mode is IoMode.PIPE:
            self._stdout_fd, child_stdout = self._register_descriptors(os.pipe())
        else:
            self._stdout_fd, child_stdout = self._register_descriptors(os.openpty())
            attributes = termios.tcgetattr(child_stdout)
            attributes[1] &= ~termios.OPOST
            attributes[3] &= ~(termios.ECHO | termios.ISIG)
            termios.tcsetattr(child_stdout, termios.TCSANOW, attributes)
            termios.tcsetwinsize(child_stdout, _WINDOW_SIZE)
        if self.io_mode is IoMode.PTY:
            self._child_stdin_fd, self._stdin_fd = child_stdout, self._stdout_fd
        else:
            self._child_stdin_fd, self._stdin_fd = self._register_descriptors(os.pipe())
        self._stderr_fd, child_stderr = self._register_descriptors(os.pipe())
        os.set_blocking(self._stdin_fd, False)
        self._input_stat = os.fstat(self._child_stdin_fd)
        program = run_program(self.arguments, self._child_stdin_fd, child_stdout, child_stderr)
        self._process = self._resources.enter_context(program)
        self.has_exited, self.exit_status, self._stderr = False, None, b""

    def _register_descriptors(self, descriptors: tuple[int, int]) -> tuple[int, int]:
        for descriptor in descriptors:
            self._resources.callback(os.close, descriptor)
        return descriptors

    def _read_until_blocked(self, pending_input: bytes = b"") -> str:
        """Write `pending_input`, and return the output until the program needs more input or exits."""
        output, output_size, poll_seconds = bytearray(), 0, _MIN_POLL_SECONDS
        start_time = last_activity_time = time.monotonic()
        is_complete = False
        while True:
            if pending_input:
                with suppress(BlockingIOError):
                    pending_input = pending_input[os.write(self._stdin_fd, pending_input) :]
            byte_count = self._read_available_output(output, 0 if is_complete else poll_seconds)
            output_size, now = output_size + byte_count, time.monotonic()
            if is_complete and not byte_count:
                break
            if output_size > MAX_REPLY_SIZE:
                raise self._abort_process(f"wrote more than {MAX_REPLY_SIZE:,} bytes", output)
            if now - start_time > self.timeout:
                raise self._abort_process(f"timed out after {self.timeout:g} s", output)
            poll_seconds = _MIN_POLL_SECONDS if byte_count else min(2 * poll_seconds, _MAX_POLL_SECONDS)
            self.exit_status = self._process.poll()
            state = ProcessState.BUSY if pending_input else self._get_state()
            if byte_count or state is ProcessState.BUSY:
                last_activity_time = now
            is_complete = self.exit_status is not None or state is ProcessState.BLOCKED
            if state is ProcessState.UNKNOWN and not byte_count and not is_complete:
                is_complete = self._has_final_prompt(output) or now - last_activity_time > QUIET_SECONDS
        if self.exit_status is not None:
            self.close()
        return decode_output(bytes(output))

    def _get_state(self) -> ProcessState:
        has_unread_input = select.select([self._child_stdin_fd], [], [], 0)[0]
        return ProcessState.BUSY if has_unread_input else get_process_state(self._process.pid, self._input_stat)

    def _has_final_prompt(self, output: bytearray) -> bool:
        """An echo may start with the prompt, and a sentence may end with it, so it must be alone on a later line."""
        _, newline, last_line = decode_output(bytes(output[-200:])).rpartition("\n")
        return bool(newline) and last_line.strip() == self._filter.prompt != ""

    def _read_available_output(self, output: bytearray, timeout: float) -> int:
        """Append stdout to `output`, and return the number of bytes read from stdout and stderr."""
        byte_count = 0
        for descriptor in select.select([self._stdout_fd, self._stderr_fd], [], [], timeout)[0]:
            byte_count += len(chunk := os.read(descriptor, 1 << 16))
            if descriptor == self._stdout_fd:
                output += chunk
            else:
                self._stderr = (self._stderr + chunk)[-_STDERR_TAIL_SIZE:]
        return byte_count

    def _abort_process(self, reason: str, output: bytearray) -> ProcessError:
        self.close()
        return ProcessError(reason, decode_output(bytes(output)))
