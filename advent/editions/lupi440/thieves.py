"""The dwarves of the 440 carry items back to their starting rooms, are reborn, and come at the sound of the horn."""

from collections.abc import Mapping
from typing import override

from advent.editions.lupi440.checksum import DWARF_ROOM_WEIGHT, ChecksumState
from advent.editions.lupi440.constants import BLOW, DWARF_HOME, LOOT_ROOM, SEWER_ROOMS
from advent.editions.lupi440.state import THIEF_COUNT, Roles440
from advent.editions.woods import hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import dwarves, pirate
from advent.editions.woods.puzzles.dwarf_moves import MoveTable, build_move_table
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.verbs import meta
from advent.engine.fields import declare_attribute, declare_variable, validate_value
from advent.engine.lazy_table import LazyTable
from advent.model.cave import MOVABLE, Cave
from advent.model.travel import NOWHERE

REBIRTH_ODDS = 400
KNIFE_ODDS = 10
EXEMPT_ITEMS = frozenset({*range(4, 16), 18, 20, 21, 22, 28, 34, 35, 41})

_UNFOLLOWED_ROOMS = frozenset({*SEWER_ROOMS, LOOT_ROOM})

type MoveEntry = tuple[int, MoveTable, int]  # a dwarf's index, his moves, and his weight in the checksum


class Message:
    BULGING_COAT = 231
    HORN_SOUNDS = 232
    HORN_SUMMONS = 236
    HORN_SQUEAKS = 237


class ThiefState(ChecksumState):
    move_entries_by_owl_room: Mapping[int, list[MoveEntry]] = declare_attribute()
    loot_homes: Mapping[int, int] = declare_attribute()  # the starting room of each item that a dwarf may take
    thief_indexes: tuple[int, ...] = declare_attribute()
    was_dwarf_present: bool = declare_variable("dwarves.were_present", False)  # after their last move

    def set_loot(self, dwarf: int, item: int) -> None:
        self.rng.checksum += item - self.dwarf_loot[dwarf]
        self.dwarf_loot[dwarf] = item

    @override
    def can_meet_first_dwarf(self) -> bool:
        return not self.is_dark()

    @override
    def can_be_followed(self) -> bool:
        return self.room not in _UNFOLLOWED_ROOMS and super().can_be_followed()

    @override
    def draw_knife_hit(self) -> bool:
        dwarves.aim_knife(self)
        return self.rng.draw_integer(KNIFE_ODDS) < self.dwarf_activity_level - dwarves.ENCOUNTERED

    @override
    def resolve_attack(self, present_count: int, throw_count: int, hit_count: int) -> bool:
        """In the dark nothing is said, and no knife kills."""
        self.was_dwarf_present = True
        if self.is_dark():
            return False
        is_killed = super().resolve_attack(present_count, throw_count, hit_count)
        if present_count == 1 and not throw_count:
            for dwarf in self.thief_indexes:
                if self.dwarf_loot[dwarf] and self.dwarves_following[dwarf] and self.dwarf_rooms[dwarf] == self.room:
                    self.emit_message(Message.BULGING_COAT)
        return is_killed


rules = RuleSet("thieves", ThiefState, Message)
rules.declare_uses(roles=(Roles440.owl,), messages=(msg.RIDICULOUS,), landmarks=("chest", "dwarves"))
rules.declare_room(lambda layout: [DWARF_HOME], "a dead dwarf is reborn here")
rules.declare_room(lambda layout: [LOOT_ROOM], "what the dwarves carry is kept here")
rules.declare_messages(Roles440.horn, Message.HORN_SOUNDS, Message.HORN_SUMMONS, Message.HORN_SQUEAKS)


def map_loot_homes(cave: Cave) -> dict[int, int]:
    movable_items = (item for item in cave.items.values() if item.second_location == MOVABLE)
    return {item.number: item.location for item in movable_items if item.number not in EXEMPT_ITEMS}


rules.declare_theft(map_loot_homes, "a dwarf carries it off")


@rules.register_hook(hooks.ON_SETUP)
def index_loot_and_moves(state: ThiefState) -> None:
    rooms, chest_room, dwarf_count = state.tables.rooms, state.landmarks.chest, len(state.landmarks.dwarves)

    def list_move_entries(owl_room: int) -> list[MoveEntry]:
        avoided = chest_room, owl_room
        dwarf_table = build_move_table(rooms, lambda room: room.number not in avoided)
        pirate_table = build_move_table(rooms, lambda room: room.number not in avoided and not room.bars_pirate)
        dwarf_entries = [(dwarf, dwarf_table, DWARF_ROOM_WEIGHT) for dwarf in range(dwarf_count)]
        return [*dwarf_entries, (dwarf_count, pirate_table, 0)]

    state.thief_indexes = tuple(range(min(THIEF_COUNT, dwarf_count)))
    state.move_entries_by_owl_room = LazyTable(list_move_entries)
    state.loot_homes = map_loot_homes(state.tables.cave)


