"""Extends games from one nearest target to the next, so that a few cover what would otherwise take hundreds."""

from collections import deque
from collections.abc import Iterator, Mapping
from random import Random

from advent.search.work import Work
from advent.testgen.game_tree import CoverageGame, GameTree, Node
from advent.testgen.probes import Prober
from advent.testgen.targets import Target


class TargetChainer:
    def __init__(self, tree: GameTree, earliest_nodes: Mapping[Target, Node], rng: Random) -> None:
        """`earliest_nodes` has the targets to cover, each with the end of the shortest known game that does."""
        self._tree = tree
        self._earliest_nodes = earliest_nodes
        self._prober = Prober(tree, rng)
        self._uncovered = set(earliest_nodes)

    def build_games(self, won_game: CoverageGame | None) -> Iterator[CoverageGame | None]:
        """Yield after each unit of work: None, or a game. Together with `won_game` they cover all the targets.

        The target that needs the most turns comes first, because its game passes many of the others.
        """
        if won_game:
            self._uncovered.difference_update(won_game.first_turns)
        targets = sorted(self._earliest_nodes, key=lambda target: -self._earliest_nodes[target].turn_count)
        for target in targets:
            if target in self._uncovered:
                last_node = yield from self._extend_game(self._earliest_nodes[target])
                yield last_node.create_game()

    def _extend_game(self, node: Node) -> Work[Node]:
        """Go on from `node` to the nearest uncovered target while there is one, and return the last node."""
        while True:
            for ancestor in node.list_path():
                self._uncovered.difference_update(ancestor.targets)
            next_node = self._find_nearest_target(node)
            yield from self._tree.count_work()
            if next_node is None:
                return node
            node = next_node

    def _find_nearest_target(self, start: Node) -> Node | None:
        """Return a node that covers a new target. It is a death or an ending only if there is no other."""
        if start.state.is_over or not self._uncovered:
            return None
        final_node = None
        for node in self._walk_rooms(start):
            if not self._saves_turns(start, node):
                continue
            if not self._has_final_turn(start, node):
                return node
            final_node = final_node or node
        return final_node

    def _walk_rooms(self, start: Node) -> Iterator[Node]:
        """Yield the result of each command in each room that `start` leads to, nearest first, and then of a wait."""
        queue = deque([start])
        visited_rooms = {start.state.room}
        while queue:
            node = queue.popleft()
            for child in self._tree.try_commands(node, self._tree.list_commands(node)):
                yield child
                if child.state.room not in visited_rooms and not self._has_final_turn(node, child):
                    visited_rooms.add(child.state.room)
                    queue.append(child)
            yield from self._prober.probe_node(node, self._uncovered)
        yield from self._prober.wait_for_timers(start)

    def _saves_turns(self, start: Node, end: Node) -> bool:
        """Return whether `end` covers a new target in no more turns from `start` than a game of its own needs."""
        if self._uncovered.isdisjoint(end.targets):
            return False
        new_targets = [target for target in end.targets if target in self._uncovered]
        own_turn_count = max(self._earliest_nodes[target].turn_count for target in new_targets)
        return end.turn_count - start.turn_count <= own_turn_count

    def _has_final_turn(self, start: Node, end: Node) -> bool:
        """Return whether a command between `start` and `end` has ended the game or lost a life."""
        node = end
        while node is not start and node.parent:
            if node.state.is_over or self._tree.model.is_fatal(node.state, node.reply):
                return True
            node = node.parent
        return False
