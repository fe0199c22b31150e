"""The names that maps and reports give to a game, its rooms, its items and what opens its passages."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from advent import catalog
from advent.analysis.exits import LIT, ConditionResult
from advent.analysis.items import list_effects, locate_items, name_item
from advent.analysis.openings import INITIAL_STATE
from advent.analysis.phrases import (
    MAX_PHRASE_LENGTH,
    convert_to_title_case,
    name_description,
    remove_locative,
    select_english_text,
    shorten_phrase,
)
from advent.editions.references import StateChange
from advent.model.cave import Cave, Room
from advent.model.travel import NOWHERE, Carrying, DestinationKind, NotInState, OpaqueCondition, Present, Wearing

__all__ = ["describe_opening", "get_title", "locate_items", "name_description", "name_item", "name_rooms"]

MAX_NAME_LENGTH = 42  # with a qualifier
MAX_REQUIREMENT_COUNT = 3  # that an opening lists
MAX_ITEM_LENGTH = 18

_WELCOME = re.compile(r"\bwelcome to (.{3,80}?)(?:[!.]| by |$)", re.IGNORECASE)
_SERIES_INDEX = re.compile(r"^\d{1,2}_(?=[^\W\d])")  # as in 6_circus.dat
_MAZE_QUALIFIER = re.compile(r"\bmaze\b[^.]{0,60}, all (\w{1,20})", re.IGNORECASE)
_ACTION_CONDITION = re.compile(r'(?P<negation>!?)(?P<test>carried|here|present|accessible) "(?P<item>.*)"', re.DOTALL)


def get_title(cave: Cave) -> str:
    """Return the author's title, or else the catalog's, the one in the game's welcome, or the file's name."""
    if cave.map_settings.title:
        return cave.map_settings.title
    for game in catalog.BUNDLED.values():
        if Path(cave.path) == catalog.DATA_DIRECTORY / game.file_name:
            return re.split(r",| \(", game.title)[0]
    for message in cave.messages.values():
        if match := _WELCOME.search(select_english_text(message.text)):
            quotation = re.search(r'"(.+?)(?:"|$)', match[1])
            return convert_to_title_case((quotation[1] if quotation else match[1]).strip(' ,:"*'))
    stem = _SERIES_INDEX.sub("", Path(cave.path).stem)
    return convert_to_title_case(re.sub(r"[-_]+", " ", stem))


def name_rooms(cave: Cave, format_room_number: Callable[[int], str] = str) -> Mapping[int, str]:
    """Return a name for every room. Those of unforced rooms are distinct, unless the author's names repeat."""
    names, ambiguous_rooms = _derive_names(cave)
    numbered_names = {number: "Room" for number, name in names.items() if name == f"Room {number}"}
    numbered_names |= {number: names[number] for number in ambiguous_rooms}
    return {**names, **{number: f"{name} {format_room_number(number)}" for number, name in numbered_names.items()}}


@lru_cache(maxsize=16)
def _derive_names(cave: Cave) -> tuple[Mapping[int, str], tuple[int, ...]]:
    """Return the names, and the rooms that only their numbers distinguish."""
    base_names = _derive_base_names(cave) | dict(cave.map_settings.names)
    names = dict(base_names)
    stops = [number for number, room in cave.rooms.items() if not room.is_forced]
    base_counts = Counter(base_names[number] for number in stops)
    pending = [number for number in stops if base_counts[names[number]] > 1 and number not in cave.map_settings.names]
    if not pending:
        return frozendict(names), ()
    items_by_room, neighbors = locate_items(cave), _find_neighbors(cave)

    def list_long_names(number: int) -> Iterator[str]:
        text = cave.rooms[number].long
        if text and base_names[number] in (name := name_description(text.text, MAX_NAME_LENGTH)):
            yield name

    def list_item_names(number: int) -> Iterator[str]:
        items = [cave.items[item] for item in items_by_room.get(number, ())]
        for item in sorted(items, key=lambda item: not item.is_treasure):
            item_name = convert_to_title_case(_abbreviate_item(name_item(cave, item.number)))
            if (item.is_treasure or item.location != NOWHERE) and item_name not in base_names[number]:
                yield _qualify_name(base_names[number], "with", item_name)

    def list_neighbor_names(number: int) -> Iterator[str]:
        for neighbor in neighbors.get(number, ()):
            if base_counts[name := base_names[neighbor]] == 1 and "Maze" not in name:
                is_short = len(f"{base_names[number]} near {name}") <= MAX_PHRASE_LENGTH
                yield _qualify_name(base_names[number], "near", name if is_short else remove_locative(name))

    for list_candidates in list_long_names, list_item_names, list_neighbor_names:
        pending = _assign_distinct_names(names, pending, list_candidates)
    return frozendict(names), tuple(pending)


def _derive_base_names(cave: Cave) -> dict[int, str]:
    """A text that several rooms of a maze share is reduced to what distinguishes that maze, as in "All-Alike Maze"."""
    names = {number: name_room(room) for number, room in cave.rooms.items()}
    texts = {number: select_english_text(room.long.text) for number, room in cave.rooms.items() if room.long}
    text_counts = Counter(texts.values())
    for number, text in texts.items():
        if text_counts[text] > 1 and (match := _MAZE_QUALIFIER.search(text)):
            names[number] = convert_to_title_case(f"all-{match[1]} maze")
    return names


