"""Crowther's sixteen verbs. Each acts on `state.pending_item`, and returns its reply."""

from collections.abc import Callable
from typing import NamedTuple

from advent import a5
from advent.editions.crowther import constants, dwarves, movement
from advent.editions.crowther import messages as msg
from advent.editions.crowther.constants import BIRD, CAGE, FISSURE, FOOD, GRATE, KEYS, KNIFE, LAMP, ROD, SNAKE, WATER
from advent.editions.crowther.state import CrowtherState
from advent.model.cave import MOVABLE
from advent.model.travel import CARRIED, NOWHERE

INITIAL, CHANGED = 0, 1
UNKNOWN_WORD_COUNT_BEFORE_HINT = 3
USUAL_REJECTION_PERCENT = 80


def prompt_for_item(state: CrowtherState) -> int:
    state.has_partial_command = True
    indent = " " * (len(state.format_echo()) == a5.WORD_LENGTH)
    state.emit_text(indent + msg.VERB_WHAT.format(state.format_echo()))
    return msg.SILENCE


def take_item(state: CrowtherState) -> int:
    items = state.room_items[state.room]
    if not state.pending_item and (len(items) != 1 or True in state.dwarves_following):
        return prompt_for_item(state)
    item = state.pending_item or items[0]
    if item == KNIFE:
        return msg.OK
    if state.item_locations[item] != state.room:
        return state.default_reply
    if state.second_locations[item] != MOVABLE:
        return msg.CANNOT_BE_SERIOUS
    if item == BIRD and state.is_carrying(ROD):
        return msg.BIRD_AFRAID
    if item == BIRD and not state.is_present(CAGE):
        return msg.BIRD_NEEDS_CAGE
    state.move_item(item, CARRIED)
    return msg.OK


def drop_item(state: CrowtherState) -> int:
    if state.pending_item == KNIFE:
        return msg.OK
    if not state.is_carrying(state.pending_item):
        return state.default_reply
    state.move_item(state.pending_item, state.room)
    if (
        state.pending_item == BIRD
        and state.room == constants.HALL_OF_MOUNTAIN_KING
        and state.item_states[SNAKE] == INITIAL
    ):
        state.item_states[SNAKE] = CHANGED
        return msg.SNAKE_DRIVEN_OFF
    return msg.OK


def turn_lock(state: CrowtherState) -> int:
    if not state.pending_item and state.room not in (constants.ABOVE_GRATE, constants.BELOW_GRATE):
        return msg.NO_LOCK_HERE
    if not state.is_present(KEYS):
        return state.default_reply
    if state.pending_item and state.pending_item != GRATE:
        return {CAGE: msg.HAS_NO_LOCK, KEYS: msg.CANNOT_UNLOCK_KEYS}.get(state.pending_item, msg.CANNOT_LOCK)
    was_open, is_opening = state.item_states[GRATE] != INITIAL, state.pending_verb == constants.UNLOCK
    state.item_states[GRATE] = state.item_states[constants.GRATE_FROM_BELOW] = CHANGED if is_opening else INITIAL
    if is_opening:
        return msg.ALREADY_UNLOCKED if was_open else msg.GRATE_UNLOCKED
    return msg.GRATE_LOCKED if was_open else msg.ALREADY_LOCKED


def light_lamp(state: CrowtherState) -> int:
    if not state.is_present(LAMP):
        return state.default_reply
    state.item_states[LAMP], state.was_dark = CHANGED, False
    return msg.LAMP_ON


def extinguish_lamp(state: CrowtherState) -> int:
    if not state.is_present(LAMP):
        return state.default_reply
    state.item_states[LAMP] = INITIAL
    return msg.LAMP_OFF


def strike_item(state: CrowtherState) -> int:
    if state.pending_item != FISSURE:
        return state.default_reply
    state.item_states[FISSURE] = CHANGED
    state.output_paragraphs += movement.list_item_texts(state)
    return msg.SILENCE


def attack_item(state: CrowtherState) -> int:
    if True in state.dwarves_following:
        dwarves.attack_dwarf(state)
        return movement.apply_motion(state, constants.NULL)
    if not state.pending_item:
        return prompt_for_item(state)
    if state.pending_item == SNAKE:
        return state.default_reply
    if state.pending_item != BIRD or not state.is_present(BIRD):
        return msg.NOTHING_TO_ATTACK
    state.emit_message(msg.BIRD_KILLED)
    state.move_item(BIRD, NOWHERE)
    return msg.OK


