"""Crowther's original, as the loader and the reports see it."""

from collections.abc import Iterator

from advent.editions.common.spec import (
    WOODS_LANDMARKS,
    ColossalCaveSpec,
    get_standard_sections,
    has_only_crowther_sections,
)
from advent.editions.crowther import constants
from advent.editions.spec import RoutineExit
from advent.engine.instrumentation import Instrumentation
from advent.formats.data_file import DataFile
from advent.formats.sectioned.dialect import STANDARD_SECTIONS, Dialect
from advent.formats.sectioned.parser import CaveParser, validate_sections
from advent.model.cave import Cave, Diagnostic
from advent.model.travel import NOWHERE, DestinationKind, TravelRule
lazy from advent.editions.crowther import builtin_tables, movement, references, rules
lazy from advent.editions.crowther.search import CrowtherModel
lazy from advent.editions.references import RuleDescription


class CrowtherSpec(ColossalCaveSpec):
    name = "crowther"
    verbs = range(constants.TAKE, constants.RUB + 1)
    repeats_motion_when_forced = True
    kills_when_forced_without_exit = True
    can_reverse_moves = True
    routine_descriptions = frozendict({constants.SUDDEN_END: "the game ends without a word"})
    table_limits = frozendict(
        {"room number": 299, "travel entries": 998, "words": 999, "message number": 100, "lines of text": 998}
    )

    def matches_structure(self, file: DataFile) -> bool:
        sections = get_standard_sections(file)
        return sections is not None and has_only_crowther_sections(sections)

    def validate_structure(self, file: DataFile) -> None:
        sections = file.require_sections()
        # Without item texts, this may be the start of a file of Woods's.
        has_items = sections[STANDARD_SECTIONS.items].records
        last_section = STANDARD_SECTIONS.messages if has_items else STANDARD_SECTIONS.hints
        validate_sections(sections, STANDARD_SECTIONS, last_section)

    def parse_cave(self, file: DataFile, is_requested: bool) -> Cave:
        parser = CaveParser(file, Dialect(), WOODS_LANDMARKS)
        long, short = parser.long_descriptions, parser.short_descriptions
        return parser.build_cave(
            self.name,
            {n: builtin_tables.build_room(n, long.get(n), short.get(n)) for n in parser.room_numbers},
            tuple(builtin_tables.decode_travel_rules(parser.travel_records)),
            builtin_tables.renumber_message_words(parser.vocabulary),
            builtin_tables.build_items(parser.decoder.decode_table(STANDARD_SECTIONS.items, "object")),
        )

    def describe_rules(self, cave: Cave) -> RuleDescription:
        return references.describe_rules(cave)

    def create_rules(self, cave: Cave, instrumentation: Instrumentation) -> rules.CrowtherRules:
        return rules.CrowtherRules(cave, instrumentation)

    def create_search_model(self, compiled_rules: rules.CrowtherRules, goal: str | None, /) -> CrowtherModel:
        return CrowtherModel(compiled_rules, goal)

    def find_intercepted_motions(self, cave: Cave) -> frozenset[int]:
        return constants.INTERCEPTED_MOTIONS

    def resolve_routine(self, cave: Cave, routine: int, room: int) -> RoutineExit | None:
        return (NOWHERE, ()) if routine == constants.SUDDEN_END else None

    def describe_departure(self, cave: Cave, rule: TravelRule) -> str:
        if rule.routine == builtin_tables.UNREACHED_ROUTINE:
            return (
                f"the original indexes past its tables at destination {rule.routine}; "
                "advent runs the routine that was written for it"
            )
        if _leads_to_missing_forced_room(cave, rule):
            return f"the original loops for ever in room {rule.destination}; advent ends the game"
        return ""

    def get_refusal_key(self, motion: int) -> object:
        return movement.MAGIC_REFUSALS.get(motion) or movement.REFUSALS.get(motion)

    def list_used_landmarks(self, cave: Cave) -> tuple[str, ...]:
        return ()

    def find_defects(self, cave: Cave) -> Iterator[Diagnostic]:
        for rule in cave.travel_rules:
            if rule.routine == builtin_tables.UNREACHED_ROUTINE:
                message = f"destination {rule.routine} is no room, and the original never jumps to its routine"
                yield "error", "missing-routine", rule.line, rule.room, message
            elif _leads_to_missing_forced_room(cave, rule):
                message = f"room {rule.destination} is forced and has no exit, so the original loops"
                yield "error", "forced-loop", rule.line, rule.room, message


def _leads_to_missing_forced_room(cave: Cave, rule: TravelRule) -> bool:
    return (
        rule.destination_kind is DestinationKind.ROOM
        and rule.destination not in cave.rooms
        and builtin_tables.build_room(rule.destination).is_forced
    )
