"""The content of a cave, normalized so that layout, case and wrapping do not count."""

from typing import Self

import attrs

from advent import a5
from advent.analysis.similarity import Tokens, build_shingles, compute_jaccard_distance, split_tokens
from advent.model.cave import Cave

_TEXT_WEIGHT, _WORD_WEIGHT, _CODE_WEIGHT, _LINK_WEIGHT = 0.6, 0.15, 0.05, 0.2
_MIN_RELATED_TEXT_SHARE = 0.1  # of the smaller file's shingles; stock phrases stay below it
_MAX_RELATED_LINK_DISTANCE = 0.5  # a translation shares its links and no text


@attrs.frozen(eq=False)
class Profile:
    name: str
    room_count: int
    passages: frozendict[Tokens, int]  # the line number of each text
    words: frozendict[str, int]  # the line number of each vocabulary word, cut to five letters
    word_codes: frozenset[tuple[str, int]]
    shingles: frozenset[Tokens]
    links: frozenset[tuple[int, str, int]]  # room, destination kind and destination

    @classmethod
    def from_cave(cls, name: str, cave: Cave) -> Self:
        passages = {tokens: text.line for text in cave.list_texts() if (tokens := split_tokens(text.text))}
        words = [(word.text.upper()[: a5.WORD_LENGTH], word) for word in cave.vocabulary]
        return cls(
            name,
            len(cave.rooms),
            frozendict(passages),
            frozendict({text: word.line for text, word in words}),
            frozenset((text, word.file_code) for text, word in words),
            frozenset(*build_shingles(tokens) for tokens in passages),
            frozenset((rule.room, rule.destination_kind, rule.destination) for rule in cave.travel_rules),
        )


def compute_distance(first: Profile, second: Profile) -> float | None:
    """Return a distance from 0 to 1, or None if the two share too little to be called relatives."""
    link_distance = compute_jaccard_distance(first.links, second.links)
    min_shared_count = _MIN_RELATED_TEXT_SHARE * min(len(first.shingles), len(second.shingles))
    if link_distance > _MAX_RELATED_LINK_DISTANCE and len(first.shingles & second.shingles) <= min_shared_count:
        return None
    return (
        _TEXT_WEIGHT * compute_jaccard_distance(first.shingles, second.shingles)
        + _WORD_WEIGHT * compute_jaccard_distance(first.words.keys(), second.words.keys())
        + _CODE_WEIGHT * compute_jaccard_distance(first.word_codes, second.word_codes)
        + _LINK_WEIGHT * link_distance
    )
