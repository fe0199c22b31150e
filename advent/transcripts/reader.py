"""Parses a transcript into its header and turns."""

import re
from collections.abc import Mapping
from itertools import accumulate
lazy from datetime import datetime

import attrs

from advent.editions.registry import EDITIONS
from advent.errors import AdventError
lazy from advent.model.cave_hours import parse_time

VERSION = 1
SEED_PATTERN = r"-?[0-9]{1,30}"

DIRECTIVE = re.compile(r"^#!(.*)\n?", re.MULTILINE)
# An input pattern matches the preceding newline and captures the command.
INPUT = re.compile(r"\n>(?: |\t*$)(.*)", re.MULTILINE)
LOOSE_INPUT = re.compile(r"\n[ \t]*>(?!>|[^\s<][^<\n]*<) ?(.*)")  # >>Foof!<< and >TUG!< are output

_ESCAPE = re.compile(r"^\\(?=\\*(>\s|>$|#!))", re.MULTILINE)


@attrs.define  # frozen instances are slower to construct, and a test suite has 100,000 turns
class Turn:
    line: int
    command: str  # empty for the opening
    reply: str
    directives: tuple[str, ...] = ()  # the turn's #! lines, without the prefix

    def get_save(self) -> str | None:
        """Return the save from which play continues after this turn: that of its last restore directive."""
        return next((text.partition(":")[2] for text in reversed(self.directives) if is_restore(text)), None)

    def get_time(self) -> datetime | None:
        """Return the time at which this turn's line was sent, if it is recorded."""
        return next((parse_time(text[5:]) for text in self.directives if text.startswith("time:")), None)

    def marks_end(self) -> bool:
        """Return whether an end directive follows this turn's restore directives, if any."""
        return [text for text in self.directives if text == "end" or is_restore(text)][-1:] == ["end"]


@attrs.frozen
class Transcript:
    path: str
    turns: list[Turn]  # turns[0] is the opening
    header: Mapping[str, str] = attrs.Factory(dict)
    seed: int | None = None
    seed_command: int | None = None  # the argument of Open Adventure's `seed N`
    is_script: bool = False  # commands without replies
    notices: tuple[str, ...] = ()  # parts of the file that are neither played nor compared

    @property
    def has_replies(self) -> bool:
        return any(turn.reply.strip() for turn in self.turns)


def is_restore(directive: str) -> bool:
    return directive.startswith("restore:")


def parse_transcript(text: str, path: str, input_pattern: re.Pattern[str] = INPUT) -> Transcript:
    pieces = input_pattern.split(f"\n{text}")
    commands, chunks = ["", *map(str.rstrip, pieces[1::2])], pieces[::2]
    line_numbers = [1, *accumulate([chunk.count("\n") + 1 for chunk in chunks])]
    turns = [*map(Turn, line_numbers, commands, [chunk.strip("\n") for chunk in chunks], strict=False)]
    for index in [index for index, chunk in enumerate(chunks) if "#" in chunk or "\\" in chunk]:
        turns[index] = turn = _extract_directives(turns[index])
        if turn is not turns[-1] and turn.marks_end():
            raise AdventError.from_location(
                path, turns[index + 1].line, "this input comes after #! end; remove one or the other"
            )
    header = _parse_header(chunks[0], path)
    return Transcript(path, turns, header, int(header["seed"]) if "seed" in header else None)


def _extract_directives(turn: Turn) -> Turn:
    directives = tuple(text.strip() for text in DIRECTIVE.findall(turn.reply))
    return Turn(turn.line, turn.command, unescape_reply(DIRECTIVE.sub("", turn.reply)).strip("\n"), directives)


def _parse_header(opening: str, path: str) -> dict[str, str]:
    header: dict[str, str] = {}
    for line_number, line in enumerate(opening.split("\n")):
        if line.startswith("#!") and line[2:].strip() != "end":
            key, colon, value = (part.strip() for part in line[2:].partition(":"))
            if error_message := _find_header_error(key, colon, value, header):
                raise AdventError.from_location(path, line_number, error_message)
            header[key] = value
    return header


def _find_header_error(key: str, colon: str, value: str, header: Mapping[str, str]) -> str | None:
    if not colon:
        return "a header line must have the form #! name: value"
    if key in ("seed", "data", "edition") and header.get(key, value) != value:
        return f"{key} is given twice"
    if key == "seed" and not re.fullmatch(SEED_PATTERN, value):
        return f"seed must be an integer, got {value[:30]!r}"
    if key == "edition" and value not in EDITIONS:
        return f"{value[:30]!r} is not an edition; choose from {', '.join(EDITIONS)}"
    if key == "format" and value != str(VERSION):
        return f"this transcript is in format {value[:30]!r}, not {VERSION}; upgrade advent"
    return None


def unescape_reply(reply: str) -> str:
    return _ESCAPE.sub("", reply)
