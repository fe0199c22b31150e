"""advent compile."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from advent.checksum import Footer
from advent.cli.arguments import add_game_argument, add_output_arguments, list_input_paths, load_cave
from advent.cli.output import ExitCode, check_suffix, write_output
from advent.editions.adams import dat_format, database
from advent.editions.adams.spec import get_analysis


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    add_output_arguments(parser)


def run(options: Namespace) -> int:
    check_suffix(options.output, "a compiled database", ".dat", force=options.force)
    return convert_database(options, dat_format.render_database, Footer.DATABASE)


def convert_database(options: Namespace, render: Callable[[database.Database], str], footer: Footer) -> int:
    cave = load_cave(options.game, options)
    game = get_analysis(cave).database
    has_footer = footer is not Footer.DATABASE or bool(game.actions)  # only an action has a comment
    write_output(
        render(game),
        options.output,
        footer if has_footer else None,
        input_paths=list_input_paths(cave),
        force=options.force,
    )
    return ExitCode.OK
