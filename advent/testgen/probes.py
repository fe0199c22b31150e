"""Tries what a search for changes to the world would miss: commands that only print a reply, and waiting."""

from collections.abc import Container, Hashable, Iterator
from random import Random

from advent.engine.cave_model import CaveModel
from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.model.vocabulary import WordKind
from advent.testgen.game_tree import UNKNOWN_WORD, GameTree, Node
from advent.testgen.targets import Target

LONG_WAIT_TURN_COUNT = 400  # longer than a lamp's usual life
REPEAT_COUNT = 10  # some replies need the same command, or an unknown word, several times
REPEAT_PROBABILITY = 0.25
HINT_TURNS_PER_NODE = 8  # on average; a hint with a longer delay is awaited at fewer nodes


class Prober:
    def __init__(self, tree: GameTree, rng: Random) -> None:
        self._tree = tree
        self._rng = rng
        self._model = tree.model
        self._cave = tree.model.rules.cave
        self._words = tree.model.rules.list_words()
        message_words = {
            word.code: word.text.lower() for word in self._cave.vocabulary if word.kind is WordKind.MESSAGE
        }
        self._single_words = [*self._words.verbs, *message_words.values(), *self._words.motions, UNKNOWN_WORD]
        self._idle_move = self._model.idle_move if isinstance(self._model, TreasureHuntModel) else tree.idle_command
        self._probed_contexts: set[Hashable] = set()

    def clear_contexts(self) -> None:
        """Allow each context to be probed again, in another state."""
        self._probed_contexts.clear()

    def probe_node(self, node: Node, uncovered: Container[Target]) -> Iterator[Node]:
        """Yield the results of the probes that are due at `node`."""
        if self._tree.has_question(node):
            yield self._tree.play_command(node, UNKNOWN_WORD)
            return
        for context, commands in self._list_new_contexts(node):
            yield from self._tree.try_commands(node, commands)
            self._probed_contexts.add(context)
        yield from self._tree.try_commands(node, self._sample_commands())
        yield from self._wait_for_hint(node, uncovered)
        if self._rng.random() < REPEAT_PROBABILITY:
            yield from self._repeat_command(node, self._choose_repeated_command(node), REPEAT_COUNT)

    def wait_for_timers(self, node: Node) -> Iterator[Node]:
        """Yield each turn of a wait that outlasts the lamp."""
        return self._repeat_command(node, self._tree.idle_command, LONG_WAIT_TURN_COUNT)

    def _list_new_contexts(self, node: Node) -> Iterator[tuple[Hashable, list[str]]]:
        """Yield each fact of `node` on which replies mostly depend and that is not probed yet, with its commands."""
        state = node.state
        if state.room not in self._probed_contexts:
            yield state.room, self._single_words
        if isinstance(self._model, CaveModel) and isinstance(state, CaveState):
            for item in *state.list_carried_items(), *self._model.list_room_items(state):
                item_context = item, state.is_carrying(item), state.item_states[item]
                if item_context not in self._probed_contexts:
                    yield item_context, self._model.list_item_commands(item)
        else:
            for command in self._model.list_verb_commands(state):
                yield command, [command]

    def _sample_commands(self) -> list[str]:
        """Return a random word, and a random verb with a random noun, which is usually absent."""
        commands = [self._rng.choice(self._single_words)]
        if self._words.verbs and self._words.nouns:
            commands.append(f"{self._rng.choice(self._words.verbs)} {self._rng.choice(self._words.nouns)}")
        return commands

    def _choose_repeated_command(self, node: Node) -> str:
        commands = list(self._tree.list_commands(node))
        if not commands:
            return UNKNOWN_WORD
        return self._rng.choice([UNKNOWN_WORD, self._rng.choice(commands)])

    def _wait_for_hint(self, node: Node, uncovered: Container[Target]) -> Iterator[Node]:
        """Wait until the room's uncovered hints are due, then try each command and noun, which one may require."""
        delay = self._get_hint_delay(node.state.room, uncovered)
        if not delay or self._rng.randrange(delay) >= HINT_TURNS_PER_NODE:
            return
        last_node = node
        for last_node in self._repeat_command(node, self._idle_move, min(delay, LONG_WAIT_TURN_COUNT)):
            yield last_node
        if not last_node.state.is_over:
            yield from self._tree.try_commands(last_node, [*self._tree.list_commands(last_node), *self._words.nouns])

    def _get_hint_delay(self, room: int, uncovered: Container[Target]) -> int:
        """Return the longest delay of a hint in `room` whose answer is uncovered, or 0 if there is none."""
        cave = self._cave
        if room not in cave.rooms:
            return 0
        delay = 0
        for number in cave.rooms[room].hints:
            hint = cave.hints.get(number)
            if hint and hint.answer in cave.messages and ("text", cave.messages[hint.answer].line) in uncovered:
                delay = max(delay, hint.turns)
        return delay

    def _repeat_command(self, node: Node, command: str, turn_count: int) -> Iterator[Node]:
        """Yield each of `turn_count` turns of `command`, in which a question is answered with YES."""
        for _ in range(turn_count):
            if node.state.is_over:
                return
            node = self._tree.play_command(node, "yes" if self._tree.has_question(node) else command)
            yield node
