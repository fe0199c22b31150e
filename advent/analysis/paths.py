"""Shortest paths in a graph with weighted edges."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count

import attrs


@attrs.define(eq=False)  # never modified, but a frozen class is slower to instantiate
class Path[Node, Edge]:
    """A path from the start to `node`, linked backwards. The empty path has neither `edge` nor `previous`."""

    node: Node
    cost: float = 0
    edge: Edge | None = None  # the last
    previous: Path[Node, Edge] | None = None

    def list_edges(self) -> list[Edge]:
        """Return the edges in order, from the start."""
        edges = []
        path = self
        while path.previous is not None and path.edge is not None:
            edges.append(path.edge)
            path = path.previous
        return edges[::-1]


def find_shortest_paths[Node, Edge](
    start: Node, list_successors: Callable[[Node], Iterable[tuple[Edge, Node, float]]]
) -> dict[Node, Path[Node, Edge]]:
    """Return the cheapest path to each node that `start` leads to, the nearest first, by Dijkstra's algorithm.

    `list_successors` returns each edge that leaves a node, with its end and its cost. Of equal paths, the first wins.
    """
    paths: dict[Node, Path[Node, Edge]] = {}
    best_costs: dict[Node, float] = {start: 0}
    serial_numbers = count()
    frontier: list[tuple[float, int, Path[Node, Edge]]] = [(0, next(serial_numbers), Path(start))]
    while frontier:
        cost, _, path = heappop(frontier)
        if path.node in paths:
            continue
        paths[path.node] = path
        for edge, node, edge_cost in list_successors(path.node):
            total_cost = cost + edge_cost
            if node not in best_costs or total_cost < best_costs[node]:
                best_costs[node] = total_cost
                heappush(frontier, (total_cost, next(serial_numbers), Path(node, total_cost, edge, path)))
    return paths
