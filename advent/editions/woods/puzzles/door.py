"""The rusty door opens once it is oiled. Water rusts it again."""

from advent.editions.woods import messages as msg
from advent.editions.woods.constants import LOCK, POUR, UNLOCK
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import liquids

RUSTED, OILED = 0, 1


class Message:
    DOOR_RUSTY = 111
    HINGES_RUSTED = 113
    HINGES_OILED = 114


rules = RuleSet("door", WoodsState, Message, required_roles=(Roles.door,))
rules.require_texts(Roles.door, 2, Message.DOOR_RUSTY, Message.HINGES_RUSTED, Message.HINGES_OILED)
rules.declare_uses(messages=(msg.OK,))
rules.declare_state(Roles.door, OILED, "pour oil on the door", Roles.oil, Roles.bottle)
rules.declare_state(Roles.door, RUSTED, "pour water on the door", Roles.water, Roles.bottle)


@rules.register_rule(LOCK, Roles.door)
@rules.register_rule(UNLOCK, Roles.door)
def try_door(state: WoodsState, door: int) -> MessageId:
    return msg.OK if state.item_states[door] == OILED else Message.DOOR_RUSTY


@rules.register_rule(POUR, Roles.water, Roles.oil)
def pour_on_hinges(state: WoodsState, liquid: int) -> MessageId | None:
    if not state.is_in_room(state.roles.door):
        return None
    liquids.empty_bottle(state)
    is_oil = liquid == state.roles.oil
    state.item_states[state.roles.door] = OILED if is_oil else RUSTED
    return Message.HINGES_OILED if is_oil else Message.HINGES_RUSTED
