"""Numbers a game's verbs or nouns. Synonyms follow their main word, and a few words have fixed numbers."""

from collections.abc import Mapping

from advent.editions.adams.database import DIRECTIONS, DROP, GET, GO, SYNONYM_PREFIX, SourceText
from advent.editions.adams.scottkit.parser import Source, Token

# An empty entry would match a missing noun. A blank cannot be typed.
PADDING = SourceText(" ", 1)
# Marks a main word that an earlier entry shadows. GET and DROP still match it against item words.
HIDDEN_PREFIX = "*"
BUILTIN_VERBS = frozendict({GO: "go", GET: "get", DROP: "drop"})
BUILTIN_NOUNS = frozendict(enumerate(map(str.lower, DIRECTIONS), 1))


class WordTable:
    def __init__(
        self,
        source: Source,
        word_length: int,
        first_entry: str,
        groups: list[list[Token]],
        fixed_words: Mapping[int, str],
    ) -> None:
        self._source, self._word_length = source, word_length
        self._entries = {0: SourceText(first_entry, 1)}
        self._first_free_index = 1
        self._numbers: dict[str, int] = {}
        self._groups: dict[str, dict[str, int]] = {}
        for tokens in groups:
            self._merge_groups(tokens)
        for number, word in fixed_words.items():
            if not word:  # no word has this number, so only a synonym of the previous word may occupy it
                self._entries.setdefault(number, PADDING)
                continue
            if self._truncate_word(word) in self._numbers:
                raise source.make_error(
                    self._groups[self._truncate_word(word)][self._truncate_word(word)],
                    f"{word} cannot be a synonym of another built-in word",
                )
            self._insert_group(self._get_group(Token(word, 1)), number)

    def _truncate_word(self, word: str) -> str:
        return word[: self._word_length + word.startswith(HIDDEN_PREFIX)].upper()

    def _get_group(self, token: Token) -> dict[str, int]:
        return self._groups.setdefault(self._truncate_word(token.text), {self._truncate_word(token.text): token.line})

    def _merge_groups(self, tokens: list[Token]) -> None:
        """Merge the groups that share a word, since a word can have only one number."""
        group = self._get_group(tokens[0])
        for token in tokens[1:]:
            if (other_group := self._get_group(token)) is not group:
                group |= other_group
                self._groups |= dict.fromkeys(other_group, group)

    def _insert_group(self, group: dict[str, int], number: int) -> None:
        for index, (key, line) in enumerate(group.items(), number):
            if index in self._entries:
                conflicting_entry = self._entries[index]
                raise self._source.make_error(
                    max(line, conflicting_entry.line),
                    f"too many synonyms: {key} conflicts with {conflicting_entry.text} at index {index}",
                )
            self._entries[index], self._numbers[key] = (
                SourceText(SYNONYM_PREFIX * (index > number) + key.removeprefix(HIDDEN_PREFIX), line),
                number,
            )

    def _allocate_group(self, group: dict[str, int]) -> None:
        main_word = next(iter(group))
        if main_word.startswith(HIDDEN_PREFIX):
            self.assign_number(Token(main_word.removeprefix(HIDDEN_PREFIX), group[main_word]))
        number = max(self._entries) + 1 if main_word.startswith(HIDDEN_PREFIX) else self._first_free_index
        while not self._entries.keys().isdisjoint(range(number, number + len(group))):
            number += 1
        self._insert_group(group, number)
        while self._first_free_index in self._entries:
            self._first_free_index += 1

    def assign_number(self, token: Token) -> int:
        if self._truncate_word(token.text) not in self._numbers:
            self._allocate_group(self._get_group(token))
        return self._numbers[self._truncate_word(token.text)]

    def get_main_word(self, token: Token) -> str:
        return self._entries[self.assign_number(token)].text

    def build_entries(self) -> list[SourceText]:
        """Return the table, including the groups that no action uses."""
        for key, group in self._groups.items():
            if key not in self._numbers:
                self._allocate_group(group)
        return [self._entries.get(index, PADDING) for index in range(max(self._entries) + 1)]
