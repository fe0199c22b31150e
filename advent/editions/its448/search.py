"""The 448 for the searches: items that can be worn, and the horde."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, override

from advent.editions.its448.constants import OFF, ON, REMOVE, WEAR
from advent.editions.its448.horde import HORDE, HordeState
from advent.editions.woods.puzzles import bear, dwarves, pirate
from advent.editions.woods.search.model import StandardState, Substitutes, WoodsModel
from advent.model.travel import NOWHERE

type Handler = Callable[[HordeState], bool]


class Its448SearchState(StandardState, HordeState):
    pass


class Its448Model(WoodsModel[Its448SearchState]):
    # The planner knows only carried items, so one is worn just for the command that needs it.
    unplanned_verbs = WEAR, REMOVE, ON, OFF

    @override
    def list_setups(self, state: Its448SearchState) -> Iterator[tuple[str, str]]:
        yield from super().list_setups(state)
        for item in state.list_carried_items():
            if item in self._tables.verb_rules[WEAR]:
                yield self._commands.spell_command(WEAR, item), self._commands.spell_command(REMOVE, item)

    @override
    def list_item_actions(self, state: Its448SearchState, items: Iterable[int]) -> Iterable[str]:
        """Offer the bear only the food. Until a dwarf has been met, any other item could be lost to it."""
        if bear.is_bear_threatening(state):
            items = [item for item in items if item == state.roles.food or not state.is_carrying(item)]
        return super().list_item_actions(state, items)

    @override
    def list_substitutes(self) -> Substitutes:
        """Keep the horde apart from the dwarves whose rooms are unknown, because its moves need no enumeration."""
        substitutes = super().list_substitutes()
        if not self.rules.initial_state.list_horde():
            return substitutes
        activate_others = _hide_horde(substitutes[dwarves.activate_dwarves])
        move_others = _hide_horde(substitutes[dwarves.move_dwarves])

        def activate_dwarves(state: HordeState) -> bool:
            activate_others(state)
            if state.dwarf_activity_level >= dwarves.ENCOUNTERED:
                state.dwarf_previous_rooms[HORDE] = state.dwarf_rooms[HORDE]
            return False

        def move_dwarves(state: HordeState) -> bool:
            """Return each of the horde to his previous room, because its room has no exit for a dwarf."""
            rooms = state.dwarf_rooms
            previous_rooms = state.dwarf_previous_rooms
            if state.room not in state.dwarf_free_rooms and NOWHERE not in rooms[HORDE]:
                rooms[HORDE], previous_rooms[HORDE] = previous_rooms[HORDE], rooms[HORDE]
            return move_others(state)

        return {**substitutes, dwarves.activate_dwarves: activate_dwarves, dwarves.move_dwarves: move_dwarves}


def _hide_horde(handler: Handler) -> Handler:
    """Return a handler that runs `handler` without the horde's entries in the dwarves' lists."""

    def run_without_horde(state: HordeState) -> bool:
        columns: list[list[Any]] = [state.dwarf_rooms, state.dwarf_previous_rooms, state.dwarves_following]
        horde_columns = [column[HORDE] for column in columns]
        for column in columns:
            del column[HORDE]
        result = handler(state)
        for column, entries in zip(columns, horde_columns, strict=True):
            column[pirate.PIRATE : pirate.PIRATE] = entries
        return result

    return run_without_horde
