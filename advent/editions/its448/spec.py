"""The 448, as the loader and the reports see it."""

from typing import Any

import attrs

from advent.editions.its448.constants import MAGICIAN_RETURNS, MINE_DOOR, VERBS
from advent.editions.spec import RoutineExit
from advent.editions.woods.spec import WoodsSpec
from advent.editions.woods350.spec import Woods350Spec
from advent.formats.data_file import DataFile
from advent.formats.sectioned.dialect import STANDARD_SECTIONS
from advent.model.cave import Cave
from advent.model.travel import NotInState, OpaqueCondition, TravelRule, Wearing
lazy from advent.editions.its448.search import Its448Model
lazy from advent.editions.its448.state import Roles448
lazy from advent.editions.its448.variant import VARIANT
lazy from advent.editions.woods.analysis.inference import find_initial_rooms
lazy from advent.editions.woods.variant import WoodsVariant

_WORN_STATE = 6  # conditions from 900, which Woods's encoding reads as a test of this state


class Its448Spec(WoodsSpec):
    name = "its448"
    dialect = Woods350Spec.dialect
    verbs = VERBS
    routine_descriptions = WoodsSpec.routine_descriptions | {
        MAGICIAN_RETURNS: "restore the magician and his staff, then go by the next row",
        MINE_DOOR: "the door to the dwarves' mine: through it, or else death",
    }
    fall_through_routines = (MAGICIAN_RETURNS,)
    table_limits = Woods350Spec.table_limits | {
        "room number": 200,
        "travel entries": 898,
        "words": 399,
        "message number": 250,
        "machine words of text": 15000,
    }

    def get_variant(self) -> WoodsVariant:
        return VARIANT

    def create_search_model(self, compiled_rules: Any, goal: str | None, /) -> Its448Model:
        return Its448Model(compiled_rules, goal)

    def matches_structure(self, file: DataFile) -> bool:
        return Woods350Spec().matches_structure(file) and self.has_nouns(file, "TPASS", "STAFF", "SIGN")

    def get_last_required_section(self, file: DataFile) -> int:
        return STANDARD_SECTIONS.hints

    def parse_cave(self, file: DataFile, is_requested: bool) -> Cave | None:
        cave = super().parse_cave(file, is_requested)
        return cave and attrs.evolve(cave, travel_rules=tuple(map(_decode_wearing, cave.travel_rules)))

    def resolve_routine(self, cave: Cave, routine: int, room: int) -> RoutineExit | None:
        if routine == MINE_DOOR and (mine := find_initial_rooms(cave, Roles448.sign)[0]) in cave.rooms:
            return mine, (OpaqueCondition("one of the horde is alive or the cave is closing"),)
        return (None, ()) if routine == MAGICIAN_RETURNS else super().resolve_routine(cave, routine, room)


def _decode_wearing(rule: TravelRule) -> TravelRule:
    if isinstance(rule.condition, NotInState) and rule.condition.state == _WORN_STATE:
        return attrs.evolve(rule, condition=Wearing(rule.condition.item))
    return rule
