"""The formats of `advent map`: their renderers, suffixes and options."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from advent.analysis.exits import ExitTable
from advent.checksum import Footer
from advent.errors import AdventError
from advent.fileio import is_special_file
from advent.maps.sections import Section
lazy from advent.maps.renderers.csv import render_csv
lazy from advent.maps.renderers.dot import render_dot
lazy from advent.maps.renderers.html import render_html
lazy from advent.maps.renderers.json import render_json
lazy from advent.maps.renderers.svg import render_svg
lazy from advent.maps.renderers.text import render_text
lazy from advent.maps.renderers.trizbort import render_trizbort


class MapOptions(NamedTuple):
    rooms: Sequence[int]  # empty for all
    sections: Sequence[Section]
    is_hexadecimal: bool
    is_file: bool


class MapFormat(NamedTuple):
    render: Callable[[ExitTable, MapOptions], str]
    suffixes: tuple[str, ...]
    footer: Footer | None  # None if the format has no syntax for a checksum
    options: tuple[str, ...] = ()  # the command-line options that `render` supports


FORMATS = frozendict(
    text=MapFormat(
        lambda table, options: render_text(table, options.rooms, options.sections, options.is_hexadecimal),
        (".txt", ".text", ""),
        Footer.TEXT,
        options=("--room", "--only", "--hex"),
    ),
    json=MapFormat(
        lambda table, options: render_json(table, options.rooms, options.sections, options.is_hexadecimal),
        (".json",),
        Footer.JSON,
        options=("--room", "--only", "--hex"),
    ),
    csv=MapFormat(
        lambda table, options: render_csv(
            table, options.rooms or table.cave.rooms, options.is_hexadecimal, options.is_file
        ),
        (".csv",),
        footer=None,
        options=("--room", "--hex"),
    ),
    svg=MapFormat(lambda table, _: render_svg(table), (".svg",), Footer.XML),
    html=MapFormat(lambda table, _: render_html(table), (".html", ".htm"), Footer.XML),
    dot=MapFormat(lambda table, _: render_dot(table), (".dot", ".gv"), Footer.DOT),
    trizbort=MapFormat(lambda table, _: render_trizbort(table), (".trizbort",), Footer.XML),
)


def infer_format(path: Path | None) -> str:
    """Return the format that the suffix of `path` names. Stdout, devices and pipes default to text."""
    suffix = path.suffix.lower() if path else ""
    for name, map_format in FORMATS.items():
        if suffix in map_format.suffixes:
            return name
    if path and is_special_file(path):
        return "text"
    expected = ", ".join(map_format.suffixes[0] for map_format in FORMATS.values())
    raise AdventError(f"{path}: no map format has the suffix {suffix}; use one of {expected}, or pass --format")
