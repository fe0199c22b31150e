"""Reads a game's data file, and the TOML file beside it, into a Cave."""

import os
from pathlib import Path
from unicodedata import normalize

import attrs

from advent import catalog, fileio
from advent.editions.detection import parse_cave
from advent.editions.registry import EDITIONS, get_spec
from advent.errors import AdventError
from advent.formats.data_file import is_source_path
from advent.model.cave import Cave
lazy from advent.formats.config import apply_config, find_table_line
lazy from advent.formats.file_types import identify_binary_file, identify_text_file


def load(game: str | os.PathLike[str], edition: str | None = None, encoding: str = "utf-8") -> Cave:
    """Read a data file, given its path or a known name. `edition` overrides detection."""
    if edition is not None and edition not in EDITIONS:
        raise AdventError(f"{edition!r} is not an edition; choose from {', '.join(EDITIONS)}")
    path, is_known = catalog.resolve_game_path(game), catalog.is_known_name(game)
    encoding = "utf-8" if is_known else encoding
    text = normalize("NFC", _read_game_text(path, encoding, not is_known))  # keyboards produce composed accents
    config_path = path.with_suffix(".toml")
    config = fileio.read_text(config_path) if config_path.is_file() else None
    cave = attrs.evolve(_parse_game_text(text, path, edition, config is not None), encoding=encoding)
    spec = get_spec(cave)
    if config and not spec.supports_cave_rules and (rules_line := find_table_line(config, "rules")):
        message = (
            f"[[rules]] need the edition woods350 or one that extends it, and {path} is {cave.edition}; remove them"
        )
        raise AdventError.from_location(config_path, rules_line, message)
    if config and not spec.supports_hours and (hours_line := find_table_line(config, "hours")):
        message = f"[hours] needs the edition woods350, and {path} is {cave.edition}; remove it"
        raise AdventError.from_location(config_path, hours_line, message)
    if not spec.supports_config:
        message = f"{config_path} is ignored, since the edition {cave.edition} has no settings"
        return _warn_of_ignored_config(cave, message) if config else cave
    if config is None:
        return _warn_of_misnamed_config(cave, config_path)
    return spec.resolve_cave_rules(apply_config(cave, config, str(config_path)))


def _read_game_text(path: Path, encoding: str, has_encoding_option: bool) -> str:
    try:
        return fileio.read_text(path, encoding, has_encoding_option=has_encoding_option)
    except AdventError:
        if path.is_file() and (file_type := identify_binary_file(path)):
            raise AdventError(f"{path}: this is {file_type}") from None
        raise


def _parse_game_text(text: str, path: Path, edition: str | None, has_config: bool) -> Cave:
    try:
        return parse_cave(text, str(path), edition, has_config)
    except AdventError:
        is_recognized = is_source_path(str(path)) or text.lstrip()[:1].isdigit()
        if not is_recognized and (message := identify_text_file(text)):
            raise AdventError(f"{path}: {message}") from None
        raise


def _warn_of_misnamed_config(cave: Cave, config_path: Path) -> Cave:
    for misnamed_path in Path(f"{config_path}.txt"), Path(f"{cave.path}.toml"):
        if misnamed_path.is_file():
            return _warn_of_ignored_config(cave, f"{misnamed_path} is ignored; rename it to {config_path.name}")
    return cave


def _warn_of_ignored_config(cave: Cave, message: str) -> Cave:
    return attrs.evolve(cave, diagnostics=(*cave.diagnostics, ("warning", "ignored-config", 1, None, message)))
