"""A game as a front end plays it: with a clock, and a history that gives undo and the transcript."""

from collections import deque
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
lazy from datetime import datetime

from advent import fileio, loader
from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave
lazy from advent.transcripts import writer

MAX_UNDO_COUNT = 1000

type Clock = Callable[[Cave], datetime | None]


def read_local_time(cave: Cave) -> datetime | None:
    """Return the time to give a game of `cave`, or None if the cave has no [hours]."""
    return datetime.now() if cave.hours else None


class History:
    def __init__(
        self, game: Game, game_name: str, record_path: Path | None, can_undo: bool, clock: Clock = read_local_time
    ) -> None:
        """`game` is a new game, and `game_name` the name or path by which its cave was loaded."""
        self.game, self.game_name = game, game_name
        self._record_path, self._can_undo, self._clock = record_path, can_undo, clock
        self._initial_game = game.copy()
        self._recorded_count = 0  # of entries in the record; 0 if the file must be rewritten
        self._undo_stack: deque[Game] = deque(maxlen=MAX_UNDO_COUNT)

    @cached_property
    def entries(self) -> list[str]:
        """The transcript, which is not needed before the first prompt."""
        directory = self._record_path and self._record_path.absolute().parent
        return [writer.render_opening(self._initial_game, writer.format_data_name(self.game_name, directory))]

    def send_command(self, command: str) -> str:
        """Play one turn and return its transcript entry. With undo, an error leaves the game unchanged."""
        game = self.game.copy() if self._can_undo else self.game
        game.set_time(self._clock(game.cave))
        game.send(command)
        return self._append_entry(game, writer.render_turn(game, command))

    def restore_game(self, game: Game) -> None:
        time = self._clock(game.cave)
        if game.time and not time:
            raise AdventError("this save follows the cave's hours, so it needs a clock; leave out --time none")
        game.begin_session(time)
        self._append_entry(game, writer.render_restore(game))

    def resume_game(self, game: Game) -> None:
        """Start from `game`. Undoing this would replace its autosave with a new game, so it cannot be undone."""
        self.restore_game(game)
        self._undo_stack.clear()

    def merge_last_entries(self) -> None:
        """Make the last command part of the step before it, for undo."""
        self.entries[-2:] = ["".join(self.entries[-2:])]
        self._undo_stack.pop()
        self._recorded_count = 0

    def reload_cave(self) -> str:
        """Continue on the cave's files as they are now, and return the text that this adds to the transcript.

        It is empty if the files are unchanged. A reload is not a step of the history: undo keeps the new cave.
        """
        cave = self.game.cave
        try:
            game = _transfer_game(self.game, loader.load(self.game_name, cave.edition, cave.encoding))
        except AdventError as error:
            raise AdventError(f"Not reloaded, so the game is unchanged: {error}") from None
        return self._replace_game(game)

    def undo_commands(self, requested_count: int) -> int:
        """Undo up to `requested_count` commands, and return how many were undone."""
        undo_count = min(requested_count, len(self._undo_stack))
        if not undo_count:
            return 0
        earlier_game, cave = self._undo_stack[-undo_count], self.game.cave
        try:
            transferred_game = None if earlier_game.cave is cave else _transfer_game(earlier_game, cave)
        except AdventError as error:
            raise AdventError(f"Not undone, because that position does not fit the reloaded cave: {error}") from None
        self.game, self._recorded_count = earlier_game, 0
        for _ in range(undo_count):
            self._undo_stack.pop()
            self.entries.pop()
        if transferred_game:
            self._replace_game(transferred_game)
        return undo_count

    def update_record(self) -> None:
        """Write the entries that the record lacks. After an error, the next call writes them all."""
        if not self._record_path or self._recorded_count == len(self.entries):
            return
        start_index, self._recorded_count = self._recorded_count, 0
        write = fileio.append_text if start_index else fileio.write_text
        write(self._record_path, "".join(self.entries[start_index:]))
        self._recorded_count = len(self.entries)

    def _replace_game(self, game: Game) -> str:
        """Extend the last entry instead of adding one, so that each entry remains one step of undo."""
        text = writer.render_reload(game) if game.notice else ""
        self.entries[-1] += text
        self.game, self._recorded_count = game, 0
        return text

    def _append_entry(self, game: Game, entry: str) -> str:
        self._undo_stack.append(self.game)
        self.game = game
        self.entries.append(entry)
        return entry


def _transfer_game(game: Game, cave: Cave) -> Game:
    return Game.restore(cave, game.save())


def describe_reload(game: Game) -> str:
    """Return the notice for a game that `History.reload_cave` has just produced."""
    changes = game.notice.partition(" since this game was saved: ")[2]
    return f"Reloaded {game.cave.path}: {changes or 'nothing has changed.'}"
