"""The planner's schedule: discover the cave, build a plan, shorten it, play it, and repeat with more effort."""

from collections.abc import Generator, Iterator
from itertools import count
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
from advent.search.planner.tasks import Task
from advent.search.work import Work

BATCH_SIZE = 20  # changes to a plan

# Building ends after a number of stalls. A stall is a number of batches in which the plan has not grown.
TASKS_PER_STALL_BATCH = 3  # of the library
MAX_STALL_LENGTH = 20
STALL_LIMIT = 8  # in the first round
STALL_LIMIT_WITH_ALL_TREASURES = 1
MAX_STALL_FACTOR = 3  # for a later round
REFINEMENT_INTERVAL = 4  # rounds; while no plan has the full score, the others build a new one

# The effort of a round is 0 for a new plan, and then 1, 2, 4 and so on.
MAX_EFFORT = 256
CHANGES_PER_TASK_PAIR = 0.25  # of shortening, for each unit of effort
BEAM_WIDTH_PER_EFFORT = 12
MIN_BEAM_WIDTH = 32
MAX_BEAM_WIDTH = 2000
PREVIEW_WIDTH = 12  # for a plan that is unfinished, or whose light would not last

START_TEMPERATURE = 2.0  # turns
END_TEMPERATURE = 0.2
# Adversaries add turns, so a plan may use only a fraction of the light.
TARGET_LIGHT_FRACTION = 0.86
MAX_LIGHT_FRACTION = 0.94
MAX_DARKENING_BATCH_COUNT = 15  # in a round


@attrs.frozen
class StageBudget:
    """The units of work between two previews, which are games that follow the unfinished plan."""

    discovery: int | None  # None finishes discovery first
    building: int


DEFAULT_STAGE_BUDGET = StageBudget(discovery=None, building=300)


class Planner:
    """Searches for games of a treasure hunt.

    Discovery starts at `start`, and serves every later search. A new planner is needed for a room that it lacks.
    """

    def __init__(self, model: TreasureHuntModel, start: CaveState, budget: StageBudget = DEFAULT_STAGE_BUDGET) -> None:
        self._simulator = Simulator(model)
        discovery = Discovery(self._simulator, self._simulator.relax_state(start))
        self.knowledge = discovery.knowledge
        self._model = model
        self._budget = budget
        self._probes = discovery.explore_cave()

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
                    optimizer.graph.release_memory()
                    continue
                best = optimizer
                effort = 0

            attempt = yield from self._refine_plan(best, opening, effort, rng if may_choose_seed else None)
            yield attempt
            best.graph.release_memory()
            effort = min(max(2 * effort, 1), MAX_EFFORT)

    def build_plan(
        self, opening: Opening[CaveState], rng: Random, stall_factor: int = 1
    ) -> Generator[Attempt | None, None, Optimizer]:
        """Return an optimizer whose plan, without an ending, has stopped growing. Yield previews on the way.

        A higher `stall_factor` tries for longer.
        """
        start = self._simulator.relax_state(opening.state)
        tasks: list[Task] = []
        previewed_score = None
        while True:
            is_discovery_finished = yield from _continue_work(self._probes, self._budget.discovery)
            optimizer = Optimizer(self._simulator, self.knowledge, start, rng.getrandbits(32))
            optimizer.propose_tasks(tasks)
            building = _extend_until_stalled(optimizer, stall_factor)
            while True:
                has_stalled = yield from _continue_work(building, self._budget.building)
                if is_discovery_finished and has_stalled:
                    return optimizer
                if optimizer.best_plan.score != previewed_score:
                    previewed_score = optimizer.best_plan.score
                    attempt = yield from _preview_plan(optimizer, opening)
                    yield attempt
                if not is_discovery_finished:
                    break
            tasks = optimizer.plan.tasks

    def _refine_plan(
        self, optimizer: Optimizer, opening: Opening[CaveState], effort: int, seed_rng: Random | None
    ) -> Work[Attempt]:
        """Shorten the optimizer's plan and play it. With `seed_rng`, the beam also starts from random seeds."""
        change_count = round(effort * CHANGES_PER_TASK_PAIR * len(optimizer.best_plan.tasks) ** 2)
        yield from optimizer.shorten_plan(change_count, START_TEMPERATURE, END_TEMPERATURE)

        light_left = max(self._model.get_light_left(opening.state), 0)
        plan = yield from _save_light(optimizer, TARGET_LIGHT_FRACTION * light_left)
        width = _compute_beam_width(effort, has_enough_light=plan.light_cost <= MAX_LIGHT_FRACTION * light_left)

        openings = [opening]
        if seed_rng:
            rules = self._model.rules
            seeds = seed_rng.choices(rules.rng_type.get_valid_states(), k=width)
            openings += [play_opening(rules, seed) for seed in seeds]
        return (yield from BeamSearchExecutor(optimizer.graph, width).play_plan(plan, openings))


def _compute_beam_width(effort: int, has_enough_light: bool) -> int:
    """Return the width for a round. A plan whose light would not last cannot win, so it gets a narrow beam."""
    if not has_enough_light:
        return max(effort, PREVIEW_WIDTH)
    return min(max(BEAM_WIDTH_PER_EFFORT * effort, MIN_BEAM_WIDTH), MAX_BEAM_WIDTH)


def _preview_plan(optimizer: Optimizer, opening: Opening[CaveState]) -> Work[Attempt]:
    """Play the unfinished plan, without the tasks that have not paid off yet."""
    plan = yield from optimizer.prune_plan(optimizer.best_plan)
    executor = BeamSearchExecutor(optimizer.graph, PREVIEW_WIDTH)
    return (yield from executor.play_plan(optimizer.append_recovery(plan), [opening]))


def _save_light(optimizer: Optimizer, light_budget: float) -> Work[Plan]:
    """Return the best plan, with dark stretches until it needs at most `light_budget` turns of light, if possible.

    The optimizer keeps its own plan, because one with dark stretches is hard to reorder.
    """
    limited = optimizer.limit_light(light_budget)
    for _ in range(MAX_DARKENING_BATCH_COUNT):
        if limited.best_plan.light_cost <= light_budget:
            break
        yield from limited.darken_plan(BATCH_SIZE)
    return limited.best_plan


def _extend_until_stalled(optimizer: Optimizer, stall_factor: int) -> Work:
    stall_length = min(1 + len(optimizer.library.tasks) // TASKS_PER_STALL_BATCH, MAX_STALL_LENGTH)
    idle_count = 0  # batches since the plan last grew
    while not (optimizer.has_all_treasures() and optimizer.has_all_milestones()):
        has_grown = yield from optimizer.extend_plan(BATCH_SIZE)
        idle_count = 0 if has_grown else idle_count + 1
        stall_count, remainder = divmod(idle_count, stall_length)
        if stall_count and not remainder:
            stall_limit = STALL_LIMIT_WITH_ALL_TREASURES if optimizer.has_all_treasures() else STALL_LIMIT
            if stall_count >= stall_limit * stall_factor:
                return
            optimizer.redraw_rewarded_milestones()


def _continue_work(work: Work, limit: int | None) -> Work[bool]:
    """Continue `work` for at most `limit` units, and return whether it has ended."""
    for work_count, _ in enumerate(work, 1):
        yield
        if work_count == limit:
            return False
    return True
