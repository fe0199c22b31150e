"""Partitions a cave into the panels of its map: surface, regions, mazes and repository."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import batched

from advent.analysis.directions import COMPASS, DIRECTIONS
from advent.analysis.exits import ExitTable
from advent.analysis.graph import MoveGraph
from advent.model.cave import Cave

MAX_REGION_SIZE = 48
MIN_REGION_SIZE = 3
MIN_MAZE_SIZE = 5
COMPASS_WEIGHT = 3  # regions split at stairs and doors before they split at compass exits
MIN_DUPLICATE_COUNT = 3  # rooms with the same description that indicate a maze

type Adjacency = Mapping[int, set[int]]


class PanelKind(StrEnum):
    SURFACE = "Surface"
    REGION = "Region"
    MAZE = "Maze"
    REPOSITORY = "Repository"
    ELSEWHERE = "Elsewhere"


def build_adjacency(graph: MoveGraph) -> Adjacency:
    """Rooms are adjacent if a direction connects them, or another word that joins two components."""
    adjacency: dict[int, set[int]] = {room: set() for room in graph}
    components = {room: {room} for room in graph}
    moves = [
        move for moves in graph.values() for move in moves if move.destination in graph and not move.is_unknown_routine
    ]
    for move in sorted(moves, key=lambda move: (move.labels[0] not in DIRECTIONS, abs(move.source - move.destination))):
        smaller, larger = sorted((components[move.source], components[move.destination]), key=len)
        if move.labels[0] in DIRECTIONS or smaller is not larger:
            adjacency[move.source].add(move.destination)
            adjacency[move.destination].add(move.source)
        if smaller is not larger:
            larger |= smaller
            components |= dict.fromkeys(smaller, larger)
    return adjacency


def partition_rooms(
    table: ExitTable, room_names: Mapping[int, str], graph: MoveGraph, adjacency: Adjacency
) -> Iterator[tuple[PanelKind, str, list[int]]]:
    """Yield the kind, the author's title and the rooms of each panel. The author's regions come first."""
    regions_by_title = table.cave.map_settings.regions
    for title, members in regions_by_title.items():
        if rooms := [room for room in members if room in graph]:
            yield PanelKind.REGION, title, rooms
    assigned_rooms = {room for members in regions_by_title.values() for room in members}
    adjacency = {room: others - assigned_rooms for room, others in adjacency.items() if room not in assigned_rooms}
    compass_pairs = {
        (move.source, move.destination) for moves in graph.values() for move in moves if move.labels[0] in COMPASS
    }
    weights = {
        room: {
            other: 1 + COMPASS_WEIGHT * len(compass_pairs & {(room, other), (other, room)}) for other in sorted(others)
        }
        for room, others in adjacency.items()
    }
    mazes = _find_mazes(table.cave, room_names, adjacency)
    remaining_rooms = set(adjacency).difference(*mazes)
    surface = remaining_rooms & _find_surface(table, adjacency)
    repository = remaining_rooms.intersection(table.spec.list_repository_rooms(table.cave))
    repository = repository - surface if all(adjacency[room] <= repository for room in repository) else set()
    regions = _cluster_rooms(remaining_rooms - surface - repository, weights)
    isolated_rooms = [room for rooms in regions if len(rooms) < MIN_REGION_SIZE for room in rooms]
    panels = [
        *((PanelKind.SURFACE, rooms) for rooms in _cluster_rooms(surface, weights)),
        *((PanelKind.REGION, rooms) for rooms in regions if len(rooms) >= MIN_REGION_SIZE),
        *((PanelKind.MAZE, rooms) for maze in mazes for rooms in _split_rooms(sorted(maze), 2 * MAX_REGION_SIZE)),
        (PanelKind.REPOSITORY, sorted(repository)),
        *((PanelKind.ELSEWHERE, rooms) for rooms in _split_rooms(isolated_rooms, MAX_REGION_SIZE)),
    ]
    yield from ((kind, "", rooms) for kind, rooms in panels if rooms)


def _split_rooms(rooms: list[int], max_size: int) -> Iterator[list[int]]:
    return map(list, batched(rooms, max_size, strict=False))


def _find_components(rooms: Iterable[int], adjacency: Adjacency) -> Iterator[set[int]]:
    unvisited = set(rooms)
    for start_room in sorted(unvisited):
        if start_room in unvisited:
            unvisited.remove(start_room)
            component = [start_room]
            for room in component:
                component += adjacency[room] & unvisited
                unvisited -= adjacency[room]
            yield set(component)


def _find_alike_groups(rooms: set[int], descriptions: Mapping[int, str], adjacency: Adjacency) -> set[int]:
    """Return those of `rooms` that are in a connected group of at least MIN_DUPLICATE_COUNT with one description."""
    neighbors = {
        room: {other for other in adjacency[room] if descriptions[other] == descriptions[room]} for room in rooms
    }
    return {*group for group in _find_components(rooms, neighbors) if len(group) >= MIN_DUPLICATE_COUNT}


def _find_mazes(cave: Cave, room_names: Mapping[int, str], adjacency: Adjacency) -> list[set[int]]:
    """Return the components of rooms that are named a maze or share a description, with the rooms they enclose."""
    descriptions = {room: long.text if (long := cave.rooms[room].long) else "" for room in adjacency}
    counts = Counter(descriptions.values())
    named_rooms = {room for room in adjacency if "maze" in room_names[room].lower()}
    alike_rooms = {room for room in adjacency if counts[descriptions[room]] >= MIN_DUPLICATE_COUNT} - named_rooms
    candidates = named_rooms | alike_rooms
    candidates |= {
        room
        for room, neighbors in adjacency.items()
        if len(neighbors & candidates) >= max(MIN_DUPLICATE_COUNT, len(neighbors) - 1)
    }
    candidates.discard(cave.landmarks.start)
    # A passage may join a named maze to a group of alike rooms, which is not part of it.
    separate_rooms = _find_alike_groups(alike_rooms, descriptions, adjacency)
    separate_rooms |= {
        room for room in candidates - named_rooms if 2 * len(adjacency[room] & separate_rooms) > len(adjacency[room])
    }
    candidates = {*rooms for rooms in _find_components(candidates, adjacency) if len(rooms) >= MIN_MAZE_SIZE}
    parts = candidates - separate_rooms, candidates & separate_rooms
    components = sorted((*_find_components(part, adjacency) for part in parts), key=min)
    mazes = [rooms for rooms in components if len(rooms) >= MIN_DUPLICATE_COUNT]
    maze_by_room = {room: maze for maze in mazes for room in maze}
    for component in _find_components(adjacency.keys() - maze_by_room.keys(), adjacency):
        maze_neighbors = sorted(other for room in component for other in adjacency[room] - component)
        if maze_neighbors and len(component) < MIN_REGION_SIZE and cave.landmarks.start not in component:
            maze_by_room[maze_neighbors[0]] |= component
    return mazes


def _find_surface(table: ExitTable, adjacency: Adjacency) -> set[int]:
    components = _find_components(table.spec.find_surface_candidates(table.cave).intersection(adjacency), adjacency)
    return next((component for component in components if table.cave.landmarks.start in component), set())


def _cluster_rooms(rooms: set[int], room_weights: Mapping[int, Mapping[int, int]]) -> list[list[int]]:
    """Repeatedly merge the two clusters that most increase modularity, within the size limit of a region."""
    clusters = {room: [room] for room in sorted(rooms)}
    weights = {
        room: Counter({other: weight for other, weight in room_weights[room].items() if other in rooms})
        for room in clusters
    }
    degrees = {room: weights[room].total() for room in clusters}
    total_degree = sum(degrees.values())

    def compute_loss(first: int, second: int) -> int:
        return degrees[first] * degrees[second] - total_degree * weights[first][second]

    queue = sorted(
        (compute_loss(room, other), room, other) for room in clusters for other in weights[room] if room < other
    )
    while queue:
        loss, first, second = heapq.heappop(queue)
        if first not in clusters or second not in clusters or loss != compute_loss(first, second):
            continue
        sizes = len(clusters[first]), len(clusters[second])
        if (sum(sizes) > MAX_REGION_SIZE and min(sizes) >= MIN_REGION_SIZE) or sum(sizes) > 2 * MAX_REGION_SIZE:
            continue
        clusters[first] += clusters.pop(second)
        degrees[first] += degrees[second]
        for neighbor, weight in weights.pop(second).items():
            del weights[neighbor][second]
            if neighbor != first:
                weights[first][neighbor] += weight
                weights[neighbor][first] += weight
        for neighbor in weights[first]:
            heapq.heappush(queue, (compute_loss(first, neighbor), min(first, neighbor), max(first, neighbor)))
    return [sorted(cluster) for cluster in clusters.values()]
