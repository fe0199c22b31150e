"""Matches the rooms and items of two versions of a cave by their features."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from operator import eq

from advent.saves.fingerprint import ITEM_LOCATION, ITEM_TEXT, ITEM_WORD, ROOM_EXITS, ROOM_TEXT, Features

type Matches = dict[int, int]  # the new number by the old, for each room or item that still exists
type _Values = Mapping[int, tuple[str, ...]]  # some features of each room or item


def match_rooms(old: Features, new: Features, old_paths: Mapping[int, str], new_paths: Mapping[int, str]) -> Matches:
    """Match by the strongest evidence first. A room with no feature left is rewritten if its position is the same."""
    matches = _match_unique(_select_features(old, ROOM_TEXT), _select_features(new, ROOM_TEXT), {})
    old_contents, new_contents = (_select_features(rooms, ROOM_TEXT, ROOM_EXITS) for rooms in (old, new))
    matches = _match_unique(_add_paths(old_contents, old_paths), _add_paths(new_contents, new_paths), matches)
    matches = _match_unique(old_contents, new_contents, matches)
    for min_equal_count in 3, 2:
        matches = _match_by_position(old, new, min_equal_count, matches)
    old_texts, new_texts = (_select_features(rooms, ROOM_TEXT) for rooms in (old, new))
    matches = _match_unique(_add_paths(old_texts, old_paths), _add_paths(new_texts, new_paths), matches)
    matches = _match_by_position(old, new, 1, matches)
    return _match_by_position(old, new, 0, matches)


def match_items(old: Features, new: Features) -> Matches:
    matches: Matches = {}
    for features in (ITEM_WORD, ITEM_TEXT), (ITEM_WORD,), (ITEM_TEXT,), (ITEM_TEXT, ITEM_LOCATION):
        matches = _match_unique(_select_features(old, *features), _select_features(new, *features), matches)
    for min_equal_count in 3, 2, 1:
        matches = _match_by_position(old, new, min_equal_count, matches)
    return matches


def _select_features(features: Features, *indexes: int) -> _Values:
    return {number: tuple(values[index] for index in indexes) for number, values in features.items()}


def _add_paths(values: _Values, paths: Mapping[int, str]) -> _Values:
    """Return the values of the rooms that have a path, each with that path."""
    return {room: (*values[room], path) for room, path in paths.items() if room in values}


def _match_unique(old: _Values, new: _Values, matches: Matches) -> Matches:
    """Extend `matches` by each value that occurs once in both versions."""

    def index_unique_values(values: _Values) -> dict[tuple[str, ...], int]:
        counts = Counter(values.values())
        return {value: number for number, value in values.items() if counts[value] == 1}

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
