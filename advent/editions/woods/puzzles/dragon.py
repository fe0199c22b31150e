"""The dragon lies on the rug between two rooms. Bare hands kill it, and the two rooms become one."""

from collections.abc import Sequence
from typing import ClassVar

from advent.editions.woods import messages as msg
from advent.editions.woods import movement
from advent.editions.woods.constants import ATTACK, DROP, FEED, THROW
from advent.editions.woods.hooks import Hook
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import bird, treasures
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import combat
from advent.model.cave import FIXED, MOVABLE
from advent.model.travel import NOWHERE
lazy from advent.editions.woods.analysis.layout import Layout

ALIVE = 0
QUESTION = "bare hands"
CAUSE = "kill the dragon with bare hands"

# The dragon and the rug have been moved to the given room.
ON_DRAGON_KILLED = Hook[[int], None]()


class Message:
    AXE_BOUNCES = 152
    BIRD_BURNT = 154


class DragonState(treasures.TreasureState):
    dead_dragon_state: ClassVar[int] = 2
    dragon_death_text: ClassVar[int] = 1


def is_dragon_threatening(state: WoodsState) -> bool:
    return state.is_in_room(state.roles.dragon) and state.item_states[state.roles.dragon] == ALIVE


def find_lair(sides: Sequence[int]) -> int:
    """Return the room that replaces the dragon's two `sides`."""
    return sum(sides) // len(sides)


def locate_lair(layout: Layout) -> list[int]:
    return [find_lair(sides)] if (sides := layout.list_rooms(Roles.dragon)) else []


rules = RuleSet("dragon", DragonState, Message, required_roles=(Roles.dragon,))
rules.require_texts(Roles.dragon, 3, msg.BARE_HANDS, Message.AXE_BOUNCES, msg.ALREADY_DEAD)
rules.add_default_item(ATTACK, Roles.dragon, is_dragon_threatening)
rules.declare_uses(roles=(Roles.snake,), messages=(msg.WOULD_EAT_YOU, msg.RIDICULOUS))
rules.declare_state(Roles.dragon, lambda state_class: [state_class.dead_dragon_state], CAUSE)
rules.declare_state(Roles.rug, 0, CAUSE, Roles.dragon)
rules.declare_placement(Roles.dragon, locate_lair, CAUSE)
rules.declare_placement(Roles.rug, locate_lair, CAUSE, Roles.dragon)
rules.declare_removal(Roles.bird, "release the bird near the dragon", Roles.dragon)
rules.declare_messages(Roles.bird, Message.BIRD_BURNT)


@rules.register_rule(ATTACK, Roles.dragon)
def attack_dragon(state: WoodsState, dragon: int) -> MessageId:
    if state.item_states[dragon] != ALIVE:
        return msg.ALREADY_DEAD
    state.pending_verb = state.pending_item = 0
    return state.ask_question(QUESTION, msg.BARE_HANDS)


@rules.register_answer_handler(QUESTION, is_rhetorical=True)
def kill_dragon(state: DragonState, is_yes: bool) -> None:
    dragon, rug = state.roles.dragon, state.roles.rug
    state.item_states[dragon], state.item_states[rug] = state.dead_dragon_state, 0
    state.emit_item_text(dragon, state.dragon_death_text)
    lair = find_lair(_list_sides(state))
    state.move_both_ends(dragon, lair, FIXED)
    state.move_both_ends(rug, lair, MOVABLE)
    state.run_hook(ON_DRAGON_KILLED, lair)
    enter_lair(state)


def _list_sides(state: WoodsState) -> list[int]:
    return [side for side in state.tables.get_initial_rooms(state.roles.dragon) if side > NOWHERE] or [state.room]


def enter_lair(state: WoodsState) -> MessageId:
    """Move the player, and the items on both sides of the dragon, to the room that replaces those sides."""
    lair = find_lair(sides := _list_sides(state))
    for item, location in enumerate(state.item_locations):
        if location in sides:
            state.move_item(item, lair)
    state.move_player(lair)
    return movement.pass_turn(state)


@rules.register_rule(DROP, Roles.bird)
def release_bird_at_dragon(state: DragonState, _: int) -> MessageId | None:
    if is_dragon_threatening(state) and not state.is_reachable(state.roles.snake):
        return bird.kill_bird(state, Message.BIRD_BURNT)
    return None


@rules.register_rule(THROW, Roles.axe)
def throw_at_dragon(state: WoodsState, axe: int) -> MessageId | None:
    return combat.finish_throw(state, Message.AXE_BOUNCES) if is_dragon_threatening(state) else None


@rules.register_rule(FEED, Roles.dragon)
def feed_dragon(state: WoodsState, dragon: int) -> MessageId:
    return msg.WOULD_EAT_YOU if state.item_states[dragon] == ALIVE else msg.RIDICULOUS
