"""The room in which each command leaves the player: outcomes, with forced rooms and known routines resolved."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import attrs

from advent.analysis.budget import StepBudget
from advent.analysis.directions import get_motion_labels, sort_labels
from advent.analysis.exits import ConditionResult, Exit, ExitTable, Outcome, bind_room
from advent.analysis.markov import Transitions, eliminate_nodes
from advent.analysis.odds import Odds, OddsAlgebra
from advent.model.cave_rules import CaveRule
from advent.model.travel import ANY_MOTION, NOWHERE, DestinationKind, TravelRule


@attrs.frozen
class Move:
    source: int
    destination: int  # NOWHERE for death
    labels: tuple[str, ...]  # one for each motion, directions first
    probability: Fraction  # given `conditions`
    conditions: tuple[ConditionResult, ...]
    is_unknown_routine: bool = False  # `destination` is the routine's number
    rules: tuple[TravelRule, ...] = attrs.field(default=(), eq=False)  # of `source` that name `destination` directly
    cave_rules: tuple[CaveRule, ...] = attrs.field(default=(), eq=False)  # of the TOML file that make this move


type MoveGraph = dict[int, list[Move]]  # by source room


@attrs.frozen
class MoveTerm:
    """A part of a move's probability. In any state, that is the total of the terms whose conditions hold."""

    destination: int  # NOWHERE for death
    probability: Fraction
    conditions: tuple[ConditionResult, ...]
    is_unknown_routine: bool  # `destination` is the routine's number


class _Node(NamedTuple):
    """A state of the Markov chain: a room with the motion to apply there or, without one, where a command ends."""

    number: int
    motion: int | None = None
    is_routine: bool = False


@lru_cache(maxsize=16)
def build_move_graph(table: ExitTable) -> MoveGraph:
    """Forced rooms are omitted, because the player never stops in them. So are forced moves that never end."""
    chain = _MoveChain(table)
    return {
        room: [move for room_exit in table.exits[room] for move in chain.list_moves(room, room_exit)]
        for room in chain.unforced_rooms
    }


def build_move_terms(table: ExitTable) -> dict[tuple[int, int], list[MoveTerm]]:
    """Return the terms of each motion that an unforced room lists, by room and motion. A refusal has no term."""
    chain = _MoveChain(table)
    terms = {}
    for room in chain.unforced_rooms:
        for room_exit in table.exits[room]:
            for motion in room_exit.motions:
                terms[room, motion] = list(chain.list_terms(room, room_exit, motion))
    return terms


