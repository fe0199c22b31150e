"""Regenerates a transcript's replies without losing its input, directives or file format."""

import re
from pathlib import Path

import attrs

from advent import fileio
from advent.errors import AdventError
from advent.game import Game
from advent.replay import runner, scripts
from advent.replay.runner import ReplayCase
from advent.transcripts.reader import Turn, is_restore
from advent.transcripts.writer import render_directives, render_entry

_PROMPTED_LINE = re.compile(r">[^<]*")  # output such as >TUG!< has a closing bracket


@attrs.frozen
class Update:
    text: str
    encoding: str
    changed_reply_count: int


def build_update(case: ReplayCase, encoding: str) -> Update:
    """Raise AdventError if the update would drop input, or replace replies that another seed produced."""
    path, turns = Path(case.transcript.path), case.transcript.turns
    with fileio.translate_os_errors(path):
        original_text = path.read_text(encoding, newline="")
    original_lines = re.split(r"\r\n?|\n", original_text)
    parts: list[str] = []
    changed_reply_count = 0
    for index, (game, turn) in enumerate(runner.play_turns(case)):
        if not case.matches_reply(index, game.output):
            changed_reply_count += 1
            _reject_dropped_input(case, turn, game, original_lines)
            if case.transcript.seed is None and turn.reply.strip():
                message = "not updated: it has no seed; add a #! seed: line (--find-seed can search for the value)"
                raise AdventError.from_location(path, turn.line, message)
        parts.append(_regenerate_entry(case, turn, game))
    if len(parts) < len(turns):
        raise AdventError.from_location(
            path, turns[len(parts)].line, "not updated: the game now ends before this input"
        )
    text = "".join(parts)
    if newline := re.search(r"\r\n?|\n", original_text):
        text = text.replace("\n", newline[0])
    if original_text.startswith("\N{BYTE ORDER MARK}"):
        text = "\N{BYTE ORDER MARK}" + text
    try:
        text.encode(encoding)
    except UnicodeError:
        raise AdventError(f"{path}: not updated: {encoding} cannot encode the new replies; save it as UTF-8") from None
    return Update(text, encoding, changed_reply_count)


def _reject_dropped_input(case: ReplayCase, turn: Turn, game: Game, original_lines: list[str]) -> None:
    actual_lines = {line.strip() for line in game.output.split("\n")}
    for line in turn.reply.split("\n"):
        text = line.strip()
        is_bare_command = text.islower() and scripts.is_known_command(text, game)
        may_be_input = text not in actual_lines and (is_bare_command or _PROMPTED_LINE.fullmatch(text))
        if may_be_input and line in original_lines[turn.line - 1 :]:  # an escaped line is marked as output
            line_number = original_lines.index(line, turn.line - 1) + 1
            message = f"not updated: {text[:60]!r} may be input; start it with '> ' if so, or else delete it"
            raise AdventError.from_location(case.transcript.path, line_number, message)


def _regenerate_entry(case: ReplayCase, turn: Turn, game: Game) -> str:
    is_over = runner.apply_restore(case, turn, game).over
    directives = [
        f"digest: {case.cave.digest}" if text.startswith("digest:") else text
        for text in turn.directives
        if text != "end"
    ]
    if turn is not case.transcript.turns[0]:
        return render_entry(turn.command, game.output, directives, is_over=is_over)
    header = [text for text in directives if not is_restore(text)]
    if case.transcript.seed is None:
        header.append(f"seed: {case.seed}")
    return render_directives(header) + render_entry(None, game.output, filter(is_restore, directives), is_over=is_over)
