"""Names the cause of a difference, so that its repetitions are one finding."""

from collections.abc import Hashable
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

import attrs

from advent.conformance.moves import Move
from advent.model.cave import Cave, Text
from advent.replay.explanation.results import Explanation, Verdict
from advent.replay.explanation.similarity import measure_containment, remove_wording

MIN_REWORDED_CONTAINMENT = 0.5
MIN_KNOWN_TEXT_LENGTH = 8  # letters; a shorter text occurs by accident inside others


class Code(StrEnum):
    """In the order of the report."""

    FAILURE = auto()  # the program crashed, hung or exited in mid-game
    TRAVEL = auto()
    ODDS = auto()
    REPLY = auto()  # a text of the original is missing, or another is printed
    TEXT = auto()  # a text has other words
    WORDING = auto()  # case, spacing or punctuation


class Cause(NamedTuple):
    code: Code
    key: Hashable
    line: int | None  # of the data file
    paragraph: str = ""  # of the original's reply, which the other program's lacks


@attrs.define
class Finding:
    code: Code
    room: int  # where the last command was typed
    commands: list[str]
    expected: str
    actual: str
    line: int | None
    is_reproduced: bool  # `commands` showed the difference again in a new game
    count: int = 1
    words: list[str] = attrs.Factory(list)  # the last commands that showed it


class Classifier:
    def __init__(self, cave: Cave) -> None:
        self._cave = cave
        self._texts = {letters: text for text in cave.list_texts() if (letters := remove_wording(text.text))}
        self._room_texts = {text: room for room in cave.rooms.values() for text in (room.long, room.short) if text}
        self._compare_texts = lru_cache(maxsize=10_000)(self._find_differences)

    def find_cause(self, explanation: Explanation, command: str, move: Move | None) -> Cause:
        if explanation.verdict is Verdict.WORDING:
            return _classify_wording(explanation)
        missing, foreign = self._compare_texts(explanation.expected, explanation.actual)
        paragraph = missing[0] if missing else ""
        source = self._texts.get(remove_wording(paragraph))
        line = source.line if source else None
        # A text that the program composes has no line, so it is grouped by the verb, or by its first words.
        fallback_key = " ".join(paragraph.split()[:3]) if move else command.split()[0]
        if paragraph and not foreign and measure_containment(paragraph, explanation.actual) >= MIN_REWORDED_CONTAINMENT:
            return Cause(Code.TEXT, line or fallback_key, line, paragraph)
        rooms = [self._room_texts[text] for text in foreign if text in self._room_texts]
        end_room = self._cave.rooms.get(explanation.outcomes[0].trace.end_room)
        if (
            end_room
            and rooms
            and {room.long and room.long.text for room in rooms} == {end_room.long and end_room.long.text}
        ):
            return Cause(Code.REPLY, "the long description for the short one, or the reverse", line, paragraph)
        if move and (rooms or source in self._room_texts or (move.rules and line in self._list_message_lines(move))):
            return describe_move_cause(Code.TRAVEL, move)
        line = line or (foreign[0].line if foreign else None)
        return Cause(Code.REPLY, line or fallback_key, line, paragraph)

    def _list_message_lines(self, move: Move) -> list[int]:
        texts = (self._cave.messages.get(rule.destination) for rule in move.rules if rule.destination_kind == "message")
        return [text.line for text in texts if text]

    def _find_differences(self, expected: str, actual: str) -> tuple[list[str], list[Text]]:
        """Return the paragraphs that `actual` lacks, and the cave's texts that only it has."""
        remainder, missing = remove_wording(actual), []
        for paragraph in expected.split("\n\n"):
            if (letters := remove_wording(paragraph)) in remainder:
                remainder = remainder.replace(letters, " ", 1)
            else:
                missing.append(paragraph)
        foreign = [
            text
            for letters, text in self._texts.items()
            if letters in remainder
            and (len(letters) >= MIN_KNOWN_TEXT_LENGTH or letters == remainder)
            and (letters == remainder.strip() or not any(letters in remove_wording(text) for text in missing))
        ]
        return missing, foreign


def describe_move_cause(code: Code, move: Move) -> Cause:
    """The words that select one row share a cause."""
    line = move.rules[0].line if move.rules else None
    return Cause(code, (move.room, line), line)


def _classify_wording(explanation: Explanation) -> Cause:
    expected, actual = explanation.expected, explanation.actual
    if "".join(expected.casefold().split()) != "".join(actual.casefold().split()):
        kind = "punctuation"
    else:
        kind = "spacing" if "".join(expected.split()) == "".join(actual.split()) else "case"
    line = next(iter(explanation.outcomes[0].trace.text_lines), None)
    return Cause(Code.WORDING, kind, line, expected.split("\n\n")[0])
