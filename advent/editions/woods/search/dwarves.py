"""What the dwarves and the pirate could do. Only a dwarf who follows the player has a known room."""

from collections.abc import Callable, Mapping
from typing import Any, cast

import attrs

from advent.editions.woods.puzzles import dwarves, pirate
from advent.editions.woods.puzzles.dwarves import DwarfState, Message
from advent.editions.woods.state import WoodsState
from advent.editions.woods.texts import fill_template
from advent.engine.branching import BranchingRng
from advent.engine.state import GameState
from advent.model.travel import NOWHERE

UNKNOWN = -2  # in place of a room
CERTAIN_PER_MILLE = 1000


@attrs.define(order=True)  # never modified, but a frozen class is slower to instantiate
class _Dwarf:
    room: int
    previous_room: int
    is_following: bool


_HIDDEN = _Dwarf(UNKNOWN, UNKNOWN, is_following=False)
_DEAD = _Dwarf(NOWHERE, NOWHERE, is_following=False)


class AbstractDwarves:
    """Hook handlers that choose among all that the dwarves could do, in place of moving each by its own draws."""

    def __init__(self, state: DwarfState) -> None:
        self._source_rooms = _map_source_rooms(state)
        self._presence_texts = {count: _format_presence(state, count) for count in range(1, state.dwarf_count + 1)}
        pirate_messages = pirate.Message.RUSTLING, pirate.Message.PIRATE_POUNCES, pirate.Message.PIRATE_SPOTTED
        self._pirate_texts = [state.tables.messages.get(message, "") for message in pirate_messages]

    def list_substitutes(self) -> Mapping[Callable[..., Any], Callable[..., Any]]:
        """Return, by hook handler, the handler that abstract states run instead."""
        return {
            dwarves.activate_dwarves: self.activate_dwarves,
            dwarves.check_dwarf_block: self.check_dwarf_block,
            dwarves.move_dwarves: self.move_dwarves,
        }

    def activate_dwarves(self, state: DwarfState) -> bool:
        """Start the first encounter if it is due, and leave undecided which dwarves it removes."""
        if dwarves.update_activity(state):
            _store_dwarves(state, [], state.dwarf_count)
            dwarves.start_encounter(state)
        return False

    def check_dwarf_block(self, state: DwarfState, destination: int) -> bool:
        """Return whether a dwarf blocks the way to `destination`. One whose previous room is unknown may do so."""
        if dwarves.check_dwarf_block(state, destination):
            return True
        if not is_blockable_move(state, destination):
            return False
        could_block = any(
            dwarf.previous_room == UNKNOWN and destination in self._source_rooms.get(dwarf.room, ())
            for dwarf in _list_followers(state)
        )
        return could_block and choose_message(state, Message.DWARF_BLOCKS)

    def move_dwarves(self, state: DwarfState) -> bool:
        """Choose which dwarves are with the player, and what they and the pirate do. Return whether he is killed."""
        rng = get_branching_rng(state)
        room = state.room
        followers = _list_followers(state)
        living_count = state.dwarf_count - state.dwarf_rooms[: pirate.PIRATE].count(NOWHERE)
        if not followers and 0 < living_count <= dwarves.MAX_REMOVED_COUNT:
            living_count = rng.choose_option((living_count, 0))  # the first encounter may have removed the rest
        max_new_count = living_count - len(followers) if room in self._source_rooms else 0

        if room in state.dwarf_free_rooms:  # nobody moves, but a dwarf who is already here can be attacked
            new_count = rng.choose_option(range(max_new_count + 1))
            new_dwarves = [_Dwarf(room, UNKNOWN, is_following=False)] * new_count
            _store_dwarves(state, followers + new_dwarves, living_count)
            return False

        present_dwarves = [
            _Dwarf(room, dwarf.room, is_following=True)
            for dwarf in followers
            if dwarf.room == room or state.can_be_followed()
        ]
        present_dwarves += self._choose_new_dwarves(state, len(present_dwarves), max_new_count)
        _store_dwarves(state, present_dwarves, living_count)
        if _is_pirate_alive(state) and state.current_room.is_deep and rng.choose_event(*self._pirate_texts):
            _encounter_pirate(state)
        if not present_dwarves:
            return False
        throwers = [dwarf for dwarf in present_dwarves if dwarf.previous_room == room]
        hit_count = _choose_hit_count(state, len(throwers))
        return state.resolve_attack(len(present_dwarves), len(throwers), hit_count)

    def _choose_new_dwarves(self, state: DwarfState, follower_count: int, max_count: int) -> list[_Dwarf]:
        """Return up to `max_count` dwarves who join the followers: some were waiting in the room, and some walk in."""
        rng = get_branching_rng(state)
        possible_counts = [0]
        for count in range(1, max_count + 1):
            if rng.may_print(self._presence_texts[follower_count + count]):
                possible_counts.append(count)
        new_count = rng.choose_option(possible_counts)
        if not new_count:
            return []
        waiting_count = rng.choose_option(range(new_count + 1))
        waiting_dwarves = [_Dwarf(state.room, state.room, is_following=True)] * waiting_count
        arriving_dwarves = [_Dwarf(state.room, UNKNOWN, is_following=True)] * (new_count - waiting_count)
        return waiting_dwarves + arriving_dwarves


