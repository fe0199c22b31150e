"""The shortest route from one room to another. The map page's page.route.js does the same search in the browser."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

import attrs

from advent.analysis.exits import ExitTable
from advent.analysis.paths import find_shortest_paths
from advent.analysis.routes.moves import RouteGraph, RouteStep, build_route_graph
from advent.analysis.routes.resources import Resource, ResourceKind
from advent.errors import AdventError

MAX_VISIT_COUNT = 16  # of a room, each with other resources lost; it keeps the search linear


@attrs.frozen
class _PartialRoute:
    room: int
    previous: tuple[_PartialRoute, RouteStep] | None = None
    lost_resources: frozenset[Resource] = frozenset()
    probability: Fraction = Fraction(1)
    fatal_count: int = 0
    condition_count: int = 0

    def add_step(self, step: RouteStep, lost_resources: frozenset[Resource]) -> _PartialRoute:
        return _PartialRoute(
            step.move.destination,
            (self, step),
            lost_resources,
            self.probability * step.move.probability,
            self.fatal_count + 1 if step.can_kill else self.fatal_count,
            self.condition_count + len(step.move.conditions),
        )

    def get_cost(self) -> tuple[Fraction, int, int]:
        return -self.probability, self.fatal_count, self.condition_count

    def list_steps(self) -> list[RouteStep]:
        steps, route = [], self
        while route.previous:
            route, step = route.previous
            steps.append(step)
        return steps[::-1]


def find_shortest_route(table: ExitTable, start: int, goal: int, allows_chance: bool = False) -> list[RouteStep] | None:
    """Return the fewest steps that need nothing which they have lost, or None.

    Among routes of equal length, prefer the highest probability, then the fewest commands that can kill, then the
    fewest conditions. As a last resort a route may need a lost item, since that can have been left on its way.
    """
    graph = build_route_graph(table)
    for room in {start, goal} - graph.keys():
        raise AdventError(f"{table.cave.path}: room {room} is forced, so the player cannot stop there; choose another")
    route = _search_routes(graph, start, goal, allows_chance, find_contested_resources(graph))
    return find_relaxed_route(table, start, goal, allows_chance) if route is None else route


def find_relaxed_route(table: ExitTable, start: int, goal: int, allows_chance: bool) -> list[RouteStep] | None:
    """Return the shortest route if every lost item could be found again on the way, or None."""
    graph = build_route_graph(table)
    resources = find_contested_resources(graph)
    states = frozenset(resource for resource in resources if resource.kind is ResourceKind.INITIAL_STATE)
    return _search_routes(graph, start, goal, allows_chance, states)


def find_contested_resources(graph: RouteGraph) -> frozenset[Resource]:
    """Return the resources that one step needs and one loses. No other can make a route inconsistent."""
    steps = [*room_steps for room_steps in graph.values()]
    return frozenset({*step.needed_resources for step in steps} & {*step.lost_resources for step in steps})


def _search_routes(
    graph: RouteGraph, start: int, goal: int, allows_chance: bool, tracked_resources: frozenset[Resource]
) -> list[RouteStep] | None:
    """Search breadth first. A room is visited again only by a route that has kept something more.

    `find_shortest_paths` does not fit: it visits a node once, and its costs add up, whereas probabilities multiply.
    """
    losses_by_room: dict[int, list[frozenset[Resource]]] = defaultdict(list)
    frontier = [_PartialRoute(start)]
    while frontier:
        successors = []
        for route in sorted(frontier, key=_PartialRoute.get_cost):
            if route.room == goal:
                return route.list_steps()
            earlier_losses = losses_by_room[route.room]
            is_dominated = any(losses <= route.lost_resources for losses in earlier_losses)
            if is_dominated or len(earlier_losses) == MAX_VISIT_COUNT:
                continue
            earlier_losses.append(route.lost_resources)
            for step in graph[route.room]:
                lost_resources = route.lost_resources | (step.lost_resources & tracked_resources)
                is_consistent = lost_resources.isdisjoint(step.needed_resources)
                if is_consistent and (allows_chance or step.move.probability == 1):
                    successors.append(route.add_step(step, lost_resources))
        frontier = successors
    return None


def find_transfer_rooms(table: ExitTable, start: int, goal: int) -> list[int]:
    """Return the rooms where a puzzle's own move is a step of the shortest path, if such moves count as exits."""
    graph = build_route_graph(table)
    transfers = table.spec.list_transfers(table.cave)

    def list_successors(room: int) -> Iterator[tuple[list[int], int, float]]:
        """Yield each move from `room`. Its edge is the rooms that it adds to the result."""
        for step in graph.get(room, ()):
            yield [], step.move.destination, 1
        for source, destination in transfers:
            if source == room:
                yield [room], destination, 1

    path = find_shortest_paths(start, list_successors).get(goal)
    return [*rooms for rooms in path.list_edges()] if path else []
