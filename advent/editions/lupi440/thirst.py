"""The player dies unless he drinks. A drink from the chalice turns it into a unicorn."""

from advent.editions.lupi440 import sewer
from advent.editions.lupi440.constants import RIDE
from advent.editions.lupi440.state import Lupi440State, Roles440
from advent.editions.woods import endgame, hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DRINK, FEED, FILL
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import death
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.verbs import food, liquids
from advent.engine.fields import declare_variable
from advent.model.cave import FIXED

INITIAL_THIRST, THIRSTY, PARCHED, FATAL_THIRST = -200, 800, 880, 900
THIRST_PER_DESCRIPTION = 2  # and 1 for each carried item
DRINKING_THIRST = 250  # at which a search drinks; from it, a player with a full load survives 70 moves
URGENT_THIRST = 600
VOLCANO_ROOM = 126
CHALICE_ROOMS = 38, 113
UNICORN = 1  # the state of the chalice
CHALICE_QUESTION = "chalice"


class Message:
    CHALICE_LEAKS = 227
    USE_CHALICE = 255
    CHALICE_LOST = 256
    UNICORN_RIDDEN = 257
    UNICORN_APPEARS = 258
    UNICORN_FED = 267
    THIRSTY = 270
    PARCHED = 271
    DEAD_OF_THIRST = 272


class ThirstState(Lupi440State):
    thirst: int = declare_variable("player.thirst", INITIAL_THIRST)


rules = RuleSet("thirst", ThirstState, Message)
rules.add_fixed_reply(FILL, Roles440.chalice, Message.CHALICE_LEAKS)
rules.declare_uses(roles=(Roles.bottle,), messages=(msg.RIDICULOUS, food.Message.DELICIOUS))
rules.declare_room(lambda layout: [VOLCANO_ROOM], "thirst rises quickly here")
rules.declare_room(lambda layout: CHALICE_ROOMS, "the player can drink from the chalice here")
rules.declare_state(Roles440.chalice, UNICORN, "drink from the chalice")
rules.declare_removal(Roles440.chalice, "drink while carrying the chalice")


def apply_thirst(state: ThirstState, old_thirst: int) -> bool:
    """Return whether the player dies. `state.thirst` has just risen from `old_thirst`."""
    if state.room == VOLCANO_ROOM:
        state.thirst = PARCHED // 2 + int(state.thirst / 2)
    if state.thirst >= PARCHED:
        state.emit_message(Message.DEAD_OF_THIRST if state.thirst >= FATAL_THIRST else Message.PARCHED)
    elif old_thirst < THIRSTY < state.thirst:
        state.emit_message(Message.THIRSTY)
    return state.thirst >= FATAL_THIRST


@rules.register_hook(death.BEFORE_REINCARNATION)
def reset_thirst(state: ThirstState) -> None:
    state.thirst = 0


@rules.register_rule(DRINK, Roles.water)
def drink_water(state: ThirstState, water: int) -> MessageId | None:
    if state.default_reply == msg.RIDICULOUS:
        return None
    if state.current_room.liquid == water:
        reset_thirst(state)
    if state.room in CHALICE_ROOMS and state.is_carrying(state.roles.chalice):
        return state.ask_question(CHALICE_QUESTION, Message.USE_CHALICE)
    if reply := liquids.drink_item(state, water):
        if state.thirst >= THIRSTY:
            state.emit_message(food.Message.DELICIOUS)
        reset_thirst(state)
    return reply


@rules.register_hook(hooks.LIST_SURVIVAL_COMMANDS)
def list_drinking_commands(state: ThirstState, spell_command: hooks.SpellCommand) -> tuple[str, ...]:
    roles = state.roles
    # Once every treasure has been seen, a plan has no turn to spare before the closing.
    min_thirst = DRINKING_THIRST if state.unseen_treasure_count else URGENT_THIRST
    if state.thirst < min_thirst or state.current_room.liquid != roles.water:
        return ()
    if state.room in CHALICE_ROOMS and state.is_carrying(roles.chalice):
        return ()
    drink_command = spell_command(DRINK, roles.water)
    if state.is_reachable(roles.bottle) and liquids.get_bottle_liquid(state) == roles.water:  # a drink empties it
        return drink_command, spell_command(FILL, roles.bottle)
    return (drink_command,)


@rules.register_answer_handler(CHALICE_QUESTION)
def drink_from_chalice(state: ThirstState, is_yes: bool) -> None:
    chalice = state.roles.chalice
    state.emit_message(Message.UNICORN_APPEARS if is_yes else Message.CHALICE_LOST)
    if is_yes:
        state.move_both_ends(chalice, state.room, FIXED)
        state.item_states[chalice] = UNICORN
    else:
        state.destroy_item(chalice)
    movement.redescribe_room(state)


@rules.register_rule(FEED, Roles440.chalice)
def feed_unicorn(state: ThirstState, chalice: int) -> MessageId | None:
    return sewer.offer_food(state, Message.UNICORN_FED) if state.item_states[chalice] == UNICORN else None


@rules.register_rule(RIDE)
def ride_item(state: ThirstState, item: int) -> MessageId:
    if item != state.roles.chalice or state.item_states[item] != UNICORN:
        return msg.RIDICULOUS
    state.emit_message(Message.UNICORN_RIDDEN)
    return endgame.end_game(state)
