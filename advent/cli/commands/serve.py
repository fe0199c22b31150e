"""advent serve."""

import socket
from argparse import ArgumentParser, Namespace

from advent import catalog, fileio, loader
from advent.cli.arguments import add_game_argument
from advent.cli.output import ExitCode, notify
from advent.errors import AdventError
lazy from advent.web.app import create_app
lazy from advent.web.server import Server


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser, optional=True)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
    parser.add_argument("--port", type=int, default=8350, help="default: 8350; 0 picks a free one")


def run(options: Namespace) -> int:
    try:
        create_application, server_type = create_app, Server  # resolves the lazy imports
    except ModuleNotFoundError as error:
        raise AdventError(f"advent serve needs {error.name}; install advent with its extra, web") from None
    if options.port not in range(1 << 16):
        raise AdventError(f"--port {options.port}: port must be from 0 to 65535")
    name = catalog.DEFAULT_GAME if options.game is None else options.game
    app = create_application(loader.load(name, options.edition, options.encoding), name)
    is_ipv6 = ":" in options.host
    with fileio.translate_os_errors(f"{options.host}:{options.port}"):
        listener = socket.create_server(
            (options.host, options.port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET
        )
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits for an acknowledgement
    notify(f"Serving {name} at http://{f'[{options.host}]' if is_ipv6 else options.host}:{listener.getsockname()[1]}/")
    server_type(app).run([listener])
    return ExitCode.OK
