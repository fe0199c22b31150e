"""The text report."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from textwrap import indent

from advent import a5
from advent.analysis.descriptions import (
    CaveDescriber,
    describe_unknown_features,
    get_room_formatter,
    list_room_flags,
)
from advent.analysis.exits import ExitTable
from advent.analysis.items import group_items_by_room
from advent.analysis.phrases import collapse_whitespace
from advent.analysis.rule_exits import list_effective_exits
from advent.maps.renderers import text_tables
from advent.maps.sections import SECTIONS, Section, select_items
from advent.model.cave import Cave
from advent.model.travel import TravelRule, group_by_room
from advent.model.vocabulary import Word
lazy from advent.analysis.departures import describe_room_departures

_HEADINGS = frozendict(
    {
        Section.LOCATIONS: "Object locations",
        Section.SCORE: "Maximum score",
        Section.RANKS: "Ranks, by top score",
        Section.TURN_PENALTIES: "Turn penalties, by turn",
    }
)


def render_text(
    table: ExitTable, rooms: Sequence[int] = (), sections: Sequence[Section] = SECTIONS, is_hexadecimal: bool = False
) -> str:
    """An empty `rooms` selects all. A section with no entries is omitted, unless it is unknown or the only one."""
    cave, describer = table.cave, CaveDescriber(table.cave, get_room_formatter(is_hexadecimal))
    if rooms and sections == SECTIONS:
        sections = [Section.ROOMS]
    blocks = [note] if sections == SECTIONS and (note := describe_unknown_features(cave)) else []
    for section in sections:
        heading = _HEADINGS.get(section, section.replace("-", " ").capitalize())
        if section.is_unknown(cave):
            cause = "this game cannot be played" if section is Section.SCORE else "not decoded for this edition"
            blocks.append(f"{heading}\n  unknown: {cause}")
        elif section_blocks := _render_section(table, section, heading, rooms, describer):
            blocks += section_blocks
        elif len(sections) == 1:
            blocks.append(f"{heading}\n  none in {'these rooms' if rooms else 'the file'}")
    if sections == SECTIONS and (global_moves := table.spec.describe_global_moves(cave)):
        blocks.append("\n  ".join(["Moves that belong to no one room", *global_moves]))
    return "\n\n".join(blocks) + "\n"


def _render_section(
    table: ExitTable, section: Section, heading: str, rooms: Sequence[int], describer: CaveDescriber
) -> list[str]:
    cave = table.cave
    match section:
        case Section.ROOMS:
            return list(render_room_reports(table, rooms or cave.rooms, describer).values())
        case Section.WORDS:
            return list(_render_words(cave, table.spec.has_a5_codes))
        case Section.OBJECTS:
            return list(_render_items(describer, rooms))
        case Section.LOCATIONS:
            entries = text_tables.render_locations(describer, rooms)
        case Section.MESSAGES:
            entries = text_tables.render_messages(cave.messages)
        case Section.HINTS:
            entries = text_tables.render_hints(describer, rooms)
        case Section.SCORE:
            entries = text_tables.render_score(cave)
        case Section.RANKS:
            entries = text_tables.render_ranks(cave)
        case Section.VERB_DEFAULTS:
            entries = text_tables.render_verb_defaults(cave)
        case Section.TURN_PENALTIES:
            entries = text_tables.render_penalties(cave)
        case Section.WIZARD_MESSAGES:
            entries = text_tables.render_messages(cave.wizard_messages)
    lines = list(entries)
    return ["\n  ".join([heading, *lines])] if lines else []


def render_room_reports(table: ExitTable, rooms: Iterable[int], describer: CaveDescriber) -> dict[int, str]:
    rules, items = group_by_room(table.cave.travel_rules), group_items_by_room(table.cave)
    departures = describe_room_departures(table)
    return {
        room: "\n".join(_render_room(table, room, rules.get(room, []), items.get(room, []), describer))
        + (f"\n  Departure: {departures[room]}" if room in departures else "")
        for room in rooms
    }


def _render_room(
    table: ExitTable, number: int, rules: list[TravelRule], items: list[int], describer: CaveDescriber
) -> Iterator[str]:
    room = table.cave.rooms[number]
    flags = ", ".join(list_room_flags(room, table.cave.unknown_features))
    yield f"Room {describer.format_room_number(number)}: {describer.room_names[number]}  [{flags}]"
    if room.long:
        yield indent(room.long.text, "  | ")
    if room.short:
        yield f"  Short: {collapse_whitespace(room.short.text)}"
    if items:
        yield f"  Objects: {', '.join(f'{describer.describe_item(item)} ({item})' for item in items)}"
    used_lines = set()
    for room_exit in list_effective_exits(table)[number]:
        yield f"  {', '.join(room_exit.words) or '(any motion)'}"
        for outcome in room_exit.outcomes:
            used_lines |= {rule.line for rule in outcome.rules}
            source = f"rule at line {outcome.cave_rule.line}" if outcome.cave_rule else _format_sources(outcome.rules)
            yield f"      {describer.describe_outcome(outcome)}  [{source}]"
        if not room_exit.is_exhaustive:
            yield "      otherwise: no row is left to try"
        yield from (f"      Departure: {note}" for note in describer.list_exit_departures(room_exit))
    if unused_rules := [rule for rule in rules if rule.line not in used_lines]:
        yield f"  Taken by no word: {_format_sources(unused_rules)}"


def _format_sources(rules: Iterable[TravelRule]) -> str:
    return "; ".join(dict.fromkeys(f"line {rule.line}: {rule.source}" for rule in rules))


def _render_words(cave: Cave, has_a5_codes: bool) -> Iterator[str]:
    format_word = _format_a5_word if has_a5_codes else attrgetter("text")
    for kind, words in groupby(sorted(cave.vocabulary, key=lambda word: word.file_code), key=lambda word: word.kind):
        lines = [
            f"  {code:5}  {', '.join(map(format_word, synonyms))}"
            for code, synonyms in groupby(words, key=lambda word: word.file_code)
        ]
        yield "\n".join([f"Words: {kind.name.lower()}s", *lines])


def _format_a5_word(word: Word) -> str:
    if not word.text.isascii():
        return word.text
    return f"{word.text} ({a5.format_octal(a5.pack(a5.make_lookup_key(word.text)))})"


def _render_items(describer: CaveDescriber, rooms: Sequence[int]) -> Iterator[str]:
    are_treasures_unknown = "treasures" in describer.cave.unknown_features
    for item in select_items(describer.cave, rooms):
        treasure_flags = ["treasure unknown"] if are_treasures_unknown else ["treasure"] * item.is_treasure
        flags = [describer.describe_location(item), *["fixed"] * bool(item.second_location), *treasure_flags]
        states = [
            f"  {state}: {collapse_whitespace(text.text) or '(silent)'}"
            for state, text in enumerate(item.states)
            if text
        ]
        yield "\n".join(
            [f"Object {item.number}: {describer.describe_item(item.number)}  [{', '.join(flags)}]", *states]
        )
