"""How a file declares its rules.

Precedence, for a verb and an item:

1. guards for any item, then guards for that item;
2. rules for that item, then rules for any item;
3. the verb's default reply, from section 8.

The first to return a reply wins. Within each group, and for every other kind of handler, a rule set
that is earlier in the variant precedes a later one, and an earlier line precedes a later one.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Concatenate, NamedTuple, Protocol

from advent.editions.woods.hooks import Hook
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Role
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import (
    AnswerHandler,
    CommandRewriter,
    IntransitiveRule,
    ItemDescriber,
    Predicate,
    ScoreTerm,
    TravelHandler,
    VerbRule,
)
from advent.model.cave import Cave
from advent.model.travel import NOWHERE
lazy from advent.editions.woods.analysis.layout import Layout

DISCOVERY_CAUSE = "find it"  # declares the state in which a treasure is found

type Decorator[F] = Callable[[F], F]
type RoomLocator = Role | Callable[[Layout], Iterable[int]]  # a role stands for the rooms in which its item starts
type ItemStates[S] = int | Callable[[type[S]], Iterable[int]]  # a function, if the variant numbers them
type EffectEntry[T] = tuple[Role, T, str, tuple[Role, ...], bool]


class VerbRuleDecorator(Protocol):
    """Preserves a rule's exact type, so that other rules can call it."""

    def __call__[F: VerbRule[Any]](self, rule: F) -> F: ...


class VerbRuleEntry[S](NamedTuple):
    verb: int
    roles: tuple[Role, ...]  # empty: any item
    is_guard: bool
    rule: VerbRule[S]
    reply: MessageId | None = None  # if it is always the same


