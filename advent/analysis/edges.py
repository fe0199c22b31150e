"""Every edge from room to room, including forced rooms, for the formats that other programs open."""

from typing import NamedTuple

from advent.analysis.directions import get_motion_labels, sort_labels
from advent.analysis.exits import ExitTable
from advent.analysis.rule_exits import list_effective_exits
from advent.model.travel import DestinationKind


class Edge(NamedTuple):
    labels: tuple[str, ...]  # one for each motion
    certain_labels: tuple[str, ...]  # of the motions that need no condition and no chance

    @property
    def is_certain(self) -> bool:
        return len(self.certain_labels) == len(self.labels)


def build_edges(table: ExitTable) -> dict[tuple[int, int], Edge]:
    """Return the edges by source and destination."""
    edges: dict[tuple[int, int], Edge] = {}

    def add_edge(key: tuple[int, int], labels: tuple[str, ...], is_certain: bool) -> None:
        previous = edges.get(key, Edge((), ()))
        edges[key] = Edge(
            sort_labels(dict.fromkeys(previous.labels + labels)),
            sort_labels(dict.fromkeys(previous.certain_labels + labels * is_certain)),
        )

    for room, exits in list_effective_exits(table).items():
        for room_exit in exits:
            labels = tuple(get_motion_labels(table)[motion] for motion in room_exit.motions) or room_exit.words
            for outcome in room_exit.outcomes:
                if outcome.destination_kind is DestinationKind.ROOM and outcome.destination in table.cave.rooms:
                    add_edge((room, outcome.destination), labels, outcome.probability == 1 and not outcome.conditions)
    return edges
