"""The words and commands that a vocabulary offers to a program that plays."""

from collections.abc import Container, Iterable, Mapping

from advent.engine.rules import WordLists
from advent.model.travel import ANY_MOTION, Exits, TravelStep
from advent.model.vocabulary import Word, WordKind

_PREFERRED = {"TAKE", "DROP", "OPEN", "KILL", "ON", "OFF", "UP", "DOWN", "IN", "OUT", "NORTH", "SOUTH", "EAST", "WEST"}
_DIRECTIONS = {"north", "south", "east", "west", "ne", "nw", "se", "sw", "up", "down"}


def map_canonical_words(words: Iterable[Word]) -> dict[WordKind, dict[int, str]]:
    """Return one spelling for each meaning, by kind and number: a conventional one, or else the first."""
    spellings: dict[WordKind, dict[int, str]] = {kind: {} for kind in WordKind}
    for word in sorted(words, key=lambda word: (word.number, word.text not in _PREFERRED)):
        spellings[word.kind].setdefault(word.number, word.text.lower())
    return spellings


def select_canonical_words(words: Iterable[Word]) -> WordLists:
    spellings = map_canonical_words(words)
    return WordLists(*(list(spellings[kind].values()) for kind in (WordKind.MOTION, WordKind.VERB, WordKind.OBJECT)))


def list_motion_commands(spellings: Mapping[int, str], exits: Exits, intercepted: Container[int]) -> list[str]:
    """Return one word for each of a room's exits: a direction, if it has one."""
    motions = [motion for motion in (spellings if ANY_MOTION in exits else exits) if motion not in intercepted]
    words: dict[TravelStep, str] = {}
    for motion in sorted(filter(spellings.__contains__, motions), key=lambda m: spellings[m] not in _DIRECTIONS):
        words.setdefault(exits.get(motion) or exits[ANY_MOTION], spellings[motion])
    return list(words.values())
