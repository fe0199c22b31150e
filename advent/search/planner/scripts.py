"""A plan as the commands that carry it out, and what to do when the real game departs from them."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cache

import attrs

from advent.engine.state import CaveState
from advent.search.planner.executor import PlannedCommand
from advent.search.planner.positions import Position, PositionGraph
from advent.search.planner.tasks import Take, Task

TURNS_PER_POINT = 30

type Tasks = tuple[Task, ...]


@attrs.frozen(eq=False)
class Script:
    """The rest of a game, as a linked list of commands."""

    cost: int  # its commands, less the worth of its final score
    event_count: int = 0  # the chance events that it waits for
    first: PlannedCommand | None = None  # None at the end
    rest: Script | None = None
    tasks: Tasks = ()  # `first` belongs to the first of them


class ScriptWriter:
    def __init__(self, graph: PositionGraph) -> None:
        self._graph = graph
        self._revisions: dict[tuple[Hashable, Tasks], Script] = {}
        self.write_script = cache(self._write_script)

    def _write_script(self, position: Position, tasks: Tasks) -> Script:
        if not tasks:
            return Script(-TURNS_PER_POINT * self._graph.get_score(position))
        executor = self._graph.create_executor(position, is_recording=True)
        result = self._graph.execute_task(position, tasks[0], executor)
        if result is None:
            return self.write_script(position, tasks[1:])
        script = self.write_script(result.position, tasks[1:])
        event_count = script.event_count if tasks[0].event is None else script.event_count + 1
        for command in reversed(executor.commands):
            script = Script(script.cost + 1, event_count, command, script, tasks)
        return script

    def revise_script(self, script: Script, state: CaveState, signature: Hashable) -> Script:
        """Return the best way to go on with the tasks of `script` from a real `state` that it did not expect."""
        key = signature, script.tasks
        if key not in self._revisions:
            position = self._graph.get_position(self._graph.simulator.relax_state(state))
            scripts = [self.write_script(position, tasks) for tasks in self._vary_tasks(script.tasks, state)]
            self._revisions[key] = min(scripts, key=lambda script: script.cost)
        return self._revisions[key]

    def _vary_tasks(self, tasks: Tasks, state: CaveState) -> Iterator[Tasks]:
        """Yield `tasks`, also without the first, which may be complete, and also adapted to a theft.

        Stolen treasures lie together, so one visit recovers them all.
        """
        treasures = self._graph.simulator.model.treasures
        treasure_counts = Counter(state.item_locations[item] for item in treasures)

        def adapt_task(task: Task) -> Task:
            if (
                isinstance(task, Take)
                and task.item in treasures
                and treasure_counts[state.item_locations[task.item]] > 1
            ):
                return Take(task.item, with_treasures=True)
            return task

        for variant in dict.fromkeys([tasks, tuple(map(adapt_task, tasks))]):
            yield variant
            yield variant[1:]
