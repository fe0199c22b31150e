import json
import random
import re

import attrs
import pytest

import advent
from advent.analysis.diff.comparison import CaveComparison, render_diff
from advent.analysis.diff.report import ChangeKind
from advent.editions.detection import parse_cave
from advent.model.travel import DestinationKind
from tests.builders import CORRIDOR, build_woods_text
from tests.cave_rules import KEEP, add_rules
from tests.support import get_shared_path, load_classic


def compare_caves(old, new, is_exact=False):
    sections = CaveComparison(old, new, is_exact).build_report().changes
    return {name.title(): [change.render_text() for change in changes] for name, changes in sections.items() if changes}


def compare_texts(old, new, is_exact=False):
    return compare_caves(parse_cave(old), parse_cave(new), is_exact)


def shuffle_rooms(cave, seed):
    """Return `cave` with its rooms permuted, and the new number of each."""
    numbers = dict(zip(cave.rooms, random.Random(seed).sample(list(cave.rooms), len(cave.rooms)), strict=True))

    def convert_rule(rule):
        is_room = rule.destination_kind is DestinationKind.ROOM
        destination = numbers.get(rule.destination, 0) if is_room else rule.destination
        return attrs.evolve(rule, room=numbers[rule.room], destination=destination)

    def convert_item(item):
        first, second = (numbers.get(room, room) for room in (item.location, item.second_location))
        return attrs.evolve(item, location=first, second_location=second)

    rooms = frozendict({new: attrs.evolve(cave.rooms[old], number=new) for old, new in numbers.items()})
    items = frozendict({number: convert_item(item) for number, item in cave.items.items()})
    landmarks = {
        name: tuple(numbers.get(room, room) for room in value)
        if isinstance(value, tuple)
        else numbers.get(value, value)
        for name, value in attrs.asdict(cave.landmarks).items()
    }
    cave = attrs.evolve(cave, landmarks=attrs.evolve(cave.landmarks, **landmarks))
    return attrs.evolve(
        cave, rooms=rooms, items=items, travel_rules=tuple(map(convert_rule, cave.travel_rules))
    ), numbers


def test_case_and_wrapping_are_significant_only_in_an_exact_comparison():
    old = build_woods_text()
    new = old.replace("2\troom 2", "2\tROOM\n2\t2")
    assert compare_texts(old, new) == {}
    assert list(compare_texts(old, new, is_exact=True)) == ["Rooms"]


@pytest.mark.parametrize(("number", "expected"), [("47", []), ("70", ["= EAST, code: was 43; now 70"])])
def test_renumbering_a_motion_counts_only_if_it_changes_the_refusal(number, expected):
    renumbered = build_woods_text([row.replace("43", number) for row in CORRIDOR]).replace("43\tE", f"{number}\tE")
    assert [*lines[:1] for lines in compare_texts(build_woods_text(), renumbered).values()] == expected


def test_a_changed_exit_is_described_by_its_outcomes():
    [change] = compare_texts(build_woods_text(), build_woods_text([*CORRIDOR[:-1], "4 25001 44", CORRIDOR[-1]]))[
        "Exits"
    ]
    assert "room 4" in change
    assert "now 25% room 1 (Room 1); 75% room 3" in change


def test_words_and_objects_are_added_and_moved():
    changes = compare_texts(build_woods_text(lamp=1), build_woods_text(lamp=2, keys=1))
    assert changes["Words"] == ["+ object words: KEYS"]
    assert changes["Objects"] == ["~ object 2 (lamp), place: was 1; now 2", "+ object 1 (keys)"]


def test_another_layout_of_one_game_has_no_differences():
    assert (
        render_diff(load_classic("crowther"), advent.load(get_shared_path("wild/crowther-topher.dat")))
        == "No differences."
    )


def test_the_pdp8_travels_differently_at_witts_end_only():
    exits = compare_caves(load_classic("woods350"), advent.load(get_shared_path("wild/decus-pdp8-advent.tx")))["Exits"]
    assert {change.split(",")[0] for change in exits} == {"~ room 108 (Witt's End)"}


def test_the_report_lists_added_changed_and_reused_rooms(cli):
    report = cli("diff", get_shared_path("data/crowther.dat"), "woods350").out
    assert "+ room 108 (Witt's End)" in report
    assert "+ room 23 (West End of Twopit Room): reused" in report
    assert "~ room 7 (Slit in Streambed), D:" in report


