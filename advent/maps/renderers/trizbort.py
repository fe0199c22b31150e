"""A map for Trizbort, the interactive-fiction mapper. A room's id there is its number."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from advent.analysis.descriptions import describe_unknown_features, is_known_dark
from advent.analysis.directions import COMPASS
from advent.analysis.edges import Edge, build_edges
from advent.analysis.exits import ExitTable
from advent.analysis.names import get_title, locate_items
from advent.analysis.phrases import collapse_whitespace
from advent.maps.layout.grid import Cell, compute_deviation
from advent.maps.layout.model import build_layout
from advent.maps.layout.packing import assign_page_cells
from advent.maps.renderers.escaping import replace_forbidden_characters

VERSION = "1.5.9.9"  # Trizbort warns about a file from a version newer than itself
CELL_SIZE, ROOM_WIDTH, ROOM_HEIGHT = 144, 128, 64
DEFAULT_ROOM_NAME = "Cave"

# Trizbort recognizes these directions only if one of them is the whole text at the end of a line.
LINE_TEXTS = frozendict(U="up", D="down", IN="in", OUT="out")


def render_trizbort(table: ExitTable) -> str:
    cave, layout = table.cave, build_layout(table)
    describer, cells, items_by_room = layout.describer, assign_page_cells(layout), locate_items(cave)
    root = Element("trizbort", version=VERSION)
    info = SubElement(root, "info")
    SubElement(info, "title").text = get_title(cave)
    if note := describe_unknown_features(cave):
        SubElement(info, "description").text = note
    map_element = SubElement(root, "map")
    for number, room in cave.rooms.items():
        x, y = cells[number]
        attributes = {
            **{"id": number, "name": describer.room_names[number], "subtitle": number, "region": "NoRegion"},
            **{"x": CELL_SIZE * x, "y": CELL_SIZE * y, "w": ROOM_WIDTH, "h": ROOM_HEIGHT},
            "description": collapse_whitespace(room.long.text) if room.long else "",
            "isDark": "yes" if is_known_dark(cave, number) else "no",
            "isStartRoom": "yes" if number == cave.landmarks.start else "no",
        }
        element = SubElement(map_element, "room", {name: str(value) for name, value in attributes.items()})
        if names := [describer.describe_item(item) for item in items_by_room.get(number, ())]:
            SubElement(element, "objects").text = "|".join(name.rstrip("\\").replace("|", "\\|") for name in names)
    _add_lines(map_element, build_edges(table), cells)
    SubElement(SubElement(SubElement(root, "settings"), "rooms"), "defaultRoomName").text = DEFAULT_ROOM_NAME
    indent(root)
    document = replace_forbidden_characters(tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{document}\n'


def _add_lines(map_element: Element, edges: dict[tuple[int, int], Edge], cells: dict[int, Cell]) -> None:
    for line_id, (source, destination, edge, reverse_edge) in enumerate(_list_lines(edges), max(cells) + 1):
        attributes = {"id": str(line_id), "startText": _select_text(edge)}
        attributes |= {"endText": _select_text(reverse_edge)} if reverse_edge else {"flow": "oneWay"}
        attributes["description"] = "; back: ".join(_format_labels(end) for end in (edge, reverse_edge) if end)
        if not _is_solid(edge):
            attributes["style"] = "dashed"
        start, end = cells[source], cells[destination]
        end_port = "nnw" if source == destination else _select_port(reverse_edge, end, start)
        line = SubElement(map_element, "line", attributes)
        SubElement(line, "dock", index="0", id=str(source), port=_select_port(edge, start, end))
        SubElement(line, "dock", index="1", id=str(destination), port=end_port)


def _list_lines(edges: dict[tuple[int, int], Edge]) -> Iterator[tuple[int, int, Edge, Edge | None]]:
    """Yield each line's source, destination, edge and reverse edge. The two edges have the same style."""
    unpaired_edges = {rooms: _split_edge(edge) for rooms, edge in edges.items()}
    for (source, destination), forward_edges in unpaired_edges.items():
        reverse_edges = unpaired_edges.get((destination, source), []) if source != destination else []
        while forward_edges:
            edge = forward_edges.pop(0)
            reverse_edge = next((other for other in reverse_edges if _is_solid(other) == _is_solid(edge)), None)
            if reverse_edge:
                reverse_edges.remove(reverse_edge)
            yield source, destination, edge, reverse_edge


def _split_edge(edge: Edge) -> list[Edge]:
    """Trizbort exports one direction per line end, so return an edge for each. The first also has the other words."""
    directions = [label for label in edge.labels if label in COMPASS or label in LINE_TEXTS]
    words = sorted(
        (label for label in edge.labels if label not in directions), key=lambda label: label not in edge.certain_labels
    )
    groups = [(*directions[:1], *words), *((direction,) for direction in directions[1:])]
    return [Edge(labels, tuple(label for label in labels if label in edge.certain_labels)) for labels in groups]


def _is_solid(edge: Edge) -> bool:
    return edge.labels[0] in edge.certain_labels


def _format_labels(edge: Edge) -> str:
    return "/".join(label + "?" * (label not in edge.certain_labels) for label in edge.labels)


def _select_text(edge: Edge) -> str:
    """An uncertain word is omitted from the text of a solid line."""
    return LINE_TEXTS.get(edge.labels[0]) or "/".join(edge.certain_labels if _is_solid(edge) else edge.labels)


def _select_port(edge: Edge | None, start: Cell, end: Cell) -> str:
    """Return the compass direction of `edge` or, if it has none, the side of `start` that faces `end`."""
    directions = [label for label in edge.labels if label in COMPASS] if edge else []
    x, y = end[0] - start[0], end[1] - start[1]
    return min(directions or COMPASS, key=lambda direction: compute_deviation(direction, x, y)).lower()
