"""A long game costs points, and so does each SUSPEND."""

from advent.editions.woods import hooks
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import RESUME
from advent.editions.woods.messages import MessageId
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import meta
from advent.engine.fields import declare_attribute, declare_variable
from advent.model.cave import Penalty

SUSPEND_COST = 5
RESUME_QUESTION = "resume"


class Message:
    NOW_WITHOUT_SUSPENDING = 143
    TOOK_SO_LONG = 242
    HOW_TO_RESUME = 266
    ABANDON_THIS_GAME = 268


class PenaltyState(meta.MetaState):
    penalties_by_turn: dict[int, Penalty] = declare_attribute()
    turn_penalty: int = declare_variable("penalties.turns", 0)
    save_penalty: int = declare_variable("penalties.saves", 0)


rules = RuleSet("penalties", PenaltyState, Message)
rules.add_score_term("penalties", lambda state: -state.turn_penalty - state.save_penalty)
rules.declare_uses(messages=(msg.OK, meta.Message.ACCEPTABLE), landmarks=("start",))


@rules.register_hook(hooks.ON_SETUP)
def index_penalties(state: PenaltyState) -> None:
    """Woods waits for each penalty in turn, so one that is out of order disables the rest."""
    state.penalties_by_turn = {}
    for penalty in state.tables.cave.penalties:
        if penalty.turns < max(state.penalties_by_turn, default=0):
            break
        state.penalties_by_turn[penalty.turns + 1] = penalty


@rules.register_hook(hooks.BEFORE_COMMAND)
def apply_turn_penalty(state: PenaltyState) -> None:
    if penalty := state.penalties_by_turn.get(state.turn_count):
        state.turn_penalty += penalty.points
        state.emit_text(state.tables.compile_text(penalty.text))


@rules.register_hook(hooks.BEFORE_FINAL_SCORE)
def explain_penalties(state: PenaltyState, score: int, max_score: int) -> None:
    for points, message in (
        (state.turn_penalty, Message.TOOK_SO_LONG),
        (state.save_penalty, Message.NOW_WITHOUT_SUSPENDING),
    ):
        if points and score + points + 1 >= max_score:
            state.emit_message(message)


@rules.register_answer_handler(meta.SUSPEND_QUESTION)
def confirm_paid_suspend(state: PenaltyState, is_yes: bool) -> None:
    meta.confirm_suspend(state, is_yes)
    if is_yes:
        state.save_penalty += SUSPEND_COST
        state.emit_message(Message.HOW_TO_RESUME)


@rules.register_intransitive_rule(RESUME)
def offer_to_resume(state: WoodsState) -> MessageId:
    start = state.landmarks.start
    if state.room == start and state.visit_counts[start] == 1:
        state.request = "restore"
        return msg.SILENCE
    state.emit_message(Message.ABANDON_THIS_GAME)
    return state.ask_question(RESUME_QUESTION, meta.Message.ACCEPTABLE)


@rules.register_answer_handler(RESUME_QUESTION)
def confirm_resume(state: WoodsState, is_yes: bool) -> None:
    state.emit_message(msg.OK)
    if is_yes:
        state.request = "restore"
