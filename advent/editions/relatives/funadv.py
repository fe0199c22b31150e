"""FunAdv, the 370-point game from Georgia Tech."""

import attrs

from advent.editions.relatives.program import ProgramSpec
from advent.editions.relatives.routines import (
    TIGHT_PASSAGE,
    WOODS_ROUTINES,
    Routine,
    find_item,
    make_crossing_finder,
    make_passage_finder,
)
from advent.editions.relatives.spec import FUNADV_DIALECT
from advent.formats.sectioned.dialect import WOODS_DIALECT
from advent.formats.sectioned.parser import CaveParser
from advent.model.cave import Cave
from advent.model.travel import TravelRule

_FIRST_TREASURE, _LAST_TREASURE = "GOLD", "RING"


def _find_passage_destination(cave: Cave, room: int) -> int | None:
    """The passage joins the emerald's room and the room numbered one less."""
    emerald = find_item(cave, "EMERA")
    return make_passage_finder(emerald.location - 1, emerald.location)(cave, room) if emerald else None


class FunAdvSpec(ProgramSpec):
    dialect = WOODS_DIALECT._replace(sections=FUNADV_DIALECT.sections)
    word_length = 10
    max_verb = 33
    required_items = (_FIRST_TREASURE, _LAST_TREASURE, "ROPE")
    intercepted_words = (*ProgramSpec.intercepted_words, "SIT", "GOTO")
    entry_rooms = (20,)  # the rope breaks
    routines = WOODS_ROUTINES | {
        301: TIGHT_PASSAGE._replace(find_destination=_find_passage_destination),
        304: Routine("row the boat, then go by the next row", falls_through=True),
        305: Routine(
            "the frayed rope: across it, or to room 20 if it breaks", make_crossing_finder("ROPE"), "the rope holds"
        ),
    }

    def build_cave(self, parser: CaveParser, travel_rules: tuple[TravelRule, ...]) -> Cave:
        """The program looks up the bounds of the treasure range in the vocabulary."""
        cave = super().build_cave(parser, travel_rules)
        first, last = find_item(cave, _FIRST_TREASURE), find_item(cave, _LAST_TREASURE)
        treasures = range(first.number, last.number + 1) if first and last else range(0)
        items = {
            number: attrs.evolve(item, is_treasure=number in treasures and item.name is not None)
            for number, item in cave.items.items()
        }
        return attrs.evolve(cave, items=frozendict(items))
