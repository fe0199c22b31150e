"""The declaration of the 440."""

import re
from collections.abc import Mapping

from advent.editions.lupi440 import (
    checksum,
    description,
    dialogue,
    drops,
    figure,
    giant,
    owl,
    revisions,
    sewer,
    thieves,
    thirst,
    tokenizer,
)
from advent.editions.lupi440.constants import VERBS, WELL_EXIT
from advent.editions.lupi440.default_messages import DEFAULT_MESSAGES
from advent.editions.lupi440.rng import Lupi440Rng
from advent.editions.lupi440.state import Roles440
from advent.editions.woods import rooms
from advent.editions.woods.roles import Role
from advent.editions.woods.standard_rules import STANDARD_RULE_SETS
from advent.editions.woods.variant import WoodsVariant
from advent.editions.woods350 import verbs
from advent.model.cave import Cave


def _normalize_text(text: str) -> str:
    """The program loses the leading blanks of each line, and knows a silent text by two characters."""
    return "" if text.startswith(">$") else re.sub(r"(?m)^ +", "", text)


def _find_upper_rooms(cave: Cave, items: Mapping[Role, int]) -> tuple[set[int], set[int]]:
    outside_rooms, shallow_rooms = rooms.find_upper_rooms(cave, items)
    return outside_rooms | {WELL_EXIT}, shallow_rooms


VARIANT = WoodsVariant(
    rule_sets=(
        *(owl.rules, revisions.rules, dialogue.rules, thieves.rules, figure.rules),
        *(giant.rules, sewer.rules, drops.rules, thirst.rules, verbs.rules),
        *STANDARD_RULE_SETS,
        checksum.rules,
    ),
    roles_type=Roles440,
    verbs=VERBS,
    replies=DEFAULT_MESSAGES,
    rng_type=Lupi440Rng,
    tokenize_line=tokenizer.tokenize_line,
    index_words=tokenizer.index_words,
    expand_codes=_normalize_text,
    find_upper_rooms=_find_upper_rooms,
    describe_room=description.describe_room,
)
