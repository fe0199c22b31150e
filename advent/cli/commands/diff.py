"""advent diff."""

from argparse import ArgumentParser, Namespace

from advent.analysis.diff.comparison import CaveComparison
from advent.analysis.diff.report import SECTIONS
from advent.cli.arguments import add_game_argument, load_cave
from advent.cli.output import ExitCode
from advent.errors import AdventError


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("other_game", metavar="GAME", help="the one to compare it with")
    parser.add_argument("--exact", action="store_true", help="count case, spacing, wrapping and word codes too")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--only", choices=SECTIONS, action="append", help="only this section; repeatable")
    parser.add_argument("--hex", action="store_true", help="write room numbers in hexadecimal")


def run(options: Namespace) -> int:
    if options.hex and options.format != "text":
        raise AdventError("--hex requires --format text")
    old, new = load_cave(options.game, options), load_cave(options.other_game, options)
    comparison = CaveComparison(old, new, options.exact, "{:02X}".format if options.hex else str)
    report = comparison.build_report(options.only or SECTIONS)
    print(report.render_json() if options.format == "json" else report.render_text())
    return ExitCode.OK
