"""Pixel geometry: rectangles, the routing lattice and the size of text."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import product
from math import ceil, floor
from typing import NamedTuple

UNIT = 10  # pixels between lattice points

type Point = tuple[int, int]

# Upper bounds, in em, for bold Arial and the fonts that share its metrics.
_WIDTH_CLASSES = {
    " ijlI.,'/\\|": 0.28, "frt!:;-()[]*": 0.39, "abcdeghknopqsuvxyz0123456789FJLTZ?†": 0.6, "EPSVXY": 0.67,
    "ABCDHKNRU": 0.73, "GOQw": 0.78, "Mm%": 0.89,
}  # fmt: skip
_CHARACTER_WIDTHS = {character: width for characters, width in _WIDTH_CLASSES.items() for character in characters}


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def center(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def intersects(self, other: Rectangle, margin: float) -> bool:
        return (
            self.left - margin < other.right
            and other.left - margin < self.right
            and self.top - margin < other.bottom
            and other.top - margin < self.bottom
        )

    def list_lattice_points(self, margin: float) -> list[Point]:
        columns = range(ceil((self.left - margin) / UNIT), floor((self.right + margin) / UNIT) + 1)
        rows = range(ceil((self.top - margin) / UNIT), floor((self.bottom + margin) / UNIT) + 1)
        return list(product(columns, rows))


def make_rectangle(center_x: float, center_y: float, width: float, height: float) -> Rectangle:
    return Rectangle(center_x - width / 2, center_y - height / 2, center_x + width / 2, center_y + height / 2)


@cache
def _measure_character(character: str) -> float:
    base = unicodedata.normalize("NFD", character)[0]
    return 0 if unicodedata.combining(character) else _CHARACTER_WIDTHS.get(base, 1)


def measure_text(text: str, font_size: float) -> float:
    return font_size * sum(map(_measure_character, text))


def wrap_words(words: Iterable[str], font_size: float, max_width: float) -> list[str]:
    """Join `words` into lines. A word that is wider than `max_width` is broken, never truncated."""
    lines: list[str] = []
    for word in words:
        if lines and measure_text(f"{lines[-1]} {word}", font_size) <= max_width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for character in word:
            if measure_text(lines[-1] + character, font_size) > max_width:
                lines.append("")
            lines[-1] += character
    return lines
