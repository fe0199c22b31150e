"""Joins the references of the tables and of the rules for one word, object, message or room."""

from collections.abc import Iterable, Iterator

import attrs

from advent.analysis import xref_lookup
from advent.analysis.descriptions import CaveDescriber
from advent.analysis.openings import find_openings
from advent.analysis.xref_tables import (
    TableSearch,
    describe_location,
    describe_meaning,
    find_destination,
    list_meanings,
)
from advent.editions.references import ROOM, Placement, Reference, StateChange, Target
from advent.editions.registry import get_spec
from advent.model.cave import Cave
from advent.model.travel import CARRIED, NOWHERE, DestinationKind, TravelRule
from advent.model.vocabulary import WordKind

_TABLE_FEATURES = frozenset({"hints", "verb_defaults", "sounds"})


@attrs.frozen
class ItemSummary:
    starts: list[Reference]
    opens: list[Reference]
    needed_by: list[Reference]


@attrs.frozen
class Report:
    subject: str
    references: list[Reference]
    unknown: list[str]  # the parts of the game whose uses are not listed
    summary: ItemSummary | None = None


class CrossReference:
    def __init__(self, cave: Cave) -> None:
        self._cave, self._describer, self._spec = cave, CaveDescriber(cave), get_spec(cave)
        rules = self._spec.describe_rules(cave)
        self._rule_references, self._effects = (rules.references, rules.effects) if rules else ((), ())
        self._unknown = ([] if rules else ["code"]) + sorted(_TABLE_FEATURES & cave.unknown_features)

    def report_word(self, query: str) -> Report:
        words = xref_lookup.find_words(self._cave, query)
        references = self.list_references({*words, *(*list_meanings(word, words[0]) for word in words)})
        if words[0].kind is WordKind.MESSAGE:  # other uses of its message are not uses of the word
            references = [reference for reference in references if reference.kind in ("definition", "vocabulary")]
        subject = f"word {words[0].text} ({', '.join(dict.fromkeys(map(describe_meaning, words)))})"
        return Report(subject, references, self._unknown)

    def report_item(self, query: str) -> Report:
        item = xref_lookup.find_item(self._describer, query, self._rule_references)
        references = self.list_references({(WordKind.OBJECT, item)})
        summary = ItemSummary(
            self._list_starts(item, references), [*self._list_openings(item)], self._list_needs(item, references)
        )
        return Report(f"object {item} ({self._describer.describe_item(item)})", references, self._unknown, summary)

    def report_message(self, query: str) -> Report:
        number = xref_lookup.find_message(self._describer, query, self._rule_references)
        references = self.list_references({(WordKind.MESSAGE, number)})
        return Report(self._describer.describe_message(number), references, self._unknown)

    def report_room(self, query: str) -> Report:
        room = xref_lookup.find_named_room(self._describer, query)
        return Report(self._describer.describe_room(room), self.list_references({(ROOM, room)}), self._unknown)

    def list_references(self, targets: set[Target]) -> list[Reference]:
        """Return those in the data file by line, then those in the TOML file, then those in the program."""
        # An action is a reference already, with its effects in its text.
        effects = map(self._refer_to_effect, (effect for effect in self._effects if effect.line is None))
        references = [*TableSearch(self._describer, targets).list_references()]
        references += [other for other in (*self._rule_references, *effects) if not targets.isdisjoint(other.targets)]
        return sorted(references, key=lambda reference: (reference.line is None, reference.path, reference.line or 0))

    def _refer_to_effect(self, effect: Placement | StateChange) -> Reference:
        targets: list[Target] = [(WordKind.OBJECT, item) for item in (effect.item, *effect.required_items)]
        room = None
        if isinstance(effect, StateChange):
            result = f"in {self._describer.describe_state(effect.item, effect.state)}"
        else:
            result = describe_location(self._describer, effect.room)
            room = effect.room if effect.room not in (NOWHERE, CARRIED) else None
            targets += [] if room is None else [(ROOM, room)]
        text = f"{effect.cause}: {self._describer.describe_item(effect.item)} is then {result}"
        other_items = tuple(item for item in effect.required_items if item != effect.item)
        return Reference("rule", text, (*targets,), effect.line, room, other_items, effect.path)

    def _list_starts(self, item: int, references: Iterable[Reference]) -> list[Reference]:
        """Return the item's initial locations and, if it starts out of play, the rules that bring it in."""
        starts = [
            other for other in references if other.kind == "location" and other.targets[0] == (WordKind.OBJECT, item)
        ]
        if not any(start.room for start in starts):
            placements = (effect for effect in self._effects if isinstance(effect, Placement) and effect.item == item)
            starts += [self._refer_to_effect(placement) for placement in placements if placement.room != NOWHERE]
        return starts

    def _list_needs(self, item: int, references: Iterable[Reference]) -> list[Reference]:
        return [reference for reference in references if item in reference.required_items]

    def _list_openings(self, item: int) -> Iterator[Reference]:
        effects = (effect for effect in self._effects if item in (effect.item, *effect.required_items))
        for opening in find_openings(self._cave, effects):
            yield self._refer_to_passage(opening.rule, opening.effect.cause)
        actions = {
            other.line: other
            for other in self._rule_references
            if other.line and not other.path and item in other.required_items
        }
        for rule in self._cave.travel_rules if actions else ():
            if rule.line in actions and rule.destination_kind is DestinationKind.ROOM and rule.destination != NOWHERE:
                yield self._refer_to_passage(rule, actions[rule.line].text.partition(":")[0])

    def _refer_to_passage(self, rule: TravelRule, cause: str) -> Reference:
        room = find_destination(self._cave, rule)
        destination = f"routine {rule.destination}" if room is None else self._describer.describe_room(room)
        text = f"{self._describer.describe_room(rule.room)} -> {destination}: {cause}"
        return Reference("travel", text, (), rule.line, rule.room)
