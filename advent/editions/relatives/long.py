"""David Long's 501 and 751, McDonald's 551, and any other file with their sections."""

import attrs

from advent.editions.relatives.program import ProgramSpec
from advent.editions.relatives.routines import (
    WOODS_ROUTINES,
    Routine,
    make_fixed_finder,
    make_passage_finder,
    make_table_finder,
)
from advent.editions.relatives.spec import LONG_DIALECT
from advent.formats.data_file import DataFile
from advent.formats.sectioned import travel_encoding
from advent.formats.sectioned.dialect import RoomBits
from advent.formats.sectioned.parser import CaveParser
from advent.model.cave import Cave, Feature
from advent.model.travel import TravelRule
from advent.model.vocabulary import CODES_PER_KIND

FIRST_HINT = 7
RESIZE = Routine("grow or shrink at the tiny door", make_table_finder({161: 160, 162: 158, 163: 166, 164: 167}))
CLAY_BRIDGE = Routine(
    "the clay bridge, which may collapse under a load", make_passage_finder(190, 235), "the bridge holds"
)
_ROUTINES_501 = WOODS_ROUTINES | {
    304: RESIZE,
    305: Routine("the phone booth", make_fixed_finder(189), "the gnome does not take the booth"),
    306: CLAY_BRIDGE,
}
_ROUTINE_OFFSET_751 = travel_encoding.LONG.max_room - travel_encoding.WOODS.max_room


class LongFamilySpec(ProgramSpec):
    """Decodes only what the programs of the 501, the 551 and the 665 agree on."""

    dialect = LONG_DIALECT._replace(
        treasure_bit=14,
        has_containers=True,
        room_bits=RoomBits(oil=1, wine=2, liquid=3, no_pirate=4),
        has_penalties=False,
        has_rule_tables=True,
    )
    encoding: travel_encoding.TravelEncoding | None = None
    word_length = 6
    max_verb = CODES_PER_KIND - 1
    intercepted_words = ("BACK", "NULL", "CAVE")  # LOOK is a verb
    unknown_features: frozenset[Feature] = frozenset({"hints", "back", "sounds"})

    def matches_structure(self, file: DataFile) -> bool:
        if file.sections is None:
            return False
        item_bits = file.sections[self.dialect.sections.item_bits]
        return bool(item_bits.records) and not item_bits.contains_text() and super().matches_structure(file)

    def build_cave(self, parser: CaveParser, travel_rules: tuple[TravelRule, ...]) -> Cave:
        """A decompiled file has Python tuples in place of the rank texts."""
        cave = super().build_cave(parser, travel_rules)
        if any(rank.text.text.startswith("(") for rank in cave.ranks):
            return attrs.evolve(cave, ranks=(), unknown_features=cave.unknown_features | {"ranks"})
        return cave


class Long501Spec(LongFamilySpec):
    dialect = LongFamilySpec.dialect._replace(first_hint_bit=FIRST_HINT, has_word_columns=True)
    encoding = travel_encoding.WOODS
    max_verb = 59
    required_items = ("BOOTH", "GNOME")
    routines = _ROUTINES_501
    entry_rooms = (
        *(158, 159),  # eating the cakes or the mushroom
        *(195, 196),  # the blasted wall
        236,  # the clay bridge collapses
    )
    unknown_features = frozenset()


class McDonald551Spec(Long501Spec):
    dialect = Long501Spec.dialect._replace(first_hint_bit=FIRST_HINT + 1, hint_bit_offset=1)
    routines = _ROUTINES_501 | {
        307: Routine(
            "the kaleidoscope: to room 248, or at random to one of rooms 242 to 246",
            make_fixed_finder(248),
            "rooms 242 to 247 were visited in order",
        )
    }

    def matches_structure(self, file: DataFile) -> bool:
        """The 551 stores a hint's number in place of its bit, and its codes start one above the 501's."""
        if not super().matches_structure(file):
            return False
        section = file.require_sections()[self.dialect.sections.room_bits]
        return all(bit != FIRST_HINT for _, (bit,) in section.parse_table(1, 1))


class Long751Spec(LongFamilySpec):
    """There is no source. Routines 3001 to 3006 are called from the same rooms as the 501's 301 to 306."""

    dialect = LongFamilySpec.dialect._replace(first_hint_bit=FIRST_HINT + 1)
    encoding = travel_encoding.LONG
    word_length = 10  # of the longest entries
    max_verb = 62
    required_items = Long501Spec.required_items
    routines = frozendict(
        (number + _ROUTINE_OFFSET_751, routine._replace(description=f"{routine.description}; inferred from the 501"))
        for number, routine in _ROUTINES_501.items()
    )
    undecoded_routines = tuple(range(3007, 3013))
    entry_rooms = Long501Spec.entry_rooms
    unknown_features = frozenset({"back", "sounds"})
