"""The 440's questions, which read raw columns: the opening, yes or no, and the room to which a wizard flies."""

from advent.editions.lupi440.checksum import ChecksumState
from advent.editions.lupi440.constants import FLY
from advent.editions.woods import hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.messages import MessageId
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import BEFORE_FIRST_ROOM, WoodsState
from advent.editions.woods.verbs import meta
from advent.engine.fields import declare_attribute, declare_variable
from advent.model.travel import NOWHERE

CONTINUATION_QUESTION, DESTINATION_QUESTION = "continuation", "destination"
ROOM_COLUMN_COUNT = 3

_YES, _NO, _INVALID_ANSWER = "Y", "N", "?"


class Message:
    ONLY_WIZARDS = 234
    ENTER_ROOM_NUMBER = 235
    IS_CONTINUATION = 273
    INITIALIZING = "initializing"


class DialogueState(ChecksumState):
    is_wizard: bool = declare_variable("player.is_wizard", False)
    flight_destination: int = declare_attribute(NOWHERE)  # read from the current line


rules = RuleSet("dialogue", DialogueState, Message)
rules.declare_uses(messages=(msg.OK, msg.WELCOME), landmarks=("start",))


def ask_about_continuation(state: WoodsState) -> None:
    state.emit_message(Message.INITIALIZING)
    state.ask_question(CONTINUATION_QUESTION, Message.IS_CONTINUATION)


@rules.register_answer_handler(CONTINUATION_QUESTION)
def open_game(state: DialogueState, is_yes: bool) -> None:
    """After yes, a new game starts only if the front end has no save to restore."""
    if is_yes:
        state.emit_message(msg.OK)
        state.request = "restore"
    state.room = BEFORE_FIRST_ROOM  # the opening draw reads it
    state.update_checksum()
    state.run_hook(hooks.ON_NEW_GAME)
    state.move_player(state.landmarks.start)
    state.ask_question(meta.INSTRUCTIONS_QUESTION, msg.WELCOME)


def translate_answer(state: DialogueState, line: str) -> str:
    """Return the line that means to the shared parser what `line` means to the pending question."""
    if state.question in state.tables.rhetorical_questions:
        return _YES if any(key.startswith(_YES) for key, _ in state.tables.tokenize_line(line)[:1]) else line
    if state.question != DESTINATION_QUESTION:
        return answer if (answer := line[:1].upper()) in (_YES, _NO) else _INVALID_ANSWER
    digits = line[:ROOM_COLUMN_COUNT].partition(",")[0].replace(" ", "").removeprefix("+") or "0"
    if not digits.isdecimal() or (int(digits) != NOWHERE and int(digits) not in state.tables.cave.rooms):
        return _INVALID_ANSWER
    state.flight_destination = int(digits)
    return _YES


def detect_wizard(state: DialogueState, first_line: str) -> None:
    state.is_wizard = [key[0] for key, _ in state.tables.tokenize_line(first_line)] == ["M", "M"]


@rules.register_intransitive_rule(FLY)
def ask_for_destination(state: DialogueState) -> MessageId:
    if not state.is_wizard:
        return Message.ONLY_WIZARDS
    return state.ask_question(DESTINATION_QUESTION, Message.ENTER_ROOM_NUMBER)


@rules.register_answer_handler(DESTINATION_QUESTION)
def fly_to_destination(state: DialogueState, is_yes: bool) -> None:
    destination, state.flight_destination = state.flight_destination, NOWHERE
    movement.enter_room(state, destination)
