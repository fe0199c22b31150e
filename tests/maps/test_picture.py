import os
import re
import subprocess
from functools import cache
from math import atan2, degrees, dist

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import advent
from advent.analysis.directions import BEARINGS, COMPASS, DIRECTIONS
from advent.analysis.exits import build_exit_table
from advent.analysis.graph import build_move_graph
from advent.analysis.rule_edges import apply_rules
from advent.maps.layout.diagram import MapEdge, MapRoom
from advent.maps.layout.grid import assign_cells_incrementally
from advent.maps.layout.model import build_layout
from advent.maps.layout.partitioning import PanelKind
from advent.maps.renderers.dot import render_dot
from advent.maps.renderers.svg import render_svg
from advent.maps.renderers.svg_graph import render_graph
from advent.model.map_settings import MapSettings
from tests.maps.picture_reader import Picture, contains_point
from tests.support import ADVENT, CLASSICS, SHARED, get_shared_path

WOODS_350, MCDONALD_551 = "data/woods350.dat", "wild/mcdo0551-advdat.dat"
BUNDLED_GAMES = "saltmarrow", "kite", "ferryman"
SHARED_GAMES = [
    str(path.relative_to(SHARED))
    for directory in ("data", "wild", "transcripts/adams/data")
    for path in sorted(SHARED.glob(f"{directory}/*"))
    if path.suffix not in (".md", ".json")
]


@cache
def load_table(game):
    return build_exit_table(advent.load(game if game in BUNDLED_GAMES else get_shared_path(game)))


@cache
def draw_game(game):
    return Picture(render_svg(load_table(game)))


def assert_legible(picture):
    assert picture.list_collisions() == []
    ports = [drawn.points[0] for drawn in picture.exits]
    ports += [drawn.arrowhead[0] for drawn in picture.exits if drawn.arrowhead]
    assert len(set(ports)) == len(ports)
    for drawn in picture.exits:
        assert contains_point(picture.boxes[drawn.source], drawn.points[0], margin=1)
        assert any(contains_point(drawn.tag, point) for point in drawn.points)
        if drawn.arrowhead:
            assert contains_point(picture.boxes[drawn.destination], drawn.arrowhead[0], margin=1)
        else:
            returns = (other for other in picture.exits if (other.destination, other.source) == drawn[:2])
            assert any(dist(other.points[-1], drawn.points[-1]) < 1 for other in returns)


def list_references(picture, room):
    """Return the label, the room and the classes of each link in the box or table row of `room`."""
    group = picture.rooms[room]
    panel = next(panel for panel in picture.document.iterfind("{*}g") if group in panel)
    columns = {heading.get("x"): heading.text for heading in panel.iterfind("{*}text[@class='column']")}
    for text in group.iterfind("{*}text"):
        for link in text.iterfind("{*}a"):
            match = re.match(r"(.+?)→", link[0].text)
            if labels := match[1] if match else columns.get(text.get("x")):
                for label in labels.split("/"):
                    yield label, int(link.get("href").removeprefix("#room-")), set(link[0].get("class").split())


@pytest.mark.parametrize("game", [*BUNDLED_GAMES, *SHARED_GAMES])
def test_the_picture_does_not_mislead(game):
    try:
        table = load_table(game)
        graph = apply_rules(table, build_move_graph(table))
    except advent.AdventError:
        assert game.startswith("wild/")
        pytest.skip("not a data file that advent reads")
    picture = draw_game(game)
    assert picture.boxes.keys() == graph.keys()
    assert_legible(picture)
    for room in picture.rooms:
        assert "…" not in picture.get_text(room)
        lines = [
            (label, drawn.destination, drawn.classes)
            for drawn in picture.exits
            if drawn.source == room
            for label in drawn.labels
        ]
        shown_exits = [*lines, *list_references(picture, room)]
        moves = [move for move in graph[room] if not move.is_unknown_routine and move.destination in graph]
        for label, destination, classes in shown_exits:
            assert ("conditional" in classes, "chancy" in classes) == min(
                (bool(move.conditions), move.probability < 1)
                for move in moves
                if move.destination == destination and label in move.labels
            )
        expected_exits = {(label, move.destination) for move in moves for label in move.labels if label in BEARINGS}
        assert expected_exits <= {shown[:2] for shown in shown_exits}
        assert {move.destination for move in moves} == {shown[1] for shown in shown_exits}


@pytest.mark.parametrize("edition", CLASSICS)
def test_at_least_90_percent_of_compass_exits_point_in_their_direction(edition):
    layout, picture = build_layout(load_table(f"data/{edition}.dat")), draw_game(f"data/{edition}.dat")
    panels = {room: panel for panel in layout.panels if panel.kind is not PanelKind.MAZE for room in panel.cells}
    results = []
    for edge in (edge for room in panels for edge in layout.edges[room]):
        if edge.destination in panels and not edge.is_unknown_routine:
            (x, y), (end_x, end_y) = picture.get_center(edge.source), picture.get_center(edge.destination)
            for east, south in (COMPASS[word] for word in edge.labels if word in COMPASS):
                deviation = abs((degrees(atan2(end_y - y, end_x - x) - atan2(south, east)) + 180) % 360 - 180)
                results.append(deviation < 45.01 and panels[edge.source] is panels[edge.destination])
    assert sum(results) / len(results) >= 0.9


