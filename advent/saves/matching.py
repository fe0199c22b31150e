"""Matches the rooms and items of two versions of a cave by their features."""

from bisect import bisect_left
from collections import Counter
from operator import eq

from advent.saves.fingerprint import ITEM_TEXT, ITEM_WORD, ROOM_TEXT, Features

type Matches = dict[int, int]  # the new number by the old, for each room or item that still exists


def match_rooms(old: Features, new: Features) -> Matches:
    """A room that has no feature left is taken to be rewritten if its position is the same."""
    matches = _match_unique(old, new, ROOM_TEXT, {})
    for min_equal_count in 3, 2, 1, 0:
        matches = _match_by_position(old, new, min_equal_count, matches)
    return matches


def match_items(old: Features, new: Features) -> Matches:
    matches = _match_unique(old, new, ITEM_TEXT, _match_unique(old, new, ITEM_WORD, {}))
    for min_equal_count in 3, 2, 1:
        matches = _match_by_position(old, new, min_equal_count, matches)
    return matches


def _match_unique(old: Features, new: Features, feature: int, matches: Matches) -> Matches:
    """Extend `matches` by each value of `feature` that occurs once in both versions."""

    def index_unique_values(features: Features) -> dict[str, int]:
        counts = Counter(values[feature] for values in features.values())
        return {values[feature]: number for number, values in features.items() if counts[values[feature]] == 1}

    unmatched, new_numbers = new.keys() - matches.values(), index_unique_values(new)
    pairs = ((number, new_numbers.get(value)) for value, number in index_unique_values(old).items())
    return {number: match for number, match in pairs if match in unmatched} | matches


def _match_by_position(old: Features, new: Features, min_equal_count: int, matches: Matches) -> Matches:
    """Extend `matches` by pairs that have `min_equal_count` equal features.

    Insertions and deletions keep the order, so a number's offset lies between those of the matches around it.
    """
    matches, anchors, unmatched = matches.copy(), sorted(matches), new.keys() - matches.values()
    offsets = [*(matches[anchor] - anchor for anchor in anchors), max(new, default=0) - max(old, default=0)]
    previous_offset = 0
    for number in sorted(old):
        if number not in matches:
            next_offset = offsets[bisect_left(anchors, number)] if min_equal_count else previous_offset
            expected, limit = number + previous_offset, number + next_offset
            low, high = max(min(expected, limit), 0), min(max(expected, limit), max(unmatched, default=0))
            candidates = [
                candidate
                for candidate in unmatched.intersection([number, *range(low, high + 1)])
                if sum(map(eq, old[number], new[candidate], strict=True)) >= min_equal_count
            ]
            if not candidates:
                continue
            _, matches[number] = min((abs(candidate - expected), candidate) for candidate in candidates)
            unmatched.remove(matches[number])
        previous_offset = matches[number] - number
    return matches
