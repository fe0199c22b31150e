"""Names the cause of a difference, so that its repetitions are one finding."""

from collections.abc import Sequence
from functools import lru_cache

from advent.conformance.findings import Cause, Code
from advent.conformance.moves import ResolvedMove
from advent.conformance.port import PlayedTurn
from advent.model.cave import Cave, Room, Text
from advent.model.travel import DestinationKind
from advent.replay.explanation.results import Explanation, Verdict
from advent.replay.explanation.similarity import measure_containment, remove_wording

MIN_REWORDED_CONTAINMENT = 0.5
MIN_KNOWN_TEXT_LENGTH = 8  # letters; a shorter text occurs by accident inside others
KEY_WORD_COUNT = 3  # of a text that has no line in the data file
COMPARISON_CACHE_SIZE = 10_000
OTHER_DESCRIPTION_KEY = "the long description for the short one, or the reverse"


def split_paragraphs(reply: str) -> list[str]:
    return reply.split("\n\n")


class Classifier:
    def __init__(self, cave: Cave) -> None:
        self._cave = cave
        self._texts = {remove_wording(text.text): text for text in cave.list_texts()}  # by their letters
        self._texts.pop("", None)
        self._rooms = {text: room for room in cave.rooms.values() for text in (room.long, room.short) if text}
        self._compare_replies = lru_cache(COMPARISON_CACHE_SIZE)(self._find_differences)

    def find_cause(self, turn: PlayedTurn) -> Cause:
        """Return why the reply of `turn` is not exactly the original's."""
        explanation = turn.explanation
        if turn.failure:
            return Cause(Code.FAILURE, turn.failure)
        if explanation.verdict is Verdict.WORDING:
            return _classify_wording(explanation)

        missing_paragraphs, extra_texts = self._compare_replies(explanation.expected, explanation.actual)
        paragraph = missing_paragraphs[0] if missing_paragraphs else ""
        missing_text = self._texts.get(remove_wording(paragraph))
        line = missing_text.line if missing_text else None
        is_reworded = measure_containment(paragraph, explanation.actual) >= MIN_REWORDED_CONTAINMENT
        if paragraph and is_reworded and not extra_texts:
            return _create_text_cause(Code.TEXT, turn, line, paragraph)

        described_rooms = [self._rooms[text] for text in extra_texts if text in self._rooms]
        if self._have_same_description(described_rooms, turn.expected_state.room):
            return Cause(Code.REPLY, OTHER_DESCRIPTION_KEY, line, paragraph)
        if turn.move and (described_rooms or self._shows_destination(missing_text, turn.move)):
            return Cause.from_move(Code.TRAVEL, turn.move)
        if extra_texts and not line:
            line = extra_texts[0].line
        return _create_text_cause(Code.REPLY, turn, line, paragraph)

    def _have_same_description(self, rooms: Sequence[Room], number: int) -> bool:
        """Return whether there are `rooms`, and all have the long description of room `number`."""
        if number not in self._cave.rooms:
            return False
        return set(map(_get_long_description, rooms)) == {_get_long_description(self._cave.rooms[number])}

    def _shows_destination(self, text: Text | None, move: ResolvedMove) -> bool:
        """Return whether `text` describes a room, or is the message of one of the rows of `move`."""
        if text is None:
            return False
        numbers = [rule.destination for rule in move.rules if rule.destination_kind is DestinationKind.MESSAGE]
        return text in self._rooms or text in map(self._cave.messages.get, numbers)

    def _find_differences(self, expected: str, actual: str) -> tuple[list[str], list[Text]]:
        """Return the paragraphs that `actual` lacks, and the cave's texts that only it has."""
        remainder = remove_wording(actual)
        missing_paragraphs = []
        for paragraph in split_paragraphs(expected):
            letters = remove_wording(paragraph)
            if letters in remainder:
                remainder = remainder.replace(letters, " ", 1)
            else:
                missing_paragraphs.append(paragraph)
        extra_texts = [
            text
            for letters, text in self._texts.items()
            if letters in remainder and _is_separate_text(letters, remainder, missing_paragraphs)
        ]
        return missing_paragraphs, extra_texts


def _is_separate_text(letters: str, remainder: str, missing_paragraphs: Sequence[str]) -> bool:
    """Return whether `letters`, which `remainder` contains, are a text by themselves and not a part of another."""
    if len(letters) < MIN_KNOWN_TEXT_LENGTH:
        return letters == remainder
    return letters == remainder.strip() or not any(letters in remove_wording(text) for text in missing_paragraphs)


def _get_long_description(room: Room) -> str | None:
    return room.long.text if room.long else None


def _create_text_cause(code: Code, turn: PlayedTurn, line: int | None, paragraph: str) -> Cause:
    """Return a cause whose key is `line`. A text that the program composes has its first words, or the verb."""
    if line:
        return Cause(code, line, line, paragraph)
    words = paragraph.split()[:KEY_WORD_COUNT] if turn.move else turn.command.split()[:1]
    return Cause(code, " ".join(words), None, paragraph)


def _classify_wording(explanation: Explanation) -> Cause:
    expected = "".join(explanation.expected.split())
    actual = "".join(explanation.actual.split())
    if expected == actual:
        kind = "spacing"
    elif expected.casefold() == actual.casefold():
        kind = "case"
    else:
        kind = "punctuation"
    return Cause(Code.WORDING, kind, get_first_line(explanation), split_paragraphs(explanation.expected)[0])


def get_first_line(explanation: Explanation) -> int | None:
    """Return the data file's line of the first text in the original's reply."""
    return next(iter(explanation.outcomes[0].trace.text_lines), None)
