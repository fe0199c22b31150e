"""Closes the gaps that a grid leaves between boxes, one axis at a time, by solving difference constraints."""

from collections.abc import Iterator, Mapping, Sequence

from advent.analysis.directions import COMPASS
from advent.maps.layout.diagram import MapEdge
from advent.maps.layout.grid import compute_deviation
from advent.maps.layout.router import Anchor
from advent.maps.layout.spacing import COLUMN_GAP, ROW_GAP, RoomPair

# In lattice units
UNLINKED_GAP = 4  # between boxes that no line joins
LINE_CLEARANCE = 2  # between a box and a straight line

PASS_COUNT = 3  # narrowing one axis frees the other

type _Constraint = tuple[int, int, int]  # two rooms, and the minimum of the second's x minus the first's


def compact_boxes(
    anchors: Mapping[int, Anchor], edges: Sequence[MapEdge], gaps: Mapping[RoomPair, int]
) -> dict[int, Anchor]:
    """No edge grows, leaves its 45-degree sector or loses its alignment. `gaps` are horizontal minimums."""
    sectors = {
        (edge.source, edge.destination, COMPASS[label])
        for edge in edges
        for label in edge.labels
        if label in COMPASS and compute_deviation(label, *_get_offset(anchors, edge.source, edge.destination)) <= 45
    }
    transposed_sectors = {(source, destination, (y, x)) for source, destination, (x, y) in sectors}
    pairs = {edge.room_pair for edge in edges}
    column_gaps = {pair: max(COLUMN_GAP, gaps.get(pair, 0)) for pair in pairs}
    row_gaps = dict.fromkeys(pairs, ROW_GAP)
    for _ in range(PASS_COUNT):
        anchors = _transpose(_compact_columns(_transpose(anchors), transposed_sectors, row_gaps))
        anchors = _compact_columns(anchors, sectors, column_gaps)
    return dict(anchors)


def _get_offset(anchors: Mapping[int, Anchor], first: int, second: int) -> tuple[int, int]:
    return anchors[second].x - anchors[first].x, anchors[second].y - anchors[first].y


def _transpose(anchors: Mapping[int, Anchor]) -> dict[int, Anchor]:
    return {room: Anchor(y, x, half_height, half_width) for room, (x, y, half_width, half_height) in anchors.items()}


def _compact_columns(
    anchors: Mapping[int, Anchor], sectors: set[tuple[int, int, tuple[int, int]]], gaps: Mapping[RoomPair, int]
) -> dict[int, Anchor]:
    """Put each box midway between its leftmost and rightmost positions in the narrowest arrangement."""
    # No constraint demands more than the present distance, so the system has a solution.
    xs = {room: anchor.x for room, anchor in anchors.items()}
    constraints = [
        (first, second, min(distance, xs[second] - xs[first]))
        for first, second, distance in _list_constraints(anchors, sectors, gaps)
    ]
    constraints.sort(key=lambda constraint: xs[constraint[0]])
    from_left = _solve_constraints(anchors, constraints)
    from_right = _solve_constraints(anchors, [(second, first, gap) for first, second, gap in reversed(constraints)])
    return {room: Anchor((from_left[room] - from_right[room]) // 2, *anchor[1:]) for room, anchor in anchors.items()}


def _list_constraints(
    anchors: Mapping[int, Anchor], sectors: set[tuple[int, int, tuple[int, int]]], gaps: Mapping[RoomPair, int]
) -> Iterator[_Constraint]:
    # A sweep from the top finds the boxes that are level with each box, so no pair of distant boxes is tested.
    level_boxes: list[tuple[int, int, int, int]] = []  # room, x, half width and bottom
    for room, (x, y, half_width, half_height) in sorted(
        anchors.items(), key=lambda item: item[1].y - item[1].half_height
    ):
        level_boxes = [box for box in level_boxes if box[3] + UNLINKED_GAP > y - half_height]
        for other, other_x, other_half_width, _ in level_boxes:
            if x != other_x:
                gap = gaps.get((room, other) if room < other else (other, room), UNLINKED_GAP)
                left, right = (room, other) if x < other_x else (other, room)
                yield left, right, half_width + other_half_width + gap
        level_boxes.append((room, x, half_width, y + half_height))
    for pair, gap in gaps.items():
        left, right = pair if anchors[pair[0]].x <= anchors[pair[1]].x else pair[::-1]
        a, b = anchors[left], anchors[right]
        yield right, left, a.x - b.x
        yield left, right, a.half_width + b.half_width + gap if a.y == b.y else 0
        if a.x == b.x:
            top, bottom = sorted((a.y, b.y))
            for room, (x, y, half_width, _) in anchors.items():
                if top < y < bottom:
                    yield *((room, left) if x < a.x else (left, room)), half_width + LINE_CLEARANCE
    for source, destination, (east, south) in sectors:
        if east and not south:
            left, right = (source, destination)[::east]
            yield left, right, abs(anchors[source].y - anchors[destination].y)
        elif east:
            left, right = (source, destination)[::east]
            yield left, right, anchors[left].half_width + anchors[right].half_width


def _solve_constraints(anchors: Mapping[int, Anchor], constraints: Sequence[_Constraint]) -> dict[int, int]:
    """Return the least coordinates that satisfy `constraints`, by Bellman-Ford."""
    coordinates, is_changed = {room: anchor.half_width for room, anchor in anchors.items()}, True
    while is_changed:
        is_changed = False
        for first, second, distance in constraints:
            if coordinates[second] < coordinates[first] + distance:
                coordinates[second], is_changed = coordinates[first] + distance, True
    return coordinates
