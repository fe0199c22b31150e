"""The solver's plan through the cave's puzzles, and its tasks as commands from any state."""

import gc
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from advent.editions.registry import get_rules, get_spec
from advent.engine.rules import Rules
from advent.model.cave import Cave
from advent.solver.opening import Opening, play_opening
from advent.solver.planner.discovery import Discovery
from advent.solver.planner.navigation import Navigator
from advent.solver.planner.operators import Edge
from advent.solver.planner.optimizer import Optimizer
from advent.solver.planner.positions import Plan
from advent.solver.planner.simulator import NO_EVENT, Simulator, State
from advent.solver.planner.tasks import Task, Walker
from advent.solver.schedule import GC_THRESHOLDS

RANDOM_MOVE_PENALTY = 14
BATCH_SIZE = 200
MAX_BATCH_COUNT = 40


class Itinerary(NamedTuple):
    tasks: Sequence[Task] = ()
    edges: Sequence[Edge] = ()


class Step(NamedTuple):
    room: int  # in which `command` is typed
    command: str


def create_simulator(cave: Cave) -> Simulator | None:
    """Return None if the planner does not support the edition of `cave`."""
    relaxation = get_spec(cave).create_relaxation(rules := get_rules(cave))
    return Simulator(rules, relaxation) if relaxation else None


def create_opening(rules: Rules[State]) -> Opening[State]:
    """A player who reads the instructions gets three times the light."""
    return play_opening(rules, 1, "yes")


def run_planner(cave: Cave) -> Iterator[Itinerary]:
    """Yield the itinerary for `cave`. This runs in a worker process."""
    gc.set_threshold(*GC_THRESHOLDS)
    yield plan_itinerary(cave)


def plan_itinerary(cave: Cave) -> Itinerary:
    """Return tasks that solve as many puzzles as a short search can."""
    if not (simulator := create_simulator(cave)):
        return Itinerary()
    start = create_opening(simulator.rules).state
    discovery = Discovery(simulator, simulator.relax_state(start))
    for _ in discovery.explore_cave():
        pass
    optimizer = Optimizer(simulator, discovery, start, seed=1)
    for _ in range(MAX_BATCH_COUNT):
        optimizer.extend_plan(BATCH_SIZE)
        if optimizer.plan.milestones.bit_count() >= optimizer.repertoire.milestone_count:
            break
    *_, plan = optimizer.plan, *optimizer.prune_plan(optimizer.plan, _rank_by_milestones)
    # The solver can choose its draws, so it prices random moves too low for a game that cannot.
    edges = [
        edge._replace(cost=edge.cost + (edge.cost - len(edge.phrase)) * RANDOM_MOVE_PENALTY)
        for edge in discovery.edges.values()
    ]
    return Itinerary([task for task in plan.tasks if task.event == NO_EVENT], edges)


def _rank_by_milestones(plan: Plan) -> tuple[float, ...]:
    return plan.milestones.bit_count(), *plan.get_rank()


def list_task_steps(
    simulator: Simulator, navigator: Navigator, state: State, task: Task, closed_edges: frozenset[Edge]
) -> list[Step] | None:
    """Return the steps that carry out `task` from the abstract `state`, or None if it fails."""
    walker = Walker(simulator, navigator, simulator.relax_state(simulator.rules.create_probe(state)), closed_edges)
    walker.steps = []
    if not (walker.walk_to(task.room) and task.perform(walker)):
        return None
    return [Step(step.room, step.command) for step in walker.steps]
