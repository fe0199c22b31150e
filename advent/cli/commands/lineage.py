"""advent lineage."""

from argparse import ArgumentParser, Namespace

from advent.analysis.lineage import drawing, reports
from advent.analysis.lineage.tree import build_lineage
from advent.checksum import Footer
from advent.cli.arguments import GAME_HELP, add_load_arguments, add_output_arguments, list_input_paths, load_cave
from advent.cli.output import ExitCode, notify, write_output
from advent.errors import AdventError

_RENDERERS = frozendict(text=reports.render_text, json=reports.render_json, svg=drawing.render_svg)
_FORMATS_BY_SUFFIX = frozendict({".json": "json", ".svg": "svg", ".txt": "text", ".text": "text", "": "text"})
_FOOTERS = frozendict(text=Footer.TEXT, json=Footer.JSON, svg=Footer.XML)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("games", nargs="+", metavar="GAME", help=GAME_HELP)
    add_load_arguments(parser)
    parser.add_argument("--format", choices=_RENDERERS, help="default: by the output's suffix, or else text")
    add_output_arguments(parser)


def run(options: Namespace) -> int:
    format_name = options.format or _FORMATS_BY_SUFFIX.get(options.output.suffix.lower() if options.output else "")
    if not format_name:
        raise AdventError(
            f"{options.output}: no lineage format has this suffix; use .txt, .json or .svg, or pass --format"
        )
    caves = {}
    for game in dict.fromkeys(options.games):
        try:
            caves[game] = load_cave(game, options)
        except AdventError as error:
            notify(f"advent: left out: {error}")
    if not caves:
        raise AdventError("none of the GAME arguments could be read; pass at least one data file")
    document = _RENDERERS[format_name](build_lineage(caves))
    input_paths = [*options.games, *[*list_input_paths(cave) for cave in caves.values()]]
    write_output(document, options.output, _FOOTERS[format_name], input_paths=input_paths, force=options.force)
    return ExitCode.OK
