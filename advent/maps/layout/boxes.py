"""The text inside a room's box, and the size that it needs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from advent.maps.layout.diagram import MapEdge, MapRoom
from advent.maps.layout.geometry import UNIT, measure_text, wrap_words
from advent.model.travel import NOWHERE

# In pixels
NAME_FONT_SIZE, NOTE_FONT_SIZE = 13, 11
NAME_LINE_HEIGHT, NOTE_LINE_HEIGHT, LABEL_LINE_HEIGHT = 14, 12, 10
OVERHANG = 2  # of a box beyond its outermost lattice points
PADDING = 3

NOTE_MEASURE_SIZE = NOTE_FONT_SIZE * 0.96  # notes are not bold
NOTE_SEPARATOR = " · "
MAX_HALF_HEIGHTS = frozendict({5: 2, 6: 3, 7: 4, 9: 10})  # by half width, in lattice units


class Span(NamedTuple):
    text: str
    css_class: str = ""
    target: int | None = None  # the room that it links to


class TextLine(NamedTuple):
    css_class: str
    height: int
    spans: tuple[Span, ...]


class Box(NamedTuple):
    half_width: int  # in lattice units
    half_height: int
    lines: list[TextLine]


def get_edge_class(edge: MapEdge) -> str:
    return " ".join(["conditional"] * edge.is_conditional + ["chancy"] * edge.is_random)


def format_reference(edge: MapEdge, rooms: Mapping[int, MapRoom], prefix: str = "") -> Span:
    """Return the text that stands for `edge` where it has no line."""
    room = None if edge.is_unknown_routine else rooms.get(edge.destination)
    if edge.is_unknown_routine:
        destination = f"code {edge.destination}"
    elif room:
        destination = room.label or room.name
    else:
        destination = "†" if edge.destination == NOWHERE else "?"
    suffix = "*" * edge.is_conditional + "%" * edge.is_random + f" {edge.opening}".rstrip()
    return Span(
        prefix + destination + suffix, f"reference {get_edge_class(edge)}".strip(), room.number if room else None
    )


def list_openings(edges: Sequence[MapEdge], rooms: Mapping[int, MapRoom]) -> list[str]:
    """Return what opens each of `edges`, such as "N/S: wave rod". A label that has two lines names its room."""
    label_counts = Counter(label for edge in edges for label in edge.labels)
    labels_by_opening: dict[str, list[str]] = {}
    for edge in (edge for edge in edges if edge.opening):
        is_ambiguous = any(label_counts[label] > 1 for label in edge.labels)
        destination = f"→{rooms[edge.destination].label}" * is_ambiguous
        labels_by_opening.setdefault(edge.opening, []).append(edge.text + destination)
    return [f"{', '.join(labels)}: {opening}" for opening, labels in labels_by_opening.items()]


def build_box(room: MapRoom, references: Sequence[Span], openings: Sequence[str]) -> Box:
    """Return the narrowest box that is not too tall and breaks no word."""
    notes = *room.treasures, *room.items, *openings
    note_words = [*(*note.split() for note in notes), *(*_split_reference(reference) for reference in references)]
    word_width = max(
        [measure_text(word, NAME_FONT_SIZE) for word in room.name.split()]
        + [measure_text(word, NOTE_MEASURE_SIZE) for word in note_words],
        default=0,
    )
    for half_width, max_half_height in MAX_HALF_HEIGHTS.items():
        text_width = 2 * (UNIT * half_width + OVERHANG - PADDING)
        lines = list(_wrap_lines(room, references, openings, text_width))
        half_height = max(2, ceil((sum(line.height for line in lines) / 2 + PADDING - OVERHANG) / UNIT))
        if half_height <= max_half_height and word_width <= text_width:
            break
    return Box(half_width, half_height, lines)


def _split_reference(reference: Span) -> list[str]:
    """A command of two words, such as GO HOLE, stays on one line with its destination."""
    command, arrow, destination = reference.text.partition("→")
    first_word, *other_words = destination.split() or [""]
    return [command + arrow + first_word, *other_words]


def _wrap_lines(room: MapRoom, references: Sequence[Span], openings: Sequence[str], width: int) -> Iterator[TextLine]:
    if room.label:
        yield TextLine("number", LABEL_LINE_HEIGHT, (Span(room.label),))
    for text in wrap_words(room.name.split(), NAME_FONT_SIZE, width):
        yield TextLine("name", NAME_LINE_HEIGHT, (Span(text),))
    notes = [
        *(("treasure", f"★ {name}") for name in room.treasures),
        ("item", ", ".join(room.items)),
        *(("opening", opening) for opening in openings),
    ]
    for css_class, note in notes:
        for text in wrap_words(note.split(), NOTE_MEASURE_SIZE, width):
            yield TextLine(f"note {css_class}", NOTE_LINE_HEIGHT, (Span(text),))
    rows: list[list[Span]] = []
    for reference in references:
        for index, text in enumerate(wrap_words(_split_reference(reference), NOTE_MEASURE_SIZE, width)):
            span = reference._replace(text=text)
            if rows and index == 0 and measure_spans([*rows[-1], Span(NOTE_SEPARATOR), span]) <= width:
                rows[-1] += [Span(NOTE_SEPARATOR), span]
            else:
                rows.append([span])
    yield from (TextLine("note", NOTE_LINE_HEIGHT, tuple(row)) for row in rows)


def measure_spans(spans: Sequence[Span]) -> float:
    return sum(measure_text(span.text, NOTE_MEASURE_SIZE) for span in spans)
