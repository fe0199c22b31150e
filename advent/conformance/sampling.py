"""Observes where each random move leads, also among rooms that look alike."""

from collections.abc import Sequence

import attrs

from advent.conformance.moves import ResolvedMove
from advent.conformance.port import PlayedTurn
from advent.conformance.routing import Router
from advent.engine.cave_model import CaveModel

MAX_AMBIGUOUS_TURN_COUNT = 10


@attrs.frozen
class Sample:
    turn_index: int
    move: ResolvedMove
    outcome: int  # the room to which it has led


@attrs.frozen
class _PendingSample:
    turn_index: int
    move: ResolvedMove
    candidates: set[tuple[int, int]]  # each outcome that is still possible, with the room that it implies now

    def advance_rooms(self, turn: PlayedTurn) -> _PendingSample:
        """Return the sample without the candidates that cannot explain `turn`, and with the others' new rooms."""
        candidates = set()
        for trace in (outcome.trace for outcome in turn.explanation.outcomes):
            candidates |= {(outcome, trace.end_room) for outcome, room in self.candidates if room == trace.start_room}
        return attrs.evolve(self, candidates=candidates)


class Sampler:
    """Collects the outcomes of random moves.

    Whether a move is sampled depends only on the state before it, so its outcome cannot bias the samples.
    """

    def __init__(self, model: CaveModel, router: Router) -> None:
        self._model = model
        self._router = router
        self._pending: _PendingSample | None = None
        self._unobservable_moves: set[ResolvedMove] = set()
        self._claimed_draws: set[tuple[ResolvedMove, int]] = set()

    def discard_pending(self) -> None:
        self._pending = None

    def observe_turn(self, turns: Sequence[PlayedTurn]) -> Sample | None:
        """Return the sample that the last of `turns` completes, if any."""
        pending = self._pending.advance_rooms(turns[-1]) if self._pending else self._start_sample(turns)
        self._pending = None
        if pending is None:
            return None
        outcomes = {outcome for outcome, _ in pending.candidates}
        if len(outcomes) > 1:
            if len(turns) - pending.turn_index <= MAX_AMBIGUOUS_TURN_COUNT:
                self._pending = pending
            else:  # skipping only this sample would favor the outcomes that are easy to identify
                self._unobservable_moves.add(pending.move)
            return None
        outcomes.intersection_update(pending.move.outcomes)
        return Sample(pending.turn_index, pending.move, outcomes.pop()) if outcomes else None

    def claim_draw(self, move: ResolvedMove, prior_turns: Sequence[PlayedTurn]) -> bool:
        """Return whether no game has sampled `move` after as many moves. With a fixed seed, its draw would repeat."""
        move_count = len([turn for turn in prior_turns if turn.move])
        is_new = (move, move_count) not in self._claimed_draws
        self._claimed_draws.add((move, move_count))
        return is_new

    def _start_sample(self, turns: Sequence[PlayedTurn]) -> _PendingSample | None:
        """Return a sample of the last turn, if that makes a random move which is visible and cannot be blocked."""
        turn = turns[-1]
        move = turn.move
        if not move or not move.is_random or move in self._unobservable_moves:
            return None
        traces = [outcome.trace for outcome in turn.explanation.outcomes]
        is_room_certain = all(trace.start_room == move.room for trace in traces)
        is_visible = self._router.find_dark_rooms(turn.state).isdisjoint((move.room, *move.outcomes))
        if not is_room_certain or not is_visible or self._model.is_followed(turn.state):
            return None
        return _PendingSample(len(turns) - 1, move, {(trace.end_room, trace.end_room) for trace in traces})
