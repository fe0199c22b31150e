"""A dense maze as a table: a row for each room, and a column for each direction."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from advent.analysis.directions import DIRECTIONS, sort_labels
from advent.maps.layout.boxes import Span, format_reference, measure_spans
from advent.maps.layout.diagram import MapEdge, MapRoom
from advent.maps.layout.geometry import Point

ROW_HEIGHT, CELL_PADDING, MARGIN = 21, 7, 14  # in pixels
ROOM_COLUMN, OTHER_COLUMN = "room", "other"


class Table(NamedTuple):
    rows: list[tuple[MapRoom, dict[str, list[Span]]]]  # the cells are by column
    column_widths: dict[str, int]

    @property
    def size(self) -> Point:
        return sum(self.column_widths.values()) + 2 * MARGIN, ROW_HEIGHT * (len(self.rows) + 1) + 2 * MARGIN


def build_table(numbers: Iterable[int], edges: Mapping[int, Sequence[MapEdge]], rooms: Mapping[int, MapRoom]) -> Table:
    rows = [(rooms[number], _build_row(rooms[number], edges[number], rooms)) for number in numbers]
    widths: dict[str, int] = {}
    for _, cells in rows:
        for column, spans in cells.items():
            widths[column] = max(widths.get(column, 40), ceil(measure_spans(spans)) + 2 * CELL_PADDING)
    columns = ROOM_COLUMN, *sort_labels(widths)
    return Table(rows, {column: widths[column] for column in columns})


def _build_row(room: MapRoom, edges: Sequence[MapEdge], rooms: Mapping[int, MapRoom]) -> dict[str, list[Span]]:
    entries = [
        (ROOM_COLUMN, Span(room.label, "row-label")),
        (ROOM_COLUMN, Span(room.name)),
        *((ROOM_COLUMN, Span(f"★ {name}", "treasure")) for name in room.treasures),
        *((ROOM_COLUMN, Span(name, "item")) for name in room.items),
        *(
            (label, format_reference(edge, rooms))
            if label in DIRECTIONS
            else (OTHER_COLUMN, format_reference(edge, rooms, f"{label}→"))
            for edge in edges
            for label in edge.labels
        ),
    ]
    cells: dict[str, list[Span]] = {}
    for column, span in entries:
        cells[column] = [*cells[column], Span(" "), span] if column in cells else [span]
    return cells
