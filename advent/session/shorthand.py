"""Normalizes typed commands in the front ends, so that the engine's parser can stay exact."""

from advent.fileio import replace_control_characters
from advent.game import Game

_EXPANSIONS = frozendict(i="inventory", l="look", x="look", z="nothing")
_REPEAT_COMMAND = "g"


def expand_shorthand(line: str, game: Game, last_command: str) -> str:
    """Collapse the whitespace in `line`, and expand a one-letter command that the game's vocabulary lacks."""
    words = replace_control_characters(line).split()
    first_word = words[0].lower() if words else ""
    if game.asking or len(first_word) != 1 or game.knows(first_word):
        return " ".join(words)
    if first_word == _REPEAT_COMMAND and len(words) == 1 and last_command:
        return last_command
    expansion = _EXPANSIONS.get(first_word, "")
    if first_word == "x" and words[1:] and game.knows("examine"):
        expansion = "examine"
    if first_word == "z" and not game.knows(expansion):
        expansion = "wait"
    return " ".join([expansion, *words[1:]] if expansion and game.knows(expansion) else words)
