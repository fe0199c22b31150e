"""The findings and the coverage of a run, as text and as JSON."""

import json
import textwrap
from collections.abc import Sequence

import attrs

from advent.analysis.descriptions import CaveDescriber
from advent.conformance.findings import Code, Finding
from advent.conformance.odds import FALSE_ALARM_RATE
from advent.conformance.runner import ConformanceRun
from advent.model.cave import Cave
from advent.replay.coverage import format_coverage, list_targets

WIDTH = 100
MAX_WORD_COUNT = 8
_TEXTS = "expected", "actual"


def format_json(cave: Cave, findings: Sequence[Finding]) -> str:
    entries = [attrs.asdict(finding) | {"source": _get_source(cave, finding)} for finding in findings]
    return json.dumps(entries, indent=2)


def format_findings(cave: Cave, findings: Sequence[Finding]) -> str:
    return "".join(f"{_format_finding(cave, finding)}\n\n" for finding in findings)


def format_summary(run: ConformanceRun) -> str:
    findings, samples = run.findings.list_findings(), run.odds.samples.values()
    counts = [(sum(finding.code is code for finding in findings), code) for code in Code]
    listed = {(rule.room, motion) for rule in run.cave.travel_rules for motion in rule.motions}
    listed = {(room, motion) for room, motion in listed if motion in run.table.motions.values()}
    tested = {(move.room, move.motion) for move in run.table.moves.values() if move.test_count}
    sample_sizes = sorted(sample.total() for sample in samples)
    median = f", a median of {sample_sizes[len(sample_sizes) // 2]} trials each" if sample_sizes else ""
    odds = f"{len(sample_sizes)} random moves{median}; false-alarm rate {FALSE_ALARM_RATE:.1%} for the run"
    lines = [
        format_coverage(run.cave.path, list_targets(run.cave), run.covered),
        f"  words of travel rows: {len(listed & tested)} of {len(listed)}; other motions: {len(tested - listed)}",
        f"  verbs on objects: {len(run.steering.verbs.test_counts)}",
        f"  odds: {odds if run.tests_odds else 'not tested, because the generator of the original is biased'}",
        f"{run.turn_count:,} turns in {run.game_count:,} games; findings: "
        + (", ".join(f"{count} {code}" for count, code in counts if count) or "none"),
    ]
    if run.is_planning:
        lines.append("The solver had not planned the puzzles yet; raise --time-limit to test the rooms behind them.")
    if undecided_count := run.unknown_count + run.findings.undecided_count:
        lines.append(f"Undecided replies: {undecided_count:,} (not reproduced, and possibly due to another difference)")
    return "\n".join(lines)


def _get_source(cave: Cave, finding: Finding) -> str | None:
    return cave.text.split("\n")[finding.line - 1].strip() if finding.line else None


def _format_finding(cave: Cave, finding: Finding) -> str:
    words = ", ".join(finding.words[:MAX_WORD_COUNT]) + ", ..." * (len(finding.words) > MAX_WORD_COUNT)
    place = CaveDescriber(cave).describe_room(finding.room) if finding.room else "the opening"
    is_unconfirmed = finding.commands and not finding.is_reproduced and finding.code is not Code.ODDS
    fields = {
        "data": f"{cave.path}:{finding.line}: {_get_source(cave, finding)}" if finding.line else None,
        "expected": finding.expected or "(nothing)",
        "actual": finding.actual or "(nothing)",
        "commands": words or None,
        "game" if is_unconfirmed else "script": "; ".join(finding.commands) or None,
    }
    lines = [f"{finding.code}: {place}{f' ({finding.count:,} times)' * (finding.count > 1)}"]
    for name, value in fields.items():
        if value:
            text = repr(value) if finding.code is Code.WORDING and name in _TEXTS else " ".join(value.split())
            lines += textwrap.wrap(text, WIDTH, initial_indent=f"  {name + ':':10}", subsequent_indent=" " * 12)
    return "\n".join(lines)
