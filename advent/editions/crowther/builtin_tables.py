"""Completes a Crowther file with the tables that his program keeps in its code."""

from collections.abc import Iterable, Iterator, Mapping

import attrs

from advent.editions.crowther.constants import FISSURE, GRATE, NUGGET, SNAKE
from advent.formats.sectioned.travel_encoding import RawTravelRecord
from advent.model.cave import FIXED, MOVABLE, Item, Room, Text
from advent.model.travel import ALWAYS, NOWHERE, Carrying, Chance, Condition, DestinationKind, NotInState, TravelRule
from advent.model.vocabulary import Vocabulary, WordKind

CRAWLED_AROUND = 56
FIRST_ROUTINE = 300
UNREACHED_ROUTINE = 314  # he wrote its code, but left it out of the jump table

_LIT_ROOMS = range(1, 11)
_FORCED_ROOMS = (16, 20, 21, 22, 23, 24, 25, 26, 31, 32, 79)
_ITEM_LOCATIONS = dict(enumerate((3, 3, 8, 10, 11, 14, 13, 9, 15, 18, 19, 17, 27, 28, 29, 30, 0, 0, 3, 3), 1))
_FIXED_ITEMS = (3, 6, 8, 9, 11, 12)
_TREASURES = (10, 13, 14, 15, 16)
_EARLY_MESSAGES = dict(enumerate((50, 51, 64, 66, 67, 68, 69, 49, 79), 1))

_GRATE_OPEN, _SNAKE_GONE = NotInState(GRATE, 0), NotInState(SNAKE, 0)

# Each coded destination as rules of (condition, room, message), in the order of his random draws.
_ROUTINES: dict[int, list[tuple[Condition, int, int]]] = {
    300: [(Chance(50), 6, 0), (ALWAYS, 5, 0)],
    301: [(_GRATE_OPEN, 9, 0), (ALWAYS, 23, 0)],
    302: [(_GRATE_OPEN, 8, 0), (ALWAYS, 9, 0)],
    303: [(Carrying(NUGGET), 20, 0), (ALWAYS, 15, 0)],
    304: [(Carrying(NUGGET), 22, 0), (ALWAYS, 14, 0)],
    306: [(NotInState(FISSURE, 0), 27, 0), (ALWAYS, 31, 0)],
    307: [(_SNAKE_GONE, 28, 0), (ALWAYS, 32, 0)],
    308: [(_SNAKE_GONE, 29, 0), (ALWAYS, 32, 0)],
    309: [(_SNAKE_GONE, 30, 0), (ALWAYS, 32, 0)],
    310: [(_GRATE_OPEN, 8, 0), (ALWAYS, 9, 0)],
    311: [(Chance(20), 68, 0), (ALWAYS, 65, CRAWLED_AROUND)],
    312: [(Chance(80, passes_high=True), 65, CRAWLED_AROUND), (Chance(50), 39, 0), (ALWAYS, 70, 0)],
    313: [(Chance(60, passes_high=True), 66, CRAWLED_AROUND), (Chance(25), 71, 0), (ALWAYS, 72, 0)],
    314: [(Chance(20), 77, 0), (ALWAYS, 66, CRAWLED_AROUND)],
}


def decode_travel_rules(records: Iterable[RawTravelRecord]) -> Iterator[TravelRule]:
    for room, motions, (_, code), line_number, source in records:
        if code not in _ROUTINES:
            kind = DestinationKind.ROOM if code < FIRST_ROUTINE else DestinationKind.SPECIAL
            yield TravelRule(room, motions, ALWAYS, kind, code, line_number, source)
        for condition, destination, message in _ROUTINES.get(code, ()):
            if message and destination == room:
                yield TravelRule(room, motions, condition, DestinationKind.MESSAGE, message, line_number, source, code)
            else:
                yield TravelRule(
                    room, motions, condition, DestinationKind.ROOM, destination, line_number, source, code, message
                )


def build_room(number: int, long: Text | None = None, short: Text | None = None) -> Room:
    return Room(number, long, short, is_lit=number in _LIT_ROOMS, is_forced=number in _FORCED_ROOMS)


def build_items(texts: Mapping[int, Text]) -> dict[int, Item]:
    """Text n describes item n in state 0, text 100+n in state 1, and text 200+n in both."""
    states: dict[int, list[Text | None]] = {number: [None, None] for number in _ITEM_LOCATIONS}
    for key, text in texts.items():
        state_code, number = divmod(key, 100)
        for state in (state_code,) if state_code < 2 else (0, 1):
            states.setdefault(number, [None, None])[state] = text
    return {
        number: Item(
            number,
            states=tuple(state_texts),
            location=_ITEM_LOCATIONS.get(number, NOWHERE),
            second_location=FIXED if number in _FIXED_ITEMS else MOVABLE,
            is_treasure=number in _TREASURES,
        )
        for number, state_texts in sorted(states.items())
    }


def renumber_message_words(words: Vocabulary) -> Vocabulary:
    """Until late March 1977, message words were numbered from 1 and indexed a table in the program."""
    if any(word.kind is WordKind.MESSAGE and word.number not in _EARLY_MESSAGES for word in words):
        return words
    return Vocabulary(
        attrs.evolve(word, number=_EARLY_MESSAGES[word.number], original_code=word.code)
        if word.kind is WordKind.MESSAGE
        else word
        for word in words
    )
