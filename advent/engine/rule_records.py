"""Carries the records of which rules have run from a save to a cave whose rules may have been edited."""

import json
from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import combinations

from advent.model.cave_rules import Actions, CaveRule, select_recorded_rules
from advent.model.rule_keys import RuleKey, renumber_rooms

type RuleRecords = tuple[tuple[str, bool], ...]  # the key of each rule, and whether it has run

_PARTS = ("trigger", "conditions", "actions", "text")
# The parts in which an edited rule must equal its old version, from the closest match to the loosest.
_PART_COMBINATIONS = [parts for part_count in (4, 3, 2) for parts in combinations(_PARTS, part_count)]
_TRIGGER_ALONE = ("trigger",)
_MIN_PRESENT_PART_COUNT = 2


def match_records(
    saved: RuleRecords, rules: Iterable[CaveRule], get_saved_room: Callable[[int], int] = lambda room: room
) -> RuleRecords:
    """Return a record for each of `rules` that needs one, with the flag of the matching record in `saved`.

    `get_saved_room` returns the number that a room had when the game was saved, or NOWHERE if the room is new.
    """
    recorded_rules = select_recorded_rules(rules)
    saved_keys = {index: RuleKey.from_text(key) for index, (key, _) in enumerate(saved)}
    current_keys = {
        index: RuleKey.from_table(renumber_rooms(json.loads(rule.definition), get_saved_room))
        for index, rule in enumerate(recorded_rules)
    }
    matcher = _KeyMatcher(saved_keys, current_keys)
    matcher.match_names()
    for parts in _PART_COMBINATIONS:
        matcher.match_parts(parts, current_keys)
    # A wrong match can disable a rule permanently, so the trigger alone is enough only if no puzzle can depend on it.
    eligible_indexes = {index for index, rule in enumerate(recorded_rules) if _has_only_text_and_points(rule)}
    matcher.match_parts(_TRIGGER_ALONE, eligible_indexes)
    run_indexes = {index for index, saved_index in matcher.matches.items() if saved[saved_index][1]}
    return tuple((rule.key, index in run_indexes) for index, rule in enumerate(recorded_rules))


class _KeyMatcher:
    """Accumulates one-to-one matches, in linear time. Keys that fit equally well are paired in file order."""

    def __init__(self, saved_keys: Mapping[int, RuleKey], current_keys: Mapping[int, RuleKey]) -> None:
        self.matches: dict[int, int] = {}  # the index of the saved key by that of the current one
        self._saved_keys, self._current_keys = dict(saved_keys), dict(current_keys)  # those still unmatched

    def match_names(self) -> None:
        saved_indexes = {key.name: index for index, key in self._saved_keys.items() if key.name}
        for index, key in list(self._current_keys.items()):
            if key.name in saved_indexes:
                self._add_match(index, saved_indexes[key.name])

    def match_parts(self, parts: tuple[str, ...], current_indexes: Container[int]) -> None:
        """Match the keys that are equal in `parts`. A name may have been added or removed, but not changed."""
        for has_saved_name, has_current_name in (False, False), (False, True), (True, False):
            candidates: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
            for index, key in self._saved_keys.items():
                if bool(key.name) == has_saved_name and _is_distinctive(key, parts):
                    candidates[_get_checksums(key, parts)].append(index)
            for index, key in list(self._current_keys.items()):
                saved_indexes = candidates[_get_checksums(key, parts)]
                if bool(key.name) == has_current_name and index in current_indexes and saved_indexes:
                    self._add_match(index, saved_indexes.popleft())

    def _add_match(self, current_index: int, saved_index: int) -> None:
        self.matches[current_index] = saved_index
        del self._current_keys[current_index], self._saved_keys[saved_index]


def _get_checksums(key: RuleKey, parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(getattr(key, part) for part in parts)


def _is_distinctive(key: RuleKey, parts: tuple[str, ...]) -> bool:
    """Return whether equality in `parts` is evidence of the same rule. Parts that are absent are equal by chance."""
    present_checksums = [checksum for checksum in _get_checksums(key, parts) if checksum]
    has_one_edit = "trigger" in parts and len(parts) >= len(_PARTS) - 1
    return has_one_edit or len(present_checksums) >= _MIN_PRESENT_PART_COUNT or parts == _TRIGGER_ALONE


def _has_only_text_and_points(rule: CaveRule) -> bool:
    actions = rule.actions
    return actions == Actions(text=actions.text, message=actions.message, points=actions.points)
