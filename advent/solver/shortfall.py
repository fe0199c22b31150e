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
    penalties: list[CaveRule]  # those that have negative points, and have run


@attrs.frozen
class ProvenLosses:
    points: int = 0
    treasures: tuple[int, ...] = ()  # no game can store them
    rules: tuple[CaveRule, ...] = ()  # they have points, and no game can run them


def compute_shortfall(cave: Cave, solution: Solution) -> Shortfall:
    rules = get_rules(cave)
    state = start_new_game(rules, solution.seed).play_commands(rules, solution.commands).state
    missed_points = Counter(rules.itemize_max_score())
    missed_points.subtract(rules.itemize_score(state))
    treasures = [name_item(cave, item) for item in rules.map_unearned_points(state)]
    recorded_keys = rules.list_recorded_keys(state)
    cave_rules = select_recorded_rules(cave.rules)
    missed_rules = [rule for rule in cave_rules if rule.actions.points > 0 and rule.key not in recorded_keys]
    penalties = [rule for rule in cave_rules if rule.actions.points < 0 and rule.key in recorded_keys]
    return Shortfall(dict(+missed_points), treasures, missed_rules, penalties)


def prove_losses(cave: Cave) -> ProvenLosses:
    """Return what provably no game can score. More may be lost."""
    rules = get_rules(cave)
    values = rules.map_unearned_points(rules.initial_state)
    reachability = analyze_reachability(build_exit_table(cave)) if values or cave.rules else None
    if reachability is None:
        return ProvenLosses()

    obstacles = {item: cause for item, cause in find_unreachable_treasures(reachability).items() if item in values}
    points = 0
    for item, obstacle in obstacles.items():
        can_be_found = obstacle not in (Obstacle.NO_LOCATION, Obstacle.UNREACHABLE_ROOM)
        points += values[item] - rules.points_for_finding if can_be_found else values[item]

    # Alternatives share a key, and one of them is enough.
    possible_rules = set(cave.rules).difference(reachability.blocked_rules)
    possible_keys = {rule.key for rule in possible_rules}
    scoring_rules = [rule for rule in select_recorded_rules(cave.rules) if rule.actions.points > 0]
    blocked_rules = [rule for rule in scoring_rules if rule.key not in possible_keys]
    points += sum(rule.actions.points for rule in blocked_rules)
    return ProvenLosses(points, tuple(obstacles), tuple(blocked_rules))
