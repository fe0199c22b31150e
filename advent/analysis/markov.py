"""Solves an absorbing Markov chain exactly, cycles included, by eliminating its transient nodes."""

import heapq

from advent.analysis.odds import Odds, OddsAlgebra

type Transitions[Node] = dict[Node, dict[Node, Odds]]  # by source, then by destination


def eliminate_nodes[Node](transitions: Transitions[Node], rooms: dict[Node, int], algebra: OddsAlgebra) -> None:
    """Remove the keys of `rooms` from `transitions`, in place, and connect their predecessors to their successors.

    The node that adds the fewest transitions goes first, so chains, rings and trees take linear time.
    """
    predecessors: dict[Node, dict[Node, None]] = {node: {} for node in rooms}
    for source, row in transitions.items():
        for destination in filter(predecessors.__contains__, row):
            predecessors[destination][source] = None
    nodes = list(rooms)
    indices = {node: index for index, node in enumerate(nodes)}

    def compute_priority(node: Node) -> tuple[int, int]:
        return len(predecessors[node]) * len(transitions[node]), indices[node]

    queue = sorted(map(compute_priority, nodes))
    while queue:
        priority = heapq.heappop(queue)
        node = nodes[priority[1]]
        if node not in predecessors or priority != compute_priority(node):
            continue
        room, row, sources = rooms[node], transitions.pop(node), predecessors.pop(node)
        sources.pop(node, None)
        repetitions = algebra.sum_repetitions(room, row.pop(node, {}))
        for source in sources:
            odds: Odds = {}
            algebra.add_product(room, odds, transitions[source].pop(node), repetitions)
            for destination, next_odds in row.items():
                algebra.add_product(room, transitions[source].setdefault(destination, {}), odds, next_odds)
        for destination in filter(predecessors.__contains__, row):
            del predecessors[destination][node]
            predecessors[destination] |= sources
        for neighbor in filter(predecessors.__contains__, (*sources, *row)):
            heapq.heappush(queue, compute_priority(neighbor))
