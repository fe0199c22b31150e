"""The table of subcommands. A subcommand's module is imported only when it is named."""

from argparse import ArgumentParser, HelpFormatter, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

lazy from advent.cli.commands import (
    a5,
    check,
    compile,
    conform,
    decompile,
    diff,
    games,
    generate_tests,
    lineage,
    map,
    new,
    play,
    replay,
    route,
    saves,
    serve,
    solve,
    xref,
)

_FORMATTER = partial(HelpFormatter, width=80)  # querying the terminal's width costs an import


class Subcommand(Protocol):
    def add_arguments(self, parser: ArgumentParser) -> None: ...

    def run(self, options: Namespace) -> int: ...


# A lambda defers the lazy import.
_SUBCOMMANDS: dict[str, tuple[Callable[[], Subcommand], str]] = {
    "play": (lambda: play, "play a game; with piped input, print a transcript"),
    "replay": (lambda: replay, "check transcripts against the engine"),
    "conform": (lambda: conform, "play another program, and list where it departs from the original"),
    "new": (lambda: new, "create a small playable cave to edit"),
    "map": (lambda: map, "report on a game's rooms and exits, or draw them"),
    "check": (lambda: check, "find errors in a data file"),
    "xref": (lambda: xref, "list every use of a word, object, message or room"),
    "diff": (lambda: diff, "show what changed between two games, by meaning"),
    "lineage": (lambda: lineage, "show which of many files are nearest to which"),
    "route": (lambda: route, "find the fewest commands between two rooms"),
    "solve": (lambda: solve, "search for a winning game, and print its transcript"),
    "generate-tests": (lambda: generate_tests, "write transcripts that cover a data file"),
    "compile": (lambda: compile, "turn ScottKit source into a Scott Adams database"),
    "decompile": (lambda: decompile, "turn a Scott Adams database into source"),
    "serve": (lambda: serve, "play in a browser, or through a one-turn JSON endpoint"),
    "saves": (lambda: saves, "list the saved games"),
    "games": (lambda: games, "list the known games"),
    "a5": (lambda: a5, "pack and unpack PDP-10 text words; answer the wizard's challenge"),
}


def parse_arguments(arguments: Sequence[str]) -> Namespace:
    """Return the options, whose `run` is the subcommand's entry point."""
    description = "Play, map and test Colossal Cave and Scott Adams games."
    root = ArgumentParser(prog="advent", description=description, formatter_class=_FORMATTER)
    subparsers = root.add_subparsers(required=True, metavar="COMMAND")
    # Building every subcommand's parser would take a tenth of the time to the first prompt.
    selected = _SUBCOMMANDS.keys() & arguments[:1]
    for name in selected or _SUBCOMMANDS:
        get_module, summary = _SUBCOMMANDS[name]
        parser = subparsers.add_parser(name, help=summary, description=f"{name}: {summary}", formatter_class=_FORMATTER)
        if selected:
            get_module().add_arguments(parser)
            parser.set_defaults(run=get_module().run)
    return root.parse_args(arguments)
