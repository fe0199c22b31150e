"""A lineage as text or JSON."""

import json
from collections.abc import Iterator, Sequence
from textwrap import shorten

import attrs

from advent.analysis.lineage.evidence import Evidence, EvidenceKind
from advent.analysis.lineage.tree import Descent, Node
from advent.fileio import replace_control_characters

TITLE = "Nearest relatives by content"
CAVEAT = "An edge shows similarity, not descent or direction. Each tree starts at its file with the least text."
NO_RELATIVE = "no relative among these files"

_LABELS = frozendict(
    {
        EvidenceKind.SPELLING: ("shared spellings", 2),
        EvidenceKind.WORD: ("shared rare words", 8),
        EvidenceKind.TRUNCATION: ("shared truncations", 1),
        EvidenceKind.WORDING: ("shared wordings", 2),
        EvidenceKind.PASSAGE: ("shared rare passages", 1),
    }
)  # with the number of examples
_MAX_WORD_COUNT = 8
_MAX_QUOTATION_LENGTH = 50


def format_distance(distance: float) -> str:
    return "<0.0001" if 0 < distance < 0.0001 else f"{distance:.4f}"


def describe_edge(edge: Descent) -> Iterator[str]:
    """Yield a line for each kind of evidence, with its count and its rarest examples."""
    if not edge.distance:
        yield "the same text, words and links"
        return
    for kind, (label, example_count) in _LABELS.items():
        if examples := [_describe_evidence(item) for item in edge.evidence if item.kind is kind]:
            yield _format_examples(label, examples, example_count)
    differences = {
        "words only here": edge.child_only_words,
        "words only in its neighbor": edge.parent_only_words,
        "words with another code": edge.renumbered_words,
    }
    yield from (_format_examples(label, words, _MAX_WORD_COUNT) for label, words in differences.items() if words)
    yield f"passages in common: {edge.common_passage_count} of its neighbor's {len(edge.parent.passages)}"


def render_text(trees: Sequence[Sequence[Node]]) -> str:
    lines = [TITLE, CAVEAT]
    for tree in trees:
        lines.append("")
        last_children = {node.edge.parent: node for node in tree if node.edge}
        indents = {tree[0].profile: ""}
        for node in tree:
            profile, edge = node.profile, node.edge
            if not edge:
                lines.append(f"{profile.name}  [{profile.room_count} rooms{f'; {NO_RELATIVE}' * (len(tree) == 1)}]")
                continue
            branch, rail = ("└─ ", "   ") if last_children[edge.parent] is node else ("├─ ", "│  ")
            details = f"{profile.room_count} rooms; distance {format_distance(edge.distance)}"
            lines.append(f"{indents[edge.parent]}{branch}{profile.name}  [{details}]")
            indents[profile] = indents[edge.parent] + rail
            lines += (
                f"{indents[profile]}{'│' if profile in last_children else ' '}   {line}" for line in describe_edge(edge)
            )
    return "".join(f"{replace_control_characters(line)}\n" for line in lines)


def render_json(trees: Sequence[Sequence[Node]]) -> str:
    edges = [
        {
            "from": edge.parent.name,
            "to": node.profile.name,
            "distance": round(edge.distance, 8),
            "evidence": [attrs.asdict(item) for item in edge.evidence],
            "words_only_in_from": edge.parent_only_words,
            "words_only_in_to": edge.child_only_words,
            "renumbered_words": edge.renumbered_words,
            "common_passage_count": edge.common_passage_count,
        }
        for tree in trees
        for node in tree
        if (edge := node.edge)
    ]
    return json.dumps({"trees": [[node.profile.name for node in tree] for tree in trees], "edges": edges}) + "\n"


def _format_examples(label: str, examples: Sequence[str], max_count: int) -> str:
    return f"{label} ({len(examples)}): {', '.join(examples[:max_count])}{', …' * (len(examples) > max_count)}"


def _describe_evidence(item: Evidence) -> str:
    if item.kind is EvidenceKind.WORD:
        return item.text
    text, alternative = (
        shorten(text or "", _MAX_QUOTATION_LENGTH, placeholder="…") for text in (item.text, item.alternative)
    )
    relation = "without" if item.kind is EvidenceKind.TRUNCATION else "for"
    return f'"{text}" {relation} "{alternative}"' if alternative else f'"{text}"'
