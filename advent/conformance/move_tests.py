"""Counts the tests of each move, and says in which round the next one is due."""

from collections import Counter
from collections.abc import Iterable

from advent.conformance.moves import MoveTable, ResolvedMove, SatisfiedConditions
from advent.conformance.routing import Route, Router
from advent.model.travel import NOWHERE

# The rounds between two tests of a move.
RANDOM_INTERVAL = 1 / 30
LISTED_INTERVAL = 1
UNLISTED_INTERVAL = 3
FATAL_INTERVAL = 8  # a death costs a restart

FIRST_ROUND = 1


class MoveTests:
    def __init__(self, table: MoveTable, router: Router) -> None:
        self._table = table
        self._router = router
        self.test_counts = Counter[ResolvedMove]()
        # The last round in which a room had no due move: by the id of its RoomMoves, and `allows_fatal_tests`.
        self._finished_rounds: dict[tuple[int, bool], int] = {}

    def count_test(self, move: ResolvedMove) -> None:
        self.test_counts[move] += 1

    def compute_due_round(self, move: ResolvedMove) -> float:
        """Return the round in which the next test of `move` is due."""
        test_count = self.test_counts[move]
        if move.is_random:
            return (test_count + 1) * RANDOM_INTERVAL
        if NOWHERE in move.outcomes:
            return FIRST_ROUND + test_count * FATAL_INTERVAL
        return (test_count + 1) * (LISTED_INTERVAL if move.rules else UNLISTED_INTERVAL)

    def select_word(self, moves: Iterable[ResolvedMove]) -> str:
        """Return a word of the one of `moves` that is due first. Its synonyms are used in turn."""
        move = min(moves, key=self.compute_due_round)
        return move.words[self.test_counts[move] % len(move.words)]

    def select_first_word(self, route: Route) -> str:
        """Return a word that takes the first link of `route`."""
        return self.select_word(route.list_edges()[0].moves)

    def find_due_move(
        self, room: int, satisfied: SatisfiedConditions, round_number: int, allows_fatal_tests: bool
    ) -> ResolvedMove | None:
        """Return a move from `room` whose test is due, if possible a safe one that stays there."""
        moves = self._table.get_room_moves(room, satisfied)
        key = id(moves), allows_fatal_tests
        if self._finished_rounds.get(key, 0) >= round_number:
            return None
        due_moves = [
            move
            for move in moves
            if self.compute_due_round(move) <= round_number
            and move not in self._router.faulty_moves
            and (allows_fatal_tests or not move.is_risky)
        ]
        if not due_moves:
            self._finished_rounds[key] = round_number
            return None
        return min(due_moves, key=lambda move: (move.is_risky, room not in move.outcomes, self.test_counts[move]))
