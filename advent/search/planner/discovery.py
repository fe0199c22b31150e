"""Finds a cave's moves and puzzles by experiment.

The player is teleported to each room found so far, with items that he has been able to take anywhere, and every
plausible command is tried on a copy. A command that changes something is kept as an operator, with the fewest items
that it needs. A new world that results is explored in turn.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence

import attrs

from advent.engine.cave_model import Commands
from advent.engine.state import CaveState
from advent.search.planner.effects import Effect, Fact, FactKind, list_changes
from advent.search.planner.operators import Action, CarriedItems, KnownMove, Operator, Preconditions, ProbeLocation
from advent.search.planner.probing import MoveResult, Prober, Trial
from advent.search.planner.simulator import Simulator
from advent.search.work import Work

NO_ITEMS = Preconditions()
UNPROBED = -1
ROOM_COUNT_BEFORE_SAMPLING = 4  # in which an operator has worked, before it is tested for working anywhere

# A search that can idle anywhere gets a chance move in far fewer turns than a player who retries it.
TURNS_FOR_CERTAIN_FAILURE = 2
TURNS_PER_RETRY = 0.15


@attrs.define
class _Progress:
    """How far a location has been probed."""

    location: ProbeLocation
    room_items: Sequence[int]
    is_remote: bool = False  # its world has changed only in another room, so only its variable commands are tried
    carriable_count: int = UNPROBED  # of `Prober.carriable`, with which it has been probed
    tried_setups: set[tuple[str, str]] = attrs.Factory(set)


class Discovery:
    def __init__(self, simulator: Simulator, start: CaveState) -> None:
        """`start` is a relaxed state."""
        self._simulator = simulator
        self._model = simulator.model
        self.prober = Prober(simulator, start)
        self.rooms: dict[int, Operator | None] = {}  # each with what first opened the way to it
        self.moves: dict[tuple[int, Commands, int], KnownMove] = {}  # by source, commands and destination
        self.operators: dict[Effect, Operator] = {}
        self.narrow_rooms: set[int] = set()  # with an exit that some load prevents
        self.move_keys: list[CarriedItems] = []  # each is needed for some move

        self._new_locations: deque[ProbeLocation] = deque()
        self._deferred_locations: defaultdict[int, list[ProbeLocation]] = defaultdict(list)  # by a room not found yet
        self._progress: list[_Progress] = []
        self._known_facts: set[Fact] = set()
        self._known_results: set[tuple[ProbeLocation, Operator, Commands]] = set()
        self._freely_taken_items: set[int] = set()  # a room that has no others is unlikely to have a puzzle
        self._known_scenes: set[Hashable] = set()
        self._operators_by_full_effect: dict[Effect, Operator] = {}  # before the preconditions were minimized
        self._add_room(start.room, start, None)

    def explore_cave(self) -> Work:
        """Probe each location with all that can be carried, until nothing is new."""
        while self._new_locations or (outdated := self._list_outdated_locations()):
            if self._new_locations:
                self._probe_new_location(self._new_locations.popleft())
                yield from self._simulator.meter.report_work()
                continue
            for progress in outdated:
                if progress.is_remote:
                    self._probe_variable_commands(progress)
                else:
                    self._probe_with_new_items(progress)
                yield from self._simulator.meter.report_work()
                if self._new_locations:
                    break

    def _list_outdated_locations(self) -> list[_Progress]:
        """Return locations that have not had every carriable item. Empty rooms rarely need one, so they come last."""
        outdated = [progress for progress in self._progress if progress.carriable_count < len(self.prober.carriable)]
        outdated.sort(key=lambda progress: progress.carriable_count)
        unprobed = [progress for progress in outdated if progress.carriable_count == UNPROBED]
        return unprobed or [progress for progress in outdated if progress.room_items] or outdated

    # What to try

    def _probe_new_location(self, location: ProbeLocation) -> None:
        state = self.prober.build_state(location, NO_ITEMS)
        room_items = self._model.list_room_items(state)
        self._progress.append(_Progress(location, room_items, carriable_count=0))
        self._probe_moves(location, self._model.list_moves(location.room))
        self._probe_actions(location, NO_ITEMS, room_items, with_intransitives=True)

    def _probe_with_new_items(self, progress: _Progress) -> None:
        prober = self.prober
        location = progress.location
        room_items = progress.room_items
        new_groups = prober.carriable[progress.carriable_count :]
        new_items = {*group.states for group in new_groups}
        progress.carriable_count = len(prober.carriable)
        may_have_puzzle = (
            not self._freely_taken_items.issuperset(room_items) or location.room == self._model.deposit_room
        )

        full_load = Preconditions(prober.select_full_load(room_items))
        tried_items = full_load.list_items() if may_have_puzzle else full_load.list_items() & new_items
        self._probe_moves(location, self._model.list_variable_moves(location.room))
        self._probe_actions(location, full_load, [*sorted(tried_items), *room_items], with_intransitives=True)
        self._probe_setups(progress, full_load)
        if not may_have_puzzle:
            return

        # A puzzle may need one item to lie in the room while another is used, or to be absent from the inventory.
        portable_items = [item for item in prober.resting_states if item not in room_items]
        dropped_items = tuple(item for item in portable_items if item in new_items)
        old_load = Preconditions(prober.select_full_load([*dropped_items, *room_items]), dropped_items)
        if old_load.carried:
            self._probe_actions(location, old_load, [*sorted(old_load.list_carried_items()), *room_items])
        for group in new_groups:
            other_items = tuple(item for item in portable_items if item not in group.states)
            self._probe_actions(location, Preconditions((group,), other_items), [*group.states, *room_items])

    def _probe_variable_commands(self, progress: _Progress) -> None:
        """Try what a change in another room may have enabled."""
        location = progress.location
        progress.carriable_count = len(self.prober.carriable)
        self._probe_moves(location, self._model.list_variable_moves(location.room))
        self._probe_actions(location, NO_ITEMS, items=[])
        self._probe_actions(location, Preconditions(self.prober.select_full_load()), items=[])

    def _probe_actions(
        self,
        location: ProbeLocation,
        preconditions: Preconditions,
        items: Sequence[int],
        with_intransitives: bool = False,
    ) -> None:
        """Try the special actions and those on `items`. `with_intransitives` adds lone verbs and chance events."""
        model = self._model
        state = self.prober.build_state(location, preconditions)
        actions = [Action(commands) for commands in model.list_special_actions(state)]
        actions += [Action((command,)) for command in model.list_item_actions(state, items)]
        if with_intransitives:
            actions += [Action((command,)) for command in model.list_intransitive_actions()]
            actions += self._list_event_actions(state)
        for trial in self.prober.try_actions(location, preconditions, state, actions):
            self._record_trial(trial)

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
        state = self.prober.build_state(location, preconditions)
        commands = list(model.list_variable_moves(location.room))
        commands += [commands[0] for commands in model.list_special_actions(state) if len(commands) == 1]
        if progress.room_items:
            commands += [*model.list_item_actions(state, progress.room_items), *model.list_intransitive_actions()]

        for setup, reversal in model.list_setups(state):
            if (setup, reversal) in progress.tried_setups:
                continue
            progress.tried_setups.add((setup, reversal))
            for command in commands:
                action = Action((setup, command, reversal))
                after = run_commands(state, action.commands)
                if get_key(after) not in (get_key(state), get_key(run_commands(state, (command,)))):
                    self._record_trial(Trial(location, preconditions, action, state, after), has_setup=True)

    def _probe_moves(self, location: ProbeLocation, moves: Sequence[str]) -> None:
        """Try each of `moves` with no item, and with all."""
        if not moves:
            return
        prober = self.prober
        full_load = Preconditions(prober.select_full_load())
        unloaded_state = prober.build_state(location, NO_ITEMS)
        loaded_state = prober.build_state(location, full_load)
        for move in moves:
            action = Action((move,))
            unloaded_results = prober.map_move_results(unloaded_state, action.commands)
            loaded_results = prober.map_move_results(loaded_state, action.commands)
            if unloaded_results.keys() - loaded_results.keys() - {location.room}:
                self.narrow_rooms.add(location.room)
            for destination, result in (loaded_results | unloaded_results).items():
                if destination in unloaded_results:
                    trial = Trial(location, NO_ITEMS, action, unloaded_state, result.state)
                else:
                    trial = Trial(location, full_load, action, loaded_state, result.state)
                if not result.path and self._is_task(trial):
                    self._record_trial(trial)
                self._record_move(trial, result)

    def _is_task(self, move: Trial) -> bool:
        """Return whether `move` may be a task in itself: it changes the room or the load, and not just by drops."""
        before = move.before
        after = move.after
        if after.room != before.room and self._model.get_load(after) == self._model.get_load(before):
            return False
        changes = list_changes(self._simulator, before, after)
        are_drops = [fact.kind is FactKind.LOCATION and before.is_carrying(fact.item) for fact in changes]
        return not changes or not all(are_drops)

    # What was found

    def _record_move(self, trial: Trial, result: MoveResult) -> None:
        location = trial.location
        commands = trial.action.commands
        destination = trial.after.room
        key = location.room, commands, destination
        if destination == location.room or key in self.moves:
            return
        cost = len(commands) + _estimate_extra_turns(result.probability)
        self.moves[key] = KnownMove(location.room, commands, result.path, destination, cost)

        for group in trial.preconditions.carried:
            state = self.prober.build_state(location, trial.preconditions.omit_carried(group))
            if destination not in self.prober.map_move_results(state, commands) and group not in self.move_keys:
                self.move_keys.append(group)

        if not trial.after.is_over:
            self._add_room(destination, location.world, location.cause or self.rooms[location.room])
        changes = list_changes(self._simulator, trial.before, trial.after)
        puzzle_changes = [
            fact for fact in changes if fact.kind is FactKind.ITEM_STATE and fact.item not in self._model.treasures
        ]
        self._add_world(trial.after, puzzle_changes, location.cause)

    def _record_trial(self, trial: Trial, has_setup: bool = False) -> None:
        effect = self.prober.get_effect(trial)
        if not effect:
            return
        if effect == {Fact(FactKind.ARRIVAL, value=trial.after.room)} and trial.action.event is None:
            self._record_move(trial, MoveResult(trial.after, (), probability=1))
            return
        if effect not in self._operators_by_full_effect:
            self._operators_by_full_effect[effect] = self._create_operator(self.prober.minimize_trial(trial, effect))
        operator = self._operators_by_full_effect[effect]

        location = trial.location
        commands_by_room = operator.wrapped_commands_by_room if has_setup else operator.commands_by_room
        if trial.action.event != operator.event or (location.room in commands_by_room and not location.cause):
            return
        if operator.works_anywhere or (location, operator, trial.action.commands) in self._known_results:
            return
        self._known_results.add((location, operator, trial.action.commands))
        minimal_trial = self.prober.run_trial(location, operator.preconditions, trial.action)
        if self.prober.get_effect(minimal_trial) == operator.effect:  # otherwise it needs more items here
            commands_by_room.setdefault(location.room, trial.action.commands)
            if len(operator.commands_by_room) == ROOM_COUNT_BEFORE_SAMPLING:
                operator.works_anywhere = self.prober.works_anywhere(minimal_trial, operator.effect)
            if location.cause and self._record_scene(minimal_trial.after):
                self._new_locations.append(ProbeLocation(minimal_trial.after, minimal_trial.after.room, operator))

    def _create_operator(self, trial: Trial) -> Operator:
        """Return the operator for `trial`, which has the fewest items, and explore the world that it leaves."""
        effect = self.prober.get_effect(trial)
        product = self.prober.record_product(trial, effect)
        operator = Operator(effect, trial.action.event, trial.preconditions, product, trial.location.cause)
        operator = self.operators.setdefault(effect, operator)
        if not trial.preconditions.list_items():
            self._freely_taken_items.update(product.states)
        world = trial.after
        if not world.is_over:
            self._add_room(world.room, world, operator)
        changes = [fact for fact in effect if fact.kind is not FactKind.SCORE_GAIN and not world.is_carrying(fact.item)]
        self._add_world(world, changes, operator)
        return operator

    def _record_scene(self, state: CaveState) -> bool:
        """Return whether the player's room has a new combination of several fixed or changed items."""
        resting_states = self.prober.resting_states
        item_states = {item: state.item_states[item] for item in self._model.list_room_items(state)}
        scene = frozenset(entry for entry in item_states.items() if entry not in resting_states.items())
        is_new = (state.room, scene) not in self._known_scenes
        self._known_scenes.add((state.room, scene))
        return is_new and len(scene) > 1 and not state.is_over

    def _add_room(self, room: int, world: CaveState, cause: Operator | None) -> None:
        if room not in self.rooms:
            self.rooms[room] = cause
            self._new_locations.append(ProbeLocation(world, room))
            for location in self._deferred_locations.pop(room, []):
                self._add_remote_location(location)

    def _add_world(self, world: CaveState, facts: Iterable[Fact], cause: Operator | None) -> None:
        """Queue the rooms of `world` in which the new ones of `facts` may matter."""
        new_facts = set(facts) - self._known_facts
        if world.is_over or not new_facts:
            return
        self._known_facts |= new_facts
        self._record_scene(world)

        items = {fact.item for fact in new_facts}
        item_rooms = {world.item_locations[item] for item in items}
        local_rooms = {world.room, *item_rooms.intersection(self.rooms)}
        self._new_locations += [ProbeLocation(world, room, cause) for room in sorted(local_rooms)]

        has_new_flag = any(fact.kind is FactKind.FLAG for fact in new_facts)
        affected_rooms = self._simulator.rules.cave.rooms if has_new_flag else self._model.find_affected_rooms(items)
        for room in sorted(set(affected_rooms) - local_rooms):
            self._add_remote_location(ProbeLocation(world, room, cause))

    def _add_remote_location(self, location: ProbeLocation) -> None:
        if location.room in self.rooms:
            self._progress.append(_Progress(location, room_items=(), is_remote=True))
        else:
            self._deferred_locations[location.room].append(location)


def _estimate_extra_turns(probability: float) -> float:
    """Return the turns that it costs to get a move that has `probability`, beyond those of its commands."""
    retry_count = 1 / probability - 1
    return round(TURNS_FOR_CERTAIN_FAILURE * (1 - probability) + TURNS_PER_RETRY * retry_count, 2)
