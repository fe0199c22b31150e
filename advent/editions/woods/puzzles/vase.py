"""The vase survives being dropped only on the pillow."""

from advent.editions.woods import dispatch
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import BREAK, DROP, FILL
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.model.cave import FIXED

WHOLE, SHARDS = 0, 2
RESTS_ON_PILLOW, CRASHES = 1, 3  # texts


class Message:
    VASE_SHATTERS = 145
    VASE_HURLED = 198


class VaseState(WoodsState):
    def drop_filled_vase(self, vase: int) -> MessageId:
        return dispatch.apply_verb(self, DROP, vase)


rules = RuleSet("vase", VaseState, Message, required_roles=(Roles.vase,))
rules.require_texts(Roles.vase, 4, Message.VASE_SHATTERS, Message.VASE_HURLED)
rules.declare_uses(messages=(msg.NOTHING_TO_FILL_WITH, msg.NOT_CARRYING))
rules.declare_room(Roles.pillow, "the vase can be dropped safely here")
rules.declare_state(Roles.vase, WHOLE, "drop the vase on the pillow", Roles.pillow)
rules.declare_state(Roles.vase, SHARDS, "drop, fill or break the vase")


def _shatter_vase(state: WoodsState, vase: int) -> None:
    state.item_states[vase], state.second_locations[vase] = SHARDS, FIXED


@rules.register_rule(DROP, Roles.vase)
def drop_vase(state: WoodsState, vase: int) -> MessageId | None:
    pillow = state.roles.pillow
    if state.room == state.tables.get_initial_rooms(pillow)[0]:  # the whole room is soft
        return None
    state.drop_item(vase)
    if state.is_in_room(pillow):
        state.item_states[vase] = WHOLE
        return state.emit_item_text(vase, RESTS_ON_PILLOW)
    _shatter_vase(state, vase)
    return state.emit_item_text(vase, CRASHES)


@rules.register_rule(FILL, Roles.vase)
def fill_vase(state: VaseState, vase: int) -> MessageId:
    if not state.current_room.liquid:
        return msg.NOTHING_TO_FILL_WITH
    if not state.is_carrying(vase):
        return msg.NOT_CARRYING
    state.emit_message(Message.VASE_SHATTERS)
    _shatter_vase(state, vase)
    return state.drop_filled_vase(vase)


@rules.register_rule(BREAK, Roles.vase)
def break_vase(state: WoodsState, vase: int) -> MessageId | None:
    if state.item_states[vase] != WHOLE:
        return None
    if state.is_carrying(vase):
        state.drop_item(vase)
    _shatter_vase(state, vase)
    return Message.VASE_HURLED
