"""The player's map, which is built only from the moves that were made and the text that was shown.

Rooms that look identical share one node, as do all the rooms that were not seen. Nodes are numbered in the order
of discovery, so neither the numbers nor the layout depend on the data file's room numbers.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import attrs

from advent.analysis.directions import DIRECTIONS, get_motion_labels, sort_labels
from advent.analysis.exits import ExitTable, build_exit_table
from advent.analysis.graph import build_move_graph
from advent.analysis.phrases import name_description
from advent.game import Game
from advent.maps.layout.diagram import Light, MapEdge, MapRoom
from advent.model.cave import Cave
from advent.model.travel import NOWHERE, group_by_room
from advent.model.vocabulary import WordKind
lazy from advent.maps.renderers.svg_graph import render_graph

UNSEEN_NAME = "In the Dark"
MAX_LABEL_WORD_LENGTH = 12

_AFFIRMATIVE_ANSWERS = ("Y", "YES")  # reincarnation moves the player, perhaps to a room that a passage leads to


@attrs.frozen
class _Appearance:
    """What distinguishes a room for the player."""

    text: str
    listed_exits: tuple[str, ...] = ()


_UNSEEN = _Appearance("")


@attrs.frozen
class ExploredMap:
    rooms: list[MapRoom]
    edges: list[MapEdge]
    listed_exits: dict[int, tuple[str, ...]]  # by node: the directions that the game printed with the description


def build_explored_map(game: Game) -> ExploredMap:
    table, described = build_exit_table(game.cave), set(game.list_described_rooms())
    appearances = _get_appearances(table, described | {game.room})
    current = appearances.get(game.room, _UNSEEN)
    if _extract_letters(current.text) not in _extract_letters(game.view):
        current = _UNSEEN
        appearances = {room: appearance for room, appearance in appearances.items() if room in described}

    numbers: dict[_Appearance, int] = {}
    labels: dict[tuple[int, int], dict[str, None]] = {}

    def assign_number(appearance: _Appearance) -> int:
        return numbers.setdefault(appearance, len(numbers) + 1)

    for source, command, destination, is_source_unseen, is_destination_unseen in game.list_moves():
        start = _UNSEEN if is_source_unseen else appearances.get(source, _UNSEEN)
        end = _UNSEEN if is_destination_unseen else appearances.get(destination, _UNSEEN)
        # A move to a room that looks the same must be indistinguishable from a move that returns to its source.
        if start != end and (label := _find_passage_label(table, source, command, destination)):
            labels.setdefault((assign_number(start), assign_number(end)), {})[label] = None
        for appearance in filter(_UNSEEN.__ne__, (start, end)):
            assign_number(appearance)
    if game.room != NOWHERE:
        assign_number(current)
    for appearance in sorted(appearances.values(), key=attrs.astuple):  # a version-1 save has no moves
        assign_number(appearance)

    current_number = numbers[current] if game.room != NOWHERE else None
    rooms = [
        MapRoom(number, name, light=Light.DARK if shown == _UNSEEN else Light.LIT, is_current=number == current_number)
        for (shown, number), name in zip(numbers.items(), _name_nodes(game.cave, list(numbers)), strict=True)
    ]
    edges = [MapEdge(source, destination, sort_labels(words)) for (source, destination), words in labels.items()]
    return ExploredMap(rooms, edges, {number: appearance.listed_exits for appearance, number in numbers.items()})


def _extract_letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def _get_appearances(table: ExitTable, rooms: set[int]) -> dict[int, _Appearance]:
    """Every edition shows a room's long description before its short one."""
    rules, motion_labels = group_by_room(table.cave.travel_rules), get_motion_labels(table)

    def list_printed_exits(room: int, line: int) -> Iterator[str]:
        """The exits on the room's own `line` are printed, and those of actions are not."""
        for rule in rules.get(room, ()) if table.spec.has_room_window else ():
            if rule.line == line and (label := motion_labels[rule.motions[0]]) in DIRECTIONS:
                yield label

    return {
        number: _Appearance(
            " ".join(room.long.text.split()), sort_labels(set(list_printed_exits(number, room.long.line)))
        )
        for number in rooms
        if (room := table.cave.rooms.get(number)) and room.long and not room.is_forced
    }


