"""The moves that the rules of a TOML file add to the travel table, and the exits that they override."""

from collections.abc import Iterator
from fractions import Fraction

import attrs

from advent.analysis.directions import get_motion_labels
from advent.analysis.exits import ConditionResult, ExitTable
from advent.analysis.graph import Move, MoveGraph
from advent.model.cave_rules import NO_OBJECT, CaveRule, CommandTrigger, EntryTrigger
from advent.model.travel import ALWAYS, Carrying, DestinationKind, NotInState, OpaqueCondition, Present
from advent.model.vocabulary import WordKind

ENTRY_LABEL = "ON ENTRY"  # of a move that needs no command


def list_rule_moves(table: ExitTable) -> Iterator[Move]:
    """A rule that no room limits is omitted; `EditionSpec.describe_global_moves` lists it."""
    for rule in table.cave.rules:
        match rule.trigger:
            case _ if rule.actions.destination is None:
                continue
            case CommandTrigger() as trigger:
                label = _get_motion_label(table, rule) or trigger.command.upper()
            case EntryTrigger():
                label = ENTRY_LABEL
            case _:
                continue
        probability = Fraction(rule.conditions.percent, 100)
        for room in table.cave.list_rule_rooms(rule):
            if room != rule.actions.destination:
                yield Move(room, rule.actions.destination, (label,), probability, list_conditions(rule))


def apply_rules(table: ExitTable, graph: MoveGraph) -> MoveGraph:
    """Return `graph` with the rules' moves, and with a condition on each exit that a rule can override."""
    graph = dict(graph)
    for rule in table.cave.rules:
        if label := _get_motion_label(table, rule):
            for room in rule.rooms or list(graph):
                graph[room] = [*_override_label(move, label, rule) for move in graph[room]]
    for move in list_rule_moves(table):
        if move.source in graph and (destination := _skip_forced_rooms(table, move.destination)) in graph:
            graph[move.source] = [*graph[move.source], attrs.evolve(move, destination=destination)]
    return graph


def _get_motion_label(table: ExitTable, rule: CaveRule) -> str | None:
    """Return the label of the motion that triggers `rule` without an object, if one does."""
    match rule.trigger:
        case CommandTrigger(WordKind.MOTION, motion, item) if item == NO_OBJECT:
            return get_motion_labels(table)[motion]
    return None


def _override_label(move: Move, label: str, rule: CaveRule) -> Iterator[Move]:
    if other_labels := tuple(other for other in move.labels if other != label):
        yield attrs.evolve(move, labels=other_labels)
    if label not in move.labels:
        return
    if list_conditions(rule):
        yield attrs.evolve(move, labels=(label,), conditions=(*move.conditions, negate_conditions(rule)))
    elif (percent := rule.conditions.percent) < 100:
        yield attrs.evolve(move, labels=(label,), probability=move.probability * (100 - percent) / 100)


def negate_conditions(rule: CaveRule) -> ConditionResult:
    """Return the condition under which `rule`, which has conditions, does not run."""
    match list_conditions(rule), rule.conditions.percent:
        case (result,), 100:
            return result._replace(is_satisfied=not result.is_satisfied)
    return ConditionResult(OpaqueCondition(f"the rule at line {rule.line} does not run"), True)


def list_conditions(rule: CaveRule) -> tuple[ConditionResult, ...]:
    when = rule.conditions
    present_items = (item for item in rule.required_items if item not in when.carrying)
    texts = ["first time"] * rule.runs_once + ["lit" if when.has_light else "dark"] * (when.has_light is not None)
    return (
        *(ConditionResult(Carrying(item), True) for item in when.carrying),
        *(ConditionResult(Carrying(item), False) for item in when.not_carrying),
        *(ConditionResult(Present(item), True) for item in present_items),
        *(ConditionResult(Present(item), False) for item in when.absent),
        *(ConditionResult(NotInState(item, state), False) for item, state in when.states.items()),
        *(ConditionResult(OpaqueCondition(text), True) for text in texts),
    )


def _skip_forced_rooms(table: ExitTable, room: int) -> int:
    """Follow unconditional forced moves from `room`. The result is a forced room if they branch or never end."""
    for _ in table.cave.rooms:
        if room not in table.cave.rooms or not table.cave.rooms[room].is_forced:
            break
        first_rule = table.exits[room][0].outcomes[0].rules[0]
        if first_rule.condition != ALWAYS or first_rule.destination_kind is not DestinationKind.ROOM:
            break
        room = first_rule.destination
    return room
