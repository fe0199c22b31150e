"""A blow moves the vending machine aside. Beyond it, only a dwarf's stray knife moves the ogre."""

from advent.editions.woods import messages as msg
from advent.editions.woods.constants import ATTACK, EAT, FEED, THROW
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import dwarves
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import combat
from advent.editions.woods430.state import Roles430, Woods430State

MACHINE_CLOSED, MACHINE_ASIDE = 0, 3
SWINGS_AWAY, SWINGS_BACK = 2, 5  # texts


class Message:
    OGRE_NOT_HUNGRY = 202
    OGRE_DODGES = 203
    OGRE_CHASES_DWARVES = 204
    OGRE_CHASES_DWARF = 205


class OgreState(Woods430State, dwarves.DwarfState):
    pass


def _can_strike_machine(state: WoodsState) -> bool:
    return state.is_reachable(state.roles.vending_machine) and state.pending_verb != THROW


rules = RuleSet("ogre", OgreState, Message, required_roles=(Roles430.ogre,), landmarks=("dwarf_refuge",))
rules.add_default_item(ATTACK, Roles430.ogre, lambda state: state.is_in_room(state.roles.ogre))
rules.add_default_item(ATTACK, Roles.vending_machine, _can_strike_machine, priority=1)
rules.add_fixed_reply(EAT, Roles430.ogre, msg.LOST_APPETITE)
rules.declare_uses(roles=(Roles.food,), messages=(dwarves.Message.ONE_KNIFE,))
rules.declare_state(Roles.vending_machine, MACHINE_ASIDE, "hit the vending machine")
rules.declare_state(Roles.vending_machine, MACHINE_CLOSED, "hit the vending machine again")
rules.declare_removal(Roles430.ogre, "attack the ogre while a dwarf is present", Roles.dwarf)


@rules.register_rule(ATTACK, Roles.vending_machine)
def strike_machine(state: WoodsState, machine: int) -> MessageId:
    was_closed = state.item_states[machine] == MACHINE_CLOSED
    state.item_states[machine] = MACHINE_ASIDE if was_closed else MACHINE_CLOSED
    return state.emit_item_text(machine, SWINGS_AWAY if was_closed else SWINGS_BACK)


@rules.register_rule(ATTACK, Roles430.ogre)
def attack_ogre(state: OgreState, ogre: int) -> MessageId:
    if not (present_dwarves := state.list_present_dwarves()):
        return Message.OGRE_DODGES
    state.emit_message(Message.OGRE_DODGES)
    state.emit_message(dwarves.Message.ONE_KNIFE)
    state.destroy_item(ogre)
    for dwarf in present_dwarves:
        state.move_dwarf(dwarf, state.landmarks.dwarf_refuge)
    return Message.OGRE_CHASES_DWARF if len(present_dwarves) == 1 else Message.OGRE_CHASES_DWARVES


@rules.register_rule(THROW, Roles.axe)
def throw_at_ogre(state: OgreState, axe: int) -> MessageId | None:
    return combat.finish_throw(state, Message.OGRE_DODGES) if state.is_in_room(state.roles.ogre) else None


@rules.register_rule(FEED, Roles430.ogre)
def feed_ogre(state: WoodsState, ogre: int) -> MessageId:
    return Message.OGRE_NOT_HUNGRY if state.is_reachable(state.roles.food) else state.default_reply


def needs_dwarf(state: OgreState) -> bool:
    is_any_alive = state.dwarf_activity_level < dwarves.ENCOUNTERED or any(state.dwarf_rooms[:-1])
    return state.is_reachable(state.roles.ogre) and is_any_alive and not state.list_present_dwarves()