class RuleSet[S: WoodsState]:
    def __init__(
        self,
        name: str,
        state_type: type[S],
        messages: type = object,
        *,
        required_roles: tuple[Role, ...] = (),
        landmarks: tuple[str, ...] = (),
    ) -> None:
        """The handlers are bound only to a cave that has all `required_roles`, which must then have `landmarks`.

        The fields and methods of `state_type` are part of every game of the variant. `messages` is the class
        that names the messages which this file owns.
        """
        self.name, self.state_type, self.messages = name, state_type, messages
        self.required_roles, self.landmarks = required_roles, landmarks
        self.verb_rules: list[VerbRuleEntry[S]] = []
        self.intransitive_rules: dict[int, IntransitiveRule[S]] = {}
        self.default_items: list[tuple[int, int, Role, Predicate[S] | None]] = []
        self.answer_handlers: dict[str, AnswerHandler[S]] = {}
        self.rhetorical_questions: set[str] = set()
        self.travel_handlers: dict[int, TravelHandler[S]] = {}
        self.rewriters: dict[tuple[str, bool], CommandRewriter[S]] = {}
        self.item_describers: dict[Role, ItemDescriber[S]] = {}
        self.hook_handlers: list[tuple[Hook[..., Any], Callable[..., Any], Predicate[S] | None]] = []
        self.replacements: dict[Callable[..., Any], Callable[..., Any]] = {}
        self.score_terms: list[ScoreTerm[S]] = []
        self.required_texts: dict[Role | None, tuple[int, tuple[MessageId, ...]]] = {}
        self.placements: list[EffectEntry[RoomLocator | None]] = []
        self.state_changes: list[EffectEntry[ItemStates[S]]] = []
        self.thefts: list[tuple[Callable[[Cave], Iterable[int]], str]] = []
        self.role_messages: list[tuple[Role, tuple[MessageId, ...]]] = []
        self.used_rooms: list[tuple[str, RoomLocator]] = []
        self.declare_uses()

    def register_rule(self, verb: int, *roles: Role, is_guard: bool = False) -> VerbRuleDecorator:
        """Register a rule for `verb` with the item of one of `roles`, or with any item if none is given."""

        def register[F: VerbRule[Any]](rule: F) -> F:
            self.verb_rules.append(VerbRuleEntry(verb, roles, is_guard, rule))
            return rule

        return register

    def add_fixed_reply(self, verb: int, role: Role, message: MessageId) -> None:
        def give_fixed_reply(state: S, item: int) -> MessageId:
            return message

        self.verb_rules.append(VerbRuleEntry(verb, (role,), False, give_fixed_reply, message))

    def add_default_item(self, verb: int, role: Role, predicate: Predicate[S] | None = None, priority: int = 0) -> None:
        """Offer an item to `verb` typed alone, if `predicate` holds or, without one, if the item is reachable.

        The lowest `priority` with any candidate decides.
        """
        self.default_items.append((verb, priority, role, predicate))

    def register_intransitive_rule(self, verb: int) -> Decorator[IntransitiveRule[S]]:
        """Register the rule for `verb` typed alone, when it has no default item."""
        return lambda rule: self.intransitive_rules.setdefault(verb, rule)

    def register_unconditional_rule(self, verb: int) -> Decorator[IntransitiveRule[S]]:
        """Register the rule for a verb that ignores its item."""

        def register(rule: IntransitiveRule[S]) -> IntransitiveRule[S]:
            self.register_rule(verb)(wraps(rule)(lambda state, item: rule(state)))
            return self.register_intransitive_rule(verb)(rule)

        return register

    def register_answer_handler(self, question: str, *, is_rhetorical: bool = False) -> Decorator[AnswerHandler[S]]:
        """Saves hold the name `question`. After a rhetorical question, any line but yes is a command."""
        if is_rhetorical:
            self.rhetorical_questions.add(question)
        return lambda handler: self.answer_handlers.setdefault(question, handler)

    def register_travel_handler(self, routine: int) -> Decorator[TravelHandler[S]]:
        return lambda handler: self.travel_handlers.setdefault(routine, handler)

    def register_rewriter(self, first_word: str, *, is_exact: bool = False) -> Decorator[CommandRewriter[S]]:
        """An exact rewriter never matches a synonym of `first_word`."""
        return lambda rewriter: self.rewriters.setdefault((first_word, is_exact), rewriter)

    def register_item_describer(self, role: Role) -> Decorator[ItemDescriber[S]]:
        return lambda describer: self.item_describers.setdefault(role, describer)

    def register_hook[**P, R](
        self, hook: Hook[P, R], is_active: Predicate[S] | None = None
    ) -> Decorator[Callable[Concatenate[S, P], R]]:
        def register(handler: Callable[Concatenate[S, P], R]) -> Callable[Concatenate[S, P], R]:
            self.hook_handlers.append((hook, handler, is_active))
            return handler

        return register

    def replace_handler(self, original: Callable[..., Any]) -> Decorator[Callable[..., Any]]:
        """Register a handler that runs wherever, and whenever, another rule set's hook handler `original` would."""
        return lambda handler: self.replacements.setdefault(original, handler)

    def add_score_term(
        self, name: str, compute_points: Callable[[S], int], compute_maximum: Callable[[S], int] = lambda state: 0
    ) -> None:
        """A deduction has negative points and no maximum."""
        self.score_terms.append(ScoreTerm(name, compute_points, compute_maximum))

    def require_texts(self, role: Role | None, state_count: int, *messages: MessageId) -> None:
        """Declare for `advent check` the texts that a cave needs if it has `role`, or always if that is None."""
        self.required_texts[role] = state_count, messages

    # Declarations for the reports. Play never reads them; test_references.py and test_declarations.py keep them true.

    def declare_uses(
        self,
        *,
        subjects: tuple[Role, ...] = (),
        roles: tuple[Role, ...] = (),
        messages: tuple[MessageId, ...] = (),
        landmarks: tuple[str, ...] = (),
        spellings: tuple[str, ...] = (),
        withdrawn_messages: tuple[MessageId, ...] = (),
    ) -> None:
        """Declare what the handlers refer to, beyond what the other calls name.

        They do nothing in a cave that has none of `subjects`, if any are given. `withdrawn_messages` are those
        of the core or of another file that this file's overrides no longer print.
        """
        self.subjects, self.used_roles, self.used_messages, self.used_landmarks = subjects, roles, messages, landmarks
        self.spellings, self.withdrawn_messages = spellings, withdrawn_messages

    def declare_messages(self, role: Role, *messages: MessageId) -> None:
        """Declare that only a cave with `role` prints `messages`. `require_texts` implies the same."""
        self.role_messages.append((role, messages))

    def declare_room(self, locator: RoomLocator, purpose: str) -> None:
        """Declare a room that the handlers find through an item, not through a landmark."""
        self.used_rooms.append((purpose, locator))

    def declare_placement(
        self, role: Role, locator: RoomLocator | None, cause: str, *required_roles: Role, is_closing: bool = False
    ) -> None:
        """Declare that a handler moves an item: to the player's room, if `locator` is None."""
        self.placements.append((role, locator, cause, required_roles, is_closing))

    def declare_theft(self, select_items: Callable[[Cave], Iterable[int]], cause: str) -> None:
        """Declare that a handler may take these items to any room, once something else has moved them."""
        self.thefts.append((select_items, cause))

    def declare_removal(self, role: Role, cause: str, *required_roles: Role, is_closing: bool = False) -> None:
        self.declare_placement(role, lambda layout: [NOWHERE], cause, *required_roles, is_closing=is_closing)

    def declare_state(
        self, role: Role, states: ItemStates[S], cause: str, *required_roles: Role, is_closing: bool = False
    ) -> None:
        """Declare that a handler sets an item's state. `cause` is a short phrase, such as "wave the rod"."""
        self.state_changes.append((role, states, cause, required_roles, is_closing))
