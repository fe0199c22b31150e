"""The differences between the rules, or the actions, of two caves."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import attrs

from advent.analysis.diff.fields import ComparedCave
from advent.analysis.diff.renumbering import Matches
from advent.analysis.diff.report import Change, ChangeKind
from advent.editions.references import RuleSummary
from advent.model.cave_rules import CaveRule, EntryTrigger


def compare_rules(old: ComparedCave, new: ComparedCave) -> Iterator[Change]:
    summarize_old_rules = old.indexed.table.spec.summarize_rules
    renumbered_rules = tuple(_renumber_rule(rule, old.rooms, old.messages) for rule in old.cave.rules)
    renumbered_summaries = summarize_old_rules(attrs.evolve(old.cave, rules=renumbered_rules))
    new_summaries = new.indexed.table.spec.summarize_rules(new.cave)

    unmatched = {summary.label: summary for summary in new_summaries}
    for original, renumbered in zip(summarize_old_rules(old.cave), renumbered_summaries, strict=True):
        match = unmatched.pop(renumbered.label, None)
        if match is None:
            yield Change(ChangeKind.REMOVED, original.label, old=original.body or None)
        elif match.body != renumbered.body:
            yield Change(ChangeKind.CHANGED, match.label, old=original.body, new=match.body)
    for summary in unmatched.values():
        yield Change(ChangeKind.ADDED, summary.label, new=summary.body or None)
    yield from dict.fromkeys(_compare_order(renumbered_summaries, new_summaries))


def _compare_order(old: list[RuleSummary], new: list[RuleSummary]) -> Iterator[Change]:
    """Yield a change for each two adjacent rules that match the same input, and that `new` has in the other order."""
    new_indexes = {summary.label: index for index, summary in enumerate(new)}
    summaries_by_event = defaultdict(list)
    for summary in old:
        if summary.label in new_indexes:
            summaries_by_event[summary.event].append(summary)
    for event, summaries in summaries_by_event.items():
        for item in dict.fromkeys(summary.item for summary in summaries):
            labels = [summary.label for summary in summaries if summary.item in (item, None)]
            for first, second in pairwise(labels):
                if new_indexes[first] > new_indexes[second]:
                    before, after = f"[{first}] before [{second}]", f"[{second}] before [{first}]"
                    yield Change(ChangeKind.CHANGED, f"order of the rules for {event}", old=before, new=after)


def _renumber_rule(rule: CaveRule, rooms: Matches, messages: Matches) -> CaveRule:
    """Return `rule` in the numbers of the new cave. A room or message that has no match keeps its number."""

    def renumber_room(room: int) -> int:
        return rooms.get(room, room)

    trigger, actions = rule.trigger, rule.actions
    if isinstance(trigger, EntryTrigger):
        trigger = EntryTrigger(renumber_room(trigger.room))
    conditions = attrs.evolve(rule.conditions, rooms=tuple(map(renumber_room, rule.conditions.rooms)))
    actions = attrs.evolve(
        actions,
        message=messages.get(actions.message, actions.message),
        locations=frozendict((item, renumber_room(room)) for item, room in actions.locations.items()),
        destination=actions.destination and renumber_room(actions.destination),
    )
    return attrs.evolve(rule, trigger=trigger, conditions=conditions, actions=actions)
