import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import advent
from advent import AdventError
from advent.analysis.exits import build_exit_table
from advent.analysis.graph import build_move_graph
from advent.analysis.names import (
    MAX_NAME_LENGTH,
    describe_opening,
    get_title,
    locate_items,
    name_description,
    name_item,
    name_rooms,
)
from advent.analysis.room_search import find_room
from advent.model.map_settings import MapSettings
from tests.builders import build_woods_text
from tests.support import SHARED, get_shared_path, load_classic

SHARED_PATHS = [*sorted(SHARED.glob(f"{directory}/*.dat")) for directory in ("data", "wild", "transcripts/adams/data")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("YOU'RE AT END OF ROAD AGAIN.", "End of Road"),
        ("You're at ne end.", "NE End"),
        ("As you enter the ethereal plane, you seem to be twisted.", "Ethereal Plane"),
        ("THE CANYON RUNS INTO A MASS OF BOULDERS -- DEAD END.", "Dead-End Canyon"),
        ("The passage here is blocked by a recent cave-in.", "Blocked Passage"),
        ("You are in an awkward sloping east/west canyon.", "Awkward Sloping East/West Canyon"),
        ("You are in Bedquilt, a long east/west passage.", "Bedquilt"),
        ("You are wandering aimlessly through the forest.", "Forest"),
        ("You are on the west side of the fissure in the Hall of Mists.", "West Side of Fissure"),
        ("*I'm on top of a hill. Below is an island.", "Top of Hill"),
        ("森の中にいます。\nYou're in forest.", "Forest"),
        ("*Oh! Oh!...I'm in the Melting Pot !", "Melting Pot"),
        ("Help!  You're falling!  Do something!", "Falling"),
        ("You have slid into a smooth shaft.", "Smooth Shaft"),
        ("...", ""),
    ],
)
def test_a_description_becomes_a_noun_phrase(text, expected):
    assert name_description(text) == expected


@given(st.lists(st.sampled_from(["You're", "in", "the", "end", "of", "and", ",", ".", "", "x" * 50]) | st.text()))
def test_any_description_has_a_short_name(words):
    assert len(name_description(" ".join(words))) <= 2 * MAX_NAME_LENGTH


@pytest.mark.parametrize("path", SHARED_PATHS, ids=lambda path: path.name)
def test_names_are_short_distinct_and_searchable(path):
    cave = advent.load(path)
    names = {number: name for number, name in name_rooms(cave).items() if not cave.rooms[number].is_forced}
    assert len(set(names.values())) == len(names)
    assert [name for name in names.values() if len(name) > MAX_NAME_LENGTH or re.search(r"…|\.\.| Again$", name)] == []
    for number, name in list(names.items())[::9]:
        room = cave.rooms[find_room(cave, name)]
        assert room.number == number or name.lower() in room.long.text.lower()  # a description has precedence


def test_alike_rooms_are_named_by_item_neighbor_or_number():
    names = name_rooms(load_classic("woods350"))
    assert [names[114], names[35], names[43]] == [
        *("Dead End with Treasure Chest", "Window on Pit near Y2", "All-Alike Maze 43")
    ]


@pytest.mark.parametrize(
    ("query", "expected"), [("end of road again", 1), ("hall of the mountain king", 19), ("y2", 33)]
)
def test_words_from_a_description_find_the_room(query, expected):
    assert find_room(load_classic("woods350"), query) == expected


def test_truncated_words_are_completed():
    cave = load_classic("crowther")
    assert [name_item(cave, item) for item in (10, 12, 13, 15)] == ["nugget", "fissure", "diamonds", "jewelry"]


@pytest.mark.parametrize(("room", "item"), [(114, "chest"), (105, "pearl"), (14, "Jade"), (6, "Amber")])
def test_items_that_rules_place_are_located(room, item):
    cave = load_classic("woods430")
    assert item in " ".join(name_item(cave, number) for number in locate_items(cave)[room])


@pytest.mark.parametrize(
    ("source", "destination", "expected"), [(8, 9, "unlock grate"), (17, 27, "wave rod"), (94, 95, "pour oil on door")]
)
def test_an_opening_names_its_cause(source, destination, expected):
    cave = load_classic("woods350")
    moves = build_move_graph(build_exit_table(cave))[source]
    assert {describe_opening(cave, move.conditions) for move in moves if move.destination == destination} == {expected}


def test_the_title_is_the_games():
    caves = (
        load_classic("woods350"),
        advent.load(get_shared_path("transcripts/adams/data/adv04.dat")),
        advent.load("kite"),
    )
    assert [*map(get_title, caves)] == ["Adventure", "Voodoo Castle", "The Kite"]


