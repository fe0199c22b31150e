"""The differences between the exits of two caves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from advent.analysis.diff.fields import ComparedCave
from advent.analysis.diff.matching import ANY_MOTION_TEXT, MotionPair
from advent.analysis.diff.report import Change, ChangeKind
from advent.analysis.exits import Outcome
from advent.analysis.phrases import collapse_whitespace
from advent.model.travel import ALWAYS, TravelRule, group_by_room


class ExitComparison:
    def __init__(self, old: ComparedCave, new: ComparedCave, motion_pairs: Iterable[MotionPair]) -> None:
        self._old, self._new, self._pairs = old, new, list(motion_pairs)
        self._old_rules, self._new_rules = group_by_room(old.cave.travel_rules), group_by_room(new.cave.travel_rules)
        self._old_indexes: dict[int, list[int]] = defaultdict(list)  # into `_pairs`, by motion
        self._new_indexes: dict[int, list[int]] = defaultdict(list)
        for index, pair in enumerate(self._pairs):
            self._old_indexes[pair.old_motion].append(index)
            self._new_indexes[pair.new_motion].append(index)

    def list_changes(self) -> Iterator[Change]:
        old, new = self._old, self._new
        for old_room, new_room in sorted(old.rooms.items()):
            if outcome_changes := list(self._compare_outcomes(old_room, new_room)):
                yield from outcome_changes
            else:
                yield from self._compare_rows(old_room, new_room)
        for room in sorted(old.cave.rooms.keys() - old.rooms.keys()):
            for words, outcomes in _describe_exits(old, room):
                yield Change(ChangeKind.REMOVED, old.describer.describe_room(room), words, old=outcomes)
        for room in sorted(new.cave.rooms.keys() - old.rooms.values()):
            for words, outcomes in _describe_exits(new, room):
                yield Change(ChangeKind.ADDED, new.describer.describe_room(room), words, new=outcomes)

    def _compare_outcomes(self, old_room: int, new_room: int) -> Iterator[Change]:
        old, new = self._old, self._new
        old_exits = old.indexed.group_outcomes_by_motion(old_room)
        new_exits = new.indexed.group_outcomes_by_motion(new_room)
        indexes = {*self._old_indexes[motion] for motion in old_exits}
        indexes |= {*self._new_indexes[motion] for motion in new_exits}
        words_by_change: dict[tuple[str, str], list[str]] = defaultdict(list)

        def record_change(word: str, before: tuple[Outcome, ...], after: tuple[Outcome, ...]) -> None:
            if before or after:
                words_by_change[old.describe_outcomes(before), new.describe_outcomes(after)].append(word)

        for index in sorted(indexes):
            pair = self._pairs[index]
            before, after = old_exits.get(pair.old_motion, ()), new_exits.get(pair.new_motion, ())
            if old.normalize_outcomes(before) == new.normalize_outcomes(after):
                continue
            if pair.old_word == pair.new_word:
                record_change(pair.new_word, before, after)
            else:  # neither word means this motion in the other cave
                record_change(pair.old_word, before, ())
                record_change(pair.new_word, (), after)
        for (old_text, new_text), words in words_by_change.items():
            subject = new.describer.describe_room(new_room)
            yield Change(ChangeKind.CHANGED, subject, ", ".join(words), old_text, new_text)

    def _compare_rows(self, old_room: int, new_room: int) -> Iterator[Change]:
        """Yield a change if rows with the same outcomes differ for BACK, for the dwarves or in their draws."""
        old, new, spec = self._old, self._new, self._new.indexed.table.spec
        if old.cave.edition != new.cave.edition or spec.derives_travel_rules:
            return
        old_rules, new_rules = self._old_rules.get(old_room, []), self._new_rules.get(new_room, [])
        old_effects, new_effects = _list_effects(old, old_rules), _list_effects(new, new_rules)
        if old_effects == new_effects:
            return
        has_conditions = any(rule.condition != ALWAYS for rule in old_rules)
        is_order_significant = has_conditions or spec.is_row_order_significant(new.cave, new_room)
        if is_order_significant or set(old_effects) != set(new_effects):
            subject = new.describer.describe_room(new_room)
            yield Change(ChangeKind.CHANGED, subject, "rows", _quote_rows(old_rules), _quote_rows(new_rules))


def _describe_exits(side: ComparedCave, room: int) -> Iterator[tuple[str, str]]:
    """Yield the words and the outcomes of each exit of `room`."""
    table = side.indexed.table
    for room_exit in table.exits[room]:
        words = [table.spellings[motion][0] for motion in room_exit.motions] if room_exit.words else [ANY_MOTION_TEXT]
        yield ", ".join(words), side.describe_outcomes(room_exit.outcomes)


def _list_effects(side: ComparedCave, rules: list[TravelRule]) -> list[object]:
    """Return the effects of `rules` in order. Adjacent rules with the same one act as a single rule."""
    return [effect for effect, _ in groupby(rules, side.identify_effect)]


def _quote_rows(rules: list[TravelRule]) -> str:
    sources = {rule.line: collapse_whitespace(rule.source) for rule in rules}
    return " / ".join(sources.values()) or "none"
