"""What a game lacks of the full score, and what no game can have."""

from collections import Counter

import attrs

from advent.analysis.names import name_item
from advent.editions.registry import get_rules
from advent.model.cave import Cave
from advent.solver.solution import Solution
lazy from advent.analysis.exits import build_exit_table
lazy from advent.analysis.reachability.fixpoint import analyze_reachability
lazy from advent.analysis.reachability.treasures import Obstacle, find_unreachable_treasures


@attrs.frozen
class Shortfall:
    points: dict[str, int]  # by score term
    treasures: list[str]  # those that are not stored, or not intact


def compute_shortfall(cave: Cave, solution: Solution) -> Shortfall:
    rules = get_rules(cave)
    state, _ = rules.start_game(rules.rng_type.from_seed(solution.seed))
    for command in solution.commands:
        rules.process_command(state, command)
    points = Counter(rules.itemize_max_score())
    points.subtract(rules.itemize_score(state))
    return Shortfall(dict(+points), [name_item(cave, item) for item in rules.map_unearned_points(state)])


def prove_losses(cave: Cave) -> dict[int, int]:
    """Return the points lost on each treasure that provably no game can store. Others may be lost too."""
    rules = get_rules(cave)
    values = rules.map_unearned_points(rules.initial_state)
    if not values or not (reachability := analyze_reachability(build_exit_table(cave))):
        return {}
    return {
        item: values[item]
        - rules.points_for_finding * (obstacle not in (Obstacle.NO_LOCATION, Obstacle.UNREACHABLE_ROOM))
        for item, obstacle in find_unreachable_treasures(reachability).items()
        if item in values
    }
