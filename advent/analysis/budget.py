"""The limit on the work of decoding a travel table, whose outcomes can be exponential in its rows."""

from fractions import Fraction

from advent.errors import AdventError
from advent.model.cave import Cave

BASE_STEP_COUNT = 100_000
STEPS_PER_RULE = 50
BITS_PER_STEP = 256  # of a probability's denominator


class StepBudget:
    def __init__(self, cave: Cave, activity: str) -> None:
        self._cave, self._activity = cave, activity
        self._limit = self._remaining_count = BASE_STEP_COUNT + STEPS_PER_RULE * len(cave.travel_rules)

    def charge_outcome(self, room: int, condition_count: int, probability: Fraction) -> None:
        """Count the steps that one outcome in `room` takes. Raise AdventError beyond the limit."""
        self._remaining_count -= 1 + condition_count + probability.denominator.bit_length() // BITS_PER_STEP
        if self._remaining_count < 0:
            line = next(rule.line for rule in self._cave.travel_rules if rule.room == room)
            raise AdventError(
                f"{self._cave.path}:{line}: room {room}: {self._activity} exceeds the limit of {self._limit:,} steps "
                "for a travel table of this size; use fewer consecutive rows that depend on objects or chance"
            )
