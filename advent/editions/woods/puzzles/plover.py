"""Only the emerald fits through the tight passage, and it does not travel by PLOVER."""

from advent.editions.woods import movement
from advent.editions.woods.constants import PLOVER_TRANSPORT, TIGHT_PASSAGE
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import UNSEEN, WoodsState
from advent.model.travel import TravelStep


class Message:
    TIGHT_FIT = 117


rules = RuleSet("plover", WoodsState, Message)
rules.declare_uses(roles=(Roles.emerald, Roles.pyramid), landmarks=("tight_passage",))


@rules.register_travel_handler(TIGHT_PASSAGE)
def cross_tight_passage(state: WoodsState, step: TravelStep) -> int:
    if state.carried_count == 0 or (state.carried_count == 1 and state.is_carrying(state.roles.emerald)):
        return movement.cross_passage(state, state.landmarks.tight_passage)
    return movement.refuse_move(state, Message.TIGHT_FIT)


@rules.register_travel_handler(PLOVER_TRANSPORT)
def leave_emerald(state: WoodsState, step: TravelStep) -> int | None:
    state.drop_item(state.roles.emerald)
    return movement.resolve_fallback(state, step)


def has_missed_dark_room(state: WoodsState) -> bool:
    return state.item_states[state.roles.emerald] != UNSEEN and state.item_states[state.roles.pyramid] == UNSEEN
