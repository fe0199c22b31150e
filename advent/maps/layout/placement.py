"""The points of a panel's rooms during the search, with the tables that give the cost of a room at any point."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import inf
from random import Random

from advent.maps.layout.grid import (
    BOX_CROSSING_COST,
    LINE_CROSSING_COST,
    NEARBY_OFFSETS,
    CostTable,
    FrameCosts,
    Links,
    decode_cell,
    encode_point,
    get_cost_table,
    is_free,
    rasterize_line,
)

MAX_NOISE = 2  # in cost; a later candidate that is this much worse can win, which breaks ties at random
NOISE_PROBABILITY = 0.3

type NeighborPoints = list[tuple[int, CostTable]]
type Removal = tuple[int, int, NeighborPoints]  # the arguments of `insert_room` that undo it


class Placement:
    """No cost is negative, so the cost of a partial placement is a lower bound for its completions."""

    def __init__(self, links: Links) -> None:
        # For each room: its neighbors, and the cost of its offset from each.
        self.links = {room: [(other, get_cost_table(links[other][room])) for other in links[room]] for room in links}
        self.frame_costs = FrameCosts(len(links), 0)
        self.points: dict[int, int] = {}  # by room
        self.occupied: dict[int, int] = {}  # rooms by point
        # What the present lines add to the cost of a box, and of another line, by point.
        self._box_costs: defaultdict[int, int] = defaultdict(int)
        self._line_costs: defaultdict[int, int] = defaultdict(int)

    def list_neighbor_points(self, room: int) -> NeighborPoints:
        points = self.points
        return [(points[other], costs) for other, costs in self.links[room] if other in points]

    def compute_cost(self, point: int, neighbors: NeighborPoints) -> float:
        """Return the cost of adding a room at `point`, with its lines to `neighbors`."""
        cost = self.frame_costs[point] + self._box_costs[point]
        occupied, line_costs = self.occupied, self._line_costs
        for neighbor, costs in neighbors:
            cost += costs[point - neighbor]
            cells, line_points = rasterize_line(point - neighbor)
            for cell in cells:
                if neighbor + cell in occupied:
                    cost += BOX_CROSSING_COST
            for offset in line_points:
                cost += line_costs[neighbor + offset]
        return cost

    def estimate_cost(self, room: int) -> float:
        """Return about the cost of `room` at its present point, without removing it."""
        point, line_costs = self.points[room], self._line_costs
        cost = self.frame_costs[point] + self._box_costs[point]
        for neighbor, costs in self.list_neighbor_points(room):
            cost += costs[point - neighbor]
            for offset in rasterize_line(point - neighbor)[1]:
                if line_costs[neighbor + offset] > LINE_CROSSING_COST:  # more than the line's own share
                    cost += LINE_CROSSING_COST
        return cost

    def find_best_point(self, neighbors: NeighborPoints, max_cost: float, rng: Random) -> tuple[int, float] | None:
        """Return the best free point near a random one of `neighbors` and its cost, if that is below `max_cost`."""
        center, center_costs = neighbors[int(rng.random() * len(neighbors))] if neighbors else (0, get_cost_table(()))
        best, occupied, frame_costs = None, self.occupied, self.frame_costs
        for lower_bound, offset in center_costs.ranked_offsets:
            if lower_bound >= max_cost:
                break
            if is_free(point := center + offset, occupied):
                cost = frame_costs[point]  # a tighter bound, which rejects most points without a call
                for neighbor, costs in neighbors:
                    cost += costs[point - neighbor]
                if cost < max_cost and (cost := self.compute_cost(point, neighbors)) < max_cost:
                    best = point, cost
                    max_cost = cost + (MAX_NOISE * rng.random() if rng.random() < NOISE_PROBABILITY else 0)
        if best is None and max_cost == inf:  # every nearby point is occupied
            while not is_free(center, occupied):
                center += NEARBY_OFFSETS[int(rng.random() * 4)]
            return center, self.compute_cost(center, neighbors)
        return best

    def insert_room(self, room: int, point: int, neighbors: NeighborPoints) -> None:
        self._update_line_costs(point, neighbors, 1)
        self.points[room] = point
        self.occupied[point] = room

    def remove_rooms(self, rooms: Iterable[int]) -> tuple[float, list[Removal]]:
        """Return the cost that `rooms` had, and the argument of `undo_removals`."""
        cost, removals = 0.0, []
        for room in rooms:
            point, neighbors = self._detach_room(room)
            cost += self.compute_cost(point, neighbors)
            removals.append((room, point, neighbors))
        return cost, removals

    def discard_rooms(self, rooms: Iterable[int]) -> None:
        for room in rooms:
            if room in self.points:
                self._detach_room(room)

    def undo_removals(self, removals: Sequence[Removal]) -> None:
        for room, point, neighbors in reversed(removals):
            self.insert_room(room, point, neighbors)

    def center_frame(self) -> float:
        """Move the frame to the middle of the rooms. Return the change in cost."""
        xs, ys = zip(*map(decode_cell, self.occupied), strict=True)
        previous_costs = self.frame_costs
        center = encode_point((min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2)
        self.frame_costs = FrameCosts(len(self.links), center)
        return sum(self.frame_costs[point] - previous_costs[point] for point in self.occupied)

    def _detach_room(self, room: int) -> tuple[int, NeighborPoints]:
        point, neighbors = self.points.pop(room), self.list_neighbor_points(room)
        del self.occupied[point]
        self._update_line_costs(point, neighbors, -1)
        return point, neighbors

    def _update_line_costs(self, point: int, neighbors: NeighborPoints, sign: int) -> None:
        box_costs, line_costs = self._box_costs, self._line_costs
        for neighbor, _ in neighbors:
            start, offset = (neighbor, point - neighbor) if neighbor < point else (point, neighbor - point)
            cells, line_points = rasterize_line(offset)
            for cell in cells:
                box_costs[start + cell] += sign * BOX_CROSSING_COST
            for line_point in line_points:
                line_costs[start + line_point] += sign * LINE_CROSSING_COST
