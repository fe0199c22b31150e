"""The dagger drives the magician from the elven door, and the axe provokes him. He returns once his staff is lost."""

from advent.editions.its448 import staff
from advent.editions.its448.constants import MAGICIAN_RETURNS
from advent.editions.its448.state import Its448State, Roles448
from advent.editions.woods import endgame, hooks, movement
from advent.editions.woods.constants import THROW
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import closing
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.engine.fields import declare_variable
from advent.model.cave import FIXED, MOVABLE
from advent.model.travel import NOWHERE, TravelStep

PRESENT, GONE = 0, 1
DOOR_GUARDED, DOOR_UNGUARDED = 0, 1
_BANISHMENT, _RETURN = "throw the dagger at the magician", "approach the magician's room after the staff has vanished"


class Message:
    AXE_STRIKES = 232
    DAGGER_STRIKES = 233
    MAGICIAN_KILLS = 235


class MagicianState(Its448State):
    is_magician_provoked: bool = declare_variable("magician.provoked", False, in_state_key=True)


rules = RuleSet("magician", MagicianState, Message, required_roles=(Roles448.magician,))
rules.require_texts(Roles448.magician, 1, Message.AXE_STRIKES, Message.DAGGER_STRIKES, Message.MAGICIAN_KILLS)
rules.declare_uses(roles=(Roles.keys,))
rules.declare_removal(Roles448.magician, _BANISHMENT, Roles448.dagger)
rules.declare_removal(Roles448.magician, closing.CAUSE, is_closing=True)
rules.declare_placement(Roles448.staff, Roles448.staff, f"{_BANISHMENT}, which frees the staff", Roles448.dagger)
rules.declare_state(Roles448.magician, GONE, _BANISHMENT, Roles448.dagger)
rules.declare_state(Roles448.elven_door, DOOR_UNGUARDED, _BANISHMENT, Roles448.dagger)
rules.declare_state(Roles448.elven_door, DOOR_UNGUARDED, closing.CAUSE, is_closing=True)
rules.declare_state(Roles448.magician, PRESENT, _RETURN)
rules.declare_state(Roles448.staff, staff.INTACT, _RETURN)
rules.declare_state(Roles448.elven_door, DOOR_GUARDED, _RETURN)
for role in Roles448.magician, Roles448.staff:
    rules.declare_placement(role, role, _RETURN)

# His attack follows the timers of the lamp and the closing, so the variant lists this after theirs.
attack_rules = RuleSet("magician", MagicianState, required_roles=(Roles448.magician,))


@rules.register_rule(THROW, Roles.axe, Roles448.dagger, is_guard=True)
def throw_at_magician(state: MagicianState, weapon: int) -> MessageId | None:
    roles = state.roles
    if not state.is_reachable(roles.magician):
        return None
    state.drop_item(weapon)
    if weapon == roles.axe:
        _set_provoked(state, True)
    else:
        remove_magician(state)
        state.item_states[roles.magician], state.second_locations[roles.staff] = GONE, MOVABLE
    state.emit_message(Message.AXE_STRIKES if weapon == roles.axe else Message.DAGGER_STRIKES)
    return movement.pass_turn(state)


def _set_provoked(state: MagicianState, is_provoked: bool) -> None:
    state.is_magician_provoked = is_provoked
    state.refresh_hooks()


@attack_rules.register_hook(hooks.ON_TICK, is_active=lambda state: state.is_magician_provoked)
def attack_player(state: MagicianState) -> bool | None:
    """Items that have no initial room vanish. The original's loop misses the keys, which fall as at any death."""
    _set_provoked(state, False)
    if not state.is_reachable(state.roles.magician):
        return None
    state.emit_message(Message.MAGICIAN_KILLS)
    belongings = filter(state.roles.keys.__ne__, state.list_belongings())
    state.release_items(belongings, lambda item: state.room if state.get_initial_room(item) else NOWHERE)
    endgame.kill_player(state, state.second_previous_room)
    return True


@rules.register_hook(closing.ON_CLOSING)
def remove_magician(state: Its448State) -> None:
    state.destroy_item(state.roles.magician)
    state.item_states[state.roles.elven_door] = DOOR_UNGUARDED


@rules.register_travel_handler(MAGICIAN_RETURNS)
def restore_magician(state: Its448State, step: TravelStep) -> int | None:
    roles = state.roles
    state.move_item(roles.magician, state.get_initial_room(roles.magician))
    state.move_both_ends(roles.staff, state.get_initial_room(roles.staff), FIXED)
    state.item_states[roles.magician], state.item_states[roles.staff] = PRESENT, staff.INTACT
    state.item_states[roles.elven_door] = DOOR_GUARDED
    return movement.resolve_fallback(state, step)
