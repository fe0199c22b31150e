"""advent generate-tests."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from math import inf
from pathlib import Path

from advent import fileio
from advent.cli.arguments import add_game_argument, load_cave
from advent.cli.output import ExitCode, notify
from advent.cli.progress import Progress
from advent.cli.suite_directory import SuiteDirectory
from advent.errors import AdventError
from advent.model.cave import Cave
from advent.replay.coverage import collect_covered, list_targets
from advent.replay.report import format_count
from advent.replay.runner import ReplayCase
from advent.search.work import reduce_garbage_collection
from advent.solver.problem import DEFAULT_SEED
from advent.testgen.generator import DEFAULT_TIME_LIMIT, SuiteGenerator, compute_work_limits
from advent.testgen.rendering import label_targets, render_suite
from advent.testgen.selection import Suite
from advent.testgen.targets import Target, prove_unreachable
from advent.transcripts.reader import parse_transcript
from advent.transcripts.writer import format_data_name


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", required=True, help="it is created if missing")
    limit_help = f"in seconds (default: {DEFAULT_TIME_LIMIT})"
    parser.add_argument("--time-limit", type=float, default=DEFAULT_TIME_LIMIT, metavar="S", help=limit_help)
    parser.add_argument("--force", action="store_true", help="also replace generated transcripts that were edited")


def run(options: Namespace) -> int:
    if not 0 < options.time_limit < inf:
        raise AdventError(f"the time limit must be a finite number of seconds above 0, got {options.time_limit}")
    cave = load_cave(options.game, options)
    data_name = format_data_name(options.game, options.output.resolve())
    directory = SuiteDirectory(options.output, data_name, force=options.force)
    generator = SuiteGenerator(cave, compute_work_limits(cave, options.time_limit), options.time_limit)
    error = _run_search(generator, options.time_limit)
    if error and directory.has_suite() and not options.force:
        notify(
            f"The search is incomplete, so the previous suite in {options.output} is kept; --force would replace it."
        )
    else:
        _write_suite(cave, generator.select_suite(), directory)
    if generator.is_timed_out:
        notify("The time limit cut the search short, so another run may give another suite.")
    if error:
        raise error
    return ExitCode.OK


def _run_search(generator: SuiteGenerator, time_limit: float) -> KeyboardInterrupt | AdventError | None:
    """Run `generator` and show its progress. Return the exception, if Ctrl-C or a solver process has ended it."""
    reduce_garbage_collection()
    try:
        with closing(Progress(time_limit)) as progress, closing(generator.run()) as statuses:
            for status in statuses:
                progress.show_status(status)
    except KeyboardInterrupt as interrupt:
        notify("Interrupted.")
        return interrupt
    except AdventError as error:
        return error
    return None


def _write_suite(cave: Cave, suite: Suite, directory: SuiteDirectory) -> None:
    transcripts = render_suite(cave, suite, directory.data_name, directory.list_reserved_names())
    deleted_count = directory.write_suite(transcripts)
    transcript_count = format_count(len(transcripts), "transcript", "transcripts")
    turn_count = format_count(suite.count_turns(), "turn", "turns")
    lines = [f"Wrote {transcript_count} of {turn_count} to {directory.path}."]
    if deleted_count:
        lines.append(f"Deleted {format_count(deleted_count, 'transcript', 'transcripts')} of the previous suite.")
    covered = _measure_coverage(cave, transcripts)
    lines += _format_counts(cave, covered)
    lines += _format_missed_targets(cave, covered)
    print(fileio.replace_control_characters("\n".join(lines)))


def _measure_coverage(cave: Cave, transcripts: dict[str, str]) -> set[Target]:
    """Return the targets that `transcripts` cover, measured as `advent replay --coverage` does."""
    covered: set[Target] = set()
    for name, text in transcripts.items():
        case = ReplayCase(parse_transcript(text, name), "", cave, DEFAULT_SEED, False)
        covered |= collect_covered(case)
    return covered


def _format_counts(cave: Cave, covered: set[Target]) -> list[str]:
    categories = list_targets(cave).items()
    return [f"  {name}: {len(targets.keys() & covered)} of {len(targets)}" for name, targets in categories if targets]


def _format_missed_targets(cave: Cave, covered: set[Target]) -> list[str]:
    unreachable = prove_unreachable(cave)
    proved_lines = []
    unproved_lines = []
    for target, label in label_targets(cave).items():
        if target in covered:
            continue
        if target in unreachable:
            proved_lines.append(f"  {label.description}")
        else:
            unproved_lines.append(f"  {label.description}")

    lines = []
    if proved_lines:
        lines += ["Unreachable in any game:", *proved_lines]
    if unproved_lines:
        lines += ["Not reached, but possibly reachable:", *unproved_lines]
    return lines
