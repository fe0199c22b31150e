"""Where each motion leads in a given state, according to the move graph."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

import attrs

from advent.analysis.exits import ConditionResult, Exit, ExitTable, Outcome, bind_room, build_exit_table
from advent.analysis.graph import MoveTerm, build_move_terms
from advent.engine.state import CaveState
from advent.model.cave import Cave
from advent.model.travel import ANY_MOTION, NOWHERE, Condition, DestinationKind, ItemCondition, TravelRule
from advent.model.vocabulary import WordKind
from advent.replay.explanation.similarity import remove_wording

ROOM_CACHE_SIZE = 100_000

type SatisfiedConditions = frozenset[Condition]  # of those on items that the travel table has


@attrs.frozen(eq=False)
class ResolvedMove:
    """One motion in one room, with one result for each condition that it tests. A table has one instance of each."""

    room: int
    motion: int
    words: tuple[str, ...]
    rules: tuple[TravelRule, ...]  # of `room`, from the first that the motion selects; empty if none lists it
    outcomes: Mapping[int, float]  # by final room; NOWHERE is death. Empty if the program intercepts the motion
    is_risky: bool  # it can kill, or it runs a routine

    @property
    def is_random(self) -> bool:
        return len(self.outcomes) > 1

    @property
    def can_leave(self) -> bool:
        return any(room != self.room for room in self.outcomes)


type RoomMoves = tuple[ResolvedMove, ...]  # one for each motion, in the order of the vocabulary


class MoveTable:
    def __init__(self, cave: Cave) -> None:
        self.cave = cave
        self._exit_table = build_exit_table(cave)
        self._terms = build_move_terms(self._exit_table)
        self._words = _map_typable_words(self._exit_table)
        self.motions = {word: motion for motion, words in self._words.items() for word in words}
        self._motion_indexes = {motion: index for index, motion in enumerate(self._words)}

        self.appearances = {number: remove_wording(room.long.text) for number, room in cave.rooms.items() if room.long}
        appearance_counts = Counter(self.appearances.values())
        self.lookalike_rooms = {room for room, text in self.appearances.items() if appearance_counts[text] > 1}

        self._conditions_by_room = self._map_conditions()
        self._conditions = {*conditions for conditions in self._conditions_by_room.values()}
        self._last_items: tuple[list[int], ...] = ()
        self._last_satisfied: SatisfiedConditions = frozenset()
        self._satisfied_sets: dict[SatisfiedConditions, SatisfiedConditions] = {}

        self._moves: dict[Hashable, ResolvedMove] = {}
        self._room_moves: dict[tuple[int, SatisfiedConditions], RoomMoves] = {}
        self.get_room_moves = lru_cache(ROOM_CACHE_SIZE)(self._select_room_moves)

    def evaluate_conditions(self, state: CaveState) -> SatisfiedConditions:
        """Return the conditions that hold in `state`. Equal results are one object, which is a fast cache key."""
        items = state.item_locations, state.second_locations, state.item_states
        if items != self._last_items:  # most turns change no item
            satisfied = frozenset(condition for condition in self._conditions if condition.is_satisfied(state))
            self._last_satisfied = self._satisfied_sets.setdefault(satisfied, satisfied)
            self._last_items = tuple(values.copy() for values in items)
        return self._last_satisfied

    def list_moves(self, state: CaveState) -> RoomMoves:
        """Return the moves from the player's room."""
        return self.get_room_moves(state.room, self.evaluate_conditions(state))

    def find_move(self, state: CaveState, command: str) -> ResolvedMove | None:
        """Return the move that `command` makes in `state`, or None if it is no motion."""
        if command not in self.motions:
            return None
        return self.list_moves(state)[self._motion_indexes[self.motions[command]]]

    def _map_conditions(self) -> Mapping[int, frozenset[Condition]]:
        """Return the item conditions on which the moves from each room depend."""
        results: defaultdict[int, list[ConditionResult]] = defaultdict(list)
        for (room, motion), terms in self._terms.items():
            for term in terms:
                results[room] += bind_room(term.conditions, room)
            for outcome in self._list_exit_outcomes(room, motion):
                results[room] += bind_room(outcome.conditions, room)
                for conditions in _list_routine_conditions(outcome):
                    results[room] += bind_room(conditions, room)
        return {
            room: frozenset(condition for condition, _ in room_results if isinstance(condition, ItemCondition))
            for room, room_results in results.items()
        }

    def _select_room_moves(self, room: int, satisfied: SatisfiedConditions) -> RoomMoves:
        relevant = satisfied.intersection(self._conditions_by_room.get(room, ()))
        if (room, relevant) not in self._room_moves:
            moves = tuple(self._resolve_move(room, motion, relevant) for motion in self._words)
            self._room_moves[room, relevant] = moves
        return self._room_moves[room, relevant]

    def _find_exit(self, room: int, motion: int) -> Exit | None:
        exits = self._exit_table.exits.get(room, ())
        return next((each for each in exits if motion in each.motions or ANY_MOTION in each.motions), None)

    def _list_exit_outcomes(self, room: int, motion: int) -> tuple[Outcome, ...]:
        room_exit = self._find_exit(room, motion)
        return room_exit.outcomes if room_exit else ()

    def _resolve_move(self, room: int, motion: int, satisfied: SatisfiedConditions) -> ResolvedMove:
        words = self._words[motion]
        if motion in self._exit_table.intercepted_motions:
            return self._moves.setdefault((room, motion), ResolvedMove(room, motion, words, (), {}, is_risky=False))

        all_outcomes = self._list_exit_outcomes(room, motion)
        all_terms = self._terms.get((room, motion), self._terms.get((room, ANY_MOTION), []))
        outcomes = tuple(outcome for outcome in all_outcomes if _can_apply(outcome.conditions, room, satisfied))
        terms = tuple(term for term in all_terms if _can_apply(term.conditions, room, satisfied))

        probabilities = _sum_probabilities(room, terms)
        routine_conditions = [*_list_routine_conditions(outcome) for outcome in outcomes]
        runs_routine = any(_can_apply(conditions, room, satisfied) for conditions in routine_conditions)
        is_risky = runs_routine or any(map(_depends_on_routine, terms)) or NOWHERE in probabilities
        move = ResolvedMove(room, motion, words, _list_rules(all_outcomes), probabilities, is_risky)
        return self._moves.setdefault((room, motion, outcomes, terms, runs_routine), move)


