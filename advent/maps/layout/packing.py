"""Packs panels onto one page, with the maximal-rectangles algorithm."""

from collections.abc import Sequence
from itertools import count
from math import inf, sqrt

from advent.maps.layout.geometry import Rectangle
from advent.maps.layout.grid import Cell
from advent.maps.layout.model import MapLayout

MAX_STRETCH = 0.7  # of a frame's size
PAGE_WIDTH_SCALES = range(32, 76)  # in fortieths of a square page's width
FULL_SEARCH_RECTANGLE_COUNT = 10  # more rectangles pack about as well at any width, so fewer widths are tried

type _Space = tuple[float, float, float, float]  # as in a Rectangle, which is slower to build and unpack


def pack_rectangles(rectangle_sizes: Sequence[Cell], gap: int) -> list[Cell]:
    """Return each top left corner. Each rectangle takes the highest free position, and the first is at the origin."""
    if not rectangle_sizes:
        return []
    sizes = [(width + gap, height + gap) for width, height in rectangle_sizes]
    min_width = max(width for width, _ in sizes)
    square_width = sqrt(sum(width * height for width, height in sizes))
    scales = PAGE_WIDTH_SCALES[:: max(1, len(sizes) // FULL_SEARCH_RECTANGLE_COUNT)]
    page_widths = sorted({max(min_width, round(square_width * scale / 40)) for scale in scales})
    indexes = range(len(sizes))
    orders = [list(indexes), *(sorted(indexes, key=lambda index: (index > 0, -sizes[index][axis])) for axis in (0, 1))]
    candidates = [_pack_page(sizes, order, page_width) for order in orders for page_width in page_widths]

    def compute_page_area(corners: list[Cell]) -> float:
        """Return the area of the smallest enclosing page whose aspect ratio is 1 to 2.2."""
        width, height = (
            max(corner[axis] + size[axis] for corner, size in zip(corners, sizes, strict=True)) for axis in (0, 1)
        )
        return max(width, height) * max(height, width / 2.2)

    return min(candidates, key=compute_page_area)


def _pack_page(sizes: list[Cell], order: list[int], page_width: int) -> list[Cell]:
    spaces: list[_Space] = [(0, 0, page_width, inf)]
    corners, (min_width, min_height) = [(0, 0)] * len(sizes), map(min, zip(*sizes, strict=True))
    for index in order:
        width, height = sizes[index]
        top, left = min(
            [(top, left) for left, top, right, bottom in spaces if right - left >= width and bottom - top >= height]
        )
        corners[index] = int(left), int(top)
        spaces = _subtract_rectangle(spaces, (left, top, left + width, top + height), min_width, min_height)
    return corners


def _subtract_rectangle(spaces: list[_Space], used: _Space, min_width: int, min_height: int) -> list[_Space]:
    """Return the maximal free rectangles that remain of `spaces`, except those below the minimum size."""
    used_left, used_top, used_right, used_bottom = used
    remaining, parts = [], set[_Space]()
    for space in spaces:
        left, top, right, bottom = space
        if left < used_right and used_left < right and top < used_bottom and used_top < bottom:
            parts.add((left, top, used_left, bottom))
            parts.add((used_right, top, right, bottom))
            parts.add((left, top, right, used_top))
            parts.add((left, used_bottom, right, bottom))
        else:
            remaining.append(space)
    # In this order, a rectangle comes after every one that contains it.
    for left, top, right, bottom in sorted(parts, key=lambda part: (part[0], part[1], -part[2], -part[3])):
        if right - left >= min_width and bottom - top >= min_height:
            for other_left, other_top, other_right, other_bottom in remaining:
                if other_left <= left and other_top <= top and right <= other_right and bottom <= other_bottom:
                    break
            else:
                remaining.append((left, top, right, bottom))
    return remaining


def stretch_frames(frames: Sequence[Rectangle], gap: int) -> list[Rectangle]:
    """Extend each of `frames` but the last into a narrow hole to its right and below it, so that edges line up."""
    frames = list(frames)
    page_right, page_bottom = max(frame.right for frame in frames), max(frame.bottom for frame in frames)
    for index, frame in enumerate(frames[:-1]):
        others = frames[:index] + frames[index + 1 :]
        strip = frame._replace(right=page_right)
        right = min([page_right, *(other.left - gap for other in others if other.intersects(strip, gap))])
        if right - frame.right < MAX_STRETCH * (frame.right - frame.left):
            frame = frame._replace(right=right)
        strip = frame._replace(bottom=page_bottom)
        bottom = min([page_bottom, *(other.top - gap for other in others if other.intersects(strip, gap))])
        is_narrow = bottom - frame.bottom < MAX_STRETCH * (frame.bottom - frame.top)
        frames[index] = frame._replace(bottom=bottom) if is_narrow else frame
    return frames


def assign_page_cells(layout: MapLayout) -> dict[int, Cell]:
    """Return a cell for every room on one grid. A forced room, which no panel has, is next to a predecessor."""
    cave, corners = layout.table.cave, pack_rectangles([panel.size for panel in layout.panels], gap=2)
    cells = {
        room: (left + x, top + y)
        for panel, (left, top) in zip(layout.panels, corners, strict=True)
        for room, (x, y) in panel.cells.items()
    }
    occupied = set(cells.values())
    predecessors = {rule.destination: rule.room for rule in reversed(cave.travel_rules)}
    for room in sorted(cave.rooms.keys() - cells.keys()):
        x, y = cells.get(predecessors.get(room, 0), (0, -2))
        candidates = (
            (x + dx, y + dy) for radius in count(1) for dx in range(-radius, radius + 1) for dy in (radius, -radius)
        )
        cells[room] = next(cell for cell in candidates if cell not in occupied)
        occupied.add(cells[room])
    return cells
