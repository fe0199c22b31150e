"""The map of a cave as a printable SVG document."""

from collections.abc import Iterator
from math import ceil

from advent.analysis.descriptions import describe_unknown_features
from advent.analysis.exits import ExitTable
from advent.analysis.names import get_title
from advent.maps.layout.drawing import Drawing, draw_grid
from advent.maps.layout.geometry import Point, Rectangle, measure_text
from advent.maps.layout.model import MapLayout, Panel, build_layout
from advent.maps.layout.packing import pack_rectangles, stretch_frames
from advent.maps.layout.table import Table, build_table
from advent.maps.renderers.svg_elements import (
    render_document,
    render_drawing,
    render_rectangle,
    render_table,
    render_text,
)
from advent.maps.renderers.svg_legend import LEGEND_SIZE, render_legend
from advent.maps.renderers.svg_style import HEADING_FONT_SIZE, SUBTITLE_FONT_SIZE, TITLE_FONT_SIZE

# In pixels
MARGIN, GAP, PADDING, HEADING_HEIGHT, TITLE_HEIGHT = 20, 14, 6, 38, 98
BADGE_WIDTH = 30


def render_svg(table: ExitTable) -> str:
    layout, title = build_layout(table), get_title(table.cave)
    contents = [_draw_panel(layout, panel) for panel in layout.panels]
    sizes = [*map(_measure_panel, layout.panels, contents, strict=True), LEGEND_SIZE]
    frames = [
        Rectangle(x + MARGIN, y + TITLE_HEIGHT, x + MARGIN + width, y + TITLE_HEIGHT + height)
        for (x, y), (width, height) in zip(pack_rectangles(sizes, GAP), sizes, strict=True)
    ]
    frames = stretch_frames(frames, GAP)
    subtitle = _format_subtitle(layout)
    elements = [render_text("title", MARGIN, 58, title), render_text("subtitle", MARGIN, 84, subtitle)]
    for panel, content, frame in zip(layout.panels, contents, frames, strict=False):
        elements += _render_panel(panel, content, frame)
    elements += render_legend((int(frames[-1].left), int(frames[-1].top)), table.cave.unknown_features)
    text_width = max(measure_text(title, TITLE_FONT_SIZE), measure_text(subtitle, SUBTITLE_FONT_SIZE))
    right, bottom = max(MARGIN + text_width, *(frame.right for frame in frames)), max(frame.bottom for frame in frames)
    return render_document(title, (ceil(right) + MARGIN, ceil(bottom) + MARGIN), elements)


def _format_subtitle(layout: MapLayout) -> str:
    room_count = len(layout.rooms)
    phrases = f"{room_count} room{'s' * (room_count != 1)}", "North is up", describe_unknown_features(layout.table.cave)
    return " · ".join(filter(None, phrases))


def _draw_panel(layout: MapLayout, panel: Panel) -> Drawing | Table:
    if panel.is_table:
        return build_table(panel.cells, layout.edges, layout.rooms)
    return draw_grid(
        panel.cells, [edge for room in panel.cells for edge in layout.edges[room]], layout.rooms, is_compact=True
    )


def _measure_panel(panel: Panel, content: Drawing | Table) -> Point:
    width, height = content.size
    heading_width = BADGE_WIDTH + 36 + ceil(measure_text(panel.title, HEADING_FONT_SIZE))
    return max(width, heading_width) + 2 * PADDING, HEADING_HEIGHT + height + PADDING


def _render_panel(panel: Panel, content: Drawing | Table, frame: Rectangle) -> Iterator[str]:
    left, top = frame.left + 14, frame.top + 12
    panel_class = f"panel {panel.kind}"
    yield f'<g class="{panel_class}">{render_rectangle("frame", frame, 12, panel_class)}'
    yield render_rectangle("badge", Rectangle(left, top, left + BADGE_WIDTH, top + 26), 8)
    yield render_text("badge-text", left + BADGE_WIDTH / 2, top + 18.5, panel.letter)
    yield render_text("heading", left + BADGE_WIDTH + 9, top + 20, panel.title)
    corner = (
        int(frame.center[0] - content.size[0] / 2),
        int(frame.center[1] + (HEADING_HEIGHT - PADDING - content.size[1]) / 2),
    )
    if isinstance(content, Table):
        yield from render_table(content, (corner[0], int(frame.top + HEADING_HEIGHT)))
    else:
        yield from render_drawing(content, corner, panel_class)
    yield "</g>"
