"""Travel rules that refer to undefined entries, or that no word can select."""

from collections.abc import Iterator
from itertools import groupby

from advent.analysis.checks.findings import Finding, make_error, make_missing_message_error, make_warning
from advent.analysis.descriptions import CaveDescriber
from advent.analysis.exits import ExitTable
from advent.formats.sectioned.travel_encoding import UNKNOWN_MOTION
from advent.model.travel import ANY_MOTION, NOWHERE, DestinationKind, ItemCondition, TravelRule


def check_condition_items(table: ExitTable) -> Iterator[Finding]:
    for rule in table.cave.travel_rules:
        if isinstance(rule.condition, ItemCondition) and rule.condition.item not in table.cave.items:
            message = f"the condition tests object {rule.condition.item}, which is not there"
            yield make_warning("missing-object", rule.line, rule.room, message)


def check_destinations(table: ExitTable) -> Iterator[Finding]:
    cave, spec = table.cave, table.spec
    for rule in cave.travel_rules:
        number = rule.destination
        match rule.destination_kind:
            case DestinationKind.ROOM if number != NOWHERE and number not in cave.rooms:
                yield make_error("missing-room", rule.line, rule.room, f"destination {number} is no room")
            case DestinationKind.SPECIAL if spec.has_known_program and number not in spec.routine_descriptions:
                message = f"destination {number} is no room, and no routine either"
                yield make_error("missing-routine", rule.line, rule.room, message)
            case DestinationKind.MESSAGE if number not in cave.messages:
                yield make_missing_message_error(rule.line, rule.room, "this row prints", number)


def check_motions(table: ExitTable) -> Iterator[Finding]:
    describer = CaveDescriber(table.cave)
    selectable = {
        (rule.line, motion)
        for exits in table.exits.values()
        for room_exit in exits
        for outcome in room_exit.outcomes
        for rule in outcome.rules + outcome.fall_through_rules
        for motion in room_exit.motions
    }
    first_rules: dict[tuple[int, int], TravelRule] = {}
    rule_motions = [(rule, motion) for rule in table.cave.travel_rules for motion in rule.motions]
    for rule, motion in rule_motions:
        first = first_rules.get((rule.room, ANY_MOTION)) or first_rules.setdefault((rule.room, motion), rule)
        words = "/".join(table.spellings.get(motion, ["any motion"]))
        if motion == UNKNOWN_MOTION and motion not in table.spellings:
            message = f"a word of this row matches no vocabulary entry: {rule.source}"
            yield make_warning("motion-is-no-word", rule.line, rule.room, message)
        elif motion != ANY_MOTION and motion not in table.spellings:
            yield make_warning("motion-is-no-word", rule.line, rule.room, f"motion {motion} is no word")
        elif motion in table.intercepted_motions:
            message = f"the program deals with {words} before the table"
            yield make_warning("intercepted-word", rule.line, rule.room, message)
        elif not {(rule.line, motion), (rule.line, ANY_MOTION)} & selectable and first.effect != rule.effect:
            destination = (
                describer.describe_room(first.destination)
                if first.destination_kind is DestinationKind.ROOM
                else f"{first.destination_kind} {first.destination}"
            )
            message = f"{words} is taken by line {first.line}, to {destination}"
            yield make_warning("shadowed-word", rule.line, rule.room, message)


def check_rule_grouping(table: ExitTable) -> Iterator[Finding]:
    seen_rooms = set()
    for room, rules in groupby(table.cave.travel_rules, key=lambda rule: rule.room):
        if room in seen_rooms:
            message = "the original needs a room's rows to be together"
            yield make_warning("scattered-rows", next(rules).line, room, message)
        seen_rooms.add(room)


def check_fallbacks(table: ExitTable) -> Iterator[Finding]:
    for room, exits in table.exits.items():
        for room_exit in exits:
            if not room_exit.is_exhaustive:
                line = max(rule.line for outcome in room_exit.outcomes for rule in outcome.rules)
                yield make_error("no-fallback", line, room, "no row follows for when this row's condition fails")
