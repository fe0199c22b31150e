"""Treasures, passages and rules that no game can reach."""

from collections.abc import Iterator
from pathlib import Path

from advent.analysis.checks.findings import Finding, make_warning
from advent.analysis.descriptions import CaveDescriber
from advent.analysis.exits import ConditionResult, ExitTable
from advent.analysis.reachability.fixpoint import Reachability, analyze_reachability
from advent.analysis.reachability.treasures import Obstacle, find_unreachable_treasures
from advent.analysis.reachability.triggers import iterate_candidate_rooms, list_conditions
from advent.editions.references import StateChange
from advent.model.cave_rules import ANY_OBJECT, CaveRule, CommandTrigger, TurnTrigger
from advent.model.travel import NOWHERE, ItemCondition, NotInState


def check_reachability(table: ExitTable) -> Iterator[Finding]:
    if reachability := analyze_reachability(table):
        describer = CaveDescriber(table.cave)
        yield from _check_passages(reachability, describer)
        yield from _check_treasures(reachability, describer)
        yield from _check_rules(reachability, describer)


def _check_passages(reachability: Reachability, describer: CaveDescriber) -> Iterator[Finding]:
    facts = reachability.facts
    settled_lines = {rule.line for passage in reachability.open_passages for rule in passage.rules}
    for source, destination, conditions, rules in reachability.blocked_passages:
        result, line = facts.find_contradiction(source, conditions), rules[0].line
        assert result and isinstance(result.condition, ItemCondition)
        if destination in (NOWHERE, source) or line in settled_lines or result.condition.item not in facts.cave.items:
            continue
        is_state = isinstance(result.condition, NotInState)
        if is_state or destination not in facts.rooms:
            settled_lines.add(line)
            cause = _explain_condition(reachability, describer, result)
            message = f"the passage to {describer.describe_room(destination)} {cause}"
            yield make_warning("unreachable-state" if is_state else "unreachable-passage", line, source, message)


def _explain_condition(reachability: Reachability, describer: CaveDescriber, result: ConditionResult) -> str:
    requirement = f"applies only if {describer.describe_condition(result)}"
    if not isinstance(condition := result.condition, NotInState):
        return f"{requirement}, which holds in no game"

    def satisfies_condition(item: int, state: int) -> bool:
        return item == condition.item and (state != condition.state) == result.is_satisfied

    if any(satisfies_condition(condition.item, state) for state in reachability.facts.item_states[condition.item]):
        return f"{requirement}, but earlier rows take each such state that can occur"
    causes = [
        effect.cause
        for effect in reachability.builtin_effects
        if isinstance(effect, StateChange) and not effect.is_closing and satisfies_condition(effect.item, effect.state)
    ]
    causes += [
        f"{rule.label} ({Path(rule.path).name}:{rule.line})"
        for rule in reachability.blocked_rules
        if any(satisfies_condition(*entry) for entry in rule.actions.states.items())
    ]
    if not causes:
        return f"{requirement}, and nothing sets such a state"
    return f"{requirement}, and no game can do what sets such a state: {'; '.join(dict.fromkeys(causes))}"


def _check_treasures(reachability: Reachability, describer: CaveDescriber) -> Iterator[Finding]:
    cave = reachability.facts.cave
    building = describer.describe_room(cave.landmarks.building)
    for number, obstacle in find_unreachable_treasures(reachability).items():
        item, room = cave.items[number], min(reachability.facts.item_rooms[number], default=None)
        match obstacle:
            case Obstacle.NO_LOCATION:
                cause = "starts in no room, and nothing that can happen brings it into play"
            case Obstacle.UNREACHABLE_ROOM:
                cause = "is in a room that is unreachable or forced"
            case Obstacle.FIXED:
                cause = f"is fixed, so it cannot be brought to {building}"
            case Obstacle.NO_RETURN_PATH:
                cause = f"cannot be carried from here to {building}"
        line = item.line or (item.name.line if item.name else 1)
        yield make_warning("unreachable-treasure", line, room, f"{describer.describe_item(number)} {cause}")


def _check_rules(reachability: Reachability, describer: CaveDescriber) -> Iterator[Finding]:
    facts, blocked_ids = reachability.facts, {*map(id, reachability.blocked_rules)}
    certain_rules: dict[object, list[CaveRule]] = {}  # by trigger; they run whenever their conditions hold
    for rule in facts.cave.rules:
        trigger, cause = rule.trigger, ""
        keys: list[object] = [trigger]
        if isinstance(trigger, CommandTrigger):
            is_present = trigger.item in rule.required_items
            keys = [trigger[:3], *[(trigger.kind, trigger.number, ANY_OBJECT)] * is_present]
        earlier_rules = (*certain_rules.get(key, ()) for key in keys)
        if id(rule) in blocked_ids:
            room = min(iterate_candidate_rooms(facts, rule), default=None)
            result = facts.find_contradiction(room, list_conditions(rule)) if room else None
            cause = f"it {_explain_condition(reachability, describer, result)}" if result else "its room is unreachable"
        elif items := _find_contradictory_items(rule):
            cause = f"its conditions on {describer.describe_item(min(items))} contradict each other"
        elif earlier_rule := next((other for other in earlier_rules if _implies_conditions(rule, other)), None):
            cause = f"the rule on line {earlier_rule.line} always runs instead"
        if cause:
            message = f"the rule for {rule.label} can never run: {cause}"
            yield Finding("warning", "unreachable-rule", rule.line, None, message, rule.path)
        elif rule.conditions.percent == 100 and not rule.runs_once and not isinstance(trigger, TurnTrigger):
            certain_rules.setdefault(keys[0], []).append(rule)


def _find_contradictory_items(rule: CaveRule) -> set[int]:
    conditions = rule.conditions
    return {*conditions.carrying} & {*conditions.not_carrying} | {*rule.required_items} & {*conditions.absent}


def _implies_conditions(rule: CaveRule, other: CaveRule) -> bool:
    """Return whether the conditions of `other`, apart from chance, hold whenever those of `rule` do."""
    given, required = rule.conditions, other.conditions
    return (
        (not required.rooms or (bool(given.rooms) and {*given.rooms} <= {*required.rooms}))
        and required.states.items() <= given.states.items()
        and required.has_light in (None, given.has_light)
        and {*required.carrying} <= {*given.carrying}
        and {*other.required_items} <= {*rule.required_items}
        and {*required.not_carrying} <= {*given.not_carrying, *given.absent}
        and {*required.absent} <= {*given.absent}
    )