def _name_nodes(cave: Cave, appearances: list[_Appearance]) -> Iterator[str]:
    short_texts = {
        " ".join(room.long.text.split()): room.short.text for room in cave.rooms.values() if room.long and room.short
    }
    counts = Counter[str]()
    for appearance in appearances:
        name = (
            UNSEEN_NAME if appearance == _UNSEEN else _name_room(appearance.text, short_texts.get(appearance.text, ""))
        )
        counts[name] += 1
        yield name if counts[name] == 1 else f"{name} ({counts[name]})"


def _name_room(long_text: str, short_text: str) -> str:
    """`short_text` gives the better name, but may not have been shown, so it may contribute no word of its own."""
    words, shown_words = name_description(short_text).split(), set(re.findall(r"[\w'/-]+", long_text.casefold()))
    runs = (" ".join(run) for is_shown, run in groupby(words, lambda word: word.casefold() in shown_words) if is_shown)
    # In title case, a run's lowercase words are prepositions and articles, which cannot start or end a name.
    names = [re.sub(r"^(?:[a-z]+\b ?)+|(?: [a-z]+)+$", "", run) for run in runs]
    name, long_name = max(names, key=len, default=""), name_description(long_text)
    is_fragment = len(words) > 1 and name in long_name.split()
    return long_name if is_fragment else name or long_name or "Room"


def _find_passage_label(table: ExitTable, source: int, command: str, destination: int) -> str | None:
    """Return the direction or the words of `command`, or None for an answer, BACK, a death or a teleport."""
    words = [word[:MAX_LABEL_WORD_LENGTH] for word in command.upper().split()[:2]]
    if not words or words[0] in _AFFIRMATIVE_ANSWERS or destination == NOWHERE:
        return None
    motions = [motion for word in words if (motion := _get_motion_index(table).get(table.spec.make_lookup_key(word)))]
    if table.intercepted_motions.intersection(motions):
        return None
    passage_labels = {
        label
        for move in build_move_graph(table).get(source, ())
        if move.destination == destination or move.is_unknown_routine
        for label in move.labels
    }
    if not passage_labels:
        return " ".join(words) if table.spec.is_global_move(table.cave, words, destination) else None
    typed_labels = [*(get_motion_labels(table)[motion] for motion in motions), *words]
    return next((label for label in typed_labels if label in DIRECTIONS and label in passage_labels), " ".join(words))


@lru_cache(maxsize=16)
def _get_motion_index(table: ExitTable) -> dict[str, int]:
    index = table.cave.vocabulary.build_index(WordKind.MOTION, table.spec.make_lookup_key)
    return {key: word.number for key, word in index.items()}


def render_explored_text(game: Game) -> str:
    explored_map, lines = build_explored_map(game), []
    for room in explored_map.rooms:
        lines.append(room.name + "  <- you are here" * room.is_current)
        edges = [edge for edge in explored_map.edges if edge.source == room.number]
        exits = [(edge.text, explored_map.rooms[edge.destination - 1].name) for edge in edges]
        used_labels = {label for edge in edges for label in edge.labels}
        if other_labels := [label for label in explored_map.listed_exits[room.number] if label not in used_labels]:
            exits.append(("/".join(other_labels), "?"))
        lines += [f"    {label:7} {name}" for label, name in exits]
    return "\n".join(lines)


def render_explored_svg(game: Game) -> str:
    explored_map = build_explored_map(game)
    return _render_cached_graph(tuple(explored_map.rooms), tuple(explored_map.edges))


@lru_cache(maxsize=64)  # the page requests the map after every turn, and most turns do not change it
def _render_cached_graph(rooms: tuple[MapRoom, ...], edges: tuple[MapEdge, ...]) -> str:
    return render_graph(rooms, edges)
