"""A command's results: its document, its notices and its exit status."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

from advent import fileio
from advent.errors import AdventError

type Recognizer = Callable[[str], object]  # truthy if the text is output that the command can regenerate

# Suffixes that name a format, so that other content would mislead a program or a reader.
_FORMAT_SUFFIXES = frozenset({
    ".csv", ".dat", ".doc", ".docx", ".dot", ".gif", ".gv", ".gz", ".htm", ".html", ".jpeg", ".jpg", ".json", ".pdf",
    ".png", ".rtf", ".sck", ".svg", ".toml", ".trizbort", ".xls", ".xlsx", ".xml", ".yaml", ".yml", ".zip",
})  # fmt: skip


class ExitCode(IntEnum):
    OK = 0
    CHECK_FAILED = 1
    INVALID_INPUT = 2
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def notify(notice: str) -> None:
    """Print to stderr, whose write errors `configure_streams` discards."""
    print(fileio.replace_control_characters(notice), file=sys.stderr)


def add_force_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="overwrite a file that this command cannot regenerate")


def check_output_path(
    path: Path, *, input_paths: Iterable[str | Path], force: bool, is_own_output: Recognizer | None = None
) -> None:
    """Apply the overwrite rule of every command; raise AdventError if `path` must not be written.

    A file in `input_paths` is never overwritten. Any other non-empty regular file is overwritten only
    if `is_own_output` accepts its text, or with `force`. Call this before slow work.
    """
    with fileio.translate_os_errors(path):
        if not path.is_file():
            return
        if any(Path(input_path).exists() and path.samefile(input_path) for input_path in input_paths):
            raise AdventError(f"{path}: this command reads this file; choose another name for the output")
        if force or not path.stat().st_size or is_stdout(path):
            return
    with suppress(AdventError):  # an unreadable or malformed file is not ours
        if is_own_output and is_own_output(fileio.read_text(path)):
            return
    reason = " and is not unedited output of this kind" if is_own_output else ""
    raise AdventError(f"{path}: this file exists{reason}; choose another name, or overwrite it with --force")


def check_suffix(path: Path | None, content: str, expected_suffix: str, *, force: bool) -> None:
    """For a command with one format: raise AdventError if the suffix of `path` names another, unless `force`."""
    if path and not force and path.suffix.lower() in _FORMAT_SUFFIXES - {expected_suffix}:
        message = f"the output is {content}, not a {path.suffix} file; use {expected_suffix}, or pass --force"
        raise AdventError(f"{path}: {message}")


def write_output(
    document: str, path: Path | None, *, input_paths: Iterable[str | Path], force: bool, is_own_output: Recognizer
) -> None:
    """Write `document` to `path` under the overwrite rule, or to stdout if `path` is None."""
    if path:
        check_output_path(
            path, input_paths=input_paths, force=force, is_own_output=lambda old: old == document or is_own_output(old)
        )
    if path is None or is_stdout(path):
        sys.stdout.write(document)
    else:
        fileio.write_text(path, document)


def is_stdout(path: Path) -> bool:
    """Return whether `path` is stdout. Replacing /dev/stdout would truncate a file that the shell appends to."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    return False
