"""The names and locations of items."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from advent.analysis.phrases import collapse_whitespace, select_english_text
from advent.editions.references import Placement, StateChange
from advent.editions.registry import get_spec
from advent.model.cave import FIXED, Cave, Text
from advent.model.travel import NOWHERE
from advent.model.vocabulary import WordKind


def name_item(cave: Cave, number: int) -> str:
    """Return the item's inventory text or, if that has no letters, its first word in full."""
    item = cave.items.get(number)
    line = select_english_text(item.name.text.replace("\n", "\n>")).split(">") if item and item.name else []
    name = collapse_whitespace(next(filter(None, line), "").partition("(")[0].replace("*", ""))
    if not any(map(str.isalpha, name)):
        name = _complete_word(cave, number) or _name_duplicate_item(cave, number)
    return (name.lower() if name.isupper() else name) or f"object {number}"


def _complete_word(cave: Cave, number: int) -> str:
    """The vocabulary truncates words, so find the whole word in the item's texts, or else in the cave's."""
    spelling = next(iter(cave.vocabulary.get_spellings(WordKind.OBJECT, number)), "")
    if len(spelling) < get_spec(cave).word_length:
        return spelling
    own_words = _count_words(cave.items[number].states if number in cave.items else ())
    for counts in own_words, _count_cave_words(cave):
        if words := [word for word in counts if word.startswith(spelling.lower())]:
            return max(words, key=counts.__getitem__)
    return spelling


def _name_duplicate_item(cave: Cave, number: int) -> str:
    """An item without a word, such as the far side of a door, takes the word of an item that its texts mention."""
    words = _count_words(cave.items[number].states if number in cave.items else ())
    item_words = {word.text.lower() for word in cave.vocabulary if word.kind is WordKind.OBJECT} if words else set()
    return next((word for word in words if word in item_words), "")


def _count_words(texts: Iterable[Text | None]) -> Counter[str]:
    return Counter(word for text in texts if text for word in re.findall(r"\w+", text.text.lower()))


@lru_cache(maxsize=16)
def _count_cave_words(cave: Cave) -> Counter[str]:
    return _count_words(cave.list_texts())


@lru_cache(maxsize=16)
def list_effects(cave: Cave) -> tuple[Placement | StateChange, ...]:
    """Return what the rules are known to do to items before the cave closes."""
    rules = get_spec(cave).describe_rules(cave)
    return tuple(effect for effect in rules.effects if not effect.is_closing) if rules else ()


def group_items_by_room(cave: Cave) -> dict[int, list[int]]:
    """Return the items that are in each room when the game starts."""
    items_by_room: dict[int, list[int]] = {}
    for item in cave.items.values():
        for room in {item.location, item.second_location} - {NOWHERE, FIXED}:
            items_by_room.setdefault(room, []).append(item.number)
    return items_by_room


def list_placements(cave: Cave) -> list[Placement]:
    """Return the effects that put an item that starts out of play into a known room, one per item and room."""
    placements = {
        (effect.item, effect.room): effect
        for effect in reversed(list_effects(cave))
        if isinstance(effect, Placement) and effect.room != NOWHERE and effect.room in cave.rooms
        if (item := cave.items.get(effect.item)) and item.location == NOWHERE and not item.container
    }
    return [*reversed(placements.values())]


def locate_items(cave: Cave) -> dict[int, list[int]]:
    """Return the items by room: those that start there, then those that the rules bring into play there."""
    items_by_room = group_items_by_room(cave)
    for placement in list_placements(cave):
        if not _is_message_only(cave, placement.item):
            items_by_room.setdefault(placement.room or NOWHERE, []).append(placement.item)
    return items_by_room


def _is_message_only(cave: Cave, number: int) -> bool:
    """Return whether the item has no inventory text and only the words of an earlier item, as the phony troll does."""
    item, spellings = cave.items[number], {*cave.vocabulary.get_spellings(WordKind.OBJECT, number)}
    if item.is_treasure or not (spellings and item.name and item.name.text.startswith("*")):
        return False
    return spellings <= {word.text for word in cave.vocabulary if word.kind is WordKind.OBJECT and word.number < number}