@pytest.mark.parametrize("name", ["woods350", "woods430"])
@pytest.mark.parametrize("seed", range(3))
def test_shuffled_rooms_are_matched_even_in_mazes(name, seed):
    cave = load_classic(name)
    shuffled, expected = shuffle_rooms(cave, seed)
    report = CaveComparison(cave, shuffled).build_report()
    assert report.room_matches == expected
    changes = [*changes for changes in report.changes.values()]
    assert {change.kind for change in changes if change.field != "rooms that cross it"} == {"renumbered"}


def test_a_redirected_maze_exit_renumbers_nothing():
    text = get_shared_path("data/woods350.dat").read_text()
    changes = compare_texts(text, text.replace("\n42\t43\t43\n", "\n42\t44\t43\n"))
    assert {section: len(lines) for section, lines in changes.items()} == {"Exits": 1}


def test_a_rewritten_room_is_matched_by_its_links():
    old = build_woods_text()
    [change] = compare_texts(old, old.replace("2\troom 2", "2\ta windy ledge"))["Rooms"]
    assert change.startswith("~ room 2 (Windy Ledge), long description")


def test_an_exit_follows_its_renumbered_message():
    old = build_woods_text([*CORRIDOR, "4 510 43"]).replace("\n10\t10\n", "\n10\tno entry\n")
    new = (
        build_woods_text([*CORRIDOR, "4 587 43"])
        .replace("\n10\t10\n", "\n")
        .replace("\n86\t86\n", "\n86\t86\n87\tno entry\n")
    )
    changes = compare_texts(old, new)
    assert (list(changes), changes["Messages"][0]) == (["Messages"], "= message: was 10; now 87")


def test_an_unknown_feature_is_named_and_not_compared():
    known = load_classic("woods350")
    rooms = frozendict({number: attrs.evolve(room, liquid=None, hints=()) for number, room in known.rooms.items()})
    absent = attrs.evolve(known, rooms=rooms, hints=frozendict(), ranks=())
    unknown = attrs.evolve(absent, unknown_features=frozenset({"liquids", "hints", "ranks"}))
    assert "liquid: was water; now none" in render_diff(known, absent)
    expected = "No differences.\n  not compared, because not decoded in both: hints, liquids, ranks"
    assert render_diff(known, unknown) == render_diff(unknown, known) == expected


def test_the_order_of_undecoded_ranks_is_not_compared():
    cave = load_classic("woods350")
    descending = attrs.evolve(cave, ranks=cave.ranks[::-1])
    unknown = attrs.evolve(cave, ranks=(), unknown_features=frozenset({"ranks"}))
    assert "order of the ranks" in render_diff(cave, descending)
    assert "order of the ranks" not in render_diff(unknown, descending)


def test_an_exact_diff_shows_the_words_that_crowther_renumbered(cli):
    paths = get_shared_path("wild/crowther-1977-03-11.dat"), get_shared_path("data/crowther.dat")
    report = json.loads(cli("diff", *paths, "--exact", "--format", "json").out)
    assert report["summary"]["words"]["renumbered"] == len(report["changes"]) == 12


def test_a_filtered_report_opens_with_a_summary_and_can_use_hexadecimal(cli):
    report = cli("diff", "woods350", get_shared_path("wild/decus-pdp8-advent.tx"), "--only", "exits", "--hex").out
    assert report.startswith("Summary\n  exits: ")
    assert "~ room 6C (Witt's End)" in report
    assert "Words" not in report


def test_a_renumbered_hint_is_one_change():
    old, new = (build_woods_text(bits=["0 1", f"{hint} 2"], hints=[f"{hint} 4 2 62 63"]) for hint in (4, 5))
    assert compare_texts(old, new) == {"Tables": ["= hint: was 4; now 5"]}


def test_a_cave_of_identical_rooms_is_matched_by_links():
    cave = parse_cave(build_woods_text())
    rooms = {number: attrs.evolve(room, long=cave.rooms[1].long, short=None) for number, room in cave.rooms.items()}
    maze = attrs.evolve(cave, rooms=frozendict(rooms))
    shuffled, expected = shuffle_rooms(maze, seed=1)
    assert CaveComparison(maze, shuffled).build_report().room_matches == expected


def test_the_summary_counts_each_room_once_and_each_word():
    old = build_woods_text()
    new = build_woods_text(words=["2012 SLAY", "2012 SMITE"]).replace("\troom 1", "\tbig room 1")
    assert "rooms: 1 changed\n  exits: no differences\n  words: 2 added" in render_diff(
        parse_cave(old), parse_cave(new)
    )


def test_a_four_letter_program_changes_words_and_no_exits():
    original, port = load_classic("woods350"), advent.load(get_shared_path("wild/decus-rt11-atext.txt"))
    changes = compare_caves(original, port)
    assert "~ DOWNS/DOWN, motion: was 5; now 30" in changes["Words"]
    assert "Exits" not in changes | compare_caves(port, original)


