"""How much of a data file a set of transcripts reaches."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from advent.editions.registry import get_spec
from advent.model.cave import Cave
from advent.replay.runner import ReplayCase
from advent.replay.tracing import Trace, trace_turns


def collect_covered(case: ReplayCase) -> set[tuple[str, int]]:
    """Return the rooms, travel rows and texts reached, each by kind and number or line."""
    return {*list_covered(trace) for trace in trace_turns(case)}


def list_covered(trace: Trace) -> set[tuple[str, int]]:
    """Return what one turn reaches."""
    covered = {("room", trace.end_room), *(("text", line) for line in trace.text_lines)}
    covered |= {("row", row.line) for row, taken in trace.rows if taken}
    covered |= {("row", line) for line in trace.action_lines}
    covered |= {("rule", rule.line) for rule in trace.cave_rules}
    return covered | {("room", row.room) for row, _ in trace.rows}


@lru_cache(maxsize=64)
def list_targets(cave: Cave) -> dict[str, dict[tuple[str, int], int]]:
    """Return each target's line number, by category. Empty texts are never printed, and are excluded."""
    states = (state for item in cave.items.values() for state in item.states)
    row_category, row_lines = (
        ("actions", get_spec(cave).list_action_lines(cave))
        if get_spec(cave).derives_travel_rules
        else ("travel rows", [row.line for row in cave.travel_rules])
    )
    rule_lines = {("rule", rule.line): rule.line for rule in cave.rules}
    return {
        "rooms": {("room", number): room.long.line for number, room in cave.rooms.items() if room.long},
        row_category: {("row", line): line for line in row_lines},
        "messages": {("text", text.line): text.line for text in cave.messages.values() if text.text},
        "object states": {("text", text.line): text.line for text in states if text and text.text},
        **({f"rules in {Path(cave.rules[0].path).name}": rule_lines} if rule_lines else {}),
    }


def format_coverage(path: str, targets: dict[str, dict[tuple[str, int], int]], covered: set[tuple[str, int]]) -> str:
    lines = [f"Coverage of {path}"]
    for category, line_numbers in targets.items():
        missed = sorted(line for target, line in line_numbers.items() if target not in covered)
        lines.append(f"  {category}: {len(line_numbers) - len(missed)} of {len(line_numbers)}")
        if missed:
            lines[-1] += f"; missed at lines {_format_ranges(missed)}"
    return "\n".join(lines)


def _format_ranges(numbers: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number <= runs[-1][-1] + 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ", ".join("-".join(map(str, run)) for run in runs)
