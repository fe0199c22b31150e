"""The moves that the rules of a TOML file add to the travel table, and the exits that they override."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import attrs

from advent.analysis.directions import get_motion_labels
from advent.analysis.exits import ConditionResult, ExitTable
from advent.analysis.graph import Move, MoveGraph
from advent.model.cave_rules import ANY_OBJECT, NO_OBJECT, CaveRule, CommandTrigger, EntryTrigger
from advent.model.travel import ALWAYS, Carrying, DestinationKind, NotInState, OpaqueCondition, Present
from advent.model.vocabulary import WordKind

ENTRY_LABEL = "ON ENTRY"  # of a move that needs no command


def list_rule_moves(table: ExitTable) -> Iterator[Move]:
    """A rule that no room limits is omitted; `EditionSpec.describe_global_moves` lists it."""
    rules_by_verb: dict[tuple[WordKind, int], list[CaveRule]] = {}  # those so far
    for rule in table.cave.rules:
        match rule.trigger:
            case CommandTrigger() as trigger:
                label = get_motion_label(table, rule) or trigger.command.upper()
                earlier_rules = rules_by_verb.setdefault((trigger.kind, trigger.number), [])
            case EntryTrigger():
                label, earlier_rules = ENTRY_LABEL, []
            case _:
                continue
        if (destination := rule.actions.destination) is not None:
            for room in table.cave.list_rule_rooms(rule):
                if room != destination:
                    move = Move(
                        room, destination, (label,), Fraction(rule.conditions.percent, 100), list_conditions(rule)
                    )
                    yield from exclude_rules(move, [other for other in earlier_rules if _precedes(other, rule, room)])
        earlier_rules.append(rule)


def _precedes(earlier_rule: CaveRule, rule: CaveRule, room: int) -> bool:
    """Return whether the command of `rule`, typed in `room`, tries `earlier_rule` first. They have the same verb."""
    assert isinstance(earlier_rule.trigger, CommandTrigger) and isinstance(rule.trigger, CommandTrigger)
    earlier_item, item = earlier_rule.trigger.item, rule.trigger.item
    has_same_command = earlier_item == item or (earlier_item == ANY_OBJECT and item != NO_OBJECT)
    return has_same_command and (not earlier_rule.rooms or room in earlier_rule.rooms)


def exclude_rules(move: Move, rules: Iterable[CaveRule]) -> Iterator[Move]:
    """Yield `move`, restricted to the cases in which none of `rules` runs. Yield nothing if one always does."""
    probability, conditions = move.probability, dict.fromkeys(move.conditions)
    for rule in rules:
        if not list_conditions(rule):
            probability *= Fraction(100 - rule.conditions.percent, 100)
        else:
            conditions[negate_conditions(rule)] = None
    is_consistent = len({result.condition for result in conditions}) == len(conditions)
    if probability and is_consistent:
        yield attrs.evolve(move, probability=probability, conditions=tuple(conditions))


def apply_rules(table: ExitTable, graph: MoveGraph) -> MoveGraph:
    """Return `graph` with the rules' moves, and with a condition on each exit that a rule can override."""
    graph = dict(graph)
    for rule in table.cave.rules:
        if label := get_motion_label(table, rule):
            for room in rule.rooms or list(graph):
                graph[room] = [*_override_label(move, label, rule) for move in graph[room]]
    for move in list_rule_moves(table):
        if move.source in graph and (destination := skip_forced_rooms(table, move.destination)) in graph:
            graph[move.source] = [*graph[move.source], attrs.evolve(move, destination=destination)]
    return graph


def get_motion_label(table: ExitTable, rule: CaveRule) -> str | None:
    """Return the label of the motion that triggers `rule` without an object, if one does."""
    match rule.trigger:
        case CommandTrigger(WordKind.MOTION, motion, item) if item == NO_OBJECT:
            return get_motion_labels(table)[motion]
    return None


def _override_label(move: Move, label: str, rule: CaveRule) -> Iterator[Move]:
    if other_labels := tuple(other for other in move.labels if other != label):
        yield attrs.evolve(move, labels=other_labels)
    if label in move.labels:
        yield from exclude_rules(attrs.evolve(move, labels=(label,)), [rule])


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


def skip_forced_rooms(table: ExitTable, room: int) -> int:
    """Follow unconditional forced moves from `room`. The result is a forced room if they branch or never end."""
    for _ in table.cave.rooms:
        if room not in table.cave.rooms or not table.cave.rooms[room].is_forced:
            break
        first_rule = table.exits[room][0].outcomes[0].rules[0]
        if first_rule.condition != ALWAYS or first_rule.destination_kind is not DestinationKind.ROOM:
            break
        room = first_rule.destination
    return room
