"""Moving and describing. Every motion word counts as a move, and risks a fall in the dark."""

from advent.editions.common.item_state import LOOK_APOLOGY_COUNT
from advent.editions.common.limits import MAX_FORCED_MOVE_COUNT
from advent.editions.crowther import constants, dwarves
from advent.editions.crowther import messages as msg
from advent.editions.crowther.constants import LAMP, NUGGET, STEPS_DOWN, STEPS_UP
from advent.editions.crowther.state import CrowtherState
from advent.model.travel import ANY_MOTION, NOWHERE, DestinationKind, find_matching_step

PIT_PERCENT = 25
VOICE_PERCENT = 25
LONG_DESCRIPTION_INTERVAL = 5

_ROOM, _MESSAGE = DestinationKind.ROOM, DestinationKind.MESSAGE
MAGIC_REFUSALS = {constants.XYZZY: msg.NOTHING_HAPPENS, constants.CRAWL: msg.WHICH_WAY}
REFUSALS = {
    **dict.fromkeys(constants.DIRECTIONS, msg.NO_WAY),
    **dict.fromkeys(constants.RELATIVE_DIRECTIONS, msg.UNSURE_OF_FACING),
    **dict.fromkeys(constants.IN_AND_OUT, msg.IN_FROM_OUT),
}


def apply_motion(state: CrowtherState, motion: int) -> int:
    """A forced room moves the player on by the same `motion`."""
    if state.was_dark and state.rng.draw_percent_chance(PIT_PERCENT):
        state.is_over = True
        return msg.FELL_IN_PIT
    for _ in range(MAX_FORCED_MOVE_COUNT):
        destination = _resolve_destination(state, motion)
        if state.is_over or not enter_room(state, destination):
            break
    return msg.SILENCE


def _resolve_destination(state: CrowtherState, motion: int) -> int:
    room, exits = state.room, state.tables.rooms[state.room].exits
    if not exits:
        return _refuse_move(state, msg.DONT_UNDERSTAND)
    if motion == constants.LOOK:
        state.look_count += 1
        state.visit_counts[room] = 0
        return _refuse_move(state, msg.NO_MORE_DETAIL if state.look_count <= LOOK_APOLOGY_COUNT else msg.SILENCE)
    if motion == constants.CAVE:
        return _refuse_move(state, msg.CAVE_IS_DOWNSTREAM if room < constants.ABOVE_GRATE else msg.NEED_DETAIL)
    previous_room, state.previous_room = state.previous_room, room
    if motion == constants.BACK:
        return previous_room or room
    step = find_matching_step(exits.get(motion) or exits.get(ANY_MOTION), state)
    if step is None:
        is_taking = state.pending_verb == constants.TAKE
        refusal = msg.CANNOT_FIND if is_taking else REFUSALS.get(motion, msg.CANNOT_APPLY)
        return _refuse_move(state, MAGIC_REFUSALS.get(motion, refusal))
    rule = step.rule
    if rule.destination_kind is _ROOM:
        if rule.message:
            state.emit_message(rule.message)
        return rule.destination
    if rule.destination_kind is _MESSAGE:
        return _refuse_move(state, rule.destination)
    state.is_over = rule.destination == constants.SUDDEN_END
    return _refuse_move(state, msg.SILENCE if state.is_over else msg.NO_WAY)


def _refuse_move(state: CrowtherState, message: int) -> int:
    state.emit_message(message)
    return state.room


def enter_room(state: CrowtherState, room: int) -> bool:
    """Return whether the room is forced, so that the player must move on."""
    if True in state.dwarves_following and dwarves.check_dwarf_block(state, room):
        room = state.room
    state.room = room
    dwarves.update_dwarves(state)
    if state.is_over:
        return False
    long_description, short_description, exits, is_lit, is_forced = state.tables.rooms[room]
    if text := short_description if state.visit_counts[room] else long_description:
        state.output_paragraphs.append(text)
    if is_forced or room == NOWHERE:
        state.is_over = not exits  # as after the broken neck
        return not state.is_over
    state.described_rooms |= 1 << room
    if room == constants.Y2 and state.rng.draw_strict_percent_chance(VOICE_PERCENT):
        state.emit_message(msg.HOLLOW_VOICE)
    state.unknown_word_count = 0
    state.visit_counts[room] = (state.visit_counts[room] + 1) % LONG_DESCRIPTION_INTERVAL
    state.was_dark = not is_lit and not (state.item_states[LAMP] and state.is_present(LAMP))
    if state.was_dark:
        state.emit_message(msg.PITCH_DARK)
    if state.room_items[room]:
        state.output_paragraphs += list_item_texts(state)
    return False


def list_item_texts(state: CrowtherState) -> list[str]:
    hidden = (STEPS_DOWN, STEPS_UP) if state.is_carrying(NUGGET) else ()
    texts, states = state.tables.item_texts, state.item_states
    items = state.room_items[state.room]
    return [text for item in items if item not in hidden and (text := texts[item][states[item] != 0])]
