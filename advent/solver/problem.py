"""What a search is asked for, and how long it may take."""

from functools import cached_property
from math import inf
from typing import Any

import attrs

from advent.editions.registry import get_rules, get_spec
from advent.engine.search_space import SearchSpace
from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave

DEFAULT_SEED = 1
# In seconds. With start-up and the final check, a command ends within two and ten minutes.
DEFAULT_TIME_LIMIT, LONG_TIME_LIMIT = 115, 590
LARGE_ROOM_COUNT = 150  # a cave with more rooms gets LONG_TIME_LIMIT
SHORTENING_SECONDS_PER_ROOM = 5


@attrs.frozen
class Problem:
    cave: Cave
    seed: int | None = None  # None for DEFAULT_SEED or, with `is_shortest`, for any
    goal: str | None = None  # text that a reply must contain; None for a win
    is_shortest: bool = False
    time_limit: float | None = None  # in seconds; None for the default

    def __attrs_post_init__(self) -> None:
        max_score = self.start_game().max_score
        if self.goal is None and not max_score and not get_spec(self.cave).has_actions:
            raise AdventError(
                f"{self.cave.path}: this game has no score; name words of the winning reply with --goal TEXT"
            )
        if self.goal is not None and not self.goal.strip():
            raise AdventError("the goal is empty; name words of the winning reply, or omit it to search for a win")
        if self.time_limit is not None and not 0 < self.time_limit < inf:
            raise AdventError(f"the time limit must be a finite number of seconds above 0, got {self.time_limit}")

    def start_game(self) -> Game:
        return Game(self.cave, DEFAULT_SEED if self.seed is None else self.seed)

    def is_solved_by(self, game: Game) -> bool:
        """Return whether the last reply of `game` contains the goal or, if there is none, `game` is won."""
        has_full_score = self.goal is None and 0 < game.max_score <= game.score
        return has_full_score or self.search_space.is_goal(game._state, game.output)

    @cached_property
    def search_space(self) -> SearchSpace[Any]:
        return get_spec(self.cave).create_search_space(get_rules(self.cave), self.goal)

    def get_time_limit(self) -> float:
        if self.time_limit is not None:
            return self.time_limit
        room_count = len(self.cave.rooms)
        if self.is_shortest:  # the search always runs to the limit, so a small game gets a short one
            return min(SHORTENING_SECONDS_PER_ROOM * room_count, LONG_TIME_LIMIT)
        return LONG_TIME_LIMIT if room_count > LARGE_ROOM_COUNT else DEFAULT_TIME_LIMIT
