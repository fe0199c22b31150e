"""The square grid of a panel, and the cost of each way in which rooms and lines can lie on it.

Rows interlock like bricks: a room is two cells wide, so a diagonal neighbor is at exactly 45 degrees although
boxes are wider than they are tall.
"""

from collections.abc import Container, Mapping, Sequence
from functools import cache
from itertools import count
from math import atan2, degrees, hypot, sqrt
from operator import itemgetter

from advent.analysis.directions import BEARINGS, COMPASS
from advent.maps.layout.diagram import MapEdge

type Cell = tuple[int, int]
# The directions in which one room should lie from another. One in lower case is only a preference.
type DirectionConstraints = tuple[str, ...]
type Links = Mapping[int, Mapping[int, DirectionConstraints]]  # `links[a][b]` constrains b relative to a

BOX_HALF_WIDTH, BOX_HALF_HEIGHT = 0.7, 0.3  # in cells
CELLS_PER_ROOM = 3  # of the frame that a panel should stay within
FRAME_ASPECT = 1.6  # its width over its height
MAX_LINE_LENGTH = 7.5

WRONG_DIRECTION_COST = 56
INEXACT_DIRECTION_COST = 5  # at 45 degrees
WRONG_LEVEL_COST = 0.8  # of up or down that is drawn level; twice that if it is drawn inverted
BOX_CROSSING_COST = 14
LONG_LINE_COST = 50  # in place of its crossings, which are not counted
OUTSIDE_FRAME_COST = 8  # per cell
LINE_CROSSING_COST = 14
LENGTH_COST = 3  # per cell

# A point is one integer, in half cells, so that an offset is a subtraction.
_ROW_STRIDE = 1 << 12
_NEARBY_CELLS = [(x, y) for x in range(-3, 4) for y in range(-2, 3) if (y or abs(x) > 1) and abs(x * y) < 6]


def encode_point(x: float, y: float) -> int:
    return round(2 * x) + _ROW_STRIDE * round(2 * y)


