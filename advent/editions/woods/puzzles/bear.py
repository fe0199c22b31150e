"""Food tames the bear. Then its golden chain can be unlocked, and it will follow the player."""

from typing import override

from advent.editions.woods import dispatch, hooks
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import ATTACK, FEED, INVENTORY, LOCK, TAKE, THROW, UNLOCK
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import closing
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import items
from advent.model.cave import FIXED, MOVABLE
from advent.model.travel import CARRIED

FEROCIOUS, TAME, UNCHAINED, DEAD = range(4)
LOOSE, ON_THE_WALL = 0, 2  # the chain
BESIDE_BEAR = 1  # the axe


class Message:
    BEAR_GUARDS_CHAIN = 41
    BEAR_FOLLOWS = 141
    AXE_LANDS_BY_BEAR = 164
    BEAR_HANDS = 165
    BEAR_CONFUSED = 166
    BEAR_TAMED = 168
    BEAR_CHAINED = 169
    CHAIN_STILL_LOCKED = 170
    CHAIN_UNLOCKED = 171
    CHAIN_LOCKED = 172
    NOTHING_TO_CHAIN_TO = 173


class BearState(items.CarryingState):
    @override
    def list_held_items(self) -> list[int]:
        """The bear is led, not held."""
        held_items = super().list_held_items()
        if self.item_locations[self.roles.bear] == CARRIED:
            held_items.remove(self.roles.bear)
        return held_items


def is_bear_threatening(state: WoodsState) -> bool:
    return state.is_reachable(state.roles.bear) and state.item_states[state.roles.bear] == FEROCIOUS


rules = RuleSet("bear", BearState, Message)
rules.require_texts(
    Roles.bear,
    3,
    *(Message.BEAR_FOLLOWS, Message.BEAR_HANDS, Message.BEAR_CONFUSED, Message.BEAR_TAMED, Message.BEAR_CHAINED),
)
rules.require_texts(Roles.chain, 3, *range(Message.CHAIN_STILL_LOCKED, Message.NOTHING_TO_CHAIN_TO + 1))
rules.add_default_item(ATTACK, Roles.bear, is_bear_threatening)
rules.declare_uses(
    subjects=(Roles.bear, Roles.chain),
    roles=(Roles.keys,),
    messages=(
        msg.ALREADY_DEAD,
        msg.WOULD_EAT_YOU,
        msg.RIDICULOUS,
        msg.NO_KEYS,
        msg.ALREADY_UNLOCKED,
        msg.ALREADY_LOCKED,
    ),
)
rules.declare_room(lambda layout: layout.list_rooms(Roles.chain)[:1], "the chain can be locked only here")
rules.declare_state(Roles.bear, TAME, "feed the bear", Roles.food)
rules.declare_state(Roles.bear, UNCHAINED, "unlock the tame bear's chain with the keys", Roles.chain, Roles.keys)
rules.declare_state(Roles.chain, LOOSE, "unlock the tame bear's chain with the keys", Roles.keys)
rules.declare_state(Roles.chain, ON_THE_WALL, "lock the chain with the keys", Roles.keys)
rules.declare_state(Roles.axe, BESIDE_BEAR, "throw the axe at the ferocious bear", Roles.bear)
rules.declare_state(Roles.axe, LOOSE, "feed the bear", Roles.bear, Roles.food)
rules.declare_removal(Roles.food, "feed the bear", Roles.bear)
for role in Roles.chain, Roles.axe:
    rules.declare_state(role, LOOSE, closing.CAUSE, role, is_closing=True)
rules.declare_removal(Roles.bear, closing.CAUSE, is_closing=True)
rules.declare_messages(Roles.chain, Message.BEAR_GUARDS_CHAIN)
rules.declare_messages(Roles.bear, Message.AXE_LANDS_BY_BEAR)


def _can_be_led(state: WoodsState) -> bool:
    return state.has_item(state.roles.bear) and state.second_locations[state.roles.bear] == MOVABLE


@rules.register_hook(hooks.BEFORE_DESCRIPTION, is_active=_can_be_led)
def report_following_bear(state: WoodsState) -> None:
    if state.item_locations[state.roles.bear] == CARRIED:
        state.emit_message(Message.BEAR_FOLLOWS)


