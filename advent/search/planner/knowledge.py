"""What discovery has learned of a cave: its rooms, moves and operators, and the locations that these lead to."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable

from advent.engine.cave_model import Commands
from advent.engine.state import CaveState
from advent.model.travel import NOWHERE
from advent.search.planner.effects import HERE, SCORE_GAIN, Effect, Fact, FactKind, list_changes
from advent.search.planner.experiments import Experimenter, MoveResult, Trial
from advent.search.planner.operators import CarriedItems, KnownMove, Operator, ProbeLocation
from advent.search.planner.simulator import Simulator

ROOM_COUNT_BEFORE_SAMPLING = 4  # in which an operator has worked, before it is tested for working anywhere

# A search that can idle anywhere gets a chance move in far fewer turns than a player who retries it.
TURNS_FOR_CERTAIN_FAILURE = 2
TURNS_PER_RETRY = 0.15


class CaveKnowledge:
    def __init__(self, simulator: Simulator, start: CaveState) -> None:
        self._simulator = simulator
        self._model = simulator.model
        self.experimenter = Experimenter(simulator, start)
        self.rooms: dict[int, Operator | None] = {}  # each with what first opened the way to it
        self.moves: dict[tuple[int, Commands, int], KnownMove] = {}  # by source, commands and destination
        self.operators: dict[Effect, Operator] = {}
        self.narrow_rooms: set[int] = set()  # with an exit that some load prevents
        self.move_prerequisites: list[CarriedItems] = []  # each is needed for some move
        self.freely_taken_items: set[int] = set()  # with no other item

        # Discovery empties these two queues.
        self.new_locations: deque[ProbeLocation] = deque()
        self.remote_locations: deque[ProbeLocation] = deque()  # their world has changed only in another room
        self._deferred_locations: defaultdict[int, list[ProbeLocation]] = defaultdict(list)  # by a room not found yet

        self._known_facts: set[Fact] = set()
        self._known_results: set[tuple[ProbeLocation, Operator, Commands]] = set()
        self._known_room_item_states: set[Hashable] = set()
        self._operators_by_full_effect: dict[Effect, Operator] = {}  # before the preconditions were minimized
        self._add_room(start.room, start, None)

    def record_move(self, trial: Trial, result: MoveResult) -> None:
        """Record the move of `trial` if it is new, with the items that it needs and what it changes."""
        location = trial.location
        commands = trial.action.commands
        destination = trial.after.room
        key = location.room, commands, destination
        if destination == location.room or key in self.moves:
            return
        cost = len(commands) + _estimate_extra_turns(result.probability)
        self.moves[key] = KnownMove(location.room, commands, result.path, destination, cost)

        for group in trial.preconditions.carried:
            state = self.experimenter.build_state(location, trial.preconditions.omit_carried(group))
            if (
                destination not in self.experimenter.map_move_results(state, commands)
                and group not in self.move_prerequisites
            ):
                self.move_prerequisites.append(group)

        if not trial.after.is_over:
            self._add_room(destination, location.world, location.cause or self.rooms[location.room])
        changes = list_changes(self._simulator, trial.before, trial.after)
        puzzle_changes = [
            fact for fact in changes if fact.kind is FactKind.ITEM_STATE and fact.item not in self._model.treasures
        ]
        self._add_world(trial.after, puzzle_changes, location.cause)

    def record_trial(self, trial: Trial, has_setup: bool = False) -> None:
        """Record the action of `trial` as a move, or as a way to achieve its effect in its room."""
        effect = self.experimenter.get_effect(trial)
        if not effect:
            return
        if effect == {Fact(FactKind.ARRIVAL, value=trial.after.room)} and trial.action.event is None:
            self.record_move(trial, MoveResult(trial.after, (), probability=1))
            return
        if effect not in self._operators_by_full_effect:
            minimal_trial = self.experimenter.minimize_trial(trial, effect)
            self._operators_by_full_effect[effect] = self._create_operator(minimal_trial)
        self._record_commands(self._operators_by_full_effect[effect], trial, has_setup)

    def _record_commands(self, operator: Operator, trial: Trial, has_setup: bool) -> None:
        """Add the commands of `trial` to `operator`, if they have its effect there with only its preconditions."""
        location = trial.location
        commands_by_room = operator.wrapped_commands_by_room if has_setup else operator.commands_by_room
        # In a changed world a known action is run again, because it may leave the room in a new combination of states.
        is_known = operator.works_anywhere or (location.room in commands_by_room and not location.cause)
        result = location, operator, trial.action.commands
        if is_known or result in self._known_results or trial.action.event != operator.event:
            return
        self._known_results.add(result)

        minimal_trial = self.experimenter.run_trial(location, operator.preconditions, trial.action)
        if self.experimenter.get_effect(minimal_trial) != operator.effect:
            return
        commands_by_room.setdefault(location.room, trial.action.commands)
        if len(operator.commands_by_room) == ROOM_COUNT_BEFORE_SAMPLING:
            operator.works_anywhere = self.experimenter.works_anywhere(minimal_trial, operator.effect)
        if location.cause and self._record_room_item_states(minimal_trial.after):
            self.new_locations.append(ProbeLocation(minimal_trial.after, minimal_trial.after.room, operator))

    def _create_operator(self, trial: Trial) -> Operator:
        """Return the operator for `trial`, which has the fewest items, and explore the world that it leaves."""
        effect = self.experimenter.get_effect(trial)
        product = self.experimenter.record_product(trial, effect)
        operator = Operator(effect, trial.action.event, trial.preconditions, product, trial.location.cause)
        operator = self.operators.setdefault(effect, operator)
        if not trial.preconditions.list_items():
            self.freely_taken_items.update(product.states)
        world = trial.after
        if not world.is_over:
            self._add_room(world.room, world, operator)
        self._add_world(world, _list_world_changes(trial, effect), operator)
        return operator

    def _record_room_item_states(self, state: CaveState) -> bool:
        """Return whether the player's room has a new combination of several fixed or changed items."""
        resting_states = self.experimenter.resting_states
        item_states = {item: state.item_states[item] for item in self._model.list_room_items(state)}
        combination = frozenset(entry for entry in item_states.items() if entry not in resting_states.items())
        is_new = (state.room, combination) not in self._known_room_item_states
        self._known_room_item_states.add((state.room, combination))
        return is_new and len(combination) > 1 and not state.is_over

    def _add_room(self, room: int, world: CaveState, cause: Operator | None) -> None:
        if room not in self.rooms:
            self.rooms[room] = cause
            self.new_locations.append(ProbeLocation(world, room))
            for location in self._deferred_locations.pop(room, []):
                self._add_remote_location(location)

    def _add_world(self, world: CaveState, facts: Iterable[Fact], cause: Operator | None) -> None:
        """Queue the rooms of `world` in which the new ones of `facts` may matter."""
        new_facts = set(facts) - self._known_facts
        if world.is_over or not new_facts:
            return
        self._known_facts |= new_facts
        self._record_room_item_states(world)

        items = {fact.item for fact in new_facts}
        item_rooms = {world.item_locations[item] for item in items}
        local_rooms = {world.room, *item_rooms.intersection(self.rooms)}
        self.new_locations += [ProbeLocation(world, room, cause) for room in sorted(local_rooms)]

        has_new_flag = any(fact.kind is FactKind.FLAG for fact in new_facts)
        affected_rooms = self._simulator.rules.cave.rooms if has_new_flag else self._model.find_affected_rooms(items)
        for room in sorted(set(affected_rooms) - local_rooms):
            self._add_remote_location(ProbeLocation(world, room, cause))

    def _add_remote_location(self, location: ProbeLocation) -> None:
        if location.room in self.rooms:
            self.remote_locations.append(location)
        else:
            self._deferred_locations[location.room].append(location)


def _list_world_changes(trial: Trial, effect: Effect) -> list[Fact]:
    """Return the facts of `effect` that no experiment could set up by bringing other items."""
    changes = []
    for fact in effect - {SCORE_GAIN}:
        is_released = trial.before.is_carrying(fact.item) and fact.is_location(HERE, NOWHERE)
        if not is_released and not trial.after.is_carrying(fact.item):
            changes.append(fact)
    return changes


def _estimate_extra_turns(probability: float) -> float:
    """Return the turns that it costs to get a move that has `probability`, beyond those of its commands."""
    retry_count = 1 / probability - 1
    return round(TURNS_FOR_CERTAIN_FAILURE * (1 - probability) + TURNS_PER_RETRY * retry_count, 2)