def _map_typable_words(table: ExitTable) -> dict[int, tuple[str, ...]]:
    """Return each motion's spellings, without those that the parser reads as another word."""
    make_key = table.spec.make_lookup_key
    index = table.cave.vocabulary.build_index(make_key=make_key)
    words: defaultdict[int, tuple[str, ...]] = defaultdict(tuple)
    for motion, spellings in table.spellings.items():
        for spelling in spellings:
            word = index.get(make_key(spelling))
            if word and word.kind is WordKind.MOTION and word.number == motion:
                words[motion] += (spelling.lower(),)
    return dict(words)


def _can_apply(results: Iterable[ConditionResult], room: int, satisfied: SatisfiedConditions) -> bool:
    """Return whether `results`, which are tested in `room`, agree with `satisfied` on every item condition."""
    return all(
        (condition in satisfied) == is_satisfied
        for condition, is_satisfied in bind_room(results, room)
        if isinstance(condition, ItemCondition)
    )


def _list_routine_conditions(outcome: Outcome) -> Iterator[tuple[ConditionResult, ...]]:
    """Yield the conditions of each routine that may run on the way to `outcome`, or that is its destination."""
    for rule in outcome.fall_through_rules:
        yield (ConditionResult(rule.condition, True),)
    if outcome.destination_kind is DestinationKind.SPECIAL:
        yield outcome.conditions


def _depends_on_routine(term: MoveTerm) -> bool:
    return term.is_unknown_routine or not all(isinstance(condition, ItemCondition) for condition, _ in term.conditions)


def _sum_probabilities(room: int, terms: Iterable[MoveTerm]) -> dict[int, float]:
    """Return the probability of each final room. A refusal, or a routine that decides, counts as staying in `room`."""
    totals: defaultdict[int, Fraction] = defaultdict(Fraction)
    for term in terms:
        if not _depends_on_routine(term):
            totals[term.destination] += term.probability
    refusal_probability = 1 - sum(totals.values())
    totals[room] += refusal_probability
    return {destination: float(total) for destination, total in totals.items() if total}


def _list_rules(outcomes: Iterable[Outcome]) -> tuple[TravelRule, ...]:
    rules = [*(*outcome.fall_through_rules, *outcome.rules) for outcome in outcomes]
    return tuple(dict.fromkeys(rules))
