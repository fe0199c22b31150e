"""The ways in which sectioned files differ that their content does not reveal."""

from collections.abc import Container
from typing import NamedTuple

from advent.model.cave import TREASURES


class SectionMap(NamedTuple):
    """The section number of each table. The defaults are Woods's."""

    long_descriptions: int = 1
    short_descriptions: int = 2
    travel: int = 3
    vocabulary: int = 4
    items: int = 5
    messages: int = 6
    item_locations: int | None = 7  # None if they are extra columns of the vocabulary
    verb_defaults: int = 8
    room_bits: int = 9
    ranks: int = 10
    hints: int = 11
    wizard_messages: int = 12
    sounds: int = 13
    penalties: int = 14
    item_bits: int = 15


STANDARD_SECTIONS = SectionMap()


class RoomBits(NamedTuple):
    """The bit number of each room flag other than light and hints. The defaults are the 350's."""

    oil: int = 1
    wine: int | None = None
    liquid: int = 2  # water, unless the oil or wine bit is also set
    no_pirate: int = 3
    no_back: int | None = None


class Dialect(NamedTuple):
    """The defaults decode only what has the same meaning in every game."""

    sections: SectionMap = STANDARD_SECTIONS
    spells_out_motions: bool = False  # a travel record has words, not motion numbers
    has_word_columns: bool = False  # those words are read from fixed columns, and must match in six letters
    tab_is_one_space: bool = False  # inside a text
    treasures: Container[int] = ()
    treasure_bit: int | None = None  # in the item bits, if they replace `treasures`
    has_containers: bool = False  # location -n is inside item n
    room_bits: RoomBits | None = None  # None if they are not decoded
    first_hint_bit: int | None = None  # None if the hint bits are not decoded
    hint_bit_offset: int = 0  # a hint's bit minus its number
    has_sounds: bool = False
    has_penalties: bool = True  # otherwise their section holds another table
    has_rule_tables: bool = False  # verb defaults, hints, ranks, penalties and wizard messages


WOODS_DIALECT = Dialect(treasures=TREASURES, room_bits=RoomBits(), first_hint_bit=4, has_rule_tables=True)
