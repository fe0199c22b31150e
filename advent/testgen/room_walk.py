"""A breadth-first search that keeps one state for each room."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator

from advent.testgen.game_tree import GameTree, Node

MAX_RETRY_COUNT = 3  # in each room


def walk_rooms(tree: GameTree, start: Node, list_commands: Callable[[Node], Iterable[str]]) -> Iterator[Node]:
    """Yield the results of `list_commands` in each room that `start` leads to, nearest first.

    A move may be fatal by chance, as in the dark. Its room is then expanded again after an idle turn.
    """
    queue = deque([start])
    visited_rooms = {start.state.room}
    retry_counts = Counter[int]()
    while queue:
        node = queue.popleft()
        has_fatal_move = False
        for child in tree.try_commands(node, list_commands(node)):
            yield child
            if tree.has_final_turn(node, child):
                has_fatal_move |= child.command in tree.motions
            elif child.state.room not in visited_rooms:
                visited_rooms.add(child.state.room)
                queue.append(child)
        if has_fatal_move and retry_counts[node.state.room] < MAX_RETRY_COUNT:
            retry_counts[node.state.room] += 1
            idle_node = tree.play_command(node, tree.idle_command)
            yield idle_node
            if not tree.has_final_turn(node, idle_node):
                queue.append(idle_node)
