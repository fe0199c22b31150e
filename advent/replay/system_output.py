"""Separates the games in a log from what the shell and the run-time library print around them."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

import attrs

from advent.replay import prompts
from advent.replay.explanation.similarity import remove_wording
from advent.replay.game_text import GameText, normalize_text
from advent.transcripts.reader import Transcript, Turn

MIN_GAME_LINE_LENGTH = 8  # a shorter line, such as "OK", is also a system's prompt
MAX_QUOTED_LENGTH = 60

# A terminal's echo of Ctrl-C or Ctrl-Z, or the last line that script(1) writes.
_INTERRUPTION = re.compile(r"(?<!\w )\^[CZ]|^Script done(?: on |, |\.)", re.MULTILINE)


def split_at_interruption(text: str, path: str, game_text: GameText) -> tuple[str, tuple[str, ...]]:
    """Return `text` up to where the program was stopped, and a notice if anything follows."""
    match = _INTERRUPTION.search(text)
    if not match:
        return text, ()
    lines = _list_lines(text[match.start() :])
    has_commands = prompts.detect_prompt(lines[1:], game_text) is not None  # ^C looks like a prompt and a command
    if has_commands or _has_game_output(lines, game_text):
        return text, ()
    line_number = text.count("\n", 0, match.start()) + 1
    line_start = text.rfind("\n", 0, match.start()) + 1  # what was typed on that line was never sent
    return text[:line_start], (f"{path}:{line_number}: {_describe_skipped_lines(lines)}",)


def merge_launch_commands(transcript: Transcript, game_text: GameText) -> Transcript:
    """Make the shell commands before each opening part of its banner. A shell's prompt can look like the game's."""
    turns = transcript.turns[:1]
    system_turns: list[Turn] = []  # since the last command for the game
    for previous_turn, turn in pairwise(transcript.turns):
        system_turns.append(turn)
        if game_text.has_command(turn.command):
            turns += system_turns
            system_turns = []
        elif _launches_game(turn, previous_turn, game_text):
            turns[-1] = attrs.evolve(turns[-1], reply=_join_turns(turns[-1].reply, system_turns))
            system_turns = []
    return attrs.evolve(transcript, turns=turns + system_turns)


def _launches_game(turn: Turn, previous_turn: Turn, game_text: GameText) -> bool:
    """Return whether `turn` prints the opening, other than by repeating it or by returning to the first room."""
    game = game_text.game
    opening = normalize_text(game.output)
    if not normalize_text(turn.reply).endswith(opening) or normalize_text(previous_turn.reply).endswith(opening):
        return False
    first_word = turn.command.partition(" ")[0]
    return game.asking or not game_text.has_command(first_word)


def find_last_command_index(transcript: Transcript, game_text: GameText) -> int:
    """Return the index of the last turn that has a command for the game. No trailer starts before it."""
    indexes = (index for index, turn in enumerate(transcript.turns) if game_text.has_command(turn.command))
    return max(indexes, default=0)


def remove_trailer(transcript: Transcript, index: int, ending: str, game_text: GameText) -> Transcript:
    """Remove what follows `ending`, the reply with which the game ends in turn `index`, and add a notice.

    Return `transcript` itself if the turn does not start with `ending`, or if the game seems to continue after it.
    """
    turn = transcript.turns[index]
    reply_lines = turn.reply.split("\n")
    line_count = _count_matching_lines(reply_lines, ending, normalize_text)
    if line_count is None:  # the comparison then reports the punctuation, and not the trailer too
        line_count = _count_matching_lines(reply_lines, ending, remove_wording)
    if line_count is None or find_last_command_index(transcript, game_text) > index:
        return transcript
    trailer = _join_turns("\n".join(reply_lines[line_count:]), transcript.turns[index + 1 :])
    trailer_lines = _list_lines(trailer)
    if not trailer_lines or _has_game_output(trailer_lines, game_text):
        return transcript
    last_turn = attrs.evolve(turn, reply="\n".join(reply_lines[:line_count]))
    notice = f"{transcript.path}:{turn.line}: the game ends in this turn; {_describe_skipped_lines(trailer_lines)}"
    return attrs.evolve(transcript, turns=[*transcript.turns[:index], last_turn], notices=(*transcript.notices, notice))


def _count_matching_lines(lines: list[str], text: str, normalize: Callable[[str], str]) -> int | None:
    """Return how many of the first `lines` make up `text`, after `normalize`, or None if none do."""
    expected = normalize(text)
    offset = 0
    for line_count, line in enumerate(map(normalize, lines)):
        if offset == len(expected):
            return line_count
        if not expected.startswith(line, offset):
            return None
        offset += len(line)
    return len(lines) if offset == len(expected) else None


def _join_turns(reply: str, turns: Iterable[Turn]) -> str:
    return "\n".join([reply, *(f"{turn.command}\n{turn.reply}" for turn in turns)])


def _list_lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _has_game_output(lines: list[str], game_text: GameText) -> bool:
    return any(sum(map(str.isalpha, line)) >= MIN_GAME_LINE_LENGTH and game_text.has_line(line) for line in lines)


def _describe_skipped_lines(lines: list[str]) -> str:
    first_line = repr(lines[0][:MAX_QUOTED_LENGTH])
    if len(lines) == 1:
        return f"the line {first_line} is skipped as system output, and is not compared"
    return f"{len(lines):,} lines from {first_line} on are skipped as system output, and are not compared"
