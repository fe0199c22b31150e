"""The emerald in the cavity makes the rug fly across the chasm, and the ruby lands it."""

from advent.editions.woods import dispatch, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DROP, TAKE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import items
from advent.editions.woods430.constants import FLY
from advent.editions.woods430.state import Roles430, Woods430State
from advent.model.cave import MOVABLE

GEMS = Roles.emerald, Roles430.ruby, Roles430.amber, Roles430.sapphire
IN_CAVITY = 1  # a gem
FILLED, VACANT = 0, 1  # the cavity
SPREAD, HOVERING = 0, 2


class Message:
    DOUGHNUT_HOLES = 217
    GEM_FITS = 218
    RUG_RISES = 219
    RUG_WRIGGLES = 220
    RUG_SETTLES = 221
    RUG_HOVERS = 222
    RUG_WILL_NOT = 223
    RUG_NOT_FLYING = 224
    FLAP_ARMS = 225
    FIRST_FLIGHT = 226
    RUG_FERRIES = 227


rules = RuleSet("rug", Woods430State, Message)
rules.register_rule(TAKE, Roles430.cavity)(items.make_immovable_rule(Message.DOUGHNUT_HOLES))
rules.declare_room(Roles430.sapphire, "the rug flies to this room")
for role in GEMS:
    rules.declare_state(role, IN_CAVITY, "drop the gem into the cavity", Roles430.cavity)
    rules.declare_state(role, 0, "take the gem from the cavity", Roles430.cavity)
rules.declare_state(Roles430.cavity, FILLED, "drop a gem into the cavity")
rules.declare_state(Roles430.cavity, VACANT, "take the gem from the cavity")
rules.declare_state(Roles.rug, HOVERING, "drop the emerald into the cavity", Roles.emerald, Roles430.cavity)
rules.declare_placement(
    Roles.rug, Roles430.sapphire, "drop the emerald into the cavity", Roles.emerald, Roles430.cavity
)
rules.declare_state(Roles.rug, SPREAD, "drop the ruby into the cavity", Roles430.ruby, Roles430.cavity)
rules.declare_messages(Roles430.cavity, *range(Message.DOUGHNUT_HOLES, Message.RUG_SETTLES + 1))
rules.declare_messages(
    Roles.rug,
    Message.RUG_HOVERS,
    Message.RUG_WILL_NOT,
    Message.RUG_NOT_FLYING,
    Message.FIRST_FLIGHT,
    Message.RUG_FERRIES,
)


@rules.register_rule(TAKE, *GEMS)
def take_gem(state: Woods430State, gem: int) -> MessageId:
    reply = items.take_item(state, gem)
    if state.is_carrying(gem) and state.item_states[gem] != 0:
        state.item_states[gem], state.item_states[state.roles.cavity] = 0, VACANT
    return reply


@rules.register_rule(DROP, *GEMS)
def insert_gem(state: Woods430State, gem: int) -> MessageId | None:
    cavity = state.roles.cavity
    if not state.is_in_room(cavity) or state.item_states[cavity] == FILLED:
        return None
    state.emit_message(Message.GEM_FITS)
    state.item_states[gem], state.item_states[cavity] = IN_CAVITY, FILLED
    reply = _update_rug(state, gem) if state.is_reachable(state.roles.rug) else msg.SILENCE
    state.drop_item(gem)
    return reply


def _update_rug(state: Woods430State, gem: int) -> MessageId:
    roles, rug = state.roles, state.roles.rug
    is_hovering = state.item_states[rug] == HOVERING
    if gem == roles.ruby and is_hovering:
        state.item_states[rug] = SPREAD
        state.move_second_end(rug, MOVABLE)
        return Message.RUG_SETTLES
    if gem != roles.emerald or is_hovering:
        return msg.SILENCE
    if state.is_carrying(rug):
        return Message.RUG_WRIGGLES
    state.item_states[rug] = HOVERING
    state.move_second_end(rug, state.tables.get_initial_rooms(roles.sapphire)[0])
    return Message.RUG_RISES


@rules.register_rule(TAKE, Roles.rug)
def take_rug(state: WoodsState, rug: int) -> MessageId | None:
    return items.take_unless_fixed(state, rug, Message.RUG_HOVERS) if state.item_states[rug] == HOVERING else None


@rules.register_intransitive_rule(FLY)
def fly_default_item(state: WoodsState) -> MessageId:
    rug = state.roles.rug
    if not state.is_reachable(rug):
        return Message.FLAP_ARMS
    return dispatch.apply_verb(state, FLY, rug) if state.item_states[rug] == HOVERING else Message.RUG_NOT_FLYING


@rules.register_rule(FLY, Roles.rug)
def fly_rug(state: Woods430State, rug: int) -> MessageId:
    if state.item_states[rug] != HOVERING:
        return Message.RUG_WILL_NOT
    state.second_previous_room, state.previous_room = state.previous_room, state.room
    state.emit_message(Message.FIRST_FLIGHT if state.item_states[state.roles.sapphire] < 0 else Message.RUG_FERRIES)
    ends = state.item_locations[rug], state.second_locations[rug]
    return movement.enter_room(state, movement.cross_passage(state, ends))
