"""Decodes the travel section into travel rules.

Each game packs a condition and a destination into numbers differently. The detected encoding is
the one under which the most records lead to rooms and messages that the file defines.
A room whose number is above an encoding's limit hides the routine, message or condition with that number.
"""

from collections import Counter
from collections.abc import Collection, Container, Sequence
from itertools import takewhile
from operator import itemgetter
from typing import NamedTuple

from advent import a5
from advent.formats.sectioned.dialect import Dialect
from advent.formats.sectioned.line_formats import parse_integer
from advent.formats.sectioned.records import Section
from advent.model.travel import (
    ALWAYS,
    Carrying,
    Chance,
    Condition,
    DestinationKind,
    NotInState,
    OpaqueCondition,
    Present,
    TravelRule,
)
from advent.model.vocabulary import Vocabulary, WordKind

UNKNOWN_MOTION = 999  # the code of a spelled-out motion that is not in the vocabulary
_COLUMN_WIDTH, _COLUMN_WORD_LENGTH = 8, 6
_WORD_COLUMNS = range(2 * _COLUMN_WIDTH, 10 * _COLUMN_WIDTH, _COLUMN_WIDTH)
_MAX_ROUTINE_COUNT = 20  # programs number their routines consecutively, and none has more

type TravelCode = tuple[int | None, int]  # the condition, if it has its own field, and the destination field
type RawTravelRecord = tuple[int, tuple[int, ...], TravelCode, int, str]  # room, motions, code, line number, source


def make_routine_condition(number: int) -> Condition:
    return OpaqueCondition(f"routine {number} allows it (its code is not in the file)")


class TravelEncoding(NamedTuple):
    condition_multiplier: int  # a packed field is condition * condition_multiplier + destination
    max_room: int
    max_routine: int
    kind_multiplier: int  # an item condition is kind * kind_multiplier + item
    extra_rooms: frozenset[int] = frozenset()  # the file's rooms above `max_room`

    def decode_rules(self, records: Sequence[RawTravelRecord]) -> tuple[TravelRule, ...]:
        codes = {record[2] for record in records}
        effects = {code: (self._decode_condition(code), *self.decode_destination(code)) for code in codes}
        rules = []
        for room, motions, code, line_number, source in records:
            condition, kind, destination = effects[code]
            rules.append(TravelRule(room, motions, condition, kind, destination, line_number, source))
        return tuple(rules)

    def decode_destination(self, code: TravelCode) -> tuple[DestinationKind, int]:
        _, destination = self._split_code(code)
        if destination <= self.max_room or destination in self.extra_rooms:
            return DestinationKind.ROOM, destination
        if destination <= self.max_routine:
            return DestinationKind.SPECIAL, destination
        return DestinationKind.MESSAGE, destination - self.max_routine

    def describe_hidden_meaning(self, code: TravelCode, messages: Container[int], routines: Container[int]) -> str:
        """Return what `code` would mean in this file if its destination were not one of `extra_rooms`, or ""."""
        _, room = self._split_code(code)
        if room not in self.extra_rooms:
            return ""
        if code[0] is None and room >= self.condition_multiplier:
            return "condition {} with destination {}".format(*divmod(room, self.condition_multiplier))
        if room > self.max_routine:
            return f"message {room - self.max_routine}" if room - self.max_routine in messages else ""
        return f"routine {room}" if room in routines else ""

    def _split_code(self, code: TravelCode) -> tuple[int, int]:
        condition, field = code
        if condition is None and field not in self.extra_rooms:
            return divmod(field, self.condition_multiplier)
        return condition or 0, field

    def _decode_condition(self, code: TravelCode) -> Condition:
        condition, _ = self._split_code(code)
        if condition <= 100:
            return Chance(condition) if condition else ALWAYS
        if condition <= self.kind_multiplier:
            return make_routine_condition(condition)
        kind, item = divmod(condition, self.kind_multiplier)
        if condition <= 2 * self.kind_multiplier:
            return Carrying(item)
        return Present(item) if condition <= 3 * self.kind_multiplier else NotInState(item, kind - 3)


WOODS = TravelEncoding(condition_multiplier=1000, max_room=300, max_routine=500, kind_multiplier=100)
LONG = TravelEncoding(condition_multiplier=10000, max_room=3000, max_routine=5000, kind_multiplier=100)
ROBERTS = TravelEncoding(condition_multiplier=5000, max_room=3000, max_routine=4000, kind_multiplier=1000)


