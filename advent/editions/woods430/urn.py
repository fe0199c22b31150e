"""Filled with oil, lit and rubbed, the urn is replaced by a gem in a cavity."""

from advent.editions.woods import dispatch
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import EXTINGUISH, FILL, LIGHT, MISSING, POUR, RUB, TAKE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import items, liquids
from advent.editions.woods430 import rug
from advent.editions.woods430.state import Roles430, Woods430State

DRY, FULL, LIT = range(3)


class Message:
    URN_EMPTY = 38
    URN_LIT = 209
    URN_DARK = 210
    URN_SPITS_WATER = 211
    URN_FILLED = 212
    URN_FULL = 213
    OIL_STAYS_IN_URN = 214
    URN_EMBEDDED = 215
    GENIE = 216


def _is_urn_in_state(state: Woods430State, *expected: int) -> bool:
    """Return whether the urn is reachable and in one of the `expected` states."""
    return state.is_reachable(state.roles.urn) and state.item_states[state.roles.urn] in expected


rules = RuleSet("urn", Woods430State, Message, required_roles=(Roles430.urn,))
rules.require_texts(Roles430.urn, 3, *range(Message.URN_LIT, Message.GENIE + 1))
rules.register_rule(TAKE, Roles430.urn)(items.make_immovable_rule(Message.URN_EMBEDDED))
rules.add_default_item(LIGHT, Roles430.urn, lambda state: _is_urn_in_state(state, FULL))
rules.add_default_item(EXTINGUISH, Roles430.urn, lambda state: _is_urn_in_state(state, LIT))
rules.declare_uses(messages=(msg.NOTHING_TO_FILL_WITH,))
rules.declare_state(Roles430.urn, FULL, "fill the urn with oil", Roles.oil, Roles.bottle)
rules.declare_state(Roles430.urn, DRY, "extinguish the urn while it is not lit")
rules.declare_state(Roles430.urn, LIT, "light the full urn")
rules.declare_state(Roles430.amber, rug.IN_CAVITY, "rub the lit urn", Roles430.urn)
for role in Roles430.amber, Roles430.cavity:
    rules.declare_placement(role, Roles430.urn, "rub the lit urn", Roles430.urn)
rules.declare_removal(Roles430.urn, "rub the lit urn")


@rules.register_rule(MISSING, Roles.oil)
def resolve_oil(state: Woods430State, oil: int) -> MessageId | None:
    is_only_in_urn = _is_urn_in_state(state, FULL, LIT) and not liquids.is_liquid_reachable(state, oil)
    return dispatch.resolve_item(state, state.roles.urn) if is_only_in_urn else None


@rules.register_rule(POUR, Roles.water, Roles.oil)
def pour_into_urn(state: Woods430State, liquid: int) -> MessageId | None:
    return dispatch.apply_verb(state, FILL, state.roles.urn) if _is_urn_in_state(state, DRY) else None


@rules.register_rule(FILL, Roles430.urn)
def fill_urn(state: WoodsState, urn: int) -> MessageId:
    liquid = liquids.get_bottle_liquid(state)
    if state.item_states[urn] != DRY:
        return Message.URN_FULL
    if not liquid or not state.is_reachable(state.roles.bottle):
        return msg.NOTHING_TO_FILL_WITH
    liquids.empty_bottle(state)
    if liquid != state.roles.oil:
        return Message.URN_SPITS_WATER
    state.item_states[urn] = FULL
    return Message.URN_FILLED


@rules.register_rule(FILL, Roles.bottle)
def fill_from_urn(state: Woods430State, bottle: int) -> MessageId | None:
    is_refused = _is_urn_in_state(state, FULL, LIT) and not liquids.get_bottle_liquid(state)
    return Message.OIL_STAYS_IN_URN if is_refused else None


@rules.register_rule(LIGHT, Roles430.urn)
def light_urn(state: WoodsState, urn: int) -> MessageId:
    if state.item_states[urn] == DRY:
        return Message.URN_EMPTY
    state.item_states[urn] = LIT
    return Message.URN_LIT


@rules.register_rule(EXTINGUISH, Roles430.urn)
def extinguish_urn(state: WoodsState, urn: int) -> MessageId:
    state.item_states[urn] = FULL if state.item_states[urn] == LIT else DRY
    return Message.URN_DARK


@rules.register_rule(RUB, Roles430.urn)
def rub_urn(state: Woods430State, urn: int) -> MessageId | None:
    if state.item_states[urn] != LIT:
        return None
    state.destroy_item(urn)
    state.drop_item(state.roles.amber)
    state.drop_item(state.roles.cavity)
    state.item_states[state.roles.amber] = rug.IN_CAVITY
    if state.roles.amber in state.tables.treasures:
        state.discover_treasure(state.roles.amber, rug.IN_CAVITY)
    return Message.GENIE
