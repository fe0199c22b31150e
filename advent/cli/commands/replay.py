"""advent replay."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

lazy from tqdm import tqdm

from advent import fileio
from advent.checksum import Footer
from advent.cli.arguments import GAME_HELP, add_load_arguments, parse_positive_int
from advent.cli.output import ExitCode, add_force_argument, check_output_path, check_suffix, notify, write_output
from advent.errors import AdventError
from advent.replay.discovery import find_transcripts
from advent.replay.job import ReplayJob, ReplayResult, Status, run_replay_job
from advent.replay.runner import ReplayOptions
lazy from advent.replay import coverage, junit, parallel, report


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a transcript, log, script or directory")
    parser.add_argument("--data-dir", action="append", default=[], type=Path, metavar="DIR", help="holds data files")
    parser.add_argument("--game", metavar="GAME", help=f"{GAME_HELP}; overrides the header")
    parser.add_argument("--seed", type=int, metavar="N", help="overrides the header")
    parser.add_argument("--loose", action="store_true", help="ignore case, spacing and wrapping")
    input_format = parser.add_mutually_exclusive_group()
    input_format.add_argument(
        "--prompt",
        metavar="TEXT",
        help="what precedes input in a log; it may use {number} and {text} (default: detected)",
    )
    input_format.add_argument("--script", action="store_true", help="type every line, except # comments")
    parser.add_argument("--trace", action="store_true", help="show every turn's room, rules and draws")
    parser.add_argument("--coverage", action="store_true", help="show what the transcripts miss in the data file")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write the results as JUnit XML")
    add_force_argument(parser)
    parser.add_argument("--jobs", type=parse_positive_int, default=1, metavar="N", help="processes to use (default: 1)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--update", action="store_true", help="rewrite the replies that differ")
    mode.add_argument("--find-seed", action="store_true", help="find the seeds that reproduce a transcript")
    mode.add_argument("--any-seed", action="store_true", help="accept each reply that some random draws explain")
    mode.add_argument("--against", metavar="COMMAND", help="test this program instead; it may use {data} and {seed}")
    parser.add_argument("--exact-command", action="store_true", help="add no arguments to the --against command")
    parser.add_argument("--timeout", type=float, default=30, metavar="SECONDS", help="for --against (default: 30)")
    add_load_arguments(parser)


def run(options: Namespace) -> int:
    job, paths = _create_job(options), find_transcripts(options.paths)
    if options.junit:
        check_output_path(options.junit, input_paths=paths, force=options.force)
        check_suffix(options.junit, "JUnit XML", ".xml", force=options.force)
    results = _run_jobs(paths, job, options.jobs)
    for result in results:
        _report_result(result)
    if options.coverage:
        _report_coverage(results)
    if options.junit:
        data_paths = {Path(result.data_path) for result in results if result.data_path}
        write_output(
            junit.render_junit(results),
            options.junit,
            Footer.XML,
            input_paths=[*data_paths, *(path.with_suffix(".toml") for path in data_paths)],
            force=options.force,
        )
    counts = Counter(result.status for result in results)
    only_scripts = all(result.is_script for result in results)
    totals = [] if only_scripts else [f"{counts[Status.PASSED]} passed"]
    if only_scripts or counts[Status.PLAYED]:
        totals.append(f"{counts[Status.PLAYED]} played")
    totals.append(f"{counts[Status.FAILED] + counts[Status.INVALID]} failed")
    # A script's stdout must remain a valid transcript.
    print(", ".join(totals), file=sys.stderr if only_scripts and not options.coverage else sys.stdout)
    return (
        ExitCode.INVALID_INPUT
        if counts[Status.INVALID]
        else ExitCode.CHECK_FAILED
        if counts[Status.FAILED]
        else ExitCode.OK
    )


def _create_job(options: Namespace) -> ReplayJob:
    has_overrides = options.game or options.seed is not None or options.prompt is not None
    if options.update and (options.loose or options.script or has_overrides):
        raise AdventError("--update uses each transcript's header; omit --loose, --game, --seed, --prompt and --script")
    if options.any_seed and (options.trace or options.coverage or options.seed is not None):
        raise AdventError("--any-seed plays no single seed; omit --seed, --trace and --coverage")
    replay_options = ReplayOptions(
        data_dirs=tuple(options.data_dir),
        game=options.game,
        edition=options.edition,
        seed=options.seed,
        loose=options.loose,
        encoding=options.encoding,
        prompt=options.prompt and options.prompt.strip(),
        is_script=options.script,
    )
    return ReplayJob(
        replay_options,
        trace=options.trace,
        update=options.update,
        coverage=options.coverage,
        find_seed=options.find_seed,
        any_seed=options.any_seed,
        against=options.against,
        is_exact_command=options.exact_command,
        timeout=options.timeout,
    )


def _run_jobs(paths: list[Path], job: ReplayJob, worker_count: int) -> list[ReplayResult]:
    results: Iterable[ReplayResult]
    if min(worker_count, len(paths)) == 1:
        results = (run_replay_job(path, job) for path in paths)
    else:
        results = parallel.run_in_parallel(paths, job, worker_count)
    return list(tqdm(results, total=len(paths), unit=" transcripts", leave=False) if sys.stderr.isatty() else results)


def _report_result(result: ReplayResult) -> None:
    """Print the result, and write its update, if any."""
    for notice in result.notices:
        notify(notice)
    if result.output:
        print(fileio.replace_control_characters(result.output))
    if result.failure:
        (notify if result.is_invalid or result.is_script else print)(result.failure)
    if update := result.update:
        fileio.write_text(result.path, update.text, update.encoding)
        notify(f"updated {result.path}: {report.format_count(update.changed_reply_count, 'reply', 'replies')} changed")


def _report_coverage(results: list[ReplayResult]) -> None:
    results_by_data_path: dict[str, list[ReplayResult]] = {}
    for result in results:
        if result.coverage_targets:
            results_by_data_path.setdefault(result.data_path, []).append(result)
    for path, group in results_by_data_path.items():
        print(coverage.format_coverage(path, group[0].coverage_targets, {*result.covered for result in group}))
