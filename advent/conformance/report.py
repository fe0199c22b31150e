"""The findings and the coverage of a run, as text and as JSON."""

import json
import textwrap
from collections import Counter
from collections.abc import Sequence
from statistics import median_high

import attrs

from advent.analysis.descriptions import CaveDescriber
from advent.conformance.findings import Code, Finding
from advent.conformance.odds import FALSE_ALARM_RATE
from advent.conformance.runner import NO_ROOM, ConformanceRun
from advent.model.cave import Cave
from advent.replay.coverage import format_coverage, list_targets

WIDTH = 100
VALUE_COLUMN = 12
MAX_WORD_COUNT = 8


def format_json(cave: Cave, findings: Sequence[Finding]) -> str:
    key_filter = attrs.filters.exclude("covered")
    entries = [
        attrs.asdict(finding, filter=key_filter) | {"source": _get_source(cave, finding)} for finding in findings
    ]
    return json.dumps(entries, indent=2)


def format_findings(cave: Cave, findings: Sequence[Finding]) -> str:
    return "".join(f"{_format_finding(cave, finding)}\n\n" for finding in findings)


def format_summary(run: ConformanceRun) -> str:
    """Return what `run` has tested, and its number of findings."""
    lines = [
        format_coverage(run.cave.path, list_targets(run.cave), run.covered | run.findings.covered),
        f"  {_format_motion_counts(run)}",
        f"  verbs on objects: {len(run.selector.tests.verbs.tested_commands)}",
        f"  odds: {_format_odds(run)}",
        f"{run.turn_count:,} turns in {run.game_count:,} games; findings: {_format_finding_counts(run)}",
    ]
    if run.is_planning:
        lines.append("The solver had not planned the puzzles yet; raise --time-limit to test the rooms behind them.")
    if undecided_count := run.unknown_count + run.findings.count_undecided():
        lines.append(f"Undecided replies: {undecided_count:,} (not reproduced, and possibly due to another difference)")
    return "\n".join(lines)


def _format_motion_counts(run: ConformanceRun) -> str:
    typable_motions = set(run.table.motions.values())
    listed = set()
    for rule in run.cave.travel_rules:
        listed |= {(rule.room, motion) for motion in rule.motions if motion in typable_motions}
    tested = {(move.room, move.motion) for move in run.selector.tests.moves.test_counts}
    return f"words of travel rows: {len(listed & tested)} of {len(listed)}; other motions: {len(tested - listed)}"


def _format_odds(run: ConformanceRun) -> str:
    if not run.model.has_nominal_odds:
        return "not tested, because the generator of the original is biased"
    trial_counts = [sample.total() for sample in run.odds.samples.values()]
    median = f", a median of {median_high(trial_counts)} trials each" if trial_counts else ""
    return f"{len(trial_counts)} random moves{median}; false-alarm rate {FALSE_ALARM_RATE:.1%} for the run"


def _format_finding_counts(run: ConformanceRun) -> str:
    counts = Counter(finding.code for finding in run.findings.list_findings())
    return ", ".join(f"{count} {code}" for code, count in counts.items()) or "none"


def _get_source(cave: Cave, finding: Finding) -> str | None:
    return cave.text.split("\n")[finding.line - 1].strip() if finding.line else None


def _format_finding(cave: Cave, finding: Finding) -> str:
    location = "the opening" if finding.room == NO_ROOM else CaveDescriber(cave).describe_room(finding.room)
    repetitions = f" ({finding.count:,} times)" if finding.count > 1 else ""
    lines = [f"{finding.code}: {location}{repetitions}"]
    if finding.line:
        lines += _wrap_field("data", _join_words(f"{cave.path}:{finding.line}: {_get_source(cave, finding)}"))
    format_reply = repr if finding.code is Code.WORDING else _join_words
    lines += _wrap_field("expected", format_reply(finding.expected or "(nothing)"))
    lines += _wrap_field("actual", format_reply(finding.actual or "(nothing)"))
    words = finding.words[:MAX_WORD_COUNT]
    if len(finding.words) > MAX_WORD_COUNT:
        words.append("...")
    lines += _wrap_field("commands", ", ".join(words))
    is_script = finding.is_reproduced or finding.code is Code.ODDS
    lines += _wrap_field("script" if is_script else "game", "; ".join(finding.commands))
    return "\n".join(lines)


def _join_words(text: str) -> str:
    return " ".join(text.split())


def _wrap_field(name: str, value: str) -> list[str]:
    """Return the lines of a labelled value, or none if `value` is empty."""
    label = f"  {name}:".ljust(VALUE_COLUMN)
    return textwrap.wrap(value, WIDTH, initial_indent=label, subsequent_indent=" " * VALUE_COLUMN)
