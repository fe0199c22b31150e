"""The sections of the text and JSON reports, and the entries that a selection of rooms has in them."""

from collections.abc import Collection
from enum import StrEnum

from advent.editions.registry import get_rules
from advent.errors import AdventError
from advent.model.cave import Cave, Feature, Item


class Section(StrEnum):
    ROOMS = "rooms"
    WORDS = "words"
    OBJECTS = "objects"
    LOCATIONS = "locations"
    MESSAGES = "messages"
    HINTS = "hints"
    SCORE = "score"
    RANKS = "ranks"
    VERB_DEFAULTS = "verb-defaults"
    TURN_PENALTIES = "turn-penalties"
    WIZARD_MESSAGES = "wizard-messages"

    def is_unknown(self, cave: Cave) -> bool:
        if self is Section.SCORE:
            return itemize_max_score(cave) is None
        return _FEATURES.get(self) in cave.unknown_features


SECTIONS = tuple(Section)
SECTIONS_WITH_ROOMS = (Section.ROOMS, Section.OBJECTS, Section.LOCATIONS, Section.HINTS)

_FEATURES: frozendict[Section, Feature] = frozendict(
    {Section.HINTS: "hints", Section.RANKS: "ranks", Section.VERB_DEFAULTS: "verb_defaults"}
)


def itemize_max_score(cave: Cave) -> dict[str, int] | None:
    """Return the terms of the maximum score by name, or None if `cave` cannot be played."""
    try:
        return get_rules(cave).itemize_max_score()
    except AdventError:
        return None


def select_items(cave: Cave, rooms: Collection[int]) -> list[Item]:
    """Return the items that start in `rooms`, or all items if `rooms` is empty."""
    return [item for item in cave.items.values() if not rooms or {item.location, item.second_location} & {*rooms}]


def select_hints(cave: Cave, rooms: Collection[int]) -> dict[int, list[int]]:
    """Return the rooms of each hint that is offered in `rooms`, or of every hint if `rooms` is empty."""
    rooms_by_hint: dict[int, list[int]] = {number: [] for number in cave.hints}
    for room in cave.rooms.values():
        for number in rooms_by_hint.keys() & room.hints:
            rooms_by_hint[number].append(room.number)
    return {number: hint_rooms for number, hint_rooms in rooms_by_hint.items() if not rooms or {*rooms} & {*hint_rooms}}
