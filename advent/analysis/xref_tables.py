"""The references in a data file's tables."""

from collections.abc import Iterator
from itertools import takewhile

from advent.analysis.descriptions import CaveDescriber
from advent.analysis.exits import ConditionResult
from advent.analysis.phrases import collapse_whitespace
from advent.editions.references import ROOM, Reference, Target
from advent.editions.registry import get_spec
from advent.model.cave import Cave, Text
from advent.model.travel import (
    ANY_MOTION,
    CARRIED,
    NOWHERE,
    Chance,
    DestinationKind,
    ItemCondition,
    NotInState,
    TravelRule,
)
from advent.model.vocabulary import Word, WordKind


class TableSearch:
    """Finds the references to any of `targets`. Only those are described, which keeps a large file fast."""

    def __init__(self, describer: CaveDescriber, targets: set[Target]) -> None:
        self._describer, self._cave, self._targets = describer, describer.cave, targets
        self._spec = get_spec(self._cave)

    def list_references(self) -> Iterator[Reference]:
        for references in (
            *(self._list_definitions(), self._list_words(), self._list_travel_rows()),
            *(self._list_locations(), self._list_hints(), self._list_table_rows()),
        ):
            yield from (reference for reference in references if not self._targets.isdisjoint(reference.targets))

    def _list_definitions(self) -> Iterator[Reference]:
        for target in self._targets:
            for label, text in _list_texts(self._cave, target):
                if text:
                    room = target[1] if isinstance(target, tuple) and target[0] == ROOM else None
                    yield Reference(
                        "definition", f"{label}: {collapse_whitespace(text.text)}", (target,), text.line, room
                    )

    def _list_words(self) -> Iterator[Reference]:
        first_words = self._cave.vocabulary.build_index(make_key=self._spec.make_lookup_key)
        for word in self._cave.vocabulary:
            targets = word, *list_meanings(word, first_words[self._spec.make_lookup_key(word.text)])
            is_in_file = not (self._spec.derives_travel_rules and word.kind is WordKind.MOTION)
            if is_in_file and not self._targets.isdisjoint(targets):
                first_word = first_words[self._spec.make_lookup_key(word.text)]
                is_shadowed = first_word is not word and self._spec.has_single_word_table
                note = f"; the parser finds line {first_word.line} first" * is_shadowed
                yield Reference("vocabulary", f"{word.text} is {describe_meaning(word)}{note}", targets, word.line)

    def _list_travel_rows(self) -> Iterator[Reference]:
        for rule in self._cave.travel_rules:
            targets: list[Target] = [(ROOM, rule.room), *((WordKind.MOTION, motion) for motion in rule.motions)]
            if rule.destination_kind is DestinationKind.MESSAGE:
                targets.append((WordKind.MESSAGE, rule.destination))
            elif (destination := find_destination(self._cave, rule)) is not None:
                targets.append((ROOM, destination))
            if rule.message:
                targets.append((WordKind.MESSAGE, rule.message))
            required_items = []
            if isinstance(rule.condition, ItemCondition):
                targets.append((WordKind.OBJECT, rule.condition.item))
                if not isinstance(rule.condition, NotInState) and rule.destination_kind is DestinationKind.ROOM:
                    required_items.append(rule.condition.item)
            if not self._targets.isdisjoint(targets):
                text = self._describe_rule(rule)
                yield Reference("travel", text, (*targets,), rule.line, rule.room, (*required_items,))

    def _describe_rule(self, rule: TravelRule) -> str:
        describer = self._describer
        words = ", ".join(
            "any motion" if motion == ANY_MOTION else self._format_word(WordKind.MOTION, motion)
            for motion in rule.motions
        )
        if isinstance(rule.condition, Chance):
            condition = f" on a draw of {rule.condition.percent}%" * (rule.condition.percent < 100)
        else:
            condition = f" if {describer.describe_condition(ConditionResult(rule.condition, True))}"
        if rule.destination_kind is DestinationKind.MESSAGE:
            outcome = describer.describe_message(rule.destination)
        else:
            destination = find_destination(self._cave, rule)
            parts = [f"routine {rule.destination}"] if rule.destination_kind is DestinationKind.SPECIAL else []
            parts += [f"message {rule.message}"] if rule.message else []
            outcome = ", then ".join(parts + ([] if destination is None else [describer.describe_room(destination)]))
        return f"{describer.describe_room(rule.room)}: {words}{condition.removesuffix(' if always')} -> {outcome}"

    def _list_locations(self) -> Iterator[Reference]:
        for item in self._cave.items.values():
            target, line = (WordKind.OBJECT, item.number), item.line or None
            rooms = [room for room in dict.fromkeys((item.location, item.second_location)) if room > NOWHERE]
            name = self._describer.describe_item(item.number)
            for room in rooms:
                text = f"{name} starts in {self._describer.describe_room(room)}"
                yield Reference("location", text, (target, (ROOM, room)), line, room)
            if item.container:
                text = f"{name} starts inside {self._describer.describe_item(item.container)}"
                yield Reference("location", text, (target, (WordKind.OBJECT, item.container)), line)
            elif line and not rooms:
                text = f"{name} starts {describe_location(self._describer, item.location)}"
                yield Reference("location", text, (target,), line)

    def _list_hints(self) -> Iterator[Reference]:
        for number, hint in self._cave.hints.items():
            text = f"hint {number} asks message {hint.question} and answers with message {hint.answer}"
            messages = tuple((WordKind.MESSAGE, message) for message in (hint.question, hint.answer) if message)
            yield Reference("hint", text, messages, hint.line)
        for room in self._cave.rooms.values():
            for number in filter(self._cave.hints.__contains__, room.hints):
                line = self._cave.hints[number].line
                yield Reference("hint", f"hint {number} applies here", ((ROOM, room.number),), line, room.number)

    def _list_table_rows(self) -> Iterator[Reference]:
        for table, line, (number, *values) in self._cave.table_rows:
            match table, values:
                case "verb-default", [message] if message:
                    text = f"{self._format_word(WordKind.VERB, number)} replies with message {message} by default"
                    yield Reference(table, text, ((WordKind.VERB, number), (WordKind.MESSAGE, message)), line)
                case "verb-default", _:
                    text = f"{self._format_word(WordKind.VERB, number)} has no default reply"
                    yield Reference(table, text, ((WordKind.VERB, number),), line)
                case "room-bit", _:
                    for room in takewhile(bool, values):
                        yield Reference(table, f"bit {number} is set", ((ROOM, room),), line, room)
                case "object-bit", _:
                    items = tuple((WordKind.OBJECT, item) for item in takewhile(bool, values))
                    yield Reference(table, f"bit {number} is set", items, line)
                case "sound", [message] | [message, 0]:
                    text = f"{self._describer.describe_room(number)} has the sound of message {abs(message)}"
                    yield Reference(table, text, ((ROOM, number), (WordKind.MESSAGE, abs(message))), line, number)
                case "sound", _:
                    parts = zip(("heard", "read"), values, strict=True)
                    text = ", ".join(f"{verb} from its text {index} on" for verb, index in parts if index > 0)
                    yield Reference(table, text, ((WordKind.OBJECT, number),), line)

    def _format_word(self, kind: WordKind, number: int) -> str:
        return "/".join(self._cave.vocabulary.get_spellings(kind, number)[:2]) or f"{kind.name.lower()} {number}"


