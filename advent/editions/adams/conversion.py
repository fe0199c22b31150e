"""Converts a database to a Cave for mapping and analysis. Actions that move the player become travel rows."""

from collections.abc import Iterator

from advent.editions.adams.analysis import DatabaseAnalysis
from advent.editions.adams.database import DIRECTIONS, TREASURE_PREFIX, Database, ItemRecord
from advent.model.cave import FIXED, MOVABLE, Cave, Item, Room, Text
from advent.model.landmarks import Landmarks
from advent.model.travel import ALWAYS, ANY_MOTION, DestinationKind, OpaqueCondition, TravelRule
from advent.model.vocabulary import Vocabulary, Word, WordKind

_FIRST_MOTION = ANY_MOTION + 1


def convert_to_cave(database: Database, path: str, file_text: str, edition: str) -> Cave:
    analysis = DatabaseAnalysis(database)
    motions = {direction.upper(): number for number, direction in enumerate(DIRECTIONS, _FIRST_MOTION)}
    rows = (*_build_compass_rows(database), *_build_action_rows(analysis, motions))
    words = (
        *(Word(spelling, WordKind.MOTION, motion, 1) for spelling, motion in motions.items()),
        *_build_words(analysis),
    )
    rooms = {number: Room(number, Text(room.text, room.line)) for number, room in enumerate(database.rooms[1:], 1)}
    items = {number: _convert_item(number, item) for number, item in enumerate(database.items) if item.name}
    messages = {number: Text(*database.messages[number]) for number in analysis.list_printed_messages()}
    landmarks = Landmarks(start=database.start)
    return Cave(
        path,
        file_text,
        edition,
        frozendict(rooms),
        rows,
        Vocabulary(words),
        frozendict(items),
        frozendict(messages),
        landmarks=landmarks,
        program=analysis,
        unknown_features=frozenset({"light"}),  # darkness is a flag that actions set, not a property of a room
    )


def _build_compass_rows(database: Database) -> Iterator[TravelRule]:
    for number, room in enumerate(database.rooms[1:], 1):
        for motion, (direction, destination) in enumerate(zip(DIRECTIONS, room.exits, strict=True), _FIRST_MOTION):
            if destination:
                yield TravelRule(
                    number,
                    (motion,),
                    ALWAYS,
                    DestinationKind.ROOM,
                    destination,
                    room.line,
                    f"{direction.lower()} {destination}",
                )


def _build_action_rows(analysis: DatabaseAnalysis, motions: dict[str, int]) -> Iterator[TravelRule]:
    """Add each command that moves the player to `motions`, and yield its rows. The last is unconditional."""
    for (room, command), outcomes in analysis.build_exits().items():
        motion = motions.setdefault(command, _FIRST_MOTION + len(motions))
        for action, conditions, destination_kind, destination in (
            [*outcomes, (outcomes[-1][0], [], DestinationKind.MESSAGE, 0)] if outcomes else ()
        ):
            condition = (
                OpaqueCondition(" and ".join(map(analysis.format_instruction, conditions))) if conditions else ALWAYS
            )
            yield TravelRule(
                room,
                (motion,),
                condition,
                destination_kind,
                destination,
                action.line,
                f"action {analysis.format_command(action)}",
            )
            if not conditions:
                break


def _build_words(analysis: DatabaseAnalysis) -> Iterator[Word]:
    database = analysis.database
    for kind, entries in (WordKind.VERB, database.verbs), (WordKind.OTHER, database.nouns):
        numbers = database.index_words(entries)
        for index, entry in enumerate(entries[1:], 1):
            if (text := analysis.get_word(entries, index)).strip("."):
                yield Word(text, kind, numbers.get(database.truncate_word(text), 0), entry.line)


def _convert_item(number: int, item: ItemRecord) -> Item:
    text, second_location = Text(item.name, item.line), FIXED if item.word is None else MOVABLE
    return Item(
        number, text, (text,), item.location, second_location, item.name.startswith(TREASURE_PREFIX), line=item.line
    )
