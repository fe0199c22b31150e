"""What the dwarves and the pirate could do. Only a dwarf who follows the player has a known room."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import dwarves, pirate
from advent.editions.woods.puzzles.dwarves import DwarfState, Message
from advent.editions.woods.texts import fill_template
from advent.engine.branching import BranchingRng
from advent.engine.state import GameState
from advent.model.travel import NOWHERE

UNKNOWN = -2  # in place of a room

type Dwarf = tuple[int, int, bool]  # his room, his previous room, and whether he follows the player

_HIDDEN: Dwarf = UNKNOWN, UNKNOWN, False
_DEAD: Dwarf = NOWHERE, NOWHERE, False


class AbstractDwarves:
    def __init__(self, state: DwarfState) -> None:
        self._sources = _find_sources(state)
        self._counts = range(1, state.dwarf_count + 1)
        self._presence_texts = self._format_counts(state, Message.ONE_DWARF, Message.DWARVES)
        messages = pirate.Message.RUSTLING, pirate.Message.PIRATE_POUNCES, pirate.Message.PIRATE_SPOTTED
        self._pirate_texts = [state.tables.messages.get(message, "") for message in messages]

    def _format_counts(self, state: DwarfState, singular: MessageId, plural: MessageId) -> dict[int, str]:
        templates = state.tables.templates
        return {n: fill_template(templates.get(singular if n == 1 else plural, ""), n) for n in self._counts}

    def list_substitutes(self) -> Mapping[Callable[..., Any], Callable[..., Any]]:
        return {
            dwarves.activate_dwarves: self.activate_dwarves,
            dwarves.check_dwarf_block: self.check_dwarf_block,
            dwarves.move_dwarves: self.move_dwarves,
        }

    def activate_dwarves(self, state: DwarfState) -> bool:
        """Which dwarves the first encounter removes stays undecided."""
        if dwarves.update_activity(state):
            _store_dwarves(state, [], state.dwarf_count)
            dwarves.start_encounter(state)
        return False

    def check_dwarf_block(self, state: DwarfState, destination: int) -> bool:
        if dwarves.check_dwarf_block(state, destination):
            return True
        if destination == state.room or state.room in state.dwarf_free_rooms:
            return False
        could_block = any(
            previous_room == UNKNOWN and destination in self._sources.get(room, ())
            for room, previous_room in _list_followers(state)
        )
        if could_block and get_branching_rng(state).choose_event(state.tables.messages.get(Message.DWARF_BLOCKS, "")):
            state.emit_message(Message.DWARF_BLOCKS)
            return True
        return False

    def move_dwarves(self, state: DwarfState) -> bool:
        rng, room, followers = get_branching_rng(state), state.room, _list_followers(state)
        living_count = state.dwarf_count - state.dwarf_rooms[:-1].count(NOWHERE)
        if not followers and 0 < living_count <= dwarves.MAX_REMOVED_COUNT:
            living_count = rng.choose_option((living_count, 0))  # the first encounter may have removed the rest
        max_new_count = living_count - len(followers) if room in self._sources else 0

        if room in state.dwarf_free_rooms:  # nobody moves, but a dwarf who is already here can be attacked
            known: list[Dwarf] = [(*follower, True) for follower in followers]
            known += [(room, UNKNOWN, False)] * rng.choose_option(range(max_new_count + 1))
            _store_dwarves(state, known, living_count)
            return False

        known = [(room, source, True) for source, _ in followers if source == room or state.can_be_followed()]
        new_counts = [
            n for n in range(max_new_count + 1) if not n or rng.may_print(self._presence_texts[len(known) + n])
        ]
        new_count = rng.choose_option(new_counts)
        waiting_count = rng.choose_option(range(new_count + 1))  # the others walk in
        known += [(room, room, True)] * waiting_count + [(room, UNKNOWN, True)] * (new_count - waiting_count)
        _store_dwarves(state, known, living_count)
        if state.dwarf_rooms[pirate.PIRATE] and state.current_room.is_deep and rng.choose_event(*self._pirate_texts):
            _encounter_pirate(state)
        throw_count = known.count((room, room, True))
        return bool(known) and state.resolve_attack(len(known), throw_count, _choose_hits(state, throw_count))


def get_branching_rng(state: GameState) -> BranchingRng:
    return cast(BranchingRng, state.rng)


def _find_sources(state: DwarfState) -> dict[int, set[int]]:
    """Return, for each room that a dwarf can wander into, the rooms that he can come from.

    He can start from any deep room, because he follows the player there and may then be left behind.
    """
    sources: dict[int, set[int]] = {room: set() for room in (*state.dwarf_rooms, state.landmarks.spare_dwarf)}
    for source in state.tables.cave.rooms:
        if source in sources or state.tables.rooms[source].is_deep:
            for destination in set(state.dwarf_moves[0][source][NOWHERE]) - {NOWHERE}:
                sources.setdefault(destination, set()).add(source)
    for destination, rooms in [(room, [*rooms]) for room, rooms in sources.items()]:
        for source in rooms:  # with no other exit he turns back, even against a one-way passage
            if state.dwarf_moves[0][destination][source] == (source,):
                sources.setdefault(source, set()).add(destination)
    sources.pop(NOWHERE, None)
    return sources


def _list_followers(state: DwarfState) -> list[tuple[int, int]]:
    """Return the room and the previous room of each dwarf who follows the player."""
    entries = zip(state.dwarf_rooms[:-1], state.dwarf_previous_rooms, state.dwarves_following, strict=False)
    return [(room, previous_room) for room, previous_room, is_following in entries if is_following]


def _store_dwarves(state: DwarfState, known: list[Dwarf], living_count: int) -> None:
    """Store the dwarves in a canonical order, so that equivalent states are equal."""
    entries = sorted(known) + [_HIDDEN] * (living_count - len(known)) + [_DEAD] * (state.dwarf_count - living_count)
    for index, entry in enumerate([*entries, _HIDDEN if state.dwarf_rooms[pirate.PIRATE] else _DEAD]):
        state.dwarf_rooms[index], state.dwarf_previous_rooms[index], state.dwarves_following[index] = entry


def _encounter_pirate(state: DwarfState) -> None:
    state.dwarf_rooms[pirate.PIRATE] = state.room
    with get_branching_rng(state).omit_draws():
        state.encounter_pirate()
    state.dwarf_rooms[pirate.PIRATE] = state.dwarf_previous_rooms[pirate.PIRATE] = UNKNOWN


def _choose_hits(state: DwarfState, throw_count: int) -> int:
    """Return how many of `throw_count` knives hit."""
    if not throw_count:
        return 0
    per_mille = dwarves.aim_knife(state)
    return get_branching_rng(state).choose_option(
        range(throw_count * (per_mille >= 1000), throw_count * (per_mille > 0) + 1)
    )
