"""Scripts: lists of commands, with the comments, headings and notes of a walkthrough."""

import re

import attrs

from advent.errors import AdventError
from advent.game import Game
from advent.transcripts.reader import SEED_PATTERN, Transcript, Turn

MAX_COMMAND_WORDS = 2

_SEED_COMMAND = re.compile(rf"seed\s+({SEED_PATTERN})", re.IGNORECASE)  # Open Adventure's
_NOTE = re.compile(r"[#(\[]|//|\s--\s|^\s*[=*-]{2}")
_COMMAND = re.compile(r"\w[\w'-]*(?:\s+\S*[^\s.!?:,])?")


def is_command_shaped(text: str) -> bool:
    """Return whether `text` is one or two words without sentence punctuation."""
    return bool(_COMMAND.fullmatch(text))


def is_known_command(text: str, game: Game) -> bool:
    if not is_command_shaped(text):
        return False
    return text.lower() in ("y", "yes", "n", "no") or game.knows(text.split()[0]) or bool(_SEED_COMMAND.fullmatch(text))


def strip_note(line: str) -> str:
    text = _NOTE.split(line, maxsplit=1)[0].strip()
    return text.partition("\t")[0].rstrip() if len(text.split()) > MAX_COMMAND_WORDS else text


def parse_script(lines: list[str], path: str) -> Transcript:
    """Read each line as a command, except for # comments."""
    return _build_script(_list_turns([line.partition("#")[0].strip() for line in lines]), path)


def parse_walkthrough(lines: list[str], path: str, game: Game) -> Transcript:
    """Read commands, skipping the heading and notes. Raise AdventError for any other line."""
    turns = _list_turns([*map(strip_note, lines)])
    first_index = next((index for index, turn in enumerate(turns) if not _is_heading(turn.command, game)), 0)
    for turn in turns[first_index:]:
        if len(turn.command.split()) > MAX_COMMAND_WORDS or (
            turn.command.endswith((".", "!", "?", ":")) and not is_command_shaped(turn.command)
        ):
            raise AdventError.from_location(
                path,
                turn.line,
                f"{turn.command[:60]!r} is not a command of one or two words. In a script, put one command on each "
                "line and # before notes, or type every line with --script; for a log, name its prompt with --prompt",
            )
    notices = [f"{path}:{turn.line}: skipped as a heading: {turn.command[:60]}" for turn in turns[:first_index]]
    return attrs.evolve(_build_script(turns[first_index:], path), notices=tuple(notices))


def _is_heading(text: str, game: Game) -> bool:
    return not is_known_command(text, game) and not text.islower()


def _list_turns(commands: list[str]) -> list[Turn]:
    return [Turn(line_number, command, "") for line_number, command in enumerate(commands, 1) if command]


def _build_script(turns: list[Turn], path: str) -> Transcript:
    script = extract_seed(Transcript(path, [Turn(1, "", ""), *turns], is_script=True))
    if len(script.turns) == 1:
        raise AdventError.from_location(path, 1, "this file holds no transcript and no commands")
    return script


def extract_seed(transcript: Transcript) -> Transcript:
    """Turn Open Adventure's `seed N` command, which no game here has, into `seed_command`."""
    turns, seed, notices = [], None, list(transcript.notices)
    seeded_turn_count = 0
    for turn in transcript.turns:
        match = _SEED_COMMAND.fullmatch(turn.command)
        if not match or not (transcript.is_script or turn.reply.lstrip().lower().startswith("seed set to")):
            turns.append(turn)
            continue
        if seed not in (None, int(match[1])) and len(turns) != seeded_turn_count:
            raise AdventError.from_location(
                transcript.path, turn.line, f"the seed is already {seed}; a game cannot be reseeded"
            )
        seed, seeded_turn_count = int(match[1]), len(turns)
        if turn.reply:
            notices.append(f"{transcript.path}:{turn.line}: the reply to {turn.command!r} is not compared")
    return attrs.evolve(transcript, turns=turns, seed_command=seed, notices=tuple(notices))
