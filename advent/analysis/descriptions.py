"""Describes rooms, items, conditions and outcomes in English."""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from textwrap import shorten

from advent.analysis.exits import LIT, ConditionResult, Exit, FirstRun, Outcome, PresentInRoom
from advent.analysis.names import name_item, name_rooms
from advent.editions.registry import get_spec
from advent.model.cave import Cave, Feature, Item, Room
from advent.model.travel import (
    ALWAYS,
    NOWHERE,
    Carrying,
    DestinationKind,
    NotInState,
    OpaqueCondition,
    Present,
    TravelRule,
    Wearing,
)


def format_percent(probability: Fraction) -> str:
    return f"{float(probability * 100):.10g}%"


def get_room_formatter(is_hexadecimal: bool) -> Callable[[int], str]:
    return "{:02X}".format if is_hexadecimal else str


def is_known_dark(cave: Cave, number: int) -> bool:
    room = cave.rooms[number]
    return not (room.is_lit or room.is_forced or "light" in cave.unknown_features)


def describe_unknown_features(cave: Cave) -> str:
    """Return "" if every feature of `cave` is decoded."""
    names = ", ".join(sorted(cave.unknown_features)).replace("_", " ")
    return names and f"Unknown, because not decoded: {names}"


def list_room_flags(room: Room, unknown_features: Collection[Feature] = ()) -> list[str]:
    """Each of `unknown_features` that a room can have is listed as unknown, instead of its value."""
    flags_by_feature: dict[Feature, list[str]] = {
        "light": [] if room.is_forced else ["lit" if room.is_lit else "dark"],
        "liquids": [str(room.liquid)] if room.liquid else [],
        "pirate": ["barred to the pirate"] if room.bars_pirate else [],
        "back": ["no BACK"] if room.forbids_back else [],
        "sounds": [f"sound: message {room.sound}"] if room.sound else [],
        "hints": [f"hint {hint}" for hint in room.hints],
    }
    return ["forced"] * room.is_forced + [
        flag
        for feature, flags in flags_by_feature.items()
        for flag in ([f"{feature} unknown"] if feature in unknown_features and not room.is_forced else flags)
    ]


class CaveDescriber:
    def __init__(self, cave: Cave, format_room_number: Callable[[int], str] = str) -> None:
        self.cave, self.format_room_number = cave, format_room_number
        self.room_names = name_rooms(cave, format_room_number)

    def describe_room(self, room: int) -> str:
        if room == NOWHERE and room not in self.room_names:
            return "room 0 (death)"
        return f"room {self.format_room_number(room)} ({self.room_names.get(room, 'not in the file')})"

    def describe_item(self, number: int) -> str:
        return name_item(self.cave, number)

    def describe_location(self, item: Item) -> str:
        if item.container:
            return f"inside object {item.container} ({self.describe_item(item.container)})"
        if item.location < NOWHERE:
            return "the player's hands"
        rooms = [self.describe_room(room) for room in (item.location, item.second_location) if room > NOWHERE]
        return " and ".join(rooms) or "not in play at first"

    def list_departures(self, rules: Iterable[TravelRule]) -> list[str]:
        """Return how advent departs from the original program in `rules`."""
        spec = get_spec(self.cave)
        return list(dict.fromkeys(note for rule in rules if (note := spec.describe_departure(self.cave, rule))))

    def list_exit_departures(self, room_exit: Exit) -> list[str]:
        notes = self.list_departures(rule for outcome in room_exit.outcomes for rule in outcome.rules)
        fallback_note = "" if room_exit.is_exhaustive else get_spec(self.cave).no_fallback_departure
        return [*notes, fallback_note] if fallback_note and fallback_note not in notes else notes

    def describe_state(self, item_number: int, state: int, is_negated: bool = False) -> str:
        item = self.cave.items.get(item_number)
        text = item.states[state] if item and state < len(item.states) else None
        quotation = f'"{shorten(text.text, 45, placeholder="…")}"' if text and text.text else ""
        return f"state {state}" + (quotation and f" ({'anything but ' * is_negated}{quotation})")

    def describe_message(self, number: int) -> str:
        if not number:
            return "no move"
        text = self.cave.messages.get(number)
        return f'message {number} ("{shorten(text.text, 60, placeholder="…")}")' if text else f"message {number}"

    def describe_condition(self, result: ConditionResult) -> str:
        negation = "" if result.is_satisfied else "not "
        match result.condition:
            case Carrying(item):
                return f"{negation}carrying {self.describe_item(item)}"
            case PresentInRoom(item, room):
                return f"{self.describe_item(item)} is {negation}present in room {self.format_room_number(room)}"
            case Wearing(item):
                return f"{negation}wearing {self.describe_item(item)}"
            case Present(item):
                return f"{self.describe_item(item)} is {negation}present"
            case NotInState(item, state):
                verb = "is not" if result.is_satisfied else "is"
                return f"{self.describe_item(item)} {verb} in {self.describe_state(item, state, result.is_satisfied)}"
            case OpaqueCondition() if result == (LIT, False):
                return "dark"
            case FirstRun(text):
                return negation + text
            case OpaqueCondition(text):
                return text if result.is_satisfied else f"not ({text})"
        return "always"

    def describe_conditions(self, results: Iterable[ConditionResult]) -> str:
        text = " and ".join(map(self.describe_condition, results))
        return f"if {text}" if text else ""

    def describe_routine(self, number: int) -> str:
        description = get_spec(self.cave).routine_descriptions.get(number, "its code is not in the file")
        return f"routine {number} ({description})"

    def describe_fall_through_rules(self, outcome: Outcome) -> str:
        text = ""
        for rule in outcome.fall_through_rules:
            if (rule.condition, False) not in outcome.conditions:
                result = ConditionResult(rule.condition, True)
                is_certain = rule.condition == ALWAYS or result in outcome.conditions
                text += f", after {self.describe_routine(rule.destination)}"
                text += "" if is_certain else f" if {self.describe_condition(result)}"
        return text

    def describe_destination(self, outcome: Outcome) -> str:
        number = outcome.destination
        if outcome.destination_kind is DestinationKind.MESSAGE:
            return self.describe_message(number)
        if outcome.destination_kind is DestinationKind.SPECIAL:
            return self.describe_routine(number)
        message = outcome.rules[0].message if outcome.rules else 0
        return self.describe_room(number) + (f" after message {message}" if message else "")

    def describe_outcome(self, outcome: Outcome) -> str:
        probability = format_percent(outcome.probability) if outcome.probability < 1 else ""
        conditions = self.describe_conditions(outcome.conditions)
        parts = conditions and f"{conditions}:", probability, self.describe_destination(outcome)
        suffix = self.describe_fall_through_rules(outcome) + ", not for dwarves" * outcome.bars_dwarves
        return " ".join(filter(None, parts)) + suffix
