"""The rule set of a cave with hours: HOURS, SUSPEND and the end of a demonstration game."""

from datetime import datetime

from advent.editions.woods import endgame, hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import HOURS, SUSPEND
from advent.editions.woods.messages import MessageId
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.verbs import meta
from advent.editions.woods350 import verbs
from advent.editions.woods350.hours.dialogue import Speaker
from advent.editions.woods350.hours.texts import WizardMessage, render_opening_hours
from advent.engine.fields import declare_attribute, declare_variable
from advent.model.cave_hours import CaveHours, decode_time, encode_time

NO_TIME = -1
TIMES = range(NO_TIME, encode_time(datetime.max) + 1)
RESUME_QUESTION = "resume"  # pending while the game is suspended; admission answers it
NO_DEMO_SUSPEND = 201  # in section 6


class HoursState(verbs.Woods350State, meta.MetaState):
    hours: CaveHours = declare_attribute()
    # Times are minutes since the epoch. With NO_TIME, the game plays as if the cave had no hours.
    time: int = declare_variable("hours.time", NO_TIME, valid_values=TIMES)
    suspension_time: int = declare_variable("hours.suspension_time", NO_TIME, valid_values=TIMES)
    needs_admission: bool = declare_variable("hours.needs_admission", False, in_state_key=True)
    is_demo: bool = declare_variable("hours.is_demo", False)
    dialogue: str = declare_variable("hours.dialogue", "", in_state_key=True)
    dialogue_time: int = declare_variable("hours.dialogue_time", NO_TIME, valid_values=TIMES)
    # The lines that the dialogue has accepted, each with its time.
    answers: tuple[tuple[str, int], ...] = declare_variable("hours.answers", (), in_state_key=True)
    new_settings: str = declare_variable("hours.new_settings", "")  # as TOML

    def create_speaker(self, time: int) -> Speaker:
        return Speaker(self, self.hours, decode_time(time))

    def emit_wizard_message(self, message: WizardMessage) -> None:
        self.emit_text(self.create_speaker(self.time).get_text(message))


def _is_demo(state: HoursState) -> bool:
    return state.is_demo


rules = RuleSet("hours", HoursState)


@rules.register_hook(hooks.ON_SETUP)
def bind_settings(state: HoursState) -> None:
    state.hours = state.tables.cave.hours or state.hours


@rules.register_intransitive_rule(HOURS)
def report_hours(state: HoursState) -> MessageId:
    if state.time == NO_TIME:
        return verbs.report_hours(state) or msg.SILENCE
    state.emit_wizard_message(WizardMessage.HOURS_HEADING)
    return state.emit_text(render_opening_hours(state.hours, decode_time(state.time).date()))


@rules.register_intransitive_rule(SUSPEND)
def offer_to_suspend(state: HoursState) -> MessageId:
    if state.is_demo:
        return state.emit_text(state.tables.messages.get(NO_DEMO_SUSPEND, "A demonstration cannot be suspended."))
    if state.time == NO_TIME:
        return meta.offer_to_suspend(state) or msg.SILENCE
    terms = state.tables.messages[meta.Message.SUSPEND_TERMS]
    state.emit_text(terms.replace(" 90 minutes", f"{state.hours.suspend_minutes:3} minutes"))
    return state.ask_question(meta.SUSPEND_QUESTION, meta.Message.ACCEPTABLE)


@rules.register_answer_handler(meta.SUSPEND_QUESTION)
def confirm_suspend(state: HoursState, is_yes: bool) -> None:
    meta.confirm_suspend(state, is_yes)
    if is_yes and state.time != NO_TIME:
        state.question, state.suspension_time, state.needs_admission = RESUME_QUESTION, state.time, True


@rules.register_answer_handler(RESUME_QUESTION)
def resume_play(state: HoursState, is_yes: bool) -> None:
    movement.pass_turn(state)


@rules.register_hook(hooks.BEFORE_COMMAND, _is_demo)
def cancel_pending_verb(state: HoursState) -> None:
    """The word after SAY alone skips ON_TICK, but must still end the demonstration."""
    if state.turn_count >= state.hours.demo_turns:
        state.pending_verb = 0


@rules.register_hook(hooks.ON_TICK, _is_demo)
def end_demo(state: HoursState) -> bool | None:
    if state.turn_count < state.hours.demo_turns:
        return None
    state.emit_wizard_message(WizardMessage.DEMO_OVER)
    endgame.end_game(state)
    return True