@pytest.fixture
def load_cave(tmp_path):
    def write_and_load(config_text):
        (tmp_path / "cave.dat").write_text(build_woods_text())
        (tmp_path / "cave.toml").write_text(config_text)
        return advent.load(tmp_path / "cave.dat")

    return write_and_load


def test_map_settings_apply_and_leave_the_save_digest_unchanged(load_cave):
    landmarks = "[landmarks]\nstart = 2\n"
    cave = load_cave(
        f'{landmarks}[map]\ntitle = "Mine"\nnames.2 = "Lobby"\nregions.Upper = [1, 2]\npositions.1 = [0, -1]'
    )
    assert cave.map_settings == MapSettings(
        "Mine", frozendict({2: "Lobby"}), frozendict(Upper=(1, 2)), frozendict({1: (0, -1)})
    )
    assert (get_title(cave), name_rooms(cave)[2], find_room(cave, "lobby")) == ("Mine", "Lobby", 2)
    assert cave.configuration_digest == load_cave(landmarks).configuration_digest


@pytest.mark.parametrize(
    ("config_text", "message"),
    [
        ('[maps]\ntitle = "A"', r"toml:1: .*the nearest is \[map\]"),
        ('[map]\n# titel = "A"\ntitel = "A"', "toml:3: .*no key titel; the nearest is title"),
        ('[map.names]\n1 = "A"\n9 = "B"', "toml:3: .*no room 9; the nearest is 4"),
        ('[map.names]\nlobby = "A"', "toml:2: .*room numbers"),
        ("[map.names]\n1 = 2", "toml:2: .*in quotes"),
        ("[map]\nnames = 1", "toml:2: names should be a table"),
        ('[map.regions]\nA = [1]\n"B c" = [2, 1]', "toml:3: room 1 is already in the region A"),
        ('[map.names]\n1 = "A"\n[map.positions]\n1 = [0]', r"toml:4: .*\[column, row\]"),
        ("[map.positions]\n1 = [0, 0]\n2 = [0, 0]", "toml:3: room 1 already has the position"),
    ],
)
def test_invalid_map_settings_are_errors(load_cave, config_text, message):
    with pytest.raises(AdventError, match=message):
        load_cave(config_text)


@pytest.mark.parametrize("name", ["woods350", "woods430"])
def test_an_item_that_only_shows_a_message_is_not_located(name):
    cave = advent.load(get_shared_path(f"data/{name}.dat"))
    item_names = {name_item(cave, item) for item in locate_items(cave)[117]}
    assert item_names == {"chasm", "troll"}


def test_a_title_omits_the_series_index_of_the_file_name():
    assert get_title(advent.load(get_shared_path("transcripts/adams/data/6_circus.dat"))) == "Circus"


def test_identical_rooms_are_numbered_in_hexadecimal_with_hex(cli):
    assert "Dead End 2E" in cli("map", get_shared_path("data/woods350.dat"), "--hex", "--room", "2E").out


def test_trizbort_has_a_line_end_with_its_own_style_for_each_direction(cli):
    root = ElementTree.fromstring(cli("map", get_shared_path("data/woods350.dat"), "--format", "trizbort").out)
    styles = {}
    for line in root.iter("line"):
        for dock, other_dock, text in (*line, line.get("startText")), (*line[::-1], line.get("endText")):
            if text:
                direction = text if text.islower() else dock.get("port")
                styles[int(dock.get("id")), direction, int(other_dock.get("id"))] = line.get("style", "solid")
    assert styles[15, "n", 19] == styles[15, "down", 19] == "solid"
    assert (styles[19, "n", 28], styles[28, "s", 19]) == ("dashed", "solid")


def test_trizbort_has_its_own_direction_texts_and_a_default_room_name(cli):
    root = ElementTree.fromstring(cli("map", get_shared_path("data/woods350.dat"), "--format", "trizbort").out)
    texts = {line.get(name) for line in root.iter("line") for name in ("startText", "endText")} - {None}
    assert {"up", "down", "in", "out"} <= texts
    assert not {word for text in texts for word in text.split("/")} & {"U", "D", "IN", "OUT"}
    assert root.findtext("settings/rooms/defaultRoomName")


@pytest.mark.parametrize("format_name", ["trizbort", "svg"])
def test_characters_that_xml_forbids_are_replaced(cli, tmp_path, format_name):
    (tmp_path / "a\x01.dat").write_text(build_woods_text().replace("\troom 2", "\tcellar\uffff\ufffe"))
    document = cli("map", tmp_path / "a\x01.dat", "--format", format_name).out
    assert "Cellar\ufffd\ufffd" in ElementTree.tostring(ElementTree.fromstring(document), encoding="unicode")
