"""Vocabulary entries, and the index over them."""

from collections.abc import Callable
from enum import IntEnum
from functools import cached_property
from typing import Self

import attrs

from advent import a5

CODES_PER_KIND = 1000


class WordKind(IntEnum):
    """The thousands digit of a word's code."""

    MOTION = 0
    OBJECT = 1
    VERB = 2
    MESSAGE = 3
    OTHER = 4  # later games add prepositions and adjectives


_KINDS = tuple(WordKind)


@attrs.frozen
class Word:
    text: str
    kind: WordKind
    number: int
    line: int
    original_code: int | None = None  # set if the reader renumbered the word

    @classmethod
    def from_code(cls, text: str, code: int, line: int) -> Self:
        kind = _KINDS[min(code // CODES_PER_KIND, len(_KINDS) - 1)]
        return cls(text, kind, code - CODES_PER_KIND * kind, line)

    @property
    def code(self) -> int:
        return CODES_PER_KIND * self.kind + self.number

    @property
    def file_code(self) -> int:
        """The code as the file has it."""
        return self.code if self.original_code is None else self.original_code


class Vocabulary(tuple[Word, ...]):
    """The entries in file order. Where several have the same lookup key, the first wins, as in the originals."""

    def build_index(
        self, kind: WordKind | None = None, make_key: Callable[[str], str] = a5.make_lookup_key
    ) -> dict[str, Word]:
        """Return the entries by lookup key: all of them, or those of one `kind`."""
        index: dict[str, Word] = {}
        for word in self:
            if kind is None or word.kind is kind:
                index.setdefault(make_key(word.text), word)
        return index

    def get_spellings(self, kind: WordKind, number: int) -> tuple[str, ...]:
        """Return the distinct synonyms of one motion, item, verb or message."""
        return self._spellings.get((kind, number), ())

    @cached_property
    def _spellings(self) -> dict[tuple[WordKind, int], tuple[str, ...]]:
        synonyms: dict[tuple[WordKind, int], dict[str, None]] = {}
        for word in self:
            synonyms.setdefault((word.kind, word.number), {})[word.text] = None
        return {meaning: tuple(texts) for meaning, texts in synonyms.items()}
