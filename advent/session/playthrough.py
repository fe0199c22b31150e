"""One game from start to end, across sessions, with its one autosave."""

import os
from contextlib import suppress
from pathlib import Path

from advent import fileio
from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave
from advent.session import save_store
from advent.session.save_store import SaveFile


class Playthrough:
    """A session overwrites or deletes an autosave only while the file holds what that session last read or wrote.

    So two sessions that continue the same save get an autosave each, with no lock file to outlive a crash.
    """

    def __init__(self, game_name: str) -> None:
        self.game_name = game_name
        self.id = os.urandom(8).hex()
        self.autosave_path: Path | None = None
        self._autosave_text = ""
        self._manual_save_path = ""

    @classmethod
    def from_save(cls, game_name: str, save: SaveFile, cave: Cave) -> Playthrough:
        """Continue `save`. An autosave of any other state is kept, since `save` cannot reproduce it."""
        playthrough = cls(game_name)
        if not save.belongs_to(cave):  # the other data file keeps its game
            return playthrough
        playthrough.id = save.playthrough_id
        if save_store.is_autosave(save.path):
            autosave: SaveFile | None = save
            playthrough._manual_save_path = save.origin.get("manual_save", "")
        else:
            autosave = _find_equivalent_autosave(save, cave)
            playthrough._manual_save_path = str(save.path.absolute())
        if autosave:
            playthrough.autosave_path, playthrough._autosave_text = autosave.path.absolute(), autosave.text
        return playthrough

    def includes_save(self, save: SaveFile) -> bool:
        if save_store.is_autosave(save.path):
            return self.autosave_path is not None and save.path.name == self.autosave_path.name
        return save.playthrough_id == self.id

    def write_manual_save(self, game: Game, name: str) -> Path:
        """Save to the path `name`, or to a new file in the save directory if `name` is empty."""
        path = save_store.resolve_save_path(name) if name else save_store.create_save_path(self.game_name, "saved")
        save_store.check_save_path(path, game.cave)
        fileio.write_text(path, save_store.encode_save(game, self.game_name, {"playthrough": self.id}))
        self._manual_save_path = str(path.absolute())
        return path

    def find_manual_save(self, cave: Cave, on_skip: save_store.SkipHandler) -> SaveFile:
        """Return this playthrough's latest manual save, or else the newest one of `cave`."""
        if (path := Path(self._manual_save_path)).is_file():
            return save_store.read_save(path)
        return save_store.find_manual_save(cave, on_skip)

    def update_autosave(self, game: Game) -> None:
        if game.over:
            self._mark_finished()
            return
        metadata = {"playthrough": self.id, "manual_save": self._manual_save_path}
        text = save_store.encode_save(game, self.game_name, metadata)
        path = self._get_owned_path(text)
        if path and text == self._autosave_text:
            with suppress(OSError):
                path.touch()  # --resume picks the newest file
        else:
            self.autosave_path = path or save_store.create_save_path(self.game_name, "auto")
            fileio.write_text(self.autosave_path, text)
            self._autosave_text = text

    def delete_autosave(self) -> None:
        if path := self._get_owned_path():
            with fileio.translate_os_errors(path):
                path.unlink(missing_ok=True)
        self.autosave_path = None

    def _mark_finished(self) -> None:
        self.delete_autosave()
        if any(save.playthrough_id == self.id for save in save_store.iterate_saves()):
            with fileio.translate_os_errors(marker := save_store.get_finished_marker(self.id)):
                marker.touch()

    def _get_owned_path(self, pending_text: str | None = None) -> Path | None:
        """Return the autosave's path, unless another session changed or deleted the file.

        The file holds `pending_text` if a signal interrupted `update_autosave` just after the write.
        """
        with suppress(AdventError):
            if self.autosave_path and fileio.read_text(self.autosave_path) in (self._autosave_text, pending_text):
                return self.autosave_path
        return None


def _find_equivalent_autosave(save: SaveFile, cave: Cave) -> SaveFile | None:
    expected_text = save.restore_game(cave).save()
    for candidate in save_store.iterate_saves():
        if candidate.playthrough_id == save.playthrough_id and save_store.is_autosave(candidate.path):
            with suppress(AdventError):
                if candidate.restore_game(cave).save() == expected_text:
                    return candidate
    return None