def test_a_longer_word_with_another_meaning_is_added():
    lines = compare_caves(load_classic("woods350"), load_classic("lupi440"))["Words"]
    assert any("+ motion words" in line and "NORTH-E" in line for line in lines)
    assert not any("NORTH/" in line for line in lines)


def test_alike_rooms_whose_links_changed_keep_their_numbers():
    changes = CaveComparison(load_classic("woods350"), load_classic("its448")).build_report().changes
    assert [change for change in changes["rooms"] if change.kind is ChangeKind.RENUMBERED] == []


def test_an_exit_is_named_by_the_word_of_its_own_game():
    exits = compare_caves(load_classic("woods350"), load_classic("lupi440"))["Exits"]
    assert any(re.match(r"~ room 88 .*, GIANT:\s+was room 92 .*\s+now no way", line) for line in exits)
    assert all(re.search(r"PANTRY:\s+was no way", line) for line in exits if "PANTRY:" in line and line[0] == "~")


def test_the_exits_of_added_and_removed_rooms_are_listed():
    small = build_woods_text()
    large = build_woods_text([*CORRIDOR, "5 4 44"]).replace("4\troom 4\n", "4\troom 4\n5\tannex\n")
    assert compare_texts(small, large)["Exits"] == ["+ room 5 (Annex), WEST: room 4 (Room 4)"]
    assert compare_texts(large, small)["Exits"] == ["- room 5 (Annex), WEST: room 4 (Room 4)"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("star-first", "star-last", "~ order of the rules for "),
        ("base", "other-name", "named "),
        ("base", "other-hours", "hours"),
    ],
)
def test_rules_and_hours_are_compared(cli, old, new, expected):
    paths = (get_shared_path(f"cases/diff-rules/{name}/cave.dat") for name in (old, new))
    assert expected in cli("diff", *paths).out


def test_a_rule_follows_its_renumbered_room():
    old, new = (advent.load(get_shared_path(f"cases/renumbered-rules/{name}/cave.dat")) for name in ("before", "after"))
    report = render_diff(old, new)
    assert ("= rooms: was 7-8; now 8-9" in report, "rule for" in report) == (True, False)


def test_the_order_of_rules_for_different_objects_is_no_difference(tmp_path):
    tables = [{"verb": "pull", "object": noun, "say": "No."} for noun in ("lever", "lamp")]
    old, new = (add_rules(KEEP, ordered).load_cave(tmp_path) for ordered in (tables, tables[::-1]))
    assert compare_caves(old, new) == {}


def test_json_pairs_every_matched_room(cli):
    report = json.loads(cli("diff", "kite", "kite", "--format", "json").out)
    assert report["room_pairs"] == [[room, room] for room in range(1, 6)]


def test_an_inserted_rule_and_a_new_first_word_change_no_other_rule(tmp_path):
    tables = [{"verb": "pull", "object": "lever", "once": True, "say": f"Try {count}."} for count in range(5)]
    old = add_rules(KEEP, tables[1:]).load_cave(tmp_path)
    new = add_rules(KEEP.replace_text("1040 LEVER", "1040 BAR\n1040 LEVER"), tables).load_cave(tmp_path)
    assert compare_caves(old, new)["Tables"] == ['+ rule for pull bar: once, say "Try 0."']


def test_rules_that_no_longer_share_a_record_differ(tmp_path):
    first, second = ({"verb": "pull", "when": {"room": rooms}, "points": 5} for rooms in (1, [1]))
    old, new = (add_rules(KEEP, tables).load_cave(tmp_path) for tables in ([first, first], [first, second]))
    assert "sharing the record" in render_diff(old, new)


def test_a_renumbering_that_the_program_does_not_follow_is_a_change(tmp_path):
    old = KEEP.load_cave(tmp_path)
    swapped = KEEP.map_fields(6, lambda _, number: {39: 40, 40: 39}.get(number, number))
    assert "~ message 39, as the program prints it" in render_diff(old, swapped.load_cave(tmp_path))
    moved = attrs.evolve(
        KEEP.renumber_rooms(lambda room: {2: 20}.get(room, room)),
        config=KEEP.config.replace("building = 2", "building = 20"),
    )
    assert "~ landmark first_deep, rooms that cross it: was 2; now 20" in render_diff(old, moved.load_cave(tmp_path))
    exchanged = attrs.evolve(KEEP.renumber_rooms(lambda room: {2: 4, 4: 2}.get(room, room)), config=KEEP.config)
    assert re.search(
        r"landmark building:\s+was room 2 .Lodge.;?\s+now room 2 .Stable",
        render_diff(old, exchanged.load_cave(tmp_path)),
    )