@rules.register_intransitive_rule(INVENTORY)
def list_inventory_with_bear(state: BearState) -> MessageId | None:
    reply = items.list_inventory(state)
    return Message.BEAR_FOLLOWS if state.is_carrying(state.roles.bear) else reply


@rules.register_rule(ATTACK, Roles.bear)
def attack_bear(state: WoodsState, bear: int) -> MessageId:
    return {FEROCIOUS: Message.BEAR_HANDS, DEAD: msg.ALREADY_DEAD}.get(state.item_states[bear], Message.BEAR_CONFUSED)


@rules.register_rule(THROW, Roles.axe)
def throw_at_bear(state: WoodsState, axe: int) -> MessageId | None:
    if not is_bear_threatening(state):
        return None
    state.move_both_ends(axe, state.room, FIXED)
    state.item_states[axe] = BESIDE_BEAR
    state.move_to_list_front(state.roles.bear)
    return Message.AXE_LANDS_BY_BEAR


@rules.register_rule(THROW, Roles.food)
def throw_food(state: WoodsState, food: int) -> MessageId | None:
    return dispatch.apply_verb(state, FEED, state.roles.bear) if state.is_reachable(state.roles.bear) else None


@rules.register_rule(FEED, Roles.bear)
def feed_bear(state: WoodsState, bear: int) -> MessageId:
    if not state.is_reachable(state.roles.food):
        return {FEROCIOUS: msg.WOULD_EAT_YOU, DEAD: msg.RIDICULOUS}.get(state.item_states[bear], state.default_reply)
    state.destroy_item(state.roles.food)
    state.item_states[bear] = TAME
    release_item(state, state.roles.axe)
    return Message.BEAR_TAMED


def release_item(state: WoodsState, item: int) -> None:
    state.item_states[item], state.second_locations[item] = LOOSE, MOVABLE


@rules.register_rule(TAKE, Roles.bear)
def lead_bear(state: WoodsState, bear: int) -> MessageId | None:
    return items.take_unless_fixed(state, bear, Message.BEAR_CHAINED) if state.item_states[bear] == TAME else None


@rules.register_rule(TAKE, Roles.chain)
def take_chain(state: WoodsState, chain: int) -> MessageId | None:
    if state.item_states[state.roles.bear] == FEROCIOUS:
        return None
    return items.take_unless_fixed(state, chain, Message.CHAIN_STILL_LOCKED)


@rules.register_rule(UNLOCK, Roles.chain)
def unlock_chain(state: WoodsState, chain: int) -> MessageId:
    bear = state.roles.bear
    if not state.is_reachable(state.roles.keys):
        return msg.NO_KEYS
    if state.item_states[chain] == LOOSE:
        return msg.ALREADY_UNLOCKED
    if state.item_states[bear] == FEROCIOUS:
        return Message.BEAR_GUARDS_CHAIN
    release_item(state, chain)
    if state.item_states[bear] != DEAD:
        state.item_states[bear], state.second_locations[bear] = UNCHAINED, MOVABLE
        state.refresh_hooks()
    return Message.CHAIN_UNLOCKED


@rules.register_rule(LOCK, Roles.chain)
def lock_chain(state: WoodsState, chain: int) -> MessageId:
    if not state.is_reachable(state.roles.keys):
        return msg.NO_KEYS
    if state.room != state.tables.get_initial_rooms(chain)[0]:
        return Message.NOTHING_TO_CHAIN_TO
    if state.item_states[chain] != LOOSE:
        return msg.ALREADY_LOCKED
    if state.is_carrying(chain):
        state.drop_item(chain)
    state.item_states[chain], state.second_locations[chain] = ON_THE_WALL, FIXED
    return Message.CHAIN_LOCKED


@rules.register_hook(closing.ON_CLOSING)
def remove_bear(state: WoodsState) -> None:
    if state.item_states[state.roles.bear] != DEAD:
        state.destroy_item(state.roles.bear)
    release_item(state, state.roles.chain)
    release_item(state, state.roles.axe)
