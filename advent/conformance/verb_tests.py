"""Chooses the commands on items, by trying each in a probe of the original first."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from random import Random

import attrs

from advent.engine.branching import BranchingRng
from advent.engine.cave_model import CaveModel
from advent.engine.state import CaveState

ROUND_INTERVAL = 4  # between two tests of a command
MAX_DIFFERENCE_COUNT = 6  # after which a verb is avoided
DEFERRED_TEST_PROBABILITY = 0.02  # for each item that is present, whenever a test is chosen
PROGRESS_PROBABILITY = 0.8  # below 1, so that games differ in the puzzles that they solve

type ItemFact = tuple[int, int | None]  # an item with one of its states, or with None for having been taken


@attrs.frozen(cache_hash=True)
class _Subject:
    """An item, as the player meets it."""

    item: int
    item_state: int
    is_carried: bool


class VerbTests:
    """Tests each verb on each item, in each state in which the player meets that item."""

    def __init__(self, model: CaveModel, rng: Random) -> None:
        self._model = model
        self._rng = rng
        self._pending_commands: dict[tuple[_Subject, int], list[str]] = {}  # by subject and group of rounds
        self._deferred_commands: defaultdict[_Subject, list[str]] = defaultdict(list)  # those that change the world
        self._difference_counts = Counter[str]()  # by verb
        self.tested_commands: set[str] = set()

    def count_difference(self, command: str) -> None:
        self._difference_counts[_get_verb(command)] += 1

    def select_test(self, state: CaveState, round_number: int, may_change_world: bool) -> str | None:
        """Return a due command on an item that is present, and count it as tested."""
        for item in *self._model.list_room_items(state), *state.list_carried_items():
            subject = _Subject(item, state.item_states[item], state.is_carrying(item))
            command = self._pop_harmless_command(state, subject, round_number)
            deferred_commands = self._deferred_commands[subject]
            if not command and may_change_world and deferred_commands:
                command = deferred_commands.pop() if self._rng.random() < DEFERRED_TEST_PROBABILITY else None
            if command:
                self.tested_commands.add(command)
                return command
        return None

    def _pop_harmless_command(self, state: CaveState, subject: _Subject, round_number: int) -> str | None:
        """Return a pending command that changes nothing in `state`, and defer those before it that do."""
        key = subject, round_number // ROUND_INTERVAL
        if key not in self._pending_commands:
            self._pending_commands[key] = self._model.list_item_commands(subject.item)
        pending_commands = self._pending_commands[key]
        while pending_commands:
            command = pending_commands.pop()
            if self._difference_counts[_get_verb(command)] >= MAX_DIFFERENCE_COUNT:
                continue
            after = _try_command(self._model, state, command)
            if after and after.item_states == state.item_states and after.item_locations == state.item_locations:
                return command
            self._deferred_commands[subject].append(command)
        return None


class ItemActionSelector:
    """Solves the simple puzzles of one game that has no plan."""

    def __init__(self, model: CaveModel, rng: Random) -> None:
        self._model = model
        self._rng = rng
        self._known_facts: set[ItemFact] = set()
        self._exhausted_keys: set[Hashable] = set()  # of the states in which no command gives a new fact

    def select_command(self, state: CaveState) -> str | None:
        """Return a command that takes an item or gives it a state, for the first time in this game."""
        model = self._model
        key = state.room_items[state.room], *state.list_carried_items(), *state.item_states
        if key in self._exhausted_keys:
            return None
        self._known_facts.update(enumerate(state.item_states))
        for command in model.list_candidate_commands(model.create_probe(state)):
            after = _try_command(model, state, command)
            new_facts = _list_facts(state, after) - self._known_facts if after else set()
            self._known_facts |= new_facts
            is_needed_for_light = any(item == model.light_source for item, _ in new_facts)
            if is_needed_for_light or (new_facts and self._rng.random() < PROGRESS_PROBABILITY):
                return command
        self._exhausted_keys.add(key)
        return None


def _get_verb(command: str) -> str:
    return command.split()[0]


def _try_command(model: CaveModel, state: CaveState, command: str) -> CaveState | None:
    """Return a probe of `state` after `command`, or None if that moves the player, asks a question or ends the game."""
    probe = model.create_probe(state).copy()
    probe.rng = BranchingRng()
    model.rules.process_command(probe, command)
    if probe.room != state.room or probe.is_over or model.rules.has_pending_question(probe):
        return None
    return probe


def _list_facts(before: CaveState, after: CaveState) -> set[ItemFact]:
    """Return the items that have been taken between `before` and `after`, and the item states if any has changed."""
    facts: set[ItemFact] = {(item, None) for item in after.list_carried_items() if not before.is_carrying(item)}
    if after.item_states != before.item_states:
        facts.update(enumerate(after.item_states))
    return facts
