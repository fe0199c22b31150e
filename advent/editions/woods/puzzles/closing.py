"""Once every treasure is found the cave closes, and the player must blast his way out of the repository."""

from typing import override

from advent.editions.woods import dispatch, endgame, hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import ATTACK, BLAST, BREAK, MISSING, WAKE
from advent.editions.woods.hooks import Hook
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState, decode_item_state
from advent.editions.woods.verbs import items
from advent.engine.fields import declare_variable
from advent.model.travel import NOWHERE

TURNS_AFTER_EXIT_ATTEMPT = 15
OYSTER_HAS_WRITING = 1
EMPTY = CAGED = 1  # the states in which the bottle and the animals are stocked
CLUE_QUESTION = "clue"
CAUSE = "the cave closes"  # of the effects that puzzles declare for the closing
POINTS_FOR_CLOSING = 25
POINTS_FOR_NOT_QUITTING = 4

# The closing has been announced.
ON_CLOSING = Hook[[], None]()
# The repository has been stocked, and the player is about to be moved there.
ON_CLOSED = Hook[[], None]()


class Message:
    CLOSING_SOON = 129
    EXIT_CLOSED = 130
    CAVE_CLOSED = 132
    BLAST_VICTORY = 133
    BLAST_LAVA = 134
    BLAST_SPLASH = 135
    DWARVES_WAKE = 136
    MIRROR_TOO_HIGH = 148
    OFFER_CLUE = 192
    CLUE = 193
    MIRROR_BREAKS = 197
    DWARF_PRODDED = 199


POINTS_FOR_BLAST = {0: 10, Message.BLAST_SPLASH: 25, Message.BLAST_LAVA: 30, Message.BLAST_VICTORY: 45}


class ClosingState(items.CarryingState):
    turns_to_closing: int = declare_variable("closing.turns_to_closing", 30)
    turns_to_closed: int = declare_variable("closing.turns_to_closed", 50)
    has_tried_exit: bool = declare_variable("closing.tried_exit", False, in_state_key=True)
    blast_message: int = declare_variable("closing.blast", 0, in_state_key=True)
    has_read_clue: bool = declare_variable("closing.read_clue", False, in_state_key=True)

    @override
    def get_carried_substitute(self, item: int) -> int | None:
        if item == self.roles.rod and self.is_carrying(self.roles.dynamite):
            return self.roles.dynamite
        return super().get_carried_substitute(item)


def _compute_points_for_not_quitting(state: WoodsState) -> int:
    """Return the points for a game that has ended by itself.

    The maximum of a cave that cannot close leaves them out, so there they only offset part of the cost of a death.
    """
    if not state.is_over or state.has_quit:
        return 0
    is_eligible = state.has_item(state.roles.dynamite) or state.death_count > 0
    return POINTS_FOR_NOT_QUITTING if is_eligible else 0


# These apply to a cave that cannot close too.
ending_rules = RuleSet("closing", ClosingState)
ending_rules.add_score_term(
    "not quitting",
    _compute_points_for_not_quitting,
    lambda state: POINTS_FOR_NOT_QUITTING * state.has_item(state.roles.dynamite),
)

rules = RuleSet("closing", ClosingState, Message, required_roles=(Roles.dynamite,), landmarks=("repository",))
rules.require_texts(Roles.dynamite, 1, *range(Message.CLOSING_SOON, Message.DWARVES_WAKE + 1))
rules.add_score_term(
    "reaching the closing", lambda state: POINTS_FOR_CLOSING * state.is_closing, lambda state: POINTS_FOR_CLOSING
)
rules.add_score_term(
    "leaving the repository",
    lambda state: POINTS_FOR_BLAST.get(state.blast_message, 0) * state.is_closed,
    lambda state: POINTS_FOR_BLAST[Message.BLAST_VICTORY],
)
rules.declare_uses(messages=(msg.OK,), landmarks=("hollow_voice",))
for role in Roles.bottle, Roles.plant, Roles.oyster, Roles.lamp, Roles.rod, Roles.dwarf, Roles.mirror:
    rules.declare_placement(role, lambda layout: layout.landmarks.repository[:1], CAUSE, is_closing=True)
    rules.declare_state(role, EMPTY if role is Roles.bottle else 0, CAUSE, is_closing=True)
for role in Roles.grate, Roles.snake, Roles.bird, Roles.cage, Roles.dynamite, Roles.pillow, Roles.mirror:
    rules.declare_placement(role, lambda layout: layout.landmarks.repository[1:], CAUSE, is_closing=True)
for role in Roles.snake, Roles.bird:
    rules.declare_state(role, CAGED, CAUSE, is_closing=True)
rules.declare_messages(Roles.mirror, Message.MIRROR_TOO_HIGH, Message.MIRROR_BREAKS)
rules.declare_messages(Roles.oyster, Message.OFFER_CLUE, Message.CLUE)


def _is_all_found(state: WoodsState) -> bool:
    return not state.unseen_treasure_count or state.is_closing