def _consume_item(state: CrowtherState, item: int) -> bool:
    if state.pending_item != item or not state.is_present(item) or state.item_states[item] != INITIAL:
        return False
    state.item_states[item] = CHANGED
    return True


def eat_item(state: CrowtherState) -> int:
    return msg.EATEN if _consume_item(state, FOOD) else state.default_reply


def drink_item(state: CrowtherState) -> int:
    return msg.BOTTLE_DRAINED if _consume_item(state, WATER) else state.default_reply


def pour_item(state: CrowtherState) -> int:
    state.item_states[WATER] = CHANGED
    return state.default_reply if state.pending_item == WATER else msg.CANNOT_POUR


def rub_item(state: CrowtherState) -> int:
    return state.default_reply if state.pending_item == LAMP else msg.PECULIAR


def reject_unknown_word(state: CrowtherState) -> int:
    """This overwrites a pending verb's default reply. The third since the last description may offer a hint."""
    first_draw, second_draw = (state.rng.draw_percent_chance(USUAL_REJECTION_PERCENT) for _ in range(2))
    state.default_reply = msg.DONT_UNDERSTAND if not second_draw else msg.UNKNOWN_WORD if first_draw else msg.WHAT
    state.emit_message(state.default_reply)
    state.has_partial_command = True
    state.unknown_word_count += 1
    if state.unknown_word_count != UNKNOWN_WORD_COUNT_BEFORE_HINT:
        return msg.SILENCE
    question, state.offered_hint = _select_hint(state)
    return question


def _select_hint(state: CrowtherState) -> tuple[int, int]:
    """Return the message to print now, and the one that a yes prints."""
    room = state.room
    if room == state.item_locations[BIRD] == constants.BIRD_CHAMBER and state.is_carrying(ROD):
        return msg.CATCHING_BIRD, msg.BIRD_HINT
    if room == constants.HALL_OF_MOUNTAIN_KING and state.item_states[SNAKE] == INITIAL and not state.is_carrying(BIRD):
        return msg.FIGHTING_SNAKE, msg.SNAKE_HINT
    if room == constants.ABOVE_GRATE and state.item_states[GRATE] == INITIAL:
        return msg.GETTING_IN, msg.GRATE_HINT
    return msg.SAY_STRIKE if state.pending_item == ROD and state.is_present(ROD) else msg.SILENCE, msg.SILENCE


def refuse_verb(state: CrowtherState) -> int:
    return state.default_reply


def do_nothing(state: CrowtherState) -> int:
    return msg.OK


class Verb(NamedTuple):
    rule: Callable[[CrowtherState], int]
    default_reply: int
    needs_item: bool = False


VERBS = {
    constants.TAKE: Verb(take_item, msg.ALREADY_CARRYING),
    constants.DROP: Verb(drop_item, msg.NOT_CARRYING, needs_item=True),
    constants.DUMMY: Verb(reject_unknown_word, msg.SILENCE, needs_item=True),
    constants.UNLOCK: Verb(turn_lock, msg.NO_KEYS),
    constants.NOTHING: Verb(do_nothing, msg.SILENCE),
    constants.LOCK: Verb(turn_lock, msg.NO_KEYS),
    constants.LIGHT: Verb(light_lamp, msg.NO_LIGHT),
    constants.EXTINGUISH: Verb(extinguish_lamp, msg.NO_LIGHT),
    constants.STRIKE: Verb(strike_item, msg.NOTHING_HAPPENS, needs_item=True),
    constants.CALM: Verb(refuse_verb, msg.NOTHING_HAPPENS, needs_item=True),
    constants.WALK: Verb(refuse_verb, msg.WHERE),
    constants.ATTACK: Verb(attack_item, msg.SNAKE_TOO_DANGEROUS),
    constants.POUR: Verb(pour_item, msg.GROUND_WET, needs_item=True),
    constants.EAT: Verb(eat_item, msg.NOTHING_TO_EAT, needs_item=True),
    constants.DRINK: Verb(drink_item, msg.NOTHING_TO_DRINK, needs_item=True),
    constants.RUB: Verb(rub_item, msg.RUBBING_LAMP, needs_item=True),
}
