"""Scott Adams databases behind the `Rules` interface."""

from collections.abc import Mapping
from typing import cast

from advent.editions.adams import opcodes, turn
from advent.editions.adams.analysis import DatabaseAnalysis
from advent.editions.adams.builder import build_tables
from advent.editions.adams.database import DIRECTIONS, TREASURE_PREFIX
from advent.editions.adams.state import ALTERNATE_COUNTER_COUNT, FLAG_COUNT, SAVED_ROOM_COUNT, AdamsState
from advent.engine.fields import validate_value
from advent.engine.instrumentation import Instrumentation
from advent.engine.rng import Woods1995Rng
from advent.engine.rules import Rules, WordLists
from advent.engine.state import build_state_class
from advent.model.cave import Cave
from advent.model.travel import CARRIED

MAX_SCORE = 100

_STATE_CLASS = build_state_class(AdamsState)


class AdamsRules(Rules[AdamsState]):
    process_command = staticmethod(turn.process_command)

    def __init__(self, cave: Cave, instrumentation: Instrumentation) -> None:
        database = cast(DatabaseAnalysis, cave.program).database
        self.cave, self.tables = cave, build_tables(database, instrumentation)
        self.rng_type = instrumentation.wrap_rng(Woods1995Rng)
        self.max_score = MAX_SCORE if database.treasures else 0
        self.initial_state = state = _STATE_CLASS()
        state.tables, state.rng, state.room = self.tables, Woods1995Rng(0), database.start
        state.item_locations, state.light_time = self.tables.initial_locations, database.light_time
        # An item may start in a room that does not exist, and actions can move another there.
        self.item_count, self.room_count = (
            len(state.item_locations),
            max(len(database.rooms) - 1, *state.item_locations) + 1,
        )

    def itemize_max_score(self) -> dict[str, int]:
        return {"treasures": self.max_score} if self.max_score else {}

    def itemize_score(self, state: AdamsState) -> dict[str, int]:
        return {"treasures": self.compute_score(state)}

    def map_unearned_points(self, state: AdamsState) -> dict[int, int]:
        database = state.tables.database
        treasures = [item for item, entry in enumerate(database.items) if entry.name.startswith(TREASURE_PREFIX)]
        return {
            item: MAX_SCORE // len(treasures) for item in treasures if state.item_locations[item] != database.treasury
        }

    def run_opening(self, state: AdamsState) -> str:
        state.redraw_room()
        turn.run_automatic_actions(state)
        return turn.flush_output(state)

    def restore_state(self, state: AdamsState) -> None:
        validate_value("the number of flags", len(state.flags), (FLAG_COUNT,))
        validate_value("the number of counters", len(state.alternate_counters), (ALTERNATE_COUNTER_COUNT,))
        validate_value("the number of saved rooms", len(state.saved_rooms), (SAVED_ROOM_COUNT,))
        for room in {state.room, state.saved_room, *state.saved_rooms}:
            validate_value("a room", room, range(len(self.tables.headings)))

    def repair_state(self, state: AdamsState) -> None:
        """No field depends on the database."""

    def compute_score(self, state: AdamsState) -> int:
        return opcodes.count_stored_treasures(state)[1]

    def list_inventory(self, state: AdamsState) -> list[str]:
        return state.list_item_names(CARRIED)

    def describe_room(self, state: AdamsState) -> str:
        return turn.strip_output(state.describe_room())

    def has_pending_question(self, state: AdamsState) -> bool:
        return False

    def list_words(self) -> WordLists:
        nouns = [word for number, word in select_spellings(self.tables.nouns).items() if number > len(DIRECTIONS)]
        return WordLists([*map(str.lower, DIRECTIONS)], list(select_spellings(self.tables.verbs).values()), nouns)

    def has_word(self, word: str) -> bool:
        key = self.tables.database.truncate_word(word)
        return key in self.tables.verbs or key in self.tables.nouns


def select_spellings(numbers: Mapping[str, int]) -> dict[int, str]:
    """Map each word number to its first spelling that is not padding."""
    return dict(
        sorted({number: word.lower() for word, number in reversed([*numbers.items()]) if word.strip(" .")}.items())
    )
