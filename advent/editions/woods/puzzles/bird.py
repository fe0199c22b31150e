"""The bird can be caught only with the cage and without the rod. Released, it drives off the snake."""

from advent.editions.woods import messages as msg
from advent.editions.woods.constants import ATTACK, DROP, FEED, TAKE, THROW
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import closing, treasures
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState, decode_item_state
from advent.editions.woods.verbs import items
from advent.model.travel import CARRIED

FREE, CAGED = 0, 1
SNAKE_GONE = 1


class Message:
    BIRD_AFRAID = 26
    BIRD_NEEDS_CAGE = 27
    SNAKE_DRIVEN_OFF = 30
    BIRD_KILLED = 45
    SNAKE_TOO_DANGEROUS = 46
    BIRD_NOT_HUNGRY = 100
    BIRD_EATEN = 101
    LEAVE_BIRD_ALONE = 137


rules = RuleSet("bird", treasures.TreasureState, Message)
rules.require_texts(
    Roles.bird, 2, Message.BIRD_AFRAID, Message.BIRD_NEEDS_CAGE, Message.BIRD_KILLED, Message.BIRD_NOT_HUNGRY
)
rules.require_texts(
    Roles.snake, 1, Message.SNAKE_DRIVEN_OFF, Message.SNAKE_TOO_DANGEROUS, Message.BIRD_EATEN, msg.WOULD_EAT_YOU
)
rules.add_fixed_reply(FEED, Roles.bird, Message.BIRD_NOT_HUNGRY)
rules.add_fixed_reply(ATTACK, Roles.snake, Message.SNAKE_TOO_DANGEROUS)
rules.add_default_item(ATTACK, Roles.snake)
rules.add_default_item(
    ATTACK, Roles.bird, lambda state: state.is_reachable(state.roles.bird) and state.pending_verb != THROW, priority=1
)
rules.declare_uses(subjects=(Roles.bird, Roles.snake), roles=(Roles.rod,), messages=(msg.OK,))
rules.declare_state(Roles.bird, CAGED, "catch the bird with the cage, without the rod", Roles.cage)
rules.declare_state(Roles.bird, FREE, "release the bird")
rules.declare_state(Roles.snake, SNAKE_GONE, "release the bird near the snake", Roles.bird)
rules.declare_removal(Roles.snake, "release the bird near the snake", Roles.bird)
rules.declare_removal(Roles.bird, "attack the bird")
rules.declare_removal(Roles.bird, "feed the snake", Roles.snake)
rules.declare_messages(Roles.bird, Message.LEAVE_BIRD_ALONE)


def _is_caged(state: WoodsState) -> bool:
    return decode_item_state(state.item_states[state.roles.bird]) == CAGED


@rules.register_rule(TAKE, Roles.bird)
def catch_bird(state: WoodsState, bird: int) -> MessageId:
    if refusal := items.get_take_refusal(state, bird):
        return refusal
    if not _is_caged(state):
        if state.is_carrying(state.roles.rod):
            return Message.BIRD_AFRAID
        if not state.is_carrying(state.roles.cage):
            return Message.BIRD_NEEDS_CAGE
        state.item_states[bird] = CAGED
    state.move_item(state.roles.cage, CARRIED)
    state.move_item(bird, CARRIED)
    return msg.OK


@rules.register_rule(TAKE, Roles.cage)
def take_cage(state: WoodsState, cage: int) -> MessageId:
    reply = items.take_item(state, cage)
    if state.is_carrying(cage) and _is_caged(state):
        state.move_item(state.roles.bird, CARRIED)
    return reply


@rules.register_rule(DROP, Roles.cage)
def drop_bird_with_cage(state: WoodsState, cage: int) -> None:
    if _is_caged(state):
        state.drop_item(state.roles.bird)


@rules.register_rule(DROP, Roles.bird)
def release_bird(state: WoodsState, bird: int) -> MessageId:
    snake = state.roles.snake
    if state.is_reachable(snake):
        state.emit_message(Message.SNAKE_DRIVEN_OFF)
        if state.is_closed:
            return closing.wake_dwarves(state)
        state.destroy_item(snake)
        state.item_states[snake] = SNAKE_GONE
    else:
        state.emit_message(msg.OK)
    state.item_states[bird] = FREE
    state.drop_item(bird)
    return msg.SILENCE


@rules.register_rule(ATTACK, Roles.bird)
def attack_bird(state: treasures.TreasureState, bird: int) -> MessageId:
    return Message.LEAVE_BIRD_ALONE if state.is_closed else kill_bird(state, Message.BIRD_KILLED)


@rules.register_rule(FEED, Roles.snake)
def feed_snake(state: treasures.TreasureState, snake: int) -> MessageId:
    if state.is_closed or not state.is_reachable(state.roles.bird):
        return msg.WOULD_EAT_YOU
    return kill_bird(state, Message.BIRD_EATEN)


def kill_bird(state: treasures.TreasureState, message: MessageId) -> MessageId:
    """Without the bird, the jewelry beyond the snake is out of reach."""
    bird, snake = state.roles.bird, state.roles.snake
    state.destroy_item(bird)
    state.item_states[bird] = FREE
    if state.has_item(snake) and state.item_locations[snake] == state.tables.get_initial_rooms(snake)[0]:
        state.lose_treasure()
    return message


def is_blocked_by_snake(state: WoodsState) -> bool:
    return state.is_reachable(state.roles.snake) and not state.is_reachable(state.roles.bird)
