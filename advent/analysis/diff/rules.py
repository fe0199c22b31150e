"""The differences between the rules, or the actions, of two caves."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

import attrs

from advent.analysis.diff.fields import ComparedCave
from advent.analysis.diff.renumbering import Matches
from advent.analysis.diff.report import Change, ChangeKind
from advent.editions.references import RuleSummary
from advent.model.cave_rules import CaveRule, CommandTrigger, EntryTrigger, Trigger
from advent.model.vocabulary import CODES_PER_KIND


def compare_rules(old: ComparedCave, new: ComparedCave, word_codes: Matches) -> Iterator[Change]:
    """Yield the added, removed, changed and reordered rules. `word_codes` maps old word codes to new ones."""
    summarize_old_rules = old.indexed.table.spec.summarize_rules
    old_summaries = summarize_old_rules(old.cave)
    new_summaries = new.indexed.table.spec.summarize_rules(new.cave)
    renumbered_rules = tuple(map(_RuleRenumbering(old, word_codes).renumber_rule, old.cave.rules))
    comparable_summaries = summarize_old_rules(
        attrs.evolve(old.cave, rules=renumbered_rules, vocabulary=new.cave.vocabulary)
    )

    matches = _match_summaries(comparable_summaries, new_summaries)
    for index, before in enumerate(old_summaries):
        if index not in matches:
            yield Change(ChangeKind.REMOVED, before.label, old=before.body or None)
        elif (after := new_summaries[matches[index]]).body != comparable_summaries[index].body:
            yield Change(ChangeKind.CHANGED, after.label, old=before.body, new=after.body)
    matched_indexes = set(matches.values())
    for index, after in enumerate(new_summaries):
        if index not in matched_indexes:
            yield Change(ChangeKind.ADDED, after.label, new=after.body or None)
    yield from dict.fromkeys(_compare_order([matches[index] for index in sorted(matches)], new_summaries))


def _match_summaries(old: list[RuleSummary], new: list[RuleSummary]) -> Matches:
    """Return the new index by the old one: first of unchanged rules, then of those with the same label, in order."""
    matches: Matches = {}
    for get_key in attrgetter("label", "body"), attrgetter("label"):
        matched_indexes = set(matches.values())
        candidates: dict[object, deque[int]] = defaultdict(deque)
        for index, summary in enumerate(new):
            if index not in matched_indexes:
                candidates[get_key(summary)].append(index)
        for index, summary in enumerate(old):
            if index not in matches and candidates[get_key(summary)]:
                matches[index] = candidates[get_key(summary)].popleft()
    return matches


def _compare_order(old_order: list[int], summaries: list[RuleSummary]) -> Iterator[Change]:
    """Yield a change for each two adjacent rules that match the same input, and that have changed places.

    `old_order` has indexes into `summaries`, in the order of the old cave.
    """
    indexes_by_event = defaultdict(list)
    for index in old_order:
        indexes_by_event[summaries[index].event].append(index)
    for event, indexes in indexes_by_event.items():
        for item in dict.fromkeys(summaries[index].item for index in indexes):
            competing_indexes = [index for index in indexes if summaries[index].item in (item, None)]
            for first_index, second_index in pairwise(competing_indexes):
                if first_index > second_index:
                    first, second = _quote_rule(summaries[first_index]), _quote_rule(summaries[second_index])
                    before, after = f"{first} before {second}", f"{second} before {first}"
                    yield Change(ChangeKind.CHANGED, f"order of the rules for {event}", old=before, new=after)


def _quote_rule(summary: RuleSummary) -> str:
    return f"[{summary.label}: {summary.body}]" if summary.body else f"[{summary.label}]"


@attrs.frozen
class _RuleRenumbering:
    """Converts a rule to the numbers of the new cave. Whatever has no match keeps its number."""

    old: ComparedCave
    word_codes: Matches

    def renumber_rule(self, rule: CaveRule) -> CaveRule:
        when, actions = rule.conditions, rule.actions
        when = attrs.evolve(
            when,
            rooms=tuple(map(self._renumber_room, when.rooms)),
            carrying=tuple(map(self._renumber_item, when.carrying)),
            not_carrying=tuple(map(self._renumber_item, when.not_carrying)),
            present=tuple(map(self._renumber_item, when.present)),
            absent=tuple(map(self._renumber_item, when.absent)),
            states=self._renumber_states(when.states),
        )
        locations = {self._renumber_item(item): self._renumber_room(room) for item, room in actions.locations.items()}
        actions = attrs.evolve(
            actions,
            message=self.old.messages.get(actions.message, actions.message),
            states=self._renumber_states(actions.states),
            locations=frozendict(locations),
            destination=actions.destination and self._renumber_room(actions.destination),
        )
        return attrs.evolve(rule, trigger=self._renumber_trigger(rule.trigger), conditions=when, actions=actions)

    def _renumber_trigger(self, trigger: Trigger) -> Trigger:
        if isinstance(trigger, EntryTrigger):
            return EntryTrigger(self._renumber_room(trigger.room))
        if isinstance(trigger, CommandTrigger):
            code = trigger.kind * CODES_PER_KIND + trigger.number
            number = self.word_codes.get(code, code) % CODES_PER_KIND
            return trigger._replace(number=number, item=self._renumber_item(trigger.item))
        return trigger

    def _renumber_room(self, room: int) -> int:
        return self.old.rooms.get(room, room)

    def _renumber_item(self, item: int) -> int:
        return self.old.items.get(item, item)

    def _renumber_states(self, states: frozendict[int, int]) -> frozendict[int, int]:
        return frozendict((self._renumber_item(item), state) for item, state in states.items())
