"""Scott Adams databases behind the `Rules` interface."""

from collections.abc import Mapping
from typing import cast, override

from advent.editions.adams import opcodes, turn
from advent.editions.adams.analysis import DatabaseAnalysis
from advent.editions.adams.builder import build_tables
from advent.editions.adams.database import DIRECTIONS, TREASURE_PREFIX, Database
from advent.editions.adams.state import ALTERNATE_COUNTER_COUNT, FLAG_COUNT, SAVED_ROOM_COUNT, AdamsState
from advent.engine.fields import validate_value
from advent.engine.instrumentation import Instrumentation
from advent.engine.rng import Woods1995Rng
from advent.engine.rules import Rules, WordLists
from advent.engine.state import build_state_class
from advent.model.cave import Cave
from advent.model.travel import CARRIED

MAX_SCORE = 100
COMPASS_COMMANDS = tuple(direction.lower() for direction in DIRECTIONS)

_STATE_CLASS = build_state_class(AdamsState)


class AdamsRules(Rules[AdamsState]):
    process_command = staticmethod(turn.process_command)

    def __init__(self, cave: Cave, instrumentation: Instrumentation) -> None:
        database = cast(DatabaseAnalysis, cave.program).database
        self.cave = cave
        self.tables = build_tables(database, instrumentation)
        self.rng_type = instrumentation.wrap_rng(Woods1995Rng)
        self.max_score = MAX_SCORE if database.treasures else 0

        state = _STATE_CLASS()
        state.tables = self.tables
        state.rng = Woods1995Rng(0)
        state.room = database.start
        state.item_locations = self.tables.initial_locations
        state.light_time = database.light_time
        self.initial_state = state

        self.item_count = len(state.item_locations)
        # An item may start in a room that does not exist, and actions can move another there.
        self.room_count = max(len(database.rooms), max(state.item_locations) + 1)

    @override
    def itemize_max_score(self) -> dict[str, int]:
        return {"treasures": self.max_score} if self.max_score else {}

    @override
    def itemize_score(self, state: AdamsState) -> dict[str, int]:
        return {"treasures": self.compute_score(state)}

    @override
    def map_unearned_points(self, state: AdamsState) -> dict[int, int]:
        database = state.tables.database
        treasures = list_treasures(database)
        return {
            item: MAX_SCORE // len(treasures) for item in treasures if state.item_locations[item] != database.treasury
        }

    @override
    def run_opening(self, state: AdamsState) -> str:
        state.redraw_room()
        turn.run_automatic_actions(state)
        return turn.flush_output(state)

    @override
    def restore_state(self, state: AdamsState) -> None:
        validate_value("the number of flags", len(state.flags), (FLAG_COUNT,))
        validate_value("the number of counters", len(state.alternate_counters), (ALTERNATE_COUNTER_COUNT,))
        validate_value("the number of saved rooms", len(state.saved_rooms), (SAVED_ROOM_COUNT,))
        for room in {state.room, state.saved_room, *state.saved_rooms}:
            validate_value("a room", room, range(len(self.tables.headings)))

    @override
    def repair_state(self, state: AdamsState) -> None:
        """Do nothing, since no field depends on the database."""

    @override
    def compute_score(self, state: AdamsState) -> int:
        _, percentage = opcodes.count_stored_treasures(state)
        return percentage

    @override
    def list_inventory(self, state: AdamsState) -> list[str]:
        return state.list_item_names(CARRIED)

    @override
    def describe_room(self, state: AdamsState) -> str:
        return turn.strip_output(state.describe_room())

    @override
    def has_pending_question(self, state: AdamsState) -> bool:
        return False

    @override
    def list_words(self) -> WordLists:
        nouns = [word for number, word in select_spellings(self.tables.nouns).items() if number > len(DIRECTIONS)]
        verbs = list(select_spellings(self.tables.verbs).values())
        return WordLists(list(COMPASS_COMMANDS), verbs, nouns)

    @override
    def has_word(self, word: str) -> bool:
        key = self.tables.database.truncate_word(word)
        return key in self.tables.verbs or key in self.tables.nouns


def list_treasures(database: Database) -> list[int]:
    return [item for item, record in enumerate(database.items) if record.name.startswith(TREASURE_PREFIX)]


def select_spellings(numbers: Mapping[str, int]) -> dict[int, str]:
    """Map each word number, in order, to its first spelling that can be typed as one word and is not padding."""
    spellings: dict[int, str] = {}
    for word, number in numbers.items():
        if word.strip(".") and word.split() == [word]:
            spellings.setdefault(number, word.lower())
    return dict(sorted(spellings.items()))
