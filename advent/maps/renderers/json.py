"""The decoded map as JSON."""

import json
from collections.abc import Iterator, Mapping, Sequence

from advent.analysis.descriptions import CaveDescriber, get_room_formatter, list_room_flags
from advent.analysis.exits import ConditionResult, Exit, ExitTable, Outcome
from advent.analysis.items import group_items_by_room
from advent.analysis.rule_exits import list_effective_exits
from advent.maps.sections import SECTIONS, Section, itemize_max_score, select_hints, select_items
from advent.model.cave import Cave, Item, Text
from advent.model.travel import Carrying, NotInState, Present, Wearing
from advent.model.vocabulary import WordKind
lazy from advent.analysis.departures import describe_room_departures


def render_json(
    table: ExitTable, rooms: Sequence[int] = (), sections: Sequence[Section] = SECTIONS, is_hexadecimal: bool = False
) -> str:
    """An empty `rooms` selects all. In a whole report, `rooms` filters only the section of rooms."""
    cave, describer = table.cave, CaveDescriber(table.cave, get_room_formatter(is_hexadecimal))
    document: dict[str, object] = {
        "edition": cave.edition,
        "counts": {
            "rooms": sum(room.long is not None for room in cave.rooms.values()),
            "travel_rows": _count_travel_rows(table),
            "words": len(cave.vocabulary),
        },
        "unknown_features": sorted(cave.unknown_features),
    }
    for section in sections:
        section_rooms = rooms if section is Section.ROOMS or len(sections) == 1 else ()
        value = None if section.is_unknown(cave) else _encode_section(table, section, section_rooms, describer)
        document[section.replace("-", "_")] = value
    if sections == SECTIONS:
        document["global_moves"] = table.spec.describe_global_moves(cave)
    return json.dumps(document, ensure_ascii=False) + "\n"


def _count_travel_rows(table: ExitTable) -> int:
    """Return the number of lines in the travel table or, if the file has no such table, the number of exits."""
    if table.spec.derives_travel_rules:
        return sum(map(len, table.exits.values()))
    return len({rule.line for rule in table.cave.travel_rules})


def _encode_section(table: ExitTable, section: Section, rooms: Sequence[int], describer: CaveDescriber) -> object:
    cave = table.cave
    match section:
        case Section.ROOMS:
            return list(_encode_rooms(table, rooms, describer))
        case Section.WORDS:
            return [
                {"word": word.text, "kind": word.kind.name.lower(), "number": word.number}
                | {"code": word.file_code, "line": word.line}
                for word in cave.vocabulary
            ]
        case Section.OBJECTS:
            return [_encode_item(item, describer) for item in select_items(cave, rooms)]
        case Section.LOCATIONS:
            return [_encode_location(item, describer) for item in select_items(cave, rooms)]
        case Section.MESSAGES:
            return _encode_messages(cave.messages)
        case Section.HINTS:
            return [_encode_hint(cave, number, hint_rooms) for number, hint_rooms in select_hints(cave, rooms).items()]
        case Section.SCORE:
            terms = itemize_max_score(cave) or {}
            return {
                "maximum": sum(terms.values()),
                "terms": [{"name": name, "points": points} for name, points in terms.items()],
            }
        case Section.RANKS:
            return [
                {"top_score": rank.top_score, "text": rank.text.text, "line": rank.text.line} for rank in cave.ranks
            ]
        case Section.VERB_DEFAULTS:
            return [
                {"verb": verb, "words": cave.vocabulary.get_spellings(WordKind.VERB, verb)}
                | _encode_message(cave, message)
                for verb, message in cave.verb_defaults.items()
            ]
        case Section.TURN_PENALTIES:
            return [
                {"turns": penalty.turns, "points": penalty.points, "text": penalty.text.text, "line": penalty.text.line}
                for penalty in cave.penalties
            ]
        case Section.WIZARD_MESSAGES:
            return _encode_messages(cave.wizard_messages)


def _encode_messages(messages: Mapping[int, Text]) -> dict[int, str]:
    return {number: message.text for number, message in messages.items()}


def _encode_message(cave: Cave, number: int) -> dict[str, object]:
    text = cave.messages.get(number)
    return {"message": number, "text": text and text.text}


def _encode_hint(cave: Cave, number: int, rooms: list[int]) -> dict[str, object]:
    hint = cave.hints[number]
    return {
        "id": number,
        "turns": hint.turns,
        "cost": hint.cost,
        "rooms": rooms,
        "question": _encode_message(cave, hint.question),
        "answer": _encode_message(cave, hint.answer),
        "line": hint.line,
    }


def _encode_item(item: Item, describer: CaveDescriber) -> dict[str, object]:
    return {
        "id": item.number,
        "name": describer.describe_item(item.number),
        "states": [text and text.text for text in item.states],
        "treasure": None if "treasures" in describer.cave.unknown_features else item.is_treasure,
    }


def _encode_location(item: Item, describer: CaveDescriber) -> dict[str, object]:
    return {
        "object": item.number,
        "rooms": [room for room in (item.location, item.second_location) if room > 0],
        "container": item.container or None,
        "fixed": bool(item.second_location),
        "text": describer.describe_location(item),
        "line": item.line or None,
    }


def _encode_rooms(table: ExitTable, rooms: Sequence[int], describer: CaveDescriber) -> Iterator[dict[str, object]]:
    cave, items_by_room, departures = table.cave, group_items_by_room(table.cave), describe_room_departures(table)
    for number in rooms or cave.rooms:
        room = cave.rooms[number]
        yield {
            "id": number,
            "label": describer.format_room_number(number),
            "name": describer.room_names[number],
            "long": room.long and room.long.text,
            "short": room.short and room.short.text,
            "flags": list_room_flags(room, cave.unknown_features),
            "objects": items_by_room.get(number, []),
            "exits": [_encode_exit(room_exit, describer) for room_exit in list_effective_exits(table)[number]],
            "departures": [departures[number]] if number in departures else [],
        }


def _encode_exit(room_exit: Exit, describer: CaveDescriber) -> dict[str, object]:
    return {
        "words": room_exit.words,
        "outcomes": [_encode_outcome(outcome, describer) for outcome in room_exit.outcomes],
        "departures": describer.list_exit_departures(room_exit),
    }


def _encode_outcome(outcome: Outcome, describer: CaveDescriber) -> dict[str, object]:
    fall_through_lines = [rule.line for rule in outcome.fall_through_rules]
    return {
        "kind": outcome.destination_kind,
        "to": outcome.destination,
        "probability": float(outcome.probability),
        "when": [
            _encode_condition(result) | {"text": describer.describe_condition(result)} for result in outcome.conditions
        ],
        "lines": [rule.line for rule in outcome.rules],
        **({"fall_through_lines": fall_through_lines} if fall_through_lines else {}),
        **({"rule_line": outcome.cave_rule.line} if outcome.cave_rule else {}),
    }


def _encode_condition(result: ConditionResult) -> dict[str, object]:
    match result.condition:
        case Carrying(item):
            return {"test": "carrying", "object": item, "holds": result.is_satisfied}
        case Wearing(item):
            return {"test": "wearing", "object": item, "holds": result.is_satisfied}
        case Present(item):
            return {"test": "present", "object": item, "holds": result.is_satisfied}
        case NotInState(item, state):
            return {"test": "state", "object": item, "state": state, "holds": not result.is_satisfied}
    return {"test": "other", "holds": result.is_satisfied}
