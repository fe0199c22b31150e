"""Finds transcripts, and the data files that they name."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from advent import catalog, fileio
from advent.errors import AdventError

SUFFIXES = (".txt", ".log")


def is_transcript(path: Path, directory: Path) -> bool:
    """Return whether a search of `directory` includes `path`. A data/ subdirectory is for data files."""
    if path.suffix.lower() not in SUFFIXES or not path.is_relative_to(directory):
        return False
    return "data" not in path.relative_to(directory).parts and path.is_file()


def find_transcripts(paths: Iterable[Path]) -> list[Path]:
    transcript_paths: list[Path] = []
    for path in paths:
        if not path.exists():
            raise AdventError(f"{path}: no such file or directory")
        matches = sorted(file for file in path.rglob("*") if is_transcript(file, path)) if path.is_dir() else [path]
        if not matches:
            raise AdventError(f"{path}: no transcripts found; they end in {' or '.join(SUFFIXES)}")
        transcript_paths += matches
    return list(dict.fromkeys(transcript_paths))


def find_data_file(name: str, transcript_path: Path, data_dirs: tuple[Path, ...]) -> str:
    """Resolve a `#! data:` value to a known game's name or an absolute path."""
    if catalog.is_known_name(name):
        return name
    with fileio.translate_os_errors(transcript_path):
        for candidate in _list_candidates(name, transcript_path.absolute().parent, data_dirs):
            if candidate.is_file():
                return str(candidate.absolute())
    message = f"its data file, {name}, is not beside it, above it or in data/; name a directory with --data-dir"
    raise AdventError.from_location(transcript_path, 1, message)


@lru_cache(maxsize=64)
def _list_candidates(name: str, directory: Path, data_dirs: tuple[Path, ...]) -> list[Path]:
    """Return paths in order of preference. Near files come first, so that a copied project tests its own cave."""
    recorded = PureWindowsPath(name)  # accepts both separators
    search_dirs = directory, directory / "data", *data_dirs
    ancestors = directory.resolve(), *directory.resolve().parents
    if recorded.anchor:
        near_names = [recorded.name]
        far_names = ["/".join(recorded.parts[start:]) for start in range(1, len(recorded.parts))]
    else:
        near_names = [name, recorded.as_posix(), recorded.name]
        far_names = [recorded.as_posix()]
    return [
        *(parent / near_name for near_name in near_names for parent in search_dirs),
        *(parent / far_name for parent in ancestors for far_name in far_names),
        Path(name),
    ]
