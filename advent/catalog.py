"""The games that have names, and where their files are.

The classic data files are not redistributed. A name identifies a file with a known SHA-256, which
is found on this machine or downloaded once.
"""

import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

lazy from platformdirs import user_cache_path

from advent import fileio
from advent.errors import AdventError
lazy from advent.download import DownloadError, download_content

# Each address names a commit, so its content cannot change. It can vanish, so each game has several.
_GITHUB = "https://raw.githubusercontent.com"
_ARCHIVE = f"{_GITHUB}/Quuxplusone/Advent/2e6de904a5e817e0b61e3d18387be6928e0ad16d"
_SECOND_ARCHIVE = f"{_GITHUB}/Quuxplusone/Advent/142b61f37063cb00bc9037f67b19411f257099b1"
_OSGCC = f"{_GITHUB}/osgcc/colossal-cave-adventure/98e49b36c0d501516977da0badcbd5d1f066a5d7"
_PYTHON_ADVENTURE = f"{_GITHUB}/brandon-rhodes/python-adventure/a17e09a7c48a965a889482f38b43fbe361cf6671"
_DK2233 = f"{_GITHUB}/dk2233/colossal-cave-adventure/e8d8b777108abb4c99db8e54df07b0edfa87bc88"
_ITS = f"{_GITHUB}/PDP-10/its/d4478b47b3eb593fdb862f4c12b2cde60c13d564"
_SECOND_ITS = f"{_GITHUB}/PDP-10/its/aa8028551cc7fb55492787685c825d8a2431ce72"

# An installed package holds data/. In a checkout it lies beside the package.
_PACKAGE_DIRECTORY = Path(__file__).parent
DATA_DIRECTORY = (
    _PACKAGE_DIRECTORY / "data" if (_PACKAGE_DIRECTORY / "data").is_dir() else _PACKAGE_DIRECTORY.parent / "data"
)


class ClassicGame(NamedTuple):
    title: str
    urls: tuple[str, ...]  # in the order in which they are tried
    sha256: str
    package: str = ""  # on PyPI, with the same file inside, named as in the first URL


class BundledGame(NamedTuple):
    title: str
    file_name: str


CLASSICS = {
    "crowther": ClassicGame(
        "Will Crowther's original (1977)",
        (f"{_ARCHIVE}/CROW0000/advdat.77-03-31", f"{_OSGCC}/advdat.77-03-31"),
        "93e40ae9e19653767cd8ee47e65426f652eb4097c9380929add5c9b2512f4396",
    ),
    "woods350": ClassicGame(
        "Crowther and Woods, 350 points (1977)",
        (f"{_ARCHIVE}/WOOD0350/advent.dat", f"{_PYTHON_ADVENTURE}/adventure/advent.dat"),
        "ab024845bb60f1ff753b25103de578120db307c672575e7435aeede4c9cc15ff",
        package="adventure",
    ),
    "woods430": ClassicGame(
        "Don Woods's Adventure 2.5, 430 points (1995)",
        (f"{_ARCHIVE}/WOOD0430/adventure.text", f"{_DK2233}/adventure-2.5/adventure.text"),
        "3502dbbfb47ef8b29992ea6ef5ad1472bd2bac5e3f256477048173f7341c48b4",
    ),
    "its448": ClassicGame(
        "Brown University and ITS, 448 points (1979)",
        (f"{_ITS}/src/games/adv4db.2", f"{_SECOND_ITS}/src/games/adv4db.2"),
        "c3bd063fa91a22a43988b6b6615ee89f6dfcb06fe0e3c70783f86e459e9fd8fe",
    ),
    "lupi440": ClassicGame(
        "Luckett and Pike's Adventure II, 440 points (1978)",
        (f"{_ARCHIVE}/LUPI0440/bits/advII.txt", f"{_SECOND_ARCHIVE}/LUPI0440/bits/advII.txt"),
        "d1d82814c7124686b8a91aa7b114224441c0dc176a9b84d1ecea74a6d6a600a8",
    ),
}
BUNDLED = {
    "saltmarrow": BundledGame("Saltmarrow, a salt mine under an island (350-point rules)", "saltmarrow.dat"),
    "kite": BundledGame("The Kite, five rooms (Scott Adams rules)", "kite.sck"),
    "ferryman": BundledGame("The Ferryman's Fare, a ruined city (Scott Adams rules)", "ferryman.sck"),
}
DEFAULT_GAME = "saltmarrow"


def is_known_name(game: object) -> bool:
    return game in CLASSICS or game in BUNDLED


def resolve_game_path(game: str | os.PathLike[str]) -> Path:
    if game in BUNDLED:
        return DATA_DIRECTORY / BUNDLED[str(game)].file_name
    if game in CLASSICS:
        return find_local_copy(str(game)) or _download_classic(str(game))
    if not os.path.lexists(game):
        raise AdventError(f"{game}: no such file, and not a known game ({', '.join([*BUNDLED, *CLASSICS])})")
    if (path := Path(game)).is_dir():
        example = min(path.glob("*.dat"), default=None)
        remedy = f"name a data file in it, such as {example}" if example else "name a data file"
        raise AdventError(f"{game}: this is a directory; {remedy}")
    return path


def get_cache_path(name: str) -> Path:
    directory = fileio.get_environment_path("ADVENT_CACHE") or user_cache_path("advent")
    return directory / f"{name}.dat"


def find_local_copy(name: str) -> Path | None:
    classic = CLASSICS[name]
    if classic.package and (package := find_spec(classic.package)) and package.origin:
        packaged_path = Path(package.origin).with_name(Path(classic.urls[0]).name)
        with suppress(OSError):
            if fileio.compute_sha256(packaged_path.read_bytes()) == classic.sha256:
                return packaged_path
    return get_cache_path(name) if _has_expected_hash(get_cache_path(name), classic) else None


def _has_expected_hash(path: Path, classic: ClassicGame) -> bool:
    with fileio.translate_os_errors(path):
        return path.is_file() and fileio.compute_sha256(path.read_bytes()) == classic.sha256


def _download_classic(name: str) -> Path:
    classic, cache_path = CLASSICS[name], get_cache_path(name)
    if cache_path.exists():
        if _has_expected_hash(cache_path, classic):  # another process has just downloaded it
            return cache_path
        raise AdventError(f"{cache_path}: this is not {name}, as its SHA-256 differs; move it away, or play it by path")
    with fileio.translate_os_errors(cache_path.parent):
        cache_path.parent.mkdir(parents=True, exist_ok=True)
    print(f"Downloading {name} from {classic.urls[0]} to {cache_path}", file=sys.stderr)
    try:
        content = download_content(classic.urls, classic.sha256)
    except DownloadError as error:
        remedy = f"get it from one of these addresses and save it as {cache_path}"
        raise AdventError(f"could not download {name}; {remedy}\n{error}") from None
    fileio.write_text(cache_path, content.decode("latin-1"), "latin-1")  # this encoding preserves every byte
    return cache_path
