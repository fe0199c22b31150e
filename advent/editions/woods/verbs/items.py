"""Taking, dropping, throwing and finding the items that have no rule of their own."""

from advent.editions.woods import dispatch
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DROP, FIND, INVENTORY, MISSING, READ, RUB, TAKE, THROW, WAVE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import VerbRule
from advent.model.cave import MOVABLE
from advent.model.travel import CARRIED

MAX_CARRIED_COUNT = 7


class Message:
    ALREADY_CARRYING = 24
    PECULIAR = 76
    HANDS_FULL = 92
    RIGHT_HERE = 94
    CARRYING_NOTHING = 98
    HOLDING = 99
    AROUND_SOMEWHERE = 138


class CarryingState(WoodsState):
    """The points at which puzzles change these verbs. Each override defers to `super()` for other items."""

    def get_carried_substitute(self, item: int) -> int | None:
        """Return a carried item that the word for `item` also names."""
        return None

    def has_unlisted_items(self) -> bool:
        """Return whether the room holds something that is not in its list, so that TAKE alone is ambiguous."""
        return False

    def is_in_sight(self, item: int) -> bool:
        return self.is_in_room(item)


rules = RuleSet("items", CarryingState, Message)
rules.require_texts(
    None,
    0,
    *(Message.CARRYING_NOTHING, Message.HOLDING, msg.CANNOT_BE_SERIOUS, msg.DO_WHAT_WITH, msg.SEE_NO, msg.VERB_WHAT),
)
rules.register_rule(MISSING)(dispatch.report_missing_item)
rules.declare_uses(messages=(msg.OK, msg.CANNOT_BE_SERIOUS, msg.NOT_CARRYING))


@rules.register_intransitive_rule(TAKE)
def take_only_item(state: CarryingState) -> MessageId:
    listed = state.room_items[state.room]
    if len(listed) != 1 or state.has_unlisted_items():
        return dispatch.prompt_for_item(state)
    return dispatch.apply_verb(state, TAKE, listed[0])


@rules.register_rule(TAKE, is_guard=True)
def reject_carried_item(state: WoodsState, item: int) -> MessageId | None:
    return state.default_reply if state.item_locations[item] == CARRIED else None


@rules.register_rule(TAKE)
def take_item(state: WoodsState, item: int) -> MessageId:
    if refusal := get_take_refusal(state, item):
        return refusal
    state.move_item(item, CARRIED)
    return msg.OK


def get_take_refusal(state: WoodsState, item: int) -> MessageId | None:
    if state.second_locations[item] != MOVABLE:
        return msg.CANNOT_BE_SERIOUS
    return Message.HANDS_FULL if state.carried_count >= MAX_CARRIED_COUNT else None


def take_unless_fixed(state: WoodsState, item: int, refusal: MessageId) -> MessageId:
    return take_item(state, item) if state.second_locations[item] == MOVABLE else refusal


def make_immovable_rule(refusal: MessageId) -> VerbRule[WoodsState]:
    def refuse_fixed_item(state: WoodsState, item: int) -> MessageId:
        return take_unless_fixed(state, item, refusal)

    return refuse_fixed_item


@rules.register_rule(DROP, is_guard=True)
@rules.register_rule(THROW, is_guard=True)
def require_carried_item(state: CarryingState, item: int) -> MessageId | None:
    if state.item_locations[item] == CARRIED:
        return None
    if substitute := state.get_carried_substitute(item):
        return dispatch.apply_verb(state, state.pending_verb, substitute)
    return state.default_reply


@rules.register_rule(DROP)
def drop_item(state: WoodsState, item: int) -> MessageId:
    state.move_item(item, state.room)
    return msg.OK


@rules.register_rule(THROW)
def throw_item(state: WoodsState, item: int) -> MessageId:
    return dispatch.apply_verb(state, DROP, item)


@rules.register_rule(WAVE)
def wave_item(state: CarryingState, item: int) -> MessageId | None:
    return None if state.is_carrying(item) or state.get_carried_substitute(item) else msg.NOT_CARRYING


@rules.register_rule(RUB)
def rub_item(state: WoodsState, item: int) -> MessageId:
    return Message.PECULIAR


@rules.register_rule(READ, is_guard=True)
def require_light(state: WoodsState, item: int) -> MessageId | None:
    return dispatch.report_missing_item(state, item) if state.is_dark() else None


def read_only_item(state: WoodsState, readable_items: list[int]) -> MessageId:
    if len(readable_items) != 1 or state.is_dark():
        return dispatch.prompt_for_item(state)
    return dispatch.apply_verb(state, READ, readable_items[0])


@rules.register_rule(FIND)
@rules.register_rule(INVENTORY)
def find_item(state: CarryingState, item: int) -> MessageId | None:
    if state.is_carrying(item):
        return Message.ALREADY_CARRYING
    if state.is_closed:
        return Message.AROUND_SOMEWHERE
    return Message.RIGHT_HERE if state.is_in_sight(item) else None


@rules.register_intransitive_rule(INVENTORY)
def list_inventory(state: CarryingState) -> MessageId:
    if names := state.list_inventory_names():
        return state.emit_text("\n".join([state.tables.messages.get(Message.HOLDING, ""), *names]))
    return Message.CARRYING_NOTHING
