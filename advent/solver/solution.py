"""The check of a search's result: its commands are typed into a new game, and only what happens there counts."""

import attrs

from advent.game import Game
from advent.solver.problem import Problem


@attrs.frozen
class Solution:
    seed: int
    commands: tuple[str, ...]
    score: int
    turn_count: int
    is_solved: bool  # the goal is met or, if there is none, the game is won

    def get_rank(self) -> tuple[int, ...]:
        """Return a key that is higher for a better game. Once a goal is met, the score does not matter."""
        return self.is_solved, 0 if self.is_solved else self.score, -self.turn_count, -len(self.commands)


def verify_commands(problem: Problem, seed: int, commands: tuple[str, ...]) -> Solution:
    """Play `commands` until `problem` is solved or the game is over. A game with the full score is then ended."""
    game, command_count = Game(problem.cave, seed), 0
    while command_count < len(commands) and not game.over and not problem.is_solved_by(game):
        game.send(commands[command_count])
        command_count += 1
    commands, is_solved = commands[:command_count], problem.is_solved_by(game)
    is_goal_met = is_solved and problem.goal is not None
    if not is_goal_met and not game.over and 0 < game.max_score <= game.score:
        for command in _find_ending(problem, game):
            commands += (command,)
            game.send(command)
            is_solved |= problem.is_solved_by(game)
    return Solution(game.seed, commands, game.score, game.turns, is_solved)


def _find_ending(problem: Problem, game: Game) -> tuple[str, ...]:
    """Return the commands that end `game` and keep its score: an Adams game's SCORE, or a confirmed QUIT."""
    if game.asking:
        (trial := game.copy()).send("no")
        return ("no", *ending) if not trial.asking and (ending := _find_ending(problem, trial)) else ()
    for command in "quit", "score", *game.vocabulary.verbs, *game.useful_commands():
        trial = game.copy()
        if problem.search_space.announces_win(trial.send(command)) and trial.over:
            return (command,)
        if trial.asking and trial.send("yes") and trial.over and trial.score >= game.max_score:
            return command, "yes"
    return ()
