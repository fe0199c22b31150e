"""Parses the room and item tables, and the tables that rules read."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from advent.errors import AdventError
from advent.formats.sectioned.dialect import Dialect
from advent.formats.sectioned.line_formats import parse_integer
from advent.formats.sectioned.records import SectionedFile
from advent.formats.sectioned.text_decoder import TextDecoder
from advent.model.cave import Hint, Item, Liquid, Penalty, Rank, Room, TableName, TableRow, Text
from advent.model.travel import ANY_MOTION, NOWHERE, TravelRule
from advent.model.vocabulary import Word, WordKind

_LIGHT_BIT = 0
_PENALTY_MULTIPLIER = 100_000  # a penalty's number is points * multiplier + turns


class TableParser:
    def __init__(self, file: SectionedFile, dialect: Dialect, decoder: TextDecoder) -> None:
        self._file = file
        self._dialect = dialect
        self._section_map = dialect.sections
        self._decoder = decoder
        self.table_rows: dict[TableRow, None] = {}  # an ordered set

    def parse_rooms(
        self, numbers: Sequence[int], long: Mapping[int, Text], short: Mapping[int, Text], rules: Sequence[TravelRule]
    ) -> dict[int, Room]:
        bits_by_room = self._parse_bits("room-bit", self._section_map.room_bits)
        fields_by_room = {number: self._decode_room_bits(bits) for number, bits in bits_by_room.items()}
        for number, sound, writing in self._parse_sounds():
            if not writing:
                fields_by_room.setdefault(number, {}).update(sound=abs(sound), is_loud=sound < 0)
        first_motions = {rule.room: rule.motions[0] for rule in reversed(rules)}
        for number, motion in first_motions.items():
            if motion == ANY_MOTION and number in long:
                fields_by_room[number] = {"is_forced": True}  # the original overwrites a forced room's bits
        return {
            number: Room(number, long.get(number), short.get(number), **fields_by_room.get(number, {}))
            for number in numbers
        }

    def parse_items(self, vocabulary: Sequence[Word]) -> dict[int, Item]:
        fields_by_item: dict[int, dict[str, Any]] = defaultdict(dict)
        treasures = self._parse_treasures()
        for number, name, states in self._parse_item_texts():
            is_treasure = number in treasures
            fields_by_item[number] = {"name": name, "states": states, "is_treasure": is_treasure}
        for line_number, numbers in self._parse_item_locations(vocabulary):
            number, location, second_location = [*numbers, 0, 0][:3]
            if location < NOWHERE and self._dialect.has_containers:
                fields_by_item[number]["container"], location = -location, NOWHERE
            fields_by_item[number].update(location=location, second_location=second_location, line=line_number)
        for number, sound, writing in self._parse_sounds():
            if writing:
                fields_by_item[number].update(sound=max(sound, 0), writing=max(writing, 0))
        return {number: Item(number, **fields) for number, fields in sorted(fields_by_item.items())}

    def parse_rule_tables(self) -> dict[str, Any]:
        """Return the fields of Cave that only an edition's rules use."""
        section_map, decoder = self._section_map, self._decoder
        verb_defaults = self._record_rows("verb-default", self._file[section_map.verb_defaults].parse_table(1, 2))
        hints = self._file[section_map.hints].parse_table(5, 5, has_wide_second_field=True)
        ranks = decoder.decode_section(section_map.ranks)
        penalties = decoder.decode_section(section_map.penalties) if self._dialect.has_penalties else []
        decoder.report_duplicates(ranks, "rank")
        decoder.report_duplicates(penalties, "turn penalty")
        return {
            "verb_defaults": frozendict((verb, message[0] if message else 0) for _, (verb, *message) in verb_defaults),
            "hints": frozendict(
                (number, Hint(turns, cost, question, answer, line_number))
                for line_number, (number, turns, cost, question, answer) in hints
            ),
            "ranks": tuple(Rank(top_score, text) for top_score, text in ranks),
            "penalties": tuple(
                Penalty(number % _PENALTY_MULTIPLIER, number // _PENALTY_MULTIPLIER, text) for number, text in penalties
            ),
            "wizard_messages": frozendict(decoder.decode_table(section_map.wizard_messages, "wizard message")),
        }

    def _record_rows(self, table: TableName, rows: list[tuple[int, list[int]]]) -> list[tuple[int, list[int]]]:
        self.table_rows |= {(table, line_number, tuple(numbers)): None for line_number, numbers in rows}
        return rows

    def _decode_room_bits(self, bits: set[int]) -> dict[str, Any]:
        fields: dict[str, Any] = {"is_lit": _LIGHT_BIT in bits}
        if layout := self._dialect.room_bits:
            if layout.liquid in bits:
                fields["liquid"] = (
                    Liquid.OIL if layout.oil in bits else Liquid.WINE if layout.wine in bits else Liquid.WATER
                )
            fields.update(bars_pirate=layout.no_pirate in bits, forbids_back=layout.no_back in bits)
        if (first_hint_bit := self._dialect.first_hint_bit) is not None:
            offset = self._dialect.hint_bit_offset
            fields["hints"] = tuple([bit - offset for bit in sorted(bits) if bit >= first_hint_bit])
        return fields

    def _parse_bits(self, table: TableName, section_number: int) -> dict[int, set[int]]:
        """Return the set bits by room or item. A record is a bit, then numbers up to the first 0."""
        bits_by_number: dict[int, set[int]] = defaultdict(set)
        rows = self._file[section_number].parse_table(1, has_wide_second_field=True)
        for _, (bit, *numbers) in self._record_rows(table, rows):
            for number in numbers[: numbers.index(0)] if 0 in numbers else numbers:
                bits_by_number[number].add(bit)
        return bits_by_number

    def _parse_treasures(self) -> Container[int]:
        if (bit := self._dialect.treasure_bit) is None:
            return self._dialect.treasures
        return {
            item for item, bits in self._parse_bits("object-bit", self._section_map.item_bits).items() if bit in bits
        }

    def _parse_item_texts(self) -> Iterator[tuple[int, Text, tuple[Text, ...]]]:
        """Yield each item's number, name and state texts."""
        texts = self._decoder.decode_section(self._section_map.items)
        # States are numbered in hundreds, or in thousands if there are more than 99 items.
        state_step = 1000 if any(number > 100 and number % 100 for number, _ in texts) else 100
        starts = [index for index, (number, _) in enumerate(texts) if number % state_step]
        if texts and starts[:1] != [0]:
            raise AdventError.from_location(
                self._file.path, texts[0][1].line, "a state's text must follow the name of its object"
            )
        self._decoder.report_duplicates([texts[start] for start in starts], "object")
        for start, end in pairwise([*starts, len(texts)]):
            (number, name), states = texts[start], texts[start + 1 : end]
            if len(states) > 1:
                self._decoder.report_duplicates(states, f"object {number} numbered")
            yield number, name, tuple([text for _, text in states])

    def _parse_item_locations(self, vocabulary: Sequence[Word]) -> Iterator[tuple[int, list[int]]]:
        """Yield each line number with its item, location and second location; the last two are optional."""
        if self._section_map.item_locations is not None:
            yield from self._file[self._section_map.item_locations].parse_table(1, 3)
            return
        section = self._file[self._section_map.vocabulary]
        for (line_number, line), word in zip(section.records, vocabulary, strict=True):
            fields = section.format.split_number(line)[1].split()[1:3]
            locations = [number for number in map(parse_integer, fields) if number is not None]
            if word.kind is WordKind.OBJECT and locations:
                yield line_number, [word.number, *locations]

    def _parse_sounds(self) -> list[list[int]]:
        """Return records of item, sound state and writing state, or of room, message and 0."""
        if not self._dialect.has_sounds:
            return []
        return [
            [*numbers, 0][:3]
            for _, numbers in self._record_rows("sound", self._file[self._section_map.sounds].parse_table(2, 3))
        ]
