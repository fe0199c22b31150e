"""The SVG map as one self-contained web page, with search, each room's decoded exits, and routes."""

import json
import re
from importlib.resources import files
from string import Template

from advent.analysis.descriptions import CaveDescriber, format_percent, list_room_flags
from advent.analysis.directions import get_command, get_label_rank, get_motion_labels
from advent.analysis.exits import Exit, ExitTable, Outcome
from advent.analysis.graph import Move
from advent.analysis.items import group_items_by_room, list_placements
from advent.analysis.names import get_title, list_requirements
from advent.analysis.phrases import collapse_whitespace
from advent.analysis.route_graph import build_route_graph, list_move_notes
from advent.maps.renderers.escaping import escape_xml, replace_forbidden_characters
from advent.maps.renderers.svg import render_svg
from advent.maps.renderers.text import render_room_reports
from advent.model.cave import Text
from advent.model.travel import NOWHERE, DestinationKind

SCRIPT_NAMES = ("page.viewport.js", "page.route.js", "page.js")


def render_html(table: ExitTable) -> str:
    resources = files("advent.maps.renderers")
    rooms = json.dumps(_serialize_rooms(table), ensure_ascii=False, separators=(",", ":"))
    return Template(resources.joinpath("page.html").read_text("utf-8")).substitute(
        title=escape_xml(get_title(table.cave)),
        stylesheet=resources.joinpath("page.css").read_text("utf-8"),
        svg=render_svg(table),
        rooms=replace_forbidden_characters(rooms).replace("<", "\\u003c"),  # so that no text can close <script>
        script="\n".join(resources.joinpath(name).read_text("utf-8") for name in SCRIPT_NAMES),
    )


def _serialize_rooms(table: ExitTable) -> dict[int, object]:
    cave, describer, graph = table.cave, CaveDescriber(table.cave), build_route_graph(table)
    reports, labels = render_room_reports(table, cave.rooms, describer), get_motion_labels(table)
    items_by_room = {
        room: [[describer.describe_item(item), ""] for item in items]
        for room, items in group_items_by_room(cave).items()
    }
    for placement in list_placements(cave):
        item = [describer.describe_item(placement.item), placement.cause]
        items_by_room.setdefault(placement.room or NOWHERE, []).append(item)

    def get_exit_rank(room_exit: Exit) -> int:
        return min((get_label_rank(labels[motion]) for motion in room_exit.motions), default=0)

    return {
        number: {
            "name": describer.room_names[number],
            "isForced": room.is_forced,
            "flags": list_room_flags(room, cave.unknown_features),
            "paragraphs": _split_paragraphs(room.long),
            "short": " ".join(_split_paragraphs(room.short)),
            "items": items_by_room.get(number, []),
            "exits": [
                [room_exit.words, [_serialize_outcome(describer, outcome) for outcome in room_exit.outcomes]]
                for room_exit in sorted(table.exits[number], key=get_exit_rank)
            ],
            "moves": [_serialize_move(table, describer, move) for move in graph.get(number, ())],
            "report": reports[number],
        }
        for number, room in cave.rooms.items()
    }


def _split_paragraphs(text: Text | None) -> list[str]:
    paragraphs = re.split(r"\n\s*\n", text.text.removeprefix("*")) if text else []
    return [collapse_whitespace(paragraph) for paragraph in paragraphs]


def _serialize_outcome(describer: CaveDescriber, outcome: Outcome) -> dict[str, object]:
    probability = format_percent(outcome.probability) if outcome.probability < 1 else ""
    is_room = outcome.destination_kind is DestinationKind.ROOM and outcome.destination != NOWHERE
    return {
        "room": outcome.destination if is_room else None,
        "text": describer.describe_destination(outcome),
        "note": ", ".join(filter(None, (probability, *list_requirements(describer.cave, outcome.conditions))))
        + describer.describe_fall_through_rules(outcome),
    }


def _serialize_move(table: ExitTable, describer: CaveDescriber, move: Move) -> dict[str, object]:
    departures = (f"Departure: {note}" for note in describer.list_departures(move.rules))
    return {
        "to": move.destination,
        "command": get_command(table, move.labels[0]),
        "odds": [hex(integer) for integer in move.probability.as_integer_ratio()],  # for BigInt
        "conditionCount": len(move.conditions),
        "note": ", ".join((*list_move_notes(describer, move), *departures)),
    }
