"""The HTML map in Chromium, on a desktop and on an emulated phone."""

import re
from functools import cache
from itertools import product

import pytest
from playwright.sync_api import expect

import advent
from advent.analysis.exits import build_exit_table
from advent.analysis.graph import build_move_graph
from advent.analysis.routes.search import find_shortest_route
from advent.maps.renderers.html import render_html
from tests.builders import CORRIDOR, build_woods_text
from tests.support import ROOT, get_shared_path, load_classic


@cache
def render_classic():
    return render_html(build_exit_table(load_classic("woods350")))


@pytest.fixture
def url(tmp_path):
    (tmp_path / "map.html").write_text(render_classic())
    return (tmp_path / "map.html").as_uri()


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True) as context:
        yield context.new_page()


def get_view_box(page):
    return [float(number) for number in page.get_attribute("#view > svg", "viewBox").split()]


def search_rooms(page, query):
    page.fill("#search", query)
    return page.locator("#matches a").all_inner_texts()


def test_keys_act_on_the_focused_element(page, url):
    request_urls = []
    page.on("request", lambda request: request_urls.append(request.url))
    page.goto(url)
    page.keyboard.type("/19\n")
    expect(page.locator("#report")).to_be_focused()
    x, _, width, _ = view_box = get_view_box(page)
    page.keyboard.press("ArrowDown")
    assert get_view_box(page) == view_box
    page.click("#room-19 .box", force=True)
    page.keyboard.press("ArrowRight")
    assert get_view_box(page)[0] > x
    page.keyboard.press("+")
    assert get_view_box(page)[2] < width
    assert (page.url, request_urls) == (f"{url}#room-19", [url])


def test_a_drag_selects_nothing_and_selecting_the_room_again_returns_to_it(page, url):
    page.goto(f"{url}#room-19")
    view_box = get_view_box(page)
    page.mouse.move(800, 400)
    page.mouse.down()
    page.mouse.move(100, 400, steps=3)
    page.mouse.up()
    assert (get_view_box(page)[0] > view_box[0], page.url) == (True, f"{url}#room-19")
    page.keyboard.type("/19\n")
    assert get_view_box(page) == pytest.approx(view_box, abs=1)


def test_search_finds_items_and_labels_and_ignores_flags(page, url):
    page.goto(url)
    assert search_rooms(page, "chest")[0].startswith("114 ")
    assert search_rooms(page, "pearl")[0].startswith("105 ")
    for link in page.locator("#view a").all()[:5]:
        label = re.search(
            r"\b[A-Z]+\d+\b", " ".join(link.locator("text, tspan").all_text_contents()) or link.text_content()
        )
        assert search_rooms(page, label[0].lower())[0].split()[0] == link.get_attribute("href").removeprefix("#room-")
    assert search_rooms(page, "barred to the pirate") == []
    expect(page.locator("#match-count")).to_contain_text("No room")


def test_a_label_leads_to_its_room_and_back_returns(page, url):
    page.goto(f"{url}#room-3")
    link = page.locator("#room-3 a, #view a").first
    link.focus()
    page.keyboard.press("Enter")
    expect(page.locator(link.get_attribute("href"))).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#report h2")).to_contain_text("3 Building")


def test_forced_and_missing_rooms_are_explained(cli, page, url, tmp_path):
    page.goto(f"{url}#room-16")
    expect(page.locator("#report")).to_contain_text("never stops here, so it is not drawn. Reached from 14 ")
    (tmp_path / "cave.dat").write_text(build_woods_text([*CORRIDOR, "4 9 43"]))
    cli("map", tmp_path / "cave.dat", "-o", tmp_path / "cave.html")
    page.goto(f"{(tmp_path / 'cave.html').as_uri()}#room-4")
    page.get_by_role("link", name="9 (not in the file)").click()
    expect(page.locator("#report")).to_contain_text("The file has no room 9. Reached from 4 ")


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
def test_dark_rooms_are_darker_in_both_themes(page, url, color_scheme):
    def measure_brightness(selector, name):
        color = page.locator(selector).first.evaluate("(element, name) => getComputedStyle(element)[name]", name)
        return sum(map(int, re.findall(r"\d+", color)[:3]))

    page.emulate_media(color_scheme=color_scheme)
    page.goto(f"{url}#room-19")
    assert measure_brightness("#room-19 .box", "fill") < measure_brightness("#room-3 .box", "fill")
    assert (measure_brightness("body", "backgroundColor") < 384) == (color_scheme == "dark")