def get_branching_rng(state: GameState) -> BranchingRng:
    """Return the generator of an abstract state."""
    return cast(BranchingRng, state.rng)


def choose_message(state: WoodsState, message: int) -> bool:
    """Choose whether to print `message`, and return whether it was printed."""
    is_printed = get_branching_rng(state).choose_event(state.tables.messages.get(message, ""))
    if is_printed:
        state.emit_message(message)
    return is_printed


def is_blockable_move(state: DwarfState, destination: int) -> bool:
    """Return whether a dwarf who has come from `destination` would block the way there."""
    return destination != state.room and state.room not in state.dwarf_free_rooms


def _format_presence(state: DwarfState, dwarf_count: int) -> str:
    """Return the text that announces `dwarf_count` dwarves in the room."""
    message = Message.ONE_DWARF if dwarf_count == 1 else Message.DWARVES
    return fill_template(state.tables.templates.get(message, ""), dwarf_count)


def _map_source_rooms(state: DwarfState) -> dict[int, set[int]]:
    """Map each room that a dwarf can wander into to the rooms that he can come from.

    He can start from any deep room, because he follows the player there and may then be left behind.
    """
    moves = state.dwarf_moves[0]  # by room, and then by previous room
    start_rooms = *state.dwarf_rooms, state.landmarks.spare_dwarf
    source_rooms: dict[int, set[int]] = {room: set() for room in start_rooms}
    passages = []
    for source in state.tables.cave.rooms:
        if source in source_rooms or state.tables.rooms[source].is_deep:
            for destination in set(moves[source][NOWHERE]) - {NOWHERE}:
                source_rooms.setdefault(destination, set()).add(source)
                passages.append((source, destination))
    for source, destination in passages:
        if moves[destination][source] == (source,):  # with no other exit he turns back, even against a one-way passage
            source_rooms.setdefault(source, set()).add(destination)
    source_rooms.pop(NOWHERE, None)
    return source_rooms


def _list_followers(state: DwarfState) -> list[_Dwarf]:
    """Return the dwarves who follow the player, without the pirate."""
    return [
        _Dwarf(state.dwarf_rooms[index], state.dwarf_previous_rooms[index], is_following=True)
        for index in range(state.dwarf_count)
        if state.dwarves_following[index]
    ]


def _store_dwarves(state: DwarfState, known_dwarves: list[_Dwarf], living_count: int) -> None:
    """Store the dwarves in a canonical order, so that equivalent states are equal. The other living ones are hidden."""
    entries = sorted(known_dwarves)
    entries += [_HIDDEN] * (living_count - len(known_dwarves))
    entries += [_DEAD] * (state.dwarf_count - living_count)
    entries.append(_HIDDEN if _is_pirate_alive(state) else _DEAD)
    for index, dwarf in enumerate(entries):
        state.dwarf_rooms[index] = dwarf.room
        state.dwarf_previous_rooms[index] = dwarf.previous_room
        state.dwarves_following[index] = dwarf.is_following


def _is_pirate_alive(state: DwarfState) -> bool:
    return state.dwarf_rooms[pirate.PIRATE] != NOWHERE


def _encounter_pirate(state: DwarfState) -> None:
    """Bring the pirate to the player's room for one encounter, and then make his room unknown again."""
    state.dwarf_rooms[pirate.PIRATE] = state.room
    with get_branching_rng(state).omit_draws():
        state.encounter_pirate()
    state.dwarf_rooms[pirate.PIRATE] = UNKNOWN
    state.dwarf_previous_rooms[pirate.PIRATE] = UNKNOWN


def _choose_hit_count(state: DwarfState, throw_count: int) -> int:
    """Return how many of `throw_count` knives hit."""
    if not throw_count:
        return 0
    hit_per_mille = dwarves.aim_knife(state)
    if hit_per_mille <= 0:
        return 0
    if hit_per_mille >= CERTAIN_PER_MILLE:
        return throw_count
    return get_branching_rng(state).choose_option(range(throw_count + 1))
