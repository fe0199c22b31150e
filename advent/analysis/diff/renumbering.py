"""Matches the rooms and messages of two caves by text and links, whatever their numbers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from heapq import heappop, heappush
from itertools import chain, product
from typing import override

from advent.analysis.diff.matching import IndexedCave
from advent.analysis.similarity import Tokens, build_shingles, split_tokens
from advent.model.cave import Text
from advent.model.travel import DestinationKind

type Matches = dict[int, int]  # the new number by the old
type _Pair = tuple[int, int]  # old and new
type _Links = dict[tuple[bool, int], set[int]]  # the neighbors of a room, by whether the link leaves it and its motion

_MIN_SIMILARITY = 0.6  # of two texts that nothing else connects
_MIN_SUPPORTED_SIMILARITY = 0.45  # of two texts that also share their number or a link
_MAX_COMPARED_TOKEN_COUNT = 200  # SequenceMatcher is quadratic
_MAX_CANDIDATE_COUNT = 64  # a shingle or a link that suggests more pairs identifies none
_MAX_CANDIDATES_PER_TEXT = 3


def normalize_text(text: Text | None) -> str:
    return "".join(text.text.casefold().split()) if text else ""


def group_keys[K, V](mapping: Mapping[K, V]) -> dict[V, list[K]]:
    """Return the keys of `mapping` by value."""
    keys: dict[V, list[K]] = {}
    for key, value in mapping.items():
        keys.setdefault(value, []).append(key)
    return keys


class _TextMatcher:
    """Accumulates one-to-one matches. An earlier match is never revised."""

    def __init__(self, old: Mapping[int, Text | None], new: Mapping[int, Text | None]) -> None:
        self.matches: Matches = {}
        self._matched_new: set[int] = set()
        self._old_keys, self._new_keys = (
            {number: normalize_text(text) for number, text in texts.items()} for texts in (old, new)
        )
        self._old_tokens, self._new_tokens = (
            {
                number: split_tokens(text.text if text else "")[:_MAX_COMPARED_TOKEN_COUNT]
                for number, text in texts.items()
            }
            for texts in (old, new)
        )

    def is_unmatched(self, old: int, new: int) -> bool:
        return old not in self.matches and new not in self._matched_new

    def add_match(self, old: int, new: int) -> None:
        self.matches[old] = new
        self._matched_new.add(new)

    def add_matches(self, pairs: Iterable[_Pair], predicate: Callable[[int, int], object] = lambda *_: True) -> None:
        for pair in pairs:
            if self.is_unmatched(*pair) and predicate(*pair):
                self.add_match(*pair)

    def list_equal_numbers(self) -> list[_Pair]:
        return [(number, number) for number in self._old_keys if number in self._new_keys]

    def has_equal_text(self, old: int, new: int) -> bool:
        return self._old_keys[old] == self._new_keys[new]

    def has_similar_text(self, old: int, new: int) -> bool:
        return self.has_equal_text(old, new) or self._compute_similarity(old, new) >= _MIN_SUPPORTED_SIMILARITY

    def group_equal_texts(self) -> list[tuple[list[int], list[int]]]:
        """Return the unmatched old and new numbers of each text that both caves have."""
        old = group_keys({number: key for number, key in self._old_keys.items() if number not in self.matches})
        new = group_keys({number: key for number, key in self._new_keys.items() if number not in self._matched_new})
        return [(numbers, new[key]) for key, numbers in old.items() if key in new]

    def list_similar_pairs(self) -> list[_Pair]:
        """Return the unmatched pairs that share shingles and most of their text, the most similar first."""
        index: dict[Tokens, list[int]] = defaultdict(list)
        for new, tokens in self._new_tokens.items():
            for shingle in () if new in self._matched_new else build_shingles(tokens):
                index[shingle].append(new)
        candidates = []
        for old in self._old_tokens.keys() - self.matches.keys():
            postings = (index[shingle] for shingle in sorted(build_shingles(self._old_tokens[old])))
            counts = Counter(*numbers for numbers in postings if len(numbers) <= _MAX_CANDIDATE_COUNT)
            for new, _ in counts.most_common(_MAX_CANDIDATES_PER_TEXT):
                if (similarity := self._compute_similarity(old, new)) >= _MIN_SIMILARITY:
                    candidates.append((-similarity, old != new, old, new))
        return [(old, new) for *_, old, new in sorted(candidates)]

    def _compute_similarity(self, old: int, new: int) -> float:
        return SequenceMatcher(None, self._old_tokens[old], self._new_tokens[new], autojunk=False).ratio()


class _RoomMatcher(_TextMatcher):
    """Each match votes for the pairs of rooms that it links to by the same motion."""

    def __init__(self, old: IndexedCave, new: IndexedCave, motion_pairs: Iterable[_Pair]) -> None:
        super().__init__(
            *(
                {number: room.long or room.short for number, room in indexed.cave.rooms.items()}
                for indexed in (old, new)
            )
        )
        new_motions = dict(reversed(list(motion_pairs)))
        self._old_links, self._new_links = _index_links(old, new_motions), _index_links(new, {})
        self._votes: Counter[_Pair] = Counter()
        self._queue: list[tuple[int, bool, bool, _Pair]] = []

    def add_match(self, old: int, new: int) -> None:
        super().add_match(old, new)
        for label, old_rooms in self._old_links[old].items():
            new_rooms = self._new_links[new].get(label, set())
            if len(old_rooms) * len(new_rooms) > _MAX_CANDIDATE_COUNT:
                continue
            for pair in product(old_rooms, new_rooms):
                if self.is_unmatched(*pair):
                    self._votes[pair] += 1
                    has_other_motions = self._old_links[pair[0]].keys() != self._new_links[pair[1]].keys()
                    heappush(self._queue, (-self._votes[pair], has_other_motions, pair[0] != pair[1], pair))

    def follow_links(self, predicate: Callable[[int, int], bool]) -> None:
        """Match the pairs that satisfy `predicate`, those with the most votes first."""
        while self._queue:
            self.add_matches([heappop(self._queue)[-1]], predicate)

    def requeue_votes(self) -> None:
        self._queue = sorted(
            (-count, False, pair[0] != pair[1], pair) for pair, count in self._votes.items() if self.is_unmatched(*pair)
        )

    def list_maze_pairs(self) -> Iterator[_Pair]:
        """Yield unmatched pairs with equal text: first with equal motions, then with equal numbers, then the rest."""
        for old_rooms, new_rooms in self.group_equal_texts():
            old = group_keys({room: frozenset(self._old_links[room]) for room in old_rooms})
            new = group_keys({room: frozenset(self._new_links[room]) for room in new_rooms})
            for labels in sorted(old, key=lambda labels: len(old[labels])):
                yield from zip(old[labels], new.get(labels, ()), strict=False)
        yield from (pair for pair in self.list_equal_numbers() if self.has_equal_text(*pair))
        for group in self.group_equal_texts():
            yield from zip(*group, strict=False)

    @override
    def list_similar_pairs(self) -> list[_Pair]:
        """A text that several rooms share, such as "Dead end", needs a common motion as well."""
        text_counts = Counter(self._old_keys.values())
        return [
            (old, new)
            for old, new in super().list_similar_pairs()
            if text_counts[self._old_keys[old]] == 1 or self._old_links[old].keys() & self._new_links[new]
        ]

    def has_equal_links(self, old: int, new: int) -> bool:
        return self._old_links[old] == self._new_links[new]

    def has_most_links(self, old: int, new: int) -> bool:
        link_count = max(sum(map(len, links.values())) for links in (self._old_links[old], self._new_links[new]))
        return 2 * self._votes[old, new] > link_count


def match_rooms(old: IndexedCave, new: IndexedCave, motion_pairs: Iterable[_Pair]) -> Matches:
    """Apply the tests from the strongest to the weakest."""
    matcher = _RoomMatcher(old, new, motion_pairs)
    equal_numbers = matcher.list_equal_numbers()
    matcher.add_matches(
        (before[0], after[0]) for before, after in matcher.group_equal_texts() if len(before) == len(after) == 1
    )
    matcher.add_matches(equal_numbers, lambda *pair: matcher.has_equal_text(*pair) and matcher.has_equal_links(*pair))
    matcher.follow_links(matcher.has_equal_text)
    matcher.requeue_votes()
    matcher.follow_links(matcher.has_similar_text)
    for pair in chain(matcher.list_maze_pairs(), matcher.list_similar_pairs()):
        matcher.add_matches([pair])
        matcher.follow_links(matcher.has_similar_text)
    matcher.add_matches(equal_numbers, lambda *pair: matcher.has_similar_text(*pair) or matcher.has_equal_links(*pair))
    matcher.requeue_votes()
    matcher.follow_links(lambda *pair: matcher.has_most_links(*pair) or matcher.has_similar_text(*pair))
    return matcher.matches


def match_messages(old: Mapping[int, Text], new: Mapping[int, Text]) -> Matches:
    """A number that is left over in both caves is a rewritten message."""
    matcher = _TextMatcher(old, new)
    equal_numbers = matcher.list_equal_numbers()
    matcher.add_matches(equal_numbers, matcher.has_equal_text)
    matcher.add_matches(*zip(*group, strict=False) for group in matcher.group_equal_texts())
    matcher.add_matches(equal_numbers, matcher.has_similar_text)
    matcher.add_matches(matcher.list_similar_pairs())
    matcher.add_matches(equal_numbers)
    return matcher.matches


def _index_links(indexed: IndexedCave, new_motions: Matches) -> dict[int, _Links]:
    links: dict[int, _Links] = {room: {} for room in indexed.cave.rooms}
    for room in links:
        for motion, outcomes in indexed.group_outcomes_by_motion(room).items():
            label = new_motions.get(motion, motion)
            for outcome in outcomes:
                if outcome.destination_kind is DestinationKind.ROOM and outcome.destination in links:
                    links[room].setdefault((True, label), set()).add(outcome.destination)
                    links[outcome.destination].setdefault((False, label), set()).add(room)
    return links
