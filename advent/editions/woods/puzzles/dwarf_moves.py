"""Where a dwarf may go. He ignores conditions, and turns back only where there is no other exit."""

from collections.abc import Callable, Mapping
from functools import partial

from advent.editions.woods.tables import CompiledRoom
from advent.engine.lazy_table import LazyTable
from advent.model.cave import Room
from advent.model.travel import NOT_FOR_DWARVES, Chance, Condition, DestinationKind

MAX_CHOICE_COUNT = 19
_ROOM = DestinationKind.ROOM

type MoveTable = Mapping[int, Mapping[int, tuple[int, ...]]]  # by room, then previous room: equally likely rooms


def build_move_table(
    rooms: Mapping[int, CompiledRoom], is_allowed: Callable[[Room], bool] = lambda room: True
) -> MoveTable:
    """Return the moves into the deep rooms that are not forced and satisfy `is_allowed`."""

    def build_row(source: int) -> Mapping[int, tuple[int, ...]]:
        destinations = []
        for rule in rooms[source].travel_rules:
            if rule.destination_kind is not _ROOM or rule.destination == source or _bars_dwarves(rule.condition):
                continue
            target = rooms[rule.destination]
            if target.is_deep and not target.is_forced and is_allowed(target.source):
                destinations.append(rule.destination)
        return LazyTable(partial(_list_choices, destinations))

    return LazyTable(build_row)


def _bars_dwarves(condition: Condition) -> bool:
    return type(condition) is Chance and condition == NOT_FOR_DWARVES


def _list_choices(destinations: list[int], previous_room: int) -> tuple[int, ...]:
    """Return `destinations` without `previous_room` and without consecutive repetitions."""
    choices: list[int] = []
    for room in destinations:
        if room != previous_room and (not choices or room != choices[-1]):
            choices.append(room)
    return tuple(choices[:MAX_CHOICE_COUNT]) or (previous_room,)
