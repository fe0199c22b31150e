"""The elements of an SVG map: the document, rooms, lines and tables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from math import dist

from advent.maps.layout import table as table_layout
from advent.maps.layout.boxes import OVERHANG, Span, get_edge_class
from advent.maps.layout.diagram import MapEdge, MapRoom
from advent.maps.layout.drawing import Drawing, Line, PlacedBox
from advent.maps.layout.geometry import UNIT, Point, Rectangle
from advent.maps.layout.router import STEPS, Port
from advent.maps.layout.table import Table

BEND_RADIUS, ARROW_LENGTH, ARROW_HALF_WIDTH = 9, 11, 4.5  # in pixels

_DARK_THEME = (
    "{--sheet:#15171c;--ink:#e9e5da;--muted:#a9a598;--frame:#3c4049;--panel:#2a2c32;--surface:#243026;--maze:#2e2937;"
    "--line:#c6c1b2;--conditional:#ff9d6e;--chancy:#7dbcff;--start:#5fd070;"
    "--lit:#f1ead3;--dark:#0b0d12;--unknown:#b9b7b1;--outline:#f1ead3;--dark-outline:#697186;"
    "--treasure:#6b4500;--item:#2c4b2d;--on-light-muted:#4d473b;--on-light-conditional:#8f2d05}"
)
STYLESHEET = (
    files("advent.maps.renderers").joinpath("map.css").read_text("utf-8")
    + f".dark-theme .map,.map.dark-theme{_DARK_THEME}\n"
    + f"@media (prefers-color-scheme:dark){{html:not(.light-theme) .map{_DARK_THEME}}}\n"
)

_ILLEGAL_XML_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

type Position = tuple[float, float]


def escape_text(text: str) -> str:
    return escape(_ILLEGAL_XML_CHARACTER.sub("\ufffd", text))


def render_document(title: str, size: Point, elements: Iterable[str]) -> str:
    width, height = size
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="map" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}">',
            f"<title>{escape_text(title)}</title><style>{STYLESHEET}</style>",
            f'<rect class="sheet" width="{width}" height="{height}"/>',
            *elements,
            "</svg>\n",
        ]
    )


def render_text(css_class: str, x: float, y: float, *spans: Span | str) -> str:
    content = "".join(escape_text(span) if isinstance(span, str) else _render_span(span) for span in spans)
    return f'<text class="{css_class}" x="{x:g}" y="{y:g}">{content}</text>'


def _render_span(span: Span) -> str:
    text = escape_text(span.text)
    text = f'<tspan class="{span.css_class}">{text}</tspan>' if span.css_class else text
    return text if span.target is None else f'<a href="#room-{span.target}">{text}</a>'


def render_rectangle(css_class: str, rectangle: Rectangle, radius: float) -> str:
    left, top, right, bottom = rectangle
    size = f'width="{right - left:g}" height="{bottom - top:g}"'
    return f'<rect class="{css_class}" x="{left:g}" y="{top:g}" {size} rx="{radius:g}"/>'


def render_tag(rectangle: Rectangle, text: str) -> str:
    x, y = rectangle.center
    return render_rectangle("pill", rectangle, 5) + render_text("tag", x, y + 4, text)


def render_path(css_class: str, points: Sequence[Position]) -> str:
    """Draw a polyline with rounded bends."""
    commands = [f"M{_format_position(points[0])}"]
    for before, point, after in zip(points, points[1:], points[2:], strict=False):
        if (point[0] - before[0]) * (after[1] - point[1]) != (point[1] - before[1]) * (after[0] - point[0]):
            start, end = (
                _move_towards(point, other, min(BEND_RADIUS, dist(point, other) / 2)) for other in (before, after)
            )
            commands.append(f"L{_format_position(start)}Q{_format_position(point)} {_format_position(end)}")
    return f'<path class="{css_class}" d="{"".join(commands)}L{_format_position(points[-1])}"/>'


def render_arrowhead(tail: Position, tip: Position) -> str:
    x, y = _move_towards(tip, tail, ARROW_LENGTH)
    dx, dy = ((end - start) * ARROW_HALF_WIDTH / ARROW_LENGTH for start, end in zip((x, y), tip, strict=True))
    vertices = tip, (x + dy, y - dx), (x - dy, y + dx)
    return f'<polygon class="head" points="{" ".join(map(_format_position, vertices))}"/>'


def _move_towards(start: Position, end: Position, distance: float) -> Position:
    fraction = distance / dist(start, end)
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


def _format_position(position: Position) -> str:
    return f"{round(position[0], 1):g},{round(position[1], 1):g}"


def render_drawing(drawing: Drawing, corner: Point) -> Iterator[str]:
    """Draw with the top left at `corner`. Coordinates are absolute, so that a script can read them."""
    dx, dy = corner[0] - drawing.corner[0], corner[1] - drawing.corner[1]
    for line in drawing.lines:
        yield from _render_line(line, dx, dy)
    for placed_box in drawing.boxes:
        yield from _render_box(placed_box._replace(rectangle=_translate(placed_box.rectangle, dx, dy)))


def _translate(rectangle: Rectangle, dx: int, dy: int) -> Rectangle:
    return Rectangle(rectangle.left + dx, rectangle.top + dy, rectangle.right + dx, rectangle.bottom + dy)


def _render_line(line: Line, dx: int, dy: int) -> Iterator[str]:
    """Each half of a two-way line has the style of the edge that starts there."""
    (forward, backward), (start, end) = line.connection, line.ports
    points: list[Position] = [(UNIT * x + dx, UNIT * y + dy) for x, y in line.path]
    for index, port in (0, start), (-1, end):
        if not all(STEPS[port.heading]):  # a corner is rounded, so its lattice point is on the outline
            points[index] = _move_towards(points[index], points[1 if index == 0 else -2], OVERHANG)

    def render_exit(edge: MapEdge, port: Port, path: Sequence[Position], arrowhead: str = "") -> str:
        css_class = f"exit {get_edge_class(edge)}".strip()
        return (
            f'<g class="{css_class}" data-from="{edge.source}" data-to="{edge.destination}">'
            + (f"<title>{escape_text(edge.opening)}</title>" if edge.opening else "")
            + f"{render_path('way', _simplify_path(path))}{arrowhead}"
            + f"{render_tag(_translate(port.tag, dx, dy), edge.text)}</g>"
        )

    if len(free_points := points[len(start.stub) - 1 : len(points) - len(end.stub) + 1]) > 2:
        yield render_path("casing", _simplify_path(free_points))
    if backward:
        index = (len(start.stub) + len(points) - len(end.stub)) // 2
        middle = _move_towards(points[index - 1], points[index], dist(points[index - 1], points[index]) / 2)
        yield render_exit(forward, start, [*points[:index], middle])
        yield render_exit(backward, end, [*reversed(points[index:]), middle])
    else:
        yield render_exit(forward, start, points[:-1], render_arrowhead(points[-2], points[-1]))


def _simplify_path(points: Sequence[Position]) -> list[Position]:
    """Return the ends and the bends."""
    signs = [(x < end_x, x > end_x, y < end_y, y > end_y) for (x, y), (end_x, end_y) in pairwise(points)]
    bends = (point for point, (before, after) in zip(points[1:], pairwise(signs), strict=False) if before != after)
    return [points[0], *bends, points[-1]]


def _render_group_start(room: MapRoom, css_class: str) -> str:
    classes = " ".join(["room", css_class, room.light] + ["start"] * room.is_start + ["here"] * room.is_current)
    title = escape_text(f"{room.label} {room.name}".strip())
    attributes = f'id="room-{room.number}" data-room="{room.number}" data-label="{escape_text(room.label)}"'
    return f'<g class="{classes}" {attributes}><title>{title}</title>'


def _render_box(placed_box: PlacedBox) -> Iterator[str]:
    room, box, rectangle = placed_box
    x, y = rectangle.center
    y -= sum(line.height for line in box.lines) / 2
    yield _render_group_start(room, "placed") + render_rectangle("box", rectangle, 7)
    for line in box.lines:
        y += line.height
        yield render_text(line.css_class, x, y - line.height // 4, *line.spans)
    yield "</g>"


def render_table(table: Table, corner: Point) -> Iterator[str]:
    left, top = (coordinate + table_layout.MARGIN for coordinate in corner)
    centers, right = {}, left
    for column, width in table.column_widths.items():
        centers[column], right = right + width / 2, right + width
        if column != table_layout.ROOM_COLUMN:
            yield render_text("column", centers[column], top + 14, column)
    for row_number, (room, cells) in enumerate(table.rows, 1):
        y = top + table_layout.ROW_HEIGHT * row_number
        yield _render_group_start(room, "row")
        yield render_rectangle("box", Rectangle(left, y, right, y + table_layout.ROW_HEIGHT - 1), 3)
        for column, spans in cells.items():
            if column == table_layout.ROOM_COLUMN:
                yield render_text("row-name", left + table_layout.CELL_PADDING, y + 14, *spans)
            else:
                yield render_text("cell", centers[column], y + 14, *spans)
        yield "</g>"
