"""The elements of an SVG map: the document, rooms, lines and tables."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist

from advent.maps.layout import table as table_layout
from advent.maps.layout.boxes import OVERHANG, Span, get_edge_class
from advent.maps.layout.diagram import MapEdge, MapRoom
from advent.maps.layout.drawing import Drawing, Line, PlacedBox
from advent.maps.layout.geometry import UNIT, Point, Rectangle
from advent.maps.layout.router import STEPS, Port
from advent.maps.layout.table import Table
from advent.maps.renderers.escaping import escape_xml
from advent.maps.renderers.svg_style import STYLESHEET, render_style

BEND_RADIUS, ARROW_LENGTH, ARROW_HALF_WIDTH = 9, 11, 4.5  # in pixels

type Position = tuple[float, float]


def render_document(title: str, size: Point, elements: Iterable[str]) -> str:
    width, height = size
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" {render_style("map")}>',
            f"<title>{escape_xml(title)}</title><style>{STYLESHEET}</style>",
            f'<rect {render_style("sheet")} width="{width}" height="{height}"/>',
            *elements,
            "</svg>\n",
        ]
    )


def render_text(css_class: str, x: float, y: float, *spans: Span | str, group_class: str = "") -> str:
    content = "".join(escape_xml(span) if isinstance(span, str) else _render_span(span, group_class) for span in spans)
    return f'<text {render_style(css_class, group_class)} x="{x:g}" y="{y:g}">{content}</text>'


def _render_span(span: Span, group_class: str) -> str:
    text = escape_xml(span.text)
    text = f"<tspan {render_style(span.css_class, group_class)}>{text}</tspan>" if span.css_class else text
    return text if span.target is None else f'<a href="#room-{span.target}">{text}</a>'


def render_rectangle(css_class: str, rectangle: Rectangle, radius: float, group_class: str = "") -> str:
    left, top, right, bottom = rectangle
    size = f'width="{right - left:g}" height="{bottom - top:g}"'
    return f'<rect {render_style(css_class, group_class)} x="{left:g}" y="{top:g}" {size} rx="{radius:g}"/>'


def render_tag(rectangle: Rectangle, text: str, group_class: str) -> str:
    x, y = rectangle.center
    pill = render_rectangle("pill", rectangle, 5, group_class)
    return pill + render_text("tag", x, y + 4, text, group_class=group_class)


def render_path(css_class: str, points: Sequence[Position], group_class: str) -> str:
    """Draw a polyline with rounded bends."""
    commands = [f"M{_format_position(points[0])}"]
    for before, point, after in zip(points, points[1:], points[2:], strict=False):
        if (point[0] - before[0]) * (after[1] - point[1]) != (point[1] - before[1]) * (after[0] - point[0]):
            start, end = (
                _move_towards(point, other, min(BEND_RADIUS, dist(point, other) / 2)) for other in (before, after)
            )
            commands.append(f"L{_format_position(start)}Q{_format_position(point)} {_format_position(end)}")
    return f'<path {render_style(css_class, group_class)} d="{"".join(commands)}L{_format_position(points[-1])}"/>'


def render_arrowhead(tail: Position, tip: Position, group_class: str) -> str:
    x, y = _move_towards(tip, tail, ARROW_LENGTH)
    dx, dy = ((end - start) * ARROW_HALF_WIDTH / ARROW_LENGTH for start, end in zip((x, y), tip, strict=True))
    vertices = tip, (x + dy, y - dx), (x - dy, y + dx)
    return f'<polygon {render_style("head", group_class)} points="{" ".join(map(_format_position, vertices))}"/>'


def _move_towards(start: Position, end: Position, distance: float) -> Position:
    fraction = distance / dist(start, end)
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


def _format_position(position: Position) -> str:
    return f"{round(position[0], 1):g},{round(position[1], 1):g}"


def render_drawing(drawing: Drawing, corner: Point, panel_class: str = "") -> Iterator[str]:
    """Draw with the top left at `corner`. Coordinates are absolute, so that a script can read them."""
    dx, dy = corner[0] - drawing.corner[0], corner[1] - drawing.corner[1]
    for line in drawing.lines:
        yield from _render_line(line, dx, dy, panel_class)
    for placed_box in drawing.boxes:
        yield from _render_box(placed_box._replace(rectangle=_translate(placed_box.rectangle, dx, dy)))


def _translate(rectangle: Rectangle, dx: int, dy: int) -> Rectangle:
    return Rectangle(rectangle.left + dx, rectangle.top + dy, rectangle.right + dx, rectangle.bottom + dy)


def _render_line(line: Line, dx: int, dy: int, panel_class: str) -> Iterator[str]:
    """Each half of a two-way line has the style of the edge that starts there."""
    (forward, backward), (start, end) = line.connection, line.ports
    points: list[Position] = [(UNIT * x + dx, UNIT * y + dy) for x, y in line.path]
    for index, port in (0, start), (-1, end):
        if not all(STEPS[port.heading]):  # a corner is rounded, so its lattice point is on the outline
            points[index] = _move_towards(points[index], points[1 if index == 0 else -2], OVERHANG)

    def render_exit(edge: MapEdge, port: Port, path: Sequence[Position], has_arrowhead: bool = False) -> str:
        css_class = f"exit {get_edge_class(edge)}".strip()
        arrowhead = render_arrowhead(points[-2], points[-1], css_class) if has_arrowhead else ""
        return (
            f'<g class="{css_class}" data-from="{edge.source}" data-to="{edge.destination}">'
            + (f"<title>{escape_xml(edge.opening)}</title>" if edge.opening else "")
            + f"{render_path('way', _simplify_path(path), css_class)}{arrowhead}"
            + f"{render_tag(_translate(port.tag, dx, dy), edge.text, css_class)}</g>"
        )

    if len(free_points := points[len(start.stub) - 1 : len(points) - len(end.stub) + 1]) > 2:
        yield render_path("casing", _simplify_path(free_points), panel_class)
    if backward:
        index = (len(start.stub) + len(points) - len(end.stub)) // 2
        middle = _move_towards(points[index - 1], points[index], dist(points[index - 1], points[index]) / 2)
        yield render_exit(forward, start, [*points[:index], middle])
        yield render_exit(backward, end, [*reversed(points[index:]), middle])
    else:
        yield render_exit(forward, start, points[:-1], has_arrowhead=True)


def _simplify_path(points: Sequence[Position]) -> list[Position]:
    """Return the ends and the bends."""
    signs = [(x < end_x, x > end_x, y < end_y, y > end_y) for (x, y), (end_x, end_y) in pairwise(points)]
    bends = (point for point, (before, after) in zip(points[1:], pairwise(signs), strict=False) if before != after)
    return [points[0], *bends, points[-1]]


def _get_room_class(room: MapRoom, shape: str) -> str:
    return " ".join(["room", shape, room.light] + ["start"] * room.is_start + ["here"] * room.is_current)


def _render_group_start(room: MapRoom, room_class: str) -> str:
    title = escape_xml(f"{room.label} {room.name}".strip())
    attributes = f'id="room-{room.number}" data-room="{room.number}" data-label="{escape_xml(room.label)}"'
    return f'<g class="{room_class}" {attributes}><title>{title}</title>'


def _render_box(placed_box: PlacedBox) -> Iterator[str]:
    room, box, rectangle = placed_box
    x, y = rectangle.center
    y -= sum(line.height for line in box.lines) / 2
    room_class = _get_room_class(room, "placed")
    yield _render_group_start(room, room_class) + render_rectangle("box", rectangle, 7, room_class)
    for line in box.lines:
        y += line.height
        yield render_text(line.css_class, x, y - line.height // 4, *line.spans, group_class=room_class)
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
        room_class = _get_room_class(room, "row")
        yield _render_group_start(room, room_class)
        yield render_rectangle("box", Rectangle(left, y, right, y + table_layout.ROW_HEIGHT - 1), 3, room_class)
        for column, spans in cells.items():
            if column == table_layout.ROOM_COLUMN:
                yield render_text("row-name", left + table_layout.CELL_PADDING, y + 14, *spans, group_class=room_class)
            else:
                yield render_text("note cell", centers[column], y + 14, *spans, group_class=room_class)
        yield "</g>"
