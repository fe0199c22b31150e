"""The explorer's entry points."""

from collections.abc import Generator, Iterator
from itertools import islice
from random import Random
from typing import Any

import attrs

from advent.editions.registry import get_spec
from advent.engine.search_space import SearchSpace
from advent.game import Game
from advent.model.cave import Cave
from advent.solver.attempt import Attempt, list_commands
from advent.solver.explorer.restarts import iterate_steps
from advent.solver.explorer.shortening import shorten_commands

MAX_SHORTENING_TRIALS = 3000


def create_search_space(game: Game, goal: str | None) -> SearchSpace[Any]:
    return get_spec(game.cave).create_search_space(game._rules, goal)


def has_won(game: Game) -> bool:
    """Return whether `game` is won. Unlike the score, this also judges a game that has no treasures."""
    return create_search_space(game, None).is_won(game._state, game.output)


def search_games(game: Game, goal: str | None, search_seed: int) -> Iterator[Attempt | None]:
    """Search endlessly from the position of `game`, and yield often: None, or an attempt better than all before it.

    Attempts have rising scores until one reaches the goal, which is a win or a last reply that contains `goal`.
    Each later one reaches it in fewer commands.
    """
    game, space, rng = game.copy(), create_search_space(game, goal), Random(search_seed)
    best_score, solution = game.score, None
    while True:
        yield None
        for step in () if game.over else iterate_steps(space, game._state, rng):
            if space.is_goal(step.state, step.reply):
                commands = yield from _shorten_solution(game, space, list_commands(step.history))
                if solution is None or len(commands) < len(solution):
                    yield _replay_commands(game, solution := commands)
                space.randomize_estimates(rng)
                break
            if solution is None and (score := space.rules.compute_score(step.state)) > best_score:
                best_score = score
                yield Attempt(game.seed, list_commands(step.history), score, step.state.turn_count)
            else:
                yield None


def extend_attempt(cave: Cave, attempt: Attempt, step_count: int, search_seed: int) -> Iterator[Attempt | None]:
    """Search for `step_count` steps from the end of `attempt`, and yield as `search_games` does, with whole games."""
    game = Game(cave, attempt.seed)
    for command in attempt.commands:
        game.send(command)
    if game.over or has_won(game):
        return
    for extension in islice(search_games(game, None, search_seed), step_count):
        yield extension and attrs.evolve(extension, commands=attempt.commands + extension.commands)


def _shorten_solution(
    game: Game, space: SearchSpace[Any], commands: tuple[str, ...]
) -> Generator[None, None, tuple[str, ...]]:
    for _ in range(2):  # removing a DROP can make an earlier GET removable
        for shorter_commands in islice(shorten_commands(space, game._state, commands), MAX_SHORTENING_TRIALS):
            commands = shorter_commands
            yield None
    return commands


def _replay_commands(game: Game, commands: tuple[str, ...]) -> Attempt:
    game = game.copy()
    for command in commands:
        game.send(command)
    return Attempt(game.seed, commands, game.score, game.turns)
