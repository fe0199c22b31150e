"""The giant robs and imprisons the player until he is fed the eggs. Then he trades his ruby for the documents."""

from advent.editions.lupi440.constants import DUNGEON, DWARF_HOME, GIANT_ROOM, GIANT_ROUTINE, PANTRY, UNDER_FLAGSTONE
from advent.editions.lupi440.state import Lupi440State, Roles440
from advent.editions.woods import endgame, movement
from advent.editions.woods.constants import TAKE, THROW
from advent.editions.woods.messages import SILENCE, MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.engine.fields import declare_variable
from advent.model.cave import TREASURES
from advent.model.travel import TravelStep

HUNGRY, GRABBING, PACIFIED, GRABBING_LIGHT_LOAD = range(4)
SPILLED_ITEMS = range(28, 80)
# By the count of the dungeon's descriptions.
THREAT_COUNTS, DRAUGHT_COUNT, GRAB_COUNT = (3, 5), 4, 7


class Message:
    EGGS_EATEN = 243
    FOOD_EATEN = 244
    PUT_IN_PANTRY = 245
    GIANT_THUNDERS = 246
    PUT_IN_DUNGEON = 247
    PLAYER_EATEN = 248
    AXE_ANGERS_GIANT = 249
    RUBY_TRADED = 250
    DUNGEON_THREAT = 252
    DUNGEON_DRAUGHT = 253
    FLAGSTONE_LIFTED = 254


class GiantState(Lupi440State):
    dungeon_count: int = declare_variable("giant.dungeon_count", 0)


rules = RuleSet("giant", GiantState, Message)
rules.declare_uses(subjects=(Roles440.giant,), roles=(Roles.food,))
rules.declare_room(lambda layout: [DUNGEON, PANTRY], "the giant puts the player here")
rules.declare_room(lambda layout: [UNDER_FLAGSTONE], "the flagstone leads here")
rules.declare_state(Roles440.giant, lambda _: [HUNGRY, GRABBING, GRABBING_LIGHT_LOAD], "enter the giant's room")
rules.declare_state(Roles440.giant, PACIFIED, "bring the eggs to the giant", Roles.eggs)
rules.declare_placement(Roles.food, lambda layout: [DWARF_HOME], "be robbed by the giant", Roles.food)
rules.declare_removal(Roles.eggs, "bring the eggs to the giant", Roles440.giant)
rules.declare_removal(Roles440.documents, "bring the documents to the pacified giant", Roles440.giant)
rules.declare_placement(Roles440.ruby, Roles440.giant, "bring the documents to the pacified giant", Roles440.documents)


@rules.register_travel_handler(GIANT_ROUTINE)
def approach_giant(state: GiantState, step: TravelStep) -> None:
    meet_giant(state)


def meet_giant(state: GiantState) -> None:
    """A grab is first described in the giant's room; the end of that description calls this again."""
    roles, states = state.roles, state.item_states
    if states[roles.giant] != PACIFIED and state.is_carrying(roles.eggs):
        states[roles.giant] = PACIFIED
        state.destroy_item(roles.eggs)
        state.emit_message(Message.EGGS_EATEN)
    if states[roles.giant] == HUNGRY:
        states[roles.giant] = GRABBING if state.carried_count > 1 else GRABBING_LIGHT_LOAD
    elif states[roles.giant] != PACIFIED:
        _rob_player(state)
        return
    elif state.is_carrying(roles.documents):
        state.emit_message(Message.RUBY_TRADED)
        state.destroy_item(roles.documents)
        state.move_item(roles.ruby, GIANT_ROOM)
    _transfer_player(state, GIANT_ROOM)


def _rob_player(state: GiantState) -> None:
    if has_food := state.is_carrying(state.roles.food):
        state.emit_message(Message.FOOD_EATEN)
        state.move_item(state.roles.food, DWARF_HOME)
    spilled_items = [item for item in state.list_carried_items() if item in SPILLED_ITEMS]
    for item in spilled_items:
        state.move_item(item, GIANT_ROOM)
    state.item_states[state.roles.giant] = HUNGRY
    if has_food or any(item in TREASURES for item in spilled_items):
        state.emit_message(Message.PUT_IN_PANTRY)
        _transfer_player(state, PANTRY)
    else:
        _imprison_player(state)


def _imprison_player(state: GiantState) -> None:
    state.move_player(DUNGEON)
    if state.previous_room != DUNGEON:
        state.dungeon_count = 0
        state.emit_message(Message.GIANT_THUNDERS)
    if state.second_previous_room == DUNGEON:
        state.emit_message(Message.PLAYER_EATEN)
        endgame.kill_player(state, DUNGEON)
    else:
        state.emit_message(Message.PUT_IN_DUNGEON)
        movement.redescribe_room(state)


def _transfer_player(state: GiantState, room: int) -> MessageId:
    state.move_player(room)
    return movement.redescribe_room(state)


def wait_in_dungeon(state: GiantState) -> None:
    state.dungeon_count += 1
    if state.is_dark():
        return
    if state.dungeon_count == DRAUGHT_COUNT:
        state.emit_message(Message.DUNGEON_DRAUGHT)
    elif state.item_states[state.roles.giant] != PACIFIED:
        if state.dungeon_count in THREAT_COUNTS:
            state.emit_message(Message.DUNGEON_THREAT)
        elif state.dungeon_count == GRAB_COUNT:
            _imprison_player(state)


@rules.register_rule(TAKE, Roles440.flagstone)
def lift_flagstone(state: GiantState, flagstone: int) -> MessageId | None:
    if state.room != DUNGEON:
        return None
    state.emit_message(Message.FLAGSTONE_LIFTED)
    state.dungeon_count = 0
    return _transfer_player(state, UNDER_FLAGSTONE)


@rules.register_rule(THROW, Roles.axe)
def throw_at_giant(state: GiantState, axe: int) -> MessageId | None:
    if not state.is_reachable(state.roles.giant):
        return None
    state.drop_item(axe)
    state.emit_message(Message.AXE_ANGERS_GIANT)
    endgame.kill_player(state, state.second_previous_room)
    return SILENCE
