"""The rules that a command triggers. Each kind precedes the edition's handler in the table that the turn consults."""

from collections.abc import Callable, Iterable, Sequence

import attrs

from advent.editions.woods import dispatch, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.cave_rule_execution import CompiledRule, is_nearby, run_first_match
from advent.editions.woods.constants import FIND, INVENTORY, MISSING, SAY
from advent.editions.woods.messages import MessageId
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import CommandRewriter, IntransitiveRule, VerbRule, WoodsTables
from advent.model.cave import Cave
from advent.model.cave_rules import ANY_OBJECT, NO_OBJECT, CommandTrigger
from advent.model.vocabulary import CODES_PER_KIND, WordKind

NOTHING_HAPPENS_TEXT = "Nothing happens."

type Entries = list[tuple[int, CompiledRule]]  # the item of each rule's trigger, in file order
type MotionHandler = Callable[[WoodsState], int | None]


class CommandRules:
    def __init__(self, cave: Cave, rules: Sequence[CompiledRule], builtin_verbs: range) -> None:
        self._verbs: dict[int, Entries] = {}
        self._motions: dict[int, Entries] = {}
        self._fallbacks: dict[int, MessageId] = {}  # by new verb
        for rule in rules:
            if not isinstance(trigger := rule.source.trigger, CommandTrigger):
                continue
            kind, number, item, _ = trigger
            if kind is WordKind.MESSAGE:  # it becomes a verb, so that it can take an object
                number += kind * CODES_PER_KIND
                self._fallbacks[number] = trigger.number
            elif kind is WordKind.VERB and number not in builtin_verbs:
                self._fallbacks[number] = cave.verb_defaults.get(number, msg.SILENCE)
            (self._motions if kind is WordKind.MOTION else self._verbs).setdefault(number, []).append((item, rule))

    def register_guards(self, rule_set: RuleSet[WoodsState]) -> None:
        for verb in self._verbs:
            rule_set.register_rule(verb, is_guard=True)(self._make_verb_guard(verb))
        rule_set.register_rule(MISSING, is_guard=True)(self._handle_absent_item)

    def extend_tables(self, tables: WoodsTables[WoodsState]) -> None:
        """Add the entries for which a RuleSet can only replace the edition's handler, not precede it."""
        default_replies = {verb: tables.cave.verb_defaults.get(verb, msg.SILENCE) for verb in self._verbs}
        tables.verbs = {**tables.verbs, **default_replies}
        tables.words = {
            key: attrs.evolve(word, kind=WordKind.VERB, number=word.code)
            if word.kind is WordKind.MESSAGE and word.code in self._verbs
            else word
            for key, word in tables.words.items()
        }
        intransitive_rules = {verb: self._make_intransitive_rule(verb, tables) for verb in self._verbs}
        tables.intransitive_rules = {**tables.intransitive_rules, **intransitive_rules}
        tables.default_items = {
            verb: groups for verb, groups in tables.default_items.items() if verb not in self._verbs
        }
        handlers = {motion: self._make_motion_handler(motion, tables) for motion in self._motions}
        tables.intercepted_motions = {**tables.intercepted_motions, **handlers}
        tables.rewriters = [
            (word, is_exact, self._restrict_rewriter(rewriter)) for word, is_exact, rewriter in tables.rewriters
        ]

    def _make_verb_guard(self, verb: int) -> VerbRule[WoodsState]:
        def run_verb_rules(state: WoodsState, item: int) -> MessageId | None:
            if verb == SAY:  # its item is always 0
                word = state.next_word or state.word
                item = word.number if word.kind is WordKind.OBJECT else NO_OBJECT
            # The edition also resolves items that have no location, such as a dwarf.
            is_present = verb not in (SAY, FIND, INVENTORY) or _is_present(state, item)
            if run_first_match(state, _select_rules(self._verbs[verb], item, is_present)):
                return msg.SILENCE
            return self._get_fallback(state, verb) if verb in self._fallbacks else None

        return run_verb_rules

    def _handle_absent_item(self, state: WoodsState, item: int) -> MessageId | None:
        word = state.next_word
        verb = word.number if word and word.kind is WordKind.VERB else state.pending_verb
        rules = _select_rules(self._verbs.get(verb, []), item, is_present=False)
        return msg.SILENCE if run_first_match(state, rules) else None

    def _make_intransitive_rule(self, verb: int, tables: WoodsTables[WoodsState]) -> IntransitiveRule[WoodsState]:
        rules = [rule for item, rule in self._verbs[verb] if item == NO_OBJECT]
        takes_object = len(rules) < len(self._verbs[verb])
        default_items = tables.default_items.get(verb, [])
        builtin_rule = tables.intransitive_rules.get(verb, dispatch.prompt_for_item)

        def run_intransitive_rules(state: WoodsState) -> MessageId | None:
            if run_first_match(state, rules):
                return msg.SILENCE
            if verb in self._fallbacks:
                return dispatch.prompt_for_item(state) if takes_object else self._get_fallback(state, verb)
            reply = dispatch.apply_to_default_item(state, verb, default_items)
            return builtin_rule(state) if reply is None else reply

        return run_intransitive_rules

    def _get_fallback(self, state: WoodsState, verb: int) -> MessageId:
        if reply := self._fallbacks[verb]:
            return reply
        return state.emit_text(state.tables.messages.get(msg.NOTHING_HAPPENS) or NOTHING_HAPPENS_TEXT)

    def _make_motion_handler(self, motion: int, tables: WoodsTables[WoodsState]) -> MotionHandler:
        builtin_handler = tables.intercepted_motions.get(motion)

        def run_motion_rules(state: WoodsState) -> int | None:
            word = state.next_word
            item = word.number if word and word.kind is WordKind.OBJECT else state.pending_item
            rules = _select_rules(self._motions[motion], item, _is_present(state, item), ignores_item=True)
            if run_first_match(state, rules):
                return None
            return builtin_handler(state) if builtin_handler else movement.leave_room(state, motion)

        return run_motion_rules

    def _restrict_rewriter(self, rewriter: CommandRewriter[WoodsState]) -> CommandRewriter[WoodsState]:
        """The edition drops ENTER before an object, which would hide a rule for ENTER BOAT."""

        def rewrite_unless_claimed(state: WoodsState) -> MessageId | None:
            first, second = state.word, state.next_word
            if first.kind is not WordKind.MOTION or not second or second.kind is not WordKind.OBJECT:
                return rewriter(state)
            rules = _select_rules(self._motions.get(first.number, []), second.number, _is_present(state, second.number))
            return None if any(rules) else rewriter(state)

        return rewrite_unless_claimed


def _is_present(state: WoodsState, item: int) -> bool:
    return item != NO_OBJECT and is_nearby(state, item)


def _select_rules(
    entries: Entries, item: int, is_present: bool, *, ignores_item: bool = False
) -> Iterable[CompiledRule]:
    """Yield the rules whose trigger accepts `item`. With `ignores_item`, those that have no object do too."""
    for expected, rule in entries:
        if expected == NO_OBJECT:
            if ignores_item:
                yield rule
        elif expected in (item, ANY_OBJECT) and (is_present or rule.source.accepts_absent_item(item)):
            yield rule
