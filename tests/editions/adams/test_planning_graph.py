import attrs

from advent.editions.adams.search.planning_graph import PlanningGraph, RelaxedFact, RelaxedOperator


@attrs.frozen
class NamedFact(RelaxedFact):
    name: str


A, B, C = map(NamedFact, "abc")


def map_precondition_costs(graph, plan):
    return {graph.operators[index].command: cost for index, cost in plan.precondition_costs.items()}


def test_a_plan_has_the_cheapest_operators_and_counts_unreachable_goals():
    operators = [
        RelaxedOperator([], [A], 1, "first"),
        RelaxedOperator([A], [B], 1, "second"),
        RelaxedOperator([], [B], 3, "expensive"),
    ]
    graph = PlanningGraph(operators, [B, C], [])
    plan = graph.find_plan([], {})
    assert map_precondition_costs(graph, plan) == {"first": 0, "second": 1}
    assert plan.unreachable_goal_count == 1


def test_an_implication_replaces_a_more_expensive_operator():
    operators = [RelaxedOperator([], [A], 1, "premise"), RelaxedOperator([], [B], 3, "direct")]
    graph = PlanningGraph(operators, [B], [A])
    implications = {graph.fact_numbers[A]: [graph.fact_numbers[B]]}
    assert map_precondition_costs(graph, graph.find_plan([], {})) == {"direct": 0}
    assert map_precondition_costs(graph, graph.find_plan([], implications)) == {"premise": 0}
