"""Finds out whether a mismatch falls on a random draw, by tracking the turns before it with every sequence of draws."""

from enum import Enum, auto
from itertools import islice

from advent.replay.explanation.results import Outcome
from advent.replay.explanation.tracker import Tracker
from advent.replay.runner import Mismatch, ReplayCase, play_turns

LOOKBACK_TURN_COUNT = 8  # an earlier draw, such as a dwarf's move, can have a delayed effect


class DrawEffect(Enum):
    NOT_FOUND = auto()
    VARIES_REPLY = auto()  # but no draws that were tried give the actual reply
    EXPLAINS_REPLY = auto()


def find_draw_effect(case: ReplayCase, mismatch: Mismatch) -> DrawEffect:
    """Return whether other draws than those of the seed change the reply at `mismatch`. `case` must have no restore."""
    outcomes = _list_outcomes(case, mismatch.index)
    replies = {_normalize_reply(case, outcome.reply) for outcome in outcomes}
    if len(replies) <= 1:
        return DrawEffect.NOT_FOUND
    actual = _normalize_reply(case, mismatch.actual)
    if actual in replies:
        seeded_reply = next((game.output for game, _ in islice(play_turns(case), mismatch.index, None)), "")
        is_transcript_wrong = actual == _normalize_reply(case, seeded_reply)
        return DrawEffect.NOT_FOUND if is_transcript_wrong else DrawEffect.EXPLAINS_REPLY
    # A creature could appear in almost any turn, so its choices, which are not among the draws, do not count.
    return DrawEffect.VARIES_REPLY if any(outcome.draws for outcome in outcomes) else DrawEffect.NOT_FOUND


def _list_outcomes(case: ReplayCase, index: int) -> list[Outcome]:
    """Return what the original could do in turn `index`, with any draws since a few turns before it."""
    tracker = Tracker(case.cave)
    if index == 0:
        return tracker.list_openings()
    turns = case.transcript.turns
    start_index = max(index - LOOKBACK_TURN_COUNT, 0)
    if start_index == 0:
        tracker.start_game(turns[0].reply)
    elif entry := next(islice(play_turns(case), start_index - 1, None), None):
        game, _ = entry
        tracker.restore_game(game.save())
    else:  # the game was already over
        return []
    for turn in turns[max(start_index, 1) : index]:
        tracker.explain_turn(turn.command, turn.reply)
    return tracker.list_outcomes(turns[index].command)


def _normalize_reply(case: ReplayCase, reply: str) -> str:
    return "".join(case.split_for_comparison(reply))
