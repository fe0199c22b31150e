"""Keeps the result of a wizard's maintenance. The cave's TOML file is the operator's, and is never rewritten."""

from pathlib import Path

from advent import fileio
from advent.cli.output import notify
from advent.errors import AdventError
from advent.game import Game
from advent.session import save_store


def report_new_settings(game: Game) -> None:
    """Print `game.new_settings`, and write them to a new file in the save directory."""
    config_path = Path(game.cave.path).with_suffix(".toml")
    notify(f"The new settings apply once this replaces the [hours] table of {config_path}:\n{game.new_settings}")
    try:
        path = save_store.create_save_path(game.cave.path, "saved").with_suffix(".toml")
        fileio.write_text(path, f"{game.new_settings}\n")
    except AdventError as error:
        notify(f"No copy of the settings is kept: {error}")
    else:
        notify(f"A copy is in {path}")
