"""The 440 measures time in descriptions: the tide, thirst, the figure and the giant all act around one."""

from typing import Any

from advent.editions.lupi440 import figure, giant, sewer, thirst
from advent.editions.lupi440.constants import BLOW, DUNGEON, GIANT_ROOM, HOOT, RAT_ROOM, SEWER_ROOMS
from advent.editions.lupi440.figure import VISIT_INTERVAL
from advent.editions.lupi440.sewer import TIDE_LIMIT
from advent.editions.lupi440.thirst import THIRST_PER_DESCRIPTION, THIRSTY, UNICORN, VOLCANO_ROOM
from advent.editions.woods import description, endgame
from advent.model.cave import MOVABLE
from advent.model.travel import NOWHERE

COMPACT_LIST_TURN_COUNT = 200  # after it, the building's items are listed without blank lines

_EVENT_ROOMS = frozenset({RAT_ROOM, DUNGEON, GIANT_ROOM})
_SEWER_ROOMS = frozenset(SEWER_ROOMS)


class TimedState(figure.FigureState, giant.GiantState, sewer.SewerState, thirst.ThirstState):
    """The fields that a description advances."""


def describe_room(woods_state: Any) -> bool:
    """Return whether the room is forced. The counters advance inline, because this runs on most turns."""
    state: TimedState = woods_state
    if (room := state.room) == NOWHERE:
        return description.describe_room(state)
    state.tide = tide = state.tide + 1
    if tide == TIDE_LIMIT:
        state.tide = -tide
    if room in _SEWER_ROOMS:
        if sewer.apply_tide(state):
            return _kill_player(state)
    else:
        old_thirst = state.thirst
        state.thirst = new_thirst = old_thirst + THIRST_PER_DESCRIPTION + state.carried_count
        if (new_thirst > THIRSTY or room == VOLCANO_ROOM) and thirst.apply_thirst(state, old_thirst):
            return _kill_player(state)
        if state.descriptions_since_visit >= VISIT_INTERVAL:
            figure.attempt_visit(state)
    state.descriptions_since_visit += 1
    if state.was_dark and state.pending_verb in (HOOT, BLOW):  # neither risks a fall
        state.was_dark = False

    if description.describe_room(state):
        return True
    room = state.room
    if room in _EVENT_ROOMS or room == state.landmarks.building or state.item_states[state.roles.chalice] == UNICORN:
        _run_events(state)
    return False


def _run_events(state: TimedState) -> None:
    """If the player dies during the giant's grab, it completes in the building, after the reincarnation."""
    if state.question or state.is_over:
        return
    room, roles, item_states = state.room, state.roles, state.item_states
    if room == state.landmarks.building and state.turn_count > COMPACT_LIST_TURN_COUNT:
        _join_item_list(state)
    if room == RAT_ROOM and item_states[roles.rats] == sewer.RATS_KILL:
        _kill_player(state)
    elif item_states[roles.giant] % 2:  # he is grabbing
        giant.meet_giant(state)
    elif room == DUNGEON:
        giant.wait_in_dungeon(state)
    elif item_states[roles.chalice] == UNICORN and state.item_locations[roles.chalice] != room:
        state.move_both_ends(roles.chalice, NOWHERE, MOVABLE)


def _kill_player(state: TimedState) -> bool:
    endgame.kill_player(state, state.second_previous_room)
    return False


def _join_item_list(state: TimedState) -> None:
    texts, item_states = state.tables.item_texts, state.item_states
    start = -1 - sum(bool(texts[item][item_states[item]]) for item in state.room_items[state.room])
    state.output_paragraphs[start:] = ["\n".join(state.output_paragraphs[start:])]
