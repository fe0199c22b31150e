"""Assigns one panel's rooms to cells, so that exits point in the directions that name them.

Each room is inserted at its lowest-cost cell. Then a large-neighborhood search sweeps over the rooms, skipping
most of those whose cost is low. At each of the others it shifts a group by one cell, and reinserts a few connected
rooms in another order. Periodically, whole branches are relocated. A move is abandoned as soon as its cost exceeds
the previous cost by a threshold, which decreases with each sweep.
"""

from collections.abc import Iterable, Mapping
from math import inf
from random import Random

from advent.analysis.directions import COMPASS
from advent.maps.layout.grid import NEARBY_OFFSETS, Cell, Links, decode_cell, encode_point, is_free, translate_to_origin
from advent.maps.layout.placement import Placement

MIN_SWEEP_COUNT, MAX_SWEEP_COUNT = 12, 28
VISIT_BUDGET = 3000  # rooms times sweeps for a whole cave, within those limits
ALWAYS_VISITED_COST = 20  # a room with a lower cost is visited with a proportional probability
MAX_REMOVED_ROOM_COUNT = 10
MAX_SHIFTED_ROOM_COUNT = 20
RELOCATION_INTERVAL = 7  # in sweeps
RELOCATION_CANDIDATE_COUNT = 12
INITIAL_THRESHOLD = 10
MAX_STRETCH_COST = 4  # of a link, above which a shifted room pulls its neighbor
MAX_UNCROSSING_GAIN = 15  # what a translation is assumed to save, at most, by removing crossings
_SHIFT_OFFSETS = [encode_point(*step) for step in COMPASS.values()]


