"""The rules of a cave with hours. A dialogue receives each line until it ends; the game receives the others."""

from collections.abc import Callable
from datetime import datetime
from typing import cast

import attrs

from advent.editions.common.tokenizer import tokenize_line
from advent.editions.woods import turn
from advent.editions.woods.rules import WoodsRules
from advent.editions.woods.state import WoodsState
from advent.editions.woods.variant import WoodsVariant
from advent.editions.woods350.hours import commands
from advent.editions.woods350.hours.admission import Admission, admit_new_player, admit_returning_player
from advent.editions.woods350.hours.commands import NO_TIME, RESUME_QUESTION, TIMES, HoursState
from advent.editions.woods350.hours.dialogue import Dialogue, Speaker
from advent.editions.woods350.hours.maintenance import run_maintenance
from advent.engine.fields import validate_value
from advent.engine.instrumentation import Instrumentation
from advent.engine.rules import MAX_COMMAND_LENGTH, Clock
from advent.fileio import replace_control_characters
from advent.formats.hours_config import render_hours
from advent.model.cave import Cave
from advent.model.cave_hours import decode_time, encode_time

START, RESUME, MAINTENANCE = "start", "resume", "maintenance"  # saves hold these names
MAGIC_MODE = "MAGIC MODE"


class HoursClock(Clock[HoursState]):
    def get_time(self, state: HoursState) -> datetime | None:
        return None if state.time == NO_TIME else decode_time(state.time)

    def set_time(self, state: HoursState, time: datetime) -> None:
        state.time = encode_time(time)

    def begin_session(self, state: HoursState) -> None:
        if state.dialogue == RESUME:  # its decision was made at an earlier time
            state.dialogue = ""
            state.answers = ()
        elif not (state.is_over or state.is_demo or state.dialogue):
            state.needs_admission |= state.hours.is_prime_time(decode_time(state.time))

    def is_suspended(self, state: HoursState) -> bool:
        return state.needs_admission and not state.dialogue

    def get_new_settings(self, state: HoursState) -> str:
        return state.new_settings


class HoursRules(WoodsRules):
    """The 350 with the rule set of the hours, which makes each state a HoursState."""

    clock = cast("Clock[WoodsState]", HoursClock())

    def __init__(self, variant: WoodsVariant, cave: Cave, instrumentation: Instrumentation) -> None:
        super().__init__(attrs.evolve(variant, rule_sets=(commands.rules, *variant.rule_sets)), cave, instrumentation)

    def run_opening(self, state: WoodsState) -> str:
        assert isinstance(state, HoursState)
        opening = super().run_opening(state)
        return opening if state.time == NO_TIME else _begin_dialogue(state, START)

    @staticmethod
    def process_command(state: WoodsState, line: str) -> str:
        assert isinstance(state, HoursState)
        if state.time != NO_TIME:
            if state.dialogue:
                return _run_dialogue(state, replace_control_characters(line[:MAX_COMMAND_LENGTH]).rstrip())
            if state.needs_admission:
                return _begin_dialogue(state, RESUME)
            if not state.turn_count and not state.question and tokenize_line(line) == tokenize_line(MAGIC_MODE):
                return _begin_dialogue(state, MAINTENANCE)
        return turn.process_command(state, line)

    def has_pending_question(self, state: WoodsState) -> bool:
        assert isinstance(state, HoursState)
        return bool(state.dialogue or (state.question and not state.needs_admission))

    def restore_state(self, state: WoodsState) -> None:
        assert isinstance(state, HoursState)
        validate_value("hours.dialogue", state.dialogue, {"", *_DIALOGUES})
        for _, time in state.answers:
            validate_value("a time in hours.answers", time, TIMES)
        super().restore_state(state)


def _start_game(state: HoursState, speaker: Speaker) -> Dialogue[None]:
    admission = yield from admit_new_player(speaker)
    if admission is Admission.REFUSED:
        state.is_over, state.question = True, ""
        return
    state.is_demo = admission is Admission.DEMO
    state.refresh_hooks()
    speaker.emit_message(state.hours.message_of_the_day)
    speaker.emit_message(state.tables.messages.get(state.question_message, ""))


def _resume_game(state: HoursState, speaker: Speaker) -> Dialogue[None]:
    """A refusal leaves the game suspended, not over, so that its save is kept."""
    suspension_time = None if state.suspension_time == NO_TIME else decode_time(state.suspension_time)
    if not (yield from admit_returning_player(speaker, suspension_time)):
        return
    state.needs_admission, state.suspension_time = False, NO_TIME
    if state.question == RESUME_QUESTION:
        speaker.emit_message(turn.process_command(state, "yes"))
    elif state.question:
        speaker.emit_message(state.tables.messages.get(state.question_message, ""))
    else:
        speaker.emit_message(WoodsRules.describe_room(state))


def _maintain_cave(state: HoursState, speaker: Speaker) -> Dialogue[None]:
    if hours := (yield from run_maintenance(speaker)):
        state.is_over, state.new_settings = True, render_hours(hours)
    else:  # as in the original, the two words are then an ordinary command
        speaker.emit_message(turn.process_command(state, MAGIC_MODE))


# Each changes the state only after its last prompt, because everything before that runs again for each line.
_DIALOGUES: dict[str, Callable[[HoursState, Speaker], Dialogue[None]]] = {
    START: _start_game,
    RESUME: _resume_game,
    MAINTENANCE: _maintain_cave,
}


def _begin_dialogue(state: HoursState, name: str) -> str:
    state.dialogue, state.dialogue_time = name, state.time
    return _run_dialogue(state, None)


def _run_dialogue(state: HoursState, new_line: str | None) -> str:
    """Replay the stored answers and then `new_line`, and return what the dialogue prints after the last."""
    speaker = state.create_speaker(state.dialogue_time)
    dialogue = _DIALOGUES[state.dialogue](state, speaker)
    answers = state.answers if new_line is None else (*state.answers, (new_line, state.time))
    try:
        prompt = next(dialogue)
        for index, (line, time) in enumerate(answers):
            if (error := prompt.find_error(line)) is not None:
                state.answers = answers[:index]
                return error
            speaker.time, speaker.paragraphs = decode_time(time), []
            prompt = dialogue.send(line)
        state.answers = answers
        speaker.emit_message(prompt.text)
    except StopIteration:
        state.dialogue, state.dialogue_time, state.answers = "", NO_TIME, ()
    return "\n\n".join(filter(None, speaker.paragraphs))
