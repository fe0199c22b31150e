"""Compares replies, ignoring case, spacing and punctuation."""

import re
from collections import Counter
from functools import lru_cache

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_GRAM_LENGTH = 3
_MAX_TYPO_DISTANCE = 4 * _GRAM_LENGTH  # about two misspelt words


@lru_cache(maxsize=4096)
def remove_wording(text: str) -> str:
    """Return the case-folded letters and digits of `text`."""
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


@lru_cache(maxsize=1024)
def _count_grams(text: str) -> Counter[str]:
    letters = f" {remove_wording(text)} "
    return Counter(letters[start : start + _GRAM_LENGTH] for start in range(len(letters) - _GRAM_LENGTH + 1))


def measure_distance(first: str, second: str) -> int:
    """Return the number of trigrams that only one of the texts has. It takes linear time, unlike an edit distance."""
    first_grams, second_grams = _count_grams(first), _count_grams(second)
    return first_grams.total() + second_grams.total() - 2 * (first_grams & second_grams).total()


def is_misspelling(expected: str, actual: str) -> bool:
    return measure_distance(expected, actual) <= min(_MAX_TYPO_DISTANCE, len(expected) // 2)


def measure_containment(part: str, text: str) -> float:
    """Return the fraction of the trigrams of `part` that `text` has."""
    grams = _count_grams(part)
    return (grams & _count_grams(text)).total() / max(grams.total(), 1)
