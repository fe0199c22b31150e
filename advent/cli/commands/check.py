"""advent check."""

import json
from argparse import ArgumentParser, Namespace

import attrs

from advent.analysis.checks.runner import check_cave
from advent.cli.arguments import add_game_argument, load_cave
from advent.cli.output import ExitCode, notify
from advent.editions.registry import EDITIONS
from advent.fileio import replace_control_characters


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace) -> int:
    cave = load_cave(options.game, options)
    findings = check_cave(cave)
    error_count = sum(finding.severity == "error" for finding in findings)
    if options.format == "json":
        print(json.dumps([attrs.asdict(finding) for finding in findings], indent=1))
    else:
        for finding in findings:
            room = f"room {finding.room}: " if finding.room is not None else ""
            location = f"{finding.file or cave.path}:{finding.line}"
            print(
                replace_control_characters(f"{location}: {finding.severity}: {room}{finding.message} [{finding.code}]")
            )
        warning_count = len(findings) - error_count
        print(f"{error_count} error{'s' * (error_count != 1)}, {warning_count} warning{'s' * (warning_count != 1)}")
    if cave.edition not in EDITIONS:
        cause = "this game cannot be played, since its puzzles are in a program that advent does not have"
        notify(f"{cave.path}: {cause}; name its rules with --edition if it needs no other program")
    return ExitCode.CHECK_FAILED if error_count else ExitCode.OK
