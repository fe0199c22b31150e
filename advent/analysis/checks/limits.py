"""Compares a cave with the table sizes of its original program. advent plays files that exceed them."""

from collections.abc import Iterable, Iterator
from math import ceil

from advent import a5
from advent.analysis.checks.findings import Finding, make_warning
from advent.analysis.exits import ExitTable
from advent.model.cave import Cave

type Usage = list[tuple[int, int]]  # a table's required size after each line that adds to it, and that line's number


def check_table_limits(table: ExitTable) -> Iterator[Finding]:
    usages = _measure_tables(table.cave)
    for name, limit in table.spec.table_limits.items():
        if lines := [line for size, line in usages[name] if size > limit]:
            max_size, _ = max(usages[name])
            message = f"{name}: {max_size}, but the original program stops at {limit}"
            yield make_warning("over-limit", lines[0], None, message)


def _measure_tables(cave: Cave) -> dict[str, Usage]:
    """The keys are those of `EditionSpec.table_limits`."""
    descriptions = [(number, text) for number, room in cave.rooms.items() for text in (room.long, room.short) if text]
    lengths = sorted((text.line, len(line)) for text in cave.list_texts() for line in text.text.split("\n"))
    return {
        "room number": [(number, text.line) for number, text in descriptions],
        "message number": [(number, text.line) for number, text in cave.messages.items()],
        "object number": [(number, item.name.line) for number, item in cave.items.items() if item.name],
        "hint number": [(number, hint.line) for number, hint in cave.hints.items()],
        "travel entries": _accumulate_sizes({rule.line: len(rule.motions) for rule in cave.travel_rules}.items()),
        "words": _accumulate_sizes((word.line, 1) for word in cave.vocabulary),
        "ranks": _accumulate_sizes((rank.text.line, 1) for rank in cave.ranks),
        "turn penalties": _accumulate_sizes((penalty.text.line, 1) for penalty in cave.penalties),
        "lines of text": _accumulate_sizes((line, 1) for line, _ in lengths),
        "machine words of text": _accumulate_sizes((line, 1 + ceil(size / a5.WORD_LENGTH)) for line, size in lengths),
    }


def _accumulate_sizes(sizes_by_line: Iterable[tuple[int, int]]) -> Usage:
    total = 0
    return [(total := total + size, line) for line, size in sizes_by_line]
