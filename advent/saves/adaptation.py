"""Adapts a save to a cave that has been edited since it was written."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

import attrs
from msgspec.structs import replace

from advent.editions.references import StateChange
from advent.editions.registry import get_spec
from advent.engine.fields import Referent
from advent.engine.rule_records import match_records
from advent.errors import AdventError
from advent.model.cave import Cave, Item
from advent.model.travel import NOWHERE
from advent.saves.fingerprint import (
    ROOM_EXIT_OFFSETS,
    ROOM_TEXT,
    Features,
    compute_fingerprint,
    parse_features,
    parse_paths,
)
from advent.saves.layout import Layout
from advent.saves.matching import Matches, match_items, match_rooms
from advent.saves.v2 import Fingerprint, Save

MIN_KEPT_FRACTION = 1 / 2
MAX_LISTED_NUMBER_COUNT = 8
STATE_TABLE_KEY = "state"


def adapt_save(save: Save, old: Fingerprint, cave: Cave, layout: Layout) -> tuple[Save, list[str]]:
    """Return `save` in the numbers of `cave`, and a description of each change since the fingerprint `old`."""
    new = compute_fingerprint(cave)
    old_rooms, new_rooms, old_items, new_items = map(parse_features, (old.rooms, new.rooms, old.items, new.items))
    if not _is_same_cave(old_rooms, new_rooms, save.game == Path(cave.path).name):
        raise make_other_cave_error(save, cave)
    rooms = match_rooms(old_rooms, new_rooms, parse_paths(old.paths), parse_paths(new.paths))
    items = match_items(old_items, new_items)
    edited_parts = [name for name, checksum in new.parts.items() if old.parts.get(name) != checksum]
    changes = [
        *[f"edited {', '.join(edited_parts) or 'other tables or comments'}"] * (save.digest != cave.digest),
        *["edited the TOML file"] * (old.configuration != new.configuration),
        *_describe_matches("room", rooms, old_rooms, new_rooms),
        *_describe_matches("object", items, old_items, new_items),
    ]
    save = _Renumbering(cave, rooms, items, old_rooms.keys() - rooms, layout).renumber_save(save)
    return save, [*changes, *_reset_removed_states(save, cave)]


def _reset_removed_states(save: Save, cave: Cave) -> list[str]:
    """Put each item in state 0 if `cave` no longer has its saved state, and describe those changes.

    A state with no text still exists if the rules can set it, as that of a snake which has been driven away.
    """
    states = save.items.get(STATE_TABLE_KEY, {})
    textless_states = {
        (item, state) for item, state in states.items() if state > 0 and not _has_text(cave.items[item], state)
    }
    if not textless_states or not (description := get_spec(cave).describe_rules(cave)):
        return []
    possible_states = {(effect.item, effect.state) for effect in description.effects if isinstance(effect, StateChange)}
    changes = []
    for item, state in sorted(textless_states - possible_states):
        states[item] = 0
        changes.append(f"removed state {state} of object {item}, which is now in state 0")
    return changes


def _has_text(item: Item, state: int) -> bool:
    return state < len(item.states) and item.states[state] is not None


def make_other_cave_error(save: Save, cave: Cave) -> AdventError:
    saved_cave = f"{save.game!r:.200} ({save.edition!r:.40} rules)"
    return AdventError(f"this save is for another cave, {saved_cave}; it does not fit {cave.path}")


def format_numbers(noun: str, numbers: Collection[int]) -> str:
    listed = ", ".join(map(str, sorted(numbers)[:MAX_LISTED_NUMBER_COUNT]))
    return f"{noun}{'s' * (len(numbers) > 1)} {listed}{', ...' * (len(numbers) > MAX_LISTED_NUMBER_COUNT)}"


def _is_same_cave(old: Features, new: Features, has_same_name: bool) -> bool:
    """Only the rooms count, since caves that are built on one template share their words, items and messages."""
    old_texts, new_texts = ({values[ROOM_TEXT] for values in features.values()} for features in (old, new))
    if len(old_texts & new_texts) >= MIN_KEPT_FRACTION * len(old_texts):
        return True
    kept_exit_count = sum(old[n][ROOM_EXIT_OFFSETS] == new[n][ROOM_EXIT_OFFSETS] for n in old.keys() & new.keys())
    return has_same_name and kept_exit_count == len(old)


def _describe_matches(noun: str, matches: Matches, old: Features, new: Features) -> Iterator[str]:
    for verb, numbers in (
        ("added", new.keys() - matches.values()),
        ("removed", old.keys() - matches),
        ("renumbered", {number for number, match in matches.items() if number != match}),
    ):
        if numbers:
            yield f"{verb} {format_numbers(noun, numbers)}"


@attrs.frozen
class _Renumbering:
    cave: Cave
    rooms: Matches
    items: Matches
    removed_rooms: set[int]
    layout: Layout

    def renumber_save(self, save: Save) -> Save:
        cave = self.cave
        if save.room in self.removed_rooms:
            raise AdventError(f"the player is in room {save.room}, which {cave.path} no longer has")
        for key, table in save.items.items():
            if self.layout.tables["item"][key].refers_to == "room":
                for item, room in table.items():
                    if item in self.items and room in self.removed_rooms:
                        raise AdventError(f"object {item} is in room {room}, which {cave.path} no longer has")
        rooms, described = self.rooms, int(save.described, 16)
        variables = {
            key: self.renumber_value(value, self.layout.variables[key].refers_to)
            for key, value in save.variables.items()
        }
        return replace(
            save,
            room=rooms.get(save.room, save.room),
            visited=[rooms[room] for room in save.list_visited_rooms() if room in rooms],
            described=f"{sum(1 << new for old, new in rooms.items() if old >= 0 and described >> old & 1):x}",
            moves=[
                (rooms[source], command, rooms[destination], is_source_unseen, is_destination_unseen)
                for source, command, destination, is_source_unseen, is_destination_unseen in save.moves
                if source in rooms and destination in rooms
            ],
            items=self.renumber_tables(save.items, "item", self.items),
            rooms=self.renumber_tables(save.rooms, "room", rooms),
            variables={key: value for key, value in variables.items() if value is not None},
        )

    def renumber_tables(
        self, tables: Mapping[str, Mapping[int, Any]], indexed_by: Referent, matches: Matches
    ) -> dict[str, dict[int, Any]]:
        return {
            key: {
                matches[index]: renumbered
                for index, value in table.items()
                if index in matches
                and (renumbered := self.renumber_value(value, self.layout.tables[indexed_by][key].refers_to))
                is not None
            }
            for key, table in tables.items()
        }

    def renumber_value(self, value: Any, referent: Referent | None) -> Any:
        """Return None for a removed room or item. In a list it becomes NOWHERE, and a tuple omits it."""
        if referent is None:
            return value
        if referent == "rule":
            saved_rooms = {new: old for old, new in self.rooms.items()}
            return match_records(value, self.cave.rules, lambda room: saved_rooms.get(room, NOWHERE))
        match value:
            case list():
                return [self.renumber_value(number, referent) or NOWHERE for number in value]
            case tuple():
                return tuple(filter(None, (self.renumber_value(number, referent) for number in value)))
            case _ if referent == "item":
                return self.items.get(value)
        return None if value in self.removed_rooms else self.rooms.get(value, value)
