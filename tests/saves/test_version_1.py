"""Saves that the first release wrote. The fixtures in v1/ are never regenerated."""

import json
from pathlib import Path

import attrs
import pytest

from advent import AdventError, Game, load
from advent.replay import runner
from tests.saves.support import load_fixture, read_source
from tests.support import get_shared_path

FIXTURES = Path(__file__).parent / "v1"
# Positions in the public recordings. Their `output` is blank, since that text belongs to the data files.
POSITIONS = [json.loads(line) for line in (FIXTURES / "recordings.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.txt")), ids=lambda path: path.stem)
def test_a_transcript_continues_from_its_embedded_save(cli, path):
    assert '"version":1' in path.read_text()
    assert cli("replay", path)[:2] == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize("position", POSITIONS, ids=lambda position: f"{position['recording']}:{position['turn']}")
def test_a_restored_game_matches_the_rest_of_its_recording(position):
    options = runner.ReplayOptions(data_dirs=(get_shared_path("data"),))
    case = runner.load_case(get_shared_path("transcripts") / position["recording"], options)
    commands = [turn.command for turn in case.transcript.turns[1:]]
    expected = Game(case.cave, case.seed)
    for command in commands[: position["turn"]]:
        expected.send(command)
    restored = Game.restore(case.cave, json.dumps(position["save"]))
    assert (restored.visited, restored.asking) == (expected.visited, expected.asking)
    for command in commands[position["turn"] :]:
        assert (restored.send(command), restored.score) == (expected.send(command), expected.score)


def read_v1_save(name):
    path = FIXTURES / name
    return path.read_text() if path.suffix == ".json" else load_fixture(path)[1]


@pytest.mark.parametrize(
    ("fixture", "name", "old", "new"),
    [
        ("saltmarrow-terminal.json", "saltmarrow", "stone quay", "granite quay"),
        ("saltmarrow-question.txt", "saltmarrow", "stone quay", "granite quay"),
        ("kite-midgame.txt", "kite", "cobwebby shed", "dusty shed"),
        ("kite-midgame.txt", "kite", "eleven pears", "ten pears"),
    ],
)
def test_a_save_opens_after_a_change_of_text(tmp_path, fixture, name, old, new):
    source, save = read_source(name), read_v1_save(fixture)
    expected = Game.restore(source.load_cave(tmp_path), save)
    game = Game.restore(source.replace_text(old, new).load_cave(tmp_path), save)
    assert (expected.notice, "has changed" in game.notice) == ("", True)
    assert (game.get_state_key(), game.score) == (expected.get_state_key(), expected.score)


def test_a_save_opens_with_an_added_room_and_treasure(tmp_path):
    source, save = read_source("saltmarrow"), read_v1_save("saltmarrow-terminal.json")
    expected = Game.restore(source.load_cave(tmp_path), save)._state
    source = source.append_lines(1, "54 An annex.").append_lines(3, "54 1 43").append_lines(4, "1070 TIARA")
    source = source.append_lines(5, "70 Tiara", "000 A tiara is here!").append_lines(7, "70 54")
    state = Game.restore(source.load_cave(tmp_path), save)._state
    assert (state.room_items[54], state.unseen_treasure_count) == ((70,), expected.unseen_treasure_count + 1)


@pytest.mark.parametrize("number", range(1, 54))
def test_a_save_is_refused_or_right_after_a_room_is_inserted(tmp_path, number):
    source, save = read_source("saltmarrow"), read_v1_save("saltmarrow-terminal.json")
    expected = Game.restore(source.load_cave(tmp_path), save)
    cave = source.shift_rooms(number).insert_lines(1, f"{number} An annex.").load_cave(tmp_path)
    if number <= max(item.location for item in expected.cave.items.values()):
        with pytest.raises(AdventError, match="version-1 save"):
            Game.restore(cave, save)
    else:
        assert Game.restore(cave, save).get_state_key() == expected.get_state_key()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("room kitchen ", 'room attic "attic"\n\nroom kitchen '),
        ("room orchard ", 'room attic "attic"\n\nroom orchard '),
        ("item note ", 'item mug "Mug"\n\nitem note '),
        ("item boot ", 'item mug "Mug"\n\nitem boot '),
    ],
)
def test_a_save_is_refused_after_a_source_is_renumbered(tmp_path, old, new):
    with pytest.raises(AdventError, match="version-1 save"):
        Game.restore(read_source("kite").replace_text(old, new).load_cave(tmp_path), read_v1_save("kite-midgame.txt"))


@pytest.mark.parametrize(
    ("name", "file_name"), [("woods350", "saltmarrow.dat"), ("well", "saltmarrow.dat"), ("saltmarrow", "other.dat")]
)
def test_a_save_is_refused_for_another_cave_or_file_name(tmp_path, name, file_name):
    source = attrs.evolve(read_source(name), name=file_name).append_lines(4, "2001 NAB")
    with pytest.raises(AdventError, match="another cave"):
        Game.restore(source.load_cave(tmp_path), read_v1_save("saltmarrow-terminal.json"))


def test_the_blank_item_that_version_1_inserted_into_a_source_is_removed():
    cave = load(FIXTURES / "data/tenth-item.sck")
    text = (FIXTURES / "tenth-item.json").read_text()
    assert json.loads(text)["state"]["place"][9:] == [0, -1]
    assert Game.restore(cave, text).get_state_key() == Game(cave, 1).get_state_key()
