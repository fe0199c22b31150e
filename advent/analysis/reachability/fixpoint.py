"""Adds facts until no passage, built-in puzzle or rule adds another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import attrs

from advent.analysis.exits import ConditionResult, ExitTable, Outcome
from advent.analysis.graph import resolve_routine
from advent.analysis.reachability.facts import Facts
from advent.analysis.reachability.triggers import iterate_trigger_rooms
from advent.editions.references import Placement, StateChange
from advent.model.cave_rules import CaveRule
from advent.model.travel import DestinationKind, TravelRule


class Passage(NamedTuple):
    source: int
    destination: int  # NOWHERE for death
    conditions: tuple[ConditionResult, ...] = ()
    rules: tuple[TravelRule, ...] = ()  # empty if a built-in puzzle makes the move


@attrs.frozen
class Reachability:
    """Passages and rules are open or runnable in the over-approximation; the blocked ones are so in every game."""

    facts: Facts
    open_passages: list[Passage]
    blocked_passages: list[Passage]  # from reachable rooms
    blocked_rules: list[CaveRule]
    builtin_effects: list[Placement | StateChange]  # whether or not they can happen


@lru_cache(maxsize=16)
def analyze_reachability(table: ExitTable) -> Reachability | None:
    """Return None if the game's program is not decoded into effects, so that nothing can be proved."""
    spec = table.spec
    if not spec.declares_all_effects or not (description := spec.describe_rules(table.cave)):
        return None
    return _Search(table, description.effects).find_fixpoint()


class _Search:
    def __init__(self, table: ExitTable, effects: Iterable[Placement | StateChange]) -> None:
        self._table, self._facts = table, Facts(table)
        self._effects_by_line: defaultdict[int | None, list[Placement | StateChange]] = defaultdict(list)
        for effect in effects:
            self._effects_by_line[effect.line].append(effect)
        self._effects = self._effects_by_line[None]  # of built-in puzzles; the others belong to `Cave.rules`
        self._transfers = table.spec.list_transfers(table.cave)
        self._open_passages: list[Passage] = []
        self._blocked_passages: list[Passage] = []
        self._treasures_to_find = {number for number, item in table.cave.items.items() if item.is_treasure}
        self._treasures_to_find -= {*rule.actions.states for rule in table.cave.rules}  # a rule can mark them found

    def find_fixpoint(self) -> Reachability:
        cave, spec = self._table.cave, self._table.spec
        conditional_rooms = {*spec.list_repository_rooms(cave), *(destination for _, destination in self._transfers)}
        conditional_rooms -= {cave.landmarks.start, cave.landmarks.building}
        for room in spec.list_entry_rooms(cave):
            if room not in conditional_rooms:
                self._enter_room(room)
        effects, rules, previous_counts = self._effects, list(cave.rules), None
        while previous_counts != (counts := (len(effects), len(rules), len(self._open_passages))):
            previous_counts = counts
            effects = [effect for effect in effects if not self._try_effect(effect)]
            rules = [rule for rule in rules if not self._try_rule(rule)]
            passages, self._blocked_passages = self._blocked_passages, []
            for passage in filter(self._try_passage, passages):
                self._enter_room(passage.destination)
        return Reachability(self._facts, self._open_passages, self._blocked_passages, rules, self._effects)

    def _enter_room(self, first_room: int) -> None:
        pending_rooms = [first_room]
        for room in pending_rooms:
            if room in self._table.cave.rooms and room not in self._facts.rooms:
                self._facts.rooms.add(room)
                pending_rooms += [
                    passage.destination for passage in filter(self._try_passage, self._list_passages(room))
                ]

    def _list_passages(self, room: int) -> Iterator[Passage]:
        outcomes: list[Outcome] = [*room_exit.outcomes for room_exit in self._table.exits[room]]
        for outcome in filter(None, (resolve_routine(self._table, room, outcome) for outcome in outcomes)):
            if outcome.destination_kind is DestinationKind.ROOM:
                yield Passage(room, outcome.destination, outcome.conditions, outcome.rules)
        yield from (Passage(source, destination) for source, destination in self._transfers if source == room)

    def _try_passage(self, passage: Passage) -> bool:
        is_open = not self._facts.find_contradiction(passage.source, passage.conditions)
        (self._open_passages if is_open else self._blocked_passages).append(passage)
        return is_open

    def _try_effect(self, effect: Placement | StateChange) -> bool:
        facts = self._facts
        if not all(map(facts.can_find, self._treasures_to_find if effect.is_closing else effect.required_items)):
            return False
        facts.apply_effect(effect)
        if effect.is_closing:
            for room in self._table.spec.list_repository_rooms(facts.cave):
                self._enter_room(room)
        if effect.required_items:  # a puzzle may release a fixed item, as unlocking does the chain
            facts.movable_items.add(effect.item)
        return True

    def _try_rule(self, rule: CaveRule) -> bool:
        if not any(iterate_trigger_rooms(self._facts, rule)):
            return False
        for effect in self._effects_by_line[rule.line]:
            self._facts.apply_effect(effect)
        if rule.actions.destination:
            self._enter_room(rule.actions.destination)
        return True
