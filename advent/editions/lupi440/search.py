"""The 440 for the searches. Its relaxed game has no thirst, tide or thieves, and an owl that always hears."""

from collections.abc import Container, Hashable, Iterable, Iterator
from functools import cached_property
from typing import override

from advent.editions.lupi440 import creatures, owl, sewer, thieves, thirst
from advent.editions.lupi440.constants import (
    CELLAR,
    CELLAR_WINDOW,
    DRY_SHORE,
    DWARF_HOME,
    FLOODED_SHORE,
    FLY,
    LOOT_ROOM,
    MIST,
    RIDE,
)
from advent.editions.lupi440.state import THIEF_COUNT
from advent.editions.woods.search.model import StandardState, Substitutes, WoodsModel
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import WoodsTables
from advent.engine.branching import BranchingRng
from advent.model.travel import NOWHERE

HARMLESS_COUNT = -1_000_000  # for thirst and for the tide
_SCATTERING_ROOMS = frozenset({MIST, CELLAR, CELLAR_WINDOW, *sewer.DRAINED_ROOMS})  # a dropped item leaves them


class Lupi440SearchState(StandardState, thieves.ThiefState, owl.OwlState, sewer.SewerState, thirst.ThirstState):
    pass


class Lupi440Model(WoodsModel[Lupi440SearchState]):
    has_nominal_odds = False  # a draw is a sum of the game's state, so a 50% move can succeed 38% of the time
    unplanned_verbs = FLY, RIDE

    @cached_property
    def _relaxed_tables(self) -> WoodsTables[WoodsState]:
        return self._tables.replace_handlers({owl.answer_hoot: _hear_hoot, owl.fly_to_roost: owl.hide_owl})

    @override
    def relax_state(self, state: Lupi440SearchState, rng: BranchingRng) -> Lupi440SearchState:
        state = super().relax_state(state, rng)
        state.tables = self._relaxed_tables
        state.dwarf_loot = [0] * THIEF_COUNT
        state.thirst = state.tide = HARMLESS_COUNT
        _remove_unobtainable_items(state)
        if state.room == FLOODED_SHORE:
            state.move_player(DRY_SHORE)
        state.refresh_hooks()
        return state

    @override
    def list_item_actions(self, state: Lupi440SearchState, items: Iterable[int]) -> Iterable[str]:
        """Leave out the commands that lose an item, each of which would be a new world to explore."""
        if state.room in _SCATTERING_ROOMS:
            items = [item for item in items if not state.is_carrying(item)]
        elif state.is_in_room(state.roles.troll):  # the eggs are the only toll that can be recovered
            items = [item for item in items if item == state.roles.eggs or item not in self.treasures]
        return super().list_item_actions(state, items)

    @override
    def get_signature(self, state: Lupi440SearchState) -> Hashable:
        state = state.copy()
        _remove_unobtainable_items(state)
        return super().get_signature(state)

    @override
    def list_survival_rooms(self, state: Lupi440SearchState) -> Container[int]:
        return self._drinking_rooms if state.thirst > thirst.URGENT_THIRST else ()

    @cached_property
    def _drinking_rooms(self) -> set[int]:
        rooms = self.rules.cave.rooms.keys() - thirst.CHALICE_ROOMS
        return {room for room in rooms if self._tables.rooms[room].liquid == self._roles.water}

    @override
    def list_substitutes(self) -> Substitutes:
        return creatures.list_substitutes(self.rules.initial_state)

    @override
    def abstract_state(self, state: Lupi440SearchState) -> None:
        """Also make the loot that a restored game holds stray again."""
        super().abstract_state(state)
        for item in state.dwarf_loot:
            if item and state.item_locations[item] == LOOT_ROOM:
                state.move_item(item, DWARF_HOME)
        state.dwarf_loot = [0] * len(state.dwarf_loot)

    @override
    def refine_state(self, state: Lupi440SearchState, command: str, reply: str) -> Iterator[Lupi440SearchState]:
        yield state
        for item, room in creatures.list_unlisted_moves(state, command, reply):
            refined = state.copy()
            refined.move_item(item, DWARF_HOME if state.item_locations[item] == room else room)
            yield refined


def _hear_hoot(state: owl.OwlState) -> None:
    state.emit_message(owl.react_to_hoot(state))
    owl.hide_owl(state)


def _remove_unobtainable_items(state: owl.OwlState) -> None:
    state.move_item(state.roles.owl, NOWHERE)
    for item in state.room_items[DWARF_HOME] + state.room_items[LOOT_ROOM]:
        state.destroy_item(item)