@rules.register_hook(meta.ON_START)
def anchor_pirate(state: ThiefState) -> None:
    """If the owl blocks his only exit, he stays where he is."""
    state.dwarf_previous_rooms[pirate.PIRATE] = state.dwarf_rooms[pirate.PIRATE]


@rules.register_hook(hooks.ON_RESTORE)
def validate_loot(state: ThiefState) -> None:
    validate_value("the length of dwarves.loot", len(state.dwarf_loot), (THIEF_COUNT,))


@rules.replace_handler(dwarves.move_dwarves)
def move_thieves(state: ThiefState) -> bool:
    """The draw for a dead dwarf comes between the moves of his neighbours, and each move changes the next draw."""
    if (room := state.room) in state.dwarf_free_rooms:
        return False
    rng, rooms, previous_rooms = state.rng, state.dwarf_rooms, state.dwarf_previous_rooms
    for dwarf in state.thief_indexes:
        if state.dwarf_loot[dwarf] or state.room_items[rooms[dwarf]]:
            _exchange_loot(state, dwarf, rooms[dwarf])
    state.was_dwarf_present = False
    attacks: list[int] = []
    for dwarf, move_table, weight in state.move_entries_by_owl_room[state.item_locations[state.roles.owl]]:
        if source := rooms[dwarf]:
            choices = move_table[source][previous_rooms[dwarf]]
            rooms[dwarf] = destination = choices[rng.draw_integer(len(choices))]
            previous_rooms[dwarf] = source
            if state.dwarves_following[dwarf] or destination == room or source == room:
                dwarves.follow_player(state, dwarf, source, attacks)
                destination = rooms[dwarf]
            rng.checksum += weight * (destination - source)
        elif not rng.draw_integer(REBIRTH_ODDS):
            rooms[dwarf] = DWARF_HOME
            rng.checksum += weight * DWARF_HOME
    return dwarves.resolve_attacks(state, attacks) if attacks else False


def _exchange_loot(state: ThiefState, dwarf: int, room: int) -> None:
    """He prefers a higher-numbered item to the one that he came with, even if he has just put that one down."""
    old_item, homes = state.dwarf_loot[dwarf], state.loot_homes
    if room == NOWHERE:
        _spill_loot(state, dwarf)
        return
    if old_item and homes.get(old_item) == room:
        state.move_item(old_item, room)
        state.set_loot(dwarf, 0)
    new_item = old_item
    for item in state.room_items[room]:
        if item > new_item and homes.get(item, room) != room:
            new_item = item
    if new_item != old_item:
        state.set_loot(dwarf, new_item)
        state.move_item(new_item, LOOT_ROOM)
        if old_item:
            state.move_item(old_item, room)


def _spill_loot(state: ThiefState, dwarf: int) -> None:
    item = state.dwarf_loot[dwarf]
    state.set_loot(dwarf, 0)
    if state.item_locations[item] == LOOT_ROOM:
        state.drop_item(item)
    announce_loot(state, item)


def announce_loot(state: ThiefState, item: int) -> None:
    """A treasure that has not been found is announced by its inventory name."""
    if state.item_states[item] < 0:
        state.emit_text(state.tables.item_names[item])
    else:
        state.emit_item_text(item, state.item_states[item])


@rules.register_rule(BLOW, Roles440.horn)
def blow_horn(state: ThiefState, horn: int) -> MessageId:
    if not state.current_room.is_deep:
        return Message.HORN_SQUEAKS
    if state.current_room.source.bars_pirate or state.is_reachable(state.roles.owl):
        return Message.HORN_SOUNDS
    for dwarf in range(state.dwarf_count):
        if dwarf == 0 or state.dwarf_rooms[dwarf]:
            state.dwarf_rooms[dwarf] = state.dwarf_previous_rooms[dwarf] = state.room
    state.update_checksum()
    state.emit_message(Message.HORN_SOUNDS)
    state.emit_message(Message.HORN_SUMMONS)
    return movement.pass_turn(state)


@rules.register_rule(BLOW)
def blow_other_item(state: ThiefState, item: int) -> MessageId:
    return msg.RIDICULOUS
