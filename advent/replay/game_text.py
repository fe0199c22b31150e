"""Tells a game's own text and commands from the other lines of a log."""

import re

from advent.game import Game
from advent.replay import scripts

ANSWERS = frozenset({"y", "yes", "n", "no"})
# Shells and run-time libraries use these around a game, and some games have them in their vocabulary.
SYSTEM_WORDS = frozenset(
    {"bye", "clear", "done", "end", "exit", "logoff", "logout", "ready", "real", "run", "stop", "sys", "time", "user"}
)

_NUMBER = re.compile(r"\d+")


def normalize_text(text: str) -> str:
    """Return `text` in lower case and without whitespace."""
    return "".join(text.casefold().split())


def _normalize_line(line: str) -> str:
    """Return `line` as `normalize_text` does, and without the numbers that a game may fill in."""
    return _NUMBER.sub("", normalize_text(line))


class GameText:
    """The lines that a game can print. `game` is a new game, and is not modified."""

    def __init__(self, game: Game) -> None:
        self.game = game
        cave = game.cave
        texts = [game.output]
        texts += [message.text for message in cave.messages.values()]
        texts += [item.name.text for item in cave.items.values() if item.name]
        texts += [text.text for item in cave.items.values() for text in item.states if text]
        texts += [text.text for room in cave.rooms.values() for text in (room.long, room.short) if text]
        self._lines = {_normalize_line(line) for text in texts for line in text.split("\n")}
        # A label such as "Obvious exits:" is in the interpreter, not in the data file.
        opening_lines = map(normalize_text, game.output.split("\n"))
        self._labels = tuple(line[: line.index(":") + 1] for line in opening_lines if ":" in line)

    def has_line(self, line: str) -> bool:
        """Return whether the game can print `line`, apart from case, spacing and numbers."""
        return _normalize_line(line) in self._lines or normalize_text(line).startswith(self._labels)

    def has_command(self, text: str) -> bool:
        """Return whether `text` is a command for the game, and not for the system that runs it."""
        words = text.casefold().split()
        if not words or words[0] in SYSTEM_WORDS:
            return False
        is_abbreviation = len(text) == 1 and text.isalpha()
        return is_abbreviation or scripts.is_known_command(text, self.game)
