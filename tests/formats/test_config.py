import pytest

import advent
from advent import AdventError, Game
from tests.builders import ScriptedGame, build_woods_text


@pytest.fixture
def load_cave(tmp_path):
    def write_and_load(config_text, **item_locations):
        (tmp_path / "cave.dat").write_text(build_woods_text(**item_locations))
        (tmp_path / "cave.toml").write_text(config_text, newline="\r\n", encoding="utf-8-sig")
        return advent.load(tmp_path / "cave.dat")

    return write_and_load


def test_landmarks_and_replies_are_overridden(load_cave):
    game = ScriptedGame(load_cave('[landmarks]\nstart = 2\n[replies]\nsee_no = "No %L."\n', lamp=1))
    assert (game.room, game.send("take lamp")) == (2, "No lamp.")


@pytest.mark.parametrize(
    ("config_text", "message"),
    [
        ("[landmarks]\nstart = 9", r"cave.toml:2: the landmark start is room 9"),
        ("[landmarks]\n\nbegin = 1", r"cave.toml:3: there is no landmark called begin"),
        ("hours = 3", r"cave.toml:1: hours must be a table"),
        ("[[map]]", r"cave.toml:1: map must be a table"),
        ("start = 1", r"cave.toml:1: .*heading"),
        ('[landmarks]\nstart = "one"', "cave.toml:2: the landmark start should be a room number"),
        ("[landmarks]\nrepository = [1]", "should be two rooms"),
        ("[replies]\nsee_no = 1", "should be text"),
        ("[landmarks]\ndwarves = []", "at least one room"),
        ("[landmarks\n", "line 1"),
    ],
)
def test_a_bad_setting_is_refused_at_load(load_cave, config_text, message):
    with pytest.raises(AdventError, match=message):
        load_cave(config_text)


def test_a_puzzle_needs_its_landmarks(load_cave):
    with pytest.raises(AdventError, match="the landmark dwarves is room 19, which this cave lacks"):
        Game(load_cave("", dwarf=0, axe=0))


def test_the_encoding_option_is_not_recommended_for_the_toml_file(tmp_path):
    (tmp_path / "cave.dat").write_text(build_woods_text(), "cp1252")
    (tmp_path / "cave.toml").write_text('[replies]\nsee_no = "é"\n', "cp1252")
    with pytest.raises(AdventError, match=r"cave.toml:2: not utf-8 text; save it as UTF-8$"):
        advent.load(tmp_path / "cave.dat", encoding="cp1252")


@pytest.mark.parametrize("name", ["cave.toml.txt", "cave.dat.toml"])
def test_a_misnamed_toml_file_is_reported(cli, tmp_path, name):
    (tmp_path / "cave.dat").write_text(build_woods_text())
    (tmp_path / name).write_text("[landmarks]\nstart = 2\n")
    assert f"{name} is ignored; rename it to cave.toml" in cli("check", tmp_path / "cave.dat").out
