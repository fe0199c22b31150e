"""Save files: the save directory, and the front end's metadata under each save's `origin` key."""

import json
import os
import re
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

import attrs
lazy from platformdirs import user_state_path

from advent import catalog, fileio
from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave
lazy from advent.saves.envelope import decode_save

_AUTOSAVE_NAME = r".*-auto-\d{8}-\d{6}-[0-9a-f]{6}\.json"

type SkipHandler = Callable[[str], None]  # receives a notice about an unreadable save


@attrs.frozen(eq=False, repr=False)
class SaveFile:
    path: Path
    text: str
    data_file_name: str
    edition: str
    digest: str
    origin: dict[str, str]
    playthrough_id: str

    @property
    def is_finished(self) -> bool:
        """Whether the playthrough ended after this save was written."""
        with suppress(OSError):
            return get_finished_marker(self.playthrough_id).stat().st_mtime_ns >= self.path.stat().st_mtime_ns
        return False

    def get_load_arguments(self) -> tuple[str, str, str]:
        """Return the arguments of `loader.load` for this save's cave."""
        return self.origin.get("game") or self._find_game(), self.edition, self.origin.get("encoding", "utf-8")

    def _find_game(self) -> str:
        """Return the name or path of the cave of a save that has no `origin`, such as a downloaded one."""
        file_name = Path(self.data_file_name).name
        paths: dict[str, Path | None] = {
            **{str(path): path for path in (Path.cwd() / file_name, self.path.absolute().parent / file_name)},
            **{name: catalog.resolve_game_path(name) for name in catalog.BUNDLED},
            **{name: catalog.find_local_copy(name) for name in catalog.CLASSICS},
        }
        files = {name: path for name, path in paths.items() if path and path.is_file()}
        for name, path in files.items():
            with suppress(AdventError):
                if fileio.compute_digest(fileio.read_text(path)) == self.digest:
                    return name
        for name, path in files.items():  # the file has been edited since the save
            if path.name == file_name:
                return name
        raise AdventError(
            f"{self.path}: {file_name!r} is not in the working directory or beside this save; name the game too"
        )

    def restore_game(self, cave: Cave) -> Game:
        return _parse_save_text(self.path, self.text, partial(Game.restore, cave))

    def belongs_to(self, cave: Cave) -> bool:
        """Return whether this is a save of the data file of `cave`. It may also restore on a copy of that file."""
        path, game = Path(cave.path), self.origin.get("game")
        if not game:
            return self.digest == cave.digest or Path(self.data_file_name).name == path.name
        with suppress(AdventError, OSError):
            if source := catalog.find_local_copy(game) if game in catalog.CLASSICS else catalog.resolve_game_path(game):
                return source.samefile(path)
        return Path(self.data_file_name).name == path.name  # the file has been moved

    def matches_cave(self, cave: Cave) -> bool:
        with suppress(AdventError):
            if self.belongs_to(cave):
                self.restore_game(cave)
                return True
        return False


def get_save_directory() -> Path:
    return fileio.get_environment_path("ADVENT_SAVES") or user_state_path("advent").absolute()


def get_finished_marker(playthrough_id: str) -> Path:
    """Return the path of the empty file whose modification time records when the playthrough ended."""
    return get_save_directory() / f".finished-{zlib.crc32(playthrough_id.encode()):08x}"


def is_autosave(path: Path) -> bool:
    """A copy under another name or in another directory belongs to the user, and is no autosave."""
    return bool(re.fullmatch(_AUTOSAVE_NAME, path.name)) and path.parent.resolve() == get_save_directory().resolve()


def create_save_path(game_name: str, kind: Literal["auto", "saved"]) -> Path:
    directory = get_save_directory()
    with fileio.translate_os_errors(directory):
        directory.mkdir(parents=True, exist_ok=True)
    stem = re.sub(r"[^\w-]", "_", Path(game_name).stem)[:40]
    return directory / f"{stem}-{kind}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.json"


def resolve_save_path(name: str) -> Path:
    """`name` is a path, or a file name that `advent saves` lists."""
    path = fileio.expand_home(name)
    listed_path = get_save_directory() / path.name
    return listed_path if name == path.name and not path.exists() and listed_path.exists() else path


def encode_save(game: Game, game_name: str, metadata: dict[str, str]) -> str:
    source = game_name if catalog.is_known_name(game_name) else str(Path(game_name).absolute())
    origin = {"game": source, "encoding": game.cave.encoding, **metadata}
    return json.dumps(json.loads(game.save()) | {"origin": origin}, separators=(",", ":")) + "\n"


def read_save(path: Path) -> SaveFile:
    text = fileio.read_text(path)
    save = _parse_save_text(path, text, decode_save)
    # Release 1 wrote no ID. Its saves of one playthrough share their cave and seed.
    playthrough_id = save.origin.get("playthrough", f"{save.digest}:{save.seed}")
    return SaveFile(path, text, save.game, save.edition, save.digest, save.origin, playthrough_id)


def _parse_save_text[Result](path: Path, text: str, parse: Callable[[str], Result]) -> Result:
    try:
        return parse(text)
    except AdventError as error:
        raise AdventError(f"{path}: {error}") from None


def check_save_path(path: Path, cave: Cave) -> None:
    """Raise AdventError unless `path` is new, empty or a manual save of `cave`."""
    with fileio.translate_os_errors(path):
        if not path.is_file() or not path.stat().st_size:
            return
    if is_autosave(path):
        raise AdventError(f"{path}: this is an autosave, so it was not overwritten; choose another name")
    with suppress(AdventError):
        if read_save(path).matches_cave(cave):
            return
    raise AdventError(f"{path}: this is not a save of this game, so it was not overwritten; choose another name")


def list_save_paths() -> dict[Path, float]:
    """Return the save directory's files with their modification times, newest first."""
    directory, timestamps = get_save_directory(), {}
    with fileio.translate_os_errors(directory), suppress(FileNotFoundError):
        for path in directory.iterdir():
            with suppress(FileNotFoundError):  # another session may delete its autosave
                if path.suffix == ".json" and path.is_file():
                    timestamps[path] = path.stat().st_mtime
    return dict(sorted(timestamps.items(), key=lambda entry: entry[1], reverse=True))


def iterate_saves(on_skip: SkipHandler | None = None) -> Iterator[SaveFile]:
    """Yield the readable saves in the save directory, newest first."""
    for path in list_save_paths():
        try:
            yield read_save(path)
        except AdventError as error:
            if on_skip:
                on_skip(f"Skipped {error}")


def find_unfinished_save(cave: Cave | None, on_skip: SkipHandler) -> SaveFile:
    """Return the newest save of an unfinished playthrough: of `cave`, or of any cave if that is None."""
    for save in iterate_saves(on_skip):
        if not save.is_finished and (cave is None or save.matches_cave(cave)):
            return save
    subject = "game of this cave" if cave else "game"
    raise AdventError(f"{get_save_directory()}: there is no save of an unfinished {subject}; see `advent saves`")


def find_manual_save(cave: Cave, on_skip: SkipHandler) -> SaveFile:
    for save in iterate_saves(on_skip):
        if not is_autosave(save.path) and save.matches_cave(cave):
            return save
    raise AdventError(f"{get_save_directory()}: there is no manual save of this cave; /saves lists the autosaves")
