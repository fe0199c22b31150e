"""The pirate moves like a dwarf, but steals treasure and hides it with his chest in the maze."""

from collections.abc import Sequence
from typing import override

from advent.editions.woods import hooks
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import dwarves, lamp, treasures
from advent.editions.woods.puzzles.dwarf_moves import build_move_table
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.model.cave import MOVABLE
from advent.model.travel import NOWHERE

RUSTLE_PERCENT = 20
PIRATE = -1  # his index in the dwarves' lists


class Message:
    RUSTLING = 127
    PIRATE_POUNCES = 128
    PIRATE_SPOTTED = 186


class PirateState(treasures.TreasureState, dwarves.DwarfState):
    @override
    def encounter_pirate(self) -> None:
        """He does nothing once his chest has been found."""
        if self.room == self.landmarks.chest or self.item_states[self.roles.chest] >= 0:
            return
        stealable = self.list_stealable_treasures()
        if any(map(self.is_carrying, stealable)):
            _retreat_to_chest(self, Message.PIRATE_POUNCES)
            for item in stealable:
                if self.is_carrying(item) or (self.is_in_room(item) and self.second_locations[item] == MOVABLE):
                    self.move_item(item, self.landmarks.chest)
        elif _is_chest_last_to_find(self) and lamp.is_lamp_in_state(self, lamp.ON) and not self.is_treasure_nearby():
            _retreat_to_chest(self, Message.PIRATE_SPOTTED)
        elif self.draw_chance_if(self.has_pirate_moved(), RUSTLE_PERCENT):
            self.emit_message(Message.RUSTLING)

    def list_stealable_treasures(self) -> Sequence[int]:
        """Carrying the pyramid out of the plover rooms would solve their puzzle."""
        tables, pyramid = self.tables, self.roles.pyramid
        if self.room in (tables.get_initial_rooms(pyramid)[0], tables.get_initial_rooms(self.roles.emerald)[0]):
            return [treasure for treasure in tables.treasures if treasure != pyramid]
        return tables.treasures

    def is_treasure_nearby(self) -> bool:
        return any(map(self.is_reachable, self.list_stealable_treasures()))

    def has_pirate_moved(self) -> bool:
        return self.dwarf_previous_rooms[PIRATE] != self.dwarf_rooms[PIRATE]

    def place_chest(self) -> None:
        if self.item_locations[self.roles.chest] == NOWHERE:
            self.move_item(self.roles.chest, self.landmarks.chest)
        self.move_item(self.roles.message, self.landmarks.pirate_message)


rules = RuleSet(
    "pirate", PirateState, Message, required_roles=(Roles.chest, Roles.dwarf, Roles.axe), landmarks=("chest",)
)
rules.require_texts(Roles.chest, 1, Message.RUSTLING, Message.PIRATE_POUNCES, Message.PIRATE_SPOTTED)
rules.declare_uses(roles=(Roles.pyramid, Roles.emerald, Roles.lamp), landmarks=("pirate_message",))
for role in Roles.pyramid, Roles.emerald:
    rules.declare_room(role, "the pirate does not steal the pyramid here")
rules.declare_placement(Roles.chest, lambda layout: [layout.landmarks.chest], "meet the pirate")
rules.declare_placement(Roles.message, lambda layout: [layout.landmarks.pirate_message], "meet the pirate")


@rules.register_hook(hooks.ON_SETUP)
def create_pirate(state: PirateState) -> None:
    state.dwarf_rooms[PIRATE] = state.landmarks.chest
    state.dwarf_moves[PIRATE] = build_move_table(state.tables.rooms, lambda room: not room.bars_pirate)


def _is_chest_last_to_find(state: PirateState) -> bool:
    is_unplaced = state.item_locations[state.roles.chest] == NOWHERE
    return is_unplaced and state.unseen_treasure_count == state.lost_treasure_count + 1


def _retreat_to_chest(state: PirateState, message: MessageId) -> None:
    state.emit_message(message)
    state.place_chest()
    state.move_dwarf(PIRATE, state.landmarks.chest)
    state.dwarf_previous_rooms[PIRATE] = state.landmarks.chest
