"""Adapts a version-1 save to an edited cave.

It has no fingerprint, so it opens only if its own content confirms that the numbers in it have not changed.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from advent.engine.rules import Rules
from advent.errors import AdventError
from advent.model.cave import Cave
from advent.model.travel import NOWHERE
from advent.saves.adaptation import format_numbers, make_other_cave_error
from advent.saves.v2 import Save


def adapt_v1_save(save: Save, rules: Rules[Any]) -> tuple[Save, list[str]]:
    """Return `save` without its entries for added items, and a description of what is known of the changes."""
    cave, locations, visited = rules.cave, save.items.get("location", {}), {*save.visited}
    if save.game != Path(cave.path).name:
        raise make_other_cave_error(save, cave)
    if missing_rooms := {room for room in visited if room not in cave.rooms or not cave.rooms[room].long}:
        noun = "the player is in room" if save.room in missing_rooms else "the player has visited room"
        room = save.room if save.room in missing_rooms else min(missing_rooms)
        raise _make_unconfirmed_error(cave, f"{noun} {room}, which it no longer has")

    initial_locations = rules.initial_state.item_locations[: rules.item_count]
    displaced = {n for n, location in locations.items() if [location] != initial_locations[n : n + 1]}
    if removed := {n for n in displaced if n not in cave.items and locations[n] != NOWHERE}:
        raise _make_unconfirmed_error(cave, f"it no longer has {format_numbers('object', removed)}")
    displaced &= cave.items.keys()
    # Play displaces only an item that the player has come near, or that starts out of play.
    unexplained = {
        n for n in displaced if cave.items[n].location > NOWHERE
        and not visited & {cave.items[n].location, cave.items[n].second_location}
    }  # fmt: skip
    # Where the file numbers its items itself, an unused number was saved as an item that is nowhere.
    added = {n for n in unexplained if locations[n] == NOWHERE and not cave.program}
    if moved := unexplained - added:
        raise _make_unconfirmed_error(cave, f"it has moved or renumbered {format_numbers('object', moved)}")
    _validate_numbering(save, cave, locations, displaced - added)

    items = {key: {n: value for n, value in table.items() if n not in added} for key, table in save.items.items()}
    destroyed = {n for n in displaced - added if locations[n] == NOWHERE}
    changes = ["the save is in format version 1, which does not record what"]
    changes += [f"{format_numbers('object', destroyed)} out of play, as in the save"] * bool(destroyed)
    return replace(save, items=items), changes


def _validate_numbering(save: Save, cave: Cave, locations: Mapping[int, int], displaced: set[int]) -> None:
    """An insertion shifts all higher numbers, so one number that is confirmed confirms those below it."""
    in_place = [item for n, item in cave.items.items() if locations.get(n) == item.location > NOWHERE]
    text = " ".join(f"{save.output} {save.variables.get('description.text', '')}".split())
    described = {
        number
        for number, room in cave.rooms.items()
        for description in (room.long, room.short)
        if description and (words := description.text.lstrip("*").split()) and " ".join(words) in text
    }
    confirmed_rooms = {item.location for item in in_place} | (described if described == {save.room} else set())
    if (room := max([save.room, *(locations[n] for n in displaced)])) > max(confirmed_rooms, default=0):
        raise _make_unconfirmed_error(cave, f"nothing confirms that room {room} has kept its number")
    # A database numbers its items by position.
    if cave.program and (item := max(displaced, default=-1)) > max((item.number for item in in_place), default=-1):
        raise _make_unconfirmed_error(cave, f"nothing confirms that object {item} has kept its number")


def _make_unconfirmed_error(cave: Cave, reason: str) -> AdventError:
    return AdventError(
        f"this version-1 save is for another cave or another version of {cave.path}, and {reason}; "
        "restore it on the file that it was saved with, and save it again"
    )
