"""The similarity of texts, whatever their case, wrapping and punctuation."""

import re
from collections.abc import Set

type Tokens = tuple[str, ...]

_TOKEN = re.compile(r"\w+(?:'\w+)*")
_SHINGLE_LENGTH = 3


def split_tokens(text: str) -> Tokens:
    return tuple(_TOKEN.findall(text.casefold()))


def build_shingles(tokens: Tokens) -> set[Tokens]:
    """Return each run of three consecutive `tokens`. A shorter text is one shingle."""
    return set(zip(*(tokens[offset:] for offset in range(min(_SHINGLE_LENGTH, len(tokens)))), strict=False))


def compute_jaccard_distance[T](first: Set[T], second: Set[T]) -> float:
    shared_count = len(first & second)
    return 1 - shared_count / (len(first) + len(second) - shared_count) if first or second else 0.0
