"""Crowther's game for the searches. His dwarves follow a schedule, so enumerating their draws tracks them exactly."""

from collections.abc import Iterator
from typing import override

from advent.editions.common.commands import list_motion_commands, map_canonical_words
from advent.editions.crowther import constants, dwarves, movement
from advent.editions.crowther.rules import CrowtherRules
from advent.editions.crowther.state import CrowtherState
from advent.engine.cave_model import CaveModel
from advent.engine.search_model import Arrival
from advent.model.vocabulary import WordKind

_GENERIC_VERBS = constants.TAKE, constants.DROP
# The one item that each of the other verbs can change.
_TARGETS = frozendict(
    {
        constants.UNLOCK: constants.GRATE,
        constants.LOCK: constants.GRATE,
        constants.STRIKE: constants.FISSURE,
        constants.ATTACK: constants.BIRD,
        constants.EAT: constants.FOOD,
        constants.DRINK: constants.WATER,
        constants.POUR: constants.WATER,
    }
)


class CrowtherModel(CaveModel[CrowtherState]):
    light_source = constants.LAMP

    def __init__(self, rules: CrowtherRules, goal: str | None) -> None:
        super().__init__(rules, goal)
        spellings = map_canonical_words(rules.tables.words.values())
        self._rooms = rules.tables.rooms
        self._motions = spellings[WordKind.MOTION]
        self._verbs = spellings[WordKind.VERB]
        self.nouns = spellings[WordKind.OBJECT]
        self.verbs = list(self._verbs.values())
        self.take_verb = self._verbs.get(constants.TAKE, "")
        self.drop_verb = self._verbs.get(constants.DROP, "")
        self.null_move = self._motions.get(constants.NULL, "")

    @override
    def create_probe(self, state: CrowtherState) -> CrowtherState:
        probe = super().create_probe(state)
        probe.room_items = state.room_items
        probe.dwarf_clock = dwarves.FROZEN
        probe.dwarves_following[0] = self.is_followed(state)
        return probe

    @override
    def list_candidate_commands(self, state: CrowtherState) -> Iterator[str]:
        yield from list_motion_commands(self._motions, self._rooms[state.room].exits, constants.INTERCEPTED_MOTIONS)
        present_items = [item for item in self.nouns if state.is_present(item)]
        for verb, word in self._verbs.items():
            for item in present_items:
                if verb in _GENERIC_VERBS or item == _TARGETS.get(verb):
                    yield f"{word} {self.nouns[item]}"
            yield word
            if verb == constants.POUR and constants.WATER in self.nouns:  # it spills the water from any distance
                yield f"{self.nouns[constants.WATER]} {word}"

    @override
    def has_light(self, state: CrowtherState) -> bool:
        return state.item_states[constants.LAMP] != 0 and state.is_present(constants.LAMP)

    @override
    def is_followed(self, state: CrowtherState) -> bool:
        return True in state.dwarves_following

    @override
    def force_arrival(self, state: CrowtherState, arrival: Arrival) -> str:
        state.output_paragraphs = []
        state.previous_room = state.room
        state.has_started = True
        state.offered_hint = 0
        state.visit_counts[arrival.room] = max(state.visit_counts[arrival.room], 1) if arrival.is_brief else 0
        movement.enter_room(state, arrival.room)
        return "\n\n".join(state.output_paragraphs)
