"""Where the rules of a cave's TOML file may run."""

from collections.abc import Iterator

from advent.analysis.exits import ConditionResult
from advent.analysis.reachability.facts import Facts
from advent.model.cave_rules import CaveRule
from advent.model.travel import Carrying, NotInState, Present


def list_conditions(rule: CaveRule) -> list[ConditionResult]:
    """Return the conditions of `rule` on items. The others are assumed to hold."""
    conditions = rule.conditions
    return [
        *(ConditionResult(NotInState(item, state), False) for item, state in conditions.states.items()),
        *(ConditionResult(Carrying(item), True) for item in conditions.carrying),
        *(ConditionResult(Present(item), True) for item in rule.required_items),
        *(ConditionResult(Present(item), False) for item in conditions.absent),
    ]


def iterate_candidate_rooms(facts: Facts, rule: CaveRule) -> Iterator[int]:
    """Yield the reachable rooms that the trigger of `rule` and its `when.room` allow."""
    rooms = rule.conditions.rooms
    return (room for room in rule.rooms or facts.rooms if facts.can_stop_in(room) and (not rooms or room in rooms))


def iterate_trigger_rooms(facts: Facts, rule: CaveRule) -> Iterator[int]:
    """Yield the rooms in which `rule` may run."""
    has_states = all(state in facts.item_states[item] for item, state in rule.conditions.states.items())
    if has_states and all(map(facts.can_find, rule.required_items)):  # saves a pass over the rooms
        conditions = list_conditions(rule)
        rooms = iterate_candidate_rooms(facts, rule)
        yield from (room for room in rooms if not facts.find_contradiction(room, conditions))
