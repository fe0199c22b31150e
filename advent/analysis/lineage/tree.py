"""The minimum spanning forest of a set of files."""

from collections.abc import Iterator, Mapping

import attrs

from advent.analysis.lineage.evidence import Collation, Evidence
from advent.analysis.lineage.profile import Profile, compute_distance
from advent.model.cave import Cave


@attrs.frozen
class Descent:
    parent: Profile  # the end that is nearer to the root; not necessarily the older file
    distance: float
    evidence: list[Evidence]
    parent_only_words: list[str]
    child_only_words: list[str]
    renumbered_words: list[str]
    common_passage_count: int


@attrs.frozen
class Node:
    profile: Profile
    depth: int
    edge: Descent | None  # None for a root


type _Parents = dict[Profile, tuple[float, Profile]]  # the distance to each file's parent, and the parent


def build_lineage(caves: Mapping[str, Cave]) -> list[list[Node]]:
    """Return the nodes of each tree in preorder. The root is the file with the least text."""
    profiles = [Profile.from_cave(name, cave) for name, cave in caves.items()]
    remaining = sorted(profiles, key=lambda profile: (len(profile.shingles), profile.name))
    trees = []
    while remaining:
        root, *remaining = remaining
        parents = _grow_tree(root, remaining)
        remaining = [profile for profile in remaining if profile not in parents]
        trees.append(list(_list_nodes(root, parents)))
    return sorted(trees, key=len, reverse=True)


def _grow_tree(root: Profile, profiles: list[Profile]) -> _Parents:
    """Run Prim's algorithm from `root`. Of equally near parents, the earliest in the tree wins."""
    parents: _Parents = {}
    frontier: _Parents = {}
    latest = root
    while True:
        for profile in profiles:
            distance = None if profile in parents else compute_distance(latest, profile)
            if distance is not None and (profile not in frontier or distance < frontier[profile][0]):
                frontier[profile] = distance, latest
        if not frontier:
            return parents
        latest = min(frontier, key=lambda profile: frontier[profile][0])
        parents[latest] = frontier.pop(latest)


def _build_edge(parent: Profile, child: Profile, distance: float, collation: Collation) -> Descent:
    unchanged_words = {word for word, _ in parent.word_codes & child.word_codes}
    return Descent(
        parent,
        distance,
        collation.list_evidence(parent, child),
        parent_only_words=sorted(parent.words.keys() - child.words),
        child_only_words=sorted(child.words.keys() - parent.words),
        renumbered_words=sorted((parent.words.keys() & child.words.keys()) - unchanged_words),
        common_passage_count=len(parent.passages.keys() & child.passages.keys()),
    )


def _list_nodes(root: Profile, parents: _Parents) -> Iterator[Node]:
    collation, stack = Collation([root, *parents]), [Node(root, 0, None)]
    while stack:
        yield (node := stack.pop())
        for child, (distance, parent) in reversed(parents.items()):
            if parent is node.profile:
                stack.append(Node(child, node.depth + 1, _build_edge(parent, child, distance, collation)))
