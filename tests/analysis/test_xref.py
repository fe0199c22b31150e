import json

import pytest

from advent.analysis.xref import CrossReference
from advent.errors import AdventError
from advent.loader import load
from tests.support import get_shared_path


@pytest.fixture
def run_xref(cli):
    def run(game, *arguments):
        path = get_shared_path(game if "/" in game else f"data/{game}.dat")
        result = cli("xref", path, *arguments, "--format", "json")
        assert (result.status, result.err) == (0, "")
        report, lines = json.loads(result.out), path.read_text().split("\n")
        for reference in report["references"]:
            reference["fields"] = lines[reference["line"] - 1].split() if reference["line"] else None
        return report

    return run


def select_values(report, kind, key):
    return [reference[key] for reference in report["references"] if reference["kind"] == kind]


def test_a_word_matches_in_any_case_and_at_full_length(run_xref):
    assert select_values(run_xref("woods350", "--word", "Plover"), "travel", "room") == [33, 33, 100, 100, 101]


@pytest.mark.parametrize(
    ("arguments", "kind", "expected_fields"),
    [
        (("woods350", "--message", 62), "hint", [["4", "4", "2", "62", "63"]]),
        (("woods350", "--message", 24), "verb-default", [["1", "24"]]),
        (("woods350", "--word", "carry"), "verb-default", [["1", "24"]]),
        (("woods350", "--room", 24), "room-bit", [["2", "1", "3", "4", "7", "38", "95", "113", "24"], ["1", "24"]]),
        (("woods350", "--object", "keys"), "location", [["1", "3"]]),
        (("woods350", "--message", 51), "vocabulary", [["3051", "HELP"], ["3051", "?"]]),
        (("woods350", "--message", 1), "vocabulary", []),  # FEE's second entry is a position in the chant
        (("woods430", "--object", "ogre"), "sound", [["41", "1", "-1"]]),
    ],
)
def test_a_reference_gives_the_line_of_its_row(run_xref, arguments, kind, expected_fields):
    assert select_values(run_xref(*arguments), kind, "fields") == expected_fields


@pytest.mark.parametrize("name", ["55", "chest", "TREASURE CHEST", "pirate's treasure"])
def test_an_object_that_a_rule_places_starts_there(run_xref, name):
    assert [start["room"] for start in run_xref("woods350", "--object", name)["starts"]] == [None, 114]


@pytest.mark.parametrize(
    ("game", "name", "expected_rooms"),
    [
        ("woods350", "rod", {17, 27}),
        ("woods350", "bird", {19}),
        ("woods350", "oil", {94}),
        ("woods350", "lamp", set()),
        ("woods430", "ogre", {143}),
        ("crowther", "bird", {19}),
    ],
)
def test_an_object_opens_passages(run_xref, game, name, expected_rooms):
    assert {opening["room"] for opening in run_xref(game, "--object", name)["opens"]} == expected_rooms


def test_only_the_trolls_removal_opens_his_bridge(run_xref):
    causes = {opening["text"].rpartition(": ")[2] for opening in run_xref("woods350", "--object", "troll")["opens"]}
    assert causes == {"throw a treasure to the troll", "release the bear near the troll"}


def test_an_object_lists_what_needs_it(run_xref):
    needs = run_xref("woods350", "--object", "trident")["needed_by"]
    assert {need["text"].partition(":")[0] for need in needs} == {"open the clam with the trident"}


def test_actions_have_lines(run_xref):
    report = run_xref("transcripts/adams/data/adv01.dat", "--word", "chop")
    assert select_values(report, "rule", "line") and all(select_values(report, "rule", "line"))
    assert all(text.startswith("CHO") for text in select_values(report, "rule", "text"))


@pytest.mark.parametrize(
    ("option", "query", "expected_text"),
    [
        ("--word", "xyzy", "nearest: XYZZY"),
        ("--object", "tridnet", "nearest: object 57"),
        ("--object", "99", "nearest: object 64"),
        ("--message", "999", "nearest: message 201"),
        ("--room", "bedqilt", "room 65"),
        ("--room", "141", "nearest: room 140"),
        ("--object", "there is", "matches several objects"),
    ],
)
def test_a_miss_names_the_nearest(cli, option, query, expected_text):
    result = cli("xref", get_shared_path("data/woods350.dat"), option, query)
    assert (result.status, result.out) == (2, "")
    assert expected_text in result.err


def test_every_relative_is_searched_and_its_code_is_unknown_unless_it_can_be_played():
    unknown_count = 0
    for name in json.loads(get_shared_path("wild/counts.json").read_text()):
        try:
            cave = load(get_shared_path(f"wild/{name}"))
        except AdventError:
            continue
        cross_reference, rule = CrossReference(cave), cave.travel_rules[0]
        report = cross_reference.report_room(str(rule.room))
        assert rule.line in [reference.line for reference in report.references]
        assert all(cross_reference.report_item(str(item)).references for item in [*cave.items][:3])
        if "code" in report.unknown:
            unknown_count += 1
            assert "rule" not in [reference.kind for reference in report.references]
    assert unknown_count > 3
