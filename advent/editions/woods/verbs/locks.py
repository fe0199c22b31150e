"""LOCK and UNLOCK, and the grate, which needs the keys."""

from advent.editions.woods import dispatch, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import LOCK, MISSING, UNLOCK
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import closing
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState

LOCKED, OPEN = 0, 1


class Message:
    NO_LOCK_HERE = 28
    HAS_NO_LOCK = 32
    GRATE_LOCKED = 35
    GRATE_UNLOCKED = 36
    CANNOT_UNLOCK_KEYS = 55


rules = RuleSet("locks", closing.ClosingState, Message)
rules.require_texts(
    Roles.grate, 2, msg.NO_KEYS, msg.ALREADY_LOCKED, Message.GRATE_LOCKED, Message.GRATE_UNLOCKED, msg.ALREADY_UNLOCKED
)
for verb in LOCK, UNLOCK:
    rules.add_fixed_reply(verb, Roles.cage, Message.HAS_NO_LOCK)
    rules.add_fixed_reply(verb, Roles.keys, Message.CANNOT_UNLOCK_KEYS)
rules.declare_uses(
    roles=(Roles.door, Roles.oyster, Roles.clam, Roles.chain),
    landmarks=("above_grate", "below_grate"),
    spellings=("DEPRESSION", "ENTRANCE"),
)
rules.declare_state(Roles.grate, OPEN, "unlock the grate with the keys", Roles.keys)
rules.declare_state(Roles.grate, LOCKED, "lock the grate with the keys", Roles.keys)


@rules.register_intransitive_rule(LOCK)
@rules.register_intransitive_rule(UNLOCK)
def turn_only_lock(state: WoodsState) -> MessageId | None:
    roles, verb = state.roles, state.pending_verb
    state.default_reply = Message.NO_LOCK_HERE
    locks = [
        *filter(state.is_in_room, (roles.grate, roles.door)),
        *filter(state.is_reachable, (roles.oyster, roles.clam)),
    ]
    if state.is_reachable(roles.chain):
        return dispatch.prompt_for_item(state) if locks else dispatch.apply_verb(state, verb, roles.chain)
    return dispatch.apply_verb(state, verb, locks[0]) if locks else None


@rules.register_rule(LOCK, Roles.grate)
@rules.register_rule(UNLOCK, Roles.grate)
def turn_grate_lock(state: closing.ClosingState, grate: int) -> MessageId:
    if not state.is_reachable(state.roles.keys):
        return msg.NO_KEYS
    if state.is_closing:
        return closing.refuse_exit(state)
    was_locked = state.item_states[grate] == LOCKED
    if state.pending_verb == LOCK:
        state.set_item_state(grate, LOCKED)
        return msg.ALREADY_LOCKED if was_locked else Message.GRATE_LOCKED
    state.set_item_state(grate, OPEN)
    return Message.GRATE_UNLOCKED if was_locked else msg.ALREADY_UNLOCKED


@rules.register_rule(LOCK)
@rules.register_rule(UNLOCK)
def turn_other_lock(state: closing.ClosingState, item: int) -> MessageId | None:
    """Woods identifies a lock by its reply, so with this default reply every item acts as the grate."""
    return turn_grate_lock(state, state.roles.grate) if state.default_reply == msg.NO_KEYS else None


@rules.register_rule(MISSING, Roles.grate)
def move_towards_grate(state: WoodsState, grate: int) -> MessageId | None:
    for rooms, key in (state.landmarks.above_grate, "DEPRE"), (state.landmarks.below_grate, "ENTRA"):
        if state.room in rooms and key in state.tables.motions:
            return movement.apply_motion(state, state.tables.motions[key])
    return None


@rules.register_hook(closing.ON_CLOSING)
def lock_grate(state: WoodsState) -> None:
    state.set_item_state(state.roles.grate, LOCKED)


def is_locked_out(state: WoodsState) -> bool:
    return state.item_states[state.roles.grate] == LOCKED and not state.is_reachable(state.roles.keys)
