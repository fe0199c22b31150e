"""An edit that changes play is reported."""

import os
import random
import re

import attrs
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import advent
from advent.analysis.diff.comparison import render_diff
from advent.editions.adams.dat_format import render_database
from tests.cave_rules import KEEP, add_rules, command_lists, rule_lists, rule_tables
from tests.saves.support import Source, read_source, read_walkthrough

EDIT_COUNT = int(os.environ.get("ADVENT_FUZZ_COUNT", "60"))
NO_DIFFERENCES = "No differences."


def list_replies(cave, seed, commands):
    """Return each reply and score. Case and spacing are left out, as in `diff` without --exact."""
    game = advent.Game(cave, seed)
    return [("".join(game.send(command).lower().split()), game.score, game.max_score) for command in commands]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(rule_lists, command_lists, st.data())
def test_an_edit_of_the_rules(tmp_path, tables, commands, data):
    index = data.draw(st.integers(0, len(tables) - 1))
    shared_name = {"name": "shared", "points": 5}
    tables = [table | {"points": 5} for table in tables]
    edits = st.one_of(
        st.permutations(tables),
        rule_tables.map(lambda table: [*tables[:index], table, *tables[index + 1 :]]),
        st.just([table | shared_name for table in tables]),
    )
    old, new = (add_rules(KEEP, rules).load_cave(tmp_path) for rules in (tables, data.draw(edits)))
    commands = ["no", "east", "take lamp", *commands]
    if list_replies(old, 1, commands) != list_replies(new, 1, commands):
        assert render_diff(old, new) != NO_DIFFERENCES


def edit_text(text, rng):
    """Return `text` with one line deleted, moved or repeated, or with one of its numbers or words replaced."""
    lines = text.split("\n")
    index = rng.randrange(len(lines))
    match rng.choice(["delete", "move", "move", "repeat", "number", "number", "word"]):
        case "delete":
            del lines[index]
        case "move":
            lines.insert(index + rng.choice([-30, -2, -1, 1, 2, 30]), lines.pop(index))
        case "repeat":
            lines.insert(index + rng.choice([1, 2]), lines[index])
        case kind:
            pattern = r"\d+" if kind == "number" else r"[A-Za-z]+"
            if matches := list(re.finditer(pattern, lines[index])):
                start, end = rng.choice(matches).span()
                replacement = rng.choice(re.findall(pattern, "\n".join(lines[max(index - 9, 0) : index + 9])))
                lines[index] = lines[index][:start] + replacement + lines[index][end:]
    return "\n".join(lines)


def list_scripts(cave, name, rng):
    """Return the winning game, and parts of it that continue with random words."""
    seed, walkthrough = read_walkthrough(name)
    words = [word.text for word in cave.vocabulary]
    scripts = [walkthrough]
    for length in range(1, len(walkthrough), len(walkthrough) // 12):
        commands = (" ".join(rng.choices(words, k=rng.choice([1, 1, 2]))) for _ in range(100))
        scripts.append([*walkthrough[:length], *commands])
    return seed, scripts


@pytest.mark.parametrize("name", ["saltmarrow", "woods350", "ferryman.sck", "ferryman.dat"])
def test_an_edit_of_the_data_file(tmp_path, name):
    rng, game_name = random.Random(0), name.partition(".")[0]
    source = read_source(game_name)
    if name == "ferryman.dat":
        source = Source(name, render_database(advent.load(game_name).program.database))
    old = source.load_cave(tmp_path)
    seed, scripts = list_scripts(old, game_name, rng)
    expected = [list_replies(old, seed, commands) for commands in scripts]
    reported_count = 0
    for _ in range(EDIT_COUNT):
        edited = attrs.evolve(source, text=edit_text(source.text, rng))
        try:
            new = edited.load_cave(tmp_path)
            advent.Game(new)
        except advent.AdventError:
            continue
        if render_diff(old, new) == NO_DIFFERENCES:
            edited_lines = [
                pair for pair in zip(source.text.split("\n"), edited.text.split("\n"), strict=False) if len({*pair}) > 1
            ]
            assert [list_replies(new, seed, commands) for commands in scripts] == expected, edited_lines[:3]
        else:
            reported_count += 1
    assert reported_count > EDIT_COUNT / 10
