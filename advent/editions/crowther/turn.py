"""One turn. An item that is typed before its verb is never checked to be present."""

from advent import a5
from advent.editions.common import tokenizer
from advent.editions.common.item_state import NO_SUCH_VERB_TEXT, WEST_COUNT_BEFORE_TIP
from advent.editions.crowther import constants, movement, verbs
from advent.editions.crowther import messages as msg
from advent.editions.crowther.state import CrowtherState, ParsedCommand
from advent.engine.rules import MAX_COMMAND_LENGTH, MAX_PARSE_CACHE_SIZE
from advent.model.vocabulary import WordKind

_MOTION, _OBJECT, _VERB = WordKind.MOTION, WordKind.OBJECT, WordKind.VERB


def process_command(state: CrowtherState, line: str) -> str:
    state.output_paragraphs = []
    first_key, second_key, state.echo_suffix = state.tables.parse_cache.get(line) or _parse_command(state, line)
    if state.offered_hint or not state.has_started:
        _handle_answer(state, is_yes=first_key not in ("N", "NO"))
    elif reply := _execute_command(state, first_key, second_key):
        state.emit_message(reply)
    if state.has_partial_command:
        state.has_partial_command = False
    else:
        state.pending_verb = state.pending_item = 0
    return "\n\n".join(state.output_paragraphs)


def _parse_command(state: CrowtherState, line: str) -> ParsedCommand:
    first_key, *rest = (key for key, _ in tokenizer.tokenize_line(line))
    echo_suffix = a5.make_lookup_key(line[a5.WORD_LENGTH : tokenizer.COLUMN_COUNT].upper())
    command = ParsedCommand(first_key, rest[0] if rest else None, echo_suffix)
    if len(line) < MAX_COMMAND_LENGTH and len(state.tables.parse_cache) < MAX_PARSE_CACHE_SIZE:
        state.tables.parse_cache[line] = command
    return command


def _handle_answer(state: CrowtherState, is_yes: bool) -> None:
    if state.has_started:
        state.emit_message(state.offered_hint if is_yes else msg.OK)
        state.offered_hint, state.has_partial_command = 0, is_yes
    else:
        state.has_started = True
        state.emit_message(msg.INSTRUCTIONS if is_yes else msg.SILENCE)
        movement.enter_room(state, constants.ROAD)


def _execute_command(state: CrowtherState, first_key: str, second_key: str | None) -> int:
    state.turn_count += 1
    if second_key is not None:
        state.second_word = second_key
    if first_key == "ENTER":
        if state.second_word in ("STREA", "WATER"):
            return msg.FEET_WET
        if second_key is not None:
            first_key, second_key, state.echo_suffix = second_key, None, ""
    if first_key == "WEST":
        state.west_count += 1
        if state.west_count == WEST_COUNT_BEFORE_TIP:
            state.emit_message(msg.TYPE_W)
    return _dispatch_word(state, first_key, second_key)


def _dispatch_word(state: CrowtherState, key: str, next_key: str | None) -> int:
    state.word = key
    word = state.tables.words.get(key)
    if word is None:
        return verbs.reject_unknown_word(state)
    if word.kind is _MOTION:
        return movement.apply_motion(state, word.number)
    if word.kind is _OBJECT:
        state.pending_item = word.number
    elif word.kind is not _VERB:
        return word.number
    elif word.number in verbs.VERBS:
        state.pending_verb, state.default_reply = word.number, verbs.VERBS[word.number].default_reply
    else:
        state.emit_text(NO_SUCH_VERB_TEXT.upper())
        return msg.SILENCE

    if next_key is not None:
        state.echo_suffix = ""
        return _dispatch_word(state, next_key, None)
    if word.kind is _OBJECT and not state.is_present(state.pending_item):
        return _report_missing_item(state)
    if not state.pending_verb:
        state.has_partial_command = True
        state.emit_text(msg.DO_WHAT_WITH.format(state.format_echo()))
        return msg.SILENCE
    if not state.pending_item and verbs.VERBS[state.pending_verb].needs_item:
        return verbs.prompt_for_item(state)
    return state.tables.verb_rules[state.pending_verb](state)


def _report_missing_item(state: CrowtherState) -> int:
    if state.pending_item == constants.GRATE and state.room in constants.NEAR_GRATE_OUTSIDE:
        return movement.apply_motion(state, constants.DEPRESSION)
    if state.pending_item == constants.GRATE and state.room in constants.NEAR_GRATE_INSIDE:
        return movement.apply_motion(state, constants.ENTRANCE)
    state.emit_text(msg.SEE_NO.format(state.format_echo()))
    return msg.SILENCE