class _MoveChain:
    def __init__(self, table: ExitTable) -> None:
        self._table, self._algebra = table, OddsAlgebra(StepBudget(table.cave, "following the moves"))
        self.unforced_rooms = dict.fromkeys(number for number, room in table.cave.rooms.items() if not room.is_forced)
        self._exits = {
            _Node(room, motion): room_exit
            for room, exits in table.exits.items()
            for room_exit in exits
            for motion in room_exit.motions
        }
        self._transitions: Transitions[_Node] = {}
        pending_nodes = [
            _Node(room, motion)
            for room in self.unforced_rooms
            for room_exit in table.exits[room]
            for motion in self._list_distinct_motions(room_exit)
        ]
        for node in pending_nodes:
            if node not in self._transitions:
                self._transitions[node] = row = self._build_transitions(node)
                pending_nodes += [successor for successor in row if successor.motion is not None]
        forced_nodes = {node: node.number for node in self._transitions if node.number not in self.unforced_rooms}
        eliminate_nodes(self._transitions, forced_nodes, self._algebra)

    def _list_distinct_motions(self, room_exit: Exit) -> tuple[int, ...]:
        """An exit's motions can end in different rooms only if forced rooms see them."""
        return room_exit.motions if self._table.spec.repeats_motion_when_forced else room_exit.motions[:1]

    def _find_exit(self, node: _Node) -> Exit | None:
        return self._exits.get(node) or self._exits.get(_Node(node.number, ANY_MOTION))

    def _build_transitions(self, node: _Node) -> dict[_Node, Odds]:
        room, room_exit, row = node.number, self._find_exit(node), dict[_Node, Odds]()
        for unresolved_outcome in room_exit.outcomes if room_exit else ():
            outcome = resolve_routine(self._table, room, unresolved_outcome)
            if successor := self._find_successor(node, outcome):
                conditions = (outcome or unresolved_outcome).conditions
                if room not in self.unforced_rooms:
                    conditions = bind_room(conditions, room)
                conjunction = self._algebra.encode_conditions(conditions)
                self._algebra.add_term(room, row.setdefault(successor, {}), conjunction, unresolved_outcome.probability)
        return row

    def _find_successor(self, node: _Node, outcome: Outcome | None) -> _Node | None:
        if outcome is None or outcome.destination_kind is DestinationKind.MESSAGE:
            return None if node.number in self.unforced_rooms else node  # a forced room tries again
        number, spec = outcome.destination, self._table.spec
        if outcome.destination_kind is DestinationKind.SPECIAL:
            return _Node(number, is_routine=True)
        if number in self.unforced_rooms:
            return _Node(number)
        forced_node = _Node(number, node.motion if spec.repeats_motion_when_forced else ANY_MOTION)
        if self._find_exit(forced_node):
            return forced_node
        return _Node(NOWHERE) if number == NOWHERE or spec.kills_when_forced_without_exit else None

    def list_terms(self, room: int, room_exit: Exit, motion: int) -> Iterator[MoveTerm]:
        if motion not in self._list_distinct_motions(room_exit):
            motion = room_exit.motions[0]
        for end, odds in self._transitions[_Node(room, motion)].items():
            for conjunction, probability in odds.items():
                yield MoveTerm(end.number, probability, self._algebra.decode_conditions(conjunction), end.is_routine)

    def list_moves(self, room: int, room_exit: Exit) -> Iterator[Move]:
        labels_by_move: dict[tuple[_Node, Fraction, frozenset[int]], list[str]] = {}
        labels, motions = get_motion_labels(self._table), self._list_distinct_motions(room_exit)
        for motion in motions:
            synonyms = [labels[other] for other in (room_exit.motions if len(motions) == 1 else (motion,))]
            for end, odds in self._transitions[_Node(room, motion)].items():
                for conjunction, probability in self._algebra.accumulate_terms(room, odds):
                    labels_by_move.setdefault((end, probability, conjunction), []).extend(synonyms)
        rules = {(outcome.destination_kind, outcome.destination): outcome.rules for outcome in room_exit.outcomes}
        for (end, probability, conjunction), move_labels in labels_by_move.items():
            if end != _Node(room):
                kind = DestinationKind.SPECIAL if end.is_routine else DestinationKind.ROOM
                conditions = self._algebra.decode_conditions(conjunction)
                move_rules = rules.get((kind, end.number), ())
                yield Move(
                    room, end.number, sort_labels(move_labels), probability, conditions, end.is_routine, move_rules
                )


def resolve_routine(table: ExitTable, room: int, outcome: Outcome) -> Outcome | None:
    """Replace a known routine with its destination. Return None if it leaves the player in `room`."""
    if outcome.destination_kind is not DestinationKind.SPECIAL:
        return outcome
    if not (routine_exit := table.spec.resolve_routine(table.cave, outcome.destination, room)):
        return outcome
    destination, routine_conditions = routine_exit
    if destination is None:
        return None
    conditions = (*outcome.conditions, *(ConditionResult(condition, True) for condition in routine_conditions))
    return Outcome(DestinationKind.ROOM, destination, outcome.probability, conditions, outcome.rules)


def find_reachable_rooms(start_rooms: list[int], successors: Mapping[int, Iterable[int]]) -> set[int]:
    visited, stack = set(start_rooms), list(start_rooms)
    while stack:
        unvisited = set(successors.get(stack.pop(), ())) - visited
        visited |= unvisited
        stack += unvisited
    return visited
