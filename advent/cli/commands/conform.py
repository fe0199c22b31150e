"""advent conform."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial
from math import inf

from advent import fileio
from advent.cli.arguments import add_game_argument, load_cave
from advent.cli.output import ExitCode, notify
from advent.conformance.report import format_findings, format_json, format_summary
from advent.conformance.runner import ConformanceRun
from advent.conformance.schedule import play_for_duration
from advent.errors import AdventError
from advent.replay.process import InteractiveProcess, IoMode

DEFAULT_TIME_LIMIT = 80  # in seconds; with start-up and the report, the command ends within 90
DEFAULT_TIMEOUT = 10
NOTICE_INTERVAL_SECONDS = 5


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("--against", required=True, metavar="COMMAND", help="the program to test; run with no shell")
    parser.add_argument(
        "--time-limit", type=float, default=DEFAULT_TIME_LIMIT, metavar="S", help="in seconds (default: %(default)s)"
    )
    parser.add_argument(
        "--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="S", help="for one reply (default: %(default)s)"
    )
    parser.add_argument("--io", type=IoMode, choices=IoMode, default=IoMode.AUTO, help="how to connect to the program")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace) -> int:
    for name, seconds in ("--time-limit", options.time_limit), ("--timeout", options.timeout):
        if not 0 < seconds < inf:
            raise AdventError(f"{name} must be a finite number of seconds above 0, got {seconds}")
    cave = load_cave(options.game, options)
    conformance = ConformanceRun(cave, partial(InteractiveProcess, options.against, options.timeout, options.io))
    status = _play_games(conformance, options.time_limit)
    findings = conformance.findings.list_findings()
    if options.format == "json":
        print(format_json(cave, findings))
        print(fileio.replace_control_characters(format_summary(conformance)), file=sys.stderr)
    else:
        print(fileio.replace_control_characters(format_findings(cave, findings) + format_summary(conformance)))
    return ExitCode.CHECK_FAILED if findings else status


def _play_games(conformance: ConformanceRun, time_limit: float) -> ExitCode:
    """Return the exit status of a run without findings. After Ctrl-C or an error, the results so far stand."""
    notice_time = NOTICE_INTERVAL_SECONDS
    try:
        with closing(play_for_duration(conformance, time_limit)) as elapsed_times:
            for elapsed in elapsed_times:
                if elapsed >= notice_time:
                    notice_time = (int(elapsed // NOTICE_INTERVAL_SECONDS) + 1) * NOTICE_INTERVAL_SECONDS
                    notify(f"{elapsed:.0f} of {time_limit:g} s; {_describe_progress(conformance)}")
    except KeyboardInterrupt:
        notify("Interrupted.")
        return ExitCode.INTERRUPTED
    except AdventError as error:
        if not conformance.turn_count:
            raise
        notify(str(error))
        return ExitCode.INVALID_INPUT
    return ExitCode.OK


def _describe_progress(conformance: ConformanceRun) -> str:
    rooms = [number for kind, number in conformance.covered if kind == "room"]
    findings = conformance.findings.list_findings()
    return f"turns: {conformance.turn_count:,}, rooms: {len(rooms)}, findings: {len(findings)}"
