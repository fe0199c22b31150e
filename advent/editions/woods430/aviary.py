"""The bird goes wild in the forest, and fetches the jade necklace when the rod frightens it at the pit."""

from advent.editions.woods import dispatch
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DROP, TAKE, WAVE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import bird, closing, fissure
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import UNSEEN, WoodsState
from advent.editions.woods.verbs import items
from advent.editions.woods430.state import Roles430, Woods430State

WILD = 2


class Message:
    BIRD_AGITATED = 206
    BIRD_AGITATED_IN_CAGE = 207
    BIRD_FETCHES_JADE = 208
    BIRD_FLUTTERS_OFF = 238


rules = RuleSet("aviary", Woods430State, Message, required_roles=(Roles.bird,))
rules.declare_uses(roles=(Roles.cage, Roles.steps), landmarks=("forest",), spellings=("BIRD",))
rules.declare_state(Roles.bird, WILD, "release the bird in the forest")
rules.declare_removal(Roles.bird, "try to catch the wild bird")
rules.declare_placement(
    Roles430.jade,
    lambda layout: layout.list_rooms(Roles.steps)[:1],
    "wave the rod near the free bird",
    Roles.rod,
    Roles.bird,
)


@rules.register_rule(DROP, Roles.bird)
def release_in_forest(state: WoodsState, item: int) -> MessageId | None:
    if state.room not in state.landmarks.forest:
        return None
    reply = bird.release_bird(state, item)
    state.item_states[item] = WILD
    return reply


@rules.register_rule(TAKE, Roles.bird)
def chase_wild_bird(state: WoodsState, item: int) -> MessageId | None:
    if state.item_states[item] != WILD or items.get_take_refusal(state, item):
        return None
    state.destroy_item(item)
    return Message.BIRD_FLUTTERS_OFF


@rules.register_rule(WAVE, Roles.rod)
def frighten_bird(state: Woods430State, rod: int) -> MessageId | None:
    roles = state.roles
    if not state.is_carrying(rod) or not state.is_reachable(roles.bird):
        return None
    is_caged = state.item_states[roles.bird] == bird.CAGED
    if not is_caged and state.room == state.item_locations[roles.steps] and state.item_states[roles.jade] == UNSEEN:
        state.drop_item(roles.jade)
        state.discover_treasure(roles.jade)
        return Message.BIRD_FETCHES_JADE
    message = Message.BIRD_AGITATED_IN_CAGE if is_caged else Message.BIRD_AGITATED
    if state.is_closed:
        return closing.wake_dwarves(state, message)
    state.emit_message(message)
    return None if fissure.can_toggle_bridge(state) else msg.SILENCE


@rules.register_rewriter("CAGE")
def rewrite_as_catch(state: WoodsState) -> None:
    names_bird = state.next_word and state.matches_word(state.next_word, "BIRD")
    if names_bird and state.is_reachable(state.roles.cage) and state.is_reachable(state.roles.bird):
        state.word = dispatch.substitute_word(state, state.word, "CATCH")


def is_scaring_bird(state: WoodsState) -> bool:
    item = state.roles.bird
    is_here = state.item_locations[item] == state.room
    return state.previous_item == item and is_here and state.is_carrying(state.roles.rod)


def is_only_jade_unseen(state: Woods430State) -> bool:
    return state.unseen_treasure_count == 1 and state.item_states[state.roles.jade] == UNSEEN
