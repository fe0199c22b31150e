"""The keys that identify a cave's rules in a save. The algorithm is part of the save format."""

import json
import zlib
from collections.abc import Callable
from typing import Any, Self

import attrs

type RuleTable = dict[str, Any]  # one [[rules]] table, as the TOML file has it

TRIGGER_KEYS = ("verb", "enter", "turns")
TEXT_KEYS = ("say", "message")
ACTION_KEYS = ("set_state", "move", "destroy", "points", "go_to", "kill", "end_game")

_SEPARATOR = ":"


@attrs.frozen
class RuleKey:
    """A checksum of each part of a rule, or "" if the rule lacks that part, and the rule's name."""

    trigger: str = ""
    conditions: str = ""
    actions: str = ""
    text: str = ""
    name: str = ""

    @classmethod
    def from_table(cls, table: RuleTable) -> Self:
        return cls(
            trigger=_compute_checksum(table, (*TRIGGER_KEYS, "object")),
            conditions=_compute_checksum(_normalize_rooms(table), ("when",)),
            actions=_compute_checksum(table, ACTION_KEYS),
            text=_compute_checksum(table, TEXT_KEYS),
            name=table.get("name", ""),
        )

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(*text.split(_SEPARATOR, maxsplit=len(attrs.fields(cls)) - 1))

    def __str__(self) -> str:
        return _SEPARATOR.join(attrs.astuple(self))


def renumber_rooms(table: RuleTable, get_number: Callable[[int], int]) -> RuleTable:
    """Return a copy of `table` in which `get_number` has replaced each room number."""

    def renumber_value(value: object) -> object:
        if isinstance(value, list):
            return [renumber_value(room) for room in value]
        return get_number(value) if isinstance(value, int) else value

    table = dict(table)
    for key in table.keys() & {"enter", "go_to"}:
        table[key] = renumber_value(table[key])
    if "room" in table.get("when", {}):
        table["when"] = table["when"] | {"room": renumber_value(table["when"]["room"])}
    if "move" in table:
        table["move"] = {item: renumber_value(location) for item, location in table["move"].items()}
    return table


def _normalize_rooms(table: RuleTable) -> RuleTable:
    """Return `table` with the list `when.room` sorted, and without brackets if it has one room."""
    rooms = table.get("when", {}).get("room")
    if not isinstance(rooms, list):
        return table
    return table | {"when": table["when"] | {"room": rooms[0] if len(rooms) == 1 else sorted(rooms)}}


def _compute_checksum(table: RuleTable, keys: tuple[str, ...]) -> str:
    part = {key: table[key] for key in keys if key in table}
    if not part:
        return ""
    return f"{zlib.crc32(json.dumps(part, sort_keys=True).encode()):x}"
