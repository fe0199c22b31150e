"""Extends games from one nearest target to the next, so that a few cover what would otherwise take hundreds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from advent.search.work import Work
from advent.testgen.game_tree import CoverageGame, GameTree, Node
from advent.testgen.room_walk import walk_rooms
from advent.testgen.targets import Target


class TargetChainer:
    def __init__(self, tree: GameTree, earliest_nodes: Mapping[Target, Node]) -> None:
        """`earliest_nodes` has the targets to cover, each with the end of the shortest known game that does."""
        self._tree = tree
        self._earliest_nodes = earliest_nodes
        self._uncovered = set(earliest_nodes)
        self._targets_by_room: defaultdict[int, list[Target]] = defaultdict(list)  # in which their command was sent
        for target, node in earliest_nodes.items():
            if node.parent:
                self._targets_by_room[node.parent.state.room].append(target)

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
            yield from self._tree.meter.report_work()
            if next_node is None:
                return node
            node = next_node

    def _find_nearest_target(self, start: Node) -> Node | None:
        """Return a node that covers a new target. It is a death or an ending only if there is no other."""
        if start.state.is_over or not self._uncovered:
            return None
        final_node = None
        for node in walk_rooms(self._tree, start, self._list_commands):
            if not self._saves_turns(start, node):
                continue
            if not self._tree.has_final_turn(start, node):
                return node
            final_node = final_node or node
        return final_node

    def _list_commands(self, node: Node) -> list[str]:
        """Return the command of each uncovered target that was found in the room of `node`, and the moves."""
        targets = [target for target in self._targets_by_room[node.state.room] if target in self._uncovered]
        commands = [self._earliest_nodes[target].command for target in targets]
        return list(dict.fromkeys([*self._tree.list_moves(node), *commands]))

    def _saves_turns(self, start: Node, end: Node) -> bool:
        """Return whether `end` covers a new target in no more turns from `start` than a game of its own needs."""
        turn_count = end.turn_count - start.turn_count
        new_targets = (target for target in end.targets if target in self._uncovered)
        return any(turn_count <= self._earliest_nodes[target].turn_count for target in new_targets)
