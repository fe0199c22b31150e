"""Finds the word, object, message or room that a command-line argument names."""

from collections.abc import Callable, Iterable, Mapping
from heapq import nsmallest
lazy from difflib import get_close_matches

from advent.analysis.descriptions import CaveDescriber
from advent.analysis.phrases import collapse_whitespace
from advent.analysis.room_search import find_room
from advent.editions.references import Reference
from advent.editions.registry import get_spec
from advent.errors import AdventError
from advent.model.cave import Cave, Text
from advent.model.vocabulary import Word, WordKind

SUGGESTION_COUNT = 3
MAX_CHOICE_COUNT = 12


def match_words(cave: Cave, query: str) -> list[Word]:
    """Return the entries that the edition's parser does not distinguish from `query`."""
    return get_spec(cave).match_words(cave, collapse_whitespace(query).upper())


def find_words(cave: Cave, query: str) -> list[Word]:
    if words := match_words(cave, query):
        return words
    spellings = {word.text for word in cave.vocabulary}
    text = query.upper()[: max(map(len, spellings), default=0)]
    raise _make_miss_error(cave, f"word {query!r}", get_close_matches(text, spellings, SUGGESTION_COUNT, 0))


def find_item(describer: CaveDescriber, query: str, rule_references: Iterable[Reference]) -> int:
    """Match `query` against numbers, then words, then names, then all texts."""
    cave, key = describer.cave, _normalize_text(query)
    numbers = {*cave.items, *(word.number for word in cave.vocabulary if word.kind is WordKind.OBJECT)}
    names = {number: describer.describe_item(number) for number in sorted(numbers)}

    def describe_item(number: int) -> str:
        return f"object {number} ({names[number]})"

    if (number := _parse_number(query)) is not None:
        return _validate_number(cave, "object", number, numbers, describe_item)
    meanings = [(word.kind, word.number) for word in match_words(cave, query)] if " " not in key else []
    named_items = [number for kind, number in meanings if kind is WordKind.OBJECT][:1]  # the parser takes the first
    named_items += [
        target[1]
        for reference in rule_references
        if reference.kind == "vocabulary" and reference.targets[0] in meanings
        for target in reference.targets[1:]
        if isinstance(target, tuple)
    ]
    texts = {number: _join_texts([item.name, *item.states]) for number, item in cave.items.items()}
    matches = (
        [number for number in named_items if number in names]
        or [number for number, name in names.items() if key == name.casefold()]
        or [number for number, name in names.items() if key in name.casefold()]
        or [number for number, text in texts.items() if key in text]
    )
    spellings = {word.text: word.number for word in cave.vocabulary if word.kind is WordKind.OBJECT}
    candidates = {name: number for number, name in names.items()} | spellings
    return _select_match(cave, "object", query, matches, candidates, describe_item)


def find_message(describer: CaveDescriber, query: str, rule_references: Iterable[Reference]) -> int:
    """Match `query` against numbers, then texts. A number is valid if a rule or a row names it."""
    cave, key = describer.cave, _normalize_text(query)
    if (number := _parse_number(query)) is not None:
        is_used = any((WordKind.MESSAGE, number) in reference.targets for reference in rule_references)
        return (
            number if is_used else _validate_number(cave, "message", number, cave.messages, describer.describe_message)
        )
    texts = {number: _join_texts([text]) for number, text in cave.messages.items()}
    matches = [number for number, text in texts.items() if key == text]
    matches = matches or [number for number, text in texts.items() if key in text]
    candidates = {text[: len(key) + 10]: number for number, text in texts.items()}
    return _select_match(cave, "message", query, matches, candidates, describer.describe_message)


def find_named_room(describer: CaveDescriber, query: str) -> int:
    """Match `query` as `advent map --room` does, and suggest the nearest rooms if none matches."""
    cave, key = describer.cave, _normalize_text(query)
    if (number := _parse_number(query)) is not None:
        return _validate_number(cave, "room", number, cave.rooms, describer.describe_room)
    names = describer.room_names
    if any(key in f"{names[n].casefold()} {_join_texts([room.short, room.long])}" for n, room in cave.rooms.items()):
        return find_room(cave, query)
    return _select_match(cave, "room", query, [], {name: n for n, name in names.items()}, describer.describe_room)


def _normalize_text(text: str) -> str:
    return collapse_whitespace(text).casefold()


def _join_texts(texts: Iterable[Text | None]) -> str:
    return _normalize_text(" ".join(text.text for text in texts if text))


def _parse_number(query: str) -> int | None:
    try:
        return int(query)
    except ValueError:
        return None


def _validate_number(cave: Cave, noun: str, number: int, numbers: Iterable[int], describe: Callable[[int], str]) -> int:
    nearest_numbers = nsmallest(SUGGESTION_COUNT, numbers, key=lambda other: abs(other - number))
    if number not in nearest_numbers:
        raise _make_miss_error(cave, f"{noun} {number}", [*map(describe, nearest_numbers)])
    return number


def _select_match(
    cave: Cave, noun: str, query: str, matches: list[int], candidates: Mapping[str, int], describe: Callable[[int], str]
) -> int:
    """Return the only one of `matches`. If there is none, the error names the `candidates` nearest to `query`."""
    if not matches:
        numbers = {name.casefold(): number for name, number in candidates.items()}
        nearest_names = get_close_matches(_normalize_text(query)[:100], numbers, SUGGESTION_COUNT, 0)
        suggestions = dict.fromkeys(describe(numbers[name]) for name in nearest_names)
        raise _make_miss_error(cave, f"{noun} {query!r}", [*suggestions])
    if len(matches) > 1:
        choices = ", ".join(map(describe, matches[:MAX_CHOICE_COUNT])) + ", ..." * (len(matches) > MAX_CHOICE_COUNT)
        raise AdventError(f"{cave.path}: {query!r} matches several {noun}s; give the number of one: {choices}")
    return matches[0]


def _make_miss_error(cave: Cave, subject: str, suggestions: list[str]) -> AdventError:
    return AdventError(
        f"{cave.path}: there is no {subject}" + f"; nearest: {', '.join(suggestions)}" * bool(suggestions)
    )
