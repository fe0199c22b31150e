"""Describing a room. A treasure counts as found when it is first listed."""

from advent.editions.woods import endgame
from advent.editions.woods import messages as msg
from advent.editions.woods.hooks import ON_DISCOVERY
from advent.editions.woods.state import WoodsState
from advent.model.travel import NOWHERE

PIT_PERCENT = 35


def describe_room(state: WoodsState) -> bool:
    """Describe the player's room and its items. Return whether it is forced, so that the player must move on."""
    number = state.room
    if number == NOWHERE:
        endgame.kill_player(state, state.second_previous_room)
        return False
    room = state.current_room
    if not room.is_forced and state.is_dark():
        _describe_darkness(state)
        return False

    state.is_room_unseen = False
    for handler in state.hooks.before_description:
        handler(state)
    if state.visit_counts[number] % state.long_description_interval:
        text = room.short_description
    else:
        text = room.long_description
        state.described_rooms |= 1 << number
    if text:
        state.output_paragraphs.append(text)
    if room.is_forced:
        return True

    for handler in state.hooks.after_description:
        handler(state)
    state.visit_counts[number] += 1
    if state.room_items[number]:
        list_items(state)
    return False


def _describe_darkness(state: WoodsState) -> None:
    """Say that it is dark, unless the player, who has moved in the dark, falls into a pit."""
    state.is_room_unseen = True
    if state.draw_chance_if(state.was_dark, PIT_PERCENT):
        state.emit_message(msg.FELL_IN_PIT)
        endgame.kill_player(state, state.room)
        return
    for handler in state.hooks.before_description:
        handler(state)
    state.emit_message(msg.PITCH_DARK)
    for handler in state.hooks.after_description:
        handler(state)


def list_items(state: WoodsState) -> None:
    tables = state.tables
    for item in state.room_items[state.room]:
        state.pending_item = item
        index = state.item_states[item]
        if index < 0:
            if state.is_closed:
                continue
            state.discover_treasure(item)
            state.run_hook(ON_DISCOVERY, item)
            index = state.item_states[item]
        if item in tables.item_describers:
            state.emit_item_text(item, tables.item_describers[item](state, index))
        elif text := tables.item_texts[item][index]:
            state.output_paragraphs.append(text)


def preview_room(state: WoodsState) -> str:
    """Return the long description and the items, with no draws and no change to `state`."""
    state = state.copy()
    state.output_paragraphs = []
    if state.is_dark():
        state.emit_message(msg.PITCH_DARK)
    else:
        state.emit_text(state.current_room.long_description)
        list_items(state)
    return "\n\n".join(state.output_paragraphs)
