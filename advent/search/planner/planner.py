"""The planner's schedule: discover the cave, build a plan, shorten it, play it, and repeat with more effort."""

import gc
from collections.abc import Generator, Iterator
from itertools import count, islice
from random import Random

import attrs

from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.search.history import Attempt, Opening, play_opening
from advent.search.planner.beam_search import BeamSearchExecutor
from advent.search.planner.discovery import Discovery
from advent.search.planner.optimizer import Optimizer
from advent.search.planner.positions import Plan
from advent.search.planner.simulator import Simulator
from advent.search.work import Work

# Building ends after a number of stalls. A stall is a number of units of work in which the plan has not grown.
TASKS_PER_STALL_UNIT = 3  # of the library
MAX_STALL_LENGTH = 20
STALL_LIMIT = 8  # in the first round
STALL_LIMIT_WITH_ALL_TREASURES = 3
MAX_STALL_FACTOR = 3  # for a later round
REFINEMENT_INTERVAL = 4  # rounds; while no plan has the full score, the others build a new one

PREVIEW_WIDTH = 12  # of the beam, for a plan that is still being built
BEAM_WIDTH = 60  # in the first round
MAX_BEAM_WIDTH = 2000
MAX_EFFORT = 32

START_TEMPERATURE = 2.0  # turns
END_TEMPERATURE = 0.2
SQUARED_TASKS_PER_WORK_UNIT = 8  # of shortening: a plan of n tasks has about n * n neighbors
LIGHT_MARGIN = 0.07  # of the light, for the turns that adversaries add
MAX_LIGHT_SAVING_WORK = 400


@attrs.frozen
class StageBudget:
    """The units of work between two previews, which are games that follow the unfinished plan."""

    discovery: int | None  # None finishes discovery first
    building: int


THOROUGH = StageBudget(discovery=None, building=200)


class Planner:
    """Discovery starts at `start`, and serves every later search. A new planner is needed for a room that it lacks."""

    def __init__(self, model: TreasureHuntModel, start: CaveState, budget: StageBudget = THOROUGH) -> None:
        self.simulator = Simulator(model)
        self.discovery = Discovery(self.simulator, self.simulator.relax_state(start))
        self._model = model
        self._budget = budget
        self._probes = self.discovery.explore_cave()

    def search_games(
        self, opening: Opening[CaveState], search_seed: int, may_choose_seed: bool = False
    ) -> Iterator[Attempt | None]:
        """Search endlessly from `opening`, and yield after each unit of work: None, or a game that has been played.

        With `may_choose_seed`, `opening` is a new game's, and the beam also starts from those of other seeds.
        """
        rng = Random(search_seed)
        best: Optimizer | None = None
        effort = 0
        for round_index in count():
            # A plan that has spoiled a puzzle is rarely repaired, so an incomplete one gives way to new ones.
            is_incomplete = best is None or best.best_plan.score < self._model.rules.max_score
            if best is None or (is_incomplete and round_index % REFINEMENT_INTERVAL):
                optimizer = yield from self.build_plan(opening, rng, min(1 + round_index, MAX_STALL_FACTOR))
                yield from optimizer.append_ending()
                if best and optimizer.best_plan.score <= best.best_plan.score:
                    _release_memory(optimizer)
                    continue
                best = optimizer
                effort = 0

            yield from _shorten_plan(best, effort)
            plan = yield from self._save_light(best, opening.state)
            width = min(BEAM_WIDTH * max(2 * effort, 1), MAX_BEAM_WIDTH)
            openings = [opening, *self._draw_openings(rng, width if may_choose_seed else 0)]
            yield (yield from BeamSearchExecutor(best.graph, width).play_plan(plan, openings))
            _release_memory(best)
            effort = min(max(2 * effort, 1), MAX_EFFORT)

    def build_plan(
        self, opening: Opening[CaveState], rng: Random, stall_factor: int = 1
    ) -> Generator[Attempt | None, None, Optimizer]:
        """Return an optimizer whose plan, without an ending, has stopped growing. Yield previews on the way.

        A higher `stall_factor` tries for longer.
        """
        start = self.simulator.relax_state(opening.state)
        optimizer: Optimizer | None = None
        building: Work = _do_nothing()
        previewed_plan = None
        while True:
            probe_count = yield from _count_work(self._probes, self._budget.discovery)
            if optimizer is None or probe_count:
                tasks = optimizer.plan.tasks if optimizer else []
                optimizer = Optimizer(self.simulator, self.discovery, start, rng.getrandbits(32))
                optimizer.propose_tasks(tasks)
                building = _extend_until_stalled(optimizer, STALL_LIMIT * stall_factor)

            building_count = yield from _count_work(building, self._budget.building)
            if building_count < self._budget.building and probe_count != self._budget.discovery:
                return optimizer

            if previewed_plan is None or optimizer.best_plan.score > previewed_plan.score:
                previewed_plan = yield from optimizer.prune_plan(optimizer.best_plan)
                executor = BeamSearchExecutor(optimizer.graph, PREVIEW_WIDTH)
                yield (yield from executor.play_plan(optimizer.append_recovery(previewed_plan), [opening]))

    def _save_light(self, optimizer: Optimizer, start: CaveState) -> Work[Plan]:
        """Return the best plan, changed so that the light lasts if possible.

        The optimizer keeps its own plan, because one with dark stretches is hard to reorder.
        """
        light_budget = self._model.get_light_left(start) * (1 - LIGHT_MARGIN)
        limited = optimizer.limit_light(light_budget)
        for _ in range(MAX_LIGHT_SAVING_WORK):
            if limited.best_plan.light_cost <= light_budget:
                break
            limited.shorten_plan(END_TEMPERATURE)
            yield
        return limited.best_plan

    def _draw_openings(self, rng: Random, opening_count: int) -> list[Opening[CaveState]]:
        rules = self._model.rules
        seeds = rng.choices(rules.rng_type.get_valid_states(), k=opening_count)
        return [play_opening(rules, seed) for seed in seeds]


def _extend_until_stalled(optimizer: Optimizer, stall_limit: int) -> Work:
    stall_length = min(1 + len(optimizer.library.tasks) // TASKS_PER_STALL_UNIT, MAX_STALL_LENGTH)
    idle_count = 0  # units of work since the plan last grew
    while True:
        idle_count = 0 if optimizer.extend_plan() else idle_count + 1
        yield
        if idle_count and idle_count % stall_length == 0:
            stall_count = idle_count // stall_length
            if stall_count >= (STALL_LIMIT_WITH_ALL_TREASURES if optimizer.has_all_treasures() else stall_limit):
                return
            optimizer.redraw_rewarded_milestones()


def _shorten_plan(optimizer: Optimizer, effort: int) -> Work:
    work_count = effort * (1 + len(optimizer.best_plan.tasks) ** 2 // SQUARED_TASKS_PER_WORK_UNIT)
    for index in range(work_count):
        optimizer.shorten_plan(START_TEMPERATURE + (END_TEMPERATURE - START_TEMPERATURE) * index / work_count)
        yield


def _count_work(work: Work, limit: int | None) -> Work[int]:
    """Continue `work` for at most `limit` units, and return their number."""
    work_count = 0
    for _ in islice(work, limit):
        work_count += 1
        yield
    return work_count


def _do_nothing() -> Work:
    yield from ()


def _release_memory(optimizer: Optimizer) -> None:
    """Free the caches of a round, which are large and cyclic."""
    optimizer.graph.clear_results()
    gc.collect()
