"""A Scott Adams database as immutable values."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Protocol

import attrs

AUTOMATIC = 0  # the verb of a line that runs every turn; its noun is then a percentage
EVERY_TURN = 100
ANY_NOUN = 0
GO, GET, DROP = 1, 10, 18
DIRECTIONS = ("North", "South", "East", "West", "Up", "Down")  # nouns 1 to 6
LAMP = 9
SLOTS_PER_LINE, OPCODES_PER_LINE = 5, 4
PAIR_RADIX = 150  # two numbers are stored as first * PAIR_RADIX + second
CONDITION_RADIX = 20  # a slot is value * CONDITION_RADIX + condition, and condition 0 holds a parameter
CARRIED_ALIAS = 255
SYNONYM_PREFIX = TREASURE_PREFIX = LITERAL_ROOM_PREFIX = "*"


class Dialect(StrEnum):
    ADAMS = "adams"  # an item's own GET and DROP lines are guards: if all fail, the built-in verb refuses
    SCOTTFREE = "scottfree"  # as ADAMS, without guards
    SCOTTKIT = "scottkit"  # no guards, and ScottKit's rules for parsing, movement, the load and the lamp


class Action(NamedTuple):
    verb: int
    noun: int
    conditions: tuple[tuple[int, int], ...]  # code and value
    parameters: tuple[int, ...]
    opcodes: tuple[int, ...]
    line: int
    comment: str = ""

    @property
    def is_continuation(self) -> bool:
        return self.verb == AUTOMATIC and self.noun == 0

    @property
    def is_compass_move(self) -> bool:
        return self.verb == GO and ANY_NOUN < self.noun <= len(DIRECTIONS)


class _ActionLine(Protocol):
    @property
    def is_continuation(self) -> bool: ...


def group_continuations[T: _ActionLine](lines: Iterable[T]) -> list[tuple[T, list[T]]]:
    """Pair each line with the continuation lines that follow it. Only the first head can itself be a continuation."""
    groups: list[tuple[T, list[T]]] = []
    for line in lines:
        if line.is_continuation and groups:
            groups[-1][1].append(line)
        else:
            groups.append((line, []))
    return groups


def align_opcodes(opcodes: Iterable[int]) -> list[int]:
    """Insert the no-op 0 so that each opcode of PAIR_RADIX or more is the first of its pair."""
    aligned: list[int] = []
    for opcode in opcodes:
        aligned += [0, opcode] if opcode >= PAIR_RADIX and len(aligned) % 2 else [opcode]
    return aligned


class RoomRecord(NamedTuple):
    text: str
    exits: tuple[int, ...]
    line: int


class ItemRecord(NamedTuple):
    name: str
    word: str | None  # the noun that the built-in GET and DROP match
    location: int
    line: int

    @property
    def stored_text(self) -> str:
        return self.name if self.word is None else f"{self.name}/{self.word}/"


class SourceText(NamedTuple):
    text: str
    line: int


@attrs.frozen(kw_only=True, eq=False)
class Database:
    max_load: int  # negative for no limit
    start: int
    treasures: int
    word_length: int
    light_time: int  # negative for no limit
    treasury: int
    actions: tuple[Action, ...]
    verbs: tuple[SourceText, ...]
    nouns: tuple[SourceText, ...]
    rooms: tuple[RoomRecord, ...]
    messages: tuple[SourceText, ...]
    items: tuple[ItemRecord, ...]
    has_exact_size: bool = True  # the header gives compute_text_size(), as only our compiler does
    trailer: tuple[int, ...] = (0, 0, 0)  # version, number of the adventure, and a checksum that nothing reads

    def compute_text_size(self) -> int:
        """Return the bytes of text: each string with a terminator, and each word in a field of fixed width."""
        texts = [*(item.stored_text for item in self.items), *(message.text for message in self.messages)]
        texts += [room.text for room in self.rooms]
        return sum(len(text.encode()) + 1 for text in texts) + 2 * len(self.verbs) * (self.word_length + 1)

    def truncate_word(self, word: str) -> str:
        return word[: self.word_length].upper()

    def index_words(self, words: tuple[SourceText, ...]) -> dict[str, int]:
        """Map spellings to word numbers. The first match wins; a synonym maps to the preceding main word."""
        numbers: dict[str, int] = {}
        number = 1
        for index, word in enumerate(words[1:], 1):
            number = number if word.text.startswith(SYNONYM_PREFIX) else index
            numbers.setdefault(self.truncate_word(word.text.removeprefix(SYNONYM_PREFIX)), number)
        return numbers
