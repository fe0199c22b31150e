import json
import subprocess
from xml.etree import ElementTree

import pytest

from tests.builders import build_woods_text
from tests.support import CLASSICS, ROOT, find_program, get_shared_path, load_classic

for_each_classic = pytest.mark.parametrize("edition", CLASSICS)
MARKUP = "</script><b onload='x'>&amp; \"]]>\\N"


def list_decoded_edges(cli, game):
    rooms = json.loads(cli("map", game, "--format", "json").out)["rooms"]
    outcomes = (
        (room["id"], outcome) for room in rooms for room_exit in room["exits"] for outcome in room_exit["outcomes"]
    )
    numbers = {room["id"] for room in rooms}
    return {(room, end["to"]) for room, end in outcomes if end["kind"] == "room" and end["to"] in numbers}


@for_each_classic
def test_trizbort_has_the_decoded_edges(cli, edition):
    game = get_shared_path(f"data/{edition}.dat")
    map_element = ElementTree.fromstring(cli("map", game, "--format", "trizbort").out).find("map")
    edges = set()
    for line in map_element.iterfind("line"):
        start, end = (int(dock.get("id")) for dock in line)
        edges |= {(start, end)} if line.get("flow") == "oneWay" else {(start, end), (end, start)}
    assert edges == list_decoded_edges(cli, game)
    assert len({element.get("id") for element in map_element}) == len(map_element)
    assert len({(room.get("x"), room.get("y")) for room in map_element.iterfind("room")}) == len(
        load_classic(edition).rooms
    )


def run_neato(source):
    return subprocess.check_output([find_program("neato"), "-n", "-Tjson"], input=source, text=True)


def test_graphviz_reads_the_decoded_edges(cli):
    graph = json.loads(run_neato(cli("map", "saltmarrow", "--format", "dot").out))
    rooms = [int(node["name"]) for node in graph["objects"]]
    expected = list_decoded_edges(cli, "saltmarrow") | {(50, 49)}  # the move of the rule on POUR WATER
    assert {(rooms[edge["tail"]], rooms[edge["head"]]) for edge in graph["edges"]} == expected


@pytest.fixture
def markup_path(tmp_path):
    (tmp_path / "a<b>.dat").write_text(build_woods_text().replace("\troom 2", f"\t{MARKUP}\x1b[2J"))
    return tmp_path / "a<b>.dat"


def test_markup_is_escaped_in_every_format(cli, markup_path):
    def render_map(format_name):
        return cli("map", markup_path, "--format", format_name).out

    assert MARKUP in render_map("text")
    assert MARKUP in json.loads(render_map("json"))["rooms"][1]["long"]
    assert "</script><b" in "".join(ElementTree.fromstring(render_map("svg")).itertext()).lower()
    assert MARKUP in ElementTree.fromstring(render_map("trizbort")).find("map/room[@id='2']").get("description")
    label = json.loads(run_neato(render_map("dot")))["objects"][1]["_ldraw_"]
    assert "</script><b" in "".join(step.get("text", "") for step in label).lower()
    assert not any(
        "\x1b" in render_map(format_name) for format_name in ("text", "json", "svg", "html", "dot", "trizbort")
    )


def test_markup_is_escaped_in_the_page(cli, page, markup_path):
    cli("map", markup_path, "-o", markup_path.with_suffix(".html"))
    page.goto(f"{markup_path.with_suffix('.html').as_uri()}#room-2")
    assert MARKUP in page.inner_text("#report")
    assert page.locator("b").count() == 0


def test_the_maps_directory_is_current(tmp_path):
    subprocess.run([ROOT / "tools/maps", tmp_path / "maps"], check=True)
    committed, generated = (
        {path.name: path.read_text() for path in (root / "maps").iterdir()} for root in (ROOT, tmp_path)
    )
    assert committed == generated, "run tools/maps"


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        (["--format", "svg", "--hex"], "--hex requires --format text"),
        (["--only", "ranks", "--room", "1"], "--room requires --only rooms or objects"),
        (["--format", "dot", "--only", "words"], "--only requires --format text"),
        (["--format", "svg", "--room", "1"], "--room requires --format text or json"),
    ],
)
def test_an_option_that_the_format_does_not_support_is_refused(cli, arguments, expected_error):
    result = cli("map", "kite", *arguments)
    assert (result.status, expected_error in result.err) == (2, True)
