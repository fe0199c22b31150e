"""Reads and writes the [hours] table of a cave's TOML file."""

import json
import re
from collections.abc import Callable
from datetime import date
from typing import Any
lazy from difflib import get_close_matches

import attrs

from advent.errors import AdventError
from advent.fileio import replace_control_characters
from advent.model.cave_hours import (
    HOURS_PER_DAY,
    MAX_HOLIDAY_DAYS,
    MAX_HOLIDAY_NAME_LENGTH,
    MAX_NUMBER,
    CaveHours,
    list_intervals,
)

_DEFAULTS = attrs.asdict(CaveHours(), recurse=False)
_INTEGER_RANGES = {
    "holiday_days": range(MAX_HOLIDAY_DAYS + 1),
    "demo_turns": range(1, MAX_NUMBER + 1),
    "suspend_minutes": range(MAX_NUMBER + 1),
    "magic_number": range(1, MAX_NUMBER + 1),
}
_TEXT_PATTERNS = {
    "holiday_name": (rf".{{0,{MAX_HOLIDAY_NAME_LENGTH}}}", f"one line of at most {MAX_HOLIDAY_NAME_LENGTH} characters"),
    "magic_word": (r"\S+", "one word"),
    "message_of_the_day": (r"(?s).{0,10000}", "at most 10,000 characters"),
}


def parse_hours(table: dict[str, Any], make_error: Callable[[tuple[str, ...], str], AdventError]) -> CaveHours:
    values = {}
    for key, value in table.items():
        if key not in _DEFAULTS:
            (nearest_key,) = get_close_matches(key[:40].lower(), _DEFAULTS, 1, cutoff=0)
            raise make_error(("hours", key), f"[hours] has no key {key}; the nearest is {nearest_key}")
        try:
            values[key] = _parse_value(key, value)
        except ValueError as error:
            raise make_error(("hours", key), f"{key} must be {error}, got {value!r:.60}") from None
    if "holiday_start" in values:
        values.setdefault("holiday_days", 1)
    elif key := next((key for key in ("holiday_days", "holiday_name") if values.get(key)), ""):
        raise make_error(("hours", key), f"{key} needs holiday_start, a date such as 1977-12-25")
    return CaveHours(**values)


def _parse_value(key: str, value: Any) -> Any:
    """Raise ValueError, with a description of the valid values, if `value` is invalid for `key`."""
    if valid_values := _INTEGER_RANGES.get(key):
        if type(value) is not int or value not in valid_values:
            raise ValueError(f"an integer from {valid_values[0]} to {valid_values[-1]:,}")
        return value
    if key in _TEXT_PATTERNS:
        pattern, description = _TEXT_PATTERNS[key]
        if not isinstance(value, str) or not re.fullmatch(pattern, value):
            raise ValueError(f"{description}, in quotes")
        return replace_control_characters(value).rstrip()
    if key == "holiday_start":
        if type(value) is not date:
            raise ValueError("a date without quotes, such as 1977-12-25")
        return value
    if not isinstance(value, list) or not all(map(_is_interval, value)):
        raise ValueError("a list of [from, till] hours with 0 <= from < till <= 24, such as [[0, 6], [22, 24]]")
    return frozenset(hour for start, end in value for hour in range(start, end))


def _is_interval(value: object) -> bool:
    return isinstance(value, list) and [*map(type, value)] == [int, int] and 0 <= value[0] < value[1] <= HOURS_PER_DAY


def render_hours(hours: CaveHours) -> str:
    """Return the TOML table that `parse_hours` reads as `hours`."""
    values = attrs.asdict(hours, recurse=False)
    return "\n".join(["[hours]", *(f"{key} = {_render_value(value)}" for key, value in values.items())])


def _render_value(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    return json.dumps(list_intervals(value) if isinstance(value, frozenset) else value, ensure_ascii=False)
