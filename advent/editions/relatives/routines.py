"""Declarations of travel routines, and those that the relatives inherit from Woods."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from advent.model.cave import Cave, Item
from advent.model.travel import NOWHERE, CarryingOnly, OpaqueCondition
from advent.model.vocabulary import WordKind

# Returns the destination from a room, or None if the cave does not determine it.
type DestinationFinder = Callable[[Cave, int], int | None]


class Routine(NamedTuple):
    description: str
    find_destination: DestinationFinder | None = None  # None if the player stays, or if it falls through
    condition: str = ""  # under which it leads to that destination
    falls_through: bool = False
    only_item_word: str = ""  # set if `condition` is that the player carries nothing but the item with this word

    def list_conditions(self, cave: Cave) -> tuple[OpaqueCondition, ...]:
        if self.only_item_word:
            item = find_item(cave, self.only_item_word)
            return (CarryingOnly(self.condition, item.number if item else 0),)
        return (OpaqueCondition(self.condition),) if self.condition else ()


def find_item(cave: Cave, prefix: str) -> Item | None:
    """Return the item of the first object word that starts with `prefix`."""
    words = (word for word in cave.vocabulary if word.kind is WordKind.OBJECT)
    return next((cave.items.get(word.number) for word in words if word.text.startswith(prefix)), None)


def make_fixed_finder(destination: int) -> DestinationFinder:
    return lambda cave, room: destination


def make_table_finder(destinations: Mapping[int, int]) -> DestinationFinder:
    return lambda cave, room: destinations.get(room)


def make_passage_finder(first_room: int, second_room: int) -> DestinationFinder:
    return make_table_finder({first_room: second_room, second_room: first_room})


def make_crossing_finder(prefix: str) -> DestinationFinder:
    """The destination is the other location of an item that spans two rooms."""

    def find_destination(cave: Cave, room: int) -> int | None:
        item = find_item(cave, prefix)
        if item is None or item.second_location <= NOWHERE:
            return None
        return make_passage_finder(item.location, item.second_location)(cave, room)

    return find_destination


TIGHT_PASSAGE = Routine(
    "the tight passage: through it with nothing but the emerald",
    make_passage_finder(99, 100),
    "carrying nothing but the emerald",
    only_item_word="EMERA",
)
PLOVER_TRANSPORT = Routine("drop the emerald, then go by the next row", falls_through=True)
TROLL_BRIDGE = Routine("the troll's bridge", make_crossing_finder("TROLL"), "the troll is paid or scared off")
WOODS_ROUTINES = frozendict({301: TIGHT_PASSAGE, 302: PLOVER_TRANSPORT, 303: TROLL_BRIDGE})
