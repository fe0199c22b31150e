"""Where a dwarf may go. He ignores conditions, and turns back only where there is no other exit."""

from collections.abc import Callable, Mapping
from itertools import groupby

from advent.editions.woods.tables import CompiledRoom
from advent.engine.lazy_table import LazyTable
from advent.model.cave import Room
from advent.model.travel import NOT_FOR_DWARVES, DestinationKind

MAX_CHOICE_COUNT = 19

type MoveTable = Mapping[int, Mapping[int, tuple[int, ...]]]  # by room, then previous room: equally likely rooms


def build_move_table(
    rooms: Mapping[int, CompiledRoom], is_allowed: Callable[[Room], bool] = lambda room: True
) -> MoveTable:
    def build_row(source: int) -> Mapping[int, tuple[int, ...]]:
        targets = [
            rooms[rule.destination]
            for rule in rooms[source].travel_rules
            if rule.destination_kind is DestinationKind.ROOM
            and rule.destination != source
            and rule.condition != NOT_FOR_DWARVES
        ]
        deep_rooms = (target.source for target in targets if target.is_deep)
        destinations = [room.number for room in deep_rooms if not room.is_forced and is_allowed(room)]

        def list_choices(previous_room: int) -> tuple[int, ...]:
            choices = [room for room, _ in groupby(filter(previous_room.__ne__, destinations))]
            return tuple(choices[:MAX_CHOICE_COUNT]) or (previous_room,)

        return LazyTable(list_choices)

    return LazyTable(build_row)
