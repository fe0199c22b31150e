"""Turns tours into transcripts, each named and annotated by the targets that only it covers."""

import re
import textwrap
from collections import Counter
from collections.abc import Container, Iterator
from itertools import count
from typing import NamedTuple

from advent.analysis.descriptions import CaveDescriber
from advent.game import Game
from advent.model.cave import Cave
from advent.replay.coverage import list_targets
from advent.solver.problem import DEFAULT_SEED
from advent.testgen.recorder import Target
from advent.testgen.tours import Tour
from advent.transcripts.writer import render_directives, render_opening, render_turn

NAME_WORD_COUNT = 6
MAX_NAME_LENGTH = 60
EXCERPT_LENGTH = 60


class Label(NamedTuple):
    topic: str  # for a file name
    description: str


def label_targets(cave: Cave) -> dict[Target, Label]:
    """Return a label for each target that replay's coverage counts."""
    describer = CaveDescriber(cave)
    texts = {text.line: textwrap.shorten(text.text, EXCERPT_LENGTH, placeholder="...") for text in cave.list_texts()}
    row_rooms = {row.line: row.room for row in cave.travel_rules}

    def label_target(category: str, target: Target, line: int) -> Label:
        match category, target:
            case _, ("room", room):
                return Label(f"room {describer.room_names.get(room, room)}", describer.describe_room(room))
            case _, ("text", _):
                kind = category.removesuffix("s")
                return Label(f"{kind} {texts[line]}", f"the {kind} at line {line}: {texts[line]}")
            case "travel rows", _:
                room = row_rooms[line]
                description = f"the travel row at line {line}, from {describer.describe_room(room)}"
                return Label(f"exits {describer.room_names.get(room, room)}", description)
            case _, ("row", _):
                return Label("action", f"the action at line {line}")
            case _:
                return Label("rule", f"the rule at line {line} of the TOML file")

    return {
        target: label_target(category, target, line)
        for category, lines in list_targets(cave).items()
        for target, line in lines.items()
    }


def render_suite(
    cave: Cave, tours: list[Tour], is_won: bool, data_name: str, reserved_names: Container[str]
) -> dict[str, str]:
    """Return transcripts by file name. `is_won` applies to the first tour; `reserved_names` are in lower case."""
    labels, transcripts = label_targets(cave), dict[str, str]()
    counts = Counter(target for tour in tours for target in tour.first_turns)
    for tour in tours:
        labels_by_turn: dict[int, list[Label]] = {}
        for target, turn in tour.first_turns.items():
            if counts[target] == 1 and target in labels:
                labels_by_turn.setdefault(turn, []).append(labels[target])
        topic = "win" if is_won and tour is tours[0] else _choose_topic(tour, labels_by_turn)
        name = next(name for name in _iterate_names(topic) if name not in transcripts and name not in reserved_names)
        transcripts[name] = _render_tour(cave, tour, data_name, labels_by_turn)
    return transcripts


def _choose_topic(tour: Tour, labels_by_turn: dict[int, list[Label]]) -> str:
    """Return the most frequent topic, and of equally frequent ones the last."""
    topics = Counter(
        f"{label.topic} {tour.commands[turn - 1]}" if turn and label.topic in ("action", "rule") else label.topic
        for turn, labels in reversed(labels_by_turn.items())
        for label in labels
    )
    return topics.most_common(1)[0][0] if topics else "room descriptions"


def _iterate_names(topic: str) -> Iterator[str]:
    words = re.findall(r"[^\W_]+", topic.lower().replace("'", ""))
    stem = "-".join(words[:NAME_WORD_COUNT])[:MAX_NAME_LENGTH]
    yield f"{stem}.txt"
    yield from (f"{stem}-{number}.txt" for number in count(2))


def _render_tour(cave: Cave, tour: Tour, data_name: str, labels_by_turn: dict[int, list[Label]]) -> str:
    game = Game(cave, DEFAULT_SEED)
    entries = [render_opening(game, data_name)]
    for turn, command in enumerate(tour.commands, 1):
        game.send(command)
        notes = (f"note: covers {label.description}" for label in labels_by_turn.get(turn, ()))
        entries += render_turn(game, command), render_directives(notes)
    return "".join(entries)
