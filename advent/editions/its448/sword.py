"""Only a player who wears the crown draws the sword from the stone. It kills dwarves, but may shatter."""

from advent.editions.its448.constants import PULL
from advent.editions.its448.state import Its448State, Roles448
from advent.editions.woods import hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import ATTACK
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import DISCOVERY_CAUSE, RuleSet
from advent.editions.woods.verbs import combat, items
from advent.model.cave import FIXED, MOVABLE
from advent.model.travel import CARRIED

DRAWN, IN_STONE, SHATTERED = range(3)
STONE_EMPTY = 1
KILL_ODDS, SHATTER_ODDS = 5, 4  # one blow in this many
QUESTION = "keep pulling"


class Message:
    NOTHING_TO_PULL = 211
    SWORD_STUCK = 212
    PULLED_TOO_HARD = 213
    SWORD_DRAWN = 214
    BLOW_SHATTERS_SWORD = 224


class SwordState(Its448State, combat.CombatState):
    pass


def is_sword_in_stone(state: Its448State) -> bool:
    return state.item_states[state.roles.sword] == IN_STONE


rules = RuleSet("sword", SwordState, Message, required_roles=(Roles448.sword,))
rules.require_texts(
    Roles448.sword, 3, *range(Message.NOTHING_TO_PULL, Message.SWORD_DRAWN + 1), Message.BLOW_SHATTERS_SWORD
)
rules.add_default_item(
    PULL, Roles448.sword, lambda state: state.is_in_room(state.roles.sword) and is_sword_in_stone(state)
)
rules.declare_uses(roles=(Roles448.crown,), messages=(msg.OK,))
rules.declare_state(Roles448.sword, IN_STONE, DISCOVERY_CAUSE)
rules.declare_state(Roles448.sword, DRAWN, "pull the sword while wearing the crown", Roles448.crown)
rules.declare_state(Roles448.stone, STONE_EMPTY, "pull the sword while wearing the crown", Roles448.crown)
rules.declare_state(Roles448.sword, SHATTERED, "keep pulling the sword without the crown, or strike a dwarf")


@rules.register_hook(hooks.ON_DISCOVERY)
def embed_sword(state: Its448State, treasure: int) -> None:
    if treasure == state.roles.sword:
        state.item_states[treasure] = IN_STONE


@rules.register_rule(PULL, Roles448.sword)
def pull_sword(state: Its448State, sword: int) -> MessageId:
    if not is_sword_in_stone(state):
        return Message.NOTHING_TO_PULL
    if not state.is_wearing(state.roles.crown):
        return state.ask_question(QUESTION, Message.SWORD_STUCK)
    if state.carried_count >= items.MAX_CARRIED_COUNT:
        return items.Message.HANDS_FULL
    state.move_both_ends(sword, CARRIED, MOVABLE)
    state.item_states[sword], state.item_states[state.roles.stone] = DRAWN, STONE_EMPTY
    return Message.SWORD_DRAWN


@rules.register_answer_handler(QUESTION)
def keep_pulling(state: Its448State, is_yes: bool) -> None:
    state.emit_message(Message.PULLED_TOO_HARD if is_yes else msg.OK)
    if is_yes:
        state.item_states[state.roles.sword] = SHATTERED


@rules.register_rule(ATTACK, Roles.dwarf)
def strike_dwarf(state: SwordState, dwarf: int) -> MessageId | None:
    sword, targets = state.roles.sword, state.list_present_dwarves()
    if not targets or not state.is_carrying(sword):
        return None
    is_hit = state.rng.draw_integer(KILL_ODDS) == 0
    state.emit_message(combat.kill_dwarf(state, targets[0]) if is_hit else combat.Message.DWARF_DODGES)
    if state.rng.draw_integer(SHATTER_ODDS) == 0:
        state.move_both_ends(sword, state.room, FIXED)
        state.item_states[sword] = SHATTERED
        state.emit_message(Message.BLOW_SHATTERS_SWORD)
    return movement.pass_turn(state)
