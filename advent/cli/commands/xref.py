"""advent xref."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
lazy import json

from advent.analysis.xref import CrossReference, Report
from advent.cli.arguments import add_game_argument, load_cave
from advent.cli.output import ExitCode
from advent.editions.references import Reference
from advent.fileio import replace_control_characters

_SUMMARY_TITLES = {"starts": "Starts", "opens": "Opens", "needed_by": "Needed by"}


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    subjects = parser.add_mutually_exclusive_group(required=True)
    subjects.add_argument("--word", metavar="W", help="in any case, and at any length")
    subjects.add_argument("--object", metavar="O", help="a number, a word, or part of its text")
    subjects.add_argument("--message", metavar="N", help="a number, or part of its text")
    subjects.add_argument("--room", metavar="R", help="a number, or part of its description")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace) -> int:
    cross_reference = CrossReference(load_cave(options.game, options))
    if options.word is not None:
        report = cross_reference.report_word(options.word)
    elif options.object is not None:
        report = cross_reference.report_item(options.object)
    elif options.message is not None:
        report = cross_reference.report_message(options.message)
    else:
        report = cross_reference.report_room(options.room)
    if options.format == "json":
        sections = {key: [*map(_convert_to_json, references)] for key, references in _list_sections(report).items()}
        print(json.dumps({"subject": report.subject, **sections, "unknown": report.unknown}, indent=1))
    else:
        print(replace_control_characters("\n".join(_format_lines(report))))
    return ExitCode.OK


def _list_sections(report: Report) -> dict[str, list[Reference]]:
    summary = report.summary
    sections = {"starts": summary.starts, "opens": summary.opens, "needed_by": summary.needed_by} if summary else {}
    return {**sections, "references": report.references}


def _convert_to_json(reference: Reference) -> dict[str, object]:
    fields = {"kind": reference.kind, "line": reference.line, "room": reference.room, "text": reference.text}
    return {**fields, "file": reference.path} if reference.path else {**fields}


def _format_lines(report: Report) -> Iterator[str]:
    yield report.subject[0].upper() + report.subject[1:]
    for key, references in _list_sections(report).items():
        yield f"\n{_SUMMARY_TITLES.get(key, 'References')}"
        for reference in references:
            source = f"{'TOML' if reference.path else 'line'} {reference.line}" if reference.line else "program"
            yield f"  {source:11}{reference.kind:14}{reference.text}"
        if not references:
            yield "  none known" if report.unknown else "  none found"
    if "code" in report.unknown:
        yield "\nUses in the game's code are unknown: advent does not have its rules."
    if tables := [name.replace("_", " ") for name in report.unknown if name != "code"]:
        yield f"Uses in its {', '.join(tables)} are unknown: they are not decoded."
