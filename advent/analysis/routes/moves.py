"""The moves that a route may use: those of the travel table and of the cave's rules, as commands to type."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import attrs

from advent.analysis.directions import ANY_LABEL, get_command, get_motion_labels, sort_labels
from advent.analysis.exits import ExitTable
from advent.analysis.graph import Move, build_move_graph
from advent.analysis.reachability.fixpoint import analyze_reachability
from advent.analysis.routes.cave_rules import apply_cave_rules
from advent.analysis.routes.resources import Resource, ResourceAnalyzer
from advent.analysis.rule_edges import get_motion_label
from advent.model.travel import NOWHERE


@attrs.frozen
class RouteStep:
    move: Move
    command: str
    can_kill: bool  # the command is fatal in some case where the conditions or the chance of `move` fail
    needed_resources: frozenset[Resource]
    lost_resources: frozenset[Resource]


type RouteGraph = Mapping[int, list[RouteStep]]  # by source room


@lru_cache(maxsize=16)
def build_route_graph(table: ExitTable) -> RouteGraph:
    """Return the commands that end in a room, without those whose conditions hold in no game."""
    graph = apply_cave_rules(table, build_move_graph(table))
    reachability = analyze_reachability(table)
    commands, resources = _CommandSelector(table), ResourceAnalyzer(table)

    def is_possible(move: Move) -> bool:
        return not (reachability and reachability.facts.find_contradiction(move.source, move.conditions))

    def list_steps(room: int) -> Iterator[RouteStep]:
        moves = [move for move in graph[room] if not move.is_unknown_routine and is_possible(move)]
        fatal_labels = {*move.labels for move in moves if move.destination == NOWHERE}
        for move in moves:
            if move.destination not in graph:
                continue
            safe_labels_first = sorted(move.labels, key=lambda label: label in fatal_labels)
            for label in safe_labels_first:
                if command := commands.find_command(room, label):
                    yield RouteStep(
                        move,
                        command,
                        can_kill=label in fatal_labels,
                        needed_resources=resources.get_needed_resources(move),
                        lost_resources=resources.get_lost_resources(move),
                    )
                    break

    return {room: list(list_steps(room)) for room in graph}


class _CommandSelector:
    """Converts the label of an exit to a command that the parser reads as that motion."""

    def __init__(self, table: ExitTable) -> None:
        self._table = table
        labels = get_motion_labels(table)
        words = table.cave.vocabulary.build_index(make_key=table.spec.make_lookup_key).values()
        typable_motions = {word.code for word in words}.intersection(table.spellings)
        self._shadowed_labels = {labels[motion] for motion in table.spellings.keys() - typable_motions}
        self._shadowed_labels -= {labels[motion] for motion in typable_motions}

        # The candidates for ANY_LABEL have no meaning of their own to the program, to a rule or to a forced room.
        reserved_motions = set(table.intercepted_motions)
        if table.spec.repeats_motion_when_forced:
            forced_rooms = [number for number, room in table.cave.rooms.items() if room.is_forced]
            reserved_motions.update(*(self._list_motions(room) for room in forced_rooms))
        rule_labels = {get_motion_label(table, rule) for rule in table.cave.rules}
        self._plain_motions = {
            labels[motion]: motion
            for motion in sorted(typable_motions - reserved_motions)
            if labels[motion] not in rule_labels
        }

    def find_command(self, room: int, label: str) -> str:
        """Return a command that takes the exit of `room` that has `label`, or "" if the parser reads none as that."""
        if label != ANY_LABEL or label in self._plain_motions:
            return "" if label in self._shadowed_labels else get_command(self._table, label)
        listed_motions = self._list_motions(room)
        for candidate in sort_labels(self._plain_motions):
            if self._plain_motions[candidate] not in listed_motions:
                return get_command(self._table, candidate)
        return ""

    def _list_motions(self, room: int) -> set[int]:
        return {*room_exit.motions for room_exit in self._table.exits[room]}
