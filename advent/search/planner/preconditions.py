"""Guesses what has to be done before a task. The simulation that follows shows whether the guess was right."""

from collections.abc import Iterator
from random import Random

from advent.engine.treasure_hunt_model import LIT
from advent.model.travel import NOWHERE
from advent.search.planner.library import Method, TaskLibrary
from advent.search.planner.operators import CarriedItems
from advent.search.planner.positions import Position, PositionGraph
from advent.search.planner.tasks import Drop, Send, Take, Task

MAX_DEPTH = 5  # of preparations for preparations

# The probability of each kind of preparation, where it applies.
LIGHT_PROBABILITY = 0.7
MOVE_PREREQUISITE_PROBABILITY = 0.3  # of fetching an item that some move needs
ENABLER_PROBABILITY = 0.7
RESET_PROBABILITY = 0.15  # of first changing an item that the task affects
MODIFIER_PROBABILITY = 0.4  # that the enabler for taking an item changes that item, and does not open its room


class PreconditionSampler:
    def __init__(self, graph: PositionGraph, library: TaskLibrary, position: Position, rng: Random) -> None:
        self._graph = graph
        self._library = library
        self._knowledge = library.knowledge
        self._position = position
        self._state = position.state
        self._rng = rng

    def draw_method(self, task: Task) -> Method:
        return self._rng.choice(self._library.methods.get(task) or [Method(task)])

    def draw_preparations(self, method: Method) -> list[Task]:
        """Return tasks that may let `method` succeed in the position."""
        tasks = list(self._restore_light())
        for group in self._knowledge.move_prerequisites:
            if self._rng.random() < MOVE_PREREQUISITE_PROBABILITY:
                tasks += self._acquire_items(group, depth=1)
        tasks += self._prepare_method(method, depth=0)
        return tasks

    def _restore_light(self) -> Iterator[Task]:
        model = self._library.model
        if model.light_source is not None and self._rng.random() < LIGHT_PROBABILITY:
            if not self._state.is_carrying(model.light_source):
                yield Take(model.light_source)
            if self._state.item_states[model.light_source] != LIT:
                yield Send((model.light_on_command,))

    def _expand_method(self, method: Method, depth: int) -> Iterator[Task]:
        """Yield the preparations for `method`, and then its task."""
        if depth < MAX_DEPTH:
            yield from self._prepare_method(method, depth)
        yield method.task

    def _prepare_method(self, method: Method, depth: int) -> Iterator[Task]:
        """Yield the preparations for `method`. Items come first, because there may be no way back from an enabler."""
        rng = self._rng
        room = method.task.room
        missing_items = [item for item in method.preconditions.dropped if self._state.item_locations[item] != room]
        for item in missing_items:
            yield from self._acquire_items(self._knowledge.experimenter.find_first_carried(item), depth + 1)
        for group in method.preconditions.carried:
            yield from self._acquire_items(group, depth + 1)

        may_need_enabler = method.cause or not self._graph.get_result(self._position, method.task)
        if may_need_enabler and rng.random() < ENABLER_PROBABILITY:
            enablers = self._list_enablers(method)
            if enablers:
                yield from self._expand_method(rng.choice(enablers), depth + 1)

        if method.affected_items and rng.random() < RESET_PROBABILITY:
            modifiers = self._library.modifiers[rng.choice(method.affected_items)]
            if modifiers:
                yield rng.choice(modifiers).task

        for item in missing_items:
            yield Drop(item, room=room)

    def _acquire_items(self, group: CarriedItems, depth: int) -> Iterator[Task]:
        """Yield tasks that may leave the player carrying `group`."""
        if any(self._state.item_states[item] != item_state for item, item_state in group.states.items()):
            producers = self._library.producers[group]
            if producers:
                yield from self._expand_method(self._rng.choice(producers), depth)
            return
        for item in group.states:
            if not self._state.is_carrying(item) and item in self._knowledge.experimenter.resting_states:
                yield from self._expand_method(self.draw_method(Take(item)), depth)
                return  # a container brings its content

    def _list_enablers(self, method: Method) -> list[Method]:
        """Return what places or changes the item to take, or what preceded the task or its room in discovery."""
        task = method.task
        room = task.room
        if isinstance(task, Take):
            room = self._state.item_locations[task.item]
            if room == NOWHERE or self._rng.random() < MODIFIER_PROBABILITY:
                return self._library.modifiers[task.item]
        causes = [cause for cause in (method.cause, self._knowledge.rooms.get(room)) if cause]
        return self._library.list_similar_methods(self._rng.choice(causes)) if causes else []
