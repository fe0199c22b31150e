"""The stages of a run: games without a plan, games with one, and the reproductions that are left.

A stage is measured in turns. The clock only cuts one short, so that the next has its share of the time limit.
"""

import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from queue import Empty

from advent.conformance.planning import run_planner
from advent.conformance.runner import ConformanceRun
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.search.work import Work
from advent.worker_pool import WorkerPool

UNPLANNED_TURN_COUNT = 10_000  # a quick program plays these in about the time that the planner takes
POLL_SECONDS = 0.1

# The shares of the time limit at which a stage is cut short, if the next one has anything to do.
UNPLANNED_DEADLINE = 0.15
GAMES_DEADLINE = 0.85
FINAL_DEADLINE = 1


def play_for_duration(
    run: ConformanceRun, time_limit: float, get_time: Callable[[], float] = time.monotonic
) -> Generator[float]:
    """Play for at most `time_limit` seconds, and yield the elapsed time after each turn or reproduction."""
    start_time = get_time()

    def is_past(share: float) -> bool:
        return get_time() - start_time >= share * time_limit

    with run, closing(_play_games(run, is_past)) as turns:
        for _ in turns:
            yield get_time() - start_time
            if is_past(GAMES_DEADLINE if run.findings.has_queued_difference else FINAL_DEADLINE):
                break
        while run.findings.has_queued_difference and not is_past(FINAL_DEADLINE):
            run.findings.reproduce_next()
            yield get_time() - start_time


def _play_games(run: ConformanceRun, is_past: Callable[[float], bool]) -> Work:
    if isinstance(run.model, TreasureHuntModel):
        yield from _play_until_planned(run, is_past)
    yield from run.play_games()


def _play_until_planned(run: ConformanceRun, is_past: Callable[[float], bool]) -> Work:
    """Play without a plan while a worker process makes one, and then adopt it."""
    run.is_planning = True
    with WorkerPool("planner", [partial(run_planner, run.cave)], worker_count=1) as planner:
        for _ in islice(run.play_games(), UNPLANNED_TURN_COUNT):
            yield
            if is_past(UNPLANNED_DEADLINE) and planner.has_result():
                break
        while run.is_planning:
            with suppress(Empty):
                run.selector.adopt_plan(planner.get_result(POLL_SECONDS))
                run.is_planning = False
            yield
