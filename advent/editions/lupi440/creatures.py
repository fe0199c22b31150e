"""What the owl and the thieving dwarves could do. The owl has a known room only while it is with the player."""

from collections.abc import Iterator
from itertools import permutations
from typing import override

from advent.editions.lupi440 import owl, thieves
from advent.editions.lupi440.constants import DWARF_HOME
from advent.editions.lupi440.thieves import ThiefState
from advent.editions.woods.constants import TAKE
from advent.editions.woods.puzzles import dwarves, scenery
from advent.editions.woods.search.dwarves import UNKNOWN, AbstractDwarves, get_branching_rng
from advent.editions.woods.search.model import Substitutes
from advent.editions.woods.state import WoodsState
from advent.model.travel import CARRIED, NOWHERE
from advent.model.vocabulary import WordKind

MAX_ARRIVAL_COUNT = 3  # of items that dwarves have brought to a room since its last description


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
                self._sources.setdefault(room, set())

    @override
    def check_dwarf_block(self, state: dwarves.DwarfState, destination: int) -> bool:
        """In the dark, any number of dwarves may have come unannounced."""
        if super().check_dwarf_block(state, destination):
            return True
        could_block = state.is_dark() and destination != state.room and state.room not in state.dwarf_free_rooms
        return could_block and _choose_message(state, dwarves.Message.DWARF_BLOCKS)

    def move_thieves(self, state: ThiefState) -> bool:
        rng, rooms = get_branching_rng(state), state.dwarf_rooms
        for dwarf in range(state.dwarf_count):  # any of the dead may have been reborn
            if rooms[dwarf] == NOWHERE:
                state.move_dwarf(dwarf, UNKNOWN)
        if state.room in state.dwarf_free_rooms:
            return self.move_dwarves(state)
        _choose_loot_events(state)
        state.was_dwarf_present = False
        is_killed = self.move_dwarves(state)
        followers = [dwarf for dwarf in state.list_present_dwarves() if state.dwarves_following[dwarf]]
        if state.is_dark():
            if not followers and state.current_room.is_deep and rng.choose_option((False, True)):
                rooms[0], state.dwarves_following[0], state.was_dwarf_present = state.room, True, True
        elif len(followers) == 1 and state.dwarf_previous_rooms[followers[0]] != state.room:
            _choose_message(state, thieves.Message.BULGING_COAT)
        return is_killed


def _choose_message(state: WoodsState, message: int) -> bool:
    if is_printed := get_branching_rng(state).choose_event(state.tables.messages.get(message, "")):
        state.emit_message(message)
    return is_printed


def _list_stray_items(state: ThiefState) -> list[int]:
    """Return the items that a dwarf could be carrying."""
    if state.dwarf_activity_level < dwarves.ENCOUNTERED or state.is_closed:
        return []
    locations = ((item, home, state.item_locations[item]) for item, home in state.loot_homes.items())
    return [item for item, home, room in locations if NOWHERE < room != home and state.tables.rooms[room].is_deep]


def list_unlisted_moves(state: ThiefState, command: str, reply: str) -> Iterator[tuple[int, int]]:
    """Yield each stray item, with a room that it may have left or entered, where no list of items would show it."""
    roles, stray_items = state.roles, _list_stray_items(state)
    if roles.magazine in stray_items and any(map(str.isdigit, reply)):  # it counts in a score
        yield roles.magazine, state.landmarks.magazine
    if roles.lamp in stray_items and state.item_states[roles.lamp]:
        yield roles.lamp, state.item_locations[roles.lamp]
    if stray_items and state.is_dark() and state.current_room.is_deep:
        words = state.tables.words
        meanings = [
            (word.kind, word.number) for key, _ in state.tables.tokenize_line(command) if (word := words.get(key))
        ]
        for item in stray_items:
            if (WordKind.OBJECT, item) in meanings or meanings == [(WordKind.VERB, TAKE)]:
                yield item, state.room


def _get_item_text(state: WoodsState, item: int) -> str:
    return state.tables.item_texts[item][max(state.item_states[item], 0)]


def _get_loot_text(state: WoodsState, item: int) -> str:
    return state.tables.item_names[item] if state.item_states[item] < 0 else _get_item_text(state, item)


def _choose_loot_events(state: ThiefState) -> None:
    """Choose the loot of dead dwarves, which another may take at once, and whether the lamp goes or comes."""
    rng, stray_items = get_branching_rng(state), _list_stray_items(state)
    for _ in state.thief_indexes:
        output = "".join(state.output_paragraphs)
        items = [item for item in stray_items if rng.may_print(output + _get_loot_text(state, item))]
        if not (item := rng.choose_option([0, *items])):
            break
        stray_items.remove(item)
        state.move_item(item, rng.choose_option((state.room, DWARF_HOME)))
        thieves.announce_loot(state, item)
    if (lamp := state.roles.lamp) not in stray_items:
        return
    if state.is_in_room(lamp):
        if rng.choose_option((False, True)):
            state.move_item(lamp, DWARF_HOME)
    elif state.is_dark() and rng.choose_event(_get_item_text(state, lamp)):
        state.drop_item(lamp)


def _choose_room_items(state: ThiefState) -> None:
    scenery.sound_hollow_voice(state)
    if state.is_dark() or not state.current_room.is_deep:
        return
    candidates = []
    for item in _list_stray_items(state):
        if get_branching_rng(state).may_print(_get_item_text(state, item)):
            candidates.append(item)
        elif state.is_in_room(item):
            state.move_item(item, DWARF_HOME)
    arrivals = [item for item in candidates if not state.is_in_room(item)]
    orders = [*permutations(arrivals)] if 1 < len(arrivals) <= MAX_ARRIVAL_COUNT else []
    for item in get_branching_rng(state).choose_option([(), *((item,) for item in candidates), *orders]):
        state.drop_item(item)


def _choose_owl_presence(state: owl.OwlState) -> bool:
    if state.item_locations[state.roles.owl] in (state.room, CARRIED) and state.room != NOWHERE:
        return owl.startle_owl(state)
    owl.hide_owl(state)
    if state.room == NOWHERE or state.current_room.is_forced or state.current_room.source.is_lit:
        return False
    if not state.is_dark():
        _choose_message(state, owl.Message.OWL_FLEES)
    elif get_branching_rng(state).choose_option((False, True)):
        state.drop_item(state.roles.owl)
    return False


def _choose_hoot_answer(state: owl.OwlState) -> None:
    if state.item_locations[state.roles.owl] != NOWHERE:
        owl.answer_hoot(state)
    elif get_branching_rng(state).choose_option((True, False)):
        state.emit_message(owl.react_to_hoot(state))
    else:
        state.emit_message(owl.Message.DISTANT_HOOT)