@cache
def decode_cell(point: int) -> Cell:
    y, x = divmod(point + _ROW_STRIDE // 2, _ROW_STRIDE)
    return (x - _ROW_STRIDE // 2) // 2, y // 2


NEARBY_OFFSETS = [encode_point(*cell) for cell in sorted(_NEARBY_CELLS, key=lambda cell: hypot(*cell))]


def is_free(point: int, occupied: Container[int]) -> bool:
    """The cells to the left and right of a room, two half cells away, are covered by it."""
    return point not in occupied and point - 2 not in occupied and point + 2 not in occupied


@cache
def compute_deviation(direction: str, x: float, y: float) -> float:
    """Return the angle in degrees between a compass direction and the offset (x, y)."""
    east, south = COMPASS[direction]
    return round(abs(degrees(atan2(east * y - south * x, east * x + south * y))), 6)


def reverse_direction(direction: str) -> str:
    return direction.translate(str.maketrans("NSEWUDnsew", "SNWEDUsnwe"))


@cache
def list_crossed_cells(x: int, y: int) -> tuple[Cell, ...]:
    """Return the cells whose box a line from the origin to (x, y) would intersect."""
    cells = ((a, b) for a in range(min(0, x), max(0, x) + 1) for b in range(min(0, y), max(0, y) + 1))
    max_distance = BOX_HALF_WIDTH * abs(y) + BOX_HALF_HEIGHT * abs(x)
    return tuple((a, b) for a, b in cells if (a, b) not in ((0, 0), (x, y)) and abs(a * y - b * x) <= max_distance)


@cache
def rasterize_line(offset: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the cells that a line crosses, and the points at which it can intersect another line."""
    x, y = decode_cell(offset)
    if hypot(x, y) > MAX_LINE_LENGTH:
        return (), ()
    sample_count = 2 * max(abs(x), abs(y))
    points = {
        encode_point(x * index / sample_count + epsilon, y * index / sample_count + epsilon)
        for index in range(1, sample_count)
        for epsilon in (-0.01, 0.01)
    }
    cells = (cell for cell in list_crossed_cells(x, y) if cell not in ((-1, 0), (1, 0), (x - 1, y), (x + 1, y)))
    return tuple(encode_point(*cell) for cell in cells), tuple(sorted(points - {0, offset}))


class CostTable(dict[int, float]):
    """The cost of an unobstructed link that has `constraints`, above that of its best offset, by offset."""

    def __init__(self, constraints: DirectionConstraints) -> None:
        self._constraints = constraints
        self._min_cost = min(map(self._compute_cost, NEARBY_OFFSETS))
        self.ranked_offsets = sorted(((self[offset], offset) for offset in NEARBY_OFFSETS), key=itemgetter(0))

    def __missing__(self, offset: int) -> float:
        self[offset] = cost = max(0, self._compute_cost(offset) - self._min_cost)
        return cost

    def _compute_cost(self, offset: int) -> float:
        x, y = decode_cell(offset)
        length, is_oblique = hypot(x, y), x * y != 0 and abs(x) != abs(y)
        cost = LENGTH_COST * hypot(0.8 * x, y) + LONG_LINE_COST * (length > MAX_LINE_LENGTH) + is_oblique
        for direction in self._constraints:
            if direction in COMPASS:
                deviation = compute_deviation(direction, x, y)
                cost += WRONG_DIRECTION_COST if deviation > 45 else INEXACT_DIRECTION_COST * deviation / 45
            elif direction.upper() in COMPASS:
                cost += INEXACT_DIRECTION_COST * compute_deviation(direction.upper(), x, y) / 90
            else:
                cost += WRONG_LEVEL_COST * (1 + (y > 0) - (y < 0) if direction == "U" else 1 + (y < 0) - (y > 0))
        return round(cost * 64) / 64  # sums of these are exact, so the layout is deterministic


get_cost_table = cache(CostTable)


class FrameCosts(dict[int, float]):
    """The cost of a room's distance outside a frame around `center`, by point."""

    def __init__(self, room_count: int, center: int) -> None:
        self.center = center
        self.half_width = sqrt(CELLS_PER_ROOM * room_count * FRAME_ASPECT) / 2
        self.half_height = self.half_width / FRAME_ASPECT

    def __missing__(self, point: int) -> float:
        x, y = decode_cell(point - self.center)
        distance = max(0, abs(x) - int(self.half_width)) + max(0, abs(y) - int(self.half_height))
        self[point] = cost = OUTSIDE_FRAME_COST * distance
        return cost


def assign_cells_incrementally(rooms: Sequence[int], edges: Sequence[MapEdge]) -> dict[int, Cell]:
    """Put each room beside the earlier room that its first edge joins, so that no later room or edge moves it."""
    indexes = {room: index for index, room in enumerate(rooms)}
    links: dict[int, tuple[int, DirectionConstraints]] = {}  # the earlier room, by the later one
    for edge in edges:
        if edge.source != edge.destination and edge.source in indexes and edge.destination in indexes:
            bearings = tuple(label for label in edge.labels if label in BEARINGS)[:1]
            if indexes[edge.source] < indexes[edge.destination]:
                links.setdefault(edge.destination, (edge.source, bearings))
            else:
                links.setdefault(edge.source, (edge.destination, tuple(map(reverse_direction, bearings))))
    points: dict[int, int] = {}
    occupied: set[int] = set()
    for index, room in enumerate(rooms):
        parent, constraints = links.get(room, (rooms[index - 1], ()))
        origin, costs = points.get(parent, 0), get_cost_table(constraints)
        candidates = (origin + offset * scale for scale in count(1) for _, offset in costs.ranked_offsets)
        points[room] = next(point for point in candidates if is_free(point, occupied))
        occupied.add(points[room])
    return {room: decode_cell(point) for room, point in points.items()}


def translate_to_origin(cells: Mapping[int, Cell]) -> dict[int, Cell]:
    left, top = (min(coordinates) for coordinates in zip(*cells.values(), strict=True))
    return {room: (x - left, y - top) for room, (x, y) in cells.items()}