def name_room(room: Room) -> str:
    """Return the name that the descriptions of `room` give, which other rooms may share."""
    names = (name_description(text.text) for text in (room.short, room.long) if text)
    return next(filter(None, names), f"Room {room.number}")


def _assign_distinct_names(
    names: dict[int, str], rooms: list[int], list_candidates: Callable[[int], Iterable[str]]
) -> list[int]:
    """Give each of `rooms` its first candidate that fits no other room, and return the rooms that have none."""
    candidates = {room: dict.fromkeys(list_candidates(room)) for room in rooms}
    counts = Counter([*names.values(), *(name for room in rooms for name in candidates[room])])
    distinct_names = {
        room: name
        for room in rooms
        for name in reversed(candidates[room])
        if counts[name] == 1 and len(name) <= MAX_NAME_LENGTH
    }
    names |= distinct_names
    return [room for room in rooms if room not in distinct_names]


def _qualify_name(name: str, preposition: str, qualifier: str) -> str:
    available_length = MAX_NAME_LENGTH - len(f" {preposition} ")
    qualifier = shorten_phrase(qualifier, max(available_length - len(name), MAX_ITEM_LENGTH + 6))
    return f"{shorten_phrase(name, available_length - len(qualifier))} {preposition} {qualifier}"


def _find_neighbors(cave: Cave) -> dict[int, dict[int, None]]:
    """Return the unforced rooms that each room has an exit to, in the order of the travel table."""
    neighbors: dict[int, dict[int, None]] = {}
    for rule in cave.travel_rules:
        room = cave.rooms.get(rule.destination)
        if rule.destination_kind is DestinationKind.ROOM and room and not room.is_forced:
            neighbors.setdefault(rule.room, {})[room.number] = None
    return neighbors


def describe_opening(cave: Cave, when: Iterable[ConditionResult]) -> str:
    """Return a few words on what satisfies the conditions `when`, such as "unlock grate", or "" if there are none."""
    phrases = list_requirements(cave, when)
    # A condition that holds at the start opens nothing, so it is named only if there is no other.
    phrases = [phrase for phrase in phrases if not phrase.startswith("until ")] or phrases
    if len(phrases) > MAX_REQUIREMENT_COUNT:  # the negative ones are usually the failed tests of earlier rows
        phrase = min(phrases, key=lambda phrase: phrase.startswith(("without ", "not ")))
        return f"{phrase}, {len(phrases) - 1} more conditions"
    return ", ".join(phrases)


def list_requirements(cave: Cave, when: Iterable[ConditionResult]) -> list[str]:
    """Return phrases that together cover every condition of `when`."""
    results = list(when)
    return [*dict.fromkeys(filter(None, (_describe_requirement(cave, result, results) for result in results)))]


def _describe_requirement(cave: Cave, result: ConditionResult, results: list[ConditionResult]) -> str:
    match result.condition:
        case NotInState(item):
            return _describe_state_requirement(cave, item, results)
        case Carrying(item) | Present(item):
            return f"{'with' if result.is_satisfied else 'without'} {_abbreviate_item(name_item(cave, item))}"
        case Wearing(item):
            return f"{'wear' if result.is_satisfied else 'not wearing'} {_abbreviate_item(name_item(cave, item))}"
        case OpaqueCondition() if result == (LIT, False):
            return "dark"
        case OpaqueCondition(text):
            if match := _ACTION_CONDITION.fullmatch(text):
                is_required = result.is_satisfied != bool(match["negation"])
                return f"{'with' if is_required else 'without'} {_abbreviate_item(match['item'])}"
            return "not " * (result.is_satisfied == text.startswith("!")) + text.removeprefix("!")
    return ""


def _describe_state_requirement(cave: Cave, item: int, results: list[ConditionResult]) -> str:
    if cause := find_state_cause(cave, item, results):
        return f"until you {cause}" if allows_state(results, item, INITIAL_STATE) else cause
    tests = _list_state_tests(results, item)
    states = " and ".join(f"{'not ' * is_satisfied}in state {state}" for state, is_satisfied in tests)
    return f"{_abbreviate_item(name_item(cave, item))} {states}"


def find_state_cause(cave: Cave, item: int, results: Sequence[ConditionResult]) -> str:
    """Return the action that makes the tests of `item` in `results` pass or, if they pass at first, fail.

    Return "" if none is known.
    """
    changes = [effect for effect in list_effects(cave) if isinstance(effect, StateChange) and effect.item == item]
    is_initially_allowed = allows_state(results, item, INITIAL_STATE)
    for change in sorted(changes, key=lambda change: change.state):
        if allows_state(results, item, change.state) != is_initially_allowed:
            cause = re.sub(r"\b(?:the|an?) ", "", re.split(r",| or ", change.cause)[0])
            return re.split(r" (?:with|near|while) ", cause)[0]
    return ""


def allows_state(results: Iterable[ConditionResult], item: int, state: int) -> bool:
    """Return whether `state` passes every test of the state of `item` in `results`."""
    tests = _list_state_tests(results, item)
    return all((state != tested_state) == is_satisfied for tested_state, is_satisfied in tests)


def _list_state_tests(results: Iterable[ConditionResult], item: int) -> list[tuple[int, bool]]:
    return [
        (condition.state, is_satisfied)
        for condition, is_satisfied in results
        if isinstance(condition, NotInState) and condition.item == item
    ]


def _abbreviate_item(name: str) -> str:
    return name_description(name.partition(" and/or ")[0], MAX_ITEM_LENGTH).lower() or name
