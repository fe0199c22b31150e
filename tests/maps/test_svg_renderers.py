"""Every SVG that we write looks the same in librsvg and CairoSVG as in a browser."""

import subprocess
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFilter
lazy import cairosvg

import advent
from advent.maps.explored import render_explored_svg
from tests.saves.support import play_commands, read_walkthrough
from tests.support import find_program

BLUR_RADIUS = 3  # in pixels; it hides the differences in antialiasing
MAX_BRIGHTNESS_DIFFERENCE = 32
MAX_DIFFERENT_FRACTION = 0.01  # of the pixels, since the programs space and substitute glyphs differently
MIN_MEAN_BRIGHTNESS = 150


def render_with_librsvg(svg):
    return subprocess.check_output([find_program("rsvg-convert")], input=svg.encode(), timeout=60)


def render_with_cairosvg(svg):
    find_program("rsvg-convert")  # its package brings the Cairo library
    return cairosvg.svg2png(svg.encode())


def read_blurred_image(png):
    return Image.open(BytesIO(png)).convert("L").filter(ImageFilter.GaussianBlur(BLUR_RADIUS))


@pytest.fixture(params=["map saltmarrow", "map woods350", "map kite", "lineage saltmarrow kite ferryman", "explored"])
def svg(request, cli):
    if request.param == "explored":
        seed, commands = read_walkthrough("saltmarrow")
        return render_explored_svg(play_commands(advent.load("saltmarrow"), seed, commands[:60]))
    return cli(*request.param.split(), "--format", "svg").out


def test_other_programs_draw_what_a_browser_draws(svg, page):
    page.set_content(f"<body style='margin:0'>{svg}")
    expected = read_blurred_image(page.locator("svg").screenshot())
    for render in render_with_librsvg, render_with_cairosvg:
        actual = read_blurred_image(render(svg))
        pixel_count = actual.width * actual.height
        assert actual.size == expected.size
        different_count = sum(ImageChops.difference(actual, expected).histogram()[MAX_BRIGHTNESS_DIFFERENCE:])
        assert different_count < MAX_DIFFERENT_FRACTION * pixel_count, render.__name__
        assert sum(actual.tobytes()) > MIN_MEAN_BRIGHTNESS * pixel_count, render.__name__


@pytest.mark.parametrize(
    ("color_scheme", "body_class", "expected_fill"),
    [
        ("light", "", "rgb(251, 248, 239)"),
        ("dark", "", "rgb(21, 23, 28)"),
        ("light", "dark-theme", "rgb(21, 23, 28)"),
    ],
)
def test_a_map_inside_a_page_follows_its_theme(cli, page, color_scheme, body_class, expected_fill):
    page.emulate_media(color_scheme=color_scheme)
    page.set_content(f"<body class='{body_class}'>{cli('map', 'kite', '--format', 'svg').out}")
    assert page.locator(".sheet").evaluate("(sheet) => getComputedStyle(sheet).fill") == expected_fill
