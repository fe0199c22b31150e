"""Directions, and the one label by which maps and routes name each motion."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from advent.analysis.exits import ExitTable
from advent.model.travel import ANY_MOTION

# The offset of each compass direction: east, then south.
COMPASS = frozendict(N=(0, -1), NE=(1, -1), E=(1, 0), SE=(1, 1), S=(0, 1), SW=(-1, 1), W=(-1, 0), NW=(-1, -1))
BEARINGS = (*COMPASS, "U", "D")
DIRECTIONS = (*BEARINGS, "IN", "OUT")
ANY_LABEL = "ANY"  # of an exit that every motion takes, unless an earlier row lists it

_ABBREVIATIONS = frozendict(
    NORTH="N", EAST="E", SOUTH="S", WEST="W", UP="U", DOWN="D",
    NORTHEAST="NE", SOUTHEAST="SE", SOUTHWEST="SW", NORTHWEST="NW",
)  # fmt: skip


def get_label_rank(label: str) -> int:
    """Return a sort key that puts directions first."""
    return DIRECTIONS.index(label) if label in DIRECTIONS else len(DIRECTIONS)


def sort_labels(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(labels, key=get_label_rank))


@lru_cache(maxsize=16)
def get_motion_labels(table: ExitTable) -> Mapping[int, str]:
    """Return each motion's direction or, if it has none, a spelling that the parser resolves to it."""
    make_key = table.spec.make_lookup_key
    index = table.cave.vocabulary.build_index(make_key=make_key)

    def select_label(motion: int, spellings: tuple[str, ...]) -> str:
        directions = [label for word in spellings if (label := _ABBREVIATIONS.get(word, word)) in DIRECTIONS]
        unshadowed_words = [word for word in spellings if index[make_key(word)].code == motion]
        return (directions or unshadowed_words or spellings)[0]

    return {ANY_MOTION: ANY_LABEL} | {motion: select_label(motion, words) for motion, words in table.spellings.items()}


def get_command(table: ExitTable, label: str) -> str:
    """Return the command to type for the motion that has `label`."""
    if label not in DIRECTIONS:
        return label
    spellings = (word for words in table.spellings.values() for word in words)
    return max((word for word in spellings if _ABBREVIATIONS.get(word, word) == label), key=len)
