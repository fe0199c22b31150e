"""Each verb on each object, in each state in which the player meets that object."""

from collections import Counter
from random import Random
from typing import Any

from advent.editions.common.commands import map_canonical_words
from advent.editions.registry import get_rules, get_search_model
from advent.engine.branching import BranchingRng
from advent.model.cave import Cave
from advent.model.vocabulary import WordKind

# These end the game, read the clock or write files.
EXCLUDED_VERBS = "QUIT", "SUSPE", "SAVE", "PAUSE", "RESUM", "RESTO", "HOURS"
ROUND_INTERVAL = 4  # between two tests of a command
ADVANCE_PROBABILITY = 0.8
MAX_DIFFERENCE_COUNT = 6  # after which a verb is avoided

type Subject = tuple[int, int, bool]  # an item, its state and whether it is carried

type State = Any


class VerbTests:
    def __init__(self, cave: Cave, rng: Random) -> None:
        self._rules, self._rng, self._index = get_rules(cave), rng, cave.vocabulary.build_index(WordKind.OBJECT)
        words, verb_index = map_canonical_words(cave.vocabulary), cave.vocabulary.build_index(WordKind.VERB)
        excluded = {verb_index[key].number for key in EXCLUDED_VERBS if key in verb_index}
        self._verbs = [word for verb, word in words[WordKind.VERB].items() if verb not in excluded]
        self._nouns = {item: noun for item, noun in words[WordKind.OBJECT].items() if item in cave.items}
        attack = verb_index.get("KILL")
        self.attack_words = {words[WordKind.VERB][attack.number]} if attack else set()
        self._lamp = self.find_item("LAMP")
        self._pending: dict[tuple[Subject, int], list[str]] = {}  # by subject and round
        self._deferred: dict[Subject, list[str]] = {}  # the commands that change the world
        self._known_facts: set[tuple[int, int | None]] = set()
        self._known_scenes: set[object] = set()
        self._difference_counts = Counter[str]()  # by verb
        self.test_counts = Counter[str]()

    def find_item(self, key: str) -> int | None:
        return word.number if (word := self._index.get(key)) and word.number in self._nouns else None

    def count_difference(self, command: str) -> None:
        self._difference_counts[command.split()[0]] += 1

    def start_game(self) -> None:
        self._known_facts, self._known_scenes = set(), set()

    def select_test(self, state: State, round_number: int, may_change_world: bool) -> str | None:
        """Return a due command on an item that is present."""
        for item in *state.room_items[state.room], *state.list_carried_items():
            if item not in self._nouns:
                continue
            subject = item, state.item_states[item], state.is_carrying(item)
            if (key := (subject, round_number // ROUND_INTERVAL)) not in self._pending:
                self._pending[key] = [f"{verb} {self._nouns[item]}" for verb in self._verbs]
            pending, deferred = self._pending[key], self._deferred.setdefault(subject, [])
            while pending:
                if self._difference_counts[(command := pending.pop()).split()[0]] >= MAX_DIFFERENCE_COUNT:
                    continue
                after = self._simulate_command(state, command)
                if not _list_changes(state, after) and after.room == state.room and not self._is_interrupted(after):
                    return self._count_test(command)
                deferred.append(command)
            if deferred and may_change_world and self._rng.random() < 0.02:
                return self._count_test(deferred.pop())
        return None

    def select_advance(self, state: State) -> str | None:
        """Return a command that takes an item or gives it a state, for the first time in this game.

        This solves the simple puzzles without an itinerary.
        """
        scene = state.room_items[state.room], *state.list_carried_items(), *state.item_states
        if scene in self._known_scenes:
            return None
        self._known_facts.update(enumerate(state.item_states))
        for command in get_search_model(self._rules).list_candidate_commands(
            get_search_model(self._rules).create_probe(state)
        ):
            after = self._simulate_command(state, command)
            facts = _list_changes(state, after, with_drops=False) - self._known_facts
            if facts and after.room == state.room and not self._is_interrupted(after):
                self._known_facts |= facts
                if self._rng.random() < ADVANCE_PROBABILITY or any(item == self._lamp for item, _ in facts):
                    return command
        self._known_scenes.add(scene)
        return None

    def _count_test(self, command: str) -> str:
        self.test_counts[command] += 1
        return command

    def _is_interrupted(self, state: State) -> bool:
        return bool(state.is_over or self._rules.has_pending_question(state))

    def _simulate_command(self, state: State, command: str) -> State:
        probe = get_search_model(self._rules).create_probe(state).copy()
        probe.rng = BranchingRng()
        self._rules.process_command(probe, command)
        return probe


def _list_changes(before: State, after: State, with_drops: bool = True) -> set[tuple[int, int | None]]:
    """Return each item with its new state, or with None if it has moved."""
    if (before.item_states, before.item_locations) == (after.item_states, after.item_locations):
        return set()
    changes: set[tuple[int, int | None]] = {*enumerate(after.item_states)} - {*enumerate(before.item_states)}
    for item, location in enumerate(after.item_locations):
        if location != before.item_locations[item] and (with_drops or after.is_carrying(item)):
            changes.add((item, None))
    return changes
