"""The table that `advent saves` and /saves print."""

import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from advent import catalog, fileio, loader
from advent.analysis.names import name_room
from advent.errors import AdventError
from advent.model.cave import Cave
from advent.session import save_store

_HEADER = ("game", "room", "score", "turns", "date", "kind", "file")
_UNKNOWN = "?"


def render_save_table() -> str:
    """List every save, newest first. A save that cannot be restored has unknown values, and its error below."""
    directory, timestamps = save_store.get_save_directory(), save_store.list_save_paths()
    if not timestamps:
        return fileio.replace_control_characters(f"No saves in {directory}")
    load_cave = cache(_load_local_cave)
    rows, errors = zip(*(_build_row(path, timestamp, load_cave) for path, timestamp in timestamps.items()), strict=True)
    widths = [max(map(len, column)) for column in zip(_HEADER, *rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in (_HEADER, *rows)]
    return fileio.replace_control_characters(
        "\n".join([f"Saves in {directory}", *lines, *dict.fromkeys(filter(None, errors))])
    )


def _build_row(path: Path, timestamp: float, load_cave: Callable[[str, str, str], Cave]) -> tuple[list[str], str]:
    """Return the row's cells, and an error message or the empty string."""
    game_name = room = score = turn_count = _UNKNOWN
    kind, error_message = "auto" if save_store.is_autosave(path) else "manual", ""
    try:
        save = save_store.read_save(path)
        game_name = Path(save.origin.get("game", save.data_file_name)).name
        kind += ", finished" * save.is_finished
        game = save.restore_game(load_cave(*save.get_load_arguments()))
        room = f"{game.room} {name_room(game.cave.rooms[game.room]) if game.room in game.cave.rooms else ''}"
        score, turn_count = f"{game.score}/{game.max_score}", str(game.turns)
    except AdventError as error:
        error_message = f"{_UNKNOWN} {error}"
    date = time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))
    return [game_name, room, score, turn_count, date, kind, path.name], error_message


def _load_local_cave(game_name: str, edition: str, encoding: str) -> Cave:
    if game_name in catalog.CLASSICS and not catalog.find_local_copy(game_name):
        raise AdventError(f"{game_name}: not downloaded yet; `advent play {game_name}` downloads it")
    return loader.load(game_name, edition, encoding)