def detect_encoding(
    records: Sequence[RawTravelRecord], rooms: Collection[int], messages: Container[int], dialect: Dialect
) -> TravelEncoding:
    # All encodings agree on the low destinations.
    code_counts = Counter([code for _, _, code, _, _ in records if code[1] > WOODS.max_room])

    def count_valid_destinations(encoding: TravelEncoding) -> int:
        routines = range(encoding.max_room + 1, encoding.max_room + 1 + _MAX_ROUTINE_COUNT)
        valid_numbers = {
            DestinationKind.ROOM: rooms,
            DestinationKind.MESSAGE: messages,
            DestinationKind.SPECIAL: routines,
        }
        destinations = zip(map(encoding.decode_destination, code_counts), code_counts.values(), strict=True)
        return sum(count for (kind, number), count in destinations if number in valid_numbers[kind])

    first_condition, _ = records[0][2]
    encodings = [WOODS, LONG if first_condition is None else ROBERTS]  # the first wins a tie
    if dialect.spells_out_motions and max(rooms) > WOODS.max_room:
        encodings.reverse()
    candidates = (
        encoding._replace(extra_rooms=frozenset(room for room in rooms if room > encoding.max_room))
        for encoding in encodings
    )
    return max(candidates, key=count_valid_destinations)


def has_condition_field(table: Sequence[Sequence[str]]) -> bool:
    """Return whether the second field is a condition: most records have condition 0, but few have destination 0."""
    return [fields[1] for fields in table if len(fields) > 1].count("0") > len(table) / 2


def parse_travel_records(section: Section, vocabulary: Vocabulary, dialect: Dialect) -> list[RawTravelRecord]:
    """Parse the travel section. `vocabulary` resolves the motions if `dialect` spells them out."""
    table = [section.format.split_fields(line, True) for _, line in section.records]
    is_split = has_condition_field(table)
    motion_index = 3 if is_split else 2
    word_codes = _index_word_codes(vocabulary) if dialect.spells_out_motions else {}
    column_codes = _index_column_codes(vocabulary) if dialect.has_word_columns else {}
    records: list[RawTravelRecord] = []
    for (line_number, line), fields in zip(section.records, table, strict=True):
        if not dialect.spells_out_motions:
            numbers = section.parse_numbers(line_number, fields, motion_index)
        else:
            numbers = section.parse_numbers(line_number, fields[:motion_index], motion_index)
            if dialect.has_word_columns and (words := _read_word_columns(line)):
                numbers += [column_codes.get(word, UNKNOWN_MOTION) for word in words]
            else:
                words = _split_words(fields[motion_index:]) if is_split else fields[motion_index:]
                numbers += [_find_motion_code(word, word_codes) for word in words]
        if "-" in line and min(numbers) < 0:
            raise section.make_error(line_number, "a travel row cannot hold a negative number")
        motions = numbers[motion_index:]
        if 0 in motions:  # padding
            del motions[motions.index(0) :]
        if not motions:
            raise section.make_error(line_number, "this travel row has no motion; expected room, destination, motions")
        code = numbers[1] if is_split else None, numbers[motion_index - 1]
        records.append((numbers[0], tuple(motions), code, line_number, " ".join(line.split())))
    return records


def _index_word_codes(vocabulary: Vocabulary) -> dict[str, int]:
    """Return codes by spelling and by prefix. Motions take precedence, then earlier entries."""
    return {
        key: word.code
        for length in (a5.WORD_LENGTH, a5.WORD_LENGTH + 1, None)
        for kind in (None, WordKind.MOTION)
        for key, word in vocabulary.build_index(kind, itemgetter(slice(length))).items()
    }


def _index_column_codes(vocabulary: Vocabulary) -> dict[str, int]:
    index = vocabulary.build_index(make_key=itemgetter(slice(_COLUMN_WORD_LENGTH)))
    return {key: word.code for key, word in index.items()}


def _read_word_columns(line: str) -> list[str]:
    """Return the words that FORMAT(2I8,8(A6,2X)) reads, or none if the first word is not in its column."""
    line = line.expandtabs(_COLUMN_WIDTH).upper()
    if len(line[: _WORD_COLUMNS.start].split()) != 2 or line[_WORD_COLUMNS.start :].startswith(" "):
        return []
    return [*takewhile(bool, (line[start : start + _COLUMN_WORD_LENGTH].rstrip() for start in _WORD_COLUMNS))]


def _split_words(fields: list[str]) -> list[str]:
    """Split five-letter words that have no delimiter between them."""
    return [field[start : start + a5.WORD_LENGTH] for field in fields for start in range(0, len(field), a5.WORD_LENGTH)]


def _find_motion_code(word: str, word_codes: dict[str, int]) -> int:
    spelling = word.upper()
    for length in (len(spelling), a5.WORD_LENGTH + 1, a5.WORD_LENGTH):
        if spelling[:length] in word_codes:
            return word_codes[spelling[:length]]
    number = parse_integer(word)
    return UNKNOWN_MOTION if number is None else number