def test_two_selected_rooms_show_the_route_of_the_command_line(cli, page, url):
    page.goto(f"{url}#room-1")
    page.get_by_role("button", name="Route from here").click()
    page.keyboard.type("/27\n")
    script = cli("route", get_shared_path("data/woods350.dat"), 1, 27).out
    expected = re.findall(r"^(\w+) +# room (\d+) \((.*?)\)(?:, (.*))?$", script, re.MULTILINE)
    assert any(note for *_, note in expected)
    assert page.locator("#route-moves li").all_inner_texts() == [
        f"{command} → {room} {name} {note}".strip() for command, room, name, note in expected
    ]
    assert page.locator(".room.on-route").count() == len(expected) + 1
    page.select_option("#route-start", "108")
    expect(page.locator("#route-summary")).to_contain_text("No sure route")
    page.check("#risky")
    expect(page.locator("#route-summary")).to_contain_text("% to get there")


@pytest.mark.parametrize(
    "path", ["data/woods350.dat", "data/crowther.dat", "wild/its448-adv4db.dat", "transcripts/adams/data/adv01.dat"]
)
def test_the_script_finds_the_same_routes_as_python(page, path):
    table = build_exit_table(advent.load(get_shared_path(path)))
    rooms = list(build_move_graph(table))
    queries = list(product(rooms[::11], rooms[::7], (False, True)))
    page.set_content(render_html(table))
    page.add_script_tag(path=ROOT / "advent/maps/renderers/page.route.js")
    routes = page.evaluate(
        """(queries) => {
          const rooms = JSON.parse(document.getElementById("rooms").textContent);
          return queries.map((query) => findShortestRoute(rooms, ...query))
            .map((route) => route?.moves.map((move) => [move.command, move.to]));
        }""",
        [*map(list, queries)],
    )
    expected = (find_shortest_route(table, *query) for query in queries)
    assert routes == [route and [[step.command, step.move.destination] for step in route] for route in expected]


def test_a_pinch_zooms_the_map_and_not_the_page(phone, url):
    phone.goto(url)
    width, session = get_view_box(phone)[2], phone.context.new_cdp_session(phone)
    for event_type, offset in ("touchStart", 30), ("touchMove", 60), ("touchMove", 90):
        points = [{"x": 180 - offset, "y": 200, "id": 0}, {"x": 180 + offset, "y": 200, "id": 1}]
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert get_view_box(phone)[2] == pytest.approx(width / 3, rel=0.05)
    assert (phone.evaluate("visualViewport.scale"), phone.url) == (1, url)


@pytest.mark.parametrize("room", [19, 65, 131])
def test_a_room_is_readable_on_a_phone_with_its_exits_in_view(phone, url, room):
    phone.goto(url)
    search_rooms(phone, str(room))
    phone.tap("#matches a")
    text = phone.locator(f"#room-{room} text").first
    assert text.evaluate("(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a") >= 10
    expect(text).to_be_in_viewport(ratio=0.9)
    expect(phone.locator("#report dd").first).to_be_in_viewport()
    assert "\n" not in phone.locator(".description").first.inner_text()
    phone.tap("#show-legend")
    expect(phone.locator("#legend")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#legend")).to_contain_text(re.compile("dark", re.IGNORECASE))
    assert phone.evaluate("document.documentElement.scrollWidth") == 375


def test_a_route_that_has_lost_the_light_has_the_notes_of_the_command_line(cli, page):
    page.set_content(cli("map", "saltmarrow", "--format", "html").out)
    page.evaluate("location.hash = '#room-34'")
    page.get_by_role("button", name="Route from here").click()
    page.select_option("#route-goal", "30")
    expected = re.findall(
        r"^(\w+) +# room (\d+) \((.*?)\), (.*)$", cli("route", "saltmarrow", 34, 30).out, re.MULTILINE
    )
    assert [note.endswith("left here or on the way") for *_, note in expected] == [True, True]
    assert page.locator("#route-moves li").all_inner_texts() == [
        f"{command} → {room} {name} {note}" for command, room, name, note in expected
    ]
