"""Compiles a cave's rooms."""

from collections.abc import Mapping

from advent.editions.common.limits import MAX_ROOM_COUNT
from advent.editions.woods.roles import Role, Roles
from advent.editions.woods.tables import CompiledRoom
from advent.editions.woods.texts import TextCompiler
from advent.editions.woods.variant import WoodsVariant
from advent.engine.instrumentation import Instrumentation
from advent.engine.lazy_table import LazyTable
from advent.model.cave import Cave, Liquid, Room
from advent.model.travel import (
    ALWAYS,
    Condition,
    ConditionTest,
    DestinationKind,
    TravelContext,
    TravelRule,
    group_by_room,
    link_travel_rules,
)

_ROOM = DestinationKind.ROOM


def find_upper_rooms(cave: Cave, items: Mapping[Role, int]) -> tuple[set[int], set[int]]:
    return set(range(cave.landmarks.last_outside + 1)), set(range(cave.landmarks.first_deep))


def get_room_table_size(cave: Cave) -> int:
    """The last entry is a placeholder, which BEFORE_FIRST_ROOM indexes."""
    mentioned = [
        *(number for number in cave.rooms if number <= MAX_ROOM_COUNT),
        *(rule.destination for rule in cave.travel_rules if rule.destination_kind is _ROOM),
        *(room for item in cave.items.values() for room in (item.location, item.second_location)),
        cave.landmarks.pirate_message,
    ]
    return max(mentioned) + 2


def build_room_table(
    cave: Cave,
    variant: WoodsVariant,
    items: Mapping[Role, int],
    compile_text: TextCompiler,
    instrumentation: Instrumentation,
    evaluates_eagerly: bool,
) -> Mapping[int, CompiledRoom]:
    rules_by_room = group_by_room(cave.travel_rules)
    outside_rooms, shallow_rooms = variant.find_upper_rooms(cave, items)
    liquids = {Liquid.WATER: items[Roles.water], Liquid.OIL: items[Roles.oil], None: 0}

    always = _discard_draw if evaluates_eagerly else ALWAYS.is_satisfied

    def compile_condition(rule: TravelRule) -> ConditionTest:
        test = always if type(rule.condition) is Condition else rule.condition.is_satisfied
        return instrumentation.wrap_condition(rule, test)

    def compile_room(number: int) -> CompiledRoom:
        room = cave.rooms[number] if number in cave.rooms else Room(number)
        rules = rules_by_room.get(number, [])
        exits = link_travel_rules(rules, compile_condition)
        direct_exits = {
            motion: step.rule.destination
            for motion, step in exits.items()
            if step.is_satisfied is always and step.rule.destination_kind is _ROOM
        }
        return CompiledRoom(
            room,
            compile_text(room.long),
            compile_text(room.short or room.long),
            rules,
            exits,
            direct_exits,
            is_forced=room.is_forced,
            is_outside=number in outside_rooms,
            is_deep=number not in shallow_rooms,
            liquid=liquids[room.liquid],
        )

    return LazyTable(compile_room)


def _discard_draw(context: TravelContext) -> bool:
    context.rng.discard_draw()
    return True
