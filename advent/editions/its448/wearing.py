"""The crown and the ring can be worn. A worn item is present but not carried: it is neither counted nor stolen."""

from typing import override

from advent.editions.its448.constants import OFF, ON, REMOVE, WEAR
from advent.editions.its448.state import Its448State, Roles448
from advent.editions.woods import dispatch, hooks
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DROP, EXTINGUISH, INVENTORY, LIGHT, TAKE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import bear
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import DISCOVERY_CAUSE, RuleSet
from advent.editions.woods.verbs import items
from advent.model.travel import CARRIED, WORN

TAKEN, UNTOUCHED = 0, 1  # the crown and the ring
PASSAGE_SMALL, PASSAGE_LARGE = 0, 1


class Message:
    WEARING = 206
    CANNOT_WEAR = 208
    ALREADY_WORN = 209
    MAIL_TOO_SMALL = 237


class WearingState(Its448State, bear.BearState):
    @override
    def list_belonging_names(self) -> list[str]:
        return [*super().list_belonging_names(), *_list_worn_names(self)]


rules = RuleSet("wearing", WearingState, Message)
rules.add_fixed_reply(WEAR, Roles448.mail, Message.MAIL_TOO_SMALL)
rules.add_default_item(WEAR, Roles448.crown, lambda state: state.is_carrying(state.roles.crown))
rules.add_default_item(WEAR, Roles448.ring, lambda state: state.is_carrying(state.roles.ring))
rules.add_default_item(REMOVE, Roles448.crown, lambda state: state.is_wearing(state.roles.crown))
rules.add_default_item(REMOVE, Roles448.ring, lambda state: state.is_wearing(state.roles.ring))
rules.declare_uses(messages=(msg.OK,), withdrawn_messages=(items.Message.CARRYING_NOTHING,))
for role in Roles448.crown, Roles448.ring:
    rules.require_texts(role, 2, Message.WEARING, Message.ALREADY_WORN)
    rules.declare_state(role, UNTOUCHED, DISCOVERY_CAUSE)
    rules.declare_state(role, TAKEN, "take it")
rules.declare_state(Roles448.throne_passage, PASSAGE_LARGE, "wear the ring", Roles448.ring)
rules.declare_state(Roles448.throne_passage, PASSAGE_SMALL, "remove or drop the ring", Roles448.ring)


@rules.register_hook(hooks.ON_DISCOVERY)
def mark_untouched(state: Its448State, treasure: int) -> None:
    if treasure in (state.roles.crown, state.roles.ring):
        state.item_states[treasure] = UNTOUCHED


@rules.register_rule(TAKE, Roles448.crown, Roles448.ring)
def take_wearable(state: Its448State, item: int) -> MessageId:
    if state.is_wearing(item):
        return items.get_take_refusal(state, item) or Message.ALREADY_WORN
    reply = items.take_item(state, item)
    if state.is_carrying(item) and state.item_states[item] == UNTOUCHED:
        state.item_states[item] = TAKEN
    return reply


def _set_worn(state: Its448State, item: int, is_worn: bool) -> None:
    state.move_item(item, WORN if is_worn else CARRIED)
    if item == state.roles.ring:
        state.item_states[state.roles.throne_passage] = PASSAGE_LARGE if is_worn else PASSAGE_SMALL


@rules.register_rule(WEAR, Roles448.crown, Roles448.ring)
def wear_item(state: Its448State, item: int) -> MessageId:
    if not state.is_carrying(item):
        return Message.ALREADY_WORN if state.is_wearing(item) else state.default_reply
    _set_worn(state, item, True)
    return msg.OK


@rules.register_rule(WEAR)
def refuse_to_wear(state: Its448State, item: int) -> MessageId:
    return Message.CANNOT_WEAR


@rules.register_rule(REMOVE, Roles448.crown, Roles448.ring)
def remove_item(state: Its448State, item: int) -> MessageId | None:
    if not state.is_wearing(item):
        return None
    if refusal := items.get_take_refusal(state, item):
        return refusal
    _set_worn(state, item, False)
    return msg.OK


@rules.register_rule(DROP, is_guard=True)
def remove_before_dropping(state: Its448State, item: int) -> None:
    if state.is_wearing(item) or (item == state.roles.ring and state.is_carrying(item)):
        _set_worn(state, item, False)


def _register_switch(switch: int, lamp_verb: int, clothing_verb: int) -> None:
    """Alone or with the lamp, the verb `switch` means `lamp_verb`. With any other item it means `clothing_verb`."""

    @rules.register_intransitive_rule(switch)
    def switch_lamp(state: Its448State) -> MessageId:
        return dispatch.apply_intransitive_verb(state, lamp_verb)

    @rules.register_rule(switch, Roles.lamp)
    def switch_named_lamp(state: Its448State, lamp: int) -> MessageId:
        return dispatch.apply_verb(state, lamp_verb, lamp)

    @rules.register_rule(switch)
    def switch_clothing(state: Its448State, item: int) -> MessageId:
        state.default_reply = state.tables.cave.verb_defaults.get(clothing_verb, msg.SILENCE)
        return dispatch.apply_verb(state, clothing_verb, item)


_register_switch(ON, LIGHT, WEAR)
_register_switch(OFF, EXTINGUISH, REMOVE)


def _list_worn_names(state: Its448State) -> list[str]:
    return [name for item in state.list_worn_items() if (name := state.tables.item_names[item])]


@rules.register_intransitive_rule(INVENTORY)
def list_inventory_with_worn_items(state: WearingState) -> MessageId | None:
    """With nothing to list, there is no reply."""
    reply = bear.list_inventory_with_bear(state)
    if names := _list_worn_names(state):
        state.emit_text("\n".join([state.tables.messages.get(Message.WEARING, ""), *names]))
    return msg.SILENCE if reply == items.Message.CARRYING_NOTHING else reply
