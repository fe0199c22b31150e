"""Downloads a file with a known SHA-256 from the first of several addresses that has it."""

import hashlib
import sys
import time
from collections.abc import Buffer, Sequence
from http import HTTPStatus
from http.client import responses
from io import BytesIO

import pooch

from advent import fileio
from advent.errors import AdventError

TIMEOUT_SECONDS = 15  # to connect, and between two reads
ATTEMPT_COUNT = 3  # for each address
RETRY_DELAY_SECONDS = 1  # after a transient HTTP status


class DownloadError(AdventError):
    """No address gave the file. The message has a line for each address, with its latest failure."""


class _AttemptError(Exception):
    def __init__(self, cause: str, *, retry_delay: float | None = None) -> None:
        """`retry_delay` is in seconds, or None if another attempt would fail in the same way."""
        super().__init__(cause)
        self.retry_delay = retry_delay


class _LimitedBuffer(BytesIO):
    def write(self, content: Buffer, /) -> int:
        byte_count = super().write(content)
        if self.tell() > fileio.MAX_FILE_SIZE:
            raise _AttemptError(f"larger than the limit of {fileio.MAX_FILE_SIZE:,} bytes")
        return byte_count


def download_content(urls: Sequence[str], sha256: str) -> bytes:
    """Return the content whose hash is `sha256`. Try each of `urls`, and then retry the transient failures."""
    failures: dict[str, _AttemptError] = {}
    pending_urls = list(urls)
    for _ in range(ATTEMPT_COUNT):
        retry_delays = [failure.retry_delay or 0 for failure in failures.values()]
        time.sleep(max(retry_delays, default=0))
        for url in pending_urls:
            try:
                return _request_content(url, sha256)
            except _AttemptError as error:
                failures[url] = error
                print(fileio.replace_control_characters(f"Failed: {url}: {error}"), file=sys.stderr)
        pending_urls = [url for url in pending_urls if failures[url].retry_delay is not None]
    raise DownloadError("\n".join(f"  {url}: {failure}" for url, failure in failures.items()))


def _request_content(url: str, sha256: str) -> bytes:
    buffer = _LimitedBuffer()  # not a temporary file, which a killed process would leave behind
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
    caller_error = sys.exception()
    try:
        downloader(url, buffer, pooch=None)
    except (OSError, ValueError) as error:
        raise _classify_error(error, caller_error) from None
    content = buffer.getvalue()
    if hashlib.sha256(content).hexdigest() != sha256:
        raise _AttemptError("wrong SHA-256", retry_delay=0)  # a dropped connection can truncate the body unnoticed
    return content


def _classify_error(error: Exception, caller_error: BaseException | None) -> _AttemptError:
    """Translate an exception of `requests`, which pooch uses."""
    response = getattr(error, "response", None)
    if response is None:
        cause = _describe_root_cause(error, caller_error)
        return _AttemptError(cause, retry_delay=0)  # a delay would only slow an offline user
    status = response.status_code
    cause = f"HTTP {status} {responses.get(status, '')}".rstrip()
    is_server_error = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if is_server_error or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS):
        return _AttemptError(cause, retry_delay=RETRY_DELAY_SECONDS)
    return _AttemptError(cause)


def _describe_root_cause(error: BaseException, caller_error: BaseException | None) -> str:
    """Return the message of the innermost exception, such as "Connection refused".

    The chain ends with `caller_error`, which is unrelated, if the download was started in an `except` block.
    """
    while (inner_error := error.__cause__ or error.__context__) and inner_error is not caller_error:
        error = inner_error
    if isinstance(error, TimeoutError):
        return f"timed out after {TIMEOUT_SECONDS:g} s"
    return getattr(error, "strerror", None) or str(error)
