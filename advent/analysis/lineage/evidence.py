"""Collates a set of files, and lists the traits that two of them share and most others lack."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import chain, pairwise

import attrs

from advent.analysis.lineage.profile import Profile
from advent.analysis.similarity import Tokens

_CONTEXT_LENGTH = 2  # tokens on each side that identify a position in a text
_OPENING_LENGTH = 5  # tokens that identify a passage
_MIN_SPELLING_SIMILARITY = 0.8
_MAX_TOKEN_LENGTH = 30  # SequenceMatcher is quadratic


class EvidenceKind(StrEnum):
    SPELLING = "spelling"
    TRUNCATION = "truncation"
    WORDING = "wording"
    WORD = "word"
    PASSAGE = "passage"


@attrs.frozen
class Evidence:
    kind: EvidenceKind
    text: str
    alternative: str | None  # what other files have in its position
    file_count: int  # that have the trait
    lines: tuple[int, int]  # where its text or word starts in the two files


type _Trait = tuple[EvidenceKind, str, str | None]  # kind, text and alternative
type _Witnesses = dict[Tokens, set[Profile]]  # the files that have each passage


class Collation:
    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._max_file_count = min(max(len(profiles) // 2, 2), len(profiles) - 1)
        self._traits = {profile: _list_content_traits(profile) for profile in profiles}
        witnesses: _Witnesses = defaultdict(set)
        for profile in profiles:
            for passage in profile.passages:
                witnesses[passage].add(profile)
        for passage, trait in chain(_find_substitutions(witnesses), _find_truncations(witnesses)):
            for profile in witnesses[passage]:
                self._traits[profile][trait] = profile.passages[passage]
        self._file_counts = Counter(chain.from_iterable(self._traits.values()))

    def list_evidence(self, first: Profile, second: Profile) -> list[Evidence]:
        """Return the traits of both that at most half of the files have, the rarest first."""
        second_traits = self._traits[second]
        evidence = [
            Evidence(*trait, self._file_counts[trait], (line, second_traits[trait]))
            for trait, line in self._traits[first].items()
            if trait in second_traits and self._file_counts[trait] <= self._max_file_count
        ]
        return sorted(evidence, key=lambda item: (item.file_count, item.lines))


def _list_positions(passage: Tokens) -> Iterator[tuple[Tokens, str]]:
    """Yield the context and the token of each position. Empty tokens pad the ends."""
    padded = ("", *passage, "")
    for index in range(_CONTEXT_LENGTH, len(padded) - _CONTEXT_LENGTH):
        yield padded[index - _CONTEXT_LENGTH : index] + padded[index + 1 : index + 1 + _CONTEXT_LENGTH], padded[index]


def _list_content_traits(profile: Profile) -> dict[_Trait, int]:
    return {
        **{(EvidenceKind.WORD, word, None): line for word, line in profile.words.items()},
        **{(EvidenceKind.PASSAGE, " ".join(passage), None): line for passage, line in profile.passages.items()},
    }


def _find_substitutions(witnesses: _Witnesses) -> Iterator[tuple[Tokens, _Trait]]:
    """Yield each token that stands where other files have a different one."""
    readings: dict[Tokens, dict[str, list[Tokens]]] = defaultdict(dict)
    for passage in witnesses:
        for context, token in _list_positions(passage):
            readings[context].setdefault(token, []).append(passage)
    for context, passages_by_token in readings.items():
        if len(passages_by_token) == 1:
            continue
        files = {token: {*witnesses[passage] for passage in passages} for token, passages in passages_by_token.items()}
        if sum(map(len, files.values())) > len({*profiles for profiles in files.values()}):
            continue  # one file has two of the tokens, so the context is a stock phrase
        commonest, runner_up, *_ = sorted(files, key=lambda token: -len(files[token]))
        for token, passages in passages_by_token.items():
            if len(files[token]) > max(len(files[runner_up]), 2):
                continue  # the usual reading is no evidence
            alternative = runner_up if token == commonest else commonest
            matcher = SequenceMatcher(None, token[:_MAX_TOKEN_LENGTH], alternative[:_MAX_TOKEN_LENGTH])
            kind = EvidenceKind.SPELLING if matcher.ratio() >= _MIN_SPELLING_SIMILARITY else EvidenceKind.WORDING
            text = " ".join([*context[:_CONTEXT_LENGTH], f"[{token}]", *context[_CONTEXT_LENGTH:]]).strip()
            yield from ((passage, (kind, text, alternative)) for passage in passages)


def _find_truncations(witnesses: _Witnesses) -> Iterator[tuple[Tokens, _Trait]]:
    """Yield each passage that is a prefix of one that only other files have."""
    passages = sorted(passage for passage in witnesses if len(passage) >= _OPENING_LENGTH)
    for passage, next_passage in pairwise(passages):
        text, next_text = " ".join(passage), " ".join(next_passage)
        if next_text.startswith(text) and witnesses[passage].isdisjoint(witnesses[next_passage]):
            ending = " ".join(passage[-_OPENING_LENGTH:])
            yield passage, (EvidenceKind.TRUNCATION, ending, next_text.removeprefix(text).strip())
