"""The checksum of the game's state that the 440's generator adds at each draw.

A turn has five or six draws, so the generator keeps a running sum. The frequent changes, of the turn count, the loot
and the player's and the dwarves' rooms, add their difference to it. Any other change calls `update_checksum`.
"""

from typing import override

from advent.editions.lupi440.state import Lupi440State, Roles440
from advent.editions.woods import hooks
from advent.editions.woods.puzzles import pirate
from advent.editions.woods.rule_set import RuleSet

DWARF_ROOM_WEIGHT = 7
TURN_WEIGHT, TURN_PERIOD = 137, 7
HOME_ROOM_SUM = 49  # the starting rooms of items 1 to 7


class ChecksumState(Lupi440State):
    def compute_checksum(self) -> int:
        roles, states = self.roles, self.item_states
        # These are items 2 to 6. The original also adds the states of items 1 and 7, which are always 0.
        item_term = (
            states[roles.lamp] + states[roles.grate] + states[roles.cage] + states[roles.rod] + states[roles.dynamite]
        )
        dwarf_term = DWARF_ROOM_WEIGHT * sum(self.dwarf_rooms[: pirate.PIRATE]) + sum(self.dwarf_loot)
        return HOME_ROOM_SUM + item_term + dwarf_term + self.room + TURN_WEIGHT * (self.turn_count % TURN_PERIOD)

    def update_checksum(self) -> None:
        self.rng.checksum = self.compute_checksum()

    @override
    def move_player(self, room: int) -> None:
        super().move_player(room)
        self.update_checksum()

    @override
    def move_dwarf(self, dwarf: int, room: int) -> None:
        super().move_dwarf(dwarf, room)
        self.update_checksum()

    @override
    def set_item_state(self, item: int, item_state: int) -> None:
        super().set_item_state(item, item_state)
        self.update_checksum()


# The variant lists this last, so that `add_room_difference` runs only if no other handler blocks the move.
rules = RuleSet("checksum", ChecksumState)
rules.declare_uses(roles=(Roles440.lamp, Roles440.grate, Roles440.cage, Roles440.rod, Roles440.dynamite))


@rules.register_hook(hooks.BEFORE_COMMAND)
def add_turn_difference(state: ChecksumState) -> None:
    state.rng.checksum += TURN_WEIGHT if state.turn_count % TURN_PERIOD else TURN_WEIGHT * (1 - TURN_PERIOD)


@rules.register_hook(hooks.BEFORE_MOVE)
def add_room_difference(state: ChecksumState, destination: int) -> bool:
    state.rng.checksum += destination - state.room
    return False
