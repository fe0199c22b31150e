"""What the rules of a cave's TOML file do to the moves of a route."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import attrs

from advent.analysis.exits import ExitTable, are_consistent
from advent.analysis.graph import Move, MoveGraph
from advent.analysis.reachability.facts import Facts
from advent.analysis.reachability.fixpoint import analyze_reachability
from advent.analysis.reachability.triggers import iterate_trigger_rooms
from advent.analysis.rule_edges import (
    apply_rules,
    exclude_rules,
    list_conditions,
    list_rule_moves,
    require_rule,
    skip_forced_rooms,
)
from advent.model.cave_rules import ANY_OBJECT, CaveRule, CommandTrigger, EntryTrigger
from advent.model.travel import NOWHERE

MAX_REDIRECTION_COUNT = 3  # a longer chain of `enter` rules is no move, which bounds the number of branches


def apply_cave_rules(table: ExitTable, graph: MoveGraph) -> MoveGraph:
    """Return `graph` after the rules for commands and arrivals. A move on which a rule kills leads to NOWHERE."""
    if not table.cave.rules or not (reachability := analyze_reachability(table)):
        return graph
    blocked_rules = set(reachability.blocked_rules)
    command_rules: list[CaveRule] = []
    entry_rules: dict[int, list[CaveRule]] = {}
    for rule in table.cave.rules:
        if isinstance(rule.trigger, CommandTrigger):
            command_rules.append(_bind_rule(reachability.facts, rule))
        elif isinstance(rule.trigger, EntryTrigger) and rule not in blocked_rules:
            entry_rules.setdefault(rule.trigger.room, []).append(rule)

    bound_table = attrs.evolve(table, cave=attrs.evolve(table.cave, rules=tuple(command_rules)))
    arrivals = _ArrivalResolver(table, entry_rules)
    graph = {
        room: [] if arrivals.always_ends_game(room) else [*arrivals.iterate_outcomes(move) for move in moves]
        for room, moves in apply_rules(bound_table, graph).items()
    }
    for move in list_rule_moves(bound_table):
        if move.destination == NOWHERE and move.source in graph:
            graph[move.source].append(move)
    return graph


def _is_fatal(rule: CaveRule) -> bool:
    return rule.actions.kills_player or rule.actions.ends_game


def _get_destination(rule: CaveRule) -> int | None:
    """Return where `rule` leaves the player: NOWHERE if it is fatal, and None if he stays."""
    return NOWHERE if _is_fatal(rule) else rule.actions.destination


def _bind_rule(facts: Facts, rule: CaveRule) -> CaveRule:
    """Return `rule` with its destination and an explicit list of rooms, or with no move if no route can type it."""
    destination = _get_destination(rule)
    if destination is None:
        return rule
    has_wildcard = isinstance(rule.trigger, CommandTrigger) and rule.trigger.item == ANY_OBJECT
    rooms = rule.rooms or tuple(sorted(iterate_trigger_rooms(facts, rule)))
    if has_wildcard or not rooms:
        return attrs.evolve(rule, actions=attrs.evolve(rule.actions, destination=None))
    return attrs.evolve(
        rule,
        conditions=attrs.evolve(rule.conditions, rooms=rooms),
        actions=attrs.evolve(rule.actions, destination=destination),
    )


class _ArrivalResolver:
    """Applies the `enter` rules of the room in which a move ends."""

    def __init__(self, table: ExitTable, rules_by_room: dict[int, list[CaveRule]]) -> None:
        self._rules_by_room = rules_by_room
        self._diversions = {
            room: _merge_moves(_list_diversions(table, room, rules)) for room, rules in rules_by_room.items()
        }
        self._undiverted_arrivals = {
            room: list(_list_undiverted_arrivals(room, rules)) for room, rules in rules_by_room.items()
        }

    def always_ends_game(self, room: int) -> bool:
        """Return whether arriving in `room` ends the game. A route may lead to such a room, but not through it."""
        if room not in self._rules_by_room:
            return False
        first = self._rules_by_room[room][0]
        return first.actions.ends_game and first.conditions.percent == 100 and not list_conditions(first)

    def iterate_outcomes(self, move: Move, entered_rooms: tuple[int, ...] = ()) -> Iterator[Move]:
        """Yield `move` for each way in which it can end. A room's rules run at most once in a turn."""
        room = move.destination
        has_rules = room in self._rules_by_room and not move.is_unknown_routine
        if not has_rules or room in entered_rooms or self.always_ends_game(room):
            yield move
            return
        if len(entered_rooms) < MAX_REDIRECTION_COUNT:
            for diverted_move in _append_moves(move, self._diversions[room]):
                yield from self.iterate_outcomes(diverted_move, (*entered_rooms, room))
        yield from _append_moves(move, self._undiverted_arrivals[room])


def _make_arrival(room: int) -> Move:
    """Return the move with no command, no condition and no chance that leaves the player in `room`."""
    return Move(room, room, (), Fraction(1), ())


def _list_diversions(table: ExitTable, room: int, entry_rules: list[CaveRule]) -> Iterator[Move]:
    """Yield the moves by which `entry_rules` kill the player, or take him out of `room`."""
    for index, rule in enumerate(entry_rules):
        if (destination := _get_destination(rule)) is not None:
            arrival = _make_arrival(skip_forced_rooms(table, destination))
            yield from exclude_rules(require_rule(arrival, rule), entry_rules[:index])


def _list_undiverted_arrivals(room: int, entry_rules: list[CaveRule]) -> Iterator[Move]:
    """Yield the cases in which `entry_rules` leave the player in `room`."""
    last_diverting_index = max(
        (index for index, rule in enumerate(entry_rules) if _get_destination(rule) is not None), default=0
    )
    conditional_diversions = []
    untried_probability, diverted_probability = Fraction(1), Fraction(0)
    for index, rule in enumerate(entry_rules):
        is_diverting = _get_destination(rule) is not None
        if not list_conditions(rule):
            run_probability = untried_probability * rule.conditions.percent / 100
            untried_probability -= run_probability
            diverted_probability += run_probability if is_diverting else 0
        elif is_diverting and untried_probability:
            conditional_diversions.append(rule)
        elif not is_diverting and index < last_diverting_index:  # it protects the player from a later rule
            yield from exclude_rules(require_rule(_make_arrival(room), rule), entry_rules[:index])
    undiverted_arrival = attrs.evolve(_make_arrival(room), probability=1 - diverted_probability)
    yield from exclude_rules(undiverted_arrival, conditional_diversions)


def _merge_moves(moves: Iterable[Move]) -> list[Move]:
    """Return one move for each combination of destination and conditions."""
    merged: dict[object, Move] = {}
    for move in moves:
        key = move.destination, frozenset(move.conditions)
        if other := merged.get(key):
            probability = other.probability + move.probability
            move = attrs.evolve(move, probability=probability, cave_rules=other.cave_rules + move.cave_rules)
        merged[key] = move
    return list(merged.values())


def _append_moves(move: Move, continuations: Iterable[Move]) -> Iterator[Move]:
    """Yield `move` followed by each of `continuations`, unless their conditions contradict each other."""
    for continuation in continuations:
        conditions = tuple(dict.fromkeys(move.conditions + continuation.conditions))
        if are_consistent(conditions):
            yield attrs.evolve(
                move,
                destination=continuation.destination,
                probability=move.probability * continuation.probability,
                conditions=conditions,
                cave_rules=move.cave_rules + continuation.cave_rules,
            )
