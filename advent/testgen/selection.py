"""Chooses few games that cover many targets: a greedy weighted set cover under a turn budget."""

from collections import Counter
from collections.abc import Sequence, Set

import attrs

from advent.testgen.game_tree import CoverageGame
from advent.testgen.targets import Target

MAX_TURN_COUNT = 10_000


@attrs.frozen
class Suite:
    games: Sequence[CoverageGame]
    won_game: CoverageGame | None = None  # one of `games`

    def count_turns(self) -> int:
        return _count_turns(self.games)


def select_suite(
    won_game: CoverageGame | None,
    candidates: Sequence[CoverageGame],
    targets: Set[Target],
    max_turn_count: int = MAX_TURN_COUNT,
) -> Suite:
    """Return `won_game`, then prefixes of `candidates` that each cover one of `targets` that no other game does."""
    required_games = []
    if won_game:
        required_games.append(won_game)
        targets = targets - won_game.first_turns.keys()
    games = _truncate_games(_cover_greedily(candidates, targets), targets)
    while games and _count_turns(required_games + games) > max_turn_count:
        games.remove(_find_costliest_game(games, targets))
    selected_games = required_games + games
    return Suite(selected_games or candidates[:1], won_game)  # a suite is never empty


def _cover_greedily(candidates: Sequence[CoverageGame], targets: Set[Target]) -> list[CoverageGame]:
    """Return games in the order of the fewest turns for each target that the earlier ones miss."""
    games: list[CoverageGame] = []
    uncovered = set(targets)
    while True:
        costs = {}
        for game in candidates:
            turns = [turn for target, turn in game.first_turns.items() if target in uncovered]
            if turns:
                costs[game] = max(turns) / len(turns)
        if not costs:
            return games
        best_game = min(costs, key=costs.__getitem__)
        games.append(best_game)
        uncovered.difference_update(best_game.first_turns)


def _truncate_games(games: list[CoverageGame], targets: Set[Target]) -> list[CoverageGame]:
    """Truncate each game after the last target that only it covers, and drop it if there is none."""
    game_counts = _count_covering_games(games, targets)
    prefixes = []
    for game in reversed(games):
        unique_turns = _list_unique_turns(game, game_counts)
        game_counts.subtract(_count_covering_games([game], targets))
        if unique_turns:
            prefix = _truncate_game(game, max(unique_turns))
            game_counts.update(_count_covering_games([prefix], targets))
            prefixes.append(prefix)
    return prefixes[::-1]


def _truncate_game(game: CoverageGame, turn_count: int) -> CoverageGame:
    first_turns = {target: turn for target, turn in game.first_turns.items() if turn <= turn_count}
    return CoverageGame(game.commands[:turn_count], first_turns)


def _find_costliest_game(games: list[CoverageGame], targets: Set[Target]) -> CoverageGame:
    """Return the game with the most turns for each target that only it covers. Each game must have such a target."""
    game_counts = _count_covering_games(games, targets)
    return max(games, key=lambda game: len(game.commands) / len(_list_unique_turns(game, game_counts)))


def _list_unique_turns(game: CoverageGame, game_counts: Counter[Target]) -> list[int]:
    """Return the first turn of each target that only `game` covers."""
    return [turn for target, turn in game.first_turns.items() if game_counts[target] == 1]


def _count_covering_games(games: list[CoverageGame], targets: Set[Target]) -> Counter[Target]:
    game_counts = Counter[Target]()
    for game in games:
        game_counts.update(target for target in game.first_turns if target in targets)
    return game_counts


def _count_turns(games: Sequence[CoverageGame]) -> int:
    return sum(len(game.commands) for game in games)
