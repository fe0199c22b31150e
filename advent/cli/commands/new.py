"""advent new."""

import os
import shlex
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
lazy from subprocess import list2cmdline

from advent import catalog, fileio
from advent.cli.output import ExitCode
from advent.errors import AdventError

TEMPLATE_DIRECTORY = catalog.DATA_DIRECTORY / "template"
TEMPLATE_FILES = frozendict(
    {
        "cave.dat": "rooms, words, objects and messages",
        "cave.toml": "landmarks, stock replies and rules",
        "win.txt": "a transcript of a winning game",
    }
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR", help="the output directory; it is created if missing")


def run(options: Namespace) -> int:
    _copy_template(options.directory)
    print(_render_next_steps(options.directory))
    return ExitCode.OK


def _copy_template(directory: Path) -> None:
    """Create every file of the template in `directory`, or none of them."""
    for path in (directory / name for name in TEMPLATE_FILES):
        if os.path.lexists(path):
            raise AdventError(f"{path}: this file exists, and advent new never overwrites; choose another directory")
    if os.path.lexists(directory) and not directory.is_dir():
        raise AdventError(f"{directory}: this exists and is not a directory; choose another name")
    with fileio.translate_os_errors(directory), ExitStack() as rollback:
        directory.mkdir(parents=True, exist_ok=True)
        for name in TEMPLATE_FILES:
            path = directory / name
            with path.open("xb") as file:
                rollback.callback(path.unlink)
                file.write((TEMPLATE_DIRECTORY / name).read_bytes())
        rollback.pop_all()


def _render_next_steps(directory: Path) -> str:
    data_argument = _quote_path(directory / "cave.dat")
    lines = [
        f"Created in {_quote_path(directory)}:",
        *(f"  {name:<11}{description}" for name, description in TEMPLATE_FILES.items()),
        "",
        "Play it; after an edit, type /reload to continue from the same position:",
        f"  advent play {data_argument}",
        "Check it for errors, and replay its transcript:",
        f"  advent check {data_argument}",
        f"  advent replay {_quote_path(directory / 'win.txt')}",
    ]
    return "\n".join(map(fileio.replace_control_characters, lines))


def _quote_path(path: Path) -> str:
    """Return `path` as one shell word that is not parsed as an option."""
    argument = f"./{path}" if str(path).startswith("-") else str(path)
    return list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)
