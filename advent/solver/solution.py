"""The check of a search's result: its commands are typed into a new game, and only what happens there counts."""

import attrs

from advent.engine.cave_model import Commands
from advent.game import Game
from advent.solver.problem import Problem

_USUAL_ENDINGS = "quit", "score"


@attrs.frozen
class Solution:
    seed: int
    commands: Commands
    score: int
    turn_count: int
    is_solved: bool  # the goal is met or, if there is none, the game is won
    is_timed_out: bool = False  # the time limit cut the search short, so another run may give another result

    def get_rank(self) -> tuple[int, ...]:
        """Return a key that is higher for a better game. Once a goal is met, the score does not matter."""
        score = 0 if self.is_solved else self.score
        return self.is_solved, score, -self.turn_count, -len(self.commands)


def verify_commands(problem: Problem, seed: int, commands: Commands) -> Solution:
    """Play `commands` until `problem` is solved or the game is over. A game with the full score is then ended."""
    game = Game(problem.cave, seed)
    played_commands = []
    for command in commands:
        if game.over or problem.is_solved_by(game):
            break
        game.send(command)
        played_commands.append(command)

    is_solved = problem.is_solved_by(game)
    is_goal_met = is_solved and problem.goal is not None
    if not is_goal_met and not game.over and 0 < game.max_score <= game.score:
        for command in _find_ending(problem, game):
            game.send(command)
            played_commands.append(command)
            is_solved |= problem.is_solved_by(game)
    return Solution(game.seed, tuple(played_commands), game.score, game.turns, is_solved)


def _find_ending(problem: Problem, game: Game) -> Commands:
    """Return commands that end `game` and keep its score: one that announces the win, or a confirmed QUIT."""
    if game.asking:
        trial = game.copy()
        trial.send("no")
        ending = () if trial.asking else _find_ending(problem, trial)
        return ("no", *ending) if ending else ()
    for command in *_USUAL_ENDINGS, *game.vocabulary.verbs, *game.useful_commands():
        trial = game.copy()
        reply = trial.send(command)
        if trial.over and problem.model.announces_win(reply):
            return (command,)
        if trial.asking:
            trial.send("yes")
            if trial.over and trial.score >= game.max_score:
                return command, "yes"
    return ()
