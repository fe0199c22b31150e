"""What a search is asked for, and how much work it may do."""

from functools import cached_property
from math import inf

import attrs

from advent.editions.registry import create_search_model, get_rules
from advent.engine.search_model import SearchModel
from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave

DEFAULT_SEED = 1

# In seconds. With start-up and the final check, a command ends within two and ten minutes.
DEFAULT_TIME_LIMIT = 115
LONG_TIME_LIMIT = 590
LARGE_ROOM_COUNT = 150  # a cave with more rooms gets LONG_TIME_LIMIT
SHORTENING_SECONDS_PER_ROOM = 5
# An idle machine does more than this, so the work limit normally ends a search before its time limit does.
WORK_UNITS_PER_SECOND = 70


@attrs.frozen
class Problem:
    cave: Cave
    seed: int | None = None  # None for DEFAULT_SEED or, with `is_shortest`, for any
    goal: str | None = None  # text that a reply must contain; None for a win
    is_shortest: bool = False
    time_limit: float | None = None  # in seconds; None for the default
    work_limit: int | None = None  # the units of each worker; None for the default

    def __attrs_post_init__(self) -> None:
        self.start_game()  # validates the seed
        if self.goal is None and not self.model.can_be_won():
            raise AdventError(
                f"{self.cave.path}: this game has no score; name words of the winning reply with --goal TEXT"
            )
        if self.goal is not None and not self.goal.strip():
            raise AdventError("the goal is empty; name words of the winning reply, or omit it to search for a win")
        if self.time_limit is not None and not 0 < self.time_limit < inf:
            raise AdventError(f"the time limit must be a finite number of seconds above 0, got {self.time_limit}")

    @cached_property
    def model(self) -> SearchModel:
        return create_search_model(get_rules(self.cave), self.goal)

    def start_game(self) -> Game:
        return Game(self.cave, DEFAULT_SEED if self.seed is None else self.seed)

    def is_solved_by(self, game: Game) -> bool:
        """Return whether the last reply of `game` contains the goal or, if there is none, `game` is won."""
        has_full_score = self.goal is None and 0 < game.max_score <= game.score
        return has_full_score or self.model.is_goal(game.state, game.output)

    def get_time_limit(self) -> float:
        return self._get_default_time_limit() if self.time_limit is None else self.time_limit

    def get_work_limit(self) -> int:
        """Return the units of work after which each worker stops. A time limit above the default raises it."""
        if self.work_limit is not None:
            return self.work_limit
        return round(WORK_UNITS_PER_SECOND * max(self.get_time_limit(), self._get_default_time_limit()))

    def _get_default_time_limit(self) -> int:
        room_count = len(self.cave.rooms)
        if self.is_shortest:  # the search always does all its work, so a small game gets little
            return min(SHORTENING_SECONDS_PER_ROOM * room_count, LONG_TIME_LIMIT)
        return LONG_TIME_LIMIT if room_count > LARGE_ROOM_COUNT else DEFAULT_TIME_LIMIT
