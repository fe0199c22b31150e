"""From what discovery has found to the tasks that are worth planning with, and the milestones that show progress."""

from collections import defaultdict

import attrs

from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import INTACT, TreasureHuntModel
from advent.model.travel import CARRIED, NOWHERE
from advent.search.planner.effects import HERE, NO_ITEM, SCORE_GAIN, Effect, Fact, FactKind
from advent.search.planner.knowledge import CaveKnowledge
from advent.search.planner.operators import CarriedItems, Operator, Preconditions
from advent.search.planner.tasks import Deposit, Drop, Go, Send, Take, Task, Unload


@attrs.frozen
class Method:
    """A task, and the conditions under which it had one of its effects."""

    task: Task
    preconditions: Preconditions = attrs.Factory(Preconditions)
    cause: Operator | None = None
    affected_items: tuple[int, ...] = ()


class TaskLibrary:
    """Indexes the tasks by what they achieve."""

    def __init__(self, model: TreasureHuntModel, knowledge: CaveKnowledge, start: CaveState) -> None:
        self.model = model
        self.knowledge = knowledge
        self._start = start
        self.methods = defaultdict[Task, list[Method]](list)
        self.alternatives: dict[Task, list[Task]] = {}  # the tasks with the same effect
        self.producers = defaultdict[CarriedItems, list[Method]](list)
        self.modifiers = defaultdict[int, list[Method]](list)  # by an item that they place or change, but do not take
        self._methods_by_side_effects = defaultdict[Effect, list[Method]](list)
        self._achievers = defaultdict[Fact, list[Method]](list)  # by milestone
        for operator in self._select_operators():
            self._add_operator(operator)
        for item in model.treasures:
            self._achievers[Fact.from_location(item, model.deposit_room)] = []  # `list_goals` has its own test

        self.deposits = self._list_deposits()
        self.alternatives |= dict.fromkeys(self.deposits, self.deposits)
        self.unloads = [Unload(room=room) for room in sorted(knowledge.narrow_rooms)]
        arrivals = [Go(room=room) for room in model.event_rooms]
        self.tasks = [*self.methods, *self.deposits, *self.unloads, *arrivals]

        # Each milestone has a bit: first the facts, and then that each treasure has been seen.
        self.milestone_count = len(self._achievers) + len(model.treasures)
        self._location_bits = self._list_milestone_bits(FactKind.LOCATION)
        self._state_bits = self._list_milestone_bits(FactKind.ITEM_STATE)
        self._flag_bits = {fact.name: 1 << index for index, fact in enumerate(self._achievers) if fact.name}
        self._treasure_bits = [(item, 1 << index) for index, item in enumerate(model.treasures, len(self._achievers))]

    def list_similar_methods(self, operator: Operator) -> list[Method]:
        """Return the methods that have the side effects of `operator`."""
        return self._methods_by_side_effects[self._get_side_effects(operator)]

    def find_milestones(self, state: CaveState) -> int:
        """Return a bit for each milestone that holds in `state`."""
        locations = state.item_locations
        item_states = state.item_states
        milestones = sum([bit for item, location, bit in self._location_bits if locations[item] == location])
        milestones += sum([bit for item, value, bit in self._state_bits if item_states[item] == value])
        milestones += sum([bit for item, bit in self._treasure_bits if item_states[item] >= INTACT])
        if self._flag_bits:
            milestones += sum(self._flag_bits.get(name, 0) for name in self.model.get_flags(state))
        return milestones

    def list_milestone_goals(self, milestones: int) -> list[list[Method]]:
        """Return the methods that achieve each milestone which `milestones` lacks."""
        achievers = enumerate(self._achievers.values())
        return [methods for index, methods in achievers if methods and not milestones & (1 << index)]

    def list_treasure_goals(self, state: CaveState) -> list[list[Method]]:
        """Return the methods that take each treasure which `state` has not deposited."""
        missing_items = [item for item in self.model.treasures if state.item_locations[item] != self.model.deposit_room]
        return [self.methods[Take(item)] for item in missing_items if Take(item) in self.methods]

    def _list_milestone_bits(self, kind: FactKind) -> list[tuple[int, int, int]]:
        """Return the item, the value and the bit of each milestone of `kind`."""
        return [(fact.item, fact.value, 1 << index) for index, fact in enumerate(self._achievers) if fact.kind is kind]

    def _list_deposits(self) -> list[Task]:
        """Return a task that deposits every treasure, and one that keeps each treasure which is also a tool."""
        tools: set[int] = set()
        for task, methods in self.methods.items():
            if task.event is None:
                tools.update(*(method.preconditions.list_items() for method in methods))
        kept_items = [None, *sorted(tools.intersection(self.model.treasures))]
        return [Deposit(item, room=self.model.deposit_room) for item in kept_items]

    # Choosing the operators

    def _select_operators(self) -> list[Operator]:
        """Return the useful operators. One that costs a treasure for good stays only if nothing else opens its room."""
        operators = [operator for operator in self.knowledge.operators.values() if self._is_useful(operator)]
        recoverable_items: set[int] = set()
        for operator in operators:
            if operator.event is None and len(operator.effect) == 1:
                recoverable_items.update(fact.item for fact in operator.effect if fact.is_placement())
        losses = {Fact.from_location(item, NOWHERE) for item in self.model.treasures if item not in recoverable_items}
        lossless_effects = {self._get_side_effects(each) for each in operators if losses.isdisjoint(each.effect)}

        def is_acceptable(operator: Operator) -> bool:
            if losses.isdisjoint(operator.effect):
                return True
            opens_room = operator in self.knowledge.rooms.values()
            return opens_room and self._get_side_effects(operator) not in lossless_effects

        return list(filter(is_acceptable, operators))

    def _get_side_effects(self, operator: Operator) -> Effect:
        """Return the part of its effect that concerns what the player neither carried, took nor used up."""
        portable_items = self.knowledge.experimenter.resting_states
        used_items = {
            fact.item for fact in operator.effect if fact.is_location(NOWHERE) and fact.item in portable_items
        }
        held_items = {*operator.preconditions.list_carried_items(), *operator.product.states, *used_items}
        return frozenset(fact for fact in operator.effect if fact.item not in held_items)

    def _is_useful(self, operator: Operator) -> bool:
        if not operator.commands_by_room and not operator.wrapped_commands_by_room:
            return False
        if operator.product.states or any(fact.is_placement() for fact in operator.effect):
            return True
        side_effects = self._get_side_effects(operator)
        only_breaks_treasure = len(operator.effect) == 1 and any(map(self._breaks_treasure, side_effects))
        return bool(side_effects) and not only_breaks_treasure

    def _breaks_treasure(self, fact: Fact) -> bool:
        return fact.kind is FactKind.ITEM_STATE and fact.item in self.model.treasures and fact.value != INTACT

    # Indexing them

    def _add_operator(self, operator: Operator) -> None:
        tasks = self._create_tasks(operator)
        side_effects = self._get_side_effects(operator)
        affected_items = tuple(sorted(fact.item for fact in side_effects if fact.item != NO_ITEM))
        methods = [Method(task, operator.preconditions, operator.cause, affected_items) for task in tasks]
        for method in methods:
            self.methods[method.task].append(method)
            self.alternatives.setdefault(method.task, tasks)
        self.producers[operator.product] += methods
        self._methods_by_side_effects[side_effects] += methods
        for fact in operator.effect:
            if fact.item not in operator.product.states and not fact.is_location(NOWHERE):
                self.modifiers[fact.item] += methods

        room = next(iter(operator.commands_by_room or operator.wrapped_commands_by_room))
        for item in operator.preconditions.dropped:
            drop = Method(Drop(item, room=room), Preconditions((self.knowledge.experimenter.find_first_carried(item),)))
            self.methods[drop.task] = [drop]
            if SCORE_GAIN in operator.effect:
                self._achievers[Fact.from_location(item, room)] = [drop]
        for milestone in self._list_milestones(operator, room):
            self._achievers[milestone] += methods

    def _list_milestones(self, operator: Operator, room: int) -> list[Fact]:
        """Return the facts that show `operator` to have run in `room`."""
        milestones = []
        if SCORE_GAIN in operator.effect:
            dropped_items = sorted(operator.preconditions.list_carried_items())
            milestones += [Fact.from_location(item, room) for item in dropped_items]
        for fact in sorted(self._get_side_effects(operator)):
            match fact.kind:
                case FactKind.FLAG:
                    milestones.append(fact)
                case FactKind.ITEM_STATE if fact.value != self._start.item_states[fact.item]:
                    milestones.append(fact)
                case FactKind.LOCATION if fact.value != NOWHERE and self._start.item_locations[fact.item] == NOWHERE:
                    milestones.append(Fact.from_location(fact.item, room if fact.value == HERE else fact.value))
        return milestones

    def _create_tasks(self, operator: Operator) -> list[Task]:
        model = self.model
        commands_by_room = operator.commands_by_room
        taken_item = self._find_taken_item(operator)
        if taken_item in model.treasures:
            return [Take(taken_item), Take(taken_item, with_treasures=True)]
        if taken_item != NO_ITEM:
            return [Take(taken_item)]
        if SCORE_GAIN in operator.effect and model.deposit_room in commands_by_room:
            return []  # a Deposit does it
        if operator.works_anywhere:
            return [Send(next(reversed(commands_by_room.values())), event=operator.event)]
        entries = [*commands_by_room.items(), *operator.wrapped_commands_by_room.items()]
        return [Send(commands, room=room, event=operator.event) for room, commands in entries]

    def _find_taken_item(self, operator: Operator) -> int:
        """Return the portable item that `operator` takes with the ordinary verb, or NO_ITEM."""
        for item in operator.product.states:
            is_portable = item in self.knowledge.experimenter.resting_states
            take_commands = (f"{self.model.take_verb} {self.model.nouns.get(item)}",)
            is_taken = Fact.from_location(item, CARRIED) in operator.effect
            if is_portable and is_taken and take_commands in operator.commands_by_room.values():
                return item
        return NO_ITEM
