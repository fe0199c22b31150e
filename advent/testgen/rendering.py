"""Turns games into transcripts, each named and annotated by the targets that only it covers."""

import re
import textwrap
from collections import Counter
from collections.abc import Container, Iterator
from itertools import count

import attrs

from advent.analysis.descriptions import CaveDescriber
from advent.engine.cave_model import Commands
from advent.game import Game
from advent.model.cave import Cave
from advent.replay.coverage import list_targets
from advent.solver.problem import DEFAULT_SEED
from advent.testgen.selection import Suite
from advent.testgen.targets import Target
from advent.transcripts.writer import render_directives, render_opening, render_turn

NAME_WORD_COUNT = 6
MAX_NAME_LENGTH = 60
EXCERPT_LENGTH = 60


@attrs.frozen
class Label:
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

    labels = {}
    for category, lines in list_targets(cave).items():
        for target, line in lines.items():
            labels[target] = label_target(category, target, line)
    return labels


def render_suite(cave: Cave, suite: Suite, data_name: str, reserved_names: Container[str]) -> dict[str, str]:
    """Return transcripts by file name. No name is one of `reserved_names`, which are in lower case."""
    labels = label_targets(cave)
    game_counts = Counter[Target]()
    for game in suite.games:
        game_counts.update(game.first_turns.keys())

    transcripts: dict[str, str] = {}
    for game in suite.games:
        labels_by_turn: dict[int, list[Label]] = {}
        for target, turn in game.first_turns.items():
            if game_counts[target] == 1 and target in labels:
                labels_by_turn.setdefault(turn, []).append(labels[target])
        topic = "win" if game is suite.won_game else _choose_topic(game.commands, labels_by_turn)
        name = next(name for name in _iterate_names(topic) if name not in transcripts and name not in reserved_names)
        transcripts[name] = _render_game(cave, game.commands, data_name, labels_by_turn)
    return transcripts


def _choose_topic(commands: Commands, labels_by_turn: dict[int, list[Label]]) -> str:
    """Return the most frequent topic, and of equally frequent ones the last."""
    topic_counts = Counter[str]()
    for turn, labels in reversed(labels_by_turn.items()):
        for label in labels:
            is_named_by_command = turn > 0 and label.topic in ("action", "rule")
            topic = f"{label.topic} {commands[turn - 1]}" if is_named_by_command else label.topic
            topic_counts[topic] += 1
    return max(topic_counts, key=topic_counts.__getitem__, default="room descriptions")


def _iterate_names(topic: str) -> Iterator[str]:
    """Yield a file name for `topic`, and then numbered alternatives."""
    words = re.findall(r"[^\W_]+", topic.lower().replace("'", ""))
    stem = "-".join(words[:NAME_WORD_COUNT])[:MAX_NAME_LENGTH]
    yield f"{stem}.txt"
    yield from (f"{stem}-{number}.txt" for number in count(2))


def _render_game(cave: Cave, commands: Commands, data_name: str, labels_by_turn: dict[int, list[Label]]) -> str:
    game = Game(cave, DEFAULT_SEED)
    entries = [render_opening(game, data_name)]
    for turn, command in enumerate(commands, 1):
        game.send(command)
        entries.append(render_turn(game, command))
        notes = (f"note: covers {label.description}" for label in labels_by_turn.get(turn, ()))
        entries.append(render_directives(notes))
    return "".join(entries)
