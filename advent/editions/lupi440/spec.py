"""The 440, as the loader and the reports see it."""

from collections.abc import Iterable
from typing import Any

import attrs

from advent.editions.lupi440 import constants
from advent.editions.lupi440.constants import DUNGEON, GIANT_ROOM, GIANT_ROUTINE, PANTRY, SLIT_ENDS, SLIT_ROUTINE
from advent.editions.lupi440.tokenizer import WORD_LENGTH
from advent.editions.spec import RoutineExit
from advent.editions.woods.spec import WoodsSpec
from advent.editions.woods350.spec import Woods350Spec
from advent.engine.instrumentation import Instrumentation
from advent.formats.data_file import DataFile
from advent.formats.sectioned.dialect import STANDARD_SECTIONS
from advent.model.cave import Cave, Diagnostic
from advent.model.travel import OpaqueCondition
from advent.model.vocabulary import WordKind
lazy from advent.editions.lupi440.rules import Lupi440Rules
lazy from advent.editions.lupi440.search import Lupi440Model
lazy from advent.editions.lupi440.variant import VARIANT
lazy from advent.editions.woods.movement import find_opposite_end
lazy from advent.editions.woods.variant import WoodsVariant


class Lupi440Spec(WoodsSpec):
    name = "lupi440"
    dialect = Woods350Spec.dialect
    verbs = constants.VERBS
    word_length = WORD_LENGTH
    routine_descriptions = WoodsSpec.routine_descriptions | {
        SLIT_ROUTINE: "the sewer's slit",
        GIANT_ROUTINE: f"the giant: to room {GIANT_ROOM}, and unless he is pacified on to room {DUNGEON} or {PANTRY}",
    }
    table_limits = frozendict(
        {"room number": 200, "travel entries": 998, "words": 399, "message number": 300, "object number": 100}
    )

    def get_variant(self) -> WoodsVariant:
        return VARIANT

    def create_rules(self, cave: Cave, instrumentation: Instrumentation) -> Lupi440Rules:
        return Lupi440Rules(VARIANT, cave, instrumentation)

    def create_search_model(self, compiled_rules: Any, goal: str | None, /) -> Lupi440Model:
        return Lupi440Model(compiled_rules, goal)

    def matches_structure(self, file: DataFile) -> bool:
        return Woods350Spec().matches_structure(file) and self.has_nouns(file, "OWL", "GIANT", "TUSK")

    def get_last_required_section(self, file: DataFile) -> int:
        return STANDARD_SECTIONS.hints

    def parse_cave(self, file: DataFile, is_requested: bool) -> Cave | None:
        cave = super().parse_cave(file, is_requested)
        return cave and attrs.evolve(cave, landmarks=attrs.evolve(cave.landmarks, dwarves=constants.DWARF_START_ROOMS))

    def resolve_routine(self, cave: Cave, routine: int, room: int) -> RoutineExit | None:
        if routine == SLIT_ROUTINE:
            return find_opposite_end(room, SLIT_ENDS), (OpaqueCondition("carrying nothing too large for the slit"),)
        if routine == GIANT_ROUTINE:
            return GIANT_ROOM, (OpaqueCondition("the giant is pacified or the eggs are carried"),)
        return super().resolve_routine(cave, routine, room)

    def describe_arrival(self, cave: Cave, room: int) -> str:
        if room == constants.FLOODED_SHORE:
            return f"room {constants.DRY_SHORE} instead at low tide"
        if room in constants.TIDAL_ROOMS:
            return "fatal unless the tide is low"
        return "fatal at the highest tide" if room in constants.UPPER_ROOMS else ""

    def find_defects(self, cave: Cave) -> Iterable[Diagnostic]:
        """The owl needs no text, as it flees from any light."""
        word = cave.vocabulary.build_index(WordKind.OBJECT).get("OWL")
        owl = word and cave.items.get(word.number)
        return (
            defect for defect in super().find_defects(cave) if not owl or defect[1:3] != ("missing-state", owl.line)
        )

    def list_entry_rooms(self, cave: Cave) -> list[int]:
        return [*super().list_entry_rooms(cave), *(destination for _, destination in self.list_transfers(cave))]

    def list_transfers(self, cave: Cave) -> list[tuple[int, int]]:
        """A wizard's FLY, which reaches any room, is left out."""
        transfers = [
            *((GIANT_ROOM, DUNGEON), (GIANT_ROOM, PANTRY), (DUNGEON, constants.UNDER_FLAGSTONE)),
            (constants.FLOODED_SHORE, constants.DRY_SHORE),
            *((constants.CELLAR, room) for row in constants.CELLAR_EXITS for room in row),
        ]
        return [*super().list_transfers(cave), *(pair for pair in transfers if cave.rooms.keys() >= {*pair})]
