import json
from xml.etree import ElementTree

import pytest

from advent.analysis.lineage import reports
from advent.analysis.lineage.tree import build_lineage
from advent.editions.detection import parse_cave
from tests.builders import build_woods_text
from tests.support import get_shared_path

DESCRIPTION = "you are in a splendid chamber thirty feet high with walls of orange stone"


def build_edges(**texts):
    return json.loads(reports.render_json(build_lineage({name: parse_cave(text) for name, text in texts.items()})))[
        "edges"
    ]


def build_variant(description=DESCRIPTION, **options):
    return build_woods_text(**options).replace("room 2", description)


def test_the_known_families_are_connected_and_unreadable_files_are_named(cli):
    paths = [*sorted(get_shared_path("wild").iterdir()), get_shared_path("data/woods430.dat")]
    result = cli("lineage", *paths, "--format", "json")
    edges = json.loads(result.out)["edges"]
    for markers, file_count in (["decus"], 2), (["0551", "0665", "0751"], 3), (["woods430"], 3), (["crowther"], 3):
        family = {str(path) for path in paths if any(marker in path.name for marker in markers)}
        assert len(family) == file_count
        assert sum({edge["from"], edge["to"]} <= family for edge in edges) == file_count - 1
    for name in "README.md", "counts.json", "rich0500":
        assert name in result.err
        assert name not in result.out


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        (
            build_variant(DESCRIPTION.replace("chamber", "chamer")),
            ("spelling", "a splendid [chamer] thirty feet", "chamber"),
        ),
        (
            build_variant(DESCRIPTION.replace("chamber", "hall")),
            ("wording", "a splendid [hall] thirty feet", "chamber"),
        ),
        (
            build_variant(DESCRIPTION.removesuffix(" orange stone")),
            ("truncation", "feet high with walls of", "orange stone"),
        ),
        (build_variant(words=["2012 SLAY"]), ("word", "SLAY", None)),
    ],
    ids=["spelling", "wording", "truncation", "word"],
)
def test_a_shared_variant_is_evidence(variant, expected):
    edges = build_edges(a=build_variant(), b=variant, c=variant.replace("room 3", "a ledge"))
    [edge] = [edge for edge in edges if {edge["from"], edge["to"]} == {"b", "c"}]
    assert expected in [(item["kind"], item["text"], item["alternative"]) for item in edge["evidence"]]


def test_case_does_not_count_and_argument_order_does_not_matter():
    texts = {"a": build_variant(), "b": build_variant(DESCRIPTION.upper()), "c": build_variant(lamp=1)}
    edges = build_edges(**texts)
    assert [(edge["to"], edge["distance"] > 0) for edge in edges] == [("b", False), ("c", True)]
    assert edges == build_edges(**dict(reversed(texts.items())))


@pytest.mark.parametrize("games", [["kite"], ["kite", "kite"], ["kite", "woods350"]])
def test_unrelated_games_have_no_edge(cli, games):
    assert cli("lineage", *games).out.count(reports.NO_RELATIVE) == len(set(games))


def test_no_readable_file_is_an_error(cli, tmp_path):
    assert "none of the GAME arguments could be read" in cli("lineage", tmp_path / "absent.dat").err


def test_a_file_name_stays_text_in_the_drawing(cli, tmp_path):
    (path := tmp_path / "<b>&.dat").write_text(build_variant())
    assert path.name in ElementTree.fromstring(cli("lineage", path, "--format", "svg").out).itertext()


@pytest.mark.parametrize("suffix", ["txt", "json", "svg"])
def test_only_unedited_output_is_overwritten(cli, tmp_path, suffix):
    path = tmp_path / f"tree.{suffix}"
    cli("lineage", "woods350", get_shared_path("wild/woods350-its.dat"), "-o", path)
    cli("lineage", "kite", "-o", path)
    assert "kite" in path.read_text()
    path.write_text(edited := path.read_text() + "a note\n")
    assert "--force" in cli("lineage", "woods350", "-o", path).err
    assert path.read_text() == edited


def test_a_word_that_keeps_one_code_is_not_renumbered(cli):
    paths = get_shared_path("data/woods350.dat"), get_shared_path("wild/lupi0440-advII-plain.txt")
    [edge] = json.loads(cli("lineage", *paths, "--format", "json").out)["edges"]
    assert ("GIANT" in edge["renumbered_words"], "NORTH" in edge["renumbered_words"]) == (True, False)