@rules.register_hook(hooks.ON_TICK, is_active=_is_all_found)
def advance_closing_timers(state: ClosingState) -> bool | None:
    """No other time passes on the turn of the announcement. The turn on which the cave closes loses its command."""
    if not state.unseen_treasure_count and state.current_room.is_deep and state.room != state.landmarks.hollow_voice:
        state.turns_to_closing -= 1
    if state.turns_to_closing == 0:
        state.emit_message(Message.CLOSING_SOON)
        state.run_hook(ON_CLOSING)
        state.turns_to_closing, state.is_closing = -1, True
        state.refresh_hooks()
        return False
    if state.is_closing:
        state.turns_to_closed -= 1
    if state.turns_to_closed == 0:
        _close_cave(state)
        return True
    return None


@rules.register_hook(hooks.BEFORE_MOVE, is_active=lambda state: state.is_closing)
def block_exit(state: ClosingState, destination: int) -> bool:
    if destination != NOWHERE and state.tables.rooms[destination].is_outside:
        state.emit_message(refuse_exit(state))
        return True
    return False


def refuse_exit(state: ClosingState) -> MessageId:
    if not state.has_tried_exit:
        state.has_tried_exit, state.turns_to_closed = True, TURNS_AFTER_EXIT_ATTEMPT
    return Message.EXIT_CLOSED


def _close_cave(state: ClosingState) -> None:
    roles = state.roles
    near_end, far_end = state.landmarks.repository
    _stock_item(state, roles.bottle, near_end, EMPTY)
    for item in roles.plant, roles.oyster, roles.lamp, roles.rod, roles.dwarf:
        _stock_item(state, item, near_end)
    state.move_item(roles.grate, far_end)
    for item in roles.snake, roles.bird:
        _stock_item(state, item, far_end, CAGED)
    for item in roles.cage, roles.dynamite, roles.pillow:
        _stock_item(state, item, far_end)
    _stock_item(state, roles.mirror, near_end)
    if state.has_item(roles.mirror):
        state.second_locations[roles.mirror] = far_end
    state.run_hook(ON_CLOSED)
    for item in state.list_carried_items():
        state.destroy_item(item)
    state.move_player(near_end)
    state.previous_room, state.is_closed = near_end, True
    state.refresh_hooks()
    state.emit_message(Message.CAVE_CLOSED)
    movement.pass_turn(state)


@rules.register_hook(hooks.ON_REPAIR)
def unlist_far_mirror(state: WoodsState, initial_state: WoodsState) -> None:
    """The closing sets the mirror's second end without listing it there."""
    if state.is_closed:
        state.update_room_items(state.roles.mirror, state.landmarks.repository[1], NOWHERE)


def _stock_item(state: WoodsState, item: int, room: int, item_state: int = 0) -> None:
    if state.has_item(item):
        state.move_item(item, room)
        state.set_item_state(item, -1 - item_state)


@rules.register_hook(hooks.BEFORE_PROMPT, is_active=lambda state: state.is_closed)
def reveal_taken_items(state: WoodsState) -> None:
    for item in state.list_carried_items():
        if state.item_states[item] < 0:
            if item == state.roles.oyster:
                state.emit_item_text(item, OYSTER_HAS_WRITING)
            state.set_item_state(item, decode_item_state(state.item_states[item]))


def wake_dwarves(state: WoodsState, cause: MessageId = msg.SILENCE) -> MessageId:
    state.emit_message(cause)
    state.emit_message(Message.DWARVES_WAKE)
    return endgame.end_game(state)


@rules.register_rule(MISSING, Roles.rod)
def resolve_dynamite(state: WoodsState, rod: int) -> MessageId | None:
    dynamite = state.roles.dynamite
    return dispatch.resolve_item(state, dynamite) if state.is_reachable(dynamite) else None


@rules.register_rule(ATTACK, Roles.dwarf)
def attack_sleeping_dwarf(state: WoodsState, dwarf: int) -> MessageId | None:
    return wake_dwarves(state) if state.is_closed else None


@rules.register_rule(WAKE, Roles.dwarf)
def prod_sleeping_dwarf(state: WoodsState, dwarf: int) -> MessageId | None:
    return wake_dwarves(state, Message.DWARF_PRODDED) if state.is_closed else None


@rules.register_rule(BREAK, Roles.mirror)
def break_mirror(state: WoodsState, mirror: int) -> MessageId:
    return wake_dwarves(state, Message.MIRROR_BREAKS) if state.is_closed else Message.MIRROR_TOO_HIGH


@rules.register_unconditional_rule(BLAST)
def detonate_dynamite(state: ClosingState) -> MessageId | None:
    dynamite = state.roles.dynamite
    if not state.is_closed or state.item_states[dynamite] < 0:
        return None
    if state.is_reachable(dynamite):
        state.blast_message = Message.BLAST_SPLASH
    elif state.room == state.landmarks.repository[0]:
        state.blast_message = Message.BLAST_LAVA
    else:
        state.blast_message = Message.BLAST_VICTORY
    state.emit_message(state.blast_message)
    return endgame.end_game(state)


def offer_clue(state: WoodsState) -> MessageId:
    return state.ask_question(CLUE_QUESTION, Message.OFFER_CLUE)


@ending_rules.register_answer_handler(CLUE_QUESTION)
def read_clue(state: ClosingState, is_yes: bool) -> None:
    state.emit_message(Message.CLUE if is_yes else msg.OK)
    state.has_read_clue = is_yes
