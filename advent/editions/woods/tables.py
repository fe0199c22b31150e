"""A cave and a variant, compiled into the tables that a turn consults."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import attrs

from advent.editions.common.tokenizer import Token
from advent.editions.woods.hooks import HookTable
from advent.editions.woods.messages import MessageId
from advent.engine.lazy_table import LazyTable
from advent.model.cave import Cave, Room, Text
from advent.model.travel import Exits, TravelRule, TravelStep
from advent.model.vocabulary import Word, WordKind

# Each handler type is generic in the state that it takes.
type Predicate[S] = Callable[[S], bool]
type VerbRule[S] = Callable[[S, int], MessageId | None]  # takes the item; None passes to the next rule
type IntransitiveRule[S] = Callable[[S], MessageId | None]  # None prints the verb's default reply
type AnswerHandler[S] = Callable[[S, bool], None]
type TravelHandler[S] = Callable[[S, TravelStep], int | None]  # returns the destination; None if the move has ended
type CommandRewriter[S] = Callable[[S], MessageId | None]  # may replace the words; a reply ends the turn
type ItemDescriber[S] = Callable[[S, int], int]  # maps a state to the index of its text, or to HIDDEN

ANY_ITEM = 0
HIDDEN = -1


@attrs.define(eq=False, repr=False)  # never modified, but a frozen class is slower to instantiate
class ParsedWord:
    """A typed word and its meaning. The `kind` of an unknown word is None."""

    key: str
    echo: str = ""
    kind: WordKind | None = None
    number: int = 0


# The two words, the rewriter of the first, and its motion if it needs nothing but the travel table (else 0).
type ParsedCommand[S] = tuple[ParsedWord, ParsedWord | None, CommandRewriter[S] | None, int]


@attrs.define(eq=False, repr=False)
class CompiledRoom:
    source: Room
    long_description: str
    short_description: str
    travel_rules: list[TravelRule]
    exits: Exits
    direct_exits: Mapping[int, int]  # by motion: the room, where no condition has to be evaluated or traced
    is_forced: bool
    is_outside: bool
    is_deep: bool
    liquid: int  # an item, or 0


class ScoreTerm[S](NamedTuple):
    name: str
    compute_points: Callable[[S], int]
    compute_maximum: Callable[[S], int]


@attrs.define(kw_only=True, eq=False, repr=False)
class WoodsTables[S]:
    cave: Cave
    item_count: int  # numbers from here on are placeholders for the roles that the cave lacks
    treasures: tuple[int, ...]
    rooms: Mapping[int, CompiledRoom]

    messages: Mapping[MessageId, str]
    templates: Mapping[MessageId, str]  # with their % codes
    item_names: Mapping[int, str]
    item_texts: Mapping[int, tuple[str, ...]]  # by item, then state
    item_templates: Mapping[int, tuple[str, ...]]
    compile_text: Callable[[Text | None], str]

    tokenize_line: Callable[[str], list[Token]]
    words: Mapping[str, Word]  # by lookup key
    motions: Mapping[str, int]  # by lookup key, including those that an earlier word of another kind hides
    parse_cache: dict[str, ParsedCommand[S]] = attrs.Factory(dict)

    hook_predicates: list[Predicate[S]]
    hook_tables: Mapping[tuple[bool, ...], HookTable]  # by the values of the predicates
    rewriters: list[tuple[str, bool, CommandRewriter[S]]]  # first word, whether only that spelling matches, handler
    intercepted_motions: Mapping[int, Callable[[S], int | None]]
    travel_handlers: Mapping[int, TravelHandler[S]]  # by routine
    verbs: Mapping[int, int]  # the default reply of each verb that has rules
    verb_rules: Mapping[int, Mapping[int, list[VerbRule[S]]]]  # by verb, then item or ANY_ITEM
    intransitive_rules: Mapping[int, IntransitiveRule[S]]
    default_items: Mapping[int, list[list[tuple[int, Predicate[S] | None]]]]  # by verb, then priority
    answer_handlers: Mapping[str, AnswerHandler[S]]
    rhetorical_questions: frozenset[str]
    item_describers: Mapping[int, ItemDescriber[S]]
    score_terms: list[ScoreTerm[S]]
    describe_room: Callable[[S], bool]  # returns whether the room is forced

    def replace_handlers(self, substitutes: Mapping[Callable[..., Any], Callable[..., Any]]) -> WoodsTables[S]:
        """Return tables in which each hook handler that is a key of `substitutes` is replaced by its value."""
        tables = self.hook_tables
        return attrs.evolve(self, hook_tables=LazyTable(lambda values: tables[values].replace_handlers(substitutes)))

    def get_initial_rooms(self, item: int) -> tuple[int, int]:
        """Return where the data file puts the two ends of `item`."""
        found = self.cave.items.get(item)
        return (found.location, found.second_location) if found else (0, 0)
