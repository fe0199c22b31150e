"""The commands that a reply calls for, whatever the game was about to do: they keep it alive and tracked."""

from collections.abc import Collection, Iterator
from random import Random

from advent.conformance.moves import MoveTable, ResolvedMove
from advent.conformance.port import TrackedPort
from advent.conformance.routing import Router
from advent.engine.cave_model import CaveModel
from advent.engine.state import CaveState

MAX_IDENTIFYING_MOVE_COUNT = 6
MAX_ATTACK_COUNT = 12  # in a row
SURVIVAL_PROBABILITY = 0.9  # that a game meets the player's needs; the others test what follows if it does not


class Reactions:
    def __init__(self, model: CaveModel, port: TrackedPort, table: MoveTable, router: Router, rng: Random) -> None:
        self._model = model
        self._port = port
        self._tracker = port.tracker
        self._table = table
        self._router = router
        self._rng = rng
        self.sends_survival_commands = False  # such as thirst, in the current game

    def start_game(self) -> None:
        self.sends_survival_commands = self._rng.random() < SURVIVAL_PROBABILITY

    def react_to_turn(self, prior_state: CaveState) -> Iterator[str]:
        """Yield what must be typed after the turn that began in `prior_state`."""
        yield from self._dismiss_question()
        yield from self._recover_light(prior_state)
        yield from self._identify_room()
        yield from self._fight_creatures()
        if self.sends_survival_commands:
            yield from self._model.list_survival_commands(self._port.state)
        while self._model.has_interruption(self._port.state):  # any of these commands can have raised one
            yield "no"

    def collect_item(self, item: int | None) -> Iterator[str]:
        """Yield the command that takes `item`, if it lies in the player's room."""
        state = self._port.state
        if item is not None and state.item_locations[item] == state.room:
            yield f"{self._model.take_verb} {self._model.nouns[item]}"

    def _dismiss_question(self) -> Iterator[str]:
        if self._tracker.is_asking and not self._tracker.is_over:
            yield "no"

    def _recover_light(self, prior_state: CaveState) -> Iterator[str]:
        """Take the light source, if one command has both dropped it and moved the player."""
        light_source = self._model.light_source
        has_moved = prior_state.room != self._port.state.room
        if has_moved and light_source is not None and prior_state.is_carrying(light_source):
            yield from self.collect_item(light_source)

    def _identify_room(self) -> Iterator[str]:
        """Move so that the next reply tells rooms apart, if several that look alike explain the last one."""
        for _ in range(MAX_IDENTIFYING_MOVE_COUNT):
            states_by_room = {state.room: state for state in self._port.states}
            if len(states_by_room) == 1 or self._tracker.is_asking:
                return
            word = self._select_distinguishing_word(states_by_room.values())
            if not word:
                return
            yield word
            if not self._model.has_died(self._port.state):
                yield from self._dismiss_question()

    def _select_distinguishing_word(self, states: Collection[CaveState]) -> str | None:
        """Return the word with the most distinct replies, of those that safely leave `states` in distinct rooms."""
        ranks = {}
        for moves in zip(*map(self._table.list_moves, states), strict=True):  # one motion, from each state
            if not all(map(self._is_predictable, moves)):
                continue
            arrivals = {room: move for move in moves for room in move.outcomes}
            if len(arrivals) == len(states):
                replies = {(self._table.appearances.get(room), bool(move.rules)) for room, move in arrivals.items()}
                is_listed = any(move.rules for move in moves)
                for word in moves[0].words:
                    ranks[word] = len(replies), is_listed, self._rng.random()
        return max(ranks, key=ranks.__getitem__, default=None)

    def _is_predictable(self, move: ResolvedMove) -> bool:
        return len(move.outcomes) == 1 and self._router.is_safe(move)

    def _fight_creatures(self) -> Iterator[str]:
        """Attack until nothing follows the player, and then take the weapon back."""
        weapon = self._model.weapon
        if weapon is None:
            return
        for _ in range(MAX_ATTACK_COUNT):
            if self._tracker.is_asking or self._tracker.is_over or not self._model.is_followed(self._port.state):
                return
            yield from self.collect_item(weapon)
            if not self._port.state.is_carrying(weapon):
                return
            yield self._model.attack_command
            if not self._tracker.is_asking and not self._model.is_followed(self._port.state):
                yield from self.collect_item(weapon)
