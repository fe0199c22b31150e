"""A cave's map, independent of the output format: panels of rooms on a grid, and the edges between rooms."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import ceil, sqrt
from string import ascii_uppercase

import attrs

from advent.analysis.descriptions import CaveDescriber, is_known_dark
from advent.analysis.directions import BEARINGS, COMPASS, DIRECTIONS, sort_labels
from advent.analysis.exits import ExitTable
from advent.analysis.graph import Move, build_move_graph
from advent.analysis.names import describe_opening, locate_items, name_item, name_room, name_rooms
from advent.analysis.rule_edges import apply_rules
from advent.maps.layout import grid, partitioning, search
from advent.maps.layout.diagram import Light, MapEdge, MapRoom
from advent.maps.layout.grid import Cell, DirectionConstraints
from advent.maps.layout.partitioning import Adjacency, PanelKind
from advent.model.cave import MOVABLE, Cave, Item, Room
from advent.model.travel import NotInState

MAX_DRAWN_MAZE_DENSITY = 1.5  # links per room; a denser maze is more legible as a table
MAX_OPENING_COUNT = 2  # alternatives that an edge names


@attrs.frozen
class Panel:
    kind: PanelKind
    letter: str
    title: str
    cells: Mapping[int, Cell]  # by room
    is_table: bool

    @property
    def size(self) -> Cell:
        return max(x for x, _ in self.cells.values()) + 1, max(y for _, y in self.cells.values()) + 1


@attrs.frozen
class MapLayout:
    table: ExitTable
    describer: CaveDescriber
    panels: Sequence[Panel]
    rooms: Mapping[int, MapRoom]
    edges: Mapping[int, Sequence[MapEdge]]  # by source


@lru_cache(maxsize=8)
def build_layout(table: ExitTable) -> MapLayout:
    cave, graph = table.cave, apply_rules(table, build_move_graph(table))
    adjacency = partitioning.build_adjacency(graph)
    edges = {room: list(merge_moves(cave, moves)) for room, moves in graph.items()}
    names, distinct_names = {room: name_room(cave.rooms[room]) for room in graph}, name_rooms(cave)
    panels = [
        Panel(
            kind,
            _format_panel_letter(index),
            title or _name_panel(cave, kind, rooms, adjacency, distinct_names),
            *_assign_cells(cave, kind, rooms, adjacency, edges),
        )
        for index, (kind, title, rooms) in enumerate(partitioning.partition_rooms(table, names, graph, adjacency))
    ]
    return MapLayout(
        table, CaveDescriber(cave), panels, {room.number: room for room in _list_rooms(cave, panels)}, edges
    )


def merge_moves(cave: Cave, moves: list[Move]) -> Iterator[MapEdge]:
    """Yield an edge for each destination and restriction. A word appears only if no direction is as certain."""
    groups: dict[tuple[int, bool], dict[str, list[Move]]] = {}
    for move in moves:
        for label in move.labels:
            groups.setdefault((move.destination, move.is_unknown_routine), {}).setdefault(label, []).append(move)
    for (destination, is_unknown_routine), moves_by_label in groups.items():
        labels_by_style: dict[tuple[tuple[bool, bool], str], list[str]] = {}
        for label in sort_labels(moves_by_label):
            labels_by_style.setdefault(_summarize_moves(cave, moves_by_label[label]), []).append(label)
        styles = sorted(labels_by_style.items(), key=lambda item: (item[0][0], item[1][0] not in DIRECTIONS))
        for index, ((restriction, opening), labels) in enumerate(styles):
            if index == 0 or labels[0] in DIRECTIONS:
                shown_labels = tuple(label for label in labels if label in BEARINGS) or (labels[0],)
                yield MapEdge(moves[0].source, destination, shown_labels, *restriction, is_unknown_routine, opening)


def _summarize_moves(cave: Cave, moves: list[Move]) -> tuple[tuple[bool, bool], str]:
    """Return whether one word's `moves` to one room are conditional and random, and what opens them."""
    restriction = min((bool(move.conditions), move.probability < 1) for move in moves)
    if not restriction[0]:
        return restriction, ""
    openings = list(dict.fromkeys(describe_opening(cave, move.conditions) for move in moves))
    if len(openings) > MAX_OPENING_COUNT:
        openings = [min(openings, key=len), f"{len(openings) - 1} other ways"]
    return restriction, " or ".join(filter(None, openings))


