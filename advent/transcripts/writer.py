"""Renders a game as transcript entries, each of which ends with `#! end` if the game is over."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from advent import catalog
from advent.game import Game

_NEEDS_ESCAPE = re.compile(r"^(?=\\*(>\s|>$|#!))", re.MULTILINE)


def format_data_name(name: str, directory: Path | None = None) -> str:
    """Return the `#! data:` value for the game loaded by `name`.

    It is relative to `directory`, which holds the transcript, or else to the working directory.
    """
    if catalog.is_known_name(name):
        return name
    path = Path(name)
    if directory or not path.is_absolute() or path.is_relative_to(Path.cwd()):
        try:
            path = Path(os.path.relpath(path, directory or os.curdir))
        except ValueError:  # Windows has no relative path between drives
            path = path.absolute()
    return "./" * catalog.is_known_name(path.as_posix()) + path.as_posix()


def render_opening(game: Game, data_name: str) -> str:
    cave = game.cave
    header = [f"edition: {cave.edition}", f"data: {data_name}", f"seed: {game.seed}", f"digest: {cave.digest}"]
    if cave.encoding != "utf-8":
        header.append(f"encoding: {cave.encoding}")
    return render_directives([*header, *_list_time_directives(game)]) + render_entry(
        None, game.output, is_over=game.over
    )


def render_turn(game: Game, command: str) -> str:
    """`game` has just replied to `command`."""
    return render_entry(command, game.output, _list_time_directives(game), is_over=game.over)


def _list_time_directives(game: Game) -> list[str]:
    return [f"time: {time.isoformat(timespec='minutes')}"] if (time := game.time) else []


def render_restore(game: Game) -> str:
    return render_entry(None, "", [f"restore: {game.save()}"], is_over=game.over)


def render_reload(game: Game) -> str:
    note = "reload: the cave was edited here; earlier replies come from its previous version"
    return render_directives([note]) + render_restore(game)


def render_entry(command: str | None, reply: str, directives: Iterable[str] = (), *, is_over: bool) -> str:
    """Return the input line unless `command` is None, then the reply, the directives and the end marker."""
    text = _NEEDS_ESCAPE.sub(r"\\", reply) + "\n" if reply else ""
    if command is not None:
        text = f"\n> {command}".rstrip(" ") + "\n" + (text and f"\n{text}")
    return text + render_directives([*directives, "end"] if is_over else directives)


def render_directives(directives: Iterable[str]) -> str:
    return "".join(f"#! {text}\n" for text in directives)