def test_the_350_fits_in_6_5_megapixels():
    document = draw_game(WOODS_350).document
    assert int(document.get("width")) * int(document.get("height")) < 6_498_000


def test_the_350_has_panels_for_its_surface_mazes_and_repository():
    panels = build_layout(load_table(WOODS_350)).panels
    assert {panel.kind for panel in panels} == set(PanelKind) - {PanelKind.ELSEWHERE}
    assert [panel.is_table for panel in panels if 131 in panel.cells] == [True]


@pytest.mark.parametrize(
    ("game", "expected_sizes"),
    [("wild/lupi0440-advII-plain.txt", [6, 12, 27]), ("wild/its448-adv4db.dat", [7, 12, 26])],
)
def test_a_maze_excludes_the_alike_rooms_that_a_passage_joins_to_it(game, expected_sizes):
    """The 440's web adjoins one maze, and the 448's spiral staircase adjoins the other."""
    mazes = [panel for panel in build_layout(load_table(game)).panels if panel.kind is PanelKind.MAZE]
    assert sorted(len(panel.cells) for panel in mazes) == expected_sizes


def test_a_long_list_of_conditions_is_counted():
    edges = build_layout(load_table("wild/its448-adv4db.dat")).edges[148]
    assert [edge.opening for edge in edges if edge.destination == 157] == ["with mithril mail, 5 more conditions"]


@pytest.mark.parametrize(
    ("room", "expected_text"),
    [(114, "★ treasure chest"), (105, "pearl"), (3, "lantern"), (17, "W: wave rod"), (3, "XYZZY→B11"), (11, "→A8*")],
)
def test_a_box_shows_items_openings_and_references(room, expected_text):
    assert expected_text in draw_game(WOODS_350).get_text(room)


@pytest.mark.parametrize(
    ("game", "room", "expected_class"), [(WOODS_350, 3, "lit"), (WOODS_350, 11, "dark"), ("kite", 1, "light-unknown")]
)
def test_a_room_has_the_class_of_its_light(game, room, expected_class):
    assert expected_class in draw_game(game).rooms[room].get("class").split()


def test_the_authors_names_regions_and_positions_are_used():
    settings = MapSettings(
        names=frozendict({1: "Jetty"}),
        regions=frozendict({"Harbor": (1, 2, 3, 5)}),
        positions=frozendict({1: (0, 0), 2: (0, 1), 3: (-1, 0)}),
    )
    picture = Picture(render_svg(build_exit_table(attrs.evolve(advent.load("saltmarrow"), map_settings=settings))))
    panel = picture.document.find("{*}g")
    assert "Harbor" in panel.itertext()
    assert {group.get("data-room") for group in panel.iterfind("{*}g[@data-room]")} == {"1", "2", "3", "5"}
    assert "Jetty" in picture.get_text(1)
    (x1, y1), (x2, y2), (x3, y3) = map(picture.get_center, (1, 2, 3))
    assert (x2 == x1, y2 > y1, x3 < x1, y3 == y1) == (True, True, True, True)
    assert_legible(picture)


@pytest.mark.parametrize("game", [WOODS_350, MCDONALD_551, "transcripts/adams/data/adv01.dat"])
def test_text_stays_inside_its_box_in_a_browser(page, game):
    page.set_content(render_svg(load_table(game)))
    overflowing_texts = page.evaluate(
        """[...document.querySelectorAll(".room, .exit[data-from]")].flatMap(group => {
            const box = group.querySelector("rect").getBBox();
            return [...group.querySelectorAll("text")].filter(text => {
                const {x, width} = text.getBBox();
                return x < box.x || x + width > box.x + box.width;
            }).map(text => text.textContent);
        })"""
    )
    assert overflowing_texts == []


def test_graphviz_dashes_an_uncertain_word_beside_a_certain_one():
    source = render_dot(load_table(WOODS_350))
    assert re.findall(r"  19 -> 74 (.*);", source) == ['[label="SECRE"]', '[label="SW", style=dashed]']


def test_the_svg_is_deterministic():
    def render_with_hash_seed(hash_seed):
        command = [*ADVENT, "map", get_shared_path("data/crowther.dat"), "--format", "svg"]
        return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed})

    assert render_with_hash_seed("1") == render_with_hash_seed("2")


room_numbers = st.integers(1, 12)
edge_lists = st.lists(
    st.builds(MapEdge, room_numbers, room_numbers, st.tuples(st.sampled_from([*DIRECTIONS, "XYZZY"]))), max_size=30
)


def list_room_numbers(edges):
    return list(dict.fromkeys(room for edge in edges for room in (edge.source, edge.destination)))


@given(edge_lists)
def test_any_graph_is_drawn_legibly(edges):
    rooms = [MapRoom(number, "Long Hall " * (number % 5 + 1)) for number in list_room_numbers(edges)]
    assert_legible(Picture(render_graph(rooms, edges)))


@given(st.lists(st.tuples(room_numbers, st.sampled_from(DIRECTIONS)), max_size=30))
def test_a_room_keeps_its_cell_as_a_walk_continues(steps):
    rooms = [1, *(room for room, _ in steps)]
    edges = [MapEdge(source, room, (label,)) for source, (room, label) in zip(rooms, steps, strict=False)]
    earlier, later = (assign_cells_incrementally(list_room_numbers(walk), walk) for walk in (edges[:-3], edges))
    assert earlier.items() <= later.items()
