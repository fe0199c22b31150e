"""Applies the TOML file beside a data file, which sets landmarks, default replies, map settings, hours and rules."""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any
lazy from difflib import get_close_matches

import attrs

from advent.errors import AdventError
from advent.fileio import compute_digest, replace_control_characters
from advent.model.cave import Cave
from advent.model.landmarks import Landmarks
lazy from advent.formats.hours_config import parse_hours
lazy from advent.formats.map_config import MapSettingsParser
lazy from advent.formats.rule_config import RuleParser
lazy from advent.model.cave_rules import CaveRule

_HEADINGS = {name: f"[{name}]" for name in ("landmarks", "replies", "map", "hours")} | {"rules": "[[rules]]"}
_RULE_HEADING = re.compile(r"""^[ \t]*\[\[[ \t]*["']?rules["']?[ \t]*\]\]""", re.MULTILINE)
_ROOM_PAIR_LANDMARKS = ("tight_passage", "repository")


def apply_config(cave: Cave, text: str, path: str) -> Cave:
    def make_error(keys: tuple[str, ...], message: str) -> AdventError:
        return AdventError.from_location(path, _find_key_line(text, keys), message)

    try:
        settings = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise AdventError(f"{path}: {error}") from None
    for name, table in settings.items():
        if name == "rules":
            if not isinstance(table, list) or not all(isinstance(rule, dict) for rule in table):
                raise make_error((name,), "each rule needs the heading [[rules]], in double brackets")
        elif name in _HEADINGS:
            if not isinstance(table, dict):
                raise make_error((name,), f"{name} must be a table, with the heading {_HEADINGS[name]}")
        else:
            is_table = isinstance(table, dict | list)
            nearest_names = get_close_matches(name[:40].lower(), _HEADINGS, 1) if is_table else []
            remedy = (
                f"the nearest is {_HEADINGS[nearest_names[0]]}" if nearest_names else "is its table heading missing?"
            )
            raise make_error((name,), f"{name} is not [landmarks], [replies], [map], [hours] or [[rules]]; {remedy}")
    if map_table := settings.pop("map", None):  # saves hold a digest of the other tables
        cave = attrs.evolve(cave, map_settings=MapSettingsParser(cave, make_error).parse_settings(map_table))
    landmarks, replies = settings.get("landmarks", {}), settings.get("replies", {})
    for name, value in landmarks.items():
        if message := _find_landmark_error(name, value, cave):
            raise make_error(("landmarks", name), message)
    for name, reply in replies.items():
        if not isinstance(reply, str):
            raise make_error(("replies", name), f"the reply {name} should be text in quotes")
    fields: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in landmarks.items()}
    return attrs.evolve(
        cave,
        landmarks=attrs.evolve(cave.landmarks, **fields),
        replies=frozendict((name, replace_control_characters(reply)) for name, reply in replies.items()),
        rules=_parse_rules(cave, settings["rules"], text, path) if settings.get("rules") else (),
        hours=parse_hours(settings["hours"], make_error) if "hours" in settings else None,
        configuration_text=text,
        configuration_digest=_compute_settings_digest(settings),
    )


def find_table_line(text: str, name: str) -> int | None:
    """Return the line of the table `name`, or None if it has no effect. `apply_config` reports invalid TOML."""
    with suppress(ValueError, RecursionError):
        if name in text and name in _select_effective_tables(tomllib.loads(text)):
            return _find_key_line(text, (name,))
    return None


def find_setting_lines(text: str, table_name: str) -> dict[str, int]:
    """Return the line of each key in the table `table_name` of `text`, which `apply_config` has accepted."""
    table = tomllib.loads(text).get(table_name, {})
    return {key: _find_key_line(text, (table_name, key)) for key in table}


def _parse_rules(cave: Cave, tables: list[dict[str, Any]], text: str, path: str) -> tuple[CaveRule, ...]:
    lines = text.split("\n")
    starts = [index for index, line in enumerate(lines) if _RULE_HEADING.match(line)]

    def find_line(index: int, keys: tuple[str, ...]) -> int:
        if len(starts) != len(tables):  # the rules are an inline array
            return _find_key_line(text, ("rules", *keys))
        end = starts[index + 1] if index + 1 < len(starts) else None
        start = starts[index]
        if keys:  # an inline table on an earlier line may have a key of the same name
            assignment = re.compile(rf"""[ \t]*["']?{re.escape(keys[0])}["']?[ \t]*=""")
            start += next((offset for offset, line in enumerate(lines[start:end]) if assignment.match(line)), 0)
        return start + _find_key_line("\n".join(lines[start:end]), keys)

    return RuleParser(cave, path, find_line).parse_rules(tables)


def _find_key_line(text: str, keys: tuple[str, ...]) -> int:
    """Return the line of the last of `keys`, each nested in the one before. `tomllib` keeps no positions."""
    offset = 0
    for key in keys:
        pattern = re.compile(rf"""(?:^|[\[.{{,])[ \t]*["']?(?P<key>{re.escape(key)})["']?[ \t]*[=.\]]""", re.MULTILINE)
        for match in pattern.finditer(text, offset):
            if not text[text.rfind("\n", 0, match.end()) + 1 : match.end()].lstrip().startswith("#"):
                offset = match.end("key")
                break
    return text.count("\n", 0, offset) + 1


def _select_effective_tables(settings: dict[str, Any]) -> dict[str, Any]:
    """An empty [hours] selects the default hours; any other empty table does nothing."""
    return {name: table for name, table in settings.items() if table or name == "hours"}


def _compute_settings_digest(settings: dict[str, Any]) -> str:
    """Comments, spacing and the order of keys make no difference."""
    settings = _select_effective_tables(settings)
    return compute_digest(json.dumps(settings, sort_keys=True, default=str)) if settings else ""


def _find_landmark_error(name: str, value: object, cave: Cave) -> str | None:
    if name not in (fields := attrs.fields_dict(Landmarks)):
        return f"there is no landmark called {name}; choose from {', '.join(fields)}"
    is_list = isinstance(fields[name].default, tuple)
    rooms = value if isinstance(value, list) else [value]
    if is_list != isinstance(value, list) or not all(type(room) is int for room in rooms):
        return f"the landmark {name} should be {'a list of room numbers, in brackets' if is_list else 'a room number'}"
    if name in _ROOM_PAIR_LANDMARKS and len(rooms) != len(fields[name].default or ()):
        return f"the landmark {name} should be two rooms"
    if name == "dwarves" and not rooms:
        return "dwarves needs at least one room; for no dwarves, leave out the word DWARF"
    missing_rooms = [room for room in rooms if room not in cave.rooms]
    return f"the landmark {name} is room {missing_rooms[0]}, which {cave.path} does not have" if missing_rooms else None
