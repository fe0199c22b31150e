"""The graph of relaxed positions. A task's result is cached, so a changed plan costs only what is new in it."""

from collections.abc import Callable, Hashable

import attrs

from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import Phase
from advent.search.planner.executor import ClosedMoves, Navigator, TaskExecutor
from advent.search.planner.simulator import Simulator
from advent.search.planner.tasks import Task

MAX_POSITION_COUNT = 10_000  # of about 12 kB each
STEPS_PER_TASK = 6  # of work, beyond its turns


@attrs.define(eq=False, repr=False)  # its results lead to every other position
class Position:
    state: CaveState
    phase: Phase
    milestones: int  # a bit for each that holds here
    score: int | None = None  # computed on demand
    closed_moves: ClosedMoves = frozenset()
    results: dict[Task, TaskResult | None] = attrs.Factory(dict)  # None for a task that fails


@attrs.define(eq=False)  # never modified, but a frozen class is slower to instantiate
class TaskResult:
    position: Position
    turn_count: float
    light_cost: int  # the turns for which the light source was on


@attrs.frozen(eq=False)
class Plan:
    tasks: list[Task]
    positions: list[Position]  # before each task, and after the last
    turn_count: float  # with a penalty if the light would not last
    light_cost: int
    score: int
    milestones: int  # that hold at any of the positions

    def get_rank(self) -> tuple[int, float]:
        """Return a key that is higher for a better plan."""
        return self.score, -self.turn_count


class PositionGraph:
    def __init__(self, simulator: Simulator, navigator: Navigator, find_milestones: Callable[[CaveState], int]) -> None:
        self.simulator = simulator
        self.navigator = navigator
        self._find_milestones = find_milestones
        self._positions: dict[Hashable, Position] = {}

    def get_position(self, state: CaveState) -> Position:
        key = self.simulator.get_key(state)
        position = self._positions.get(key)
        if position is None:
            if len(self._positions) == MAX_POSITION_COUNT:
                self._clear_results()
            position = Position(state, self.simulator.model.get_phase(state), self._find_milestones(state))
            self._positions[key] = position
        return position

    def release_memory(self) -> None:
        """Empty the caches, which are cyclic, so that they need not wait for the garbage collector."""
        self._clear_results()
        self.navigator.get_paths.cache_clear()

    def _clear_results(self) -> None:
        for position in self._positions.values():
            position.results.clear()
        self._positions.clear()

    def get_score(self, position: Position) -> int:
        if position.score is None:
            position.score = self.simulator.rules.compute_score(position.state)
        return position.score

    def get_result(self, position: Position, task: Task) -> TaskResult | None:
        """Return the result of `task` in `position`, or None if it fails."""
        try:
            return position.results[task]
        except KeyError:
            return self.execute_task(position, task, self.create_executor(position))

    def create_executor(self, position: Position, is_recording: bool = False) -> TaskExecutor:
        return TaskExecutor(self.simulator, self.navigator, position.state, position.closed_moves, is_recording)

    def execute_task(self, position: Position, task: Task, executor: TaskExecutor) -> TaskResult | None:
        """Compute and cache the result of `task`, with an `executor` that starts in `position`."""
        result = None
        if task.execute(executor):
            get_light_left = self.simulator.model.get_light_left
            light_cost = get_light_left(position.state) - get_light_left(executor.state)
            result = TaskResult(self.get_position(executor.state), executor.cost, max(light_cost, 0))
        self.simulator.meter.step_count += STEPS_PER_TASK + round(executor.cost)
        position.closed_moves = executor.closed_moves
        position.results[task] = result
        return result
