import csv
import json

import attrs
import pytest

from advent.analysis.exits import build_exit_table
from advent.maps.renderers.dot import render_dot
from advent.maps.renderers.json import render_json
from advent.maps.renderers.svg import render_svg
from advent.maps.renderers.text import render_text
from advent.maps.renderers.trizbort import render_trizbort
from advent.maps.sections import SECTIONS
from tests.builders import build_woods_cave, build_woods_text
from tests.support import get_shared_path


def read_json(cli, *arguments):
    return json.loads(cli("map", *arguments, "--format", "json").out)


def test_csv_has_the_outcomes_of_json(cli):
    rows = csv.DictReader(cli("map", "woods350", "--format", "csv").out.splitlines())
    assert [
        (int(row["room"]), row["words"], row["kind"], int(row["to"]), float(row["probability"]), bool(row["when"]))
        for row in rows
    ] == [
        (room["id"], " ".join(room_exit["words"]), end["kind"], end["to"], end["probability"], bool(end["when"]))
        for room in read_json(cli, "woods350")["rooms"]
        for room_exit in room["exits"]
        for end in room_exit["outcomes"]
    ]


@pytest.mark.parametrize(
    ("word", "expected"),
    [*((word, f"'{word}") for word in ("=1+1", "@A1", "+A", "-A", "007", "1/2", "MAR1", "TRUE")), ("MARSH", "MARSH")],
)
def test_csv_escapes_what_a_spreadsheet_would_convert(cli, tmp_path, word, expected):
    (tmp_path / "cave.dat").write_text(build_woods_text(["1 2 90"], words=[f"90 {word}"]))
    assert cli("map", tmp_path / "cave.dat", "--format", "csv").out.splitlines()[1] == f"1,{expected},room,2,1,"


def test_a_non_ascii_csv_file_has_a_byte_order_mark(cli, tmp_path):
    (tmp_path / "cave.dat").write_text(build_woods_text(["1 2 90"], words=["90 ÉST"]))
    cli("map", tmp_path / "cave.dat", "-o", tmp_path / "cave.csv")
    assert (tmp_path / "cave.csv").read_text().startswith("\ufeffroom,")


@pytest.mark.parametrize(
    ("name", "arguments"), [("a.txt", []), *(("a.txt", ["--only", section]) for section in SECTIONS)]
)
def test_a_report_is_overwritten_without_force(cli, tmp_path, name, arguments):
    statuses = [cli("map", game, "-o", tmp_path / name, *arguments).status for game in ("woods350", "kite", "woods350")]
    assert statuses == [0, 0, 0]


def test_json_has_the_tables(cli):
    report = read_json(cli, get_shared_path("data/woods430.dat"))
    assert (report["turn_penalties"][0]["turns"], report["verb_defaults"][0]["message"]) == (350, 24)
    report = read_json(cli, "woods350")
    assert (report["ranks"][0]["top_score"], report["locations"][2]["rooms"]) == (35, [8, 9])
    [hint] = read_json(cli, "woods350", "--only", "hints", "--room", "13", "--hex")["hints"]
    assert (hint["id"], hint["turns"], hint["cost"], hint["rooms"]) == (6, 8, 2, [19])


def test_words_have_the_codes_of_the_file(cli):
    path = get_shared_path("wild/crowther-1977-03-11.dat")
    assert "\n   3001  " in cli("map", path, "--only", "words").out


def test_unknown_features_are_reported_as_unknown():
    cave = build_woods_cave(bits=["0 1"], keys=1)
    table = build_exit_table(attrs.evolve(cave, unknown_features=frozenset({"light", "hints", "treasures"})))
    report, text = json.loads(render_json(table)), render_text(table)
    assert {tuple(room["flags"]) for room in report["rooms"]} == {("light unknown", "hints unknown")}
    assert (report["hints"], report["objects"][0]["treasure"]) == (None, None)
    assert ("Hints\n  unknown" in text, "treasure unknown" in text) == (True, True)
    for render, dark_marker in (render_svg, ' dark"'), (render_dot, "lightgrey"), (render_trizbort, 'isDark="yes"'):
        assert dark_marker in render(build_exit_table(cave))
        assert dark_marker not in render(table)
        assert "not decoded: hints, light, treasures" in render(table)


def test_an_adams_report_counts_exits_and_calls_no_room_lit(cli):
    report = read_json(cli, "kite")
    assert report["counts"]["travel_rows"] == sum(len(room["exits"]) for room in report["rooms"])
    assert {flag for room in report["rooms"] for flag in room["flags"]} == {"light unknown"}


@pytest.mark.parametrize("format_name", ["text", "json", "csv"])
@pytest.mark.parametrize(("room", "expected"), [(66, "destination 314"), (20, "loops for ever in room 26")])
def test_a_departure_from_the_original_is_stated(cli, format_name, room, expected):
    result = cli("map", get_shared_path("data/crowther.dat"), "--room", room, "--format", format_name)
    assert expected in result.out + result.err


def test_departures_from_woods_are_stated():
    text = render_text(build_exit_table(build_woods_cave(["1 50002 45", "2 3 1", "3 2 1"])))
    for expected in "says that there is no way", "hangs in these forced moves", "refuses every motion":
        assert expected in text


def test_a_route_reads_and_writes_hexadecimal(cli):
    assert "# room 13 (Hall of Mt King)" in cli("route", "woods350", "F", "13", "--hex").out
