"""One defect in a data file."""

from functools import partial
from typing import Literal

import attrs


@attrs.frozen
class Finding:
    """The field names are the keys of `advent check --format json`."""

    severity: Literal["error", "warning"]
    code: str
    line: int
    room: int | None
    message: str
    file: str | None = None  # the TOML file, if `line` is not in the data file


make_error = partial(Finding, "error")
make_warning = partial(Finding, "warning")


def make_missing_message_error(line: int, room: int | None, referrer: str, message_number: int) -> Finding:
    return make_error("missing-message", line, room, f"{referrer} message {message_number}, which is not there")
