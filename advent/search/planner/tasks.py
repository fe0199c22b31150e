"""The tasks that a plan is made of."""

from abc import ABC, abstractmethod
from typing import override

import attrs

from advent.engine.cave_model import Commands
from advent.engine.treasure_hunt_model import Phase
from advent.model.travel import NOWHERE
from advent.search.planner.executor import ANYWHERE, TaskExecutor
from advent.search.planner.simulator import Event


@attrs.frozen(cache_hash=True, kw_only=True)
class Task(ABC):
    room: int = ANYWHERE
    event: Event = None  # the chance event that it waits for

    def execute(self, executor: TaskExecutor) -> bool:
        """Walk to `room` and do the task. Return whether it has succeeded."""
        executor.simulator.rng.start_branch()
        return not executor.state.is_over and executor.walk_to(self.room) and self._execute_in_room(executor)

    @abstractmethod
    def _execute_in_room(self, executor: TaskExecutor) -> bool: ...


@attrs.frozen(cache_hash=True)
class Go(Task):
    """Arrive in the room from another."""

    @override
    def _execute_in_room(self, executor: TaskExecutor) -> bool:
        return executor.cost > 0


@attrs.frozen(cache_hash=True)
class Take(Task):
    """Go to wherever `item` lies, and take it."""

    item: int
    with_treasures: bool = False  # also take all those beside it

    @override
    def _execute_in_room(self, executor: TaskExecutor) -> bool:
        location = executor.state.item_locations[self.item]
        if location <= NOWHERE or not executor.walk_to(location) or not executor.take_item(self.item):
            return False
        if not self.with_treasures or location == executor.model.deposit_room:
            return True
        locations = executor.state.item_locations
        treasures = [item for item in executor.model.treasures if item in executor.model.nouns]
        return all(executor.take_item(item) for item in treasures if locations[item] == location)


@attrs.frozen(cache_hash=True)
class Drop(Task):
    item: int

    @override
    def _execute_in_room(self, executor: TaskExecutor) -> bool:
        return executor.state.is_carrying(self.item) and executor.drop_item(self.item)


@attrs.frozen(cache_hash=True)
class Unload(Task):
    """Drop all that can be named."""

    @override
    def _execute_in_room(self, executor: TaskExecutor) -> bool:
        items = [item for item in executor.state.list_carried_items() if item in executor.model.nouns]
        for item in items:
            if executor.state.is_carrying(item):  # a container takes its content with it
                executor.drop_item(item)
        return bool(items)


@attrs.frozen(cache_hash=True)
class Deposit(Task):
    """Drop each treasure that stays intact, apart from `kept_item`."""

    kept_item: int | None = None

    @override
    def _execute_in_room(self, executor: TaskExecutor) -> bool:
        model = executor.model
        has_dropped = False
        for item in executor.state.list_carried_items():
            if item in model.treasures and item != self.kept_item and item in model.nouns:
                trial = executor.simulator.run_commands(executor.state, (f"{model.drop_verb} {model.nouns[item]}",))
                if trial.item_states[item] == executor.state.item_states[item]:
                    has_dropped |= executor.drop_item(item)
        return has_dropped


@attrs.frozen(cache_hash=True)
class Send(Task):
    """Type `commands`, which must change something. Without any, pass a turn for the event."""

    commands: Commands

    @override
    def _execute_in_room(self, executor: TaskExecutor) -> bool:
        simulator = executor.simulator
        key = simulator.get_key(executor.state)
        first_command, *other_commands = self.commands or [executor.model.idle_move]
        executor.send_command(first_command, self.event)
        for command in other_commands:
            executor.send_command(command)
        return simulator.get_key(executor.state) != key and not simulator.rules.has_pending_question(executor.state)


@attrs.frozen(cache_hash=True)
class Wait(Task):
    """Pass turns until `phase`, if the countdown runs in the room."""

    phase: Phase

    @override
    def _execute_in_room(self, executor: TaskExecutor) -> bool:
        model = executor.model
        prior_countdown = None
        while model.get_phase(executor.state) < self.phase:
            countdown = model.get_countdown(executor.state)
            if countdown is None or countdown == prior_countdown:
                return False
            prior_countdown = countdown
            executor.send_command(model.idle_command)
        return True
