"""Sweeping with the broom uncovers the scholarship and the trap door."""

from advent.editions.its448.constants import SWEEP
from advent.editions.its448.state import Its448State, Roles448
from advent.editions.woods import hooks
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import READ
from advent.editions.woods.messages import MessageId
from advent.editions.woods.rule_set import DISCOVERY_CAUSE, RuleSet
from advent.model.cave import MOVABLE

SCHOLARSHIP_UNCOVERED, SCHOLARSHIP_COVERED = 0, 1
TRAP_DOOR_COVERED, TRAP_DOOR_UNCOVERED = 0, 1


class Message:
    PAPER_APPEARS = 238
    TRAP_DOOR_APPEARS = 239
    NO_CLEANER = 246
    SCHOLARSHIP_TEXT = 248


rules = RuleSet("broom", Its448State, Message)
rules.require_texts(Roles448.broom, 1, Message.NO_CLEANER)
rules.require_texts(Roles448.scholarship, 2, Message.PAPER_APPEARS, Message.SCHOLARSHIP_TEXT)
rules.require_texts(Roles448.trap_door, 2, Message.TRAP_DOOR_APPEARS)
rules.declare_uses(roles=(Roles448.broom,), messages=(msg.BARE_HANDS,))
rules.declare_state(Roles448.scholarship, SCHOLARSHIP_COVERED, DISCOVERY_CAUSE)
rules.declare_state(Roles448.scholarship, SCHOLARSHIP_UNCOVERED, "sweep with the broom", Roles448.broom)
rules.declare_state(Roles448.trap_door, TRAP_DOOR_UNCOVERED, "sweep with the broom", Roles448.broom)


def is_scholarship_covered(state: Its448State) -> bool:
    return state.item_states[state.roles.scholarship] == SCHOLARSHIP_COVERED


@rules.register_hook(hooks.ON_DISCOVERY)
def cover_scholarship(state: Its448State, treasure: int) -> None:
    if treasure == state.roles.scholarship:
        state.item_states[treasure] = SCHOLARSHIP_COVERED


@rules.register_intransitive_rule(SWEEP)
def sweep_room(state: Its448State) -> MessageId:
    if not state.is_carrying(state.roles.broom):
        return msg.BARE_HANDS
    reply, scholarship, trap_door = Message.NO_CLEANER, state.roles.scholarship, state.roles.trap_door
    if state.is_reachable(scholarship) and is_scholarship_covered(state):
        state.item_states[scholarship], state.second_locations[scholarship] = SCHOLARSHIP_UNCOVERED, MOVABLE
        reply = Message.PAPER_APPEARS
    if state.is_reachable(trap_door) and state.item_states[trap_door] == TRAP_DOOR_COVERED:
        state.item_states[trap_door] = TRAP_DOOR_UNCOVERED
        reply = Message.TRAP_DOOR_APPEARS
    return reply


@rules.register_rule(READ, Roles448.scholarship)
def read_scholarship(state: Its448State, scholarship: int) -> MessageId | None:
    return None if is_scholarship_covered(state) else Message.SCHOLARSHIP_TEXT