def list_meanings(word: Word, first_word: Word) -> list[Target]:
    """A message word behind `first_word`, which has the same lookup key, prints nothing: FEE's number is a position."""
    return [] if word.kind is WordKind.MESSAGE and word is not first_word else [(word.kind, word.number)]


def describe_meaning(word: Word) -> str:
    return f"{'word' if word.kind is WordKind.OTHER else word.kind.name.lower()} {word.number}"


def describe_location(describer: CaveDescriber, room: int | None) -> str:
    if room is None:
        return "in a room that depends on play"
    if room > NOWHERE:
        return f"in {describer.describe_room(room)}"
    return {NOWHERE: "out of play", CARRIED: "in the player's hands"}.get(room, f"at location {room}")


def find_destination(cave: Cave, rule: TravelRule) -> int | None:
    """Return the room that `rule` leads to, or None if it leads to none or its routine is unknown."""
    if rule.destination_kind is DestinationKind.SPECIAL:
        routine_exit = get_spec(cave).resolve_routine(cave, rule.destination, rule.room)
        return routine_exit[0] if routine_exit else None
    return rule.destination if rule.destination_kind is DestinationKind.ROOM else None


def _list_texts(cave: Cave, target: Target) -> list[tuple[str, Text | None]]:
    match target:
        case "room", int(number) if room := cave.rooms.get(number):
            return [("long", room.long), ("short", room.short)]
        case WordKind.OBJECT, int(number) if item := cave.items.get(number):
            return [("name", item.name), *((f"text {index}", text) for index, text in enumerate(item.states))]
        case WordKind.MESSAGE, int(number):
            return [(f"message {number}", cave.messages.get(number))]
    return []
