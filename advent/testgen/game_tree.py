"""The tree of all games with one seed. Each node has the targets that its command has covered."""

from collections.abc import Iterable, Iterator

import attrs

from advent.editions.registry import get_rules, get_search_model
from advent.engine.cave_model import Commands
from advent.engine.search_model import ANSWERS
from advent.engine.state import GameState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.model.cave import Cave
from advent.replay.coverage import list_covered
from advent.replay.tracing import CoverageTracer, Trace
from advent.search.work import WorkMeter
from advent.testgen.targets import Target

UNKNOWN_WORD = "qqq"
STEPS_PER_COMMAND = 4  # of work, with the copy and the trace
MAX_QUESTION_DEPTH = 3  # questions in a row that `try_commands` answers


@attrs.frozen(eq=False)
class CoverageGame:
    """A game from its start, and what it covers."""

    commands: Commands
    first_turns: dict[Target, int]  # the number of commands after which each target is first covered


@attrs.define(eq=False)  # never modified, but a frozen class is slower to instantiate
class Node:
    parent: Node | None
    command: str
    turn_count: int  # the commands from the root
    state: GameState
    reply: str
    targets: list[Target]  # sorted, because the order of a set depends on PYTHONHASHSEED

    def list_path(self) -> list[Node]:
        """Return the nodes from the root to this one."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    def create_game(self) -> CoverageGame:
        """Return the game that ends at this node."""
        path = self.list_path()
        first_turns: dict[Target, int] = {}
        for node in path:
            for target in node.targets:
                first_turns.setdefault(target, node.turn_count)
        return CoverageGame(tuple(node.command for node in path[1:]), first_turns)


class GameTree:
    def __init__(self, cave: Cave, seed: int) -> None:
        self._tracer = CoverageTracer()
        self._rules = get_rules(cave, self._tracer)
        self.meter = WorkMeter()
        self.model = get_search_model(self._rules)
        self.motions = frozenset(self._rules.list_words().motions)
        self.idle_command = self.model.idle_command or UNKNOWN_WORD
        self._tracer.trace = Trace()
        state, output = self._rules.start_game(self._rules.rng_type.from_seed(seed))
        trace = self._tracer.finish_trace(state.room, output)
        self.root = Node(None, "", 0, state, trace.reply, sorted(list_covered(trace)))

    def play_command(self, node: Node, command: str) -> Node:
        """Return the child of `node` for `command`."""
        self._tracer.trace = Trace()  # the model may have tried commands, in order to list them
        self.meter.step_count += STEPS_PER_COMMAND
        state = node.state.copy()
        output = self._rules.process_command(state, command)
        trace = self._tracer.finish_trace(state.room, output)
        return Node(node, command, node.turn_count + 1, state, trace.reply, sorted(list_covered(trace)))

    def play_game(self, commands: Iterable[str]) -> Node:
        """Return the node to which `commands` lead from the root, or at which they end the game."""
        node = self.root
        for command in commands:
            if node.state.is_over:
                break
            node = self.play_command(node, command)
        return node

    def try_commands(self, node: Node, commands: Iterable[str], depth: int = MAX_QUESTION_DEPTH) -> Iterator[Node]:
        """Yield the child of `node` for each of `commands`, and the answers to up to `depth` questions after it."""
        for command in commands:
            child = self.play_command(node, command)
            yield child
            if depth and self.has_question(child):
                yield from self.try_commands(child, ANSWERS, depth - 1)

    def list_commands(self, node: Node) -> Iterable[str]:
        """Return the commands that could change the world at `node`."""
        if self.has_question(node):
            return ANSWERS
        return dict.fromkeys(self.model.list_candidate_commands(node.state))

    def list_moves(self, node: Node) -> Iterable[str]:
        """Return the motions that could change the room, or the answers to a pending question."""
        if self.has_question(node):
            return ANSWERS
        if isinstance(self.model, TreasureHuntModel):  # it has a table, which is much faster
            return self.model.list_moves(node.state.room)
        return [command for command in self.list_commands(node) if command in self.motions]

    def has_question(self, node: Node) -> bool:
        return self._rules.has_pending_question(node.state) and not node.state.is_over

    def has_final_turn(self, start: Node, end: Node) -> bool:
        """Return whether a command between `start` and `end` has ended the game or lost a life."""
        node = end
        while node is not start and node.parent:
            if node.state.is_over or self.model.is_fatal(node.state, node.reply):
                return True
            node = node.parent
        return False
