"""Real files of the family, in every layout that we know of."""

import json

import pytest

import advent
from advent import AdventError, Game
from advent.model.travel import DestinationKind, Wearing
from tests.support import get_shared_path, load_classic

# counts.json has them in the family "other".
PLAYABLE_RELATIVES = ("lupi0440-advII-plain.txt", "lupi0440-advII-scrambled.dat")


def load_wild_file(name):
    return advent.load(get_shared_path("wild") / name)


def read_expected_counts():
    return json.loads(get_shared_path("wild/counts.json").read_text())


def summarize_travel(cave):
    return [
        (rule.room, rule.motions, rule.condition, rule.destination_kind, rule.destination) for rule in cave.travel_rules
    ]


def test_every_file_has_its_counts_family_and_exits(cli):
    for name, expected in read_expected_counts().items():
        result = cli("map", get_shared_path("wild") / name, "--format", "json")
        if expected["rooms"] is None:
            assert (result.status, "not a section-numbered" in result.err) == (2, True)
            continue
        decoded, cave, family = json.loads(result.out), load_wild_file(name), expected["family"]
        edition = "other" if name in PLAYABLE_RELATIVES else decoded["edition"]
        assert decoded["counts"] | {"family": edition} == expected, name
        if family == "other":
            assert all(
                rule.destination in (0, *cave.rooms)
                for rule in cave.travel_rules
                if rule.destination_kind is DestinationKind.ROOM
            ), name
            assert all(
                rule.destination in cave.messages
                for rule in cave.travel_rules
                if rule.destination_kind is DestinationKind.MESSAGE
            ), name
        elif "pdp8" not in name:
            assert summarize_travel(cave) == summarize_travel(load_classic(family)), name


def test_the_three_editions_play_in_any_layout_and_others_are_refused():
    for name, expected in read_expected_counts().items():
        if expected["family"] != "other":
            game = Game(load_wild_file(name), 1)
            for command in "no", "in", "take lamp", "xyzzy", "on":
                game.send(command)
            assert (game.room, len(game.inventory)) == (11, 1), name
        elif expected["rooms"] and name not in PLAYABLE_RELATIVES:
            with pytest.raises(AdventError, match="can be mapped but not played"):
                Game(load_wild_file(name))


def test_scrambled_text_is_unscrambled():
    plain, scrambled = load_wild_file("lupi0440-advII-plain.txt"), load_wild_file("lupi0440-advII-scrambled.dat")
    for number, room in plain.rooms.items():
        assert scrambled.rooms[number].long.text.split() == room.long.text.upper().split()


def test_case_shifts_are_applied():
    assert load_wild_file("decus-pdp8-advent.tx").rooms[3].short.text == "You're inside building."


def test_the_earliest_crowther_gives_the_same_replies():
    earlier, later = Game(load_wild_file("crowther-1977-03-11.dat"), 1), Game(load_classic("crowther"), 1)
    for word in "no", "help", "tree", "dig", "blast", "lost", "mist", "throw", "opensesame":
        assert earlier.send(word) == later.send(word)


def test_the_448_has_column_widths_that_differ_by_section():
    cave = load_wild_file("its448-adv4db.dat")
    assert (sum(bool(room.long) for room in cave.rooms.values()), len(cave.travel_rules), len(cave.vocabulary)) == (
        171,
        598,
        333,
    )
    worn_item_rules = [rule for rule in cave.travel_rules if rule.line in (970, 973, 989, 990)]
    assert [type(rule.condition) for rule in worn_item_rules] == [Wearing] * 4


def test_only_real_defects_are_diagnosed():
    names = [name for name, expected in read_expected_counts().items() if expected["rooms"]]
    codes = {name: {code for _, code, *_ in load_wild_file(name).diagnostics} for name in names}
    assert {name: found for name, found in codes.items() if found} == {
        "long0751-decompiled.txt": {"no-final-zero"},
        "smit0370-funadv.dat": {"split-text", "unnumbered-line"},
        "woods350-bsd-japanese-glorkz.dat": {"split-text"},
    }
