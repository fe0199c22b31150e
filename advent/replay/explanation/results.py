"""What the tracker reports about a turn."""

from enum import StrEnum, auto
from math import prod

import attrs

from advent.engine.branching import Draw
from advent.engine.state import GameState
from advent.replay.tracing import Trace


class Verdict(StrEnum):
    EXACT = auto()
    WORDING = auto()  # only case, spacing or punctuation differs
    BEHAVIOUR = auto()  # no draws give the reply
    UNKNOWN = auto()  # none of the draws that were tried gives it, but a limit cut the enumeration short


@attrs.define(eq=False)
class Outcome:
    """One way in which the original could play a turn."""

    reply: str
    state: GameState  # after the turn; do not modify it
    # The start and end rooms, the travel rows tried and whether each was taken, and the data lines of the texts.
    trace: Trace
    draws: list[Draw]  # those of travel rows and other rules; wandering creatures' choices have no probability

    @property
    def probability(self) -> float:
        """The probability of `draws`, given the state before the turn and what the creatures did."""
        return prod(draw.probability for draw in self.draws)


@attrs.frozen
class Explanation:
    verdict: Verdict
    actual: str  # the observed reply
    # Never empty. Those that explain `actual`, or else the nearest. Several mean that the reply is ambiguous.
    outcomes: list[Outcome]

    @property
    def expected(self) -> str:
        """The original's reply that is nearest to `actual`."""
        return self.outcomes[0].reply

    @property
    def is_explained(self) -> bool:
        return self.verdict in (Verdict.EXACT, Verdict.WORDING)
