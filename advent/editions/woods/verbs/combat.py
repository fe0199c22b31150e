"""Fighting. Only a thrown axe kills a dwarf."""

from typing import ClassVar

from advent.editions.woods import dispatch, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import ATTACK, FEED, THROW
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import dwarves
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.engine.fields import declare_variable
from advent.model.travel import NOWHERE


class Message:
    NOTHING_TO_ATTACK = 44
    DWARF_KILLED = 47
    DWARF_DODGES = 48
    DWARVES_EAT_COAL = 103
    FIRST_DWARF_KILLED = 149


class CombatState(dwarves.DwarfState):
    anger_per_feeding: ClassVar[int] = 1

    dwarf_kill_count: int = declare_variable("dwarves.kills", 0)

    def draw_axe_hit(self) -> bool:
        return self.rng.draw_integer(3) != 0


rules = RuleSet("combat", CombatState, Message)
rules.require_texts(Roles.axe, 0, Message.DWARF_KILLED, Message.DWARF_DODGES, Message.FIRST_DWARF_KILLED)
rules.add_default_item(ATTACK, Roles.dwarf, lambda state: bool(state.list_present_dwarves()))
rules.add_fixed_reply(ATTACK, Roles.dwarf, msg.BARE_HANDS)
rules.declare_uses(roles=(Roles.food,))
rules.declare_messages(Roles.dwarf, Message.DWARVES_EAT_COAL)


@rules.register_intransitive_rule(ATTACK)
def attack_nothing(state: WoodsState) -> MessageId:
    return Message.NOTHING_TO_ATTACK


@rules.register_rule(FEED, Roles.dwarf)
def feed_dwarf(state: CombatState, dwarf: int) -> MessageId:
    if not state.is_reachable(state.roles.food):
        return state.default_reply
    state.dwarf_activity_level += state.anger_per_feeding
    state.refresh_hooks()
    return Message.DWARVES_EAT_COAL


@rules.register_rule(THROW, Roles.axe, is_guard=True)
def throw_at_dwarf(state: CombatState, axe: int) -> MessageId | None:
    if not (targets := state.list_present_dwarves()):
        return None
    if not state.draw_axe_hit():
        return finish_throw(state, Message.DWARF_DODGES)
    return finish_throw(state, kill_dwarf(state, targets[0]))


def kill_dwarf(state: CombatState, dwarf: int) -> MessageId:
    state.move_dwarf(dwarf, NOWHERE)
    state.dwarf_kill_count += 1
    return Message.FIRST_DWARF_KILLED if state.dwarf_kill_count == 1 else Message.DWARF_KILLED


@rules.register_rule(THROW, Roles.axe)
def throw_at_default_target(state: WoodsState, axe: int) -> MessageId:
    state.pending_item = 0
    return dispatch.apply_intransitive_verb(state, ATTACK)


def finish_throw(state: WoodsState, message: MessageId) -> MessageId:
    state.emit_message(message)
    state.drop_item(state.roles.axe)
    return movement.pass_turn(state)
