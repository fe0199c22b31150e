"""The interface between `Game` and an edition."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import NamedTuple
lazy from datetime import datetime

from advent.engine.rng import Rng
from advent.engine.state import GameState
from advent.model.cave import Cave

MAX_COMMAND_LENGTH = 255  # the rest of a line is ignored
MAX_PARSE_CACHE_SIZE = 10_000


class WordLists(NamedTuple):
    """One spelling for each meaning."""

    motions: list[str]
    verbs: list[str]
    nouns: list[str]


class Clock[StateT: GameState](ABC):
    """The part of an edition's rules that depends on the time of day. `Game` documents each method."""

    @abstractmethod
    def get_time(self, state: StateT) -> datetime | None: ...

    @abstractmethod
    def set_time(self, state: StateT, time: datetime) -> None: ...

    @abstractmethod
    def begin_session(self, state: StateT) -> None: ...

    @abstractmethod
    def is_suspended(self, state: StateT) -> bool: ...

    @abstractmethod
    def get_new_settings(self, state: StateT) -> str: ...


class Rules[StateT: GameState](ABC):
    """An edition's rules, compiled for one cave and shared by all its games."""

    cave: Cave
    rng_type: type[Rng]
    initial_state: StateT  # before the first draw; never modified
    item_count = 0  # entries of a table from this index on are placeholders, and are not saved
    room_count: int  # the length of a table by room
    max_score: int
    points_for_finding = 0  # a treasure
    clock: Clock[StateT] | None = None  # only if the game depends on the time of day

    def start_game(self, rng: Rng, time: datetime | None = None) -> tuple[StateT, str]:
        """Return a new game's state and its opening text."""
        state = self.initial_state.copy()
        state.rng = rng
        if time is not None and self.clock:
            self.clock.set_time(state, time)
        return state, self.run_opening(state)

    def itemize_max_score(self) -> dict[str, int]:
        """Return the terms of `max_score` by name."""
        return {}

    def itemize_score(self, state: StateT) -> dict[str, int]:
        return {}

    def map_unearned_points(self, state: StateT) -> dict[int, int]:
        """Return the points that each treasure would still add, for those that are not stored intact."""
        return {}

    @abstractmethod
    def run_opening(self, state: StateT) -> str: ...

    @abstractmethod
    def process_command(self, state: StateT, line: str) -> str:
        """Apply one line of input to `state`, and return the reply."""

    def restore_state(self, state: StateT) -> None:
        """Validate a state that was read from a save, beyond its field declarations, and set its derived fields."""
        return

    def repair_state(self, state: StateT) -> None:
        """Recompute the fields that depend on the cave, in a state that was saved before the cave was edited.

        This runs before `restore_state`, so only the field declarations have been validated.
        """
        return

    @abstractmethod
    def compute_score(self, state: StateT) -> int: ...

    def list_inventory(self, state: StateT) -> list[str]:
        return []

    @abstractmethod
    def describe_room(self, state: StateT) -> str:
        """Return the room as the player would see it now, without changing `state`."""

    def has_pending_question(self, state: StateT) -> bool:
        return False

    @abstractmethod
    def list_words(self) -> WordLists: ...

    @abstractmethod
    def has_word(self, word: str) -> bool: ...

    def list_recorded_keys(self, state: StateT) -> list[str]:
        """Return the `key` of each rule in the TOML file that has scored or used its one run."""
        return []

    def get_state_key(self, state: StateT) -> Hashable:
        """Return a value that is equal for equal world states, whatever the generator and the turn count."""
        return state.get_key(self.item_count)