def _list_rooms(cave: Cave, panels: Sequence[Panel]) -> Iterator[MapRoom]:
    names, items_by_room = name_rooms(cave), locate_items(cave)
    default_light = Light.UNKNOWN if "light" in cave.unknown_features else Light.LIT
    tested_items = {rule.condition.item for rule in cave.travel_rules if isinstance(rule.condition, NotInState)}

    def is_key_item(item: Item) -> bool:
        return not item.is_treasure and (item.second_location == MOVABLE or item.number in tested_items)

    for panel in panels:
        for room in panel.cells:
            items = {name_item(cave, item): cave.items[item] for item in items_by_room.get(room, ())}
            yield MapRoom(
                room,
                names[room],
                f"{panel.letter}{room}",
                Light.DARK if is_known_dark(cave, room) else default_light,
                treasures=tuple(name for name, item in items.items() if item.is_treasure),
                items=tuple(name for name, item in items.items() if name and is_key_item(item)),
                is_start=room == cave.landmarks.start,
            )


def _format_panel_letter(index: int) -> str:
    """Return A to Z, then AA, AB and so on."""
    quotient, remainder = divmod(index, len(ascii_uppercase))
    return (_format_panel_letter(quotient - 1) if quotient else "") + ascii_uppercase[remainder]


def _name_panel(cave: Cave, kind: PanelKind, rooms: list[int], adjacency: Adjacency, names: Mapping[int, str]) -> str:
    """A maze is named after its most frequent room name, and a region after the room with the most neighbors."""
    if kind is PanelKind.MAZE:
        counts = Counter(_describe_maze_room(cave.rooms[room]) for room in rooms)
        name = max(counts, key=lambda name: (name != "Dead End", counts[name]))
        return name if "maze" in name.lower() else f"Maze: {name}"
    if kind is PanelKind.REGION:
        return f"Around {names[max(rooms, key=lambda room: len(adjacency[room]))]}"
    return kind


def _describe_maze_room(room: Room) -> str:
    """Keep the clause that tells one maze from another, such as "all alike"."""
    name, text = name_room(room), room.long.text if room.long else ""
    match = re.search(r", (all \w+)", text, re.IGNORECASE)
    return f"{name}, {match[1].title()}" if match else name


def _assign_cells(
    cave: Cave, kind: PanelKind, rooms: list[int], adjacency: Adjacency, edges: Mapping[int, Sequence[MapEdge]]
) -> tuple[dict[int, Cell], bool]:
    """Return the cells of `rooms`, and whether they form a table."""
    members, positions = set(rooms), cave.map_settings.positions
    links: dict[int, dict[int, DirectionConstraints]] = {
        room: dict.fromkeys(sorted(adjacency[room] & members), ()) for room in rooms
    }
    fixed_cells = {room: (2 * positions[room][0], positions[room][1]) for room in rooms if room in positions}
    is_dense = sum(map(len, links.values())) > 2 * MAX_DRAWN_MAZE_DENSITY * len(rooms)
    if kind is PanelKind.MAZE and is_dense and not fixed_cells:
        width = ceil(sqrt(len(rooms)))
        return {room: (2 * (index % width), index // width) for index, room in enumerate(rooms)}, True
    for edge in (edge for room in rooms for edge in edges[room]):
        if edge.destination in links[edge.source] and not edge.is_unknown_routine:
            bearings = tuple(label for label in edge.labels if label in BEARINGS)
            if kind is PanelKind.MAZE:  # its directions contradict each other by design
                bearings = tuple(label.lower() for label in bearings if label in COMPASS)
            links[edge.source][edge.destination] += bearings
            links[edge.destination][edge.source] += tuple(map(grid.reverse_direction, bearings))
    return search.assign_cells(links, fixed_cells, len(adjacency)), False
