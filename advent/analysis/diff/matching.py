"""Matches the words, items and motions of two caves by spelling, whatever their numbers."""

from collections import Counter
from collections.abc import Callable

import attrs

from advent.analysis.descriptions import CaveDescriber
from advent.analysis.exits import Outcome, build_exit_table
from advent.model.cave import Cave
from advent.model.travel import ANY_MOTION
from advent.model.vocabulary import Word, WordKind

NO_MOTION = 0
ANY_MOTION_TEXT = "any motion"

type WordPair = tuple[Word, Word]  # old and new


@attrs.frozen
class MotionPair:
    """An old and a new motion to compare, with a word for each. The words differ if the caves share none for it."""

    old_motion: int
    new_motion: int
    old_word: str
    new_word: str


class IndexedCave:
    def __init__(self, cave: Cave, format_room_number: Callable[[int], str] = str) -> None:
        self.cave, self.table, self.describer = cave, build_exit_table(cave), CaveDescriber(cave, format_room_number)
        make_key = self.table.spec.make_lookup_key
        entries = {word for kind in WordKind for word in cave.vocabulary.build_index(kind, make_key).values()}
        self.words = {(word.kind, make_key(word.text)): word for word in cave.vocabulary if word in entries}
        self._first_words = cave.vocabulary.build_index(make_key=make_key)

    def is_first_meaning(self, word: Word) -> bool:
        """Return whether the parser finds `word`, and not an earlier entry of another kind with the same letters."""
        return self._first_words[self.table.spec.make_lookup_key(word.text)] == word

    def find_word(self, word: Word) -> Word | None:
        """Return the entry of the same kind that this cave's program finds for the spelling of `word`."""
        return self.words.get((word.kind, self.table.spec.make_lookup_key(word.text)))

    def group_outcomes_by_motion(self, room: int) -> dict[int, tuple[Outcome, ...]]:
        return {motion: room_exit.outcomes for room_exit in self.table.exits[room] for motion in room_exit.motions}


def match_words(old: IndexedCave, new: IndexedCave) -> list[WordPair]:
    """Pair each word with the entry that the other program finds for it, and then by the letters that both compare."""
    pairs = [(word, match) for word in old.words.values() if (match := new.find_word(word))]
    pairs += [(match, word) for word in new.words.values() if (match := old.find_word(word))]
    # A new word that the old program reads as another entry, as NORTH-EAST is read as NORTH, did not change that entry.
    new_codes = {old_word: new_word.code for old_word, new_word in pairs if old_word.text == new_word.text}
    pairs = [(old_word, new_word) for old_word, new_word in pairs if new_codes.get(old_word) in (None, new_word.code)]
    length = min(old.table.spec.word_length, new.table.spec.word_length)
    old_matched, new_matched = {word for word, _ in pairs}, {word for _, word in pairs}
    old_rest, new_rest = (
        {(kind, key[:length]): word for (kind, key), word in indexed.words.items() if word not in matched}
        for indexed, matched in ((old, old_matched), (new, new_matched))
    )
    return [*dict.fromkeys(pairs), *((word, new_rest[key]) for key, word in old_rest.items() if key in new_rest)]


def select_closest_pairs(word_pairs: list[WordPair]) -> list[WordPair]:
    """Keep one pair for each word. A program that reads DOWNS as DOWN does not make them one motion."""
    closest, old_matched, new_matched = set(), set(), set()
    for old, new in sorted(word_pairs, key=lambda pair: (pair[0].text != pair[1].text, pair[0].code != pair[1].code)):
        if old not in old_matched and new not in new_matched:
            closest.add((old, new))
            old_matched.add(old)
            new_matched.add(new)
    return [pair for pair in word_pairs if pair in closest]


def format_word_pair(old: Word, new: Word) -> str:
    """Return the spelling, or both spellings if they differ."""
    return new.text if new.text == old.text else f"{old.text}/{new.text}"


def match_codes(word_pairs: list[WordPair]) -> dict[int, int]:
    """Map each old word code to the new code that most of its synonyms have."""
    counts = Counter((old.code, new.code) for old, new in word_pairs)
    return dict(sorted(counts, key=lambda pair: (counts[pair], pair[0] == pair[1])))


def match_items(old_cave: Cave, codes: dict[int, int]) -> dict[int, int]:
    """Map old item numbers to new ones, one to one. An item with no shared word keeps its number if that is free."""
    word_pairs = ((Word.from_code("", old, 0), Word.from_code("", new, 0)) for old, new in codes.items())
    candidates = {old.number: new.number for old, new in word_pairs if old.kind is WordKind.OBJECT}
    old_by_new = {new: old for old, new in sorted(candidates.items(), key=lambda pair: pair[0] == pair[1])}
    unmatched = {number: number for number in old_cave.items if number not in candidates and number not in old_by_new}
    return unmatched | {old: new for new, old in old_by_new.items()}


def match_motions(old: IndexedCave, new: IndexedCave, word_pairs: list[WordPair]) -> list[MotionPair]:
    """Return the pairs of old and new motions to compare.

    Neither a new synonym nor one that moved to another existing motion changes an exit.
    """
    words = {(ANY_MOTION, ANY_MOTION): ANY_MOTION_TEXT}
    new_codes = match_codes(word_pairs)
    matched_codes = set(new_codes.values())
    for old_word, new_word in word_pairs:
        is_reassigned = new_word.code != new_codes[old_word.code] and new_word.code in matched_codes
        if old_word.kind is WordKind.MOTION and not is_reassigned:
            words.setdefault((old_word.number, new_word.number), new_word.text)
    pairs = [MotionPair(old_motion, new_motion, word, word) for (old_motion, new_motion), word in words.items()]

    matched_old, matched_new = {pair.old_motion for pair in pairs}, {pair.new_motion for pair in pairs}
    old_words = {motion: texts[0] for motion, texts in old.table.spellings.items() if motion not in matched_old}
    new_words = {motion: texts[0] for motion, texts in new.table.spellings.items() if motion not in matched_new}
    for motion, word in old_words.items():
        if motion in new_words:  # it may only have been respelled
            pairs.append(MotionPair(motion, motion, word, new_words.pop(motion)))
        else:
            pairs.append(MotionPair(motion, NO_MOTION, word, word))
    return pairs + [MotionPair(NO_MOTION, motion, word, word) for motion, word in new_words.items()]
