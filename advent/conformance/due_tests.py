"""Finds the nearest test that is due, and walks to it. Tests are due in rounds."""

from collections.abc import Container, Iterator
from random import Random

from advent.conformance.move_tests import FIRST_ROUND, MoveTests
from advent.conformance.moves import MoveTable
from advent.conformance.port import TrackedPort
from advent.conformance.reactions import Reactions
from advent.conformance.routing import Router
from advent.conformance.verb_tests import ItemActionSelector, VerbTests
from advent.engine.cave_model import CaveModel

MAX_COMMAND_COUNT = 400  # in one call of `run_tests`
MIN_BUSY_TEST_COUNT = 25  # a game with fewer tests is idle
IDLE_GAME_COUNT = 3  # in a row end a round
FATAL_TESTS_PROBABILITY = 0.5  # that a game allows them


class DueTests:
    def __init__(
        self, model: CaveModel, port: TrackedPort, table: MoveTable, router: Router, reactions: Reactions, rng: Random
    ) -> None:
        self._model = model
        self._port = port
        self._table = table
        self._router = router
        self._reactions = reactions
        self._rng = rng
        self.moves = MoveTests(table, router)
        self.verbs = VerbTests(model, rng)
        self.round_number = FIRST_ROUND
        self._idle_game_count = 0

        # These describe the current game.
        self._test_count = 0
        self._has_exhausted_tests = False  # at some point, with light
        self._allows_fatal_tests = False  # those that can kill the player or spoil a puzzle

    def start_game(self) -> None:
        """Begin the next round if the last games have found few tests.

        A game that has ended before it could look for one in every room shows nothing about the round.
        """
        if self._test_count >= MIN_BUSY_TEST_COUNT:
            self._idle_game_count = 0
        elif self._has_exhausted_tests:
            self._idle_game_count += 1
        if self._idle_game_count == IDLE_GAME_COUNT:
            self._idle_game_count = 0
            self.round_number += 1
        self._test_count = 0
        self._has_exhausted_tests = False
        self._allows_fatal_tests = self._rng.random() < FATAL_TESTS_PROBABILITY

    def run_tests(self, explorer: ItemActionSelector | None = None) -> Iterator[str]:
        """Yield every due test within reach, with the moves between them. The commands of `explorer` come first."""
        for _ in range(MAX_COMMAND_COUNT):
            yield from self._reactions.collect_item(self._model.weapon)
            command = explorer.select_command(self._port.state) if explorer else None
            if not command and not self._is_in_darkness():
                command = self._select_survival_move() or self._select_verb_test() or self._select_move_test()
            if not command:
                self._has_exhausted_tests |= not self._router.find_dark_rooms(self._port.state)
                return
            yield command

    def run_room_tests(self, room: int) -> Iterator[str]:
        """Yield the due tests of the moves from `room`, the fatal ones included, with the moves back to it."""
        for _ in range(MAX_COMMAND_COUNT):
            yield from self._reactions.collect_item(self._model.weapon)
            if self._is_in_darkness():
                return
            command = self._select_survival_move() or self._select_move_test(only_room=room)
            if not command:
                return
            yield command

    def _is_in_darkness(self) -> bool:
        state = self._port.state
        return state.room in self._router.find_dark_rooms(state)

    def _select_survival_move(self) -> str | None:
        """Return a move toward the weapon if a creature follows the player, or else toward a room that he needs."""
        state = self._port.state
        weapon = self._model.weapon
        weapon_rooms = [state.item_locations[weapon]] if weapon is not None and self._model.is_followed(state) else []
        survival_rooms = self._model.list_survival_rooms(state) if self._reactions.sends_survival_commands else ()
        return self._select_move_toward(weapon_rooms) or self._select_move_toward(survival_rooms)

    def _select_move_toward(self, rooms: Container[int]) -> str | None:
        """Return the first move toward the nearest of `rooms`, or None if the player is there or can reach none."""
        if rooms:
            for room, route in self._router.find_routes(self._port.state).items():
                if room in rooms:
                    return self.moves.select_first_word(route) if route.edge else None
        return None

    def _select_verb_test(self) -> str | None:
        command = self.verbs.select_test(self._port.state, self.round_number, self._allows_fatal_tests)
        if command:
            self._test_count += 1
        return command

    def _select_move_test(self, only_room: int | None = None) -> str | None:
        """Return a move whose test is due, or the first move toward the nearest."""
        state = self._port.state
        satisfied = self._table.evaluate_conditions(state)
        dark_rooms = self._router.find_dark_rooms(state)
        allows_fatal_tests = self._allows_fatal_tests or only_room is not None
        for room, route in self._router.find_routes(state).items():
            if room in dark_rooms or only_room not in (None, room):
                continue
            if move := self.moves.find_due_move(room, satisfied, self.round_number, allows_fatal_tests):
                if room != state.room:
                    return self.moves.select_first_word(route)
                self._test_count += 1
                return self.moves.select_word([move])
        return None
