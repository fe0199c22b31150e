"""The declaration of one edition of Woods's game."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import attrs

from advent.editions.common.tokenizer import Token
from advent.editions.woods import description
from advent.editions.woods.roles import Role, Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.engine.rng import Rng
from advent.engine.state import build_state_class
from advent.model.cave import Cave
from advent.model.vocabulary import Vocabulary, Word


@attrs.frozen(kw_only=True, eq=False, repr=False, slots=False)  # a cached property on slots would import `inspect`
class WoodsVariant:
    rule_sets: tuple[RuleSet[Any], ...]  # in order of precedence
    roles_type: type[Roles]
    verbs: range
    replies: Mapping[str, int | str]  # each stock reply's text, or its number in section 6
    rng_type: type[Rng]
    tokenize_line: Callable[[str], list[Token]]
    index_words: Callable[[Vocabulary], Mapping[str, Word]]  # by the keys that `tokenize_line` returns
    expand_codes: Callable[[str], str]  # applied to a text of the data file that is printed without values
    # Returns the rooms that are out of doors, and those that are not yet the deep cave.
    find_upper_rooms: Callable[[Cave, Mapping[Role, int]], tuple[set[int], set[int]]]
    describe_room: Callable[[WoodsState], bool] = description.describe_room  # an edition may wrap the shared one

    @cached_property
    def state_class(self) -> type[WoodsState]:
        return build_state_class(*(rules.state_type for rules in self.rule_sets))
