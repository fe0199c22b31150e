"""advent route."""

from argparse import ArgumentParser, Namespace

from advent.analysis.descriptions import get_room_formatter
from advent.analysis.exits import build_exit_table
from advent.analysis.room_search import find_room
from advent.analysis.routes.report import render_route
from advent.analysis.routes.search import find_relaxed_route, find_shortest_route, find_transfer_rooms
from advent.cli.arguments import add_game_argument, load_cave
from advent.cli.output import ExitCode, notify


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("start", metavar="FROM", help="a room's number, or words from its description")
    parser.add_argument("goal", metavar="TO")
    parser.add_argument("--risky", action="store_true", help="allow moves that depend on chance")
    parser.add_argument("--hex", action="store_true", help="read and write room numbers in hexadecimal")


def run(options: Namespace) -> int:
    cave = load_cave(options.game, options)
    table, format_room_number = build_exit_table(cave), get_room_formatter(options.hex)
    start, goal = (find_room(cave, query, 16 if options.hex else 10) for query in (options.start, options.goal))
    if (route := find_shortest_route(table, start, goal, options.risky)) is not None:
        relaxed_route = find_relaxed_route(table, start, goal, options.risky) or []
        print(render_route(table, start, route, format_room_number, relaxed_route))
        return ExitCode.OK
    endpoints = f"from room {format_room_number(start)} to room {format_room_number(goal)}"
    if find_shortest_route(table, start, goal, allows_chance=True):
        notify(f"No sure route leads {endpoints}. Try --risky.")
    else:
        notify(f"No route leads {endpoints} by the known exits.")
        if rooms := find_transfer_rooms(table, start, goal):
            numbers = ", ".join(map(format_room_number, rooms))
            notify(f"One may exist with a puzzle that moves the player, in room{'s' * (len(rooms) > 1)} {numbers}.")
    return ExitCode.CHECK_FAILED
