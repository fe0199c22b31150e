"""advent map."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from advent.analysis.descriptions import CaveDescriber, get_room_formatter
from advent.analysis.exits import ExitTable, build_exit_table
from advent.analysis.room_search import find_room
from advent.cli.arguments import add_game_argument, add_output_arguments, list_input_paths, load_cave
from advent.cli.map_formats import FORMATS, MapOptions, infer_format
from advent.cli.output import ExitCode, notify, write_output
from advent.errors import AdventError
from advent.maps.sections import SECTIONS, SECTIONS_WITH_ROOMS, Section


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("--format", choices=FORMATS, help="default: by the output's suffix, or else text")
    add_output_arguments(parser)
    parser.add_argument("--room", action="append", default=[], help="only this room, by number or text; repeatable")
    parser.add_argument("--only", choices=list(map(str, SECTIONS)), help="only this section of the text or JSON report")
    parser.add_argument("--hex", action="store_true", help="read and write room numbers in hexadecimal")


def run(options: Namespace) -> int:
    map_format = FORMATS[options.format or infer_format(options.output)]
    cave = load_cave(options.game, options)
    for option, value in ("--hex", options.hex), ("--only", options.only), ("--room", options.room):
        if value and option not in map_format.options:
            names = " or ".join(name for name, other in FORMATS.items() if option in other.options)
            raise AdventError(f"{option} requires --format {names}")
    rooms = [find_room(cave, query, 16 if options.hex else 10) for query in options.room]
    if rooms and options.only and options.only not in SECTIONS_WITH_ROOMS:
        raise AdventError(f"--room requires --only {' or '.join(SECTIONS_WITH_ROOMS)}, got --only {options.only}")
    sections = [Section(options.only)] if options.only else SECTIONS
    table = build_exit_table(cave)
    document = map_format.render(table, MapOptions(rooms, sections, options.hex, is_file=bool(options.output)))
    write_output(document, options.output, map_format.footer, input_paths=list_input_paths(cave), force=options.force)
    if map_format is FORMATS["csv"]:
        _notify_departures(table, rooms or cave.rooms, CaveDescriber(cave, get_room_formatter(options.hex)))
    return ExitCode.OK


def _notify_departures(table: ExitTable, rooms: Iterable[int], describer: CaveDescriber) -> None:
    """CSV has no column for departures from the original."""
    for room in rooms:
        for note in dict.fromkeys([*describer.list_exit_departures(room_exit) for room_exit in table.exits[room]]):
            notify(f"Departure in room {describer.format_room_number(room)}: {note}")
