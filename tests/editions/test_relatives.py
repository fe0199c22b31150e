"""The expected values come from each relative's own program; docs/file-format.md cites the lines."""

from functools import cache

import pytest

import advent
from advent.analysis.checks.runner import check_cave
from advent.analysis.descriptions import CaveDescriber
from advent.analysis.exits import build_exit_table
from advent.analysis.graph import build_move_graph
from advent.editions.detection import parse_cave
from advent.editions.registry import get_spec
from advent.model.cave import Liquid
from advent.model.travel import NOWHERE, Wearing
from tests.builders import build_woods_text
from tests.support import get_shared_path

FILE_NAMES = {
    "decus": "decus-rt11-atext.txt",
    "smit370": "smit0370-funadv.dat",
    "lupi440": "lupi0440-advII-plain.txt",
    "its448": "its448-adv4db.dat",
    "mcdo551": "mcdo0551-advdat.dat",
    "robe665": "robe0665-text.dat",
    "long751": "long0751-decompiled.txt",
}


@cache
def load_relative(key):
    return advent.load(get_shared_path(f"wild/{FILE_NAMES[key]}"))


def parse_edited_relative(key, old, new):
    text = load_relative(key).text
    assert old in text
    return parse_cave(text.replace(old, new, 1))


def find_exit(cave, room, word):
    return next((room_exit for room_exit in build_exit_table(cave).exits[room] if word in room_exit.words), None)


def list_finding_rooms(cave, code):
    return sorted(finding.room for finding in check_cave(cave) if finding.code == code)


@pytest.mark.parametrize("key", FILE_NAMES)
def test_a_relative_is_detected_without_its_name_or_digest(key):
    assert parse_cave(f"# edited\n{load_relative(key).text}").spec_key == key


@pytest.mark.parametrize(
    ("key", "expected_count"), [("smit370", 18), ("lupi440", 20), ("its448", 21), ("mcdo551", 30), ("long751", 42)]
)
def test_treasure_count(key, expected_count):
    assert sum(item.is_treasure for item in load_relative(key).items.values()) == expected_count


@pytest.mark.parametrize("key", ["mcdo551", "robe665", "long751"])
def test_the_room_bits_and_tables_of_longs_family(key):
    cave = load_relative(key)
    assert [cave.rooms[room].liquid for room in (2, 3, 24, 217)] == [None, Liquid.WATER, Liquid.OIL, Liquid.WINE]
    assert (cave.rooms[3].bars_pirate, cave.rooms[46].bars_pirate) == (False, True)
    assert (cave.rooms[99].hints, cave.hints[8].question, cave.verb_defaults[1]) == ((8,), 178, 24)
    assert find_exit(cave, 212, "BACK") is None


def test_a_negative_location_is_a_container():
    item = load_relative("robe665").items[53]
    assert (item.location, item.container) == (NOWHERE, 112)


def test_condition_101_always_passes():
    cave = load_relative("robe665")
    assert [(outcome.destination, outcome.conditions) for outcome in find_exit(cave, 311, "WEST").outcomes] == [
        (310, ())
    ]
    assert list_finding_rooms(cave, "no-fallback") == []


def test_the_448_tests_worn_items():
    cave = load_relative("its448")
    outcome = find_exit(cave, 144, "NORTH").outcomes[0]
    assert outcome.conditions == ((Wearing(56), True),)
    assert CaveDescriber(cave).describe_outcome(outcome).startswith("if wearing ")


def test_the_551_matches_six_letters_in_fixed_columns():
    cave = load_relative("mcdo551")
    assert find_exit(cave, 228, "ACROSS") is None
    assert {15, 19, 228} <= set(list_finding_rooms(cave, "motion-is-no-word"))


def test_the_decus_port_compares_four_letters_and_plays_as_the_350():
    cave = load_relative("decus")
    assert (cave.edition, get_spec(cave).make_lookup_key("DESCRIBE")) == ("woods350", "DESC")
    assert any("DESCR is never seen" in finding.message for finding in check_cave(cave))


def test_a_routine_falls_through_to_the_next_rule():
    cave = load_relative("smit370")
    with_boat, without_boat = map(CaveDescriber(cave).describe_outcome, find_exit(cave, 11, "ROW").outcomes)
    assert ("room 12" in with_boat, "routine 304" in with_boat, "routine 304" in without_boat) == (True, True, False)


@pytest.mark.parametrize(
    ("key", "source", "destination"),
    [("lupi440", 117, 122), ("lupi440", 174, 176), ("its448", 151, 159), ("smit370", 112, 113), ("mcdo551", 188, 189)],
)
def test_a_routine_links_rooms(key, source, destination):
    assert destination in [move.destination for move in build_move_graph(build_exit_table(load_relative(key)))[source]]


@pytest.mark.parametrize(
    ("key", "expected_rooms"),
    [
        ("smit370", [90, 130]),
        ("lupi440", [*range(157, 165), 188]),
        ("its448", []),
        ("mcdo551", []),
        ("robe665", [76, 165, 191, 211, 226, 291, 294]),
        ("long751", []),
    ],
)
def test_unreachable_rooms(key, expected_rooms):
    assert list_finding_rooms(load_relative(key), "unreachable-room") == expected_rooms


def test_an_undecoded_routine_makes_reachability_unknown():
    cave = load_relative("long751")
    assert 301 in list_finding_rooms(cave, "unknown-reachability")
    assert (cave.ranks, "ranks" in cave.unknown_features) == ((), True)


def test_an_unknown_routine_leaves_only_the_tables_of_the_family():
    cave = parse_edited_relative("mcdo551", "188     305 ", "188     399 ")
    assert (cave.spec_key, get_spec(cave).routine_descriptions) == ("long_family", {})
    assert ("hints" in cave.unknown_features, cave.rooms[99].hints, cave.items[50].is_treasure) == (True, (), True)


def test_an_unknown_game_reports_its_tables_as_unknown():
    cave = parse_cave(build_woods_text(words=[f"{2040 + index} V{index}" for index in range(4)]))
    assert cave.spec_key == "other"
    assert cave.unknown_features >= {"treasures", "hints", "liquids", "verb_defaults", "ranks"}
    assert "light" not in cave.unknown_features


@pytest.mark.parametrize("has_defaults", [True, False])
def test_new_verbs_with_default_replies_do_not_make_a_relative(has_defaults, tmp_path):
    verbs = range(32, 37)
    words = "".join(f"{2000 + verb}\tQ{verb}\n" for verb in verbs)
    defaults = "".join(f"{verb}\t54\n" for verb in verbs) * has_defaults
    text = get_shared_path("data/woods350.dat").read_text()
    path = tmp_path / "edited.dat"
    path.write_text(text.replace("\n-1\n5\n", f"\n{words}-1\n5\n").replace("\n-1\n9\n", f"\n{defaults}-1\n9\n"))
    if has_defaults:
        game = advent.Game(advent.load(path), 1)
        assert [game.send(command) for command in ("no", "q36")][-1] == "OK"
    else:
        with pytest.raises(advent.AdventError, match="--edition"):
            advent.Game(advent.load(path))
