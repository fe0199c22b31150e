"""Observes where each random move leads, also among rooms that look alike."""

from collections.abc import Sequence
from typing import NamedTuple

from advent.conformance.moves import Move, MoveTable
from advent.conformance.port import Turn
from advent.model.cave import Cave

MAX_AMBIGUOUS_TURN_COUNT = 10


class Sample(NamedTuple):
    turn_index: int
    move: Move
    room: int


class Sampler:
    """Whether a move is sampled depends only on the state before it, so its outcome cannot bias the samples."""

    def __init__(self, cave: Cave, table: MoveTable) -> None:
        self._table, self._lit_rooms = table, {number for number, room in cave.rooms.items() if room.is_lit}
        self._pending: tuple[int, Move] | None = None
        self._origins: set[tuple[int, int]] = set()  # each possible room, with the outcome that it implies
        self.unobservable_moves: set[Move] = set()
        self._claimed_draws: set[tuple[Move, int]] = set()

    def discard_pending(self) -> None:
        self._pending = None

    def observe_turn(self, turns: Sequence[Turn]) -> Sample | None:
        """Return the sample that the last of `turns` completes."""
        turn, move = turns[-1], turns[-1].move
        steps = {(outcome.trace.start_room, outcome.trace.end_room) for outcome in turn.explanation.outcomes}
        if self._pending:
            self._origins = {(end, origin) for room, origin in self._origins for start, end in steps if start == room}
        elif move and move.is_random and self._can_sample(turn, move) and {start for start, _ in steps} == {move.room}:
            self._pending, self._origins = (len(turns) - 1, move), {(end, end) for _, end in steps}
        else:
            return None
        (index, move), outcomes = self._pending, {origin for _, origin in self._origins}
        if len(outcomes) > 1 and len(turns) - index <= MAX_AMBIGUOUS_TURN_COUNT:
            return None
        self._pending = None
        if len(outcomes) > 1:  # skipping only this sample would favor the outcomes that are easy to identify
            self.unobservable_moves.add(move)
        return Sample(index, move, room) if len(outcomes) == 1 and (room := outcomes.pop()) in move.outcomes else None

    def claim_draw(self, move: Move, prior_turns: Sequence[Turn]) -> bool:
        """Return whether no game has sampled `move` after as many moves. With a fixed seed, its draw would repeat."""
        key = move, sum(turn.move is not None for turn in prior_turns)
        is_new = key not in self._claimed_draws
        self._claimed_draws.add(key)
        return is_new

    def _can_sample(self, turn: Turn, move: Move) -> bool:
        """A dwarf can block the move, and darkness hides its outcome."""
        is_visible = self._table.has_light(turn.state) or self._lit_rooms >= {move.room, *move.outcomes}
        return is_visible and not any(turn.state.dwarves_following) and move not in self.unobservable_moves
