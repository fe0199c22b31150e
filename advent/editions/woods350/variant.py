"""The declaration of the 350."""

from advent.editions.common import tokenizer
from advent.editions.woods.constants import VERBS_OF_350
from advent.editions.woods.roles import Roles
from advent.editions.woods.rooms import find_upper_rooms
from advent.editions.woods.standard_rules import STANDARD_RULE_SETS
from advent.editions.woods.variant import WoodsVariant
from advent.editions.woods350 import verbs
from advent.editions.woods350.default_messages import DEFAULT_MESSAGES
from advent.engine.rng import Woods1977Rng
from advent.model.vocabulary import Vocabulary

VARIANT = WoodsVariant(
    rule_sets=(verbs.rules, *STANDARD_RULE_SETS),
    roles_type=Roles,
    verbs=VERBS_OF_350,
    replies=DEFAULT_MESSAGES,
    rng_type=Woods1977Rng,
    tokenize_line=lambda line: tokenizer.tokenize_line(line) if line[: tokenizer.COLUMN_COUNT].strip(" ") else [],
    index_words=Vocabulary.build_index,
    expand_codes=str,
    find_upper_rooms=find_upper_rooms,
)
