"""The standard streams: their setup for every command, and reading piped commands."""

import os
import re
import sys
from collections.abc import Buffer, Iterator
from contextlib import suppress
from io import FileIO, TextIOWrapper
from itertools import count

from advent import fileio
from advent.errors import AdventError

_STDIN_NAME = "<stdin>"
_UNDECODED_BYTE = r"[\udc80-\udcff]"  # as the surrogateescape error handler represents it


class _BestEffortFile(FileIO):
    def write(self, content: Buffer, /) -> int:
        """Discard what cannot be written: a failed notice must not change a command's result."""
        with suppress(OSError):
            super().write(content)
        return memoryview(content).nbytes


def configure_streams() -> None:
    """Make piped text UTF-8, make every failure of stdin or stdout an OSError, and ignore failures of stderr."""
    if sys.stdin is None:
        sys.stdin = os.fdopen(_reserve_descriptor(os.O_WRONLY), closefd=False)
    if sys.stdout is None:
        sys.stdout = os.fdopen(_reserve_descriptor(os.O_RDONLY), "w", closefd=False)
    if sys.stderr is None:
        sys.stderr = os.fdopen(_reserve_descriptor(os.O_WRONLY), "w", errors="replace", closefd=False)
    stdout = sys.__stdout__
    if stdout and stdout is sys.stdout and isinstance(stdout.buffer, FileIO):
        # Under PYTHONUNBUFFERED, Python drops the remainder of a short write. A buffer retries it.
        sys.stdout = os.fdopen(stdout.fileno(), "w", buffering=1, closefd=False)
    stderr = sys.__stderr__
    if stderr and stderr is sys.stderr and not (sys.platform == "win32" and stderr.isatty()):
        raw_stderr = _BestEffortFile(stderr.fileno(), "w", closefd=False)
        sys.stderr = TextIOWrapper(raw_stderr, stderr.encoding, "backslashreplace", line_buffering=True)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    if isinstance(sys.stdin, TextIOWrapper):
        if sys.stdin.isatty():
            sys.stdin.reconfigure(errors="replace")
        else:
            sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)


def _reserve_descriptor(access_mode: int) -> int:
    """Fill the lowest closed descriptor, or the next file opened would become a standard stream.

    With the opposite `access_mode`, using the stream fails with EBADF, as a closed one does.
    """
    descriptor = os.open(os.devnull, access_mode)
    os.set_inheritable(descriptor, True)
    return descriptor


def discard_stdout() -> None:
    """Drop buffered output after a write error, which Python would otherwise report again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def read_piped_lines() -> Iterator[str]:
    """Yield each line of stdin as soon as it arrives, without a byte-order mark, line end or trailing padding."""
    for line_number in count(1):
        with fileio.translate_os_errors(_STDIN_NAME):
            line = sys.stdin.readline(fileio.MAX_LINE_LENGTH + 2).removeprefix("\N{BYTE ORDER MARK}")
            if not line.isascii() and re.search(_UNDECODED_BYTE, line):
                hint = " (its NUL bytes suggest UTF-16)" * ("\0" in line)
                raise AdventError.from_location(
                    _STDIN_NAME, line_number, f"not utf-8 text{hint}; save the commands as UTF-8"
                )
            if "\0" in line or "\x1a" in line:
                line = _strip_final_padding(line, line_number)
        if not line:
            return
        line = line.rstrip("\r\n")
        if len(line) > fileio.MAX_LINE_LENGTH:
            raise fileio.make_line_length_error(_STDIN_NAME, line_number)
        yield line


def _strip_final_padding(line: str, line_number: int) -> str:
    """Return `line` without its Ctrl-Z and NUL characters, which must continue to the end of the input."""
    content = fileio.strip_padding(line)
    if "\0" not in content and "\x1a" not in content:
        remainder = sys.stdin.read(fileio.MAX_FILE_SIZE)
        if len(remainder) == fileio.MAX_FILE_SIZE:
            raise fileio.make_line_length_error(_STDIN_NAME, line_number)
        if not fileio.strip_padding(remainder).strip():
            return content
    if "\0" in line:
        message = "not utf-8 text (its NUL bytes suggest UTF-16); save the commands as UTF-8"
    else:
        message = "text follows a Ctrl-Z, which marks the end of a file; remove the Ctrl-Z or the text"
    raise AdventError.from_location(_STDIN_NAME, line_number, message)
