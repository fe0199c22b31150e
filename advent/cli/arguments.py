"""Arguments that several subcommands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from advent import loader
from advent.cli.output import add_force_argument
from advent.editions.registry import EDITIONS
from advent.model.cave import Cave

GAME_HELP = "a data file, or a name from `advent games`"
_MAX_DIGIT_COUNT = 100  # `int` raises ValueError for very long input


def parse_positive_int(text: str) -> int:
    if not text.isdecimal() or len(text) > _MAX_DIGIT_COUNT or int(text) < 1:
        raise ArgumentTypeError(f"expected an integer above 0, got {text!r}")
    return int(text)


def add_load_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--edition", choices=EDITIONS, help="whose rules apply (default: detected)")
    parser.add_argument("--encoding", default="utf-8", help="of the files read (default: utf-8)")


def add_game_argument(parser: ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument("game", nargs="?" if optional else None, metavar="GAME", help=GAME_HELP)
    add_load_arguments(parser)


def add_output_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: stdout")
    add_force_argument(parser)


def list_input_paths(cave: Cave) -> list[Path]:
    """Return the data file and the TOML file that may be in its directory."""
    return [Path(cave.path), Path(cave.path).with_suffix(".toml")]


def load_cave(game: str, options: Namespace) -> Cave:
    return loader.load(game, options.edition, options.encoding)
