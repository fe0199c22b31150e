"""Five more dwarves wait behind the mine's door, and trample the player who lets them out.

They stand between the other dwarves and the pirate in the dwarves' lists. Two tests of the original still take the
first of them for the pirate: he avoids the pirate's barred rooms, and the pirate rustles only if he has moved.
"""

from typing import override

from advent.editions.its448.constants import MINE_DOOR
from advent.editions.its448.state import Its448State, Roles448
from advent.editions.woods import endgame, hooks
from advent.editions.woods.puzzles import pirate
from advent.editions.woods.rule_set import RuleSet
from advent.model.travel import NOWHERE, TravelStep

HORDE_SIZE = 5
HORDE = slice(pirate.PIRATE - HORDE_SIZE, pirate.PIRATE)  # its entries in the dwarves' lists


class Message:
    HORDE_CHARGES = 240


class HordeState(Its448State, pirate.PirateState):
    def list_horde(self) -> range:
        """Return its indexes in the dwarves' lists. Relaxed and abstract states leave it out."""
        return range(len(self.landmarks.dwarves), self.dwarf_count)

    @override
    def has_pirate_moved(self) -> bool:
        if not (horde := self.list_horde()):
            return super().has_pirate_moved()
        return self.dwarf_previous_rooms[horde[0]] != self.dwarf_rooms[horde[0]]


# The variant lists this after the dwarves and the pirate, whose lists it extends.
rules = RuleSet("horde", HordeState, Message, required_roles=(Roles448.sign,), landmarks=("horde",))
rules.declare_uses(landmarks=("dwarves",))
rules.declare_room(Roles448.sign, "the mine's door leads here")


@rules.register_hook(hooks.ON_SETUP)
def create_horde(state: HordeState) -> None:
    before_pirate, pirate_moves = slice(pirate.PIRATE, pirate.PIRATE), state.dwarf_moves[pirate.PIRATE]
    state.dwarf_rooms[before_pirate] = state.dwarf_previous_rooms[before_pirate] = [NOWHERE] * HORDE_SIZE
    state.dwarves_following[before_pirate] = [False] * HORDE_SIZE
    state.dwarf_moves[pirate.PIRATE :] = [pirate_moves, *[state.dwarf_moves[0]] * HORDE_SIZE]


def is_horde_alive(state: HordeState) -> bool:
    return any(state.dwarf_rooms[dwarf] for dwarf in state.list_horde())


rules.register_hook(hooks.ON_STATE_KEY)(is_horde_alive)


@rules.register_hook(hooks.ON_PROBE)
def copy_horde(probe: HordeState, state: HordeState) -> None:
    if is_horde_alive(state):
        _release_horde(probe)


def _release_horde(state: HordeState) -> None:
    for dwarf in state.list_horde():
        state.dwarf_rooms[dwarf] = state.landmarks.horde
    state.update_living_dwarves()


@rules.register_travel_handler(MINE_DOOR)
def open_mine_door(state: HordeState, step: TravelStep) -> int | None:
    if state.is_closing or is_horde_alive(state):
        return state.item_locations[state.roles.sign]
    state.emit_message(Message.HORDE_CHARGES)
    _release_horde(state)
    endgame.kill_player(state, state.second_previous_room)
    return None
