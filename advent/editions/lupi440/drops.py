"""The rooms that act on a dropped item: the mist, the web, and the cellar, whose orb can be hit from the window."""

from advent.editions.lupi440.constants import CELLAR, CELLAR_EXITS, CELLAR_WINDOW, DWARF_HOME, MIST, OUTFALL
from advent.editions.lupi440.state import Lupi440State, Roles440
from advent.editions.woods import dispatch, hooks, movement
from advent.editions.woods.constants import DROP, TAKE, THROW
from advent.editions.woods.messages import SILENCE, MessageId
from advent.editions.woods.puzzles import bird
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.verbs import items
from advent.engine.fields import declare_attribute, declare_variable

GLOBE_VISIBLE, GLOBE_HIDDEN = 0, 1
MAX_THROW_SCORE, SCORE_TO_HIT_ORB = 3, 4


class Message:
    EXPELLED = 263
    THROW_MISSES = 264
    THROW_HITS_ORB = 265
    GLOBE_OUT_OF_REACH = 266


class DropState(Lupi440State):
    is_dropping: bool = declare_attribute(False)  # `drop_in_special_room` is running the ordinary rules
    throw_score: int = declare_variable("cellar.throw_score", 0, in_state_key=True)


rules = RuleSet("drops", DropState, Message)
rules.register_rule(TAKE, Roles440.globe)(items.make_immovable_rule(Message.GLOBE_OUT_OF_REACH))
rules.declare_uses(
    roles=(
        Roles440.lamp,
        Roles440.web,
        Roles440.spider,
        Roles440.bottle,
        Roles440.water,
        Roles440.oil,
        Roles440.cage,
        Roles440.bird,
        Roles440.food,
        Roles440.bear,
        Roles440.vase,
        Roles440.tusk,
        Roles440.gold,
        Roles440.chalice,
    )
)
rules.declare_room(lambda layout: [MIST], "what is dropped here is lost")
rules.declare_room(lambda layout: [CELLAR], "a drop here expels the player")
rules.declare_room(lambda layout: [*row for row in CELLAR_EXITS], "the player is expelled from the cellar to here")
rules.declare_room(lambda layout: [CELLAR_WINDOW], "a throw from here can hit the orb")
rules.declare_placement(Roles440.orb, lambda layout: [OUTFALL], "throw things through the cellar window")
rules.declare_state(Roles440.globe, GLOBE_HIDDEN, "remove the orb from the cellar")


@rules.register_rule(DROP, is_guard=True)
def drop_in_special_room(state: DropState, item: int) -> MessageId | None:
    roles, room = state.roles, state.room
    if room not in (MIST, CELLAR, state.item_locations[roles.web]) or state.is_dropping or not state.is_carrying(item):
        return None
    state.is_dropping = True
    state.emit_message(dispatch.apply_verb(state, DROP, item))
    state.is_dropping = False
    item = roles.bottle if item in (roles.water, roles.oil) else item
    if state.item_locations[item] != room:  # the spider has eaten the bird
        return SILENCE
    if room == CELLAR:
        return _expel_player(state, item)
    if room == MIST:
        state.move_item(item, DWARF_HOME)
    else:
        state.move_to_list_front(roles.spider)
        state.move_to_list_front(roles.web)
    return SILENCE


@rules.register_hook(hooks.LIST_SOLUTION)
def list_cellar_exit(state: DropState, spell_command: hooks.SpellCommand) -> tuple[str, ...]:
    lamp = state.roles.lamp
    if state.room == CELLAR and state.is_carrying(lamp):
        return spell_command(DROP, lamp), spell_command(TAKE, lamp)
    return ()


def _expel_player(state: DropState, item: int) -> MessageId:
    roles = state.roles
    column = state.rng.draw_integer(len(CELLAR_EXITS[0]))
    state.move_player(CELLAR_EXITS[state.rng.draw_integer(len(CELLAR_EXITS))][column])
    if item == roles.cage and state.item_states[roles.bird] != bird.FREE:
        state.drop_item(roles.bird)
    state.drop_item(item)
    state.emit_message(Message.EXPELLED)
    if state.item_locations[roles.orb] != CELLAR:
        state.item_states[roles.globe] = GLOBE_HIDDEN
    for other in state.room_items[CELLAR_WINDOW]:
        if other != roles.globe:
            state.move_item(other, DWARF_HOME)
    return movement.redescribe_room(state)


@rules.register_rule(THROW, is_guard=True)
def throw_through_window(state: DropState, item: int) -> MessageId | None:
    roles = state.roles
    if state.room != CELLAR_WINDOW or not state.is_carrying(item):
        return None
    if item == roles.food and state.is_reachable(roles.bear):
        return None
    bulky_items = roles.vase, roles.cage, roles.bird, roles.tusk, roles.gold, roles.chalice, roles.bottle
    if item in (*bulky_items, roles.water, roles.oil):
        return dispatch.apply_verb(state, DROP, item)
    state.move_item(item, DWARF_HOME if item == roles.food else OUTFALL)
    state.throw_score = min(state.throw_score + 1 + state.rng.draw_integer(MAX_THROW_SCORE), SCORE_TO_HIT_ORB)
    if state.throw_score < SCORE_TO_HIT_ORB or state.item_states[roles.globe] != GLOBE_VISIBLE:
        return Message.THROW_MISSES
    state.move_item(roles.orb, OUTFALL)
    state.item_states[roles.globe] = GLOBE_HIDDEN
    return Message.THROW_HITS_ORB
