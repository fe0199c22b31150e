"""The original programs' random number generators.

A seed is a generator's state before its first draw. Any other integer is mapped to a valid state.
"""

from functools import cache
from typing import Self

STATE_COUNT = 1 << 20  # of both of Woods's generators


class Rng:
    """Base class. All of a generator's own state is one integer."""

    __slots__ = ("checksum", "state")

    def __init__(self, state: int) -> None:
        self.state = state
        self.checksum = 0  # of the game, for a generator that depends on it; 0 until its rules set it

    @classmethod
    def get_valid_states(cls) -> range:
        raise NotImplementedError

    @classmethod
    def from_seed(cls, seed: int) -> Self:
        states = cls.get_valid_states()
        return cls(states[(seed - states.start) % len(states)])

    def draw_integer(self, limit: int) -> int:
        """Return an integer from 0 to `limit` - 1."""
        raise NotImplementedError

    def draw_percent_chance(self, percent: int) -> bool:
        return self.draw_integer(100) < percent

    def discard_draw(self) -> None:
        self.draw_integer(1)

    def copy(self) -> Self:
        return type(self)(self.state)


class LinearRng(Rng):
    """A linear generator modulo STATE_COUNT, which can skip any number of draws in one multiplication."""

    __slots__ = ()

    @classmethod
    @cache
    def compute_jump_coefficients(cls, draw_count: int) -> tuple[int, int]:
        """Return (slope, offset): the state after `draw_count` draws is (slope * state + offset) % STATE_COUNT."""
        if draw_count > 1:
            slope, offset = cls.compute_jump_coefficients(draw_count // 2)
            next_slope, next_offset = cls.compute_jump_coefficients(draw_count - draw_count // 2)
            return slope * next_slope % STATE_COUNT, (offset * next_slope + next_offset) % STATE_COUNT
        zero, one = cls(0), cls(1)
        for rng in (zero, one) * draw_count:
            rng.draw_integer(1)
        return one.state - zero.state, zero.state

    def skip_draws(self, draw_count: int) -> Self:
        """Return a new generator, `draw_count` draws ahead of this one."""
        slope, offset = self.compute_jump_coefficients(draw_count)
        return type(self)((slope * self.state + offset) % STATE_COUNT)


class Woods1977Rng(LinearRng):
    """Multiplicative. An even state would shorten its cycle, and 0 would stop it."""

    __slots__ = ()

    @classmethod
    def get_valid_states(cls) -> range:
        return range(1, STATE_COUNT, 2)

    @classmethod
    def from_seed(cls, seed: int) -> Self:
        # An even seed is offset by half the modulus, so that 2 and 3 are different games.
        return cls((seed if seed % 2 else seed + STATE_COUNT // 2 + 1) % STATE_COUNT)

    def draw_integer(self, limit: int) -> int:
        self.state = state = self.state * 1021 & 0xFFFFF
        return limit * state >> 20

    def discard_draw(self) -> None:
        self.state = self.state * 1021 & 0xFFFFF  # two of the 350's three draws in a turn are discarded


class Woods1995Rng(LinearRng):
    """Linear congruential. Scott Adams games use it too."""

    __slots__ = ()

    @classmethod
    def get_valid_states(cls) -> range:
        return range(STATE_COUNT)

    def draw_integer(self, limit: int) -> int:
        self.state = state = (self.state * 1093 + 221587) & 0xFFFFF
        return limit * state >> 20


_PRIME = (1 << 31) - 1
_MANTISSA_BIT_COUNT = 27


def _truncate_to_single_precision(fraction: int) -> int:
    """Return a 31-bit fraction as a PDP-10 float holds it."""
    excess_bit_count = fraction.bit_length() - _MANTISSA_BIT_COUNT
    return fraction >> excess_bit_count << excess_bit_count if excess_bit_count > 0 else fraction


# A constant keeps 27 bits too, which for a small one extend below the 31 of a draw.
_THRESHOLDS = [_truncate_to_single_precision((percent << 39) // 100) / 256 for percent in range(101)]


class FortranRng(Rng):
    """RAN from the PDP-10 FORTRAN library, whose result Crowther compared with decimal constants."""

    __slots__ = ()

    @classmethod
    def get_valid_states(cls) -> range:
        return range(1, _PRIME)

    def draw_fraction(self) -> int:
        """Return the numerator of a fraction of 2**31."""
        self.state = state = self.state * 630360016 % _PRIME
        return _truncate_to_single_precision(state)

    def draw_percent_chance(self, percent: int) -> bool:
        return self.draw_fraction() <= _THRESHOLDS[percent]

    def draw_strict_percent_chance(self, percent: int) -> bool:
        """As `draw_percent_chance`, but a draw equal to the threshold fails."""
        return self.draw_fraction() < _THRESHOLDS[percent]
