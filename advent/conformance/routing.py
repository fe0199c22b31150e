"""Routes over the moves that are safe, and that the port is not known to get wrong."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

import attrs

from advent.analysis.paths import Path, find_shortest_paths
from advent.conformance.moves import ROOM_CACHE_SIZE, MoveTable, ResolvedMove, RoomMoves, SatisfiedConditions
from advent.engine.cave_model import CaveModel
from advent.engine.state import CaveState

DETOUR_TURN_COUNT = 4  # to return from an outcome of a random move that was not the intended one
ROUTE_CACHE_SIZE = 2000


@attrs.frozen
class Link:
    """The safe moves from one room that are the most likely to lead to `destination`."""

    destination: int
    moves: list[ResolvedMove]
    cost: float  # an estimate, in turns

    @property
    def script_move(self) -> ResolvedMove:
        """The move to show in a script. Vocabularies list the compass directions last."""
        return self.moves[-1]


type Route = Path[int, Link]


class Router:
    def __init__(self, model: CaveModel, table: MoveTable) -> None:
        self._model = model
        self._table = table
        self._unlit_rooms = frozenset(number for number, room in table.cave.rooms.items() if not room.is_lit)
        self.faulty_moves: set[ResolvedMove] = set()
        self._get_links = lru_cache(ROOM_CACHE_SIZE)(self._select_links)
        self._get_room_links = lru_cache(ROOM_CACHE_SIZE)(self._build_links)
        self._get_routes = lru_cache(ROUTE_CACHE_SIZE)(self._build_routes)

    def mark_faulty(self, move: ResolvedMove) -> None:
        """Exclude `move` from links and routes."""
        if move not in self.faulty_moves:
            self.faulty_moves.add(move)
            self._get_links.cache_clear()
            self._get_room_links.cache_clear()
            self._get_routes.cache_clear()

    def is_safe(self, move: ResolvedMove) -> bool:
        return not move.is_risky and move not in self.faulty_moves

    def find_dark_rooms(self, state: CaveState) -> frozenset[int]:
        """Return the rooms in which the player would see nothing. A light on the floor lights only its own room."""
        light_source = self._model.light_source
        if light_source is None or not self._model.has_light(state):
            return self._unlit_rooms
        return frozenset() if state.is_carrying(light_source) else self._unlit_rooms - {state.room}

    def list_links(self, state: CaveState) -> list[Link]:
        """Return a link to each neighbor of the player's room."""
        return self._get_links(state.room, self._table.evaluate_conditions(state))

    def find_routes(self, state: CaveState) -> Mapping[int, Route]:
        """Return a route from the player to each room, nearest first. None joins two dark rooms, which risks a fall."""
        return self._get_routes(state.room, self._table.evaluate_conditions(state), self.find_dark_rooms(state))

    def _select_links(self, room: int, satisfied: SatisfiedConditions) -> list[Link]:
        return self._get_room_links(self._table.get_room_moves(room, satisfied))

    def _build_links(self, room_moves: RoomMoves) -> list[Link]:
        moves_by_destination = defaultdict(list)
        for move in filter(self.is_safe, room_moves):
            for destination in move.outcomes:
                if destination != move.room:
                    moves_by_destination[destination].append(move)
        links = []
        for destination, moves in moves_by_destination.items():
            probability = max(move.outcomes[destination] for move in moves)
            best_moves = [move for move in moves if move.outcomes[destination] == probability]
            failure_count = 1 / probability - 1  # expected
            links.append(Link(destination, best_moves, cost=1 + DETOUR_TURN_COUNT * failure_count))
        return links

    def _build_routes(
        self, source: int, satisfied: SatisfiedConditions, dark_rooms: frozenset[int]
    ) -> Mapping[int, Route]:
        def list_successors(room: int) -> Iterator[tuple[Link, int, float]]:
            for link in self._get_links(room, satisfied):
                if room not in dark_rooms or link.destination not in dark_rooms:
                    yield link, link.destination, link.cost

        return find_shortest_paths(source, list_successors)
