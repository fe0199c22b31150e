"""The formats of `advent map`: their renderers and suffixes, and how to recognize a file that the command wrote."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from advent.analysis.exits import ExitTable
from advent.cli import checksum
from advent.errors import AdventError
from advent.maps.sections import Section
lazy from advent.maps.renderers.csv import render_csv
lazy from advent.maps.renderers.dot import render_dot
lazy from advent.maps.renderers.html import render_html
lazy from advent.maps.renderers.json import render_json
lazy from advent.maps.renderers.svg import render_svg
lazy from advent.maps.renderers.text import render_text
lazy from advent.maps.renderers.trizbort import render_trizbort

_XML_COMMENT = "<!-- {} -->"


class MapOptions(NamedTuple):
    rooms: Sequence[int]  # empty for all
    sections: Sequence[Section]
    is_hexadecimal: bool
    is_file: bool


class MapFormat(NamedTuple):
    render: Callable[[ExitTable, MapOptions], str]
    suffixes: tuple[str, ...]
    pattern: str  # matches a whole file that has no checksum: CSV, a selection, or output of release 1
    checksum_template: str = ""  # empty if the format has no place for one
    options: tuple[str, ...] = ()  # the command-line options that `render` supports

    def add_checksum(self, document: str) -> str:
        return checksum.append_checksum(document, self.checksum_template) if self.checksum_template else document

    def is_own_output(self, text: str) -> bool:
        if checksum.LABEL in text:
            return bool(self.checksum_template) and checksum.has_valid_checksum(text, self.checksum_template)
        return bool(re.fullmatch(self.pattern, text))


FORMATS = frozendict(
    text=MapFormat(
        lambda table, options: render_text(table, options.rooms, options.sections, options.is_hexadecimal),
        (".txt", ".text", ""),
        r"(((Room|Object) \w+: .*  \[.*\]|Words: \w+|Moves that belong to no one room|Unknown, because not decoded: .*"
        r"|Rooms|Words|Objects|Object locations|Messages|Hints|Maximum score|Ranks, by top score|Verb defaults"
        r"|Turn penalties, by turn|Wizard messages)\n(  .*\n|\n)*+)++",
        checksum.TEXT_FOOTER,
        options=("--room", "--only", "--hex"),
    ),
    json=MapFormat(
        lambda table, options: render_json(table, options.rooms, options.sections, options.is_hexadecimal),
        (".json",),
        r'\{"edition": "\w+", "counts": \{"rooms": \d+, "travel_rows": .*\}\n',
        checksum.JSON_MEMBER,
        options=("--room", "--only", "--hex"),
    ),
    csv=MapFormat(
        lambda table, options: render_csv(
            table, options.rooms or table.cave.rooms, options.is_hexadecimal, options.is_file
        ),
        (".csv",),
        r"room,words,kind,to,probability,when\n"
        r'(\w+,([^",\n]*|("[^"]*")+),(room|message|special),\w+,[\d.e-]+,([^",\n]*|("[^"]*")+)\n)*+',
        options=("--room", "--hex"),
    ),
    svg=MapFormat(
        lambda table, _: render_svg(table),
        (".svg",),
        r'(?s)<svg xmlns="[^"]*" class="map" viewBox=.*</svg>\n',
        _XML_COMMENT,
    ),
    html=MapFormat(
        lambda table, _: render_html(table),
        (".html", ".htm"),
        r"(?s)<!doctype html>\n.*\nshowLinkedRoom\(\);\n</script>\n</body>\n</html>\n",
        _XML_COMMENT,
    ),
    dot=MapFormat(
        lambda table, _: render_dot(table),
        (".dot", ".gv"),
        r"digraph cave \{\n  node .*\n  edge \[fontsize=8\];\n(  \d.*\[label=.*\];\n)*+\}\n",
        "// {}",
    ),
    trizbort=MapFormat(
        lambda table, _: render_trizbort(table),
        (".trizbort",),
        r'(?s)<\?xml [^>]*>\n<trizbort version="1\.5\.9\.9">\n  <info>\n.*\n  <settings />\n</trizbort>\n',
        _XML_COMMENT,
    ),
)


def infer_format(path: Path | None) -> str:
    """Return the format that the suffix of `path` names. Stdout, devices and pipes default to text."""
    suffix = path.suffix.lower() if path else ""
    for name, map_format in FORMATS.items():
        if suffix in map_format.suffixes:
            return name
    if path and path.exists() and not path.is_file():
        return "text"
    expected = ", ".join(map_format.suffixes[0] for map_format in FORMATS.values())
    raise AdventError(f"{path}: no map format has the suffix {suffix}; use one of {expected}, or pass --format")
