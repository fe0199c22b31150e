"""A command's results: its document, its notices and its exit status."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

from advent import fileio
from advent.errors import AdventError
lazy from advent import checksum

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
    parser.add_argument("--force", action="store_true", help="overwrite a file that is not unedited output of advent")


def check_output_path(path: Path, *, input_paths: Iterable[str | Path], force: bool, document: str = "") -> None:
    """Raise AdventError if the overwrite rule forbids writing `document` to `path`. Call this before slow work.

    A file in `input_paths` is never overwritten. Any other is overwritten if that loses nothing, or with `force`.
    """
    with fileio.translate_os_errors(path):
        if not path.is_file():
            return
        if any(Path(input_path).exists() and path.samefile(input_path) for input_path in input_paths):
            raise AdventError(f"{path}: this command reads this file; choose another name for the output")
        if force or not path.stat().st_size or is_stdout(path) or _is_replaceable(path, document):
            return
    remedy = "choose another name, or overwrite it with --force"
    raise AdventError(f"{path}: this file exists, and no checksum shows it to be unedited output; {remedy}")


def _is_replaceable(path: Path, document: str) -> bool:
    """Return whether the file at `path` holds `document` already, or is unedited output."""
    try:
        text = fileio.read_text(path)
    except AdventError:
        return False
    is_identical = bool(text) and text == document.removeprefix("\N{BYTE ORDER MARK}")
    return is_identical or checksum.has_valid_checksum(text)


def check_suffix(path: Path | None, content: str, expected_suffix: str, *, force: bool) -> None:
    """For a command with one format: raise AdventError if the suffix of `path` names another, unless `force`."""
    if path and not force and path.suffix.lower() in _FORMAT_SUFFIXES - {expected_suffix}:
        message = f"the output is {content}, not a {path.suffix} file; use {expected_suffix}, or pass --force"
        raise AdventError(f"{path}: {message}")


def write_output(
    document: str, path: Path | None, footer: checksum.Footer | None, *, input_paths: Iterable[str | Path], force: bool
) -> None:
    """Write `document` to `path` under the overwrite rule, or to stdout if `path` is None.

    Only a regular file gets a checksum, and only if its format has a `footer` to hold one.
    """
    if path:
        check_output_path(path, input_paths=input_paths, force=force, document=document)
    if path is None or is_stdout(path):
        sys.stdout.write(document)
        return
    if footer and not fileio.is_special_file(path):
        document = checksum.append_checksum(document, footer)
    fileio.write_text(path, document)


def is_stdout(path: Path) -> bool:
    """Return whether `path` is stdout. Replacing /dev/stdout would truncate a file that the shell appends to."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    return False
