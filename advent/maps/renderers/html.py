"""The SVG map as one self-contained web page, with search, each room's decoded exits, and routes."""

import json
import re
from collections.abc import Set
from importlib.resources import files
from string import Template

from advent.analysis.descriptions import CaveDescriber, format_percent, list_room_flags
from advent.analysis.directions import get_label_rank, get_motion_labels
from advent.analysis.exits import Exit, ExitTable, Outcome
from advent.analysis.items import group_items_by_room, list_placements
from advent.analysis.names import get_title, list_requirements
from advent.analysis.phrases import collapse_whitespace
from advent.analysis.routes.moves import RouteStep, build_route_graph
from advent.analysis.routes.report import list_step_notes
from advent.analysis.routes.resources import Resource
from advent.analysis.routes.search import find_contested_resources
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
    contested_resources = find_contested_resources(graph)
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
            "moves": [_serialize_step(describer, step, contested_resources) for step in graph.get(number, ())],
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


def _serialize_step(describer: CaveDescriber, step: RouteStep, contested_resources: Set[Resource]) -> dict[str, object]:
    departures = [f"Departure: {note}" for note in describer.list_departures(step.move.rules)]
    needs, loses = (
        sorted(f"{resource.kind} {resource.item}" for resource in resources & contested_resources)
        for resources in (step.needed_resources, step.lost_resources)
    )
    serialized_step = {
        "to": step.move.destination,
        "command": step.command,
        "odds": [hex(integer) for integer in step.move.probability.as_integer_ratio()],  # for BigInt
        "canKill": step.can_kill,
        "conditionCount": len(step.move.conditions),
        "needs": needs,
        "loses": loses,
        "note": ", ".join([*list_step_notes(describer, step, has_conflict=False), *departures]),
    }
    if needs:
        serialized_step["conflictNote"] = ", ".join([*list_step_notes(describer, step, has_conflict=True), *departures])
    return serialized_step
