"""Reading and writing text files, with errors that name the file."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from advent.errors import AdventError

try:  # hashlib loads OpenSSL, which takes ten times longer than hashing a data file; `random` does the same
    from _sha2 import sha256  # type: ignore[import-not-found]
except ImportError:
    from hashlib import sha256

MAX_FILE_SIZE = 16_000_000
MAX_LINE_LENGTH = 10_000
ENCODING_OPTION_ADVICE = ", or name its encoding with --encoding"

_TEMPORARY_SUFFIX = ".advent-draft"
_MAX_TEMPORARY_FILE_AGE_SECONDS = 3600
_CONTROL_REPLACEMENTS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], "\N{REPLACEMENT CHARACTER}")


class EncodingOptionError(AdventError):
    """A file is not in the encoding that --encoding sets. The message ends with ENCODING_OPTION_ADVICE."""


@contextmanager
def translate_os_errors(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AdventError(f"{path}: {error.strerror or error}") from None


def expand_home(path: str) -> Path:
    """Replace a leading `~` or `~user`, which no shell has expanded if it was quoted or typed at our prompt."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def get_environment_path(variable: str) -> Path | None:
    """Return the absolute path that the environment variable holds, or None if it is unset or empty."""
    value = os.environ.get(variable)
    return expand_home(value).absolute() if value else None


def read_text(path: Path, encoding: str = "utf-8", *, has_encoding_option: bool = False) -> str:
    """Return the file's text with LF line ends, and without a byte-order mark or trailing padding.

    Pass `has_encoding_option` if --encoding sets `encoding` for this file. Only then do errors recommend it.
    """
    with translate_os_errors(path), path.open("rb") as file:
        content = file.read(MAX_FILE_SIZE + 1)
    if len(content) > MAX_FILE_SIZE:
        raise AdventError(f"{path}: larger than the limit of {MAX_FILE_SIZE:,} bytes")
    try:
        text = content.decode(encoding)
    except LookupError:
        raise AdventError(f"{encoding!r} is not a text encoding; try cp1252 or utf-16") from None
    except UnicodeError as error:
        line_number = content.count(b"\n", 0, error.start if isinstance(error, UnicodeDecodeError) else 0) + 1
        raise _make_decoding_error(
            f"{path}:{line_number}: not {encoding} text", encoding, has_encoding_option
        ) from None
    if "\0" in text[:2]:
        description = f"{path}:1: not {encoding} text (its NUL bytes suggest UTF-16)"
        raise _make_decoding_error(description, encoding, has_encoding_option)
    text = strip_padding(text.removeprefix("\N{BYTE ORDER MARK}"))
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _make_decoding_error(description: str, encoding: str, has_encoding_option: bool) -> AdventError:
    message = f"{description}; save it as {encoding.upper()}"
    return EncodingOptionError(message + ENCODING_OPTION_ADVICE) if has_encoding_option else AdventError(message)


def strip_padding(text: str) -> str:
    """Remove the Ctrl-Z or NUL characters with which DOS, CP/M and tapes fill a file's last block."""
    content = text.rstrip("\x1a\0\r\n")
    return content + text[len(content) :].partition("\x1a")[0].partition("\0")[0]


def split_lines(text: str, path: object) -> list[str]:
    lines = text.split("\n")
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        line_number = next(line_number for line_number, line in enumerate(lines, 1) if len(line) > MAX_LINE_LENGTH)
        raise make_line_length_error(path, line_number)
    return lines


def make_line_length_error(path: object, line_number: int) -> AdventError:
    return AdventError.from_location(path, line_number, f"longer than the limit of {MAX_LINE_LENGTH:,} characters")


def replace_control_characters(text: str) -> str:
    """Return `text` with U+FFFD for each control character other than tab and LF."""
    return text.translate(_CONTROL_REPLACEMENTS)


def is_special_file(path: Path) -> bool:
    """Return whether `path` exists and is not a regular file, as a device or a pipe does."""
    return path.exists() and not path.is_file()


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Replace the file atomically."""
    content = _encode_text(path, text, encoding)
    with translate_os_errors(path):
        if is_special_file(path):  # a device or a pipe cannot be replaced
            path.write_bytes(content)
            return
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):  # a rename would ignore the file's permissions
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        temporary_path = target.with_name(f".{os.getpid()}{_TEMPORARY_SUFFIX}")
        try:
            with temporary_path.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                temporary_path.chmod(target.stat().st_mode)
            temporary_path.replace(target)
        finally:
            temporary_path.unlink(missing_ok=True)


def append_text(path: Path, text: str) -> None:
    """Append all of `text` or none of it."""
    with translate_os_errors(path):
        original_size = path.stat().st_size
        try:
            with path.open("ab") as file:
                file.write(_encode_text(path, text, "utf-8"))
        except OSError:
            with suppress(OSError):  # a device or a pipe cannot be truncated
                os.truncate(path, original_size)
            raise


def _encode_text(path: Path, text: str, encoding: str) -> bytes:
    try:
        # UTF-8 lacks only the surrogates that stand for undecodable bytes in a file name.
        return text.encode(encoding, "replace" if encoding == "utf-8" else "strict")
    except UnicodeEncodeError as error:
        raise AdventError(f"{path}: {text[error.start]!r} cannot be written as {encoding}; save it as UTF-8") from None


def remove_stale_temporary_files(directory: Path) -> None:
    """Delete the temporary files of processes that were killed during `write_text`."""
    for temporary_path in directory.glob(f".*{_TEMPORARY_SUFFIX}"):
        with suppress(OSError, ValueError, OverflowError):
            process_id = int(temporary_path.stem.removeprefix("."))
            if time.time() - temporary_path.stat().st_mtime > _MAX_TEMPORARY_FILE_AGE_SECONDS or _has_process_exited(
                process_id
            ):
                temporary_path.unlink()


def _has_process_exited(process_id: int) -> bool:
    try:
        if os.name == "posix":  # on Windows, signal 0 is Ctrl-C
            os.kill(process_id, 0)
    except ProcessLookupError:
        return True
    return False


def compute_digest(text: str) -> str:
    """Return the SHA-256 of `text` with its whitespace normalized. Saves and transcripts store it."""
    return compute_sha256(" ".join(text.split()).encode(errors="replace"))


def compute_sha256(content: bytes) -> str:
    """Return the SHA-256 of `content` in hexadecimal."""
    digest: str = sha256(content).hexdigest()
    return digest
