"""The cost of a relaxed plan from a state, and the commands of that plan.

A step is an operator that counts as progress: one that runs a line, or stores a treasure. The other operators of a
plan walk, or transfer items for the steps.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

import attrs

from advent.editions.adams.search.commands import CommandIndex
from advent.editions.adams.search.facts import (
    ACTION_COST,
    TRANSFER_COST,
    FlagValue,
    GoalReached,
    ItemAt,
    ItemBeside,
    ItemCarriedTo,
    ItemNotAt,
    PlayerAt,
    RoomSaved,
)
from advent.editions.adams.search.goals import GoalAnalysis
from advent.editions.adams.search.hazards import list_safety_goals
from advent.editions.adams.search.lines import Line
from advent.editions.adams.search.locations import ANY_ROOM
from advent.editions.adams.search.operators import OperatorBuilder
from advent.editions.adams.search.planning_graph import PlanningGraph, RelaxedFact, RelaxedOperator, RelaxedPlan
from advent.editions.adams.state import FLAG_COUNT, AdamsState, AdamsTables
from advent.model.travel import CARRIED, NOWHERE

CACHE_SIZE = 4096

# In the graph, where costs select the plan.
STEP_COST_FACTOR = 64  # more than the transfers that one step needs
MAX_RANDOM_FACTOR = 3

# In the distance, which rates the selected plan.
UNREACHABLE_GOAL_COST = 10_000  # the relaxation is not exact enough to discard such a state
STEP_WEIGHT = 8
MAX_STEP_SIZE = 6  # the number of plain steps that a fallback counts as
MAX_NEXT_TRANSFER_COUNT = STEP_WEIGHT - 1


@attrs.frozen
class TransferWeights:
    whole_plan: int  # for each transfer in the plan
    next_step: int  # for each transfer that its nearest step needs


TRANSFER_WEIGHTS = TransferWeights(2, 0), TransferWeights(0, 1), TransferWeights(2, 1)  # the first is the default


@attrs.frozen
class PlanSummary:
    distance: int
    next_commands: list[tuple[str, int | None]]  # those that wait for no step, each with its room or None for any
    progress: int  # equal for plans with the same steps, among the same items in play


class Heuristic:
    def __init__(self, tables: AdamsTables, lines: Sequence[Line], commands: CommandIndex, goal: GoalAnalysis) -> None:
        required_facts, alternatives = goal.list_goal_facts()
        goals = [GoalReached(), *required_facts, *list_safety_goals(lines)]
        operators = OperatorBuilder(tables, lines, commands).build_operators([*goals, *alternatives])
        operators += [RelaxedOperator([alternative], [GoalReached()]) for alternative in alternatives]

        self._graph = PlanningGraph(operators, goals, map(PlayerAt, range(commands.room_count)))
        self.facts = list(self._graph.fact_numbers)  # those that can contribute to the goal
        self._encoder = _StateEncoder(self._graph, commands.room_count)
        self._regions = _find_regions(operators, commands.room_count)
        self._step_sizes: dict[int, int] = {}  # by the index of each step
        for index, operator in enumerate(self._graph.operators):
            if _is_step(operator, goals):
                self._step_sizes[index] = max(1, min(operator.cost // ACTION_COST, MAX_STEP_SIZE))
                self._graph.costs[index] = STEP_COST_FACTOR * operator.cost
        self._transfer_weights = TRANSFER_WEIGHTS[0]
        self._get_summary = lru_cache(CACHE_SIZE)(self._compute_summary)

    def summarize_plan(self, state: AdamsState, saved_rooms: tuple[int, ...]) -> PlanSummary:
        """Return the summary of a plan from `state`, given the `saved_rooms` that can still be restored."""
        room = self._regions[state.room]  # walking is free, so the rooms of a region share their cache entries
        return self._get_summary(room, tuple(state.item_locations), tuple(state.flags), saved_rooms)

    def randomize_costs(self, rng: Random) -> None:
        """Draw new costs for the steps and new weights for the transfers, so that other plans are selected."""
        for index in self._step_sizes:
            factor = STEP_COST_FACTOR * rng.randint(1, MAX_RANDOM_FACTOR)
            self._graph.costs[index] = factor * self._graph.operators[index].cost
        self._transfer_weights = rng.choice(TRANSFER_WEIGHTS)
        self._get_summary.cache_clear()

    def _compute_summary(
        self, room: int, locations: tuple[int, ...], flags: tuple[bool, ...], saved_rooms: tuple[int, ...]
    ) -> PlanSummary:
        plan = self._graph.find_plan(*self._encoder.encode_state(room, locations, flags, saved_rooms))
        next_commands = []
        for index, precondition_cost in plan.precondition_costs.items():
            operator = self._graph.operators[index]
            if operator.command and precondition_cost < STEP_COST_FACTOR:
                next_commands.append((operator.command, operator.room))
        steps = frozenset(plan.precondition_costs.keys() & self._step_sizes.keys())
        items_in_play = [location != NOWHERE for location in locations]
        return PlanSummary(self._compute_distance(plan), next_commands, hash((steps, *items_in_play)))

    def _compute_distance(self, plan: RelaxedPlan) -> int:
        step_count = 0
        transfer_count = 0
        next_transfer_count = MAX_NEXT_TRANSFER_COUNT
        for index, precondition_cost in plan.precondition_costs.items():
            if index in self._step_sizes:
                step_count += self._step_sizes[index]
                next_transfer_count = min(next_transfer_count, precondition_cost)
            else:
                transfer_count += self._graph.costs[index]
        return (
            UNREACHABLE_GOAL_COST * plan.unreachable_goal_count
            + STEP_WEIGHT * step_count
            + self._transfer_weights.whole_plan * transfer_count
            + self._transfer_weights.next_step * next_transfer_count
        )


class _StateEncoder:
    """Lists the facts of a graph that hold in a state, by number."""

    def __init__(self, graph: PlanningGraph, room_count: int) -> None:
        self._graph = graph
        self._room_facts = [graph.fact_numbers[PlayerAt(room)] for room in range(room_count)]
        self._saved_room_facts: dict[int, int] = {}  # by room
        self._flag_facts: list[tuple[FlagValue, int]] = []
        self._beside_facts: list[tuple[ItemBeside, int]] = []
        self._absence_facts: defaultdict[int, list[ItemNotAt]] = defaultdict(list)  # by item
        self._transport_facts: defaultdict[int, list[tuple[ItemCarriedTo, int]]] = defaultdict(list)  # by room
        for fact, number in graph.fact_numbers.items():
            match fact:
                case RoomSaved():
                    self._saved_room_facts[fact.room] = number
                case FlagValue():
                    self._flag_facts.append((fact, number))
                case ItemBeside():
                    self._beside_facts.append((fact, number))
                case ItemNotAt():
                    self._absence_facts[fact.item].append(fact)
                case ItemCarriedTo():
                    self._transport_facts[fact.room].append((fact, number))
        self._get_item_facts = cache(self._list_item_facts)

    def encode_state(
        self, room: int, locations: Sequence[int], flags: Sequence[bool], saved_rooms: Sequence[int]
    ) -> tuple[list[int], dict[int, list[int]]]:
        """Return the arguments of `find_plan`: the true facts, and those that follow from being in each room."""
        true_facts = [self._room_facts[room]]
        for saved_room in sorted(self._saved_room_facts.keys() & saved_rooms):
            true_facts.append(self._saved_room_facts[saved_room])
        for flag_fact, number in self._flag_facts:
            if flags[flag_fact.flag % FLAG_COUNT] == flag_fact.is_set:
                true_facts.append(number)
        for beside_fact, number in self._beside_facts:
            location = locations[beside_fact.item]
            if location > NOWHERE and location == locations[beside_fact.other_item]:
                true_facts.append(number)
        for transport_fact, number in self._transport_facts[room]:
            if locations[transport_fact.item] == CARRIED:
                true_facts.append(number)

        implications: defaultdict[int, list[int]] = defaultdict(list)
        for item, location in enumerate(locations):
            facts, arrival_facts = self._get_item_facts(item, location)
            true_facts += facts
            if arrival_facts:
                implications[self._room_facts[location]] += arrival_facts
        return true_facts, implications

    def _list_item_facts(self, item: int, location: int) -> tuple[list[int], list[int]]:
        """Return the facts that hold while `item` is at `location`, and those that hold once the player is too."""
        absence_facts = [fact for fact in self._absence_facts[item] if fact.location != location]
        facts = self._graph.list_numbers([ItemAt(item, location), *absence_facts])
        if not NOWHERE < location < len(self._room_facts):
            return facts, []
        return facts, self._graph.list_numbers([ItemAt(item, ANY_ROOM), ItemCarriedTo(item, location)])


def _is_step(operator: RelaxedOperator, goals: Sequence[RelaxedFact]) -> bool:
    if operator.cost == TRANSFER_COST:
        return operator.effects[0] in goals
    return operator.cost > TRANSFER_COST


def _find_regions(operators: Sequence[RelaxedOperator], room_count: int) -> list[int]:
    """Return, for each room, the first room that unconditional exits connect it with in both directions."""
    reachable_rooms = [{room} for room in range(room_count)]  # by room
    for operator in operators:
        match operator.preconditions, operator.effects:
            case [PlayerAt(source)], [PlayerAt(destination)]:
                for rooms in reachable_rooms:
                    if source in rooms:
                        rooms |= reachable_rooms[destination]

    regions = []
    for room, rooms in enumerate(reachable_rooms):
        regions.append(min(other_room for other_room in rooms if room in reachable_rooms[other_room]))
    return regions
