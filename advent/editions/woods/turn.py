"""One turn: parse a line, let time pass, act, and prepare for the next."""

from advent.editions.woods import dispatch, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import SAY
from advent.editions.woods.messages import MessageId
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import CommandRewriter, ParsedCommand, ParsedWord
from advent.engine.rules import MAX_COMMAND_LENGTH, MAX_PARSE_CACHE_SIZE

type Rewriter = CommandRewriter[WoodsState] | None
type Command = ParsedCommand[WoodsState]

_ANSWERS = {"Y": True, "YES": True, "N": False, "NO": False}


def process_command(state: WoodsState, line: str) -> str:
    """Apply one line of input to `state`, and return the reply."""
    state.output_paragraphs = []
    command = state.tables.parse_cache.get(line)
    if command is None:
        command = _parse_command(state, line)
        if command is None:
            return "\n\n".join(state.output_paragraphs)

    if not state.question or not _handle_answer(state, command[0]):
        reply = _execute_command(state, command)
        if reply:
            state.emit_message(reply)

    if not state.question and not state.is_over:  # prepare the next prompt
        if state.has_partial_command:
            state.has_partial_command = False
        else:
            state.previous_item = state.pending_item
            state.pending_item = 0
            state.pending_verb = 0
        for asks_question in state.hooks.before_prompt:
            if asks_question(state):
                break
        else:
            state.was_dark = state.is_dark()
            state.rng.discard_draw()
    return "\n\n".join(state.output_paragraphs)


def _parse_command(state: WoodsState, line: str) -> Command | None:
    """Return the command of a line of one or two words, and cache it. Return None for any other line."""
    tables = state.tables
    tokens = tables.tokenize_line(line[:MAX_COMMAND_LENGTH])
    if not tokens:
        return None
    if len(tokens) > 2:
        state.reject_long_command()
        return None
    first = dispatch.look_up_word(state, tokens[0])
    second = dispatch.look_up_word(state, tokens[1]) if len(tokens) == 2 else None
    rewriter = _find_rewriter(state, first)
    plain_motion = 0 if rewriter else dispatch.get_plain_motion(state, first)
    command = first, second, rewriter, plain_motion
    if len(line) < MAX_COMMAND_LENGTH and len(tables.parse_cache) < MAX_PARSE_CACHE_SIZE:
        tables.parse_cache[line] = command
    return command


def _find_rewriter(state: WoodsState, word: ParsedWord) -> Rewriter:
    for spelling, is_exact, rewriter in state.tables.rewriters:
        if word.key == spelling or (not is_exact and state.matches_word(word, spelling)):
            return rewriter
    return None


def _handle_answer(state: WoodsState, word: ParsedWord) -> bool:
    """Return False if the line is a command instead."""
    question, is_yes = state.question, _ANSWERS.get(word.key)
    if not is_yes and question in state.tables.rhetorical_questions:
        state.question = ""
        return False
    if is_yes is None:
        state.emit_message(msg.ANSWER_THE_QUESTION)
        state.emit_message(state.question_message)
    else:
        state.question = ""
        state.tables.answer_handlers[question](state, is_yes)
    return True


def _execute_command(state: WoodsState, command: Command) -> MessageId:
    first, second, rewriter, plain_motion = command
    state.turn_count += 1
    for handler in state.hooks.before_command:
        handler(state)

    if state.pending_verb == SAY:
        if not second:  # the word after SAY alone takes no time
            state.word, state.next_word = first, None
            return dispatch.apply_verb(state, SAY, 0)
        state.pending_verb = 0

    for handler in state.hooks.on_tick:
        is_cancelled = handler(state)
        if is_cancelled is not None:
            if is_cancelled:
                return msg.SILENCE
            break

    if plain_motion:  # most commands
        return movement.enter_room(state, movement.leave_room(state, plain_motion))
    if rewriter:
        state.word, state.next_word = first, second
        if (reply := rewriter(state)) is not None:
            return reply
        first, second = state.word, state.next_word
    return dispatch.dispatch_word(state, first, second)
