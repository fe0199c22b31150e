"""The differences in meaning between two caves."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, zip_longest

import attrs

from advent.analysis.diff import matching, renumbering
from advent.analysis.diff.exits import ExitComparison
from advent.analysis.diff.fields import ComparedCave, Field
from advent.analysis.diff.matching import IndexedCave
from advent.analysis.diff.program import compare_landmark_rooms, compare_program_messages
from advent.analysis.diff.renumbering import Matches
from advent.analysis.diff.report import SECTIONS, Change, ChangeKind, DiffReport
from advent.analysis.diff.rules import compare_rules
from advent.analysis.phrases import collapse_whitespace
from advent.editions.registry import get_spec
from advent.model.cave import Cave, Text
from advent.model.landmarks import Landmarks
from advent.model.vocabulary import Word, WordKind


class CaveComparison:
    def __init__(
        self, old: Cave, new: Cave, is_exact: bool = False, format_room_number: Callable[[int], str] = str
    ) -> None:
        """With `is_exact`, case, spacing, wrapping and the codes of words are significant."""
        before, after = IndexedCave(old, format_room_number), IndexedCave(new, format_room_number)
        self._is_exact = is_exact
        self._have_same_program = old.edition == new.edition and before.table.spec.has_known_program
        self._have_fixed_numbers = before.table.spec.has_fixed_numbers or after.table.spec.has_fixed_numbers
        self._unknown_features = old.unknown_features | new.unknown_features
        self._word_pairs = matching.match_words(before, after)
        closest_pairs = matching.select_closest_pairs(self._word_pairs)
        self._new_codes = matching.match_codes(closest_pairs)
        self._motion_pairs = matching.match_motions(before, after, closest_pairs)
        rooms = renumbering.match_rooms(
            before, after, [(pair.old_motion, pair.new_motion) for pair in self._motion_pairs]
        )
        messages = renumbering.match_messages(old.messages, new.messages) if self._have_fixed_numbers else {}
        self._old = ComparedCave(before, rooms, matching.match_items(old, self._new_codes), messages)
        self._new = ComparedCave(
            after, {room: room for room in new.rooms}, {}, {number: number for number in new.messages}
        )

    def build_report(self, sections: Sequence[str] = SECTIONS) -> DiffReport:
        comparers = (
            self._compare_rooms,
            self._compare_exits,
            self._compare_words,
            self._compare_items,
            self._compare_messages,
            self._compare_tables,
        )
        changes = {
            section: list(compare())
            for section, compare in zip(SECTIONS, comparers, strict=True)
            if section in sections
        }
        return DiffReport(changes, self._list_uncompared_features(), self._old.rooms, self._old.messages)

    def _list_uncompared_features(self) -> list[str]:
        if not self._have_fixed_numbers:  # they hold the unknown features, and they are compared
            return []
        features = [feature.replace("_", " ") for feature in sorted(self._unknown_features)]
        return features + ["wizard's messages"] * self._has_unknown_wizard_messages

    @cached_property
    def _has_unknown_wizard_messages(self) -> bool:
        """Only a known program shows that no other section of a file holds them."""
        sides = self._old, self._new
        return any(side.cave.wizard_messages for side in sides) and not all(
            side.cave.wizard_messages or side.indexed.table.spec.has_known_program for side in sides
        )

    def _normalize_text(self, text: Text | None) -> str:
        return text.text if text and self._is_exact else renumbering.normalize_text(text)

    def _quote_text(self, text: Text | None) -> str:
        if text is None:
            return "nothing"
        return repr(text.text) if self._is_exact else f'"{collapse_whitespace(text.text)}"'

    def _compare_text(self, subject: str, field: str | None, old: Text | None, new: Text | None) -> Iterator[Change]:
        if self._normalize_text(old) != self._normalize_text(new):
            yield Change(ChangeKind.CHANGED, subject, field, self._quote_text(old), self._quote_text(new))

    def _compare_texts[K](
        self, template: str, old: Mapping[K, Text], new: Mapping[K, Text], matches: Mapping[K, K] | None = None
    ) -> Iterator[Change]:
        """`template` formats a key as a subject. Without `matches`, equal keys match."""
        matches = {key: key for key in old if key in new} if matches is None else matches
        for key, text in old.items():
            if key in matches:
                yield from self._compare_text(template.format(matches[key]), None, text, new[matches[key]])
            else:
                yield Change(ChangeKind.REMOVED, template.format(key), old=self._quote_text(text))
        matched_keys = set(matches.values())
        for key, text in new.items():
            if key not in matched_keys:
                yield Change(ChangeKind.ADDED, template.format(key), new=self._quote_text(text))

    def _compare_fields(self, subject: str, old: Mapping[str, Field], new: Mapping[str, Field]) -> Iterator[Change]:
        for name, before in old.items():
            if (after := new.get(name)) and before.key != after.key and before.feature not in self._unknown_features:
                yield Change(ChangeKind.CHANGED, subject, name, before.text, after.text)

    def _compare_messages(self) -> Iterator[Change]:
        """Messages are matched by text alone if neither program knows them by number."""
        old, new = self._old.cave.messages, self._new.cave.messages
        if not self._have_fixed_numbers:
            before, after = ({self._normalize_text(text): text for text in texts.values()} for texts in (old, new))
            yield from self._compare_texts("message", before, after)
        else:
            yield from _list_renumbered_runs("message", self._old.messages, str)
            yield from self._compare_texts("message {}", old, new, self._old.messages)
            if self._have_same_program:
                yield from compare_program_messages(self._old, self._new)

    def _compare_rooms(self) -> Iterator[Change]:
        old, new = self._old, self._new
        yield from _list_renumbered_runs("room", old.rooms, new.describer.format_room_number)
        for number, before in sorted(old.cave.rooms.items()):
            if number not in old.rooms:
                yield Change(ChangeKind.REMOVED, old.describer.describe_room(number))
                continue
            after = new.cave.rooms[old.rooms[number]]
            subject = new.describer.describe_room(after.number)
            yield from self._compare_text(subject, "long description", before.long, after.long)
            yield from self._compare_text(subject, "short description", before.short, after.short)
            yield from self._compare_fields(subject, old.get_room_fields(before), new.get_room_fields(after))
        for number in sorted(new.cave.rooms.keys() - old.rooms.values()):
            reuse = f"reused; it was {old.describer.room_names[number]}" if number in old.cave.rooms else None
            yield Change(ChangeKind.ADDED, new.describer.describe_room(number), new=reuse)

    def _compare_exits(self) -> Iterator[Change]:
        return ExitComparison(self._old, self._new, self._motion_pairs).list_changes()

    def _compare_words(self) -> Iterator[Change]:
        old_words, new_words = self._old.indexed.words, self._new.indexed.words
        old_matched, new_matched = ({pair[side] for pair in self._word_pairs} for side in (0, 1))
        for kind in WordKind:
            subject = f"{kind.name.lower()} words"
            if texts := [word.text for word in old_words.values() if word.kind is kind and word not in old_matched]:
                yield Change(ChangeKind.REMOVED, subject, old=", ".join(texts), count=len(texts))
            if texts := [word.text for word in new_words.values() if word.kind is kind and word not in new_matched]:
                yield Change(ChangeKind.ADDED, subject, new=", ".join(texts), count=len(texts))
        for old, new in self._word_pairs:
            subject = matching.format_word_pair(old, new)
            if not self._has_same_meaning(old, new):
                yield Change(ChangeKind.CHANGED, subject, old.kind.name.lower(), str(old.number), str(new.number))
            elif self._has_changed_precedence(old, new):
                before, after = ("yes", "no") if self._old.indexed.is_first_meaning(old) else ("no", "yes")
                yield Change(ChangeKind.CHANGED, subject, f"read as {old.kind.name.lower()}", before, after)
            elif self._has_changed_refusal(old, new) or (self._is_exact and old.file_code != new.file_code):
                yield Change(ChangeKind.RENUMBERED, subject, "code", str(old.file_code), str(new.file_code))

    def _has_changed_precedence(self, old: Word, new: Word) -> bool:
        """Return whether an entry of another kind hides the word in only one of the caves."""
        spec = self._new.indexed.table.spec
        if not self._have_same_program or not spec.has_single_word_table or old.text != new.text:
            return False
        return self._old.indexed.is_first_meaning(old) != self._new.indexed.is_first_meaning(new)

    def _has_changed_refusal(self, old: Word, new: Word) -> bool:
        """Return whether a motion's new number changes the reply where it leads nowhere."""
        spec = self._new.indexed.table.spec
        is_comparable = self._have_same_program and old.kind is WordKind.MOTION
        return is_comparable and spec.get_refusal_key(old.number) != spec.get_refusal_key(new.number)

    def _has_same_meaning(self, old: Word, new: Word) -> bool:
        """Most words can be renumbered with no effect, but the number of a verb or a message is its meaning."""
        if not self._new.indexed.table.spec.has_fixed_numbers or old.kind not in (WordKind.VERB, WordKind.MESSAGE):
            return new.code == self._new_codes.get(old.code, old.code)
        return new.number == (
            old.number if old.kind is WordKind.VERB else self._old.messages.get(old.number, old.number)
        )

    def _compare_items(self) -> Iterator[Change]:
        old, new, matched_numbers = self._old, self._new, set()
        for number, before in old.cave.items.items():
            if not (after := new.cave.items.get(old.items.get(number, -1))):
                yield Change(ChangeKind.REMOVED, old.describe_item(number))
                continue
            matched_numbers.add(after.number)
            subject = new.describe_item(after.number)
            yield from self._compare_fields(subject, old.get_item_fields(before), new.get_item_fields(after))
            yield from self._compare_text(subject, "name", before.name, after.name)
            for state, texts in enumerate(zip_longest(before.states, after.states)):
                yield from self._compare_state(subject, state, *texts)
        for number in new.cave.items:
            if number not in matched_numbers:
                yield Change(ChangeKind.ADDED, new.describe_item(number))

    def _compare_state(self, subject: str, state: int, old: Text | None, new: Text | None) -> Iterator[Change]:
        """Compare the texts of a state. A missing one is not an empty one: the program prints the next object's."""
        has_lost_or_gained_text = self._have_same_program and (old is None) != (new is None)
        if has_lost_or_gained_text or self._normalize_text(old) != self._normalize_text(new):
            yield Change(ChangeKind.CHANGED, subject, f"state {state}", self._quote_text(old), self._quote_text(new))

    def _compare_tables(self) -> Iterator[Change]:
        landmark_names = _list_shared_landmarks(self._old.cave, self._new.cave)
        old = self._old.collect_table_fields(landmark_names)
        new = self._new.collect_table_fields(landmark_names)
        if "hints" not in self._unknown_features:
            yield from self._compare_hints()
        for label, field in (old | new).items():
            if field.feature in self._unknown_features:
                continue
            if label not in old or label not in new:
                yield Change(ChangeKind.REMOVED if label in old else ChangeKind.ADDED, label)
            elif old[label].key != field.key and old[label].text != field.text:
                yield Change(ChangeKind.CHANGED, label, None, old[label].text, field.text)
        if self._have_same_program:
            yield from compare_landmark_rooms(self._old, self._new)
        yield from self._compare_hours()
        yield from compare_rules(self._old, self._new, self._new_codes)
        yield from self._compare_texts(
            "{}", self._collect_table_texts(self._old.cave), self._collect_table_texts(self._new.cave)
        )

    def _compare_hours(self) -> Iterator[Change]:
        old, new = self._old.get_hours_fields(), self._new.get_hours_fields()
        if old and new:
            yield from self._compare_fields("hours", old, new)
        elif old or new:
            yield Change(ChangeKind.REMOVED if old else ChangeKind.ADDED, "hours")

    def _compare_hints(self) -> Iterator[Change]:
        """Hints are matched by their questions, since editions number them differently."""
        old, new = (
            {side.identify_hint(number): number for number in side.cave.hints} for side in (self._old, self._new)
        )
        for key, number in (old | new).items():
            if key in old and key in new:
                before, after = self._old.get_hint_fields(old[key]), self._new.get_hint_fields(number)
                yield from self._compare_fields(f"hint {number}", before, after)
                if self._have_same_program and old[key] != number:  # the number selects the program's condition
                    yield Change(ChangeKind.RENUMBERED, "hint", None, str(old[key]), str(number))
            else:
                yield Change(ChangeKind.REMOVED if key in old else ChangeKind.ADDED, f"hint {number}")

    def _collect_table_texts(self, cave: Cave) -> dict[str, Text]:
        ranks = () if "ranks" in self._unknown_features else cave.ranks
        wizard_messages = {} if self._has_unknown_wizard_messages else cave.wizard_messages
        return {
            **{f"rank up to {rank.top_score} points": rank.text for rank in ranks},
            **{f"penalty of {penalty.points} after {penalty.turns} turns": penalty.text for penalty in cave.penalties},
            **{f"wizard's message {number}": text for number, text in wizard_messages.items()},
        }


def render_diff(old: Cave, new: Cave, is_exact: bool = False) -> str:
    return CaveComparison(old, new, is_exact).build_report().render_text()


def _list_shared_landmarks(old: Cave, new: Cave) -> list[str]:
    """Return the names of the landmarks that both caves have. An empty one counts if both read a TOML file."""
    names = list(attrs.fields_dict(Landmarks))
    if get_spec(old).supports_config and get_spec(new).supports_config:
        return names
    return [name for name in names if any(old.landmarks.get_rooms(name)) and any(new.landmarks.get_rooms(name))]


def _list_renumbered_runs(noun: str, matches: Matches, format_number: Callable[[int], str]) -> Iterator[Change]:
    """Yield one change for each run of consecutive numbers that moved by the same offset."""
    pairs = enumerate(sorted((old, new) for old, new in matches.items() if old != new))
    for _, group in groupby(pairs, key=lambda item: (item[1][0] - item[0], item[1][1] - item[0])):
        run = [pair for _, pair in group]
        old, new = (
            "-".join(map(format_number, sorted({first, last}))) for first, last in zip(run[0], run[-1], strict=True)
        )
        yield Change(ChangeKind.RENUMBERED, noun + "s" * (len(run) > 1), None, old, new, len(run))
