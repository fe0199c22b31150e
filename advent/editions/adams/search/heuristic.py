"""The cost of a relaxed plan from a state, and the commands of that plan."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from advent.editions.adams.search.commands import CommandTable
from advent.editions.adams.search.facts import ACTION_COST, ANY_ROOM, TRANSFER_COST, Fact, Kind
from advent.editions.adams.state import FLAG_COUNT, AdamsState
from advent.engine.planning_graph import Operator, PlanningGraph
from advent.model.travel import CARRIED, NOWHERE

STEP_COST = 64  # in the graph; more than the transfers that one step needs
STEP_WEIGHT, MAX_TRANSFER_COUNT = 8, 7  # in the estimate
UNREACHABLE_GOAL_COST = 10_000  # the relaxation is not exact enough to discard such a state
MAX_STEP_FACTOR = 6  # the number of steps that a reliance on luck counts as
CACHE_SIZE = 4096
WEIGHTINGS = (2, 0), (0, 1), (2, 1)  # of all the plan's transfers, and of those that its nearest step needs


class PlanSummary(NamedTuple):
    cost: int
    commands: frozenset[tuple[str, int | None]]  # each with the room in which to type it, or None for any
    progress: int  # equal for plans with the same steps, among the same items in play


class Heuristic:
    def __init__(self, operators: Sequence[Operator], goals: Sequence[Hashable], commands: CommandTable) -> None:
        rooms = [Fact(Kind.AT, room) for room in range(len(commands.exits))]
        self._graph = PlanningGraph(operators, goals, rooms)
        self._numbers = self._graph.fact_numbers
        self._room_facts = [self._numbers[fact] for fact in rooms]
        self._regions = _find_regions(operators, len(rooms))
        self.facts = [fact for fact in self._numbers if isinstance(fact, Fact)]
        self._flag_facts = [(fact, self._numbers[fact]) for fact in self.facts if fact.kind is Kind.FLAG]
        self._pair_facts = [(fact, self._numbers[fact]) for fact in self.facts if fact.kind is Kind.BESIDE]
        self._transport_facts = defaultdict(list)  # by room
        for fact in self.facts:
            if fact.kind is Kind.CARRIED_TO:
                self._transport_facts[fact.value].append((fact.subject, self._numbers[fact]))
        self._steps = {
            index
            for index, operator in enumerate(self._graph.operators)
            if operator.cost > TRANSFER_COST or (operator.cost and operator.effects[0] in goals)
        }
        self._transfer_weight, self._nearest_weight = WEIGHTINGS[0]
        self._assign_costs(lambda: 1)
        self._describe_item = cache(self._list_item_facts)
        self._summarize = lru_cache(CACHE_SIZE)(self._compute_summary)

    def summarize_plan(self, state: AdamsState, saved_rooms: tuple[int, ...]) -> PlanSummary:
        return self._summarize(self._regions[state.room], tuple(state.item_locations), tuple(state.flags), saved_rooms)

    def randomize_costs(self, rng: Random) -> None:
        self._assign_costs(lambda: rng.randint(1, 3))
        self._transfer_weight, self._nearest_weight = rng.choice(WEIGHTINGS)
        self._summarize.cache_clear()

    def _assign_costs(self, draw_factor: Callable[[], int]) -> None:
        self._graph.costs = [
            STEP_COST * draw_factor() * operator.cost if index in self._steps else operator.cost
            for index, operator in enumerate(self._graph.operators)
        ]

    def _list_item_facts(self, item: int, location: int) -> tuple[list[int], list[int]]:
        """Return the facts that hold while `item` is at `location`, and those that hold once the player is too."""
        facts = [Fact(Kind.IN, item, location)]
        facts += [fact for fact in self.facts if fact[:2] == (Kind.OUT, item) and fact.value != location]
        is_in_room = NOWHERE < location < len(self._room_facts)
        local_facts = [Fact(Kind.IN, item, ANY_ROOM), Fact(Kind.CARRIED_TO, item, location)] if is_in_room else []
        return self._number_facts(facts), self._number_facts(local_facts)

    def _number_facts(self, facts: Sequence[Fact]) -> list[int]:
        return [self._numbers[fact] for fact in facts if fact in self._numbers]

    def _compute_summary(
        self, room: int, locations: tuple[int, ...], flags: tuple[bool, ...], saved_rooms: tuple[int, ...]
    ) -> PlanSummary:
        true_facts = [
            self._room_facts[room],
            *self._number_facts([Fact(Kind.SAVED, saved) for saved in set(saved_rooms)]),
        ]
        true_facts += [number for (_, flag, value), number in self._flag_facts if flags[flag % FLAG_COUNT] == value]
        true_facts += [
            number for (_, item, other), number in self._pair_facts if locations[item] == locations[other] > NOWHERE
        ]
        true_facts += [number for item, number in self._transport_facts[room] if locations[item] == CARRIED]
        implications: defaultdict[int, list[int]] = defaultdict(list)
        for item, location in enumerate(locations):
            facts, local_facts = self._describe_item(item, location)
            true_facts += facts
            if local_facts:
                implications[self._room_facts[location]] += local_facts
        plan = self._graph.find_plan(true_facts, implications)
        costs, operators = plan.precondition_costs, self._graph.operators
        steps = frozenset(costs.keys() & self._steps)
        transfer_count = sum(operators[index].cost for index in costs.keys() - self._steps)
        return PlanSummary(
            UNREACHABLE_GOAL_COST * plan.unreachable_goal_count
            + STEP_WEIGHT * sum(min(operators[index].cost // ACTION_COST, MAX_STEP_FACTOR) or 1 for index in steps)
            + self._transfer_weight * transfer_count
            + self._nearest_weight * min([MAX_TRANSFER_COUNT, *(costs[index] for index in steps)]),
            frozenset(
                (operator.command, operator.room)
                for index, cost in costs.items()
                if cost < STEP_COST and (operator := operators[index]).command
            ),
            hash((steps, *map(bool, locations))),
        )


def _find_regions(operators: Sequence[Operator], room_count: int) -> list[int]:
    """Return, for each room, the first room that unconditional exits connect it with in both directions."""
    reachable = [{room} for room in range(room_count)]
    for operator in operators:
        match operator.preconditions, operator.effects:
            case (Fact(Kind.AT, source),), (Fact(Kind.AT, destination),):
                for rooms in reachable:
                    if source in rooms:
                        rooms |= reachable[destination]
    return [min(other for other in rooms if room in reachable[other]) for room, rooms in enumerate(reachable)]
