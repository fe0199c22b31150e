"""The legend of an SVG map."""

from collections.abc import Collection, Iterator

from advent.maps.layout.boxes import Span
from advent.maps.layout.diagram import Light
from advent.maps.layout.geometry import Point, Rectangle, make_rectangle
from advent.maps.renderers.svg_elements import (
    render_arrowhead,
    render_path,
    render_rectangle,
    render_tag,
    render_text,
)
from advent.model.cave import Feature

LEGEND_SIZE = 350, 394
ROW_HEIGHT, SAMPLE_WIDTH, PADDING = 26, 84, 18  # in pixels

_LINE_KEYS = (  # CSS class, labels and caption
    ("", ("E", "W"), "E leads there, and W leads back"),
    ("", ("D",), "one way (U is up, D is down)"),
    ("conditional", ("N",), "on a condition, marked * in text"),
    ("chancy", ("S",), "by chance, marked % in text"),
)
_NOTE_KEYS = (
    (Span("lamp", "item"), "an object"),
    (Span("N: with key", "opening"), "what opens a conditional exit"),
    (Span("XYZZY→B11", "reference"), "leads to room 11, in panel B"),
    (Span("JUMP→†", "reference"), "death"),
    (Span("W→code 2", "reference"), "the game's own program decides"),
)


def render_legend(corner: Point, unknown_features: Collection[Feature]) -> Iterator[str]:
    width, height = LEGEND_SIZE
    yield f'<g class="legend" transform="translate({corner[0]} {corner[1]})">'
    yield render_rectangle("frame", Rectangle(1, 1, width - 1, height - 1), 12)
    yield render_text("heading", PADDING, 33, "Legend")
    lights = [(Light.LIT, "lit"), (Light.DARK, "dark")]
    lights = [(Light.UNKNOWN, "light unknown")] if "light" in unknown_features else lights
    treasure_caption = "treasures are unknown" if "treasures" in unknown_features else "a treasure"
    notes = (Span("★ gold", "treasure"), treasure_caption), *_NOTE_KEYS
    keys = [
        *((_render_line_sample(css_class, labels), caption) for css_class, labels, caption in _LINE_KEYS),
        *((_render_swatch(light, ""), caption) for light, caption in lights),
        (_render_swatch("start", ""), "where the game starts"),
        *((_render_swatch("", span), caption) for span, caption in notes),
    ]
    for index, (sample, caption) in enumerate(keys):
        text = render_text("key", SAMPLE_WIDTH + 10, 5, caption)
        yield f'<g transform="translate({PADDING} {58 + ROW_HEIGHT * index})">{sample}{text}</g>'
    yield "</g>"


def _render_line_sample(css_class: str, labels: tuple[str, ...]) -> str:
    is_one_way, end = len(labels) == 1, (SAMPLE_WIDTH, 0)
    elements = [
        render_path("way", [(0, 0), (SAMPLE_WIDTH - 8, 0)], css_class),
        render_arrowhead((0, 0), end, css_class) * is_one_way,
        *(
            render_tag(make_rectangle(x, 0, 16, 14), text, css_class)
            for x, text in zip((8, SAMPLE_WIDTH - 8), labels, strict=False)
        ),
    ]
    return f'<g class="exit {css_class}">{"".join(elements)}</g>'


def _render_swatch(css_class: str, content: Span | str) -> str:
    box = render_rectangle("box", Rectangle(0, -10, SAMPLE_WIDTH, 10), 6, css_class)
    text = render_text("note", SAMPLE_WIDTH / 2, 4, content, group_class=css_class)
    return f'<g class="swatch {css_class}">{box}{text}</g>'
