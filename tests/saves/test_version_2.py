"""Saves in version 2 of the format. The fixtures in v2/ are never regenerated; add new ones beside them."""

import json
from pathlib import Path

import attrs
import pytest

from advent import Game
from tests.saves.support import DATA_DIRECTORY, encode_with_checksum, load_fixture, read_source

FIXTURES = sorted((Path(__file__).parent / "v2").glob("*.txt"))
EACH_FIXTURE = pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)


def test_every_edition_has_a_fixture():
    assert {load_fixture(path)[0].edition for path in FIXTURES} == {"crowther", "woods350", "woods430", "adams"}


@EACH_FIXTURE
def test_a_transcript_continues_from_its_embedded_save(cli, path):
    assert '"version":2' in path.read_text()
    assert cli("replay", path, "--data-dir", DATA_DIRECTORY)[:2] == (0, "1 passed, 0 failed\n")


@EACH_FIXTURE
def test_saving_again_keeps_every_key_and_value(path, tmp_path):
    """A later release may add a key. The fingerprint is pinned too, since restoring compares it."""
    cave, save = load_fixture(path)
    if path.stem.startswith("saltmarrow"):  # these were saved with a TOML file that had no rules
        source = read_source("saltmarrow")
        cave = attrs.evolve(source, config=source.config.partition("[[rules]]")[0]).load_cave(tmp_path)
    game = Game.restore(cave, save)
    expected, actual = json.loads(save), json.loads(game.save())
    for part in "items", "rooms", "variables":
        actual[part] = {key: actual[part][key] for key in expected[part]}
    actual["fingerprint"] = {key: actual["fingerprint"][key] for key in expected["fingerprint"]}
    assert (game.notice, {key: actual[key] for key in expected} | {"checksum": 0}) == ("", expected | {"checksum": 0})


@EACH_FIXTURE
def test_an_absent_variable_is_as_in_a_new_game(path):
    cave, save = load_fixture(path)
    content, key = json.loads(save), "counter" if cave.program else "counts.look"
    del content["variables"][key]
    assert json.loads(Game.restore(cave, encode_with_checksum(content)).save())["variables"][key] == 0
