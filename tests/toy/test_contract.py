"""What a new engine gets from one registration."""

import json
from unittest.mock import patch

import gymnasium
import pytest

import advent
import advent.gym
from advent import worker_pool
from advent.cli.map_formats import FORMATS
from advent.editions import registry
from advent.maps.explored import render_explored_text
from tests.toy.interpreter import ToySpec

SOURCE = """TOY
room 5 You are in the porch.
room 2 You are in the belfry.
room 9 You are in the crypt.
exit 5 upstairs 2
exit 5 upstream 9
exit 2 down 5
exit 9 out 5
bell 2 The great bell booms.
bell 9 The handbell tinkles.
"""
SEED = 1
COMMANDS = ["upstairs", *["ring"] * 8, "down", "upstream", *["ring"] * 8]


@pytest.fixture(autouse=True)
def register_toy():
    with patch.dict(registry.EDITIONS), patch.object(worker_pool, "INITIALIZERS", []):
        registry.register_edition(ToySpec)
        yield


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "abbey.toy"
    path.write_text(SOURCE)
    return path


def play_commands(path, commands):
    game = advent.Game(advent.load(path), SEED)
    for command in commands:
        game.send(command)
    return game


def edit_source(path, old, new):
    edited_path = path.with_name("edited.toy")
    edited_path.write_text(SOURCE.replace(old, new))
    return edited_path


def test_a_game_is_played(path):
    game = play_commands(path, COMMANDS)
    assert (game.over, game.score, game.max_score, game.room) == (True, 2, 2, 9)
    assert (game.inventory, game.get_item_locations(), game.visited) == ([], {}, {2, 5, 9})
    assert "UPSTAIRS Belfry" in render_explored_text(game)


def test_the_spec_reports_its_own_errors(cli, path):
    assert "edited.toy:7: expected room, exit or bell" in cli("check", edit_source(path, "exit 2", "door 2")).err


def test_a_file_that_no_spec_accepts_is_rejected(cli, path):
    assert "not a section-numbered data file" in cli("check", edit_source(path, "TOY", "GAME")).err


@pytest.mark.parametrize("turn_count", [0, 1, 10])
def test_a_restored_game_continues_alike(path, turn_count):
    game = play_commands(path, COMMANDS[:turn_count])
    restored_game = advent.Game.restore(advent.load(path), game.save())
    for command in COMMANDS[turn_count:]:
        assert restored_game.send(command) == game.send(command)
    assert restored_game.over


def test_a_save_follows_an_edit(path):
    save = play_commands(path, COMMANDS[:10]).save()
    game = advent.Game.restore(advent.load(edit_source(path, "tinkles", "jingles")), save)
    assert (game.score, game.room) == (1, 5)
    assert "has changed" in game.notice


@pytest.mark.parametrize("options", [[], ["--jobs", "2"], ["--any-seed"]])
def test_transcripts_are_replayed(cli, path, options):
    transcript = cli("play", path, "--seed", SEED, stdin="\n".join(COMMANDS)).out
    for name in "first.txt", "second.txt":
        path.with_name(name).write_text(transcript)
    assert cli("replay", path.parent, *options).status == 0
    path.with_name("second.txt").write_text(transcript.replace("booms", "cracks"))
    assert cli("replay", path.parent, *options).status == 1


@pytest.mark.parametrize("map_format", FORMATS)
def test_a_map_has_nothing_of_another_edition(cli, path, map_format):
    status, output, _ = cli("map", path, "--format", map_format)
    assert status == 0
    assert "upstream" in output.lower()
    assert advent.a5.format_octal(advent.a5.pack("DOWN")) not in output


def test_the_cave_has_no_landmark_but_its_start(path):
    landmarks = advent.load(path).landmarks
    assert (landmarks.start, landmarks.building, landmarks.dwarves) == (5, 0, ())


def test_words_are_compared_in_full(cli, path):
    references = json.loads(cli("xref", path, "--word", "upstream", "--format", "json").out)["references"]
    assert {(reference["kind"], reference["line"]) for reference in references} == {("vocabulary", 6), ("travel", 6)}


def test_check_finds_only_real_defects(cli, path):
    assert json.loads(cli("check", path, "--format", "json").out) == []
    findings = json.loads(cli("check", edit_source(path, "upstream 9", "upstream 8"), "--format", "json").out)
    assert [finding["code"] for finding in findings] == ["missing-room", "unreachable-room"]


def test_a_route_has_no_opening_answer(cli, path):
    lines = cli("route", path, 5, 9).out.splitlines()
    assert [line.split()[0] for line in lines if not line.startswith("#")] == ["UPSTREAM"]


def test_diff_names_an_edit(cli, path):
    assert "jingles" in cli("diff", path, edit_source(path, "tinkles", "jingles")).out
    assert "landmark dwarves" not in cli("diff", path, "saltmarrow").out


def test_solve_wins(cli, path):
    status, transcript, _ = cli("solve", path)
    assert status == 0
    assert "booms" in transcript and "tinkles" in transcript


def test_generated_tests_cover_the_file(cli, path):
    assert cli("generate-tests", path, "-o", path.parent / "suite").status == 0
    status, output, _ = cli("replay", path.parent / "suite", "--data-dir", path.parent, "--coverage")
    assert status == 0
    assert all(line in output for line in ("rooms: 3 of 3", "travel rows: 4 of 4", "messages: 2 of 2"))


def test_gymnasium_rewards_each_bell(path):
    environment = gymnasium.make("advent/Cave-v0", game=path, valid_commands=True)
    _, info = environment.reset(seed=SEED)
    assert info["valid_commands"] == ["upstairs", "upstream"]
    assert sum(environment.step(command)[1] for command in COMMANDS) == 2
