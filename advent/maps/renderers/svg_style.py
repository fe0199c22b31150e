"""The colors, fonts and strokes of an SVG map.

They are presentation attributes, since few programs besides browsers understand more than a little CSS.
The stylesheet holds only the dark theme, which applies inside an HTML page.
"""

from collections.abc import Mapping
from enum import StrEnum, unique
from functools import cache

from advent.maps.layout.boxes import NAME_FONT_SIZE, NOTE_FONT_SIZE

TITLE_FONT_SIZE, SUBTITLE_FONT_SIZE, HEADING_FONT_SIZE = 46, 15, 21  # in pixels


@unique  # the dark theme selects elements by these values
class Color(StrEnum):
    """The colors of the light theme."""

    SHEET = "#fbf8ef"
    INK = "#26231d"
    MUTED = "#625b4c"
    FRAME = "#d6cbb0"
    PANEL = "#f3ecd9"
    SURFACE = "#e3efd3"
    MAZE = "#ebe4f0"

    LINE = "#494335"
    CONDITIONAL = "#b23c0b"
    CHANCY = "#155fae"

    LIT_ROOM = "#fffef8"
    DARK_ROOM = "#343c4d"
    UNKNOWN_ROOM = "#dedbd3"
    CURRENT_ROOM = "#ffdf80"
    OUTLINE = "#484234"
    DARK_OUTLINE = "#1e232e"
    START_OUTLINE = "#2f8a3c"

    TEXT_ON_LIGHT = "#25221c"
    MUTED_ON_LIGHT = "#615a4b"
    TREASURE_ON_LIGHT = "#8a5a00"
    ITEM_ON_LIGHT = "#3f6240"
    LINK_ON_LIGHT = "#5b3fa0"
    CONDITIONAL_ON_LIGHT = "#b13b0a"
    CHANCY_ON_LIGHT = "#145ead"

    TEXT_ON_DARK = "#f6f3ea"
    MUTED_ON_DARK = "#b4bccd"
    TREASURE_ON_DARK = "#ffd45e"
    ITEM_ON_DARK = "#b9e0b4"
    LINK_ON_DARK = "#d6c8ff"
    CONDITIONAL_ON_DARK = "#ffb592"
    CHANCY_ON_DARK = "#9fd0ff"


_DARK_THEME = {
    Color.SHEET: "#15171c",
    Color.INK: "#e9e5da",
    Color.MUTED: "#a9a598",
    Color.FRAME: "#3c4049",
    Color.PANEL: "#2a2c32",
    Color.SURFACE: "#243026",
    Color.MAZE: "#2e2937",
    Color.LINE: "#c6c1b2",
    Color.CONDITIONAL: "#ff9d6e",
    Color.CHANCY: "#7dbcff",
    Color.LIT_ROOM: "#f1ead3",
    Color.DARK_ROOM: "#0b0d12",
    Color.UNKNOWN_ROOM: "#b9b7b1",
    Color.OUTLINE: "#f1ead3",
    Color.DARK_OUTLINE: "#697186",
    Color.START_OUTLINE: "#5fd070",
    Color.MUTED_ON_LIGHT: "#4d473b",
    Color.TREASURE_ON_LIGHT: "#6b4500",
    Color.ITEM_ON_LIGHT: "#2c4b2d",
    Color.CONDITIONAL_ON_LIGHT: "#8f2d05",
}

type _Styles = Mapping[str, Mapping[str, str | float]]  # attributes by the class of an element

_SERIF = {"font-family": "Times New Roman, Liberation Serif, serif", "font-weight": "bold"}
_CENTERED = {"text-anchor": "middle"}
_UNFILLED = {"fill": "none", "stroke-linejoin": "round"}

_STYLES: _Styles = {
    "map": {"font-family": "Arial, Liberation Sans, Helvetica, sans-serif"},
    "sheet": {"fill": Color.SHEET},
    "title": {**_SERIF, "font-size": TITLE_FONT_SIZE, "fill": Color.INK},
    "subtitle": {"font-size": SUBTITLE_FONT_SIZE, "fill": Color.MUTED},
    "key": {"font-size": 14, "fill": Color.INK},
    # Panels
    "frame": {"fill": Color.SHEET, "stroke": Color.FRAME, "stroke-width": 1.5},
    "heading": {**_SERIF, "font-size": HEADING_FONT_SIZE, "fill": Color.INK},
    "badge": {"fill": Color.LINE},
    "badge-text": {**_CENTERED, "font-size": 15, "font-weight": "bold", "fill": Color.SHEET},
    "column": {**_CENTERED, "font-size": 12, "font-weight": "bold", "fill": Color.INK},
    # Rooms
    "box": {"fill": Color.LIT_ROOM, "stroke": Color.OUTLINE, "stroke-width": 1.4},
    "name": {**_CENTERED, "font-size": NAME_FONT_SIZE, "font-weight": "bold", "fill": Color.TEXT_ON_LIGHT},
    "number": {**_CENTERED, "font-size": 10, "fill": Color.MUTED_ON_LIGHT},
    "note": {**_CENTERED, "font-size": NOTE_FONT_SIZE, "fill": Color.TEXT_ON_LIGHT},
    "row-name": {"font-size": NOTE_FONT_SIZE, "fill": Color.TEXT_ON_LIGHT},
    "row-label": {"fill": Color.MUTED_ON_LIGHT},
    "treasure": {"fill": Color.TREASURE_ON_LIGHT},
    "item": {"fill": Color.ITEM_ON_LIGHT, "font-style": "italic"},
    "opening": {"fill": Color.CONDITIONAL_ON_LIGHT},
    "reference": {"fill": Color.LINK_ON_LIGHT},
    "conditional": {"fill": Color.CONDITIONAL_ON_LIGHT},
    "chancy": {"fill": Color.CHANCY_ON_LIGHT},
    # Exits
    "casing": {**_UNFILLED, "stroke": Color.SHEET, "stroke-width": 7},
    "way": {**_UNFILLED, "stroke": Color.LINE, "stroke-width": 2},
    "head": {"fill": Color.LINE},
    "pill": {"fill": Color.SHEET, "stroke": Color.LINE},
    "tag": {**_CENTERED, "font-size": 11, "font-weight": "bold", "fill": Color.LINE},
}


