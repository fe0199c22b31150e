"""Formats mismatches, traces and seed search results."""

import re
from difflib import SequenceMatcher
from itertools import islice
from textwrap import fill, indent

import attrs

from advent.fileio import replace_control_characters
from advent.replay.runner import DEFAULT_SEED, Mismatch, ReplayCase
from advent.replay.tracing import Trace, trace_turns
lazy from advent.replay.any_seed import AnySeedResult
lazy from advent.replay.seed_search import SeedSearchResult

MAX_DIFF_TOKEN_COUNT = 2000  # on each side
MAX_LISTED_SEED_COUNT = 10
MAX_LISTED_MISMATCH_COUNT = 100
DIFF_WIDTH = 96  # columns, before indentation

_TOKEN = re.compile(r"\n|[^\S\n]+|\S+")


def format_count(count: int, singular: str, plural: str) -> str:
    return f"{count:,} {singular if count == 1 else plural}"


def format_word_diff(expected: str, actual: str) -> str:
    """Mark [-words-] that are only in `expected`, and {+words+} that are only in `actual`."""
    old, new = (_TOKEN.findall(text)[:MAX_DIFF_TOKEN_COUNT] for text in (expected, actual))
    parts = []
    for action, old_start, old_end, new_start, new_end in SequenceMatcher(str.isspace, old, new, False).get_opcodes():
        removed, added = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        parts.append(removed if action == "equal" else (removed and f"[-{removed}-]") + (added and f"{{+{added}+}}"))
    lines = "".join(parts).split("\n")
    return "\n".join(fill(line, DIFF_WIDTH, break_on_hyphens=False, expand_tabs=False) for line in lines)


def _format_turn_trace(case: ReplayCase, trace: Trace) -> str:
    lines = [f"room: {trace.start_room}" + (f" -> {trace.end_room}" if trace.end_room != trace.start_room else "")]
    lines += [
        f"travel row {'taken' if taken else 'passed over'}: {case.cave.path}:{row.line}: {row.source}"
        for row, taken in trace.rows
    ]
    lines += [f"rule: {rule}" for rule in trace.rules]
    lines += [f"rule: {rule.path}:{rule.line}: {rule.label}" for rule in trace.cave_rules]
    lines += [f"action: {case.cave.path}:{line}" for line in trace.action_lines]
    return "\n".join([*lines, f"draws: {', '.join(trace.draws) or 'none'}"])


def _format_heading(case: ReplayCase, index: int) -> str:
    turn = case.transcript.turns[index]
    return f"{case.transcript.path}:{turn.line}: " + (f"turn {index}, > {turn.command}" if index else "the opening")


def _format_reply_diff(case: ReplayCase, mismatch: Mismatch, details: list[str]) -> str:
    expected, actual = map(case.normalize_reply, (case.transcript.turns[mismatch.index].reply, mismatch.actual))
    if not case.matches_reply(mismatch.index, mismatch.actual):
        details = [format_word_diff(expected, actual), *details]
    heading = f"{_format_heading(case, mismatch.index)}: {mismatch.reason}"
    return replace_control_characters("\n".join([heading, *(indent(detail, "    ") for detail in details)]))


def format_mismatch(case: ReplayCase, mismatch: Mismatch) -> str:
    traces = islice(trace_turns(case), mismatch.index, mismatch.index + 1)
    details = [*(_format_turn_trace(case, trace) for trace in traces), *mismatch.notes]
    if case.data_has_changed:
        details.append(f"the data has changed: {case.cave.path} is not the file that this was recorded with")
    if case.transcript.seed is None and case.seed == DEFAULT_SEED:
        details.append(f"the transcript has no seed, and {case.seed} was used; --find-seed looks for the right one")
    return _format_reply_diff(case, mismatch, details)


def format_trace(case: ReplayCase) -> str:
    entries = (
        f"{_format_heading(case, index)}\n{indent(trace.reply, '    | ')}\n"
        + indent(_format_turn_trace(case, trace), "    ")
        for index, trace in enumerate(trace_turns(case))
    )
    return replace_control_characters("\n".join(entries))


def format_any_seed(result: AnySeedResult) -> str:
    case, mismatches = result.case, result.mismatches
    summary = f"{case.transcript.path}: compared {format_count(result.compared_count, 'reply', 'replies')}"
    summary += " ignoring case and spacing" * case.loose
    if not mismatches:
        return f"{summary}; some draws explain each"
    summary += f"; {format_count(len(mismatches), 'difference', 'differences')}"
    if len(mismatches) > MAX_LISTED_MISMATCH_COUNT:
        summary += f", of which the first {MAX_LISTED_MISMATCH_COUNT} follow"
    loose_case = attrs.evolve(case, loose=True)
    if not case.loose and any(each.actual and loose_case.matches_reply(each.index, each.actual) for each in mismatches):
        summary += "; --loose ignores case and spacing"
    return "\n".join(
        [summary, *(_format_reply_diff(case, each, []) for each in mismatches[:MAX_LISTED_MISMATCH_COUNT])]
    )


def format_seed_search(case: ReplayCase, result: SeedSearchResult) -> str:
    path, mismatch = case.transcript.path, result.mismatch
    seeds = ", ".join(map(str, result.seeds[:MAX_LISTED_SEED_COUNT]))
    if (unlisted_count := len(result.seeds) - MAX_LISTED_SEED_COUNT) > 0:
        seeds += f" and {unlisted_count:,} more"
    if not mismatch:
        exceptions = f", except for {format_count(len(result.typos), 'reply', 'replies')}" if result.typos else ""
        summary = f"{path}: reproduced by seed {seeds}{exceptions}"
    elif mismatch.index:
        line_number = case.transcript.turns[mismatch.index].line
        summary = f"{path}:{line_number}: no seed gets past turn {mismatch.index}; the furthest is seed {seeds}"
    else:
        summary = f"{path}:1: no seed gives this opening; is it the right game?"
    mismatches = [attrs.evolve(typo, reason="possibly a typo") for typo in result.typos] + [mismatch] * bool(mismatch)
    return "\n".join([summary, *(_format_reply_diff(case, each, []) for each in mismatches if each)])
