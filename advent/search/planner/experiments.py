"""Discovery's experiments: it teleports the player to a room with chosen items, and tries commands there."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import attrs

from advent.engine.branching import Branch, BranchPath, iterate_branches
from advent.engine.cave_model import Commands
from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import LIT
from advent.model.travel import CARRIED
from advent.search.planner.effects import Effect, FactKind, compute_effect
from advent.search.planner.operators import Action, CarriedItems, Preconditions, ProbeLocation
from advent.search.planner.simulator import Simulator

MAX_BRANCH_COUNT = 16  # of one move
SAMPLE_ROOM_COUNT = 8


@attrs.define(eq=False)  # never modified, but a frozen class is slower to instantiate
class Trial:
    """An action that has been tried, and its result."""

    location: ProbeLocation
    preconditions: Preconditions
    action: Action
    before: CaveState
    after: CaveState


@attrs.define
class MoveResult:
    """How a move leads to one destination."""

    state: CaveState  # after the first branch that does
    path: BranchPath  # of that branch
    probability: float = 0  # of all that do


class Experimenter:
    """Runs trials, and keeps the items that the player may bring to them."""

    def __init__(self, simulator: Simulator, start: CaveState) -> None:
        self._simulator = simulator
        self._model = simulator.model
        self._storage_room = simulator.rules.room_count - 1  # for the items that a world's player carried
        self.carriable: list[CarriedItems] = []  # all that the player has been able to carry, in that order
        self.resting_states: dict[int, int] = {}  # of each portable item, before it was taken
        for item in start.list_carried_items():
            self.carriable.append(CarriedItems.from_state(start, [item]))
            self.resting_states[item] = start.item_states[item]

    # The items that the player may bring

    def record_product(self, trial: Trial, effect: Effect) -> CarriedItems:
        """Return the items that `effect` has changed and left carried, and let later experiments bring them."""
        item_facts = [fact for fact in effect if fact.kind in (FactKind.LOCATION, FactKind.ITEM_STATE)]
        items = {fact.item for fact in item_facts if trial.after.is_carrying(fact.item)}
        product = CarriedItems.from_state(trial.after, items)
        for item in product.states:
            if trial.before.item_locations[item] == trial.before.room:
                self.resting_states.setdefault(item, trial.before.item_states[item])
        if product.states and product not in self.carriable:
            self.carriable.append(product)
        if self._model.light_source in items and self._get_lit_light() not in self.carriable:
            self.carriable.append(self._get_lit_light())
        return product

    def _get_lit_light(self) -> CarriedItems:
        light_source = self._model.light_source
        return CarriedItems(frozendict() if light_source is None else frozendict({light_source: LIT}))

    def find_first_carried(self, item: int) -> CarriedItems:
        """Return how the player was first able to carry `item`."""
        return next(group for group in self.carriable if item in group.states)

    def select_full_load(self, excluded_items: Iterable[int] = ()) -> tuple[CarriedItems, ...]:
        """Return every item but `excluded_items`, each as it was first carried. The light source is on."""
        lit_light = self._get_lit_light()
        used_items = set(excluded_items)
        load = []
        for group in sorted(self.carriable, key=lambda group: group != lit_light):
            if used_items.isdisjoint(group.states):
                used_items.update(group.states)
                load.append(group)
        return tuple(load)

    # Experiments

    def build_state(self, location: ProbeLocation, preconditions: Preconditions) -> CaveState:
        """Return the world of `location`, with the player in its room and only the items of `preconditions`."""
        model = self._model
        state = location.world.copy()
        for item in state.list_carried_items():
            model.place_item(state, item, self._storage_room, state.item_states[item])
        model.teleport_player(state, location.room)
        for item in preconditions.dropped:
            model.place_item(state, item, location.room, self.resting_states[item])
        for group in preconditions.carried:
            for item, item_state in group.states.items():
                model.place_item(state, item, CARRIED, item_state)
        return state

    def run_trial(self, location: ProbeLocation, preconditions: Preconditions, action: Action) -> Trial:
        before = self.build_state(location, preconditions)
        after = self._simulator.run_commands(before, action.commands, action.event)
        return Trial(location, preconditions, action, before, after)

    def get_effect(self, trial: Trial) -> Effect:
        return compute_effect(self._simulator, trial.before, trial.after)

    def try_actions(
        self, location: ProbeLocation, preconditions: Preconditions, state: CaveState, actions: Sequence[Action]
    ) -> Iterator[Trial]:
        """Yield the first of `actions` for each new result in `state`, which `build_state` has made.

        A question gets "yes".
        """
        simulator = self._simulator
        known_keys = {simulator.get_key(state)}
        for action in actions:
            after = simulator.run_commands(state, action.commands, action.event)
            if simulator.rules.has_pending_question(after) and not self._model.has_died(after):
                action = Action((*action.commands, "yes"), action.event)
                after = simulator.run_commands(state, action.commands, action.event)
            key = simulator.get_key(after)
            if key not in known_keys:
                known_keys.add(key)
                yield Trial(location, preconditions, action, state, after)

    def map_move_results(self, state: CaveState, commands: Commands) -> dict[int, MoveResult]:
        """Return, by destination, how `commands` lead there from `state` without a death."""
        simulator = self._simulator
        results: dict[int, MoveResult] = {}
        branches: Iterator[Branch[CaveState]] = iterate_branches(
            state, lambda state: simulator.send_commands(state, commands), simulator.rng
        )
        for branch in islice(branches, MAX_BRANCH_COUNT):
            if not simulator.is_fatal(state, branch.state):
                result = results.setdefault(branch.state.room, MoveResult(branch.state, branch.path))
                result.probability += branch.probability
        return results

    def works_anywhere(self, trial: Trial, effect: Effect) -> bool:
        """Return whether `trial` also has `effect` in each room of a sample from the whole cave."""
        rooms = [room.number for room in self._simulator.rules.cave.rooms.values() if not room.is_forced]
        for room in rooms[:: 1 + len(rooms) // SAMPLE_ROOM_COUNT]:
            location = ProbeLocation(trial.location.world, room)
            if self.get_effect(self.run_trial(location, trial.preconditions, trial.action)) != effect:
                return False
        return True

    def minimize_trial(self, trial: Trial, effect: Effect) -> Trial:
        """Return `trial` without each item whose absence changes no part of `effect` but its own.

        A dropped item is kept if it changes as it lies there.
        """
        preconditions = trial.preconditions
        changed_items = {fact.item for fact in effect if fact.kind is FactKind.ITEM_STATE}
        optional_items = preconditions.list_items() - changed_items.intersection(preconditions.dropped)

        def keeps_effect(reduced: Preconditions) -> bool:
            removed_items = optional_items - reduced.list_items()
            expected = {fact for fact in effect if fact.item not in removed_items}
            return bool(expected) and self.get_effect(self.run_trial(trial.location, reduced, trial.action)) == expected

        # Most actions need only the items that they affect, which saves a trial for each of the others.
        affected_items = {fact.item for fact in effect}
        affected_groups = tuple(group for group in preconditions.carried if affected_items.intersection(group.states))
        if keeps_effect(Preconditions(affected_groups)):
            preconditions = Preconditions(affected_groups)
        for item in preconditions.dropped:
            if keeps_effect(preconditions.omit_dropped(item)):
                preconditions = preconditions.omit_dropped(item)
        for group in preconditions.carried:
            if keeps_effect(preconditions.omit_carried(group)):
                preconditions = preconditions.omit_carried(group)
        for item in preconditions.dropped:  # to carry an item is simpler than to bring and drop it
            carried = *preconditions.carried, self.find_first_carried(item)
            simpler = attrs.evolve(preconditions.omit_dropped(item), carried=carried)
            if keeps_effect(simpler):
                preconditions = simpler
        return self.run_trial(trial.location, preconditions, trial.action)
