"""Finds a short game for each target, by novelty searches that start from every turn of a base game."""

from collections.abc import Iterator, Set
from itertools import islice
from random import Random

from advent.search.work import Work
from advent.testgen.game_tree import GameTree, Node
from advent.testgen.novelty import NoveltyQueue
from advent.testgen.probes import Prober
from advent.testgen.room_walk import walk_rooms
from advent.testgen.targets import Target

MAX_STALLED_ROUND_COUNT = 2
# The start nodes join a round one by one. All at once, the late ones would leave no new pair to the early ones.
WORK_PER_START_NODE = 3
# At each node that is expanded.
LONG_WAIT_PROBABILITY = 0.005
WALK_PROBABILITY = 0.02


class TargetSearch:
    def __init__(self, tree: GameTree, targets: Set[Target], rng: Random) -> None:
        self._tree = tree
        self._targets = targets
        self._rng = rng
        self.uncovered = set(targets)
        self.earliest_nodes: dict[Target, Node] = {}  # for each covered target, the node with the fewest turns

    def search_from(self, start_nodes: list[Node]) -> Work:
        """Run rounds until all targets are covered or further rounds cover none."""
        for node in start_nodes:
            self._record_node(node)
        stalled_round_count = 0
        while stalled_round_count < MAX_STALLED_ROUND_COUNT:
            uncovered_count = len(self.uncovered)
            yield from self._run_round(start_nodes)
            if not self.uncovered:
                return
            stalled_round_count = stalled_round_count + 1 if len(self.uncovered) == uncovered_count else 0

    def _run_round(self, start_nodes: list[Node]) -> Work:
        """Run one novelty search to its end. Each round has another random order, so it keeps other states."""
        prober = Prober(self._tree, self._rng)
        queue = NoveltyQueue(self._tree.model, self._rng)
        for node in start_nodes:
            queue.push_if_novel(node)
            yield from islice(self._expand_queue(queue, prober), WORK_PER_START_NODE)
        yield from self._expand_queue(queue, prober)

    def _expand_queue(self, queue: NoveltyQueue, prober: Prober) -> Work:
        while queue:
            parent, has_new_feature = queue.pop_node()
            for node in self._expand_node(parent, has_new_feature, prober):
                self._record_node(node)
                queue.push_if_novel(node)
            yield from self._tree.meter.report_work()

    def _expand_node(self, node: Node, has_new_feature: bool, prober: Prober) -> Iterator[Node]:
        yield from self._tree.try_commands(node, self._tree.list_commands(node))
        yield from prober.probe_node(node, self.uncovered)
        if self._rng.random() < LONG_WAIT_PROBABILITY:
            yield from prober.wait_for_timers(node)
        # The queue would stop at the first room without a new pair, and a further one may have some.
        has_new_world = has_new_feature and node.command not in self._tree.motions
        if has_new_world or self._rng.random() < WALK_PROBABILITY:
            yield from walk_rooms(self._tree, node, self._tree.list_moves)

    def _record_node(self, node: Node) -> None:
        """Count the targets of `node` as covered."""
        for target in node.targets:
            earliest_node = self.earliest_nodes.get(target)
            if (earliest_node is None or node.turn_count < earliest_node.turn_count) and target in self._targets:
                self.earliest_nodes[target] = node
                self.uncovered.discard(target)
