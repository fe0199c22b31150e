"""The picture of any graph of named rooms and labeled edges, such as the part of a cave that a player has seen."""

from collections.abc import Sequence

from advent.maps.layout.diagram import MapEdge, MapRoom
from advent.maps.layout.drawing import draw_grid
from advent.maps.layout.grid import assign_cells_incrementally
from advent.maps.renderers.svg_elements import render_document, render_drawing


def render_graph(rooms: Sequence[MapRoom], edges: Sequence[MapEdge], title: str = "Map") -> str:
    """Return an SVG document. A room keeps its cell when more `rooms` and `edges` are appended."""
    rooms_by_number = {room.number: room for room in rooms}
    cells = assign_cells_incrementally(list(rooms_by_number), edges)
    drawing = draw_grid(cells, edges, rooms_by_number, is_compact=False)
    return render_document(title, drawing.size, render_drawing(drawing, (0, 0)))
