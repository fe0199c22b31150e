"""The values of one cave that a diff compares, in the numbering of the new cave."""

from collections.abc import Iterable

import attrs

from advent.analysis.diff.matching import IndexedCave
from advent.analysis.diff.renumbering import Matches
from advent.analysis.exits import Outcome
from advent.model.cave import Feature, Item, Room
from advent.model.travel import NOWHERE, Condition, DestinationKind, ItemCondition, TravelRule
lazy from advent.model.cave_hours import list_intervals


@attrs.frozen
class Field:
    """A value to compare."""

    key: object  # with references in the numbering of the new cave
    text: str
    feature: Feature | None = None


class ComparedCave:
    """One of the two caves, with the matches that convert its numbers to those of the new cave."""

    def __init__(self, indexed: IndexedCave, rooms: Matches, items: Matches, messages: Matches) -> None:
        self.indexed, self.cave, self.describer = indexed, indexed.cave, indexed.describer
        self.rooms, self.items, self.messages = rooms, items, messages

    def identify_room(self, number: int) -> object:
        return self.rooms.get(number, (self, number)) if number in self.cave.rooms else number

    def identify_message(self, number: int) -> object:
        if not self.indexed.table.spec.has_fixed_numbers:
            return message.text if (message := self.cave.messages.get(number)) else ""
        return self.messages.get(number, (self, number)) if number in self.cave.messages else number

    def identify_hint(self, number: int) -> object:
        return ("question", self.identify_message(hint.question)) if (hint := self.cave.hints.get(number)) else number

    def normalize_outcomes(self, outcomes: tuple[Outcome, ...]) -> set[object]:
        """Return `outcomes` as an unordered value in the numbering of the new cave."""
        return {
            (
                outcome.destination_kind,
                self._identify_destination(outcome.destination_kind, outcome.destination),
                outcome.probability,
                outcome.bars_dwarves,
                frozenset((self._renumber_item(condition), holds) for condition, holds in outcome.conditions),
            )
            for outcome in outcomes
        }

    def identify_effect(self, rule: TravelRule) -> object:
        """Return the condition and the destination of `rule` in the numbering of the new cave."""
        destination = self._identify_destination(rule.destination_kind, rule.destination)
        return self._renumber_item(rule.condition), rule.destination_kind, destination

    def _identify_destination(self, kind: DestinationKind, number: int) -> object:
        match kind:
            case DestinationKind.ROOM:
                return self.identify_room(number)
            case DestinationKind.MESSAGE:
                return self.identify_message(number)
        return number

    def _renumber_item(self, condition: Condition) -> Condition:
        if isinstance(condition, ItemCondition) and (item := self.items.get(condition.item)):
            return attrs.evolve(condition, item=item)
        return condition

    def describe_outcomes(self, outcomes: tuple[Outcome, ...]) -> str:
        return "; ".join(map(self.describer.describe_outcome, outcomes)) or "no way"

    def describe_item(self, number: int) -> str:
        return f"object {number} ({self.describer.describe_item(number)})"

    def get_room_fields(self, room: Room) -> dict[str, Field]:
        return {
            "forced": _build_flag(room.is_forced),
            **({} if room.is_forced else {"lit": _build_flag(room.is_lit, "light")}),
            "liquid": Field(room.liquid, room.liquid or "none", "liquids"),
            "barred to the pirate": _build_flag(room.bars_pirate, "pirate"),
            "no BACK": _build_flag(room.forbids_back, "back"),
            "sound": Field(
                self.identify_message(room.sound), f"message {room.sound}" if room.sound else "none", "sounds"
            ),
            "loud": _build_flag(room.is_loud, "sounds"),
            "hints": Field(
                set(map(self.identify_hint, room.hints)), ", ".join(map(str, room.hints)) or "none", "hints"
            ),
        }

    def get_item_fields(self, item: Item) -> dict[str, Field]:
        return {
            "number": Field(item.number, str(item.number)),
            "place": self._build_location(item.location),
            "anchor": self._build_location(item.second_location),
            "container": Field(self.items.get(item.container, item.container), str(item.container)),
            "treasure": _build_flag(item.is_treasure, "treasures"),
            "sound": Field(item.sound, str(item.sound), "sounds"),
            "writing": Field(item.writing, str(item.writing), "sounds"),
        }

    def get_hint_fields(self, number: int) -> dict[str, Field]:
        hint = self.cave.hints[number]
        return {
            "turns": Field(hint.turns, str(hint.turns)),
            "cost": Field(hint.cost, str(hint.cost)),
            "answer": Field(self.identify_message(hint.answer), f"message {hint.answer}"),
        }

    def _build_location(self, room: int) -> Field:
        return Field(self.identify_room(room), self.describer.format_room_number(room) if room > NOWHERE else str(room))

    def get_hours_fields(self) -> dict[str, Field]:
        """Return the settings under [hours] by their keys."""
        if not self.cave.hours:
            return {}
        fields = {}
        for name, value in attrs.asdict(self.cave.hours, recurse=False).items():
            if isinstance(value, frozenset):
                fields[name] = Field(value, str([list(interval) for interval in list_intervals(value)]))
            else:
                fields[name] = Field(value, repr(value) if isinstance(value, str) else str(value))
        return fields

    def _describe_rank_order(self) -> str:
        top_scores = [rank.top_score for rank in self.cave.ranks]
        return "ascending" if top_scores == sorted(set(top_scores)) else ", ".join(map(str, top_scores))

    def collect_table_fields(self, landmark_names: Iterable[str]) -> dict[str, Field]:
        cave, fields = self.cave, {}
        for verb, message in cave.verb_defaults.items():
            fields[f"default message of verb {verb}"] = Field(
                self.identify_message(message), str(message), "verb_defaults"
            )
        for name in landmark_names:
            rooms = cave.landmarks.get_rooms(name)
            fields[f"landmark {name}"] = Field(
                tuple(map(self.identify_room, rooms)), ", ".join(map(self.describer.format_room_number, rooms))
            )
        fields["edition"] = Field(cave.edition, cave.edition)
        rank_order = self._describe_rank_order()
        fields["order of the ranks"] = Field(rank_order, rank_order, "ranks")
        values: dict[str, object] = {f"reply {name}": reply for name, reply in cave.replies.items()}
        values.update(self.indexed.table.spec.summarize_tables(cave))
        return fields | {label: Field(value, str(value)) for label, value in values.items()}


def _build_flag(is_set: bool, feature: Feature | None = None) -> Field:
    return Field(is_set, "yes" if is_set else "no", feature)
