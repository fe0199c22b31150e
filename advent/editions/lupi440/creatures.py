"""What the owl and the thieving dwarves could do. The owl has a known room only while it is with the player."""

from collections.abc import Iterator
from itertools import permutations
from typing import override

from advent.editions.lupi440 import owl, thieves
from advent.editions.lupi440.constants import CELLAR_EXITS, DUNGEON, DWARF_HOME, PANTRY, UNDER_FLAGSTONE
from advent.editions.lupi440.thieves import ThiefState
from advent.editions.woods.constants import TAKE
from advent.editions.woods.puzzles import dwarves, scenery
from advent.editions.woods.search.dwarves import (
    UNKNOWN,
    AbstractDwarves,
    choose_message,
    get_branching_rng,
    is_blockable_move,
)
from advent.editions.woods.search.model import Substitutes
from advent.editions.woods.state import WoodsState
from advent.model.travel import CARRIED, NOWHERE
from advent.model.vocabulary import WordKind

MAX_ARRIVAL_COUNT = 3  # of items that dwarves have brought to a room since its last description
_TRANSFER_ROOMS = frozenset({DUNGEON, PANTRY, UNDER_FLAGSTONE}).union(*CELLAR_EXITS)


def list_substitutes(initial_state: ThiefState) -> Substitutes:
    """Return, by hook handler, the handler that abstract states run instead."""
    abstract_thieves = AbstractThieves(initial_state)
    return {
        **abstract_thieves.list_substitutes(),
        thieves.move_thieves: abstract_thieves.move_thieves,
        scenery.sound_hollow_voice: _choose_room_items,
        owl.startle_owl: _choose_owl_presence,
        owl.answer_hoot: _choose_hoot_answer,
        owl.fly_to_roost: owl.hide_owl,
    }


class AbstractThieves(AbstractDwarves):
    """A stolen item stays where it was last seen, until a description shows that it has gone or arrived."""

    def __init__(self, state: ThiefState) -> None:
        super().__init__(state)
        for room in state.tables.cave.rooms:  # the horn brings dwarves to any room
            if state.tables.rooms[room].is_deep:
                self._source_rooms.setdefault(room, set())

    @override
    def check_dwarf_block(self, state: dwarves.DwarfState, destination: int) -> bool:
        """Return whether a dwarf blocks the way. In the dark, any number of them may have come unannounced."""
        if super().check_dwarf_block(state, destination):
            return True
        could_block = state.is_dark() and is_blockable_move(state, destination)
        return could_block and choose_message(state, dwarves.Message.DWARF_BLOCKS)

    def move_thieves(self, state: ThiefState) -> bool:
        """Choose what the dwarves do, with their loot. Return whether the player is killed."""
        for dwarf in range(state.dwarf_count):  # any of the dead may have been reborn
            if state.dwarf_rooms[dwarf] == NOWHERE:
                state.move_dwarf(dwarf, UNKNOWN)
        if state.room in state.dwarf_free_rooms:
            return self.move_dwarves(state)

        stray_items = _list_stray_items(state)
        dropped_items = _choose_dropped_loot(state, stray_items)
        if state.roles.lamp in stray_items and state.roles.lamp not in dropped_items:
            _choose_lamp_move(state)
        state.was_dwarf_present = False
        is_killed = self.move_dwarves(state)

        followers = [dwarf for dwarf in state.list_present_dwarves() if state.dwarves_following[dwarf]]
        if state.is_dark():
            if not followers and state.current_room.is_deep:
                _choose_unseen_dwarf(state)
        elif len(followers) == 1 and state.dwarf_previous_rooms[followers[0]] != state.room:
            choose_message(state, thieves.Message.BULGING_COAT)
        return is_killed


def list_unlisted_moves(state: ThiefState, command: str, reply: str) -> Iterator[tuple[int, int]]:
    """Yield each stray item, with a room that it may have left or entered, where no list of items would show it."""
    roles = state.roles
    stray_items = _list_stray_items(state)
    if roles.magazine in stray_items and any(map(str.isdigit, reply)):  # it counts in a score
        yield roles.magazine, state.landmarks.magazine
    if roles.lamp in stray_items and state.item_states[roles.lamp]:
        yield roles.lamp, state.item_locations[roles.lamp]
    if stray_items and state.is_dark() and state.current_room.is_deep:
        meanings = _list_word_meanings(state, command)
        is_bare_take = meanings == [(WordKind.VERB, TAKE)]  # which takes whatever is here
        for item in stray_items:
            if is_bare_take or (WordKind.OBJECT, item) in meanings:
                yield item, state.room


def _list_word_meanings(state: WoodsState, command: str) -> list[tuple[WordKind, int]]:
    """Return the kind and the number of each known word in `command`."""
    words = [state.tables.words.get(key) for key, _ in state.tables.tokenize_line(command)]
    return [(word.kind, word.number) for word in words if word]


