"""Runs a turn once for each sequence of draws that it can make, in place of a random generator."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import prod
from typing import Self, override

import attrs

from advent.engine.rng import Rng
from advent.engine.state import GameState

type BranchPath = tuple[int, ...]  # the index of the option that each choice takes; later choices take their first

CERTAIN_PERCENT = 100
EVEN_PERCENT = 50


@attrs.frozen
class Draw:
    value: int  # for a percentage chance, whether it passed
    probability: float  # of `value`


@attrs.define(eq=False)  # never modified, but a frozen class is slower to instantiate
class Branch[S: GameState]:
    """One way in which a turn can go."""

    path: BranchPath
    state: S
    reply: str
    draws: list[Draw]  # those that have several results and a known probability

    @property
    def probability(self) -> float:
        return prod(draw.probability for draw in self.draws)


class BranchingRng(Rng):
    """Stands in for every generator, and makes the choices that `start_branch` has set.

    A percentage chance of at least `min_passing_percent` passes in its first option, and a lower one fails.
    `may_print` returns False for a text that an observed reply lacks, so that options which print it are skipped.
    """

    __slots__ = ("_is_recording", "_min_passing_percent", "_path", "draws", "may_print", "option_counts")

    def __init__(
        self, min_passing_percent: int = EVEN_PERCENT, may_print: Callable[[str], bool] = lambda text: True
    ) -> None:
        super().__init__(0)
        self._min_passing_percent = min_passing_percent
        self._is_recording = True
        self.may_print = may_print
        self.start_branch()

    def start_branch(self, path: BranchPath = ()) -> None:
        """Make the next choices follow `path`, and discard the record of the earlier ones."""
        self._path = path
        self.option_counts: list[int] = []  # of each choice since this call
        self.draws: list[Draw] = []

    def choose_option[T](self, options: Sequence[T]) -> T:
        """Return one of `options`, whose probabilities are unknown."""
        if len(options) == 1:
            return options[0]
        depth = len(self.option_counts)
        self.option_counts.append(len(options))
        return options[self._path[depth] if depth < len(self._path) else 0]

    def choose_event(self, *texts: str) -> bool:
        """Return whether an optional event happens. It has no effect unless it prints one of `texts`."""
        return any(map(self.may_print, texts)) and self.choose_option((False, True))

    @contextmanager
    def omit_draws(self) -> Iterator[None]:
        """Leave the enclosed draws out of `draws`, because they depend on a choice of unknown probability."""
        self._is_recording = False
        yield
        self._is_recording = True

    @override
    def draw_integer(self, limit: int) -> int:
        value = self.choose_option(range(limit))
        if limit > 1 and self._is_recording:
            self.draws.append(Draw(value, 1 / limit))
        return value

    @override
    def draw_percent_chance(self, percent: int) -> bool:
        if not 0 < percent < CERTAIN_PERCENT:
            return percent > 0
        passes_first = percent >= self._min_passing_percent
        has_passed = self.choose_option((passes_first, not passes_first))
        if self._is_recording:
            result_percent = percent if has_passed else CERTAIN_PERCENT - percent
            self.draws.append(Draw(has_passed, result_percent / CERTAIN_PERCENT))
        return has_passed

    draw_strict_percent_chance = draw_percent_chance

    @override
    def discard_draw(self) -> None:
        pass

    def skip_draws(self, draw_count: int) -> Self:
        return self

    @override
    def copy(self) -> Self:
        """Return this generator, so that `start_branch` applies to every copy of a state."""
        return self


def iterate_branches[S: GameState](
    start: S, play_turn: Callable[[S], str], rng: BranchingRng | None = None
) -> Iterator[Branch[S]]:
    """Run `play_turn` on a copy of `start` for each sequence of choices, and yield each result.

    Branches that depart from fewer first options come first. There may be very many, so callers set a limit.
    """
    rng = rng or BranchingRng()
    pending_paths: deque[Iterator[BranchPath]] = deque([iter([()])])
    while pending_paths:
        for path in pending_paths.popleft():
            state = start.copy()
            state.rng = rng
            rng.start_branch(path)
            reply = play_turn(state)
            if len(rng.option_counts) > len(path):
                pending_paths.append(_iterate_deviations(path, rng.option_counts))
            yield Branch(path, state, reply, rng.draws)


def _iterate_deviations(path: BranchPath, option_counts: list[int]) -> Iterator[BranchPath]:
    """Yield each path that follows `path`, and then takes another option than the first in one later choice."""
    for option_count in option_counts[len(path) :]:
        for index in range(1, option_count):
            yield *path, index
        path = *path, 0
