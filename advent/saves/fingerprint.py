"""Computes a cave's fingerprint. The algorithm is part of the save format."""

import zlib
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from advent.errors import AdventError
from advent.model.cave import Cave, Item, Room, Text
from advent.model.travel import DestinationKind, TravelRule, group_by_room
from advent.model.vocabulary import WordKind
from advent.saves.v2 import Fingerprint

# Three checksums by room or item number. An edit rarely changes all three.
type Features = Mapping[int, tuple[str, str, str]]

# A room has its description, its exits by the descriptions of their destinations, and its exits by number offsets.
ROOM_TEXT, ROOM_EXITS, ROOM_EXIT_OFFSETS = range(3)
# An item has its first word, its texts, and the description of its initial room.
ITEM_WORD, ITEM_TEXT, ITEM_LOCATION = range(3)

_MALFORMED_MESSAGE = "invalid save: its fingerprint is malformed"


@lru_cache(maxsize=64)
def compute_fingerprint(cave: Cave) -> Fingerprint:
    rules = group_by_room(cave.travel_rules)
    rooms = {n: _get_room_features(cave, room, rules.get(n, [])) for n, room in cave.rooms.items() if room.long}
    items = {number: _get_item_features(cave, item) for number, item in cave.items.items()}
    parts = {
        "room descriptions": [(n, _list_strings(room.long, room.short)) for n, room in cave.rooms.items()],
        "travel": [rule.source for rule in cave.travel_rules],
        "words": [(word.text, word.code) for word in cave.vocabulary],
        "objects": [
            (number, _list_strings(item.name, *item.states), item.location, item.second_location)
            for number, item in cave.items.items()
        ],
        "messages": [(number, _list_strings(text)) for number, text in cave.messages.items()],
    }
    return Fingerprint(
        configuration=cave.configuration_digest,
        parts={name: _compute_checksum(content) for name, content in sorted(parts.items())},
        paths=" ".join(f"{room}:{checksum >> 8:x}" for room, checksum in _compute_path_checksums(cave, rules).items()),
        rooms=_format_features(rooms),
        items=_format_features(items),
    )


def parse_features(text: str) -> Features:
    try:
        return {int(number): (a, b, c) for number, a, b, c in (entry.split(":") for entry in text.split())}
    except ValueError:
        raise AdventError(_MALFORMED_MESSAGE) from None


def parse_paths(text: str) -> dict[int, str]:
    try:
        return {int(number): checksum for number, checksum in (entry.split(":") for entry in text.split())}
    except ValueError:
        raise AdventError(_MALFORMED_MESSAGE) from None


def _compute_path_checksums(cave: Cave, rules: Mapping[int, list[TravelRule]]) -> dict[int, int]:
    """Return, for each room that shares its text, a checksum of the shortest way to it from a room that does not.

    It tells the rooms of a maze apart, and depends on no number and on no order in the file.
    """
    texts = {number: _get_room_text(cave, number) for number, room in cave.rooms.items() if room.long}
    text_counts = Counter(texts.values())
    checksums = {room: _compute_checksum(text) for room, text in texts.items() if text_counts[text] == 1}
    queue = sorted(checksums, key=texts.__getitem__)
    for room in queue:
        for label, destination in _list_exits(cave, rules.get(room, [])):
            if destination in texts and destination not in checksums:
                checksums[destination] = _compute_checksum((checksums[room], label))
                queue.append(destination)
    return {room: checksums[room] for room in queue if text_counts[texts[room]] > 1}


def _list_exits(cave: Cave, rules: list[TravelRule]) -> list[tuple[tuple[str, int], int]]:
    """Return each exit's label and destination, sorted. A label is a word and the count of its earlier uses."""
    exits = []
    use_counts: Counter[str] = Counter()
    for rule in rules:
        if rule.destination_kind is not DestinationKind.ROOM:
            continue
        for motion in rule.motions:
            word = min(cave.vocabulary.get_spellings(WordKind.MOTION, motion), default="")
            exits.append(((word, use_counts[word]), rule.destination))
            use_counts[word] += 1
    return sorted(exits)


def _get_room_features(cave: Cave, room: Room, rules: list[TravelRule]) -> tuple[object, object, object]:
    exits = [
        ([cave.vocabulary.get_spellings(WordKind.MOTION, motion)[:1] for motion in rule.motions], rule.destination)
        for rule in rules
        if rule.destination_kind is DestinationKind.ROOM
    ]
    return (
        _get_room_text(cave, room.number),
        [(words, _get_room_text(cave, destination)) for words, destination in exits],
        [(words, destination - room.number) for words, destination in exits],
    )


def _get_item_features(cave: Cave, item: Item) -> tuple[object, object, object]:
    words = cave.vocabulary.get_spellings(WordKind.OBJECT, item.number)
    return (
        words[:1] or _list_strings(item.name),
        _list_strings(item.name, *item.states),
        _get_room_text(cave, item.location),
    )


def _get_room_text(cave: Cave, number: int) -> str:
    return _list_strings(cave.rooms[number].long)[0].casefold() if number in cave.rooms else ""


def _list_strings(*texts: Text | None) -> list[str]:
    return [" ".join(text.text.split()) if text else "" for text in texts]


def _compute_checksum(content: object) -> int:
    return zlib.crc32(ascii(content).encode())


def _format_features(features: Mapping[int, tuple[object, object, object]]) -> str:
    return " ".join(
        f"{number}:{_compute_checksum(a) >> 8:x}:{_compute_checksum(b) >> 8:x}:{_compute_checksum(c) >> 16:x}"
        for number, (a, b, c) in features.items()
    )
