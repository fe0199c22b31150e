"""The troll takes a treasure for each crossing. The bear scares him off, but is too heavy for the bridge."""

from advent.editions.woods import endgame, movement
from advent.editions.woods.constants import ATTACK, DROP, FEED, THROW, TROLL_BRIDGE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import bear, closing, treasures
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import UNSEEN, WoodsState
from advent.editions.woods.verbs import combat
from advent.model.cave import FIXED, TREASURES
from advent.model.travel import NOWHERE, TravelStep

ON_GUARD, OWED, SCARED_OFF = range(3)
STEPS_OUT = 1  # a text of the troll
WRECKED = 1  # the state of the chasm


class Message:
    TROLL_TOO_TOUGH = 157
    TROLL_RETURNS_AXE = 158
    TROLL_PAID = 159
    BRIDGE_COLLAPSES = 162
    TROLL_FLEES = 163
    TROLL_WANTS_TREASURE = 182


rules = RuleSet("troll", treasures.TreasureState, Message, required_roles=(Roles.troll,))
rules.require_texts(
    Roles.troll, 2, Message.TROLL_TOO_TOUGH, Message.TROLL_RETURNS_AXE, Message.TROLL_PAID, Message.TROLL_WANTS_TREASURE
)
rules.add_default_item(ATTACK, Roles.troll, lambda state: state.is_in_room(state.roles.troll))
rules.add_fixed_reply(ATTACK, Roles.troll, Message.TROLL_TOO_TOUGH)
rules.add_fixed_reply(FEED, Roles.troll, Message.TROLL_WANTS_TREASURE)
rules.declare_uses(roles=(Roles.spices,))
rules.declare_state(Roles.troll, OWED, "cross the bridge after paying the troll")
rules.declare_state(Roles.troll, ON_GUARD, "return to the bridge")
rules.declare_state(Roles.troll, SCARED_OFF, "release the bear near the troll", Roles.bear)
for role, item_state in (Roles.chasm, WRECKED), (Roles.troll, SCARED_OFF):
    rules.declare_state(role, item_state, "lead the bear over the bridge", Roles.bear)
rules.declare_state(Roles.bear, bear.DEAD, "lead the bear over the bridge")
rules.declare_placement(Roles.bear, Roles.troll, "lead the bear over the bridge", Roles.bear)
rules.declare_removal(Roles.troll, "throw a treasure to the troll")
rules.declare_removal(Roles.troll, "release the bear near the troll", Roles.bear)
rules.declare_removal(Roles.troll, closing.CAUSE, is_closing=True)
rules.declare_removal(Roles.troll_gone, "return to the bridge")
rules.declare_placement(Roles.troll, Roles.troll, "return to the bridge")
rules.declare_placement(Roles.troll_gone, Roles.troll, "pay the troll or scare him off")
rules.declare_messages(Roles.bear, Message.BRIDGE_COLLAPSES, Message.TROLL_FLEES)


def _replace_at_bridge(state: WoodsState, old_item: int, new_item: int) -> None:
    state.move_both_ends(old_item, NOWHERE, NOWHERE)
    state.move_both_ends(new_item, *state.tables.get_initial_rooms(state.roles.troll))
    state.move_to_list_front(state.roles.chasm)


@rules.register_hook(closing.ON_CLOSING)
def hide_troll(state: WoodsState) -> None:
    _replace_at_bridge(state, state.roles.troll, state.roles.troll_gone)


@rules.register_rule(THROW)
def pay_toll(state: treasures.TreasureState, item: int) -> MessageId | None:
    if item not in TREASURES or not state.is_in_room(state.roles.troll):
        return None
    state.destroy_item(item)
    hide_troll(state)
    return Message.TROLL_PAID


@rules.register_rule(THROW, Roles.axe)
def throw_at_troll(state: WoodsState, axe: int) -> MessageId | None:
    if state.is_in_room(state.roles.troll):
        return combat.finish_throw(state, Message.TROLL_RETURNS_AXE)
    state.default_reply = Message.TROLL_RETURNS_AXE  # it remains for a THROW that goes on to prompt for an item
    return None


@rules.register_rule(DROP, Roles.bear)
def release_bear_at_troll(state: treasures.TreasureState, item: int) -> MessageId | None:
    if not state.is_in_room(state.roles.troll):
        return None
    hide_troll(state)
    state.item_states[state.roles.troll] = SCARED_OFF
    state.drop_item(item)
    return Message.TROLL_FLEES


@rules.register_travel_handler(TROLL_BRIDGE)
def cross_bridge(state: treasures.TreasureState, step: TravelStep) -> int | None:
    troll = state.roles.troll
    if state.item_states[troll] == OWED:
        state.emit_item_text(troll, STEPS_OUT)
        state.item_states[troll] = ON_GUARD
        _replace_at_bridge(state, state.roles.troll_gone, troll)
        return state.room
    far_side = movement.cross_passage(state, state.tables.get_initial_rooms(troll))
    if state.item_states[troll] == ON_GUARD:
        state.item_states[troll] = OWED
    if not state.is_carrying(state.roles.bear):
        return far_side
    _collapse_bridge(state, far_side)
    return None


def _collapse_bridge(state: treasures.TreasureState, far_side: int) -> None:
    roles, item_states = state.roles, state.item_states
    state.emit_message(Message.BRIDGE_COLLAPSES)
    item_states[roles.chasm], item_states[roles.troll], item_states[roles.bear] = WRECKED, SCARED_OFF, bear.DEAD
    state.move_both_ends(roles.bear, far_side, FIXED)
    state.refresh_hooks()
    if item_states[roles.spices] == UNSEEN:
        state.lose_treasure()
    endgame.kill_player(state, far_side)
