"""How a search counts its work.

A search is a generator that yields after each unit of work, which is a fixed amount that takes 5 to 10 milliseconds.
Its caller limits it by counting units, and may suspend it between any two. No search reads a clock.
"""

from collections.abc import Generator
from gc import set_threshold

type Work[Result = None] = Generator[None, None, Result]

STEPS_PER_UNIT = 800
_GC_THRESHOLDS = 200_000, 50, 100


class WorkMeter:
    """Adds up steps of unequal size into units of work. A step is about what one turn of a game takes."""

    def __init__(self) -> None:
        self.step_count = 0  # that have not been reported yet

    def report_work(self) -> Work:
        """Yield once for each whole unit that has been done since the last call."""
        while self.step_count >= STEPS_PER_UNIT:
            self.step_count -= STEPS_PER_UNIT
            yield


def run_to_end[Result](work: Generator[object, None, Result]) -> Result:
    """Do all of `work`, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result


def reduce_garbage_collection() -> None:
    """Make the collector run rarely in this process, because a search keeps millions of objects with few cycles."""
    set_threshold(*_GC_THRESHOLDS)
