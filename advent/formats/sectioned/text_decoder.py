"""Decodes the text sections, in which consecutive lines with the same number form one text."""

import re
from collections.abc import Callable, Iterable

from advent.formats.sectioned.dialect import Dialect
from advent.formats.sectioned.line_formats import FixedWidthFormat
from advent.formats.sectioned.records import SectionedFile
from advent.model.cave import Diagnostic, Text

_EMPTY_TEXT_MARKERS = (">$<", "<$$<")
_SCRAMBLED_CHUNK_LENGTH = 4
_SAMPLE_SIZE = 60


class TextDecoder:
    """Detects how a file encodes its lines of text, and reverses that encoding."""

    def __init__(self, file: SectionedFile, dialect: Dialect) -> None:
        self._file = file
        self._tab_is_one_space = dialect.tab_is_one_space
        self.diagnostics: list[Diagnostic] = []
        section = file[dialect.sections.long_descriptions]
        sample = [section.format.split_number(line)[1] for _, line in section.records[:_SAMPLE_SIZE]]
        self._line_filters: list[Callable[[str], str]] = []
        if isinstance(section.format, FixedWidthFormat) and _is_scrambled(sample):
            self._line_filters.append(_unscramble_line)
        if sum("]" in line and line.isupper() for line in sample) > len(sample) / 2:
            self._line_filters.append(_apply_case_shifts)
        if all(line.startswith(" ") for line in sample[:3]):
            self._line_filters.append(_remove_carriage_control)

    def decode_section(self, section_number: int) -> list[tuple[int, Text]]:
        """Return the numbered texts in file order."""
        texts = []
        for number, line_number, lines in self._group_lines(section_number):
            for line_filter in self._line_filters:
                lines = [*map(line_filter, lines)]
            text = "\n".join(lines)
            if "\t" in text:
                text = text.replace("\t", " ") if self._tab_is_one_space else text.expandtabs()
            texts.append((number, Text("" if text.startswith(_EMPTY_TEXT_MARKERS) else text, line_number)))
        return texts

    def decode_table(self, section_number: int, label: str) -> dict[int, Text]:
        """Return the texts by number. As in the original programs, the last text with a number wins."""
        texts = self.decode_section(section_number)
        table = dict(texts)
        if len(table) < len(texts):
            self.report_duplicates(texts, label)
        return table

    def report_duplicates(self, texts: Iterable[tuple[int, Text]], label: str) -> None:
        """Add a diagnostic for each text whose number an earlier text has. `label` says what the numbers identify."""
        first_texts: dict[int, Text] = {}
        for number, text in texts:
            if (first := first_texts.setdefault(number, text)) is not text:
                message = (
                    f"the text of {label} {number} is split: it starts on line {first.line} and again here; "
                    "is a number mistyped?"
                )
                self.diagnostics.append(
                    ("error", "split-text", text.line, number if label == "room" else None, message)
                )

    def _group_lines(self, section_number: int) -> list[tuple[int, int, list[str]]]:
        """Return the number, first line number and lines of each text."""
        section = self._file[section_number]
        split_number = section.format.split_number
        groups: list[tuple[int, int, list[str]]] = []
        current_number, lines = -1, list[str]()
        for line_number, line in section.records:
            number, text = split_number(line)
            if number == current_number:
                lines.append(text)
            elif number is None and groups and section.format.allows_continuation_lines:
                lines.append(text)
                message = f"this line has no number, so it is read as part of text {current_number}"
                self.diagnostics.append(("warning", "unnumbered-line", line_number, None, message))
            elif number is None or number < 0:
                raise section.make_error(line_number, f"a line of text must start with its number, found {line[:30]!r}")
            else:
                current_number, lines = number, [text]
                groups.append((number, line_number, lines))
        return groups


def _is_scrambled(lines: list[str]) -> bool:
    return _count_common_words(map(_unscramble_line, lines)) > 2 * (_count_common_words(lines) + 1)


def _count_common_words(lines: Iterable[str]) -> int:
    return len(re.findall(r"\b(?:THE|YOU|ARE|AND)\b", "\n".join(lines).upper()))


def _unscramble_line(line: str) -> str:
    """Adventure II pads each line on the left and writes its four-character chunks in reverse order."""
    length = _SCRAMBLED_CHUNK_LENGTH
    chunks = [line[start : start + length].ljust(length) for start in range(0, len(line), length)]
    return "".join(reversed(chunks)).strip(" ")


def _apply_case_shifts(line: str) -> str:
    """The PDP-8 stored upper case only: `]` shifts to lower case and `[` back."""
    return re.sub(r"\]([^\[]*)", lambda match: match[1].lower().replace("]", ""), line).replace("[", "")


def _remove_carriage_control(line: str) -> str:
    return line.removeprefix(" ")
