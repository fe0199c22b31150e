"""How a search counts its work.

A search is a generator that yields after each unit of work, which is a fixed amount that takes a few milliseconds.
Its caller limits it by counting units, and may suspend it between any two. No search reads a clock.
"""

from collections.abc import Generator
from gc import set_threshold

type Work[Result = None] = Generator[None, None, Result]

_GC_THRESHOLDS = 200_000, 50, 100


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
