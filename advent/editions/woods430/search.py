"""The 430 for the searches. Its magic word differs in each game, so they must learn it from the bird."""

from collections.abc import Iterator
from typing import override

from advent.editions.woods.search.model import StandardState, Substitutes, WoodsModel
from advent.editions.woods430 import penalties, reservoir, senses
from advent.engine.branching import BranchingRng

UNKNOWN_WORD = "?'???"  # the magic word of an abstract state, until a text shows it
PROBE_WORD = "P'PPP"  # the magic word of a relaxed probe, which has drawn none


class Woods430SearchState(StandardState, senses.SenseState, penalties.PenaltyState):
    pass


class Woods430Model(WoodsModel[Woods430SearchState]):
    @override
    def relax_state(self, state: Woods430SearchState, rng: BranchingRng) -> Woods430SearchState:
        """Also remove the turn penalties, because plans of any length share a position."""
        state = super().relax_state(state, rng)
        state.penalties_by_turn = {}
        state.magic_word = state.magic_word or PROBE_WORD
        return state

    @override
    def get_flags(self, state: Woods430SearchState) -> frozenset[str]:
        flags = super().get_flags(state)
        if state.has_drunk_blood:
            flags |= {"drunk the blood"}
        if senses.has_heard_magic_word(state):
            flags |= {"heard the magic word"}
        return flags

    @override
    def resolve_command(self, state: Woods430SearchState, command: str) -> str:
        if command == senses.MAGIC_WORD_PLACEHOLDER and senses.has_heard_magic_word(state):
            return state.magic_word.lower()
        return command

    @override
    def list_substitutes(self) -> Substitutes:
        return {**super().list_substitutes(), reservoir.draw_magic_word: _defer_magic_word}

    @override
    def refine_state(self, state: Woods430SearchState, command: str, reply: str) -> Iterator[Woods430SearchState]:
        yield state
        if state.magic_word == UNKNOWN_WORD:
            for word in dict.fromkeys(reservoir.MAGIC_WORD_PATTERN.findall(f"{command} {reply}".upper())):
                refined = state.copy()
                refined.magic_word = word
                yield refined


def _defer_magic_word(state: reservoir.ReservoirState) -> None:
    state.magic_word = UNKNOWN_WORD
