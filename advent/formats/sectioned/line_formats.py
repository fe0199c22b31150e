"""Splits a line into fields, which are delimited by tabs, spaces or commas, or set in fixed-width columns."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

TAB_WIDTH = 8
MAX_DIGIT_COUNT = 9
_COMPACT_WIDTH = 3  # of the columns in Adventure II's tables


@lru_cache(maxsize=4096)  # a file repeats a few hundred numbers thousands of times
def parse_integer(field: str) -> int | None:
    """Return the value of an optionally indented ASCII integer, or None if `field` is anything else."""
    digits = field.lstrip(" ").removeprefix("-")
    return int(field) if digits.isdigit() and digits.isascii() and len(digits) <= MAX_DIGIT_COUNT else None


def _split_leading_integer(line: str) -> tuple[int | None, str]:
    rest = line.lstrip(" ").removeprefix("-").lstrip("0123456789")
    number = parse_integer(line.removesuffix(rest))
    return (None, line) if number is None else (number, rest)


class DelimitedFormat:
    """Fields delimited by tabs or spaces."""

    allows_continuation_lines = False

    def __init__(self, gap_by_digit_count: dict[int, int] | None = None) -> None:
        self._gap_by_digit_count = gap_by_digit_count or {}  # how many spaces replace the tab

    def adapt_to_section(self, lines: Iterable[str]) -> DelimitedFormat:
        return self

    def split_number(self, line: str) -> tuple[int | None, str]:
        """Return the leading number, if any, and the text after its delimiter."""
        head, _, rest = line.partition("\t")
        if (number := parse_integer(head)) is not None:
            return number, rest
        number, rest = _split_leading_integer(line)
        if number is None:
            return None, line
        width, space_count = len(line) - len(rest), len(rest) - len(rest.lstrip(" "))
        if rest.startswith("\t", space_count) and width + space_count < TAB_WIDTH:
            return number, rest[space_count + 1 :]
        return number, rest[min(space_count, self._gap_by_digit_count.get(width, max(TAB_WIDTH - width, 1))) :]

    def split_fields(self, line: str, has_wide_second_field: bool = False) -> list[str]:
        return line.split()

    def extract_word(self, text: str) -> str:
        """Return the vocabulary word at the start of `text`, without the comment that may follow it."""
        fields = text.split()
        return fields[0] if fields else ""


class CommaFormat(DelimitedFormat):
    def split_number(self, line: str) -> tuple[int | None, str]:
        number, rest = _split_leading_integer(line)
        return number, rest.removeprefix(",")

    def split_fields(self, line: str, has_wide_second_field: bool = False) -> list[str]:
        return line.replace(",", " ").split()

    def extract_word(self, text: str) -> str:
        return super().extract_word(text.partition(",")[0])


class FixedWidthFormat(DelimitedFormat):
    """Right-aligned numbers, with no delimiter before the next field."""

    allows_continuation_lines = True

    def __init__(self, width: int) -> None:
        self._width = width

    def adapt_to_section(self, lines: Iterable[str]) -> DelimitedFormat:
        """Return the format of one section, as FORTRAN reads each with its own FORMAT statement."""
        widths, fits_file_width = [], True
        for line in lines:
            number, rest = _split_leading_integer(line)
            if number is not None:
                if (width := len(line) - len(rest)) == self._width:
                    return self
                widths.append(width)
                fits_file_width &= width > self._width and parse_integer(line[: self._width]) is not None
        if not widths:
            return self
        # Text that starts with a digit also widens a number, but not equally on most lines.
        is_majority_width = widths.count(min(widths)) > max(len(widths) / 2, 1)
        return FixedWidthFormat(min(widths)) if is_majority_width or not fits_file_width else self

    def split_number(self, line: str) -> tuple[int | None, str]:
        line = line.expandtabs() if "\t" in line[: self._width] else line
        if (number := parse_integer(line[: self._width])) is not None:
            return number, line[self._width :]
        if parse_integer(line[: self._width].rstrip(" ")) is not None:  # left-aligned, or followed by a tab
            return int(line[: self._width]), line[self._width :]
        return _split_leading_integer(line) if line.startswith(" ") else (None, line)

    def split_fields(self, line: str, has_wide_second_field: bool = False) -> list[str]:
        if self._width <= _COMPACT_WIDTH:
            third_start = _COMPACT_WIDTH * (3 if has_wide_second_field else 2)
            edges = [0, _COMPACT_WIDTH, *range(third_start, len(line) + _COMPACT_WIDTH, _COMPACT_WIDTH)]
            return [field for start, end in pairwise(edges) if (field := line[start:end].strip())]
        if len(line) >= 2 * self._width and line[self._width - 1 : 2 * self._width].isdigit():
            return [line[: self._width].strip(), *line[self._width :].split()]  # the second number fills its column
        return line.split()


def detect_line_format(lines: list[str]) -> DelimitedFormat:
    """Return the format of a file, given its lines from the first record on."""
    number, rest = _split_leading_integer(lines[0])
    if number is None or rest.startswith("\t"):
        return DelimitedFormat()
    if rest.startswith(","):
        return CommaFormat()
    if lines[0].startswith(" "):
        return FixedWidthFormat(len(lines[0]) - len(rest))
    if not rest.startswith(" "):
        return DelimitedFormat()
    matches = map(re.compile(r"([0-9]+)( +)[^ 0-9-]").match, lines)
    gap_counts = Counter((len(match[1]), len(match[2])) for match in matches if match)
    return DelimitedFormat(dict(gap for gap, _ in reversed(gap_counts.most_common())))
