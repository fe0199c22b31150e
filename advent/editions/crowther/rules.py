"""Crowther's game behind the `Rules` interface."""

from collections.abc import Hashable

from advent import a5
from advent.editions.common import commands
from advent.editions.common.limits import validate_limits
from advent.editions.crowther import builder, movement, turn, verbs
from advent.editions.crowther import messages as msg
from advent.editions.crowther.state import DWARF_COUNT, CrowtherState
from advent.engine.fields import validate_value
from advent.engine.instrumentation import Instrumentation
from advent.engine.rng import FortranRng
from advent.engine.rules import Rules, WordLists
from advent.model.cave import Cave
from advent.model.vocabulary import WordKind


class CrowtherRules(Rules[CrowtherState]):
    max_score = 0
    process_command = staticmethod(turn.process_command)

    def __init__(self, cave: Cave, instrumentation: Instrumentation) -> None:
        validate_limits(cave)
        self.cave, self.tables = cave, builder.build_tables(cave, instrumentation)
        self.rng_type = instrumentation.wrap_rng(FortranRng)
        self.initial_state = builder.create_initial_state(cave, self.tables)
        self.item_count, self.room_count = len(self.initial_state.item_locations), len(self.initial_state.room_items)

    def run_opening(self, state: CrowtherState) -> str:
        return self.tables.messages.get(msg.WELCOME, "")

    def restore_state(self, state: CrowtherState) -> None:
        validate_value("player.previous_room", state.previous_room, range(self.room_count))
        validate_value("parser.verb", state.pending_verb, range(len(verbs.VERBS) + 1))
        for entries in state.dwarf_rooms, state.dwarf_previous_rooms, state.dwarves_following:
            validate_value("the number of dwarves", len(entries), (DWARF_COUNT,))

    def repair_state(self, state: CrowtherState) -> None:
        state.rebuild_room_items()

    def compute_score(self, state: CrowtherState) -> int:
        return 0

    def list_inventory(self, state: CrowtherState) -> list[str]:
        """His items have no names, so each is listed by its first word."""
        spellings = (self.cave.vocabulary.get_spellings(WordKind.OBJECT, item) for item in state.list_carried_items())
        return [synonyms[0] for synonyms in spellings if synonyms]

    def describe_room(self, state: CrowtherState) -> str:
        return "\n\n".join([self.tables.rooms[state.room].long_description, *movement.list_item_texts(state)])

    def has_pending_question(self, state: CrowtherState) -> bool:
        return bool(state.offered_hint) or not state.has_started

    def list_words(self) -> WordLists:
        return commands.select_canonical_words(self.tables.words.values())

    def has_word(self, word: str) -> bool:
        return a5.make_lookup_key(word.upper()) in self.tables.words

    def get_state_key(self, state: CrowtherState) -> Hashable:
        return state.get_key(self.item_count), True in state.dwarves_following
