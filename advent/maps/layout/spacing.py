"""Gives each column and row of a grid its coordinate, as close to the previous one as the boxes allow."""

from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate, combinations

from advent.maps.layout.grid import Cell
from advent.maps.layout.router import Anchor

# In lattice units
COLUMN_GAP, ROW_GAP = 5, 5
MIN_COLUMN_PITCH, MIN_ROW_PITCH = 8, 9

type RoomPair = tuple[int, int]
type _Separation = tuple[int, int, int]  # the later track, the earlier one and their minimum distance


def place_boxes(
    cells: Mapping[int, Cell],
    half_sizes: Mapping[int, tuple[int, int]],
    gaps: Mapping[RoomPair, int],
    diagonals: Collection[RoomPair],
) -> dict[int, Anchor]:
    """`gaps` widens the horizontal gap of some pairs of rooms. Each of `diagonals` stays at exactly 45 degrees."""
    if not cells:
        return {}
    left, top = (min(values) for values in zip(*cells.values(), strict=True))
    columns = {room: x - left for room, (x, _) in cells.items()}
    rows = {room: y - top for room, (_, y) in cells.items()}
    pairs = list(combinations(sorted(cells), 2))

    def add_sizes(first: int, second: int, axis: int) -> int:
        return half_sizes[first][axis] + half_sizes[second][axis]

    def separate(tracks: Mapping[int, int], first: int, second: int, distance: int) -> _Separation:
        return max(tracks[first], tracks[second]), min(tracks[first], tracks[second]), distance

    column_pitches = _compute_pitches(
        max(columns.values()),
        MIN_COLUMN_PITCH,
        (
            separate(columns, a, b, add_sizes(a, b, 0) + max(COLUMN_GAP, gaps.get((a, b), 0)))
            for a, b in pairs
            if rows[a] == rows[b]
        ),
    )
    xs = [0, *accumulate(column_pitches)]
    row_pitches = _compute_pitches(
        max(rows.values()),
        MIN_ROW_PITCH,
        (
            separate(
                rows,
                a,
                b,
                add_sizes(a, b, 1) + ROW_GAP,
            )
            for a, b in pairs
            if rows[a] != rows[b] and abs(xs[columns[a]] - xs[columns[b]]) < add_sizes(a, b, 0) + 2
        ),
    )
    spans = [(slice(*sorted((columns[a], columns[b]))), slice(*sorted((rows[a], rows[b])))) for a, b in diagonals]
    _equalize_pitches(column_pitches, row_pitches, spans)
    xs, ys = [0, *accumulate(column_pitches)], [0, *accumulate(row_pitches)]
    return {room: Anchor(xs[columns[room]], ys[rows[room]], *half_sizes[room]) for room in cells}


def _compute_pitches(pitch_count: int, min_pitch: int, separations: Iterable[_Separation]) -> list[int]:
    """Return the distance from each track to the next."""
    pitches = [min_pitch] * pitch_count
    for end, start, distance in sorted(separations):
        for _ in range(distance - sum(pitches[start:end])):
            pitches[min(reversed(range(start, end)), key=pitches.__getitem__)] += 1
    return pitches


def _equalize_pitches(column_pitches: list[int], row_pitches: list[int], spans: list[tuple[slice, slice]]) -> None:
    """Raise pitches until the columns and the rows of each of `spans` match one for one."""
    is_changed = True
    while is_changed:
        is_changed = False
        for columns, rows in spans:
            if column_pitches[columns] != row_pitches[rows]:
                pitches = [max(pair) for pair in zip(column_pitches[columns], row_pitches[rows], strict=True)]
                column_pitches[columns], row_pitches[rows], is_changed = pitches, pitches, True
