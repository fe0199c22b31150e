"""advent decompile."""

from argparse import Namespace

from advent.checksum import Footer
from advent.cli.commands.compile import add_arguments, convert_database
from advent.cli.output import check_suffix
from advent.editions.adams.scottkit.decompiler import decompile

__all__ = ["add_arguments", "run"]


def run(options: Namespace) -> int:
    check_suffix(options.output, "source code", ".sck", force=options.force)
    return convert_database(options, decompile, Footer.SOURCE)
