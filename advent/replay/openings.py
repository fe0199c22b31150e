"""Adapts a log that starts with a banner, or after the opening, so that a search can replay it from a new game."""

import attrs

from advent.game import Game
from advent.replay.explanation.similarity import measure_containment, measure_distance
from advent.replay.game_text import normalize_text
from advent.replay.runner import ReplayCase, play_turns
from advent.transcripts.reader import Turn

MIN_OPENING_CONTAINMENT = 0.5  # a text with less of the opening in it is a banner


def has_banner(case: ReplayCase) -> bool:
    """Return whether the log's first text, which ends with the opening, has more above it."""
    game, opening = next(play_turns(case))
    return len(normalize_text(opening.reply)) > len(normalize_text(game.output))


def remove_banner(case: ReplayCase) -> ReplayCase:
    """Keep only the part of a log's first text that resembles the opening."""
    opening, *turns = case.transcript.turns
    expected = Game(case.cave, case.seed).output
    if not _is_log_with_turns(case) or case.matches_reply(0, expected):
        return case
    opening = attrs.evolve(opening, reply=_find_similar_suffix(opening.reply, expected))
    return attrs.evolve(case, transcript=attrs.evolve(case.transcript, turns=[opening, *turns]))


def insert_missing_answer(case: ReplayCase) -> ReplayCase:
    """Answer NO to each opening question that the log starts after, with a notice."""
    transcript, game = case.transcript, Game(case.cave, case.seed)
    opening, *turns = transcript.turns
    if not _is_log_with_turns(case) or not game.asking or _contains_opening(opening.reply, game.output):
        return case
    answers = []
    while game.asking and not _is_answer(case, game.copy()):
        answers.append(Turn(opening.line, "no", game.send("no")))
    if not answers:
        return case
    notice = f"{transcript.path}:1: the log starts after the opening question; NO is assumed as turn 1"
    turns = [opening, *answers, *turns]
    return attrs.evolve(case, transcript=attrs.evolve(transcript, turns=turns, notices=(*transcript.notices, notice)))


def _is_log_with_turns(case: ReplayCase) -> bool:
    return case.is_log and any(turn.reply.strip() for turn in case.transcript.turns[1:])


def _contains_opening(text: str, opening: str) -> bool:
    return measure_containment(opening, text) >= MIN_OPENING_CONTAINMENT


def _find_similar_suffix(text: str, opening: str) -> str:
    """Return the last lines of `text` that are nearest to `opening`, or "" if they do not resemble it."""
    lines = text.split("\n")
    max_line_count = min(len(lines), 2 * len(opening.split("\n")) + 2)
    suffixes = ("\n".join(lines[-count:]) for count in range(1, max_line_count + 1))
    suffix = min(suffixes, key=lambda suffix: measure_distance(opening, suffix))
    return suffix if _contains_opening(suffix, opening) else ""


def _is_answer(case: ReplayCase, game: Game) -> bool:
    """Return whether the log's first turn answers the question of `game`, or shows that it was asked again."""
    turn = case.transcript.turns[1]
    reply = game.send(turn.command)
    return not game.asking or case.matches_reply(1, reply) or _contains_opening(turn.reply, reply)
