"""Routes lines between boxes on a lattice, in eight directions.

Each end of a line first reserves a port: a point on its box, a label and a stub through the label. A* then joins the
stubs. A line never enters a box or another port, and meets another line only where both run straight.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import hypot, inf
from operator import itemgetter
from typing import NamedTuple

from advent.analysis.directions import COMPASS
from advent.maps.layout.geometry import UNIT, Point, Rectangle, make_rectangle, measure_text
from advent.maps.layout.grid import compute_deviation

# In pixels
TAG_FONT_SIZE, TAG_HEIGHT = 11, 14
CLEARANCE = 6  # more than half a unit, so that a diagonal step cannot cut a corner
FOREIGN_BOX_CLEARANCE = 11  # so that a label does not seem to belong to another room

# In lattice units
TURN_COSTS = frozendict({0: 0, 1: 2, -1: 2, 2: 3.5, -2: 3.5})  # by eighths of a circle
CROSSING_COST = 7
WRONG_SIDE_COST = 3.2  # per 45 degrees between a port and its compass label
OFF_CENTER_COST = 0.45
FACING_AWAY_COST = 5  # of a port at a right angle to its target
ALIGNMENT_BONUS = 2

HEURISTIC_WEIGHT = 1.25
MAX_EXPANSION_COUNT = 4000

STEPS = tuple(COMPASS.values())  # clockwise; a heading is an index
_BLOCKED = -1
_MOVES = [
    [
        (turned := (heading + turn) % 8, *STEPS[turned], cost + hypot(*STEPS[turned]))
        for turn, cost in TURN_COSTS.items()
    ]
    for heading in range(8)
]

type _Socket = tuple[float, int, int, int]  # cost, offset from the center of the box, and heading


class Anchor(NamedTuple):
    """A box, in lattice units."""

    x: int
    y: int
    half_width: int
    half_height: int

    def get_rectangle(self, overhang: float) -> Rectangle:
        width, height = (2 * (UNIT * half + overhang) for half in (self.half_width, self.half_height))
        return make_rectangle(UNIT * self.x, UNIT * self.y, width, height)

    def find_target(self, origin: Anchor) -> Point:
        """Return the point that a line from `origin` aims at: straight ahead, if the boxes overlap along an axis."""
        left = max(self.x - self.half_width, origin.x - origin.half_width)
        right = min(self.x + self.half_width, origin.x + origin.half_width)
        top = max(self.y - self.half_height, origin.y - origin.half_height)
        bottom = min(self.y + self.half_height, origin.y + origin.half_height)
        return (left + right) // 2 if right - left > 1 else self.x, (top + bottom) // 2 if bottom - top > 1 else self.y


class Port(NamedTuple):
    heading: int
    stub: tuple[Point, ...]  # from the box outward
    tag: Rectangle  # the area of the label or arrowhead


@cache
def measure_tag(text: str) -> float:
    return max(TAG_HEIGHT, round(measure_text(text, TAG_FONT_SIZE)) + 5)


@cache
def _list_sockets(half_width: int, half_height: int, labels: tuple[str, ...]) -> list[_Socket]:
    """Return every possible port of a box."""
    sockets = []
    for heading, (east, south) in enumerate(STEPS):
        deviation = min((compute_deviation(label, east, south) for label in labels if label in COMPASS), default=0)
        if not any(label in COMPASS for label in labels):
            deviation = 10 * (("U" in labels and south >= 0) + ("D" in labels and south <= 0))
        for x in [east * half_width] if east else range(1 - half_width, half_width):
            for y in [south * half_height] if south else range(1 - half_height, half_height):
                offset = abs(x) * (not east) + abs(y) * (not south)
                cost = WRONG_SIDE_COST * min(deviation, 90 + deviation / 9) / 45 + OFF_CENTER_COST * offset**0.5
                sockets.append((cost, x, y, heading))
    return sockets


@lru_cache(maxsize=1024)
def _rank_sockets(half_width: int, half_height: int, labels: tuple[str, ...], target: Point) -> list[_Socket]:
    """Return the sockets by their cost for a line to `target`, which is relative to the center of the box."""
    sockets = []
    for cost, x, y, heading in _list_sockets(half_width, half_height, labels):
        east, south = STEPS[heading]
        dx, dy = target[0] - x - east, target[1] - y - south
        distance = hypot(dx, dy) or 1
        cosine = (dx * east + dy * south) / distance / hypot(east, south)
        cost += distance + FACING_AWAY_COST * (1 - cosine) - ALIGNMENT_BONUS * (dx * south == dy * east)
        sockets.append((cost, x, y, heading))
    return sorted(sockets, key=itemgetter(0))


class Router:
    def __init__(self, anchors: Sequence[Anchor]) -> None:
        self._box_points = {*anchor.get_rectangle(0).list_lattice_points(0) for anchor in anchors}
        self._axes = dict.fromkeys(self._box_points, _BLOCKED)  # of the line there
        self._stub_points: set[Point] = set()
        self._outlets: set[Point] = set()  # beyond each stub; a tag there would enclose the port
        self._tags: dict[Point, list[Rectangle]] = {}

    def reserve_port(self, anchor: Anchor, labels: tuple[str, ...], target: Point, facing: Port | None) -> Port | None:
        """Return the best free port towards `target`. `facing` is the other end of the line, if it has a port."""
        width = measure_tag("/".join(labels))
        offset = target[0] - anchor.x, target[1] - anchor.y
        for _, x, y, heading in _rank_sockets(anchor.half_width, anchor.half_height, labels, offset):
            port = _build_port((anchor.x + x, anchor.y + y), heading, width)
            points = port.tag.list_lattice_points(CLEARANCE)
            if self._is_free(port, points, anchor, facing):
                self._stub_points.update(port.stub)
                self._outlets.add(_advance(port.stub[-1], heading))
                for point in points:
                    self._axes[point] = _BLOCKED
                    self._tags.setdefault(point, []).append(port.tag)
                return port
        return None

    def _is_free(self, port: Port, points: list[Point], anchor: Anchor, facing: Port | None) -> bool:
        covered_box_points = self._box_points.intersection(port.tag.list_lattice_points(FOREIGN_BOX_CLEARANCE))
        next_point = _advance(port.stub[-1], port.heading)
        return (
            self._stub_points.isdisjoint(points)
            and all(
                abs(x - anchor.x) <= anchor.half_width and abs(y - anchor.y) <= anchor.half_height
                for x, y in covered_box_points
            )
            and self._outlets.intersection(points) <= {facing and _advance(facing.stub[-1], facing.heading)}
            and not any(point in self._axes for point in port.stub[1:])
            and not any(port.tag.intersects(tag, 2) for point in points for tag in self._tags.get(point, ()))
            and (next_point not in self._axes or (facing is not None and next_point == facing.stub[-1]))
        )

    def find_path(self, start: Port, end: Port) -> list[Point] | None:
        """Return and reserve the lattice points from one box to the other, or None if the search finds no path."""
        axes, goal, (goal_x, goal_y) = self._axes, end.stub[-1], end.stub[-1]
        arrival_costs = {(end.heading + 4 + turn) % 8: cost for turn, cost in TURN_COSTS.items()}
        origin = start.stub[-1], start.heading
        costs, parents, queue = {origin: 0.0}, {origin: origin}, [(0.0, 0.0, origin)]
        for _ in range(MAX_EXPANSION_COUNT):
            if not queue:
                break
            _, cost, state = heappop(queue)
            point, heading = state
            if point == goal:
                path = [point]
                while state != origin:
                    state = parents[state]
                    path.append(state[0])
                return self._reserve_path([*start.stub[:-1], *reversed(path), *reversed(end.stub[:-1])])
            if cost > costs[state]:
                continue
            is_crossing = axes.get(point, _BLOCKED) != _BLOCKED
            for turned, east, south, step_cost in _MOVES[heading][: 1 if is_crossing else None]:
                x, y = successor = point[0] + east, point[1] + south
                new_cost = cost + step_cost
                if successor == goal:
                    new_cost += arrival_costs.get(turned, inf)
                elif (axis := axes.get(successor)) is not None:
                    if axis == _BLOCKED or axis == turned % 4:
                        continue
                    new_cost += CROSSING_COST
                if new_cost < costs.get(key := (successor, turned), inf):
                    costs[key], parents[key] = new_cost, state
                    heappush(queue, (new_cost + _estimate_cost(goal_x - x, goal_y - y, turned), new_cost, key))
        return None

    def _reserve_path(self, path: list[Point]) -> list[Point]:
        for point, (before, after) in zip(path[1:], pairwise(list_headings(path)), strict=False):
            self._axes[point] = before % 4 if before == after and point not in self._axes else _BLOCKED
        return path


@cache
def _estimate_cost(dx: int, dy: int, heading: int) -> float:
    """Return the weighted distance to the offset (dx, dy), plus the turns that it takes from `heading`."""
    (east, south), (short, long) = STEPS[heading], sorted((abs(dx), abs(dy)))
    turn_count = (dx * south != dy * east) + 2 * (dx * east + dy * south < 0)
    return HEURISTIC_WEIGHT * (long + 0.42 * short) + TURN_COSTS[1] * turn_count


def list_headings(path: Sequence[Point]) -> Iterator[int]:
    return (STEPS.index((end[0] - start[0], end[1] - start[1])) for start, end in pairwise(path))


def _advance(point: Point, heading: int) -> Point:
    return point[0] + STEPS[heading][0], point[1] + STEPS[heading][1]


@cache
def _build_relative_port(heading: int, width: float) -> tuple[int, float, float]:
    """Return the length of the stub, and the offset in pixels of the tag's center."""
    east, south = STEPS[heading]
    if south:
        return 2, UNIT * east, UNIT * south
    return int(3 + width + CLEARANCE) // UNIT, east * (3 + width / 2), 0


def _build_port(point: Point, heading: int, width: float) -> Port:
    (x, y), (east, south), (length, dx, dy) = point, STEPS[heading], _build_relative_port(heading, width)
    stub = tuple((x + east * index, y + south * index) for index in range(length + 1))
    return Port(heading, stub, make_rectangle(UNIT * x + dx, UNIT * y + dy, width, TAG_HEIGHT))
