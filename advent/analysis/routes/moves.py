"""The moves that a route may use: those of the travel table and of the cave's rules, as commands to type."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

import attrs

from advent.analysis.directions import ANY_LABEL, get_command, get_motion_labels, sort_labels
from advent.analysis.exits import ExitTable
from advent.analysis.graph import Move, MoveGraph, build_move_graph
from advent.analysis.reachability.facts import Facts
from advent.analysis.reachability.fixpoint import analyze_reachability
from advent.analysis.reachability.triggers import iterate_trigger_rooms
from advent.analysis.routes.resources import Resource, ResourceAnalyzer
from advent.analysis.rule_edges import apply_rules, exclude_rules, get_motion_label, list_conditions, skip_forced_rooms
from advent.model.cave_rules import ANY_OBJECT, CaveRule, CommandTrigger, EntryTrigger
from advent.model.travel import NOWHERE

MAX_REDIRECTION_COUNT = 3  # a longer chain of `enter` rules is no move, which bounds the number of branches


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
    graph = _apply_cave_rules(table, build_move_graph(table))
    reachability = analyze_reachability(table)
    commands, resources = _CommandSelector(table), ResourceAnalyzer(table)

    def is_possible(move: Move) -> bool:
        return not (reachability and reachability.facts.find_contradiction(move.source, move.conditions))

    def list_steps(room: int) -> Iterator[RouteStep]:
        moves = [move for move in graph[room] if not move.is_unknown_routine and is_possible(move)]
        fatal_labels = {*move.labels for move in moves if move.destination == NOWHERE}
        for move in moves:
            labels = sorted(move.labels, key=lambda label: label in fatal_labels)
            labels = [label for label in labels if commands.find_command(room, label)]
            if labels and move.destination in graph:
                command = commands.find_command(room, labels[0])
                can_kill = labels[0] in fatal_labels
                yield RouteStep(move, command, can_kill, resources.list_needed(move), resources.list_lost(move))

    return {room: list(list_steps(room)) for room in graph}


class _CommandSelector:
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


def _apply_cave_rules(table: ExitTable, graph: MoveGraph) -> MoveGraph:
    """Return `graph` after the rules for commands and arrivals. A move on which a rule kills leads to NOWHERE."""
    if not table.cave.rules or not (reachability := analyze_reachability(table)):
        return graph
    blocked_rules = set(reachability.blocked_rules)
    command_rules: list[CaveRule] = []
    entry_rules: dict[int, list[CaveRule]] = {room: [] for room in graph}
    for rule in table.cave.rules:
        if isinstance(rule.trigger, CommandTrigger):
            command_rules.append(_bind_rule(reachability.facts, rule))
        elif isinstance(rule.trigger, EntryTrigger) and rule not in blocked_rules:
            entry_rules[rule.trigger.room].append(rule)
    bound_table = attrs.evolve(table, cave=attrs.evolve(table.cave, rules=tuple(command_rules)))
    graph = apply_rules(bound_table, graph)
    for rule in filter(_is_fatal, command_rules):
        if label := get_motion_label(table, rule):
            for room in rule.rooms or list(graph):
                graph[room] = [*graph[room], Move(room, NOWHERE, (label,), Fraction(1), list_conditions(rule))]
    arrivals = _ArrivalResolver(table, entry_rules)
    return {
        room: [] if arrivals.always_ends_game(room) else [*arrivals.list_ends(move) for move in moves]
        for room, moves in graph.items()
    }


def _is_fatal(rule: CaveRule) -> bool:
    return rule.actions.kills_player or rule.actions.ends_game


def _bind_rule(facts: Facts, rule: CaveRule) -> CaveRule:
    """Return `rule` with an explicit list of rooms if a route can use its move, and otherwise without that move."""
    if rule.actions.destination is None:
        return rule
    has_wildcard = isinstance(rule.trigger, CommandTrigger) and rule.trigger.item == ANY_OBJECT
    rooms = rule.rooms or tuple(sorted(iterate_trigger_rooms(facts, rule)))
    if has_wildcard or _is_fatal(rule) or not rooms:
        return attrs.evolve(rule, actions=attrs.evolve(rule.actions, destination=None))
    return attrs.evolve(rule, conditions=attrs.evolve(rule.conditions, rooms=rooms))


@attrs.frozen
class _ArrivalResolver:
    """Applies the `enter` rules of the room in which a move ends."""

    table: ExitTable
    rules_by_room: Mapping[int, list[CaveRule]]

    def always_ends_game(self, room: int) -> bool:
        """Return whether arriving in `room` ends the game. A route may lead to such a room, but not through it."""
        rules = self.rules_by_room.get(room)
        if not rules:
            return False
        first = rules[0]
        return first.actions.ends_game and first.conditions.percent == 100 and not list_conditions(first)

    def list_ends(self, move: Move, entered_rooms: tuple[int, ...] = ()) -> Iterator[Move]:
        """Yield `move` for each way in which it can end. A room's rules run at most once in a turn."""
        room = move.destination
        if move.is_unknown_routine or room in entered_rooms or self.always_ends_game(room):
            yield move
            return
        rules = self.rules_by_room.get(room, [])
        for index, rule in enumerate(rules):
            earlier_rules = rules[:index]
            if not _is_diverting(rule):
                if list_conditions(rule) and any(map(_is_diverting, rules[index:])):  # it protects from a later rule
                    yield from exclude_rules(_require_rule(move, rule), earlier_rules)
            elif len(entered_rooms) < MAX_REDIRECTION_COUNT:
                for diverted_move in exclude_rules(self._divert_move(move, rule), earlier_rules):
                    yield from self.list_ends(diverted_move, (*entered_rooms, room))
        yield from _exclude_diversions(move, rules)

    def _divert_move(self, move: Move, rule: CaveRule) -> Move:
        destination = NOWHERE if _is_fatal(rule) else rule.actions.destination or NOWHERE
        return attrs.evolve(_require_rule(move, rule), destination=skip_forced_rooms(self.table, destination))


def _is_diverting(rule: CaveRule) -> bool:
    return _is_fatal(rule) or rule.actions.destination is not None


def _require_rule(move: Move, rule: CaveRule) -> Move:
    """Return `move`, restricted to the cases in which the conditions of `rule` hold."""
    probability = move.probability * rule.conditions.percent / 100
    return attrs.evolve(move, probability=probability, conditions=move.conditions + list_conditions(rule))


def _exclude_diversions(move: Move, entry_rules: list[CaveRule]) -> Iterator[Move]:
    """Yield `move`, restricted to the cases in which none of `entry_rules` kills or moves the player."""
    conditional_rules = []
    untried_probability, diverted_probability = Fraction(1), Fraction(0)
    for rule in entry_rules:
        if not list_conditions(rule):
            run_probability = untried_probability * rule.conditions.percent / 100
            untried_probability -= run_probability
            diverted_probability += run_probability if _is_diverting(rule) else 0
        elif _is_diverting(rule) and untried_probability:
            conditional_rules.append(rule)
    probability = move.probability * (1 - diverted_probability)
    return exclude_rules(attrs.evolve(move, probability=probability), conditional_rules)
