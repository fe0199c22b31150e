"""Splits a file into numbered sections of records.

A section is a header (its number, alone on a line), then one record per line, then the terminator -1.
The header 0 ends the file.
"""

import re
from typing import cast

from advent.errors import AdventError
from advent.fileio import replace_control_characters, split_lines
from advent.formats.sectioned.line_formats import MAX_DIGIT_COUNT, DelimitedFormat, detect_line_format, parse_integer
from advent.model.cave import Diagnostic

END_OF_FILE = 0
MAX_SECTION_NUMBER = 16  # in any known game
_SAMPLE_SIZE = 20
_SECTIONS_WITHOUT_BLANK_RECORDS = (3, 4)  # travel and vocabulary, in either order

# What editors, spreadsheets and printers add to a data file.
_NO_BREAK_SPACE = "\xa0"
_NUMBER_FIELD = r"(?m)^[ \xa0]*-?[0-9]*[ \xa0]*"
_PAGE_MARK = r"==.*==$|\s*\d\d[A-Z]{3}\d\d\s+\d\d:\d\d:\d\d"
_SPREADSHEET_PADDING = ("1,,", "1\t\t")
_QUOTED_CELL = r'([0-9]+[\t,])"((?:[^"]|"")*)"'

type Record = tuple[int, str]  # line number and line


def read_records(text: str, path: str) -> list[Record]:
    """Return the numbered lines, without blank lines, comments and a printout's page marks."""
    text = replace_control_characters(text.replace("\f", "").rstrip("\0\x1a\n"))
    if _NO_BREAK_SPACE in text:  # web pages align columns with it; inside a text it is deliberate
        text = re.sub(_NUMBER_FIELD, lambda match: match[0].replace(_NO_BREAK_SPACE, " "), text)
    lines = split_lines(text, path)
    if lines[0].startswith(_SPREADSHEET_PADDING) and not lines[0].strip("1,\t"):
        lines = [_unquote_cell(line.rstrip(lines[0][-1])) for line in lines]
    records = [(number, content) for number, line in enumerate(lines, 1) if (content := line.rstrip(" \t"))]
    if "#" in text:
        records = [record for record in records if not record[1].lstrip().startswith("#")]
    if "==" in text or any(map(str.isdigit, text.split(":"))):  # a separator line, or the minutes of a timestamp
        is_page_mark = re.compile(_PAGE_MARK).match
        records = [record for record in records if not is_page_mark(record[1])]
    return records


def _unquote_cell(line: str) -> str:
    """A spreadsheet quotes a text only if it contains a comma or a quote; other quotes belong to the text."""
    match = re.fullmatch(_QUOTED_CELL, line)
    return match[1] + match[2].replace('""', '"') if match and ("," in match[2] or '"' in match[2]) else line


class Section:
    def __init__(self, path: str, records: list[Record], file_format: DelimitedFormat) -> None:
        self.path = path
        self.records = records
        self.format = file_format.adapt_to_section(line for _, line in records)

    def make_error(self, line_number: int, message: str) -> AdventError:
        return AdventError.from_location(self.path, line_number, message)

    def contains_text(self) -> bool:
        """Return whether the second field of most records is not a number."""
        sample = [self.format.split_fields(line) for _, line in self.records[:_SAMPLE_SIZE]]
        return sum(len(fields) > 1 and parse_integer(fields[1]) is None for fields in sample) > len(sample) / 2

    def parse_numbers(self, line_number: int, fields: list[str], min_count: int) -> list[int]:
        numbers = [*map(parse_integer, fields)]
        if len(numbers) < min_count:
            raise self.make_error(line_number, f"expected at least {min_count} numbers, found {len(numbers)}")
        if None in numbers:
            field = fields[numbers.index(None)][:20]
            raise self.make_error(line_number, f"expected a number of up to {MAX_DIGIT_COUNT} digits, found {field!r}")
        return cast("list[int]", numbers)

    def parse_table(
        self, min_count: int, max_count: int | None = None, *, has_wide_second_field: bool = False
    ) -> list[tuple[int, list[int]]]:
        """Return each record's line number and numbers. Fields after the first `max_count` are comments."""
        table = []
        for line_number, line in self.records:
            fields = self.format.split_fields(line, has_wide_second_field)[:max_count]
            table.append((line_number, self.parse_numbers(line_number, fields, min_count)))
        return table