def assign_cells(links: Links, fixed_cells: Mapping[int, Cell], cave_room_count: int) -> dict[int, Cell]:
    """Return each room's cell. Only `Random.random` is used, because its sequence is the same in every Python."""
    placement, rng, rooms = Placement(links), Random(0), [room for room in links if room not in fixed_cells]
    center = [sum(values) // len(fixed_cells) for values in zip(*fixed_cells.values(), strict=True)]
    for room, (x, y) in fixed_cells.items():
        placement.insert_room(room, encode_point(x - center[0], y - center[1]), placement.list_neighbor_points(room))
    cost = min_cost = _insert_rooms(placement, sorted(rooms, key=lambda room: -len(links[room])), inf, rng)
    best_points = dict(placement.points)
    branches = [
        (parent, branch)
        for parent in rooms
        for root in links[parent]
        if len(branch := _find_branch(links, parent, root, len(rooms) // 2)) > 2
        and fixed_cells.keys().isdisjoint(branch)
    ]
    sweep_count = min(MAX_SWEEP_COUNT, max(MIN_SWEEP_COUNT, VISIT_BUDGET // cave_room_count))
    for sweep in range(sweep_count):
        threshold = INITIAL_THRESHOLD * (1 - sweep / sweep_count)
        if sweep % RELOCATION_INTERVAL == 0:
            frame_delta = placement.center_frame()
            cost, min_cost = cost + frame_delta, min_cost + frame_delta
            cost += sum(_relocate_branch(placement, parent, branch) for parent, branch in branches)
        for room in rooms:
            if placement.estimate_cost(room) >= ALWAYS_VISITED_COST * rng.random():
                offset = _SHIFT_OFFSETS[int(rng.random() * len(_SHIFT_OFFSETS))]
                group = _select_leading_rooms(placement, room, offset)
                if group and fixed_cells.keys().isdisjoint(group):
                    cost += _translate_rooms(placement, group, [offset], threshold / 2)
                neighborhood = [other for other in _select_neighborhood(links, room, rng) if other not in fixed_cells]
                cost += _reinsert_rooms(placement, neighborhood, threshold, rng)
            if cost < min_cost:
                best_points, min_cost = dict(placement.points), cost
    return translate_to_origin({room: decode_cell(best_points[room]) for room in links})


def _insert_rooms(placement: Placement, rooms: list[int], max_cost: float, rng: Random) -> float:
    """Insert first the rooms with the most neighbors on the grid. Return the added cost, or `inf` at `max_cost`."""
    neighbor_counts, total_cost = {room: len(placement.list_neighbor_points(room)) for room in rooms}, 0.0
    while neighbor_counts:
        room = max(neighbor_counts, key=neighbor_counts.__getitem__)
        del neighbor_counts[room]
        neighbors = placement.list_neighbor_points(room)
        if (best := placement.find_best_point(neighbors, max_cost - total_cost, rng)) is None:
            return inf
        point, cost = best
        placement.insert_room(room, point, neighbors)
        total_cost += cost
        for other, _ in placement.links[room]:
            if other in neighbor_counts:
                neighbor_counts[other] += 1
    return total_cost


def _reinsert_rooms(placement: Placement, rooms: list[int], max_delta: float, rng: Random) -> float:
    """Reinsert `rooms`, unless that raises the cost by `max_delta`. Return the change in cost."""
    previous_cost, removals = placement.remove_rooms(rooms)
    if (cost := _insert_rooms(placement, rooms, previous_cost + max_delta, rng)) < inf:
        return cost - previous_cost
    placement.discard_rooms(rooms)
    placement.undo_removals(removals)
    return 0


def _translate_rooms(placement: Placement, rooms: list[int], offsets: Iterable[int], max_delta: float) -> float:
    """Translate `rooms` by one of `offsets` that raises the cost by at most `max_delta`. Return the change in cost."""
    points = {room: placement.points[room] for room in rooms}
    others = placement.occupied.keys() - points.values()
    offsets = [
        offset for offset in offsets if offset and all(is_free(point + offset, others) for point in points.values())
    ]
    if not offsets:
        return 0
    outer_links = [
        (point - placement.points[other], costs)
        for room, point in points.items()
        for other, costs in placement.links[room]
        if other not in points
    ]
    estimates = {  # without crossings
        offset: sum([costs[link_offset + offset] for link_offset, costs in outer_links])
        + sum([placement.frame_costs[point + offset] for point in points.values()])
        for offset in (0, *offsets)
    }
    offsets = [offset for offset in offsets if estimates[offset] - estimates[0] <= max_delta + MAX_UNCROSSING_GAIN]
    if not offsets:
        return 0
    previous_cost, removals = placement.remove_rooms(rooms)
    for offset in sorted(offsets, key=estimates.__getitem__):
        delta = -previous_cost
        for room, point in points.items():
            neighbors = placement.list_neighbor_points(room)
            if (delta := delta + placement.compute_cost(point + offset, neighbors)) > max_delta:
                break
            placement.insert_room(room, point + offset, neighbors)
        else:
            return delta
        placement.discard_rooms(rooms)
    placement.undo_removals(removals)
    return 0


def _relocate_branch(placement: Placement, parent: int, branch: list[int]) -> float:
    """Translate `branch` to another position next to `parent`, if one costs no more. Return the change in cost."""
    parent_offset = placement.points[parent] - placement.points[branch[0]]
    offsets = [parent_offset + offset for offset in NEARBY_OFFSETS[:RELOCATION_CANDIDATE_COUNT]]
    return _translate_rooms(placement, branch, offsets, 0)


def _find_branch(links: Links, parent: int, root: int, max_size: int) -> list[int]:
    """Return the rooms that `root` reaches without passing through `parent`, or none if they exceed `max_size`."""
    rooms, visited = [root], {parent, root}
    for room in rooms:
        for other in links[room]:
            if other not in visited:
                visited.add(other)
                rooms.append(other)
        if len(rooms) > max_size:
            return []
    return rooms


def _select_leading_rooms(placement: Placement, start_room: int, offset: int) -> list[int]:
    """Return `start_room` and the rooms that it pushes or pulls when it moves by `offset`, or none if too many."""
    rooms, points, occupied = [start_room], placement.points, placement.occupied
    for room in rooms:
        if len(rooms) > MAX_SHIFTED_ROOM_COUNT:
            return []
        point = points[room]
        for target in point + offset - 2, point + offset, point + offset + 2:
            if target in occupied and occupied[target] not in rooms:
                rooms.append(occupied[target])
        for other, costs in placement.links[room]:
            link_offset = point - points[other]
            if costs[link_offset + offset] - costs[link_offset] > MAX_STRETCH_COST and other not in rooms:
                rooms.append(other)
    return rooms


def _select_neighborhood(links: Links, start_room: int, rng: Random) -> list[int]:
    """Return at most MAX_REMOVED_ROOM_COUNT rooms connected to `start_room`, plus their leaf neighbors, shuffled."""
    size, rooms = 1 + int(rng.random() * MAX_REMOVED_ROOM_COUNT), [start_room]
    for room in rooms:
        for other in links[room]:
            if other not in rooms and (len(rooms) < size or len(links[other]) == 1):
                rooms.append(other)
    return sorted(rooms, key=lambda room: rng.random())
