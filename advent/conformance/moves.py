"""Every motion in every room, under the item conditions that hold now, and the routes that they form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import compress
from typing import Any, NamedTuple

import attrs

from advent.analysis.exits import build_exit_table
from advent.model.cave import Cave
from advent.model.travel import (
    ANY_MOTION,
    CARRIED,
    NOWHERE,
    Chance,
    Condition,
    DestinationKind,
    ItemCondition,
    NotInState,
    Present,
    TravelRule,
    TravelStep,
    Wearing,
    group_by_room,
    link_travel_rules,
)
from advent.model.vocabulary import Word, WordKind
from advent.replay.explanation.similarity import remove_wording

MAX_FORCED_DEPTH = 6
DETOUR_TURN_COUNT = 4
FATAL_ROUND_INTERVAL = 8  # a death costs a restart
# Tests of a move in each round.
RANDOM_WEIGHT, LISTED_WEIGHT, UNLISTED_WEIGHT = 30.0, 1.0, 1 / 3

type Situation = frozenset[tuple[int, Condition]]  # the item conditions that hold, each with the room of its row


@attrs.define(eq=False)
class Move:
    """One motion in one room, with one result for each item condition that it meets."""

    room: int
    motion: int
    words: tuple[str, ...]
    rules: tuple[TravelRule, ...]  # that it can try, those of forced rooms included; empty if no row lists it
    outcomes: dict[int, float]  # by final room; NOWHERE is death
    taken_rules: dict[int, list[TravelRule]]  # by final room
    is_risky: bool  # it can kill, or it runs a routine
    test_count: int = 0
    is_faulty: bool = False

    @property
    def is_random(self) -> bool:
        return len(self.outcomes) > 1

    @property
    def word(self) -> str:
        """The synonym to test next."""
        return self.words[self.test_count % len(self.words)]

    def get_round(self) -> float:
        """Return the round in which the next test is due."""
        if self.outcomes.keys() == {NOWHERE}:
            return 1 + self.test_count * FATAL_ROUND_INTERVAL
        weight = RANDOM_WEIGHT if self.is_random else LISTED_WEIGHT if self.rules else UNLISTED_WEIGHT
        return (self.test_count + 1) / weight


type State = Any


class Route(NamedTuple):
    distance: float
    first_room: int  # the next room on the way


class MoveTable:
    def __init__(self, cave: Cave) -> None:
        self._cave, self._table = cave, build_exit_table(cave)
        self._exits = {room: link_travel_rules(rules) for room, rules in group_by_room(cave.travel_rules).items()}
        rules = [rule for rule in cave.travel_rules if isinstance(rule.condition, ItemCondition)]
        self.item_conditions = list(dict.fromkeys((rule.room, rule.condition) for rule in rules))
        index = cave.vocabulary.build_index()
        self._words = {
            motion: words
            for motion, spellings in self._table.spellings.items()
            if (words := tuple(word.lower() for word in spellings if _is_motion(index.get(word[:5]), motion)))
        }
        self.motions = {word: motion for motion, words in self._words.items() for word in words}
        self.moves: dict[object, Move] = {}
        self._room_moves: dict[tuple[int, Situation], dict[int, Move]] = {}
        self._relevant_rooms = {room: set(self._list_relevant_rooms(room, 0)) for room in cave.rooms}
        self.get_moves = lru_cache(maxsize=100_000)(self._select_moves)
        self.get_links = lru_cache(maxsize=100_000)(self._build_links)
        self.get_routes = lru_cache(maxsize=5_000)(self._build_routes)
        self._links: dict[tuple[int, Situation], dict[int, list[Move]]] = {}
        self._situation_key: object = None
        self._situation: Situation = frozenset()
        self._situations: dict[tuple[bool, ...], Situation] = {}  # one instance of each, for its cached hash
        self._finished_rounds: dict[tuple[int, bool], int] = {}  # by the id of a room's moves, and `allows_risk`
        self._lamp = cave.vocabulary.build_index(WordKind.OBJECT).get("LAMP")
        self._dark_rooms = {number for number, room in cave.rooms.items() if not room.is_lit}
        self.faulty_moves: list[Move] = []
        self.appearances = {
            number: remove_wording(room.long.text if room.long else "") for number, room in cave.rooms.items()
        }

    def has_light(self, state: State) -> bool:
        lamp = self._lamp
        return lamp is not None and state.item_states[lamp.number] > 0 and state.is_carrying(lamp.number)

    def get_situation(self, state: State) -> Situation:
        if (key := (state.item_locations, state.item_states, state.second_locations)) != self._situation_key:
            results = tuple([_is_satisfied(*entry, state) for entry in self.item_conditions])
            if results not in self._situations:
                self._situations[results] = frozenset(compress(self.item_conditions, results))
            self._situation_key, self._situation = tuple(map(list, key)), self._situations[results]
        return self._situation

    def find_due_move(self, room: int, situation: Situation, round_number: int, allows_risk: bool) -> Move | None:
        """Return a move with a due test, if possible one that stays in `room`."""
        moves = self.get_moves(room, situation)
        if self._finished_rounds.get(key := (id(moves), allows_risk), 0) >= round_number:
            return None
        due_moves = [
            move
            for move in moves.values()
            if move.get_round() <= round_number and not move.is_faulty and (allows_risk or not move.is_risky)
        ]
        if not due_moves:
            self._finished_rounds[key] = round_number
        return min(
            due_moves, key=lambda move: (move.is_risky, room not in move.outcomes, move.test_count), default=None
        )

    def find_move(self, state: State, command: str) -> Move | None:
        if (motion := self.motions.get(command)) is None:
            return None
        return self.get_moves(state.room, self.get_situation(state)).get(motion)

    def mark_faulty(self, move: Move) -> None:
        """Exclude `move` from routes."""
        if move.is_faulty:
            return
        move.is_faulty = True
        self.faulty_moves.append(move)
        self._links.clear()
        self.get_links.cache_clear()
        self.get_routes.cache_clear()

    def _list_relevant_rooms(self, room: int, depth: int) -> Iterator[int]:
        yield room
        for destination in {step.rule.destination for first in self._exits.get(room, {}).values() for step in first}:
            if depth < MAX_FORCED_DEPTH and self._is_forced(destination):
                yield from self._list_relevant_rooms(destination, depth + 1)

    def _is_forced(self, room: int) -> bool:
        return room in self._cave.rooms and self._cave.rooms[room].is_forced

    def _restrict_situation(self, room: int, situation: Situation) -> Situation:
        rooms = self._relevant_rooms.get(room, ())
        return frozenset([entry for entry in situation if entry[0] in rooms])

    def _select_moves(self, room: int, situation: Situation) -> dict[int, Move]:
        if (key := (room, self._restrict_situation(room, situation))) not in self._room_moves:
            self._room_moves[key] = {motion: self._build_move(room, motion, situation) for motion in self._words}
        return self._room_moves[key]

    def _build_move(self, room: int, motion: int, situation: Situation) -> Move:
        rules: dict[TravelRule, None] = {}
        outcomes, taken_rules = defaultdict[int, float](float), defaultdict[int, list[TravelRule]](list)
        is_listed = motion not in self._table.intercepted_motions
        for destination, probability, path in self._resolve_motion(room, motion, situation, rules) if is_listed else ():
            outcomes[destination] += probability
            taken_rules[destination] += path
        is_special = any(
            rule.destination_kind is DestinationKind.SPECIAL for path in taken_rules.values() for rule in path
        )
        is_risky = is_special or NOWHERE in outcomes
        move = Move(room, motion, self._words[motion], tuple(rules), dict(outcomes), dict(taken_rules), is_risky)
        return self.moves.setdefault(
            (room, motion, *((rule.line, rule.destination) for rule in rules), *outcomes), move
        )

    def _resolve_motion(
        self, room: int, motion: int, situation: Situation, tried_rules: dict[TravelRule, None], depth: int = 0
    ) -> Iterator[tuple[int, float, list[TravelRule]]]:
        """Yield each final room, its probability and the rules that lead there. A routine counts as staying."""
        exits, remainder = self._exits.get(room, {}), 1.0
        steps: Iterable[TravelStep] = exits.get(motion) or exits.get(ANY_MOTION) or ()
        for step in steps:
            rule, condition = step.rule, step.rule.condition
            tried_rules[rule] = None
            if isinstance(condition, ItemCondition) and (room, condition) not in situation:
                continue
            share = remainder * condition.percent / 100 if isinstance(condition, Chance) else remainder
            destination = rule.destination if rule.destination_kind is DestinationKind.ROOM else room
            if self._is_forced(destination) and depth < MAX_FORCED_DEPTH:
                repeated = motion if self._table.spec.repeats_motion_when_forced else ANY_MOTION
                for end, chance, path in self._resolve_motion(destination, repeated, situation, tried_rules, depth + 1):
                    yield end, share * chance, [rule, *path]
            elif share:
                yield destination if destination in self._cave.rooms else NOWHERE, share, [rule]
            if (remainder := remainder - share) <= 0:
                return
        yield NOWHERE if depth else room, remainder, []

    def _build_links(self, room: int, situation: Situation) -> dict[int, list[Move]]:
        """Return the safe moves to each neighbor of `room` that are the likeliest to get there."""
        if (key := (room, self._restrict_situation(room, situation))) in self._links:
            return self._links[key]
        links = defaultdict[int, list[Move]](list)
        for move in self.get_moves(room, situation).values():
            for destination in () if move.is_risky or move.is_faulty else move.outcomes.keys() - {room}:
                links[destination].append(move)
        for destination, moves in links.items():
            best = max(move.outcomes[destination] for move in moves)
            moves[:] = [move for move in moves if move.outcomes[destination] == best]
        return self._links.setdefault(key, dict(links))

    def _build_routes(self, source: int, situation: Situation, has_light: bool) -> dict[int, Route]:
        """Return a route to each room, nearest first. Without light, none joins two dark rooms."""
        routes: dict[int, Route] = {}
        frontier = [(0.0, source, source)]
        while frontier:
            distance, room, first_room = heappop(frontier)
            if room in routes:
                continue
            routes[room] = Route(distance, first_room)
            is_safe = has_light or room not in self._dark_rooms
            for neighbor, moves in self.get_links(room, situation).items():
                if neighbor not in routes and (is_safe or neighbor not in self._dark_rooms):
                    cost = compute_move_cost(moves[0].outcomes[neighbor])
                    heappush(frontier, (distance + cost, neighbor, first_room if distance else neighbor))
        return routes


def compute_move_cost(probability: float) -> float:
    """Return an estimate of the turns that a move takes, with those spent returning from its other outcomes."""
    return 1 + DETOUR_TURN_COUNT * (1 / probability - 1)


def _is_motion(word: Word | None, motion: int) -> bool:
    return word is not None and (word.kind, word.number) == (WordKind.MOTION, motion)


def _is_satisfied(room: int, condition: Condition, state: State) -> bool:
    assert isinstance(condition, ItemCondition)
    if isinstance(condition, NotInState | Wearing):
        return condition.is_satisfied(state)
    location = state.item_locations[condition.item]
    is_in_room = isinstance(condition, Present) and room in (location, state.second_locations[condition.item])
    return bool(location == CARRIED or is_in_room)
