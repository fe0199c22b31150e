"""What a game lacks of the full score, and what no game can have."""

from collections import Counter

import attrs

from advent.analysis.names import name_item
from advent.editions.registry import get_rules
from advent.model.cave import Cave
from advent.model.cave_rules import CaveRule, select_recorded_rules
from advent.search.history import start_new_game
from advent.solver.solution import Solution
lazy from advent.analysis.exits import build_exit_table
lazy from advent.analysis.reachability.fixpoint import analyze_reachability
lazy from advent.analysis.reachability.treasures import Obstacle, find_unreachable_treasures


@attrs.frozen
class Shortfall:
    points: dict[str, int]  # by score term
    treasures: list[str]  # those that are not stored, or not intact
    rules: list[CaveRule]  # those of the TOML file that have points, and have not run


def compute_shortfall(cave: Cave, solution: Solution) -> Shortfall:
    rules = get_rules(cave)
    state = start_new_game(rules, solution.seed).play_commands(rules, solution.commands).state
    missed_points = Counter(rules.itemize_max_score())
    missed_points.subtract(rules.itemize_score(state))
    treasures = [name_item(cave, item) for item in rules.map_unearned_points(state)]
    recorded_keys = rules.list_recorded_keys(state)
    scoring_rules = [rule for rule in select_recorded_rules(cave.rules) if rule.actions.points > 0]
    missed_rules = [rule for rule in scoring_rules if rule.key not in recorded_keys]
    return Shortfall(dict(+missed_points), treasures, missed_rules)


def prove_losses(cave: Cave) -> dict[int, int]:
    """Return the points lost on each treasure that provably no game can store. Others may be lost too."""
    rules = get_rules(cave)
    values = rules.map_unearned_points(rules.initial_state)
    reachability = analyze_reachability(build_exit_table(cave)) if values else None
    if reachability is None:
        return {}
    losses = {}
    for item, obstacle in find_unreachable_treasures(reachability).items():
        if item in values:
            can_be_found = obstacle not in (Obstacle.NO_LOCATION, Obstacle.UNREACHABLE_ROOM)
            losses[item] = values[item] - rules.points_for_finding if can_be_found else values[item]
    return losses
