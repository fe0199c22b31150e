"""Finds the room that a command-line argument names."""

import re
from textwrap import shorten

from advent.analysis.descriptions import CaveDescriber
from advent.analysis.phrases import collapse_whitespace
from advent.errors import AdventError
from advent.model.cave import Cave, Room, Text

MAX_LISTED_ROOM_COUNT = 12
MAX_CLAUSE_LENGTH = 40

_DESCRIPTION_PREFIX = re.compile(
    r"^(?:\*|(?:you(?:'re| are| have)|this is|i'm|i am|it's)(?: now)? )"
    r"(?:(?:standing|walked|crawled|reached|wandering aimlessly|aimlessly) )?"
    r"(?:(?:in|at|on|inside|through) )?(?:(?:an?|the) )?",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"(?<!\bmt)[.!;:(](?:\s|$)| --| - | (?:which|with|that|where) ", re.IGNORECASE)


def find_room(cave: Cave, query: str, base: int = 10) -> int:
    """Match `query` against room numbers in `base`, then descriptions and names."""
    try:
        number = int(query, base)
    except ValueError:
        return _find_room_by_text(cave, query)
    if number not in cave.rooms:
        raise AdventError(f"{cave.path}: there is no room {query}")
    return number


def _find_room_by_text(cave: Cave, query: str) -> int:
    describer, key = CaveDescriber(cave), collapse_whitespace(query).casefold()
    names = {number: name.casefold() for number, name in describer.room_names.items()}
    exact_matches = [number for number, name in names.items() if key == name]
    text_matches = _match_descriptions(cave, key)
    # A query that the descriptions resolve keeps its room when the naming rules change; an author's name overrides it.
    matches = (
        [number for number in exact_matches if number in cave.map_settings.names]
        or (text_matches if len(text_matches) == 1 else _prefer_unforced(cave, exact_matches))
        or text_matches
        or _prefer_unforced(cave, [number for number, name in names.items() if key in name])
    )
    if not matches:
        raise AdventError(f"{cave.path}: no room is described by {query!r}")
    if len(matches) > 1:
        choices = ", ".join(map(describer.describe_room, matches[:MAX_LISTED_ROOM_COUNT]))
        ellipsis = ", ..." * (len(matches) > MAX_LISTED_ROOM_COUNT)
        raise AdventError(f"{cave.path}: {query!r} matches several rooms; give the number of one: {choices}{ellipsis}")
    return matches[0]


def _match_descriptions(cave: Cave, key: str) -> list[int]:
    """Return the rooms whose first clause is `key`, or else contains it, or else whose descriptions contain it."""
    clauses = {
        number: _extract_clause(room.short or room.long) or f"room {number}" for number, room in cave.rooms.items()
    }
    long_clauses = {number: _extract_clause(room.long).partition(",")[0] for number, room in cave.rooms.items()}
    return _prefer_unforced(
        cave,
        [number for number, clause in clauses.items() if key in (clause, long_clauses[number])]
        or [number for number, clause in clauses.items() if key in clause]
        or [number for number, room in cave.rooms.items() if key in _join_descriptions(room)],
    )


def _prefer_unforced(cave: Cave, rooms: list[int]) -> list[int]:
    return [number for number in rooms if not cave.rooms[number].is_forced] or rooms


def _extract_clause(text: Text | None) -> str:
    """Return the first clause of `text` in lower case, without a prefix such as "You're in"."""
    lines = text.text.split("\n") if text else []
    sentence = collapse_whitespace(" ".join([line for line in lines if line.isascii()] or lines))
    clause = _CLAUSE_END.split(_DESCRIPTION_PREFIX.sub("", sentence), maxsplit=1)[0].replace('"', "").rstrip(",")
    if len(clause) > MAX_CLAUSE_LENGTH:
        clause = (
            clause[: MAX_CLAUSE_LENGTH + 1].rpartition(", ")[0]
            or shorten(clause, MAX_CLAUSE_LENGTH, placeholder="…").lstrip("…")
            or clause[:MAX_CLAUSE_LENGTH]
        )
    return clause.casefold()


def _join_descriptions(room: Room) -> str:
    return collapse_whitespace(" ".join(text.text for text in (room.short, room.long) if text)).casefold()
