"""Validates the `[map]` table of a cave's TOML file."""

from collections.abc import Callable, Iterator
from typing import Any
lazy from difflib import get_close_matches

import attrs

from advent.errors import AdventError
from advent.fileio import replace_control_characters
from advent.model.cave import Cave
from advent.model.map_settings import MapSettings

MAX_NAME_LENGTH = 60
MAX_COORDINATE = 100

type KeyPath = tuple[str, ...]


class MapSettingsParser:
    def __init__(self, cave: Cave, make_error: Callable[[KeyPath, str], AdventError]) -> None:
        self._cave, self._make_error = cave, make_error

    def parse_settings(self, table: dict[str, Any]) -> MapSettings:
        valid_keys = list(attrs.fields_dict(MapSettings))
        for key in table:
            if key not in valid_keys:
                nearest_key = get_close_matches(key[:MAX_NAME_LENGTH].lower(), valid_keys, 1, 0)[0]
                message = f"[map] has no key {key}; the nearest is {nearest_key}; choose from {', '.join(valid_keys)}"
                raise self._make_error(("map", key), message)
        return MapSettings(
            title=self._parse_name(("map", "title"), table["title"]) if "title" in table else "",
            names=frozendict(
                (self._parse_room_key(path), self._parse_name(path, name))
                for path, name in self._list_entries(table, "names")
            ),
            regions=self._parse_regions(table),
            positions=self._parse_positions(table),
        )

    def _list_entries(self, table: dict[str, Any], key: str) -> Iterator[tuple[KeyPath, object]]:
        if not isinstance(entries := table.get(key, {}), dict):
            raise self._make_error(("map", key), f"{key} should be a table, under the heading [map.{key}]")
        return ((("map", key, name), value) for name, value in entries.items())

    def _parse_name(self, path: KeyPath, name: object) -> str:
        if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
            raise self._make_error(path, f"{'.'.join(path)} should be 1 to {MAX_NAME_LENGTH} characters, in quotes")
        return replace_control_characters(" ".join(name.split()))

    def _parse_room_key(self, path: KeyPath) -> int:
        if not (key := path[-1]).isdecimal() or len(key) > MAX_NAME_LENGTH:
            raise self._make_error(path, f"the keys of [map.{path[1]}] are room numbers, and {key} is not one")
        return self._validate_room(path, int(key))

    def _validate_room(self, path: KeyPath, room: int) -> int:
        if room not in self._cave.rooms:
            nearest_room = min(self._cave.rooms, key=lambda other: abs(other - room))
            raise self._make_error(path, f"{self._cave.path} has no room {room}; the nearest is {nearest_room}")
        return room

    def _parse_regions(self, table: dict[str, Any]) -> frozendict[str, tuple[int, ...]]:
        titles_by_room: dict[int, str] = {}
        regions: dict[str, tuple[int, ...]] = {}
        for path, rooms in self._list_entries(table, "regions"):
            title = self._parse_name(path, path[-1])
            if not isinstance(rooms, list) or not rooms or any(type(room) is not int for room in rooms):
                raise self._make_error(path, f"the region {title} should be a list of room numbers, in brackets")
            for room in rooms:
                if titles_by_room.setdefault(self._validate_room(path, room), title) != title:
                    raise self._make_error(path, f"room {room} is already in the region {titles_by_room[room]}")
            regions[title] = tuple(dict.fromkeys((*regions.get(title, ()), *rooms)))
        return frozendict(regions)

    def _parse_positions(self, table: dict[str, Any]) -> frozendict[int, tuple[int, int]]:
        titles_by_room = {room: title for title, rooms in self._parse_regions(table).items() for room in rooms}
        rooms_by_cell: dict[tuple[str | None, int, int], int] = {}
        for path, position in self._list_entries(table, "positions"):
            room = self._parse_room_key(path)
            match position:
                case [int(column), int(row)] if all(type(n) is int and abs(n) <= MAX_COORDINATE for n in (column, row)):
                    if (other := rooms_by_cell.setdefault((titles_by_room.get(room), column, row), room)) != room:
                        raise self._make_error(path, f"room {other} already has the position [{column}, {row}]")
                case _:
                    expected = f"[column, row], two integers from {-MAX_COORDINATE} to {MAX_COORDINATE}"
                    raise self._make_error(path, f"the position of room {room} should be {expected}")
        return frozendict((room, (column, row)) for (_, column, row), room in rooms_by_cell.items())
