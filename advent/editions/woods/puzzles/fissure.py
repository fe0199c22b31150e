"""Waving the rod creates a crystal bridge over the fissure, or removes it."""

from advent.editions.woods.constants import WAVE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import closing
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState

UNBRIDGED, BRIDGED = 0, 1
BRIDGE_APPEARS, BRIDGE_VANISHES = 1, 2  # texts

rules = RuleSet("fissure", WoodsState, required_roles=(Roles.fissure, Roles.rod))
rules.require_texts(Roles.fissure, 3)
rules.declare_state(Roles.fissure, BRIDGED, "wave the rod", Roles.rod)
rules.declare_state(Roles.fissure, UNBRIDGED, "wave the rod again", Roles.rod)


def can_toggle_bridge(state: WoodsState) -> bool:
    return state.is_carrying(state.roles.rod) and state.is_in_room(state.roles.fissure) and not state.is_closing


@rules.register_rule(WAVE, Roles.rod)
def toggle_bridge(state: WoodsState, rod: int) -> MessageId | None:
    if not can_toggle_bridge(state):
        return None
    fissure = state.roles.fissure
    was_bridged = state.item_states[fissure] == BRIDGED
    state.item_states[fissure] = UNBRIDGED if was_bridged else BRIDGED
    return state.emit_item_text(fissure, BRIDGE_VANISHES if was_bridged else BRIDGE_APPEARS)


@rules.register_hook(closing.ON_CLOSING)
def remove_bridge(state: WoodsState) -> None:
    state.item_states[state.roles.fissure] = UNBRIDGED
