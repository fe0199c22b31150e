"""The search space in which the solver's width search looks for uncovered targets."""

from collections.abc import Hashable, Iterable
from random import Random
from typing import Any

from advent.editions.adams.database import ANY_NOUN
from advent.editions.adams.state import AdamsState
from advent.editions.common.item_state import ItemState
from advent.editions.registry import get_rules, get_search_model
from advent.engine.search_model import Estimate, SearchModel
from advent.engine.state import GameState
from advent.model.cave import Cave
from advent.model.vocabulary import WordKind
from advent.testgen.recorder import Recorder

UNKNOWN_WORD = "qqq"
ABSENT_NOUN_COUNT = 3  # sampled for each probe
_NOUN_PREFIX_LENGTH = 5


class CoverageSpace(SearchModel[Any]):
    """It has no goal, so the search is breadth-first, with motions before all other commands."""

    def __init__(self, cave: Cave, recorder: Recorder) -> None:
        super().__init__(get_rules(cave, recorder))
        self._recorder, self._words = recorder, self.rules.list_words()
        self.motions = frozendict.fromkeys(self._words.motions)  # ordered, so that a search is repeatable
        self._estimate = Estimate(0, self.motions)
        idle_command = (
            get_search_model(get_rules(cave)).idle_command
            if not isinstance(self.rules.initial_state, ItemState)
            else None
        )
        self.wait_commands = [idle_command] if idle_command else [*filter(self.rules.has_word, ("look", "inventory"))]
        nouns = frozenset(self._words.nouns)
        self._item_nouns = {
            word.number: word.text.lower()
            for word in cave.vocabulary
            if word.kind is WordKind.OBJECT and word.text.lower() in nouns
        }
        other_words = {word.code: word.text.lower() for word in cave.vocabulary if word.kind is WordKind.MESSAGE}
        self._single_words = [*self._words.verbs, *other_words.values(), *self._words.motions, UNKNOWN_WORD]

    def list_commands(self, state: GameState) -> list[str]:
        commands = (
            ["no", "yes"]
            if self.rules.has_pending_question(state)
            else list(dict.fromkeys(get_search_model(self.rules).list_candidate_commands(state)))
        )
        self._recorder.clear_records()  # an edition may try commands in order to list them
        return commands

    def list_features(self, state: GameState) -> Iterable[Hashable]:
        if not isinstance(state, ItemState):
            return super().list_features(state)
        return [*state.list_carried_items(), (self.rules.has_pending_question(state), *state.item_states)]

    def estimate_distance(self, state: GameState) -> Estimate:
        return Estimate(0) if self.rules.has_pending_question(state) else self._estimate

    def list_contexts(self, state: GameState) -> list[Hashable]:
        """Return the facts of `state` on which the replies to `list_probe_commands` mostly depend."""
        if not isinstance(state, ItemState):
            return [self.rules.get_state_key(state)]
        return [(item, state.is_carrying(item), state.item_states[item]) for item in self._list_present_items(state)]

    def list_probe_commands(self, state: GameState, reply: str, rng: Random) -> list[str]:
        """Return commands that `list_commands` omits because they print a message and change nothing."""
        if self.rules.has_pending_question(state):
            return [UNKNOWN_WORD]
        if isinstance(state, AdamsState):
            return self._list_action_commands(state, rng)
        reply_words = {word.strip(".,!?")[:_NOUN_PREFIX_LENGTH] for word in reply.lower().split()}
        nouns = [self._item_nouns[item] for item in self._list_present_items(state) if item in self._item_nouns]
        nouns += [noun for noun in self._words.nouns if noun[:_NOUN_PREFIX_LENGTH] in reply_words]
        nouns += rng.sample(self._words.nouns, min(ABSENT_NOUN_COUNT, len(self._words.nouns)))
        pairs = (f"{verb} {noun}" for noun in dict.fromkeys(nouns) for verb in self._words.verbs)
        return [*self._single_words, *pairs]

    def _list_present_items(self, state: GameState) -> list[int]:
        assert isinstance(state, ItemState)
        return [*state.list_carried_items(), *state.room_items[state.room]]

    def _list_action_commands(self, state: AdamsState, rng: Random) -> list[str]:
        tables = state.tables
        verbs, nouns = (
            {number: word.lower() for word, number in reversed([*numbers.items()]) if word.strip(" .")}
            for numbers in (tables.verbs, tables.nouns)
        )
        nouns[ANY_NOUN] = rng.choice(["", *self._words.nouns[:1]])
        return [
            f"{verbs[verb]} {nouns[noun]}".strip()
            for (verb, noun), lines in tables.commands.items()
            if verb in verbs and noun in nouns and any(line.is_satisfied(state) for line in lines)
        ]
