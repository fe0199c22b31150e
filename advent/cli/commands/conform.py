"""advent conform."""

import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from math import inf

from advent import fileio
from advent.cli.arguments import add_game_argument, load_cave
from advent.cli.output import ExitCode, notify
from advent.conformance.report import format_findings, format_json, format_summary
from advent.conformance.runner import ConformanceRun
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
    conformance = ConformanceRun(cave, InteractiveProcess(options.against, options.timeout, options.io))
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
    start_time, notice_count = time.monotonic(), 0
    try:
        with closing(conformance.play_games(time_limit)) as turns:
            for _ in turns:
                if (elapsed := time.monotonic() - start_time) // NOTICE_INTERVAL_SECONDS > notice_count:
                    notice_count = int(elapsed // NOTICE_INTERVAL_SECONDS)
                    room_count = sum(kind == "room" for kind, _ in conformance.covered)
                    notify(
                        f"{elapsed:.0f} of {time_limit:g} s; turns: {conformance.turn_count:,}, rooms: {room_count}, "
                        f"findings: {len(conformance.findings.list_findings())}"
                    )
    except KeyboardInterrupt:
        notify("Interrupted.")
        return ExitCode.INTERRUPTED
    except AdventError as error:
        if not conformance.turn_count:
            raise
        notify(str(error))
        return ExitCode.INVALID_INPUT
    return ExitCode.OK
