"""Water and oil are in no room's list: they are in the bottle, or a feature of the room."""

from typing import override

from advent.editions.woods import dispatch
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DRINK, DROP, FILL, MISSING, POUR, TAKE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import death
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState, decode_item_state
from advent.editions.woods.verbs import items
from advent.model.cave import MOVABLE
from advent.model.travel import CARRIED, NOWHERE

HOLDS_WATER, EMPTY, HOLDS_OIL = range(3)  # the bottle


class Message:
    BOTTLE_DRAINED = 74
    GROUND_WET = 77
    CANNOT_POUR = 78
    NO_CONTAINER = 104
    BOTTLE_FULL = 105
    NOTHING_TO_FILL_BOTTLE = 106
    FILLED_WITH_WATER = 107
    FILLED_WITH_OIL = 108


class LiquidState(items.CarryingState):
    @override
    def is_in_sight(self, item: int) -> bool:
        return (
            (item == get_bottle_liquid(self) and self.is_in_room(self.roles.bottle))
            or self.word.number == self.current_room.liquid  # so WATER FIND overlooks a stream
            or super().is_in_sight(item)
        )

    @override
    def count_carried_items(self) -> int:
        return super().count_carried_items() - self.is_carrying(get_bottle_liquid(self))


rules = RuleSet("liquids", LiquidState, Message)
rules.require_texts(
    Roles.bottle,
    3,
    *(Message.BOTTLE_DRAINED, Message.GROUND_WET, Message.CANNOT_POUR),
    *range(Message.NO_CONTAINER, Message.FILLED_WITH_OIL + 1),
)
rules.add_default_item(FILL, Roles.bottle)
rules.add_default_item(DRINK, Roles.water, lambda state: is_liquid_reachable(state, state.roles.water))
rules.declare_uses(
    roles=(Roles.plant, Roles.door), messages=(msg.CANNOT_BE_SERIOUS, msg.RIDICULOUS), spellings=("PLANT", "DOOR")
)
rules.declare_state(Roles.bottle, HOLDS_WATER, "fill the bottle with water", Roles.water)
rules.declare_state(Roles.bottle, HOLDS_OIL, "fill the bottle with oil", Roles.oil)
rules.declare_state(Roles.bottle, EMPTY, "pour or drink from the bottle")


def get_bottle_liquid(state: WoodsState) -> int:
    """Return the item that the bottle holds, or 0."""
    content = decode_item_state(state.item_states[state.roles.bottle])
    return state.roles.water if content == HOLDS_WATER else state.roles.oil if content == HOLDS_OIL else 0


def _is_in_reachable_bottle(state: WoodsState, liquid: int) -> bool:
    return liquid == get_bottle_liquid(state) and state.is_reachable(state.roles.bottle)


def is_liquid_reachable(state: WoodsState, liquid: int) -> bool:
    return _is_in_reachable_bottle(state, liquid) or liquid == state.current_room.liquid


def empty_bottle(state: WoodsState) -> None:
    _move_bottle_liquid(state, NOWHERE)
    state.item_states[state.roles.bottle] = EMPTY


def _move_bottle_liquid(state: WoodsState, location: int) -> None:
    """A liquid does not count towards `carried_count`."""
    if (liquid := get_bottle_liquid(state)) and state.has_item(liquid):
        state.item_locations[liquid] = location


@rules.register_hook(death.BEFORE_REINCARNATION)
def remove_liquids(state: WoodsState) -> None:
    state.item_locations[state.roles.water] = state.item_locations[state.roles.oil] = NOWHERE


@rules.register_rule(MISSING, Roles.water, Roles.oil)
def resolve_liquid(state: WoodsState, liquid: int) -> MessageId | None:
    return dispatch.resolve_item(state, liquid) if is_liquid_reachable(state, liquid) else None


@rules.register_rule(TAKE, Roles.bottle)
def take_bottle(state: WoodsState, bottle: int) -> MessageId:
    reply = items.take_item(state, bottle)
    if state.is_carrying(bottle):
        _move_bottle_liquid(state, CARRIED)
    return reply


@rules.register_rule(TAKE, Roles.water, Roles.oil)
def take_liquid(state: WoodsState, liquid: int) -> MessageId:
    bottle = state.roles.bottle
    if state.second_locations[liquid] != MOVABLE:
        return msg.CANNOT_BE_SERIOUS
    if _is_in_reachable_bottle(state, liquid):
        return take_bottle(state, bottle)
    if not state.is_carrying(bottle):
        return Message.NO_CONTAINER
    return dispatch.apply_verb(state, FILL, bottle) if state.item_states[bottle] == EMPTY else Message.BOTTLE_FULL


@rules.register_rule(DROP, Roles.bottle, Roles.water, Roles.oil)
def drop_bottle(state: WoodsState, _: int) -> MessageId:
    _move_bottle_liquid(state, NOWHERE)
    return items.drop_item(state, state.roles.bottle)


@rules.register_rule(FILL, Roles.bottle)
def fill_bottle(state: WoodsState, bottle: int) -> MessageId:
    if get_bottle_liquid(state):
        return Message.BOTTLE_FULL
    if not state.current_room.liquid:
        return Message.NOTHING_TO_FILL_BOTTLE
    is_oil = state.current_room.liquid == state.roles.oil
    state.item_states[bottle] = HOLDS_OIL if is_oil else HOLDS_WATER
    if state.is_carrying(bottle):
        _move_bottle_liquid(state, CARRIED)
    return Message.FILLED_WITH_OIL if is_oil else Message.FILLED_WITH_WATER


@rules.register_intransitive_rule(POUR)
def pour_from_bottle(state: WoodsState) -> MessageId:
    liquid = get_bottle_liquid(state)
    return dispatch.apply_verb(state, POUR, liquid) if liquid else dispatch.prompt_for_item(state)


@rules.register_rule(POUR, is_guard=True)
def require_carried_liquid(state: LiquidState, item: int) -> MessageId | None:
    if item == state.roles.bottle:
        return pour_from_bottle(state)
    if not state.is_carrying(item):
        return state.default_reply
    return None if item in (state.roles.water, state.roles.oil) else Message.CANNOT_POUR


@rules.register_rule(POUR)
def pour_on_ground(state: WoodsState, liquid: int) -> MessageId:
    empty_bottle(state)
    return Message.GROUND_WET


@rules.register_rule(DRINK)
def drink_item(state: WoodsState, item: int) -> MessageId | None:
    """The default reply is a drink from the stream."""
    if item != state.roles.water or state.default_reply == msg.RIDICULOUS:
        return msg.RIDICULOUS
    if not _is_in_reachable_bottle(state, item):
        return None
    empty_bottle(state)
    return Message.BOTTLE_DRAINED


@rules.register_rewriter("WATER")
@rules.register_rewriter("OIL")
def rewrite_as_pour(state: WoodsState) -> None:
    """WATER PLANT and OIL DOOR mean that the liquid is poured."""
    if target := state.next_word:
        for spelling, item in ("PLANT", state.roles.plant), ("DOOR", state.roles.door):
            if state.matches_word(target, spelling) and state.is_in_room(item):
                state.next_word = dispatch.substitute_word(state, target, "POUR")
