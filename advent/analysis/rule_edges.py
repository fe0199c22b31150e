"""The moves that the rules of a TOML file add to the travel table, and the exits that they override."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product

import attrs

from advent.analysis.directions import get_motion_labels
from advent.analysis.exits import LIT, ConditionResult, ExitTable, FirstRun, are_consistent
from advent.analysis.graph import Move, MoveGraph
from advent.model.cave_rules import ANY_OBJECT, NO_OBJECT, CaveRule, CommandTrigger, Trigger, TurnTrigger
from advent.model.travel import ALWAYS, Carrying, DestinationKind, NotInState, OpaqueCondition, Present
from advent.model.vocabulary import WordKind

ENTRY_LABEL = "ON ENTRY"  # of a move that needs no command


def list_rule_moves(table: ExitTable) -> Iterator[Move]:
    """Yield the moves of the rules that have `go_to`. `EditionSpec.describe_global_moves` has those with no room."""
    earlier_rules = _CommandRuleIndex()
    for rule in table.cave.rules:
        destination = rule.actions.destination
        if destination is not None and not isinstance(rule.trigger, TurnTrigger):
            for room in table.cave.list_rule_rooms(rule):
                if room != destination:
                    move = Move(room, destination, (_get_label(table, rule),), Fraction(1), ())
                    yield from exclude_rules(require_rule(move, rule), earlier_rules.find_rules(rule.trigger, room))
        earlier_rules.add_rule(rule)


def _get_label(table: ExitTable, rule: CaveRule) -> str:
    if isinstance(rule.trigger, CommandTrigger):
        return get_motion_label(table, rule) or rule.trigger.command.upper()
    return ENTRY_LABEL


class _CommandRuleIndex:
    """The rules that a command triggers, by word, object and room."""

    def __init__(self) -> None:
        self._rules: dict[tuple[WordKind, int, int, int | None], list[CaveRule]] = {}  # None stands for every room

    def add_rule(self, rule: CaveRule) -> None:
        if isinstance(trigger := rule.trigger, CommandTrigger):
            for room in rule.rooms or [None]:
                self._rules.setdefault((trigger.kind, trigger.number, trigger.item, room), []).append(rule)

    def find_rules(self, trigger: Trigger, room: int) -> Iterator[CaveRule]:
        """Yield the rules that the command of `trigger` tries in `room`, in no particular order."""
        if isinstance(trigger, CommandTrigger):
            items = [NO_OBJECT] if trigger.item == NO_OBJECT else dict.fromkeys([trigger.item, ANY_OBJECT])
            for item, rule_room in product(items, [room, None]):
                yield from self._rules.get((trigger.kind, trigger.number, item, rule_room), ())


def require_rule(move: Move, rule: CaveRule) -> Move:
    """Return `move`, restricted to the cases in which the conditions of `rule` hold."""
    return attrs.evolve(
        move,
        probability=move.probability * rule.conditions.percent / 100,
        conditions=tuple(dict.fromkeys(move.conditions + list_conditions(rule))),
        cave_rules=(*move.cave_rules, rule),
    )


def exclude_rules(move: Move, rules: Iterable[CaveRule]) -> Iterator[Move]:
    """Yield `move`, restricted to the cases in which none of `rules` runs, or nothing if no case remains."""
    probability, conditions = move.probability, dict.fromkeys(move.conditions)
    for rule in rules:
        rule_conditions = list_conditions(rule)
        if all(result in conditions for result in rule_conditions):  # only its chance can fail
            probability *= Fraction(100 - rule.conditions.percent, 100)
        elif not any((condition, not holds) in conditions for condition, holds in rule_conditions):
            conditions[negate_conditions(rule)] = None
        if not probability:
            return
    if probability and are_consistent(conditions):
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
    """Return what `rule` needs in order to run, apart from its room and its chance."""
    when = rule.conditions
    present_items = (item for item in rule.required_items if item not in when.carrying)
    results = [
        *(ConditionResult(Carrying(item), True) for item in when.carrying),
        *(ConditionResult(Carrying(item), False) for item in when.not_carrying),
        *(ConditionResult(Present(item), True) for item in present_items),
        *(ConditionResult(Present(item), False) for item in when.absent),
        *(ConditionResult(NotInState(item, state), False) for item, state in when.states.items()),
    ]
    if rule.runs_once:
        results.append(ConditionResult(FirstRun("first time", rule.key), True))
    if when.has_light is not None:
        results.append(ConditionResult(LIT, when.has_light))
    return tuple(results)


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
