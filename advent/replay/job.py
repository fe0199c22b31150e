"""Runs one file and returns its result, as plain data that can be sent between processes."""

import time
from enum import StrEnum, auto
from pathlib import Path

import attrs

from advent.errors import AdventError
from advent.replay import runner
from advent.replay.runner import ReplayCase, ReplayOptions
from advent.replay.update import Update, build_update
from advent.transcripts.reader import parse_transcript
from advent.transcripts.writer import format_data_name, render_opening, render_turn
lazy from advent.replay import any_seed, coverage, external, openings, report, seed_search


class Status(StrEnum):
    PASSED = auto()
    PLAYED = auto()  # a script: nothing was compared
    FAILED = auto()
    INVALID = auto()


@attrs.frozen
class ReplayJob:
    options: ReplayOptions
    trace: bool = False
    update: bool = False
    coverage: bool = False
    find_seed: bool = False
    any_seed: bool = False
    against: str | None = None
    is_exact_command: bool = False
    timeout: float = 30


@attrs.define
class ReplayResult:
    path: Path
    output: str = ""  # a trace, a script's transcript or the seeds found
    failure: str = ""
    notices: tuple[str, ...] = ()
    is_invalid: bool = False
    is_script: bool = False  # and not compared with another program
    update: Update | None = None
    data_path: str = ""
    coverage_targets: dict[str, dict[tuple[str, int], int]] = attrs.Factory(dict)
    covered: set[tuple[str, int]] = attrs.Factory(set)
    seconds: float = 0

    @property
    def status(self) -> Status:
        if self.failure:
            return Status.INVALID if self.is_invalid else Status.FAILED
        return Status.PLAYED if self.is_script else Status.PASSED


def run_replay_job(path: Path, job: ReplayJob) -> ReplayResult:
    result, start_time = ReplayResult(path), time.perf_counter()
    try:
        _run_case(runner.load_case(path, job.options), job, result)
    except AdventError as error:
        result.failure = str(error) if str(error).startswith(f"{path}:") else f"{path}: {error}"
        result.is_invalid = True
    result.seconds = time.perf_counter() - start_time
    return result


def _run_case(case: ReplayCase, job: ReplayJob, result: ReplayResult) -> None:
    if job.find_seed or job.any_seed or job.against is not None:
        runner.reject_recorded_times(case)
    if job.find_seed:
        case = openings.insert_missing_answer(openings.remove_banner(case))
    elif not job.any_seed:
        case = runner.remove_trailer(case)
    transcript = case.transcript
    result.data_path, result.notices = case.cave.path, transcript.notices
    if not transcript.is_script and not job.update:
        if not transcript.has_replies:
            message = "no replies to compare; record them with --update, or remove the prompts to play it as a script"
            raise AdventError.from_location(transcript.path, 1, message)
        if case.is_log and not transcript.turns[0].reply.strip():
            result.notices += (f"{transcript.path}:1: the opening is absent, and is not compared",)
    if job.coverage:
        result.coverage_targets, result.covered = coverage.list_targets(case.cave), coverage.collect_covered(case)
    if job.trace:
        result.output = report.format_trace(case)
    if job.find_seed:
        search_result = seed_search.find_seeds(case)
        result.notices += search_result.notices
        summary = report.format_seed_search(case, search_result)
        if search_result.typos or search_result.mismatch:
            result.failure = summary
        else:
            result.output = f"{result.output}\n{summary}".lstrip("\n")
    elif job.any_seed:
        _explain_log(case, result)
    elif transcript.is_script:
        _play_script(case, job, result)
    else:
        _compare_replies(case, job, result)


def _explain_log(case: ReplayCase, result: ReplayResult) -> None:
    explained = any_seed.explain_log(case)
    result.notices += tuple(explained.notices)
    if explained.mismatches:
        result.failure = report.format_any_seed(explained)
    else:
        result.output = report.format_any_seed(explained)


def _compare_replies(case: ReplayCase, job: ReplayJob, result: ReplayResult) -> None:
    if job.against is None:
        mismatch = runner.find_first_mismatch(case)
    else:
        mismatch = external.find_first_mismatch(case, job.against, job.timeout, job.is_exact_command)
    if job.update and (mismatch or case.data_has_changed or not case.transcript.has_replies):
        result.update = build_update(case, job.options.encoding)
    elif mismatch:
        result.failure = report.format_mismatch(case, mismatch)
    elif case.is_log and openings.has_banner(case):
        result.notices += (f"{case.transcript.path}:1: the banner above the opening is not compared",)


def _play_script(case: ReplayCase, job: ReplayJob, result: ReplayResult) -> None:
    script = case.transcript
    entries: list[str] = []
    for game, turn in runner.play_turns(case):
        entries.append(
            render_turn(game, turn.command) if entries else render_opening(game, format_data_name(case.game))
        )
    text = "".join(entries)
    if job.against is None:
        result.is_script, result.output = True, result.output or text.rstrip("\n")
    if unplayed := script.turns[len(entries) :]:
        count = report.format_count(len(unplayed), "command", "commands")
        result.failure = f"{script.path}:{unplayed[0].line}: the game ended with {count} unplayed"
    elif job.against is not None:
        recording = parse_transcript(text, script.path)
        for recorded_turn, script_turn in zip(recording.turns, script.turns, strict=True):
            recorded_turn.line = script_turn.line
        _compare_replies(attrs.evolve(case, transcript=recording), job, result)
