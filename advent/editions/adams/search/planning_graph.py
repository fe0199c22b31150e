"""Plans for a problem in which no fact ever becomes false, as in Hoffmann and Nebel's FF."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush

import attrs

UNREACHED = 1 << 100  # a cost; additive costs grow exponentially with the depth


@attrs.frozen
class RelaxedFact:
    """The base class of facts. The graph only compares them."""


_ALWAYS = RelaxedFact()  # the precondition of an operator that has no other


def _convert_to_tuple(facts: Iterable[RelaxedFact]) -> tuple[RelaxedFact, ...]:
    return tuple(facts)  # mypy cannot infer the argument type of `tuple` as a converter


@attrs.frozen
class RelaxedOperator:
    preconditions: tuple[RelaxedFact, ...] = attrs.field(converter=_convert_to_tuple)
    effects: tuple[RelaxedFact, ...] = attrs.field(converter=_convert_to_tuple)
    cost: int = 0
    command: str | None = None  # None if it needs no input
    room: int | None = None  # where `command` must be typed, if that matters


@attrs.frozen
class RelaxedPlan:
    precondition_costs: dict[int, int]  # by the index of each operator in the plan
    unreachable_goal_count: int


@attrs.frozen
class _Exploration:
    """The cheapest way to each fact. An operator costs its own cost plus that of each precondition."""

    fact_costs: list[int]
    operator_costs: list[int]
    supporting_operators: dict[int, int]  # by fact
    implying_facts: dict[int, int]  # by fact; an entry overrides the supporting operator


class PlanningGraph:
    """The operators that some goal needs. For speed, methods take facts by their numbers in `fact_numbers`."""

    def __init__(
        self, operators: Iterable[RelaxedOperator], goals: Sequence[RelaxedFact], premises: Iterable[RelaxedFact]
    ) -> None:
        """`premises` are the facts that may be a key of the `implications` of `find_plan`."""
        facts, self.operators = _select_relevant_part(operators, [_ALWAYS, *goals, *premises])
        self.fact_numbers = {fact: number for number, fact in enumerate(facts)}
        self.costs = [operator.cost for operator in self.operators]  # the caller may replace these
        self._always = self.fact_numbers[_ALWAYS]
        self._goals = [self.fact_numbers[goal] for goal in goals]
        self._effects = [self.list_numbers(operator.effects) for operator in self.operators]
        self._preconditions = [self.list_numbers(operator.preconditions or [_ALWAYS]) for operator in self.operators]
        self._precondition_counts = [len(preconditions) for preconditions in self._preconditions]
        self._consumers: list[list[int]] = [[] for _ in facts]  # by fact, the operators that need it
        for index, preconditions in enumerate(self._preconditions):
            for fact in preconditions:
                self._consumers[fact].append(index)

    def list_numbers(self, facts: Iterable[RelaxedFact]) -> list[int]:
        """Return the distinct numbers of those `facts` that are in the graph."""
        numbers = dict.fromkeys(map(self.fact_numbers.get, facts))
        return [number for number in numbers if number is not None]

    def find_plan(self, true_facts: Sequence[int], implications: Mapping[int, Sequence[int]]) -> RelaxedPlan:
        """Support each goal by its cheapest operators. A key of `implications` makes its values true at no cost.

        `true_facts` must have no duplicates.
        """
        exploration = self._explore_facts(true_facts, implications)
        pending = [goal for goal in self._goals if exploration.fact_costs[goal] < UNREACHED]
        unreachable_goal_count = len(self._goals) - len(pending)
        precondition_costs = {}
        supported_facts = set()
        while pending:
            fact = pending.pop()
            if fact in supported_facts:
                continue
            supported_facts.add(fact)
            if fact in exploration.implying_facts:
                pending.append(exploration.implying_facts[fact])
            elif fact in exploration.supporting_operators:
                index = exploration.supporting_operators[fact]
                precondition_costs[index] = exploration.operator_costs[index] - self.costs[index]
                pending += self._preconditions[index]
        return RelaxedPlan(precondition_costs, unreachable_goal_count)

    def _explore_facts(self, true_facts: Sequence[int], implications: Mapping[int, Sequence[int]]) -> _Exploration:
        """Compute the cost of every fact by Dijkstra's algorithm, with a bucket of facts for each cost.

        This is the innermost loop of the search, so it calls no helper.
        """
        consumers = self._consumers
        effects = self._effects
        missing_counts = self._precondition_counts.copy()
        operator_costs = self.costs.copy()
        fact_costs = [UNREACHED] * len(consumers)
        supporting_operators = {}
        implying_facts = {}

        buckets = {0: [self._always, *true_facts]}
        bucket_costs = [0]  # a heap
        for fact in buckets[0]:
            fact_costs[fact] = 0

        while bucket_costs:
            cost = heappop(bucket_costs)
            bucket = buckets[cost]  # grows during the loop, by the facts that follow at no cost
            for fact in bucket:
                if fact_costs[fact] < cost:
                    continue
                if fact in implications:
                    for effect in implications[fact]:
                        if cost < fact_costs[effect]:
                            fact_costs[effect] = cost
                            implying_facts[effect] = fact
                            bucket.append(effect)
                for index in consumers[fact]:
                    operator_costs[index] += cost
                    missing_counts[index] -= 1
                    if missing_counts[index]:
                        continue
                    effect_cost = operator_costs[index]
                    for effect in effects[index]:
                        if effect_cost < fact_costs[effect]:
                            fact_costs[effect] = effect_cost
                            supporting_operators[effect] = index
                            if effect_cost in buckets:
                                buckets[effect_cost].append(effect)
                            else:
                                buckets[effect_cost] = [effect]
                                heappush(bucket_costs, effect_cost)
        return _Exploration(fact_costs, operator_costs, supporting_operators, implying_facts)


def _select_relevant_part(
    operators: Iterable[RelaxedOperator], goals: Iterable[RelaxedFact]
) -> tuple[list[RelaxedFact], list[RelaxedOperator]]:
    """Return the distinct facts and operators that can contribute to `goals`, in breadth-first order."""
    achievers = defaultdict(list)
    for operator in operators:
        for effect in operator.effects:
            achievers[effect].append(operator)

    facts = list(dict.fromkeys(goals))
    known_facts = set(facts)
    relevant_operators = []
    for fact in facts:  # grows during the loop
        for operator in achievers[fact]:
            relevant_operators.append(operator)
            for precondition in operator.preconditions:
                if precondition not in known_facts:
                    known_facts.add(precondition)
                    facts.append(precondition)
    return facts, list(dict.fromkeys(relevant_operators))
