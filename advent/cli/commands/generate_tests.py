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
from advent.solver.problem import DEFAULT_SEED
from advent.testgen.generator import SuiteGenerator
from advent.testgen.proofs import prove_unreachable
from advent.testgen.rendering import label_targets, render_suite
from advent.testgen.selection import count_turns
from advent.transcripts.reader import parse_transcript
from advent.transcripts.writer import format_data_name

DEFAULT_TIME_LIMIT = 110  # in seconds; with start-up and writing, the command ends within two minutes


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
    generator, error = _run_search(cave, options.time_limit)
    if error and directory.has_suite() and not options.force:
        notify(
            f"The search is incomplete, so the previous suite in {options.output} is kept; --force would replace it."
        )
    else:
        _write_suite(cave, generator, directory)
    if error:
        raise error
    return ExitCode.OK


def _write_suite(cave: Cave, generator: SuiteGenerator, directory: SuiteDirectory) -> None:
    tours = generator.select_suite()
    transcripts = render_suite(cave, tours, generator.is_won, directory.data_name, directory.list_reserved_names())
    deleted_count = directory.write_suite(transcripts)
    counts = format_count(len(tours), "transcript", "transcripts"), format_count(count_turns(tours), "turn", "turns")
    lines = [f"Wrote {counts[0]} of {counts[1]} to {directory.path}."]
    if deleted_count:
        lines.append(f"Deleted {format_count(deleted_count, 'transcript', 'transcripts')} of the previous suite.")
    print(fileio.replace_control_characters("\n".join(lines + _report_coverage(cave, transcripts))))


def _run_search(cave: Cave, time_limit: float) -> tuple[SuiteGenerator, KeyboardInterrupt | AdventError | None]:
    """Return the generator, also after Ctrl-C or the failure of a solver process, and that exception."""
    with closing(Progress(time_limit)) as progress:
        generator = SuiteGenerator(cave, time_limit, progress.show_status)
        try:
            generator.run_search()
        except KeyboardInterrupt as interrupt:
            progress.close()
            notify("Interrupted.")
            return generator, interrupt
        except AdventError as error:
            return generator, error
    return generator, None


def _report_coverage(cave: Cave, transcripts: dict[str, str]) -> list[str]:
    """Measure `transcripts` as `advent replay --coverage` does, and list the targets that they miss."""
    cases = (
        ReplayCase(parse_transcript(text, name), "", cave, DEFAULT_SEED, False) for name, text in transcripts.items()
    )
    covered = {*collect_covered(case) for case in cases}
    categories = list_targets(cave).items()
    lines = [f"  {name}: {len(targets.keys() & covered)} of {len(targets)}" for name, targets in categories if targets]
    missed = {target: label for target, label in label_targets(cave).items() if target not in covered}
    unreachable = prove_unreachable(cave)
    for heading, is_proved in ("Unreachable in any game:", True), ("Not reached, but possibly reachable:", False):
        if entries := [label.description for target, label in missed.items() if (target in unreachable) == is_proved]:
            lines += heading, *(f"  {entry}" for entry in entries)
    return lines
