"""Carries out a task in the relaxed game: it walks by the known moves, and types commands."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache

import attrs

from advent.analysis.paths import Path, find_shortest_paths
from advent.engine.state import CaveState
from advent.search.planner.operators import KnownMove
from advent.search.planner.simulator import Event, Simulator

ANYWHERE = 0  # in place of a room
MAX_DETOUR_COUNT = 8
EVENT_COST = 2  # the turns that are spent, on average, to get a chance event
PATH_CACHE_SIZE = 2000

type ClosedMoves = frozenset[KnownMove]


@attrs.frozen
class PlannedCommand:
    room: int  # in which `command` is typed
    command: str
    prior_signature: Hashable
    signature: Hashable


class Navigator:
    """Finds shortest paths over the known moves, any of which may be closed at a given time."""

    def __init__(self, moves: Iterable[KnownMove]) -> None:
        self._moves_by_destination: defaultdict[int, list[KnownMove]] = defaultdict(list)
        for move in moves:
            self._moves_by_destination[move.destination].append(move)
        self.get_paths = lru_cache(PATH_CACHE_SIZE)(self._find_paths)

    def _find_paths(self, target: int, closed_moves: ClosedMoves = frozenset()) -> Mapping[int, Path[int, KnownMove]]:
        """Return paths backwards from `target`, so the `edge` of a room's path is the move to take in that room."""

        def list_predecessors(room: int) -> list[tuple[KnownMove, int, float]]:
            moves = self._moves_by_destination[room]
            return [(move, move.source, move.cost) for move in moves if move not in closed_moves]

        return find_shortest_paths(target, list_predecessors)


class TaskExecutor:
    """Works on a copy of `state`. With `is_recording`, it also lists its commands."""

    def __init__(
        self,
        simulator: Simulator,
        navigator: Navigator,
        state: CaveState,
        closed_moves: ClosedMoves,
        is_recording: bool = False,
    ) -> None:
        self.simulator = simulator
        self.model = simulator.model
        self.state = state.copy()
        self.closed_moves = closed_moves  # those that have failed
        self.cost = 0.0  # in turns
        self.commands: list[PlannedCommand] = []
        self._navigator = navigator
        self._is_recording = is_recording

    def send_command(self, command: str, event: Event = None) -> None:
        room = self.state.room
        turn_count = self.state.turn_count
        prior_signature = self.model.get_signature(self.state) if self._is_recording else None
        if event is None:
            self.simulator.rules.process_command(self.state, self.model.resolve_command(self.state, command))
        else:
            self.state = self.simulator.run_commands(self.state, (command,), event)
            self.cost += EVENT_COST
        self.cost += self.state.turn_count - turn_count
        if self._is_recording:
            self.commands.append(PlannedCommand(room, command, prior_signature, self.model.get_signature(self.state)))

    def take_item(self, item: int) -> bool:
        """Return whether `item` has moved."""
        return self._move_item(self.model.take_verb, item)

    def drop_item(self, item: int) -> bool:
        """Return whether `item` has moved."""
        return self._move_item(self.model.drop_verb, item)

    def _move_item(self, verb: str, item: int) -> bool:
        if item not in self.model.nouns:
            return False
        location = self.state.item_locations[item]
        self.send_command(f"{verb} {self.model.nouns[item]}")
        return self.state.item_locations[item] != location

    def walk_to(self, room: int) -> bool:
        """Take the shortest path to `room`, and return whether there is one. A move that fails is closed."""
        if room in (ANYWHERE, self.state.room):
            return True
        start = self.state
        start_cost = self.cost
        command_count = len(self.commands)
        for _ in range(MAX_DETOUR_COUNT):
            path = self._navigator.get_paths(room, self.closed_moves).get(start.room)
            if path is None:
                break
            self.state = start.copy()
            self.cost = start_cost
            del self.commands[command_count:]
            failed_move = self._follow_path(path)
            if failed_move is None:
                return True
            self.closed_moves |= {failed_move}
        return False

    def _follow_path(self, path: Path[int, KnownMove] | None) -> KnownMove | None:
        """Return the first move that does not lead on, or that changes the load."""
        state = self.state
        simulator = self.simulator
        load = self.model.get_load(state)
        while path and path.edge:
            move = path.edge
            simulator.rng.start_branch(move.path)
            cost = self.cost + move.cost
            for command in move.commands:
                if self._is_recording:
                    self.send_command(command)
                else:  # most of the planner's time is spent here
                    simulator.rules.process_command(state, command)
            self.cost = cost
            is_asking = simulator.rules.has_pending_question(state)
            if state.room != move.destination or is_asking or self.model.get_load(state) != load:
                return move
            path = path.previous
        simulator.rng.start_branch()
        return None
