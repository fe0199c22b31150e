"""The plant grows with two waterings and shrivels at the third. Its top shows in the room above."""

from collections.abc import Mapping
from typing import ClassVar

from advent.editions.woods import dispatch, movement
from advent.editions.woods.constants import MISSING, POUR, TAKE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import items, liquids

TINY = 0


class Message:
    PLANT_SHAKES_OFF_OIL = 112
    DEEP_ROOTS = 115


class PlantState(WoodsState):
    # By state, in order of size: the next state, and the text that leads to it.
    plant_growth: ClassVar[Mapping[int, tuple[int, int]]] = frozendict({0: (2, 1), 2: (4, 3), 4: (0, 5)})


def _list_smaller_states(state_class: type[PlantState]) -> list[int]:
    return list(state_class.plant_growth)[:-1]


def _list_full_grown_states(state_class: type[PlantState]) -> list[int]:
    return list(state_class.plant_growth)[-1:]


rules = RuleSet("plant", PlantState, Message, required_roles=(Roles.plant,))
rules.require_texts(Roles.plant, 6, Message.PLANT_SHAKES_OFF_OIL, Message.DEEP_ROOTS)
rules.declare_state(Roles.plant, _list_smaller_states, "water the plant", Roles.water, Roles.bottle)
rules.declare_state(Roles.plant, _list_full_grown_states, "water the plant twice", Roles.water, Roles.bottle)
rules.declare_state(
    Roles.plant_top,
    lambda state_class: range(len(state_class.plant_growth)),
    "water the plant",
    Roles.plant,
    Roles.water,
    Roles.bottle,
)


@rules.register_rule(TAKE, Roles.plant)
def pull_plant(state: WoodsState, plant: int) -> MessageId | None:
    return items.take_unless_fixed(state, plant, Message.DEEP_ROOTS) if state.item_states[plant] <= TINY else None


@rules.register_rule(MISSING, Roles.plant)
def resolve_plant_top(state: WoodsState, plant: int) -> MessageId | None:
    top = state.roles.plant_top
    return dispatch.resolve_item(state, top) if state.is_in_room(top) and state.item_states[top] != TINY else None


@rules.register_rule(POUR, Roles.water, Roles.oil)
def pour_on_plant(state: PlantState, liquid: int) -> MessageId | None:
    plant, growth = state.roles.plant, state.plant_growth
    if not state.is_in_room(plant):
        return None
    liquids.empty_bottle(state)
    if liquid != state.roles.water:
        return Message.PLANT_SHAKES_OFF_OIL
    state.item_states[plant], text_index = growth.get(state.item_states[plant], growth[TINY])
    state.item_states[state.roles.plant_top] = list(growth).index(state.item_states[plant])
    state.emit_item_text(plant, text_index)
    return movement.pass_turn(state)
