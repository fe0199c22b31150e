"""A lineage as a black-and-white SVG figure: a row for each file, with its distance and evidence."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice
from pathlib import PurePath
from textwrap import shorten

from advent.analysis.lineage.reports import CAVEAT, NO_RELATIVE, TITLE, describe_edge, format_distance
from advent.analysis.lineage.tree import Node
from advent.fileio import replace_control_characters

_MARGIN, _HEADER_HEIGHT, _FOOTER_HEIGHT, _ROW_HEIGHT, _LINE_HEIGHT, _INDENT = 24, 72, 64, 42, 12, 22
_NAME_CHARACTER_WIDTH, _BAR_WIDTH, _EVIDENCE_WIDTH = 7.3, 80, 600
_MAX_EVIDENCE_LINE_COUNT, _MAX_EVIDENCE_LENGTH = 3, 120
_STYLESHEET = (
    # Inkscape lets the shorthand `font` override the sizes below.
    "text{font-family:'Times New Roman','Liberation Serif',serif;font-size:12px}.title{font-size:17px;font-weight:bold}"
    ".name{font-family:'DejaVu Sans Mono',monospace}.heading{font-style:italic}.number{text-anchor:end}"
    ".evidence{font-size:11px}path{fill:none;stroke:#000;shape-rendering:crispEdges}.separator{stroke:#ddd}.bar{fill:#777}"
)
_LEGEND = (
    "Distance runs from 0 (the same text, words and links) to 1. Evidence is what a file shares with the neighbor "
    "to its upper left and at most half of the tree has; brackets mark the variant."
)


def render_svg(trees: Sequence[Sequence[Node]]) -> str:
    nodes = [*tree for tree in trees]
    names = {node.profile: PurePath(node.profile.name).name for node in nodes}
    if len(set(names.values())) < len(names):
        names = {profile: profile.name for profile in names}
    tree_width = max(node.depth * _INDENT + len(names[node.profile]) * _NAME_CHARACTER_WIDTH for node in nodes)
    rooms_x = _MARGIN + round(tree_width) + 70
    distance_x = rooms_x + 64
    evidence_x = distance_x + _BAR_WIDTH + 16
    right, bottom = evidence_x + _EVIDENCE_WIDTH, _HEADER_HEIGHT + len(nodes) * _ROW_HEIGHT
    width, height = right + _MARGIN, bottom + _FOOTER_HEIGHT
    centers = {
        node.profile: _HEADER_HEIGHT + index * _ROW_HEIGHT + _ROW_HEIGHT // 2 for index, node in enumerate(nodes)
    }
    isolated = {tree[0].profile for tree in trees if len(tree) == 1}

    def render_row(node: Node) -> Iterator[str]:
        x, y = _MARGIN + 4 + node.depth * _INDENT, centers[node.profile]
        yield f'<circle cx="{x}" cy="{y}" r="3"/>'
        yield _render_text("name", x + 8, y + 4, names[node.profile])
        yield _render_text("number", rooms_x, y + 4, str(node.profile.room_count))
        yield f'<path class="separator" d="M{rooms_x - 36} {y - _ROW_HEIGHT // 2}H{right}"/>'
        lines = [NO_RELATIVE] * (node.profile in isolated)
        if edge := node.edge:
            yield f'<path d="M{x - _INDENT} {centers[edge.parent]}V{y}H{x}"/>'
            yield _render_text("number", distance_x, y + 4, format_distance(edge.distance))
            if bar_width := round(edge.distance * _BAR_WIDTH, 1):
                yield f'<rect class="bar" x="{distance_x + 8}" y="{y - 4}" width="{bar_width}" height="8"/>'
            lines = list(islice(describe_edge(edge), _MAX_EVIDENCE_LINE_COUNT))
        for index, line in enumerate(lines):
            baseline = y + 4 + (2 * index - len(lines) + 1) * _LINE_HEIGHT // 2
            yield _render_text("evidence", evidence_x, baseline, shorten(line, _MAX_EVIDENCE_LENGTH, placeholder=" …"))

    heading_y = _HEADER_HEIGHT - 7
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}">',
        f'<title>{TITLE}</title><style>{_STYLESHEET}</style><rect width="{width}" height="{height}" fill="#fff"/>',
        _render_text("title", _MARGIN, 36, TITLE),
        _render_text("heading", _MARGIN, heading_y, "File"),
        _render_text("heading number", rooms_x, heading_y, "Rooms"),
        _render_text("heading number", distance_x, heading_y, "Distance"),
        _render_text("heading", evidence_x, heading_y, "Evidence"),
        *[*render_row(node) for node in nodes],
        *(f'<path d="M{_MARGIN} {y}H{right}"/>' for y in (_HEADER_HEIGHT - 22, _HEADER_HEIGHT, bottom)),
        _render_text("evidence", _MARGIN, bottom + 20, CAVEAT),
        _render_text("evidence", _MARGIN, bottom + 35, _LEGEND),
        "</svg>\n",
    ]
    return "\n".join(elements)


def _render_text(css_class: str, x: int, y: int, text: str) -> str:
    return f'<text class="{css_class}" x="{x}" y="{y}">{escape(replace_control_characters(text))}</text>'
