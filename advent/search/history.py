"""The games that a search starts from and finds."""

from collections.abc import Iterable
from typing import Self

import attrs

from advent.engine.cave_model import Commands
from advent.engine.rules import Rules
from advent.engine.state import GameState

type History = tuple[History, str] | None  # a linked list of commands, which a search's nodes share


@attrs.frozen
class Attempt:
    """A game that a search has played."""

    seed: int
    commands: Commands
    score: int


@attrs.frozen(eq=False)
class Opening[S: GameState = GameState]:
    """Where a search starts. Each of its attempts begins with `commands`, which have led to `state`."""

    seed: int
    state: S
    commands: Commands = ()

    def play_commands(self, rules: Rules[S], commands: Commands) -> Self:
        """Return the opening that continues this one with `commands`."""
        state = self.state.copy()
        for command in commands:
            rules.process_command(state, command)
        return type(self)(self.seed, state, self.commands + commands)


def start_new_game[S: GameState](rules: Rules[S], seed: int) -> Opening[S]:
    state, _ = rules.start_game(rules.rng_type.from_seed(seed))
    return Opening(seed, state)


def play_opening[S: GameState](rules: Rules[S], seed: int, last_answer: str = "no") -> Opening[S]:
    """Return a new game, past the questions that open it.

    The last question offers instructions, and gets `last_answer`. One before it offers to restore a game.
    """
    opening = start_new_game(rules, seed)
    while rules.has_pending_question(opening.state):
        declined = opening.play_commands(rules, ("no",))
        if not rules.has_pending_question(declined.state):
            return opening.play_commands(rules, (last_answer,))
        opening = declined
    return opening


def link_commands(commands: Iterable[str]) -> History:
    history: History = None
    for command in commands:
        history = history, command
    return history


def list_commands(history: History) -> Commands:
    commands = []
    while history:
        history, command = history
        commands.append(command)
    return tuple(reversed(commands))
