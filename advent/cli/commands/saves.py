"""advent saves."""

from argparse import ArgumentParser, Namespace

from advent.cli.output import ExitCode
from advent.cli.save_listing import render_save_table


def add_arguments(parser: ArgumentParser) -> None:
    """This subcommand has no arguments."""


def run(options: Namespace) -> int:
    print(render_save_table())
    return ExitCode.OK