class SectionedFile:
    """The sections of a file by number. A section that the file omits is empty."""

    def __init__(self, text: str, path: str) -> None:
        self.path = path
        self.diagnostics: list[Diagnostic] = []
        records = read_records(text, path)
        if records and _is_version_line(records[0][1]):
            del records[0]
        if len(records) < 2 or _parse_header(records[0][1]) is None:
            message = (
                "not a section-numbered data file: expected a section number, such as 1, on a line of its own, "
                "then its records; a comment must start with #"
            )
            raise AdventError.from_location(path, records[0][0] if records else 1, message)
        self.format = detect_line_format([line for _, line in records[1:]])
        self.last_line_number = records[-1][0]
        self.has_end_marker = False
        self.records_by_section: dict[int, list[Record]] = {}
        self._split_at_terminators(records)
        self._split_at_unterminated_headers()

    def __getitem__(self, number: int) -> Section:
        return Section(self.path, self.records_by_section.get(number, []), self.format)

    @property
    def max_section_number(self) -> int:
        return max(self.records_by_section, default=0)

    def _split_at_terminators(self, records: list[Record]) -> None:
        ends = [index for index, (_, line) in enumerate(records) if "-1" in line and _is_terminator(line)]
        start = 0
        for end in [*ends, None]:
            if start == len(records):
                return
            line_number, line = records[start]
            if (number := _parse_header(line)) is None:
                raise AdventError.from_location(
                    self.path, line_number, f"expected a section number, found {line[:30]!r}"
                )
            if number == END_OF_FILE:
                self.has_end_marker, self.last_line_number = True, line_number
                if end is not None:
                    message = "this 0 ends the file, so the sections after it are ignored"
                    self.diagnostics.append(("warning", "ignored-sections", line_number, None, message))
                return
            if end is None:
                raise self._make_unterminated_error(number, records[start + 1 :])
            self.records_by_section.setdefault(number, []).extend(records[start + 1 : end])
            start = end + 1

    def _make_unterminated_error(self, number: int, records: list[Record]) -> AdventError:
        for line_number, line in reversed(records):
            if _parse_header(line) == END_OF_FILE:
                return AdventError.from_location(
                    self.path, line_number, f"section {number} has no closing -1 before the final 0"
                )
        message = f"section {number} has no closing -1; is the file truncated?"
        return AdventError.from_location(self.path, self.last_line_number, message)

    def _split_at_unterminated_headers(self) -> None:
        """Recover each section whose header was read as a record, because the preceding -1 is missing."""
        sections = self.records_by_section
        for number in range(1, MAX_SECTION_NUMBER):
            if number + 1 in sections:
                continue
            next_number = min((other for other in sections if other > number), default=MAX_SECTION_NUMBER + 1)
            records = sections.get(number, [])
            for index, (line_number, line) in enumerate(records):
                header = _parse_header(line)
                if header is None or not number < header < next_number:
                    continue
                if number in _SECTIONS_WITHOUT_BLANK_RECORDS or not self._is_in_sequence(records, index, header):
                    sections[number], sections[header] = records[:index], records[index + 1 :]
                    message = f"section {number} has no closing -1 before section {header}, which starts here"
                    self.diagnostics.append(("error", "unclosed-section", line_number, None, message))
                    break

    def _is_in_sequence(self, records: list[Record], index: int, number: int) -> bool:
        """Return whether the lone `number` at `index` continues its neighbors' numbering, as a blank text does."""
        previous = self.format.split_number(records[index - 1][1])[0] if index else None
        following = self.format.split_number(records[index + 1][1])[0] if index + 1 < len(records) else None
        if previous == number:
            return following is None or following >= number
        if following == number:
            return previous is None or previous < number
        return (previous, following) == (number - 1, number + 1)


def _parse_header(line: str) -> int | None:
    digits = line.replace(",", " ").strip()
    return parse_integer(digits) if len(digits) <= 2 and digits.isdigit() else None


def _is_terminator(line: str) -> bool:
    content = line.lstrip()
    return content.startswith("-1") and not content[2:3].isdigit()


def _is_version_line(line: str) -> bool:
    fields = line.split()
    return len(fields) > 1 and all(map(str.isdigit, fields))
