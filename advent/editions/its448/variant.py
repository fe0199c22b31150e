"""The declaration of the 448."""

import attrs

from advent.editions.its448 import book, broom, horde, magician, revisions, staff, sword, throwing, wearing
from advent.editions.its448.constants import VERBS
from advent.editions.its448.default_messages import DEFAULT_MESSAGES
from advent.editions.its448.state import Roles448
from advent.editions.woods350 import variant as woods350

VARIANT = attrs.evolve(
    woods350.VARIANT,
    rule_sets=(
        *(wearing.rules, sword.rules, staff.rules, book.rules, broom.rules, revisions.rules),
        *(magician.rules, throwing.rules),  # the order in which a thrown weapon finds its target
        *woods350.VARIANT.rule_sets,
        *(magician.attack_rules, horde.rules),
    ),
    roles_type=Roles448,
    verbs=VERBS,
    replies=DEFAULT_MESSAGES,
)
