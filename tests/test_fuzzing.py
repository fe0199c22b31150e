"""Seeded edits of real files. Whatever still loads must play and map, and the only exception is AdventError.

ADVENT_FUZZ_COUNT sets the number of edited copies of each file, for a longer run.
"""

import json
import os
import random
import re
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import advent
from advent import AdventError, Game, catalog
from advent.analysis.checks.runner import check_cave
from advent.analysis.diff.comparison import render_diff
from advent.analysis.exits import build_exit_table
from advent.analysis.routes.search import find_shortest_route
from advent.editions.adams import dat_format
from advent.editions.adams.scottkit.decompiler import decompile
from advent.maps.renderers import svg, text, trizbort
from advent.maps.renderers.json import render_json
from advent.replay import runner
from advent.replay.job import ReplayJob, run_replay_job
from tests.saves.support import encode_with_checksum
from tests.support import ROOT, get_shared_path

FUZZ_COUNT = int(os.environ.get("ADVENT_FUZZ_COUNT", "12"))
BOUNDARY_VALUES = [
    "0",
    "1",
    "-1",
    "2",
    "9",
    "50",
    "99",
    "100",
    "150",
    "300",
    "301",
    "303",
    "999",
    "1000",
    "50001",
    "9" * 9,
]
BOUNDARY_VALUES += ["9" * 5000, "-7", "", "x", '"', "\x1b[2J", "٣", "1e9"]
DATA_FILES = [
    *("data/crowther.dat", "data/woods350.dat", "data/woods430.dat", "transcripts/adams/data/adv01.dat"),
    *("wild/arp242-fixedcol.dat", "wild/decus-rt11-atext.txt", "wild/horv0350-printout.txt"),
]


def mutate_text(original, rng):
    lines = original.split("\n")
    for _ in range(rng.choice([1, 1, 2, 6])):
        index = rng.randrange(len(lines))
        fields = re.split(r"([^\s,]+)", lines[index])
        match rng.choice(["drop", "repeat", "truncate", "move", *["change"] * 6]):
            case "drop":
                lines[index : index + rng.choice([1, 1, 5])] = [""]
            case "repeat":
                lines.insert(index, lines[index])
            case "truncate":
                lines[index:] = [lines[index][: rng.randrange(20)]]
            case "move":
                lines.insert(rng.randrange(len(lines)), lines.pop(index))
            case "change" if len(fields) > 1:
                fields[rng.randrange(1, min(len(fields), 8), 2)] = rng.choice(BOUNDARY_VALUES)
                lines[index] = "".join(fields)
    return "\n".join(lines)


@contextmanager
def allow_only_advent_error(seed):
    def raise_timeout(*_):
        raise TimeoutError("no result within the timeout of 60 seconds")

    signal.signal(signal.SIGALRM, raise_timeout)
    signal.alarm(60)
    try:
        with suppress(AdventError):
            yield
    except Exception as error:
        error.add_note(f"seed {seed}")
        raise
    finally:
        signal.alarm(0)


def play_random_commands(game, rng, commands=()):
    motions, verbs, nouns = (words or [""] for words in game.vocabulary)
    for command in commands:
        game.send(command)
    for _ in range(150):
        command_pair = f"{rng.choice(verbs)} {rng.choice(nouns)}"
        game.send(rng.choice([rng.choice(motions), rng.choice(motions), rng.choice(verbs), command_pair, "y"]))
    assert "\x1b" not in game.output + game.view + "".join(game.inventory)
    return game


def run_every_tool(cave, original, seed, commands):
    table, rng = build_exit_table(cave), random.Random(seed)
    assert "\x1b" not in text.render_text(table, cave.rooms) + render_diff(original, cave)
    assert json.loads(render_json(table, cave.rooms))["rooms"] or cave.program
    check_cave(cave)
    if len(cave.rooms) < 60 or seed % 12 == 0:  # layout is the slow part
        svg.render_svg(table)
        trizbort.render_trizbort(table)
    if cave.program:
        dat_format.render_database(cave.program.database)
        decompile(cave.program.database)
    with suppress(AdventError):
        find_shortest_route(table, *rng.choices([*cave.rooms, 1], k=2), allows_chance=True)
    game = play_random_commands(Game(cave, seed), rng, commands[: rng.randrange(len(commands) + 1)])
    game.useful_commands()
    try:
        assert Game.restore(cave, game.save()).score == game.score
    except AdventError as error:
        pytest.fail(f"a game's own save was refused, with seed {seed}: {error}")


def read_winning_commands(cave):
    bundled_path = ROOT / f"tests/transcripts/{Path(cave.path).stem}-win.txt"
    path = bundled_path if bundled_path.exists() else min(get_shared_path(f"transcripts/{cave.edition}").glob("win-*"))
    return [line[2:] for line in path.read_text().split("\n") if line.startswith("> ")]


@pytest.mark.parametrize("name", ["saltmarrow.dat", "saltmarrow.toml", "ferryman.sck", *DATA_FILES])
def test_a_mutated_game_is_refused_or_works(tmp_path, name):
    source = get_shared_path(name) if "/" in name else catalog.DATA_DIRECTORY / name
    game = source.with_suffix(".dat") if source.suffix == ".toml" else source
    for path in game.parent.glob(f"{game.stem}.*"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    original = advent.load(game)
    for seed in range(FUZZ_COUNT):
        (tmp_path / source.name).write_text(mutate_text(source.read_text(), random.Random(seed)))
        with allow_only_advent_error(seed):
            run_every_tool(advent.load(tmp_path / game.name), original, seed, read_winning_commands(original))


@pytest.mark.parametrize("job_options", [{}, {"trace": True, "coverage": True}, {"update": True}], ids=str)
def test_a_mutated_transcript_gets_a_result(tmp_path, job_options):
    original = (ROOT / "tests/transcripts/saltmarrow-win.txt").read_text()
    results = []
    for seed in range(3 * FUZZ_COUNT):
        rng = random.Random(seed)
        (tmp_path / "play.txt").write_text(mutate_text(original[: rng.choice([200, 2000])], rng))
        results.append(
            run_replay_job(tmp_path / "play.txt", ReplayJob(runner.ReplayOptions(loose=seed % 3 == 0), **job_options))
        )
    assert all(result.failure.startswith(str(result.path)) for result in results if result.failure)
    assert any(result.is_invalid for result in results)


def mutate_save(save, rng):
    """Return `save` with one value changed and a valid checksum, as a client of the server could send it."""
    content = json.loads(save)
    container, key = content, rng.choice(["items", "rooms", "variables", "variables"] * 5 + [*content])
    while isinstance(value := container[key], (list, dict)) and value and rng.random() < 0.95:
        container, key = value, rng.choice([*value] if isinstance(value, dict) else range(len(value)))
    container[key] = rng.choice(
        [*range(-5, 9), 33, 99, 150, 2**63 - 1, -(2**63), 10**30, True, "\x1b", "stuck", [], None]
    )
    return encode_with_checksum(content)


@pytest.mark.parametrize("name", DATA_FILES[:4])
def test_a_forged_save_is_refused_or_plays(name):
    cave = advent.load(get_shared_path(name))
    game, saves, restored_count = Game(cave, 1), [], 0
    for command in read_winning_commands(cave):
        saves.append(game.save())
        game.send(command)
    for seed in range(25 * FUZZ_COUNT):
        rng = random.Random(seed)
        with allow_only_advent_error(seed):
            game = Game.restore(cave, mutate_save(rng.choice(saves), rng))
            play_random_commands(game, rng).save()
            restored_count += isinstance(game.score, int)
    assert 0 < restored_count < 25 * FUZZ_COUNT