def _make_panel_styles(background: Color) -> _Styles:
    return {"frame": {"fill": background}, "casing": {"stroke": background}}


def _make_uncertain_exit_styles(color: Color, dashes: Mapping[str, str | float]) -> _Styles:
    return {
        "way": {"stroke": color, **dashes},
        "head": {"fill": color},
        "pill": {"fill": color, "stroke": color},
        "tag": {"fill": Color.SHEET},
    }


# What differs inside a group, by the class of that group. A later entry overrides an earlier one.
_GROUP_STYLES: Mapping[str, _Styles] = {
    "panel": _make_panel_styles(Color.PANEL),
    "Surface": _make_panel_styles(Color.SURFACE),
    "Maze": _make_panel_styles(Color.MAZE),
    "dark": {
        "box": {"fill": Color.DARK_ROOM, "stroke": Color.DARK_OUTLINE},
        "name": {"fill": Color.TEXT_ON_DARK},
        "number": {"fill": Color.MUTED_ON_DARK},
        "note": {"fill": Color.TEXT_ON_DARK},
        "row-name": {"fill": Color.TEXT_ON_DARK},
        "row-label": {"fill": Color.MUTED_ON_DARK},
        "treasure": {"fill": Color.TREASURE_ON_DARK},
        "item": {"fill": Color.ITEM_ON_DARK},
        "opening": {"fill": Color.CONDITIONAL_ON_DARK},
        "reference": {"fill": Color.LINK_ON_DARK},
        "conditional": {"fill": Color.CONDITIONAL_ON_DARK},
        "chancy": {"fill": Color.CHANCY_ON_DARK},
    },
    "light-unknown": {"box": {"fill": Color.UNKNOWN_ROOM, "stroke-dasharray": "5 3"}},
    "here": {"box": {"fill": Color.CURRENT_ROOM}},
    "start": {"box": {"stroke": Color.START_OUTLINE, "stroke-width": 4, "stroke-dasharray": "none"}},
    "row": {"box": {"stroke": "none"}},
    "conditional": _make_uncertain_exit_styles(Color.CONDITIONAL, {"stroke-dasharray": "6 3"}),
    "chancy": _make_uncertain_exit_styles(
        Color.CHANCY, {"stroke-dasharray": "0.1 4.5", "stroke-width": 2.8, "stroke-linecap": "round"}
    ),
}


@cache
def render_style(css_class: str, group_class: str = "") -> str:
    """Return the `class` attribute and the presentation attributes of an element.

    `css_class` lists the classes of the element, and `group_class` those of the group around it.
    """
    group_classes = group_class.split()
    if "here" in group_classes and "dark" in group_classes:  # the highlight is a light color
        group_classes.remove("dark")
    group_styles = [styles for name, styles in _GROUP_STYLES.items() if name in group_classes]
    attributes: dict[str, str | float] = {"class": css_class}
    for styles in _STYLES, *group_styles:
        for name in css_class.split():
            attributes |= styles.get(name, {})
    if css_class == "way" and "conditional" in group_classes:  # dots show chance, so the color shows a condition
        attributes["stroke"] = Color.CONDITIONAL
    return " ".join(f'{name}="{value}"' for name, value in attributes.items())


def _render_dark_theme(*scopes: str) -> str:
    """Return CSS that replaces the colors of the elements inside `scopes`, which are selectors."""
    rules = []
    for light_color, dark_color in _DARK_THEME.items():
        for name in "fill", "stroke":
            selector = ",".join(f"{scope} [{name}='{light_color}']" for scope in scopes)
            rules.append(f"{selector}{{{name}:{dark_color}}}")
    return "".join(rules)


STYLESHEET = (
    ".map a:hover{text-decoration:underline}\n"
    + _render_dark_theme(".dark-theme .map", ".map.dark-theme")
    + f"\n@media (prefers-color-scheme:dark){{{_render_dark_theme('html .map')}}}\n"
)
