"""advent compile."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from advent.cli.arguments import add_game_argument, add_output_arguments, list_input_paths, load_cave
from advent.cli.checksum import append_whitespace_checksum
from advent.cli.output import ExitCode, Recognizer, check_suffix, write_output
from advent.editions.adams import dat_format, database
from advent.editions.adams.spec import get_analysis


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    add_output_arguments(parser)


def run(options: Namespace) -> int:
    check_suffix(options.output, "a compiled database", ".dat", force=options.force)
    return convert_database(
        options, lambda game: append_whitespace_checksum(dat_format.render_database(game)), _is_compiled_database
    )


def convert_database(options: Namespace, render: Callable[[database.Database], str], is_own_output: Recognizer) -> int:
    cave = load_cave(options.game, options)
    write_output(
        render(get_analysis(cave).database),
        options.output,
        input_paths=list_input_paths(cave),
        force=options.force,
        is_own_output=is_own_output,
    )
    return ExitCode.OK


def _is_compiled_database(text: str) -> bool:
    """Release 1 wrote no checksum. Other compilers differ from it in spacing, and in the header's size field."""
    return (
        text == append_whitespace_checksum(text)
        or dat_format.render_database(dat_format.parse_database(text, "")) == text
    )
