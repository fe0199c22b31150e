"""Turns the cells of a panel into pixels: sized boxes, and a routed line for each connection."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import zip_longest
from math import ceil, hypot
from typing import NamedTuple

from advent.analysis.directions import COMPASS, get_label_rank
from advent.maps.layout.boxes import OVERHANG, Box, build_box, format_reference, list_openings
from advent.maps.layout.compaction import compact_boxes
from advent.maps.layout.diagram import MapEdge, MapRoom
from advent.maps.layout.geometry import UNIT, Point, Rectangle
from advent.maps.layout.grid import Cell, compute_deviation
from advent.maps.layout.router import Anchor, Port, Router, measure_tag
from advent.maps.layout.spacing import place_boxes

MAX_LINE_LENGTH = 9  # in cells
MAX_TAG_WIDTH = 160  # in pixels
MAX_ATTEMPT_COUNT = 3
MIN_HUB_LINE_COUNT = 6  # a room with this many lines gets more space
MARGIN = 14  # in pixels


class Connection(NamedTuple):
    """One line: an edge and, unless it is one-way, an edge that returns."""

    forward: MapEdge
    backward: MapEdge | None


class Line(NamedTuple):
    connection: Connection
    ports: tuple[Port, Port]
    path: list[Point]  # in lattice units


class PlacedBox(NamedTuple):
    room: MapRoom
    box: Box
    rectangle: Rectangle


class Drawing(NamedTuple):
    boxes: list[PlacedBox]
    lines: list[Line]
    corner: Point  # the top left of the content, with its margin
    size: Point


def draw_grid(
    cells: Mapping[int, Cell], edges: Sequence[MapEdge], rooms: Mapping[int, MapRoom], *, is_compact: bool
) -> Drawing:
    """Draw the rooms that have `cells`. Each of their `edges` becomes a line or, failing that, a reference."""
    edges_by_room: dict[int, list[MapEdge]] = {room: [] for room in cells}
    for edge in sorted(edges, key=lambda edge: get_label_rank(edge.labels[0])):
        edges_by_room.get(edge.source, []).append(edge)
    connections = sorted(_pair_edges(_select_drawable_edges(cells, edges)), key=lambda pair: _rank(pair, cells))
    failure_counts: Counter[Connection] = Counter()
    while True:  # a connection that fails gets more space and chooses its ports first
        drawn_edges = {edge for connection in connections for edge in connection}
        boxes = {room: _build_room_box(rooms[room], edges_by_room[room], drawn_edges, rooms) for room in cells}
        line_counts = Counter(room for connection in connections for room in connection.forward.room_pair)
        paddings = Counter(room for room in cells if line_counts[room] >= MIN_HUB_LINE_COUNT)
        for connection, count in failure_counts.items():
            paddings |= Counter(dict.fromkeys(connection.forward.room_pair, count))
        anchors = _place_boxes(cells, boxes, paddings, connections, is_compact)
        lines = list(_route_connections(anchors, connections))
        if len(lines) == len(connections):
            break
        routed_connections = {line.connection for line in lines}
        failure_counts.update(connection for connection in connections if connection not in routed_connections)
        connections = [connection for connection in connections if failure_counts[connection] < MAX_ATTEMPT_COUNT]
        connections.sort(key=lambda connection: -failure_counts[connection])
    placed_boxes = [PlacedBox(rooms[room], boxes[room], anchors[room].get_rectangle(OVERHANG)) for room in cells]
    return Drawing(placed_boxes, lines, *_measure_content(placed_boxes, lines))


def _build_room_box(
    room: MapRoom, edges: Sequence[MapEdge], drawn_edges: Container[MapEdge | None], rooms: Mapping[int, MapRoom]
) -> Box:
    references = [format_reference(edge, rooms, f"{edge.text}→") for edge in edges if edge not in drawn_edges]
    return build_box(room, references, list_openings([edge for edge in edges if edge in drawn_edges], rooms))


def _measure_distance(edge: MapEdge, cells: Mapping[int, Cell]) -> float:
    (x, y), (end_x, end_y) = cells[edge.source], cells[edge.destination]
    return hypot(end_x - x, end_y - y)


def _select_drawable_edges(cells: Mapping[int, Cell], edges: Sequence[MapEdge]) -> list[MapEdge]:
    candidates = [
        edge
        for edge in dict.fromkeys(edges)
        if edge.source in cells
        and edge.destination in cells
        and not edge.is_unknown_routine
        and 0 < _measure_distance(edge, cells) <= MAX_LINE_LENGTH
        and measure_tag(edge.text) <= MAX_TAG_WIDTH
    ]
    direction_pairs = {(edge.source, edge.destination) for edge in candidates if edge.has_direction}
    candidates = [
        edge for edge in candidates if edge.has_direction or (edge.source, edge.destination) not in direction_pairs
    ]
    components, drawn_pairs = {room: {room} for room in cells}, set()
    for edge in sorted(candidates, key=lambda edge: (not edge.has_direction, _measure_distance(edge, cells))):
        smaller, larger = sorted((components[edge.source], components[edge.destination]), key=len)
        if edge.has_direction or smaller is not larger:
            drawn_pairs.add(edge.room_pair)
        if smaller is not larger:
            larger |= smaller
            components |= dict.fromkeys(smaller, larger)
    return [edge for edge in candidates if edge.room_pair in drawn_pairs]


def _pair_edges(edges: Sequence[MapEdge]) -> Iterator[Connection]:
    groups: dict[tuple[int, int], tuple[list[MapEdge], list[MapEdge]]] = {}
    for edge in sorted(edges, key=lambda edge: (not edge.has_direction, edge.restriction)):
        groups.setdefault(edge.room_pair, ([], []))[edge.source > edge.destination].append(edge)
    for group in groups.values():
        for forward, backward in zip_longest(*sorted(group, key=len, reverse=True)):
            yield Connection(forward, backward)


def _rank(connection: Connection, cells: Mapping[int, Cell]) -> tuple[bool, float]:
    """Short compass connections choose their ports first."""
    has_compass = any(label in COMPASS for edge in connection if edge for label in edge.labels)
    return not has_compass, _measure_distance(connection.forward, cells)


def _place_boxes(
    cells: Mapping[int, Cell],
    boxes: Mapping[int, Box],
    paddings: Mapping[int, int],
    connections: Sequence[Connection],
    is_compact: bool,
) -> dict[int, Anchor]:
    tag_gaps: dict[tuple[int, int], int] = {}
    for forward, backward in connections:
        if cells[forward.source][1] == cells[forward.destination][1]:
            gap = 1 + sum(int(measure_tag(edge.text if edge else "") + 9) // UNIT for edge in (forward, backward))
            gap += any(any(edge.restriction) for edge in (forward, backward) if edge)  # so that dashes are visible
            tag_gaps[forward.room_pair] = max(gap, tag_gaps.get(forward.room_pair, 0))
    edges, diagonals = [edge for connection in connections for edge in connection if edge], set()
    for edge in edges:
        x, y = (end - start for start, end in zip(cells[edge.source], cells[edge.destination], strict=True))
        if abs(x) == abs(y) and any(label in COMPASS and compute_deviation(label, x, y) == 45 for label in edge.labels):
            diagonals.add(edge.room_pair)
    half_sizes = {
        room: (box.half_width + paddings.get(room, 0), box.half_height + paddings.get(room, 0))
        for room, box in boxes.items()
    }
    anchors = place_boxes(cells, half_sizes, tag_gaps, sorted(diagonals))
    anchors = compact_boxes(anchors, edges, tag_gaps) if is_compact else anchors
    return {room: Anchor(x, y, boxes[room].half_width, boxes[room].half_height) for room, (x, y, *_) in anchors.items()}


def _route_connections(anchors: Mapping[int, Anchor], connections: Sequence[Connection]) -> Iterator[Line]:
    router, ports = Router(list(anchors.values())), {}
    for connection in connections:
        forward, backward = connection
        source, destination = anchors[forward.source], anchors[forward.destination]
        if (start := router.reserve_port(source, forward.labels, destination.find_target(source), None)) and (
            end := router.reserve_port(destination, backward.labels if backward else (), start.stub[-1], start)
        ):
            ports[connection] = start, end
    for connection, (start, end) in ports.items():
        if path := router.find_path(start, end):
            yield Line(connection, (start, end), path)


def _measure_content(boxes: Sequence[PlacedBox], lines: Sequence[Line]) -> tuple[Point, Point]:
    rectangles = [*(box.rectangle for box in boxes), *(port.tag for line in lines for port in line.ports)]
    points = [
        *(corner for rectangle in rectangles for corner in (rectangle[:2], rectangle[2:])),
        *((UNIT * x, UNIT * y) for line in lines for x, y in line.path),
    ] or [(0, 0)]
    xs, ys = zip(*points, strict=True)
    left, top = int(min(xs)) - MARGIN, int(min(ys)) - MARGIN
    return (left, top), (ceil(max(xs)) + MARGIN - left, ceil(max(ys)) + MARGIN - top)
