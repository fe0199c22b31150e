"""The migration from version 1, which held the attributes of the first release's state classes by name."""

from typing import Annotated, Any

import attrs
import msgspec
from msgspec.structs import replace

from advent.errors import AdventError
from advent.saves.v2 import VERSION, Save

_RoomNumber = Annotated[int, msgspec.Meta(ge=0, lt=1 << 16)]

_ADAMS_LAMP = 9
_ITEM_TABLES = {"place": "location", "anchor": "second_location", "state": "state"}
_ROOM_TABLES = {"contents": "items", "visits": "visits"}

_SECTIONED_VARIABLES = {
    "last_room": "player.previous_room",
    "looks": "counts.look",
    "wests": "counts.west",
    "verb": "parser.verb",
    "thing": "parser.item",
    "default_reply": "parser.default_reply",
    "hint": "hints.offered",
}
_CROWTHER_VARIABLES = {
    **_SECTIONED_VARIABLES,
    "dark": "player.was_dark",
    "started": "started",
    "second_word": "parser.second_word",
    "troubles": "counts.unknown_word",
    "dwarf_clock": "dwarves.clock",
    "dwarf_room": "dwarves.route_rooms",
    "dwarf_came_from": "dwarves.previous_route_rooms",
    "dwarf_following": "dwarves.following",
}
_WOODS_350_VARIABLES = {
    **_SECTIONED_VARIABLES,
    "room_before_last": "player.second_previous_room",
    "load": "player.load",
    "was_dark": "player.was_dark",
    "deaths": "player.deaths",
    "gave_up": "player.quit",
    "novice": "player.read_instructions",
    "long_every": "description_interval",
    "last_thing": "parser.previous_item",
    "unfinished": "parser.partial",
    "question": "question.name",
    "asked": "question.message",
    "lamp_life": "lamp.life",
    "lamp_warned": "lamp.warned",
    "unseen": "treasures.unseen",
    "lost": "treasures.lost",
    "temper": "dwarves.activity",
    "kills": "dwarves.kills",
    "knife_room": "dwarves.knife_room",
    "lingering": "hints.turns",
    "hinted": "hints.used",
    "read_clue": "closing.read_clue",
    "turns_to_closing": "closing.turns_to_closing",
    "turns_to_closed": "closing.turns_to_closed",
    "panicked": "closing.tried_exit",
    "blast": "closing.blast",
    "closing": "phase.closing",
    "closed": "phase.closed",
}
_WOODS_430_VARIABLES = {
    **_WOODS_350_VARIABLES,
    "gos": "counts.go",
    "magic_word": "reservoir.word",
    "drank_blood": "blood.drunk",
    "turn_penalty": "penalties.turns",
    "save_penalty": "penalties.saves",
}
_ADAMS_VARIABLES = {
    "light_time": "lamp.life",
    "flags": "flags",
    "counter": "counter",
    "spare_counters": "alternate_counters",
    "saved_room": "saved_room",
    "saved_rooms": "saved_rooms",
    "noun": "parser.noun",
    "shown": "description.text",
    "shown_room": "description.room",
}
_VARIABLES = {
    "crowther": _CROWTHER_VARIABLES,
    "woods350": _WOODS_350_VARIABLES,
    "woods430": _WOODS_430_VARIABLES,
    "adams": _ADAMS_VARIABLES,
}


@attrs.frozen
class _Dwarf:
    room: int
    came_from: int
    following: bool


def migrate_save(content: dict[str, Any]) -> Save:
    state = msgspec.convert(content.get("state"), dict[str, Any])
    try:
        variables = {key: state[name] for name, key in _VARIABLES[str(content.get("edition"))].items()}
        items, rooms = (_migrate_tables(state, keys) for keys in (_ITEM_TABLES, _ROOM_TABLES))
        changes = {
            **{name: state[name] for name in ("room", "turns", "over", "request")},
            "rng": msgspec.convert(state["dice"], dict[str, int])["state"],
            "variables": variables | (_migrate_woods_variables(state) if "question" in state else {}),
        }
        # Version 1 did not record what the player saw. A visit is counted only where there was light.
        seen_rooms = [room for room, count in rooms["visits"].items() if count] if rooms else [changes["room"]]
    except KeyError as error:
        raise AdventError(f"invalid save: version 1 has no {error!s:.40} here") from None
    described = sum(1 << room for room in msgspec.convert(seen_rooms, list[_RoomNumber]))
    additions: dict[str, Any] = {
        "version": VERSION,
        "fingerprint": None,
        "moves": [],
        "described": f"{described:x}",
        "items": items,
        "rooms": rooms,
    }
    return msgspec.convert(content | changes | additions, Save)


def remove_blank_lamp(save: Save, item_count: int) -> Save:
    """The first release's compiler inserted a blank item into a source that has no lightsource."""
    locations = [*save.items.get("location", {}).values()]
    if save.edition != "adams" or len(locations) != item_count + 1 or locations[_ADAMS_LAMP] != 0:
        return save
    del locations[_ADAMS_LAMP]
    return replace(save, items={"location": dict(enumerate(locations))})


def truncate_tables(save: Save, item_count: int, room_count: int) -> Save:
    """Version 1 held whole tables, with entries that today's tables lack."""
    items, rooms = (
        {key: {index: value for index, value in table.items() if index < size} for key, table in tables.items()}
        for tables, size in ((save.items, item_count), (save.rooms, room_count))
    )
    return replace(save, items=items, rooms=rooms)


def _migrate_tables(state: dict[str, Any], keys: dict[str, str]) -> dict[str, dict[int, Any]]:
    return {
        key: dict(enumerate(msgspec.convert(state[name], list[Any]))) for name, key in keys.items() if name in state
    }


def _migrate_woods_variables(state: dict[str, Any]) -> dict[str, Any]:
    dwarves = msgspec.convert(state["dwarves"], list[_Dwarf])
    return {
        "dwarves.rooms": [dwarf.room for dwarf in dwarves],
        "dwarves.previous_rooms": [dwarf.came_from for dwarf in dwarves],
        "dwarves.following": [dwarf.following for dwarf in dwarves],
        # The count was positive only if the last turn had said a word of the chant.
        "chant.length": max(msgspec.convert(state["chant"], int), 0),
        "chant.turn": state["turns"],
    }
