"""The rooms in which a change to an item can alter the result of a move, or of one of the cave's own rules."""

from collections import defaultdict
from collections.abc import Iterator

from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import WoodsTables
from advent.model.cave_rules import CaveRule
from advent.model.travel import DestinationKind, ItemCondition, TravelRule


def map_affected_rooms(tables: WoodsTables[WoodsState]) -> defaultdict[int, set[int]]:
    """Return the rooms by item. A travel routine may test any item, so every item affects the rooms that run one."""
    cave = tables.cave
    routine_rooms = set()
    rooms_by_item: defaultdict[int, set[int]] = defaultdict(set)
    for room in cave.rooms:
        for row in _list_rows(tables, room):
            if row.destination_kind is DestinationKind.SPECIAL:
                routine_rooms.add(room)
            if isinstance(row.condition, ItemCondition):
                rooms_by_item[row.condition.item].add(room)
    for rule in cave.rules:
        for item in _list_tested_items(rule):
            rooms_by_item[item].update(cave.rooms)  # a rule for an arrival also affects the moves that lead there
    for item in range(tables.item_count):
        rooms_by_item[item] |= routine_rooms
    return rooms_by_item


def _list_rows(tables: WoodsTables[WoodsState], start: int) -> Iterator[TravelRule]:
    """Yield the travel rows of `start`, and those of the forced rooms that they lead to."""
    rooms = [start]
    for room in rooms:
        for row in tables.rooms[room].travel_rules:
            yield row
            is_forced = row.destination_kind is DestinationKind.ROOM and tables.rooms[row.destination].is_forced
            if is_forced and row.destination not in rooms:
                rooms.append(row.destination)


def _list_tested_items(rule: CaveRule) -> list[int]:
    conditions = rule.conditions
    return [*rule.required_items, *conditions.not_carrying, *conditions.absent, *conditions.states]
