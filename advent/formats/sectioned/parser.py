"""Builds a Cave from the sections of a data file."""

from collections.abc import Mapping
from typing import Any

from advent.errors import AdventError
from advent.formats.data_file import DataFile
from advent.formats.sectioned import travel_encoding
from advent.formats.sectioned.dialect import Dialect, SectionMap
from advent.formats.sectioned.records import Section, SectionedFile
from advent.formats.sectioned.tables import TableParser
from advent.formats.sectioned.text_decoder import TextDecoder
from advent.formats.sectioned.travel_encoding import TravelEncoding
from advent.model.cave import Cave, Item, Room
from advent.model.landmarks import Landmarks
from advent.model.travel import TravelRule
from advent.model.vocabulary import Vocabulary, Word


class CaveParser:
    """Construction parses the tables that every game has, so that the caller can inspect them before the rest."""

    def __init__(self, file: DataFile, dialect: Dialect, landmarks: Landmarks) -> None:
        self._landmarks = landmarks
        self._file, self._sections, self._dialect = file, file.require_sections(), dialect
        section_map = dialect.sections
        self.decoder = TextDecoder(self._sections, dialect)
        self.long_descriptions = self.decoder.decode_table(section_map.long_descriptions, "room")
        self.short_descriptions = self.decoder.decode_table(section_map.short_descriptions, "room")
        self.messages = self.decoder.decode_table(section_map.messages, "message")
        self.vocabulary = parse_vocabulary(self._sections[section_map.vocabulary])
        self.travel_records = travel_encoding.parse_travel_records(
            self._sections[section_map.travel], self.vocabulary, dialect
        )
        source_rooms = [record[0] for record in self.travel_records]
        self.room_numbers = sorted({*self.long_descriptions, *self.short_descriptions, *source_rooms})

    def detect_encoding(self, routine_nouns: Mapping[int, str]) -> TravelEncoding:
        """Return the travel encoding. Raise AdventError if a destination can be either a room or something else.

        A number in `routine_nouns` can be a routine only if the vocabulary has its noun.
        """
        records, rooms = self.travel_records, {*self.long_descriptions, *self.short_descriptions}
        encoding = travel_encoding.detect_encoding(records, rooms, self.messages, self._dialect)
        # A table whose destinations are all plain room numbers uses no encoding, so it is not ambiguous.
        if encoding.extra_rooms and not rooms.issuperset(field for _, _, (_, field), _, _ in records if field):
            routines = [number for number, noun in routine_nouns.items() if self._has_word(noun)]
            for _, _, code, line_number, _ in records:
                if meaning := encoding.describe_hidden_meaning(code, self.messages, routines):
                    _, room = encoding.decode_destination(code)
                    raise make_collision_error(self._file.path, line_number, room, meaning)
        return encoding

    def _has_word(self, prefix: str) -> bool:
        return any(word.text.startswith(prefix) for word in self.vocabulary)

    def parse_cave(self, edition: str, travel_rules: tuple[TravelRule, ...]) -> Cave:
        """Parse the remaining tables as the dialect describes them."""
        parser = TableParser(self._sections, self._dialect, self.decoder)
        rooms = parser.parse_rooms(self.room_numbers, self.long_descriptions, self.short_descriptions, travel_rules)
        items = parser.parse_items(self.vocabulary)
        tables = parser.parse_rule_tables() if self._dialect.has_rule_tables else {}
        return self.build_cave(
            edition, rooms, travel_rules, self.vocabulary, items, table_rows=(*parser.table_rows,), **tables
        )

    def build_cave(
        self,
        edition: str,
        rooms: Mapping[int, Room],
        travel_rules: tuple[TravelRule, ...],
        vocabulary: Vocabulary,
        items: Mapping[int, Item],
        **tables: Any,
    ) -> Cave:
        return Cave(
            self._file.path,
            self._file.text,
            edition,
            frozendict(rooms),
            travel_rules,
            vocabulary,
            frozendict(items),
            frozendict(self.messages),
            landmarks=self._landmarks,
            diagnostics=(*self._sections.diagnostics, *self.decoder.diagnostics),
            **tables,
        )


def make_collision_error(path: str, line_number: int, room: int, meaning: str) -> AdventError:
    message = (
        f"destination {room} is ambiguous: it is both room {room} and {meaning}; "
        "renumber the room, since the travel encoding reserves that number"
    )
    return AdventError.from_location(path, line_number, message)


def validate_sections(file: SectionedFile, section_map: SectionMap, last_required_section: int) -> None:
    """Raise AdventError if a required section is empty, or if the file may be truncated between sections."""
    line_number = file.last_line_number
    if not file.has_end_marker:
        if file.max_section_number < last_required_section:
            message = (
                f"the file ends after section {file.max_section_number}, without section {last_required_section} "
                "or the final 0; is it truncated? If it is complete, add a line with 0"
            )
            raise AdventError.from_location(file.path, line_number, message)
        message = f"the file ends after section {file.max_section_number} without the final 0; is it truncated?"
        file.diagnostics.append(("warning", "no-final-zero", line_number, None, message))
    for number, content in (
        (section_map.long_descriptions, "room descriptions"),
        (section_map.travel, "travel rows"),
        (section_map.vocabulary, "words"),
    ):
        if not file[number].records:
            message = f"the file ends with no {content}, which belong in section {number}"
            raise AdventError.from_location(file.path, line_number, message)


def parse_vocabulary(section: Section) -> Vocabulary:
    words = []
    for line_number, line in section.records:
        code, rest = section.format.split_number(line)
        spelling = section.format.extract_word(rest)
        if code is None or code < 0 or not spelling:
            raise section.make_error(line_number, "a vocabulary line needs a number and then a word")
        words.append(Word.from_code(spelling.upper(), code, line_number))
    return Vocabulary(words)
