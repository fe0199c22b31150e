"""The passages that the rules open by changing an item."""

from collections.abc import Iterable, Iterator

import attrs

from advent.editions.references import Placement, StateChange
from advent.model.cave import Cave
from advent.model.travel import (
    ALWAYS,
    NOT_FOR_DWARVES,
    NOWHERE,
    DestinationKind,
    ItemCondition,
    NotInState,
    Present,
    TravelRule,
    TravelStep,
    group_by_room,
    link_travel_rules,
)

INITIAL_STATE = 0


@attrs.frozen
class Opening:
    """`rule` can apply after `effect`, and cannot while the item is as it starts."""

    rule: TravelRule
    effect: Placement | StateChange


def find_openings(cave: Cave, effects: Iterable[Placement | StateChange]) -> Iterator[Opening]:
    rules_by_room = group_by_room(cave.travel_rules)
    rooms_by_item: dict[int, dict[int, None]] = {}
    for rule in cave.travel_rules:
        if isinstance(rule.condition, ItemCondition):
            rooms_by_item.setdefault(rule.condition.item, {})[rule.room] = None
    for effect in effects:
        for room in () if effect.is_closing else rooms_by_item.get(effect.item, ()):
            steps = link_travel_rules(rules_by_room[room]).values()
            opened_rules: dict[TravelRule, None] = {}
            for step in {id(step): step for step in steps}.values():
                initial_rules = {*_list_possible_rules(cave, step, effect, is_applied=False)}
                rules = _list_possible_rules(cave, step, effect, is_applied=True)
                opened_rules |= dict.fromkeys(rule for rule in rules if rule not in initial_rules)
            yield from (Opening(rule, effect) for rule in opened_rules if _is_passage(rule))


def _is_passage(rule: TravelRule) -> bool:
    return rule.destination_kind is not DestinationKind.MESSAGE and rule.destination not in (NOWHERE, rule.room)


def _list_possible_rules(
    cave: Cave, first_step: TravelStep, effect: Placement | StateChange, *, is_applied: bool
) -> Iterator[TravelRule]:
    for step in first_step:
        result = _evaluate_condition(cave, step.rule, effect, is_applied)
        if result is not False:
            yield step.rule
        if result:
            return


def _evaluate_condition(cave: Cave, rule: TravelRule, effect: Placement | StateChange, is_applied: bool) -> bool | None:
    """Return None if the condition of `rule` depends on more than `effect`."""
    match rule.condition, effect:
        case NotInState(item, state), StateChange() if item == effect.item:
            return state != (effect.state if is_applied else INITIAL_STATE)
        case Present(item), Placement(room=int(room)) if item == effect.item and item in cave.items:
            initial_rooms = cave.items[item].location, cave.items[item].second_location
            if is_applied and room in (NOWHERE, rule.room):  # a placement elsewhere may be of the item's other end
                return room != NOWHERE
            return rule.room in initial_rooms
    return True if rule.condition in (ALWAYS, NOT_FOR_DWARVES) else None
