"""The declaration of the 430."""

from collections.abc import Mapping

from advent.editions.woods import rooms
from advent.editions.woods.roles import Role
from advent.editions.woods.standard_rules import STANDARD_RULE_SETS
from advent.editions.woods.texts import fill_template
from advent.editions.woods.variant import WoodsVariant
from advent.editions.woods430 import aviary, ogre, penalties, reservoir, revisions, rug, senses, tokenizer, urn
from advent.editions.woods430.constants import VERBS
from advent.editions.woods430.state import Roles430
from advent.engine.rng import Woods1995Rng
from advent.model.cave import Cave
from advent.model.vocabulary import Vocabulary, Word

# This program has every stock reply in section 6.
_REPLIES = frozendict(
    dwarves=4, one_dwarf=5, one_knife=6, hollow_voice=7, knife_hits=8, knife_misses=9, no_way=52,
    answer_the_question=185, knives=250, knives_hit=251, one_knife_hits=252, no_knife_hits=253,
    do_what_with=255, see_no=256, verb_what=257, okay_said=258, score_so_far=259, suspend_terms=260,
    hint_cost=261, final_score=262, next_rank=263, top_rank=264, off_the_scale=265,
)  # fmt: skip


def _index_words(vocabulary: Vocabulary) -> dict[str, Word]:
    """The entry that stands for the magic word is left out: the player has to learn the word."""
    placeholder = reservoir.find_placeholder_word(vocabulary)
    known_words = Vocabulary(word for word in vocabulary if word is not placeholder)
    return known_words.build_index(make_key=tokenizer.make_lookup_key)


def _find_upper_rooms(cave: Cave, items: Mapping[Role, int]) -> tuple[set[int], set[int]]:
    outside_rooms, shallow_rooms = rooms.find_upper_rooms(cave, items)
    sapphire, landmarks = cave.items.get(items[Roles430.sapphire]), cave.landmarks
    outside_rooms |= {*landmarks.forest, *landmarks.also_outside, *([sapphire.location] if sapphire else [])}
    return outside_rooms, shallow_rooms | {*outside_rooms, *landmarks.also_shallow}


VARIANT = WoodsVariant(
    rule_sets=(
        *(revisions.rules, penalties.rules, senses.rules, aviary.rules),
        *(urn.rules, rug.rules, ogre.rules, reservoir.rules),
        *STANDARD_RULE_SETS,
    ),
    roles_type=Roles430,
    verbs=VERBS,
    replies=_REPLIES,
    rng_type=Woods1995Rng,
    tokenize_line=tokenizer.tokenize_line,
    index_words=_index_words,
    expand_codes=fill_template,
    find_upper_rooms=_find_upper_rooms,
)
