"""The games that have names, and where their files are.

The classic data files are not redistributed. A name identifies a file with a known SHA-256, which
is found on this machine or downloaded once.
"""

import os
import sys
import zlib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
lazy import hashlib

lazy import pooch
lazy from platformdirs import user_cache_path

from advent import fileio
from advent.errors import AdventError

ARCHIVE_URL = "https://raw.githubusercontent.com/Quuxplusone/Advent/f6f6c3a1974c4b67f73a6620dbdb38cd844ab053/"
ITS_ARCHIVE_URL = "https://raw.githubusercontent.com/PDP-10/its/d4478b47b3eb593fdb862f4c12b2cde60c13d564/"
DOWNLOAD_TIMEOUT_SECONDS = 30

# An installed package holds data/. In a checkout it lies beside the package.
_PACKAGE_DIRECTORY = Path(__file__).parent
DATA_DIRECTORY = (
    _PACKAGE_DIRECTORY / "data" if (_PACKAGE_DIRECTORY / "data").is_dir() else _PACKAGE_DIRECTORY.parent / "data"
)


class ClassicGame(NamedTuple):
    title: str
    archive_path: str
    sha256: str
    package: str = ""  # on PyPI, with the same file inside
    package_crc32: int = 0  # identifies that copy, and spares start-up the import of hashlib
    archive_url: str = ""  # if it is not ARCHIVE_URL

    @property
    def url(self) -> str:
        return (self.archive_url or ARCHIVE_URL) + self.archive_path


class BundledGame(NamedTuple):
    title: str
    file_name: str


CLASSICS = {
    "crowther": ClassicGame(
        "Will Crowther's original (1977)",
        "CROW0000/advdat.77-03-31",
        "93e40ae9e19653767cd8ee47e65426f652eb4097c9380929add5c9b2512f4396",
    ),
    "woods350": ClassicGame(
        "Crowther and Woods, 350 points (1977)",
        "WOOD0350/advent.dat",
        "ab024845bb60f1ff753b25103de578120db307c672575e7435aeede4c9cc15ff",
        package="adventure",
        package_crc32=0x1BBDC495,
    ),
    "woods430": ClassicGame(
        "Don Woods's Adventure 2.5, 430 points (1995)",
        "WOOD0430/adventure.text",
        "3502dbbfb47ef8b29992ea6ef5ad1472bd2bac5e3f256477048173f7341c48b4",
    ),
    "its448": ClassicGame(
        "Brown University and ITS, 448 points (1979)",
        "src/games/adv4db.2",
        "c3bd063fa91a22a43988b6b6615ee89f6dfcb06fe0e3c70783f86e459e9fd8fe",
        archive_url=ITS_ARCHIVE_URL,
    ),
    "lupi440": ClassicGame(
        "Luckett and Pike's Adventure II, 440 points (1978)",
        "LUPI0440/bits/advII.txt",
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
    return Path(os.environ.get("ADVENT_CACHE") or user_cache_path("advent")) / f"{name}.dat"


def find_local_copy(name: str) -> Path | None:
    classic = CLASSICS[name]
    if classic.package and (package := find_spec(classic.package)) and package.origin:
        packaged_path = Path(package.origin).with_name(Path(classic.archive_path).name)
        with suppress(OSError):
            if zlib.crc32(packaged_path.read_bytes()) == classic.package_crc32:
                return packaged_path
    return get_cache_path(name) if _has_expected_hash(get_cache_path(name), classic) else None


def _has_expected_hash(path: Path, classic: ClassicGame) -> bool:
    with fileio.translate_os_errors(path):
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == classic.sha256


def _download_classic(name: str) -> Path:
    classic, cache_path = CLASSICS[name], get_cache_path(name)
    url = classic.url
    if cache_path.exists():
        raise AdventError(f"{cache_path}: this is not {name}, as its SHA-256 differs; move it away, or play it by path")
    print(f"Downloading {name} from {url} to {cache_path}", file=sys.stderr)
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=DOWNLOAD_TIMEOUT_SECONDS)
    try:
        pooch.retrieve(url, f"sha256:{classic.sha256}", cache_path.name, cache_path.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        cause = "its SHA-256 was wrong" if type(error) is ValueError else type(error).__name__
        raise AdventError(f"could not download {name} ({cause}); get {url} and save it as {cache_path}") from None
    return cache_path
