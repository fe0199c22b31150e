"""Graphviz source with fixed positions. Draw it with `neato -n`."""

from textwrap import fill

from advent.analysis.descriptions import describe_unknown_features, is_known_dark
from advent.analysis.edges import build_edges
from advent.analysis.exits import ExitTable
from advent.maps.layout.model import build_layout
from advent.maps.layout.packing import assign_page_cells

POINTS_PER_CELL = 130
MAX_LABEL_WIDTH = 18


def render_dot(table: ExitTable) -> str:
    layout = build_layout(table)
    lines = [
        "digraph cave {",
        "  node [shape=box, style=filled, fillcolor=white, fontsize=10];",
        "  edge [fontsize=8];",
    ]
    if note := describe_unknown_features(table.cave):
        lines.append(f"  label={_quote_label(note)};")
    for number, (x, y) in sorted(assign_page_cells(layout).items()):
        room = table.cave.rooms[number]
        label = _quote_label(f"{number}\n{fill(layout.describer.room_names[number], MAX_LABEL_WIDTH)}")
        style = ", shape=oval" if room.is_forced else ", fillcolor=lightgrey" * is_known_dark(table.cave, number)
        lines.append(f'  {number} [label={label}, pos="{POINTS_PER_CELL * x},{-POINTS_PER_CELL * y}!"{style}];')
    for (source, destination), edge in build_edges(table).items():
        uncertain_labels = tuple(label for label in edge.labels if label not in edge.certain_labels)
        for labels, style in (edge.certain_labels, ""), (uncertain_labels, ", style=dashed"):
            if labels:
                lines.append(f"  {source} -> {destination} [label={_quote_label('/'.join(labels))}{style}];")
    return "\n".join([*lines, "}\n"])


def _quote_label(text: str) -> str:
    """In a label, a backslash starts an escape and an ampersand an entity."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;").replace("\n", "\\n") + '"'
