"""Finds a cave's moves and puzzles by experiment.

The player is teleported to each room found so far, with items that he has been able to take anywhere, and every
plausible command is tried on a copy. A command that changes something is kept as an operator, with the fewest items
that it needs. A new world that results is explored in turn.
"""

from collections.abc import Sequence

import attrs

from advent.engine.state import CaveState
from advent.search.planner.effects import FactKind, list_changes
from advent.search.planner.experiments import Trial
from advent.search.planner.knowledge import CaveKnowledge
from advent.search.planner.operators import Action, Preconditions, ProbeLocation
from advent.search.planner.simulator import Simulator
from advent.search.work import Work

NO_ITEMS = Preconditions()
UNPROBED = -1


@attrs.define
class _Progress:
    """How far a location has been probed."""

    location: ProbeLocation
    room_items: Sequence[int]
    is_remote: bool = False  # its world has changed only in another room, so only its variable commands are tried
    carriable_count: int = UNPROBED  # of `Experimenter.carriable`, with which it has been probed
    tried_setups: set[tuple[str, str]] = attrs.Factory(set)


class Discovery:
    """Chooses the experiments, from the relaxed state `start`, and adds their results to `knowledge`."""

    def __init__(self, simulator: Simulator, start: CaveState) -> None:
        self._simulator = simulator
        self._model = simulator.model
        self.knowledge = CaveKnowledge(simulator, start)
        self._experimenter = self.knowledge.experimenter
        self._progress: list[_Progress] = []

    def explore_cave(self) -> Work:
        """Probe each location with all that can be carried, until nothing is new."""
        new_locations = self.knowledge.new_locations
        while True:
            while new_locations:
                self._probe_new_location(new_locations.popleft())
                yield from self._simulator.meter.report_work()
            while self.knowledge.remote_locations:
                self._progress.append(_Progress(self.knowledge.remote_locations.popleft(), (), is_remote=True))
            outdated = self._list_outdated_locations()
            if not outdated:
                return
            for progress in outdated:
                if progress.is_remote:
                    self._probe_variable_commands(progress)
                else:
                    self._probe_with_new_items(progress)
                yield from self._simulator.meter.report_work()
                if new_locations:
                    break

    def _list_outdated_locations(self) -> list[_Progress]:
        """Return locations that have not had every carriable item. Empty rooms rarely need one, so they come last."""
        carriable_count = len(self._experimenter.carriable)
        outdated = [progress for progress in self._progress if progress.carriable_count < carriable_count]
        outdated.sort(key=lambda progress: progress.carriable_count)
        unprobed = [progress for progress in outdated if progress.carriable_count == UNPROBED]
        with_items = [progress for progress in outdated if progress.room_items]
        return unprobed or with_items or outdated

    def _probe_new_location(self, location: ProbeLocation) -> None:
        state = self._experimenter.build_state(location, NO_ITEMS)
        room_items = self._model.list_room_items(state)
        self._progress.append(_Progress(location, room_items, carriable_count=0))
        self._probe_moves(location, self._model.list_moves(location.room))
        self._probe_actions(location, NO_ITEMS, room_items, with_intransitives=True)

    def _probe_with_new_items(self, progress: _Progress) -> None:
        """Try the location again with the items that have become carriable since its last probe."""
        experimenter = self._experimenter
        location = progress.location
        room_items = progress.room_items
        new_groups = experimenter.carriable[progress.carriable_count :]
        new_items = {*group.states for group in new_groups}
        progress.carriable_count = len(experimenter.carriable)
        has_only_plain_items = self.knowledge.freely_taken_items.issuperset(room_items)
        may_have_puzzle = not has_only_plain_items or location.room == self._model.deposit_room

        full_load = Preconditions(experimenter.select_full_load(room_items))
        tried_items = full_load.list_items() if may_have_puzzle else full_load.list_items() & new_items
        self._probe_moves(location, self._model.list_variable_moves(location.room))
        self._probe_actions(location, full_load, [*sorted(tried_items), *room_items], with_intransitives=True)
        self._probe_setups(progress, full_load)
        if not may_have_puzzle:
            return

        # A puzzle may need one item to lie in the room while another is used, or to be absent from the inventory.
        portable_items = [item for item in experimenter.resting_states if item not in room_items]
        dropped_items = tuple(item for item in portable_items if item in new_items)
        old_load = Preconditions(experimenter.select_full_load([*dropped_items, *room_items]), dropped_items)
        if old_load.carried:
            self._probe_actions(location, old_load, [*sorted(old_load.list_carried_items()), *room_items])
        for group in new_groups:
            other_items = tuple(item for item in portable_items if item not in group.states)
            self._probe_actions(location, Preconditions((group,), other_items), [*group.states, *room_items])

    def _probe_variable_commands(self, progress: _Progress) -> None:
        """Try what a change in another room may have enabled."""
        location = progress.location
        progress.carriable_count = len(self._experimenter.carriable)
        self._probe_moves(location, self._model.list_variable_moves(location.room))
        self._probe_actions(location, NO_ITEMS, items=[])
        self._probe_actions(location, Preconditions(self._experimenter.select_full_load()), items=[])

    def _probe_actions(
        self,
        location: ProbeLocation,
        preconditions: Preconditions,
        items: Sequence[int],
        with_intransitives: bool = False,
    ) -> None:
        """Try the special actions and those on `items`. `with_intransitives` adds lone verbs, waits and events."""
        model = self._model
        state = self._experimenter.build_state(location, preconditions)
        actions = [Action(commands) for commands in model.list_special_actions(state)]
        actions += [Action((command,)) for command in model.list_item_actions(state, items)]
        if with_intransitives:
            actions += [Action((command,)) for command in model.list_intransitive_actions()]
            actions += [Action((model.idle_command,) * delay) for delay in model.list_delays(state)]
            actions += self._list_event_actions(state)
        for trial in self._experimenter.try_actions(location, preconditions, state, actions):
            self.knowledge.record_trial(trial)

    def _list_event_actions(self, state: CaveState) -> list[Action]:
        """Return each chance event: alone if it changes something, or else before each action on the room's items."""
        model = self._model
        key = self._simulator.get_key(state)
        commands = list(model.list_item_actions(state, model.list_room_items(state)))
        actions = []
        for event in range(len(model.chance_events)):
            if self._simulator.get_key(self._simulator.run_commands(state, (), event)) != key:
                actions.append(Action((), event))
            else:
                actions += [Action((command,), event) for command in commands]
        return actions

    def _probe_setups(self, progress: _Progress, preconditions: Preconditions) -> None:
        """Try the room's commands between each setup and its reversal, and keep those on which that has an effect."""
        model = self._model
        run_commands = self._simulator.run_commands
        get_key = self._simulator.get_key
        location = progress.location
        state = self._experimenter.build_state(location, preconditions)
        commands = list(model.list_variable_moves(location.room))
        commands += [action[0] for action in model.list_special_actions(state) if len(action) == 1]
        if progress.room_items:
            commands += [*model.list_item_actions(state, progress.room_items), *model.list_intransitive_actions()]

        for setup, reversal in model.list_setups(state):
            if (setup, reversal) in progress.tried_setups:
                continue
            progress.tried_setups.add((setup, reversal))
            setup_keys = get_key(state), get_key(run_commands(state, (setup, reversal)))
            for command in commands:
                action = Action((setup, command, reversal))
                after = run_commands(state, action.commands)
                if get_key(after) not in (*setup_keys, get_key(run_commands(state, (command,)))):
                    self.knowledge.record_trial(Trial(location, preconditions, action, state, after), has_setup=True)

    def _probe_moves(self, location: ProbeLocation, moves: Sequence[str]) -> None:
        """Try each of `moves` with no item, and with all."""
        if not moves:
            return
        experimenter = self._experimenter
        full_load = Preconditions(experimenter.select_full_load())
        unloaded_state = experimenter.build_state(location, NO_ITEMS)
        loaded_state = experimenter.build_state(location, full_load)
        for move in moves:
            action = Action((move,))
            unloaded_results = experimenter.map_move_results(unloaded_state, action.commands)
            loaded_results = experimenter.map_move_results(loaded_state, action.commands)
            if unloaded_results.keys() - loaded_results.keys() - {location.room}:
                self.knowledge.narrow_rooms.add(location.room)
            for destination, result in (loaded_results | unloaded_results).items():
                if destination in unloaded_results:
                    trial = Trial(location, NO_ITEMS, action, unloaded_state, result.state)
                else:
                    trial = Trial(location, full_load, action, loaded_state, result.state)
                if not result.path and self._is_task(trial):
                    self.knowledge.record_trial(trial)
                self.knowledge.record_move(trial, result)

    def _is_task(self, move: Trial) -> bool:
        """Return whether `move` may be a task in itself: it changes the room or the load, and not just by drops."""
        before = move.before
        after = move.after
        if after.room != before.room and self._model.get_load(after) == self._model.get_load(before):
            return False
        changes = list_changes(self._simulator, before, after)
        are_drops = [fact.kind is FactKind.LOCATION and before.is_carrying(fact.item) for fact in changes]
        return not changes or not all(are_drops)
