"""The queue of a width-2 search, which keeps a state only if it has a pair of features that no earlier one had.

A rare reply usually needs two things at once, such as an item and a room. The explorer's `WidthSearch` does not fit:
it has one start and one goal, and never discards a state.
"""

from collections import defaultdict
from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count
from random import Random

from advent.engine.search_model import SearchModel
from advent.engine.state import CaveState, GameState
from advent.model.travel import CARRIED, NotInState
from advent.testgen.game_tree import Node

type Features = frozenset[int]


class NoveltyQueue:
    def __init__(self, model: SearchModel, rng: Random) -> None:
        self._model = model
        self._rng = rng
        conditions = [row.condition for row in model.rules.cave.travel_rules]
        self._tested_items = sorted({condition.item for condition in conditions if isinstance(condition, NotInState)})
        self._visited: set[tuple[int, int, int]] = set()  # the hash of each key, with the room and the load
        self._feature_numbers: defaultdict[Hashable, int] = defaultdict(count().__next__)
        self._paired_features: defaultdict[int, set[int]] = defaultdict(set)  # those that each has occurred with
        self._heap: list[tuple[bool, float, int, Node, Features]] = []
        self._serial_numbers = count()
        self._parent_features: Features = frozenset()  # of the node that was popped last

    def __bool__(self) -> bool:
        return bool(self._heap)

    def pop_node(self) -> tuple[Node, bool]:
        """Return a node, and whether it has a new feature.

        Those that have one come first. Otherwise few turns and many new pairs make a node come sooner.
        """
        has_only_old_features, _, _, node, self._parent_features = heappop(self._heap)
        return node, not has_only_old_features

    def push_if_novel(self, node: Node) -> None:
        state = node.state
        if state.is_over or self._model.is_fatal(state, node.reply):  # it would use up the pairs of its room
            return
        load = state.item_locations.count(CARRIED)
        key = self._model.hash_key(state), state.room, load
        if key in self._visited:
            return
        self._visited.add(key)

        features = self._encode_features(state, load)
        added_features = features - self._parent_features  # the pairs of the others are already recorded
        has_only_old_features = all(feature in self._paired_features for feature in added_features)
        new_pair_count = sum(len(features - self._paired_features[feature]) for feature in added_features)
        if not new_pair_count:
            return
        for feature in features:
            self._paired_features[feature] |= features if feature in added_features else added_features
        priority = self._rng.random() * node.turn_count / new_pair_count
        heappush(self._heap, (has_only_old_features, priority, next(self._serial_numbers), node, features))

    def _encode_features(self, state: GameState, load: int) -> Features:
        features = [*self._model.list_features(state), ("room", state.room), ("load", load)]
        if isinstance(state, CaveState):
            features += self._list_item_features(state)
        return frozenset(map(self._feature_numbers.__getitem__, features))

    def _list_item_features(self, state: CaveState) -> list[Hashable]:
        """Return the state of each item that a travel row tests, or that is here and has not been moved.

        The model has no feature for an item in its initial state. Dropped items would give too many pairs.
        """
        features: list[Hashable] = [("tested", item, state.item_states[item]) for item in self._tested_items]
        initial_locations = self._model.rules.initial_state.item_locations
        for item in state.room_items[state.room]:
            if initial_locations[item] == state.room:
                features.append(("here", item, state.item_states[item]))
        return features