def _list_stray_items(state: ThiefState) -> list[int]:
    """Return the items that a dwarf could be carrying: those in a deep room other than their home."""
    if state.dwarf_activity_level < dwarves.ENCOUNTERED or state.is_closed:
        return []
    stray_items = []
    for item, home in state.loot_homes.items():
        location = state.item_locations[item]
        if location > NOWHERE and location != home and state.tables.rooms[location].is_deep:
            stray_items.append(item)
    return stray_items


def _get_item_text(state: WoodsState, item: int) -> str:
    """Return the line for `item` in a room's description. An item that has not been seen has a negative state."""
    return state.tables.item_texts[item][max(state.item_states[item], 0)]


def _get_loot_text(state: WoodsState, item: int) -> str:
    """Return the text that announces `item` as loot."""
    return state.tables.item_names[item] if state.item_states[item] < 0 else _get_item_text(state, item)


def _choose_silent_event(state: WoodsState) -> bool:
    """Return whether an optional event happens, which no text would show."""
    return get_branching_rng(state).choose_option((False, True))


def _choose_dropped_loot(state: ThiefState, stray_items: list[int]) -> list[int]:
    """Choose and return the `stray_items` that dead dwarves drop. Another dwarf may take one at once."""
    rng = get_branching_rng(state)
    dropped_items: list[int] = []
    for _ in state.thief_indexes:
        output = "".join(state.output_paragraphs)
        candidates = [
            item
            for item in stray_items
            if item not in dropped_items and rng.may_print(output + _get_loot_text(state, item))
        ]
        item = rng.choose_option([None, *candidates])
        if item is None:
            break
        dropped_items.append(item)
        state.move_item(item, rng.choose_option((state.room, DWARF_HOME)))
        thieves.announce_loot(state, item)
    return dropped_items


def _choose_lamp_move(state: ThiefState) -> None:
    """Choose whether a dwarf takes the stray lamp from the player's room, or brings it there."""
    lamp = state.roles.lamp
    if state.is_in_room(lamp):
        if _choose_silent_event(state):
            state.move_item(lamp, DWARF_HOME)
    elif state.is_dark() and get_branching_rng(state).choose_event(_get_item_text(state, lamp)):
        state.drop_item(lamp)


def _choose_unseen_dwarf(state: ThiefState) -> None:
    """Choose whether a dwarf has joined the player in the dark."""
    if _choose_silent_event(state):
        state.dwarf_rooms[0] = state.room
        state.dwarves_following[0] = True
        state.was_dwarf_present = True


def _choose_room_items(state: ThiefState) -> None:
    """Run `sound_hollow_voice`, and then choose which stray items have left or entered the room to be described."""
    scenery.sound_hollow_voice(state)
    if state.is_dark() or not state.current_room.is_deep:
        return
    _choose_unstartled_owl(state)
    rng = get_branching_rng(state)
    listed_items = []
    for item in _list_stray_items(state):
        if rng.may_print(_get_item_text(state, item)):
            listed_items.append(item)
        elif state.is_in_room(item):
            state.move_item(item, DWARF_HOME)

    # Each option is a sequence of drops, which determines the order of the list.
    options: list[tuple[int, ...]] = [()]
    options += [(item,) for item in listed_items]
    arrivals = [item for item in listed_items if not state.is_in_room(item)]
    if 1 < len(arrivals) <= MAX_ARRIVAL_COUNT:
        options += permutations(arrivals)
    for item in rng.choose_option(options):
        state.drop_item(item)


def _choose_unstartled_owl(state: ThiefState) -> None:
    """Choose whether the owl roosts in a room to which a puzzle has brought the player. Only a move startles it."""
    item = state.roles.owl
    may_roost = state.room in _TRANSFER_ROOMS and not state.is_present(item)
    if may_roost and get_branching_rng(state).choose_event(_get_item_text(state, item)):
        state.drop_item(item)


def _choose_owl_presence(state: owl.OwlState) -> bool:
    """Run `startle_owl` if the owl is with the player, and otherwise choose whether it roosts in his unlit room."""
    if state.item_locations[state.roles.owl] in (state.room, CARRIED) and state.room != NOWHERE:
        return owl.startle_owl(state)
    owl.hide_owl(state)
    if state.room == NOWHERE or state.current_room.is_forced or state.current_room.source.is_lit:
        return False
    if not state.is_dark():
        choose_message(state, owl.Message.OWL_FLEES)
    elif _choose_silent_event(state):
        state.drop_item(state.roles.owl)
    return False


def _choose_hoot_answer(state: owl.OwlState) -> None:
    """Run `answer_hoot` if the owl's room is known, and otherwise choose whether it comes or answers from afar."""
    if state.item_locations[state.roles.owl] != NOWHERE:
        owl.answer_hoot(state)
    elif get_branching_rng(state).choose_option((True, False)):
        state.emit_message(owl.react_to_hoot(state))
    else:
        state.emit_message(owl.Message.DISTANT_HOOT)
