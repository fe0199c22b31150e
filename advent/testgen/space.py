"""The search space in which the solver's width search looks for uncovered targets."""

from collections.abc import Hashable, Iterable
from random import Random

from advent.editions.registry import get_rules, get_search_model, get_spec
from advent.engine.cave_model import CaveModel
from advent.engine.search_model import ANSWERS, Estimate, SearchModel
from advent.engine.state import CaveState, GameState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.model.cave import Cave
from advent.model.vocabulary import WordKind
from advent.testgen.recorder import Recorder

UNKNOWN_WORD = "qqq"
ABSENT_NOUN_COUNT = 3  # sampled for each probe


class CoverageSpace(SearchModel):
    """It has no goal, so the search is breadth-first, with motions before all other commands."""

    def __init__(self, cave: Cave, recorder: Recorder) -> None:
        super().__init__(get_rules(cave, recorder))
        self._model = get_search_model(get_rules(cave))
        self._recorder = recorder
        self._spec = get_spec(cave)
        self._words = self.rules.list_words()
        self.motions = frozendict.fromkeys(self._words.motions)  # ordered, so that a search is repeatable
        self._estimate = Estimate(0, self.motions)
        self.wait_commands = [self._model.idle_command or UNKNOWN_WORD]
        if isinstance(self._model, TreasureHuntModel):
            self.wait_commands.insert(0, self._model.idle_move)
        other_words = {word.code: word.text.lower() for word in cave.vocabulary if word.kind is WordKind.MESSAGE}
        self._single_words = [*self._words.verbs, *other_words.values(), *self._words.motions, UNKNOWN_WORD]

    def list_commands(self, state: GameState) -> list[str]:
        if self.rules.has_pending_question(state):
            return list(ANSWERS)
        commands = list(dict.fromkeys(self._model.list_candidate_commands(state)))
        self._recorder.clear_records()  # an edition may try commands in order to list them
        return commands

    def list_features(self, state: GameState) -> Iterable[Hashable]:
        if not isinstance(state, CaveState):
            return super().list_features(state)
        return [*state.list_carried_items(), (self.rules.has_pending_question(state), *state.item_states)]

    def estimate_distance(self, state: GameState) -> Estimate:
        return Estimate(0) if self.rules.has_pending_question(state) else self._estimate

    def list_contexts(self, state: GameState) -> list[Hashable]:
        """Return the facts of `state` on which the replies to `list_probe_commands` mostly depend."""
        if not isinstance(state, CaveState):
            return [self.rules.get_state_key(state)]
        items = [*state.list_carried_items(), *state.room_items[state.room]]
        return [(item, state.is_carrying(item), state.item_states[item]) for item in items]

    def list_probe_commands(self, state: GameState, reply: str, rng: Random) -> list[str]:
        """Return commands that `list_commands` omits because they print a message and change nothing."""
        if self.rules.has_pending_question(state):
            return [UNKNOWN_WORD]
        commands = list(self._model.list_verb_commands(state))
        if not isinstance(self._model, CaveModel):
            return commands
        reply_keys = {self._spec.make_lookup_key(word.strip(".,!?")) for word in reply.lower().split()}
        nouns = [noun for noun in self._words.nouns if self._spec.make_lookup_key(noun) in reply_keys]
        nouns += rng.sample(self._words.nouns, min(ABSENT_NOUN_COUNT, len(self._words.nouns)))
        pairs = [f"{verb} {noun}" for noun in nouns for verb in self._words.verbs]
        return list(dict.fromkeys([*self._single_words, *commands, *pairs]))
