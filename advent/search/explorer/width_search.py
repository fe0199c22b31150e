"""Best-first width search.

A cell holds the states of equal estimated distance and equal progress. The search expands a few states of the nearest
cell at a time, and within a cell those that have a new feature come first.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from random import Random

import attrs

from advent.engine.search_model import Estimate, SearchModel
from advent.engine.state import GameState
from advent.search.history import History

MAX_REPETITION_COUNT = 12  # of one command, while it leads to no new state, unless it waits for a timed event
BURST_SIZE = 30  # expansions in a cell before another is chosen
PROMOTED_BURST_COUNT = 3  # for a cell with a feature or room that is new to the whole search, whatever its distance

# Added to a cell's distance when the next is chosen.
PENALTY_PER_CELL_BURST = 2
PENALTY_FOR_STALE_CELL = 30
PENALTIES_PER_LEVEL_BURST = 0.1, 0.5, 2.0  # each search draws one; a higher one crosses a rise in the distance sooner


# These values are never modified, but a frozen class is slower to instantiate.
@attrs.define(eq=False)
class Transition:
    """The result of one command."""

    state: GameState
    reply: str
    history: History


@attrs.define(eq=False)
class _Node:
    state: GameState
    history: History
    estimate: Estimate
    key_hash: int
    features: int  # a bit set
    is_stale: bool  # it has no feature that is new for its cell and room
    deviation_count: int  # the commands that were not preferred, since the distance last fell
    serial_number: int
    is_deferred: bool = False  # the preferred commands have been tried, and the others remain


@attrs.define(eq=False)
class _Cell:
    distance: int
    queue: list[tuple[bool, int, int, _Node]] = attrs.Factory(list)  # a heap
    features_by_room: dict[int, int] = attrs.Factory(dict)
    burst_count: int = 0
    promoted_until: int = 0  # a value of `burst_count`
    is_scheduled: bool = False

    def push_node(self, node: _Node) -> None:
        heappush(self.queue, (node.is_stale, node.deviation_count, node.serial_number, node))

    def pop_node(self) -> _Node:
        return heappop(self.queue)[-1]

    def compute_penalty(self) -> int:
        is_stale = self.queue[0][-1].is_stale
        return PENALTY_PER_CELL_BURST * self.burst_count + (PENALTY_FOR_STALE_CELL if is_stale else 0)

    def record_features(self, room: int, features: int) -> bool:
        """Return whether `room` or one of `features` in it is new to this cell."""
        known_features = self.features_by_room.get(room)
        self.features_by_room[room] = features | (known_features or 0)
        return self.features_by_room[room] != known_features


class WidthSearch:
    def __init__(self, model: SearchModel, rng: Random) -> None:
        self._model = model
        self._rng = rng
        self._serial_numbers = count()
        self._visited: set[tuple[int, int]] = set()  # the hash of each key, with the room
        self._visited_rooms: set[int] = set()
        self._feature_bits: dict[Hashable, int] = {}
        self._all_features = 0
        self._cells: dict[Hashable, _Cell] = {}
        self._levels: defaultdict[int, list[tuple[int, float, _Cell]]] = defaultdict(list)  # heaps, by distance
        self._level_burst_counts = Counter[int]()
        self._penalty_per_level_burst = rng.choice(PENALTIES_PER_LEVEL_BURST)
        self.min_distance = 0  # of any state so far
        self.nearest_history: History = None  # the way to that state

    def iterate_transitions(self, start: GameState, history: History = None) -> Iterator[Transition]:
        """Yield the result of each command that is tried from `start`, until no state is left. Do not modify one."""
        self.min_distance = self._model.estimate_distance(start).distance
        self.nearest_history = history
        self._add_state(start, history, None)
        while self._levels:
            cell = self._pop_cell()
            prior_distance = self.min_distance
            for _ in range(BURST_SIZE):
                if not cell.queue or self.min_distance < prior_distance:
                    break
                yield from self._expand_node(cell.pop_node())
            cell.burst_count += 1
            cell.is_scheduled = False
            self._schedule_cell(cell)

    def _pop_cell(self) -> _Cell:
        """Return the nearest cell, with penalties for the effort that it and its whole level have had."""

        def compute_priority(level: int) -> float:
            cell_penalty, _, _ = self._levels[level][0]
            return level + cell_penalty + self._penalty_per_level_burst * self._level_burst_counts[level]

        level = min(self._levels, key=compute_priority)
        self._level_burst_counts[level] += 1
        _, _, cell = heappop(self._levels[level])
        if not self._levels[level]:
            del self._levels[level]
        return cell

    def _schedule_cell(self, cell: _Cell) -> None:
        if cell.queue and not cell.is_scheduled:
            cell.is_scheduled = True
            level = self.min_distance if cell.burst_count < cell.promoted_until else cell.distance
            heappush(self._levels[level], (cell.compute_penalty(), self._rng.random(), cell))

    def _expand_node(self, node: _Node) -> Iterator[Transition]:
        model = self._model
        exits = model.get_exits(node.state)
        repetition_limit = max([MAX_REPETITION_COUNT, *model.list_delays(node.state)])
        for command in self._select_commands(node):
            if command in exits and (node.key_hash, exits[command]) in self._visited:
                continue
            state = node.state
            history = node.history
            for _ in range(repetition_limit):
                state = state.copy()
                history = history, command
                yield Transition(state, model.rules.process_command(state, command), history)
                if state.is_over or self._add_state(state, history, node):
                    break
                if not model.should_repeat(command, state.rng.state != node.state.rng.state):
                    break

    def _select_commands(self, node: _Node) -> list[str]:
        """Return the commands to try now, in random order. If some are not preferred, queue `node` again for them."""
        commands = list(self._model.list_commands(node.state))
        preferred_commands = node.estimate.preferred_commands
        if preferred_commands is not None and node.is_deferred:
            commands = [command for command in commands if command not in preferred_commands]
        elif preferred_commands is not None:
            commands = [command for command in commands if command in preferred_commands]
            self._queue_node(attrs.evolve(node, deviation_count=node.deviation_count + 1, is_deferred=True))
        self._rng.shuffle(commands)
        return commands

    def _add_state(self, state: GameState, history: History, parent: _Node | None) -> bool:
        """Queue `state` and return True, unless it is a duplicate."""
        key_hash = self._model.hash_key(state)
        if (key_hash, state.room) in self._visited:
            return False
        self._visited.add((key_hash, state.room))

        estimate = self._model.estimate_distance(state)
        if estimate.distance < self.min_distance:
            self.min_distance = estimate.distance
            self.nearest_history = history

        features = parent.features if parent and parent.key_hash == key_hash else self._encode_features(state)
        cell = self._get_cell(estimate)
        if features & ~self._all_features or state.room not in self._visited_rooms:
            cell.promoted_until = cell.burst_count + PROMOTED_BURST_COUNT
            self._all_features |= features
            self._visited_rooms.add(state.room)

        is_stale = not cell.record_features(state.room, features)
        deviation_count = parent.deviation_count if parent and estimate.distance >= parent.estimate.distance else 0
        serial_number = next(self._serial_numbers)
        self._queue_node(_Node(state, history, estimate, key_hash, features, is_stale, deviation_count, serial_number))
        return True

    def _get_cell(self, estimate: Estimate) -> _Cell:
        key = estimate.distance, estimate.progress
        if key not in self._cells:
            self._cells[key] = _Cell(estimate.distance)
        return self._cells[key]

    def _queue_node(self, node: _Node) -> None:
        cell = self._get_cell(node.estimate)
        cell.push_node(node)
        self._schedule_cell(cell)

    def _encode_features(self, state: GameState) -> int:
        bits = self._feature_bits
        features = 0
        for feature in self._model.list_features(state):
            if feature not in bits:
                bits[feature] = 1 << len(bits)
            features |= bits[feature]
        return features
