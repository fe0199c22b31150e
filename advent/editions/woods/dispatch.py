"""From words to rules. A motion acts at once; a verb and an item wait for each other, in either order."""

from advent import a5
from advent.editions.common.tokenizer import Token
from advent.editions.woods import messages as msg
from advent.editions.woods import movement
from advent.editions.woods.constants import FIND, INVENTORY, MISSING, SAY
from advent.editions.woods.messages import MessageId
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import ANY_ITEM, ParsedWord, Predicate
from advent.model.vocabulary import WordKind

_WEST = "WEST"
_MOTION, _OBJECT, _VERB = WordKind.MOTION, WordKind.OBJECT, WordKind.VERB


def look_up_word(state: WoodsState, token: Token) -> ParsedWord:
    key, echo = token
    entry = state.tables.words.get(key)
    return ParsedWord(key, echo, entry.kind, entry.number) if entry else ParsedWord(key, echo)


def substitute_word(state: WoodsState, word: ParsedWord, spelling: str) -> ParsedWord:
    """Return `word` with its first five letters overwritten by `spelling`."""
    return look_up_word(state, (a5.make_lookup_key(spelling), spelling + word.echo[a5.WORD_LENGTH :]))


def get_plain_motion(state: WoodsState, word: ParsedWord) -> int:
    """Return the motion of a word that `dispatch_word` would only pass to the travel table, or else 0."""
    is_plain = word.kind is _MOTION and word.key != _WEST and word.number not in state.tables.intercepted_motions
    return word.number if is_plain else 0


def dispatch_word(state: WoodsState, word: ParsedWord, next_word: ParsedWord | None = None) -> MessageId:
    state.word, state.next_word = word, next_word
    if word.key == _WEST:
        state.count_west()
    if word.kind is _MOTION:
        return movement.apply_motion(state, word.number)
    if word.kind is _VERB:
        return _dispatch_verb(state, word.number)
    if word.kind is _OBJECT:
        item = word.number
        is_here = state.is_reachable(item) or state.second_locations[item] == state.room
        return resolve_item(state, item) if is_here else apply_verb(state, MISSING, item)
    if word.kind is not None:
        return word.number
    if (resolved_word := state.resolve_unknown_word(word)).kind is not None:
        return dispatch_word(state, resolved_word, next_word)
    state.has_partial_command = True
    return state.reject_unknown_word(word)


def _dispatch_verb(state: WoodsState, verb: int) -> MessageId:
    default_reply = state.tables.verbs.get(verb)
    if default_reply is None:
        return msg.NO_SUCH_VERB
    state.pending_verb = verb
    state.default_reply = default_reply
    if verb == SAY:  # it takes any word, not an item
        state.pending_item = 0
        return apply_verb(state, SAY, 0) if state.next_word else prompt_for_item(state)
    if word := state.next_word:
        if word.kind is _OBJECT and state.is_reachable(word.number):  # the usual case skips two calls
            state.word, state.next_word = word, None
            return apply_verb(state, verb, word.number)
        return dispatch_word(state, word)
    return apply_verb(state, verb, state.pending_item) if state.pending_item else apply_intransitive_verb(state, verb)


def resolve_item(state: WoodsState, item: int) -> MessageId:
    """Take the current word to mean `item`, and continue with the command."""
    state.pending_item = item
    if state.next_word:
        return dispatch_word(state, state.next_word)
    if state.pending_verb:
        return apply_verb(state, state.pending_verb, item)
    return state.prompt_for_verb(item)


def report_missing_item(state: WoodsState, item: int) -> MessageId:
    if state.pending_verb in (FIND, INVENTORY) and not state.next_word:
        return resolve_item(state, item)
    return state.emit_template(msg.SEE_NO, state.word.echo)


def apply_verb(state: WoodsState, verb: int, item: int) -> MessageId:
    state.pending_item = item
    rules = state.tables.verb_rules[verb]
    for rule in rules[item if item in rules else ANY_ITEM]:
        if (reply := rule(state, item)) is not None:
            return reply
    return state.default_reply


def apply_intransitive_verb(state: WoodsState, verb: int) -> MessageId:
    """A verb typed alone applies to its default item, if exactly one qualifies."""
    groups = state.tables.default_items.get(verb)
    if not groups or (reply := apply_to_default_item(state, verb, groups)) is None:
        reply = state.tables.intransitive_rules.get(verb, prompt_for_item)(state)
    return state.default_reply if reply is None else reply


def apply_to_default_item(
    state: WoodsState, verb: int, groups: list[list[tuple[int, Predicate[WoodsState] | None]]]
) -> MessageId | None:
    """Return None if no item in `groups` qualifies."""
    for candidates in groups:
        items = [item for item, applies in candidates if (applies(state) if applies else state.is_reachable(item))]
        if items:
            return apply_verb(state, verb, items[0]) if len(items) == 1 else prompt_for_item(state)
    return None


def prompt_for_item(state: WoodsState) -> MessageId:
    state.pending_item, state.has_partial_command = 0, True
    return state.emit_template(msg.VERB_WHAT, state.word.echo)
