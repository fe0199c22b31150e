"""Roberts's 665, which derives from Long's 501."""

from collections.abc import Mapping

import attrs

from advent.editions.relatives.long import CLAY_BRIDGE, FIRST_HINT, RESIZE, LongFamilySpec
from advent.editions.relatives.routines import TIGHT_PASSAGE, TROLL_BRIDGE, Routine, make_fixed_finder
from advent.formats.sectioned import travel_encoding
from advent.formats.sectioned.travel_encoding import make_routine_condition
from advent.model.cave import Item
from advent.model.travel import ALWAYS, Condition, OpaqueCondition, TravelRule

_MIDAIR_ROOM = 296
_BELT_LANDING_ROOMS = (209, 109, 25, 306, 202, 285, 305, 100, 96, 13, 75, 2, 299, 77, 316)
_SLAB_IS_STABLE = OpaqueCondition("the slab is stable")

# Each prints a message if the slab teeters, but 101 passes in either case.
_CONDITIONS: Mapping[Condition, Condition] = frozendict(
    {
        make_routine_condition(101): ALWAYS,
        make_routine_condition(102): _SLAB_IS_STABLE,
        make_routine_condition(103): _SLAB_IS_STABLE,
    }
)


class Roberts665Spec(LongFamilySpec):
    dialect = LongFamilySpec.dialect._replace(first_hint_bit=FIRST_HINT)
    encoding = travel_encoding.ROBERTS
    word_length = 5
    max_verb = 68
    required_items = ("THRON", "BELT")
    routines = frozendict(
        {
            3001: Routine(
                "the tight passage: through it with nothing in hand", TIGHT_PASSAGE.find_destination, "holding nothing"
            ),
            3002: Routine("get off the throne; no move"),
            3003: TROLL_BRIDGE,
            3004: RESIZE,
            3006: CLAY_BRIDGE,
            3007: Routine("toggle the state of the cliff; no move"),
            3008: Routine("pray at the altar, which toggles the state of the stalagmite; no move"),
            3009: Routine("through the crack, without the ring", make_fixed_finder(12)),
            3010: Routine("jump into midair", make_fixed_finder(_MIDAIR_ROOM)),
            3011: Routine("Gollum in the pool", make_fixed_finder(310)),
            3012: Routine("the time machine in the past", make_fixed_finder(322)),
        }
    )
    undecoded_routines = (3005,)  # has an empty body
    entry_rooms = (
        *(158, 159, 174, 250),  # eating and drinking
        *(195, 196),  # the blasted wall
        210,  # the Devil's Chair
        *(236, 237, 252),  # clicking the heels
        *(_MIDAIR_ROOM - 1, _MIDAIR_ROOM + 1, _MIDAIR_ROOM + 2, *_BELT_LANDING_ROOMS),
        144,  # KLARF, on a throne
        324,  # the time machine's lever
    )
    unknown_features = frozenset()

    def reinterpret_rule(self, rule: TravelRule, items: Mapping[int, Item]) -> TravelRule:
        return attrs.evolve(rule, condition=_CONDITIONS[rule.condition]) if rule.condition in _CONDITIONS else rule
