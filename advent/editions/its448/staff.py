"""The magician's staff suppresses other magic. It vanishes if it is dropped, and kills if it is waved or rubbed."""

from typing import override

from advent.editions.its448.state import Its448State, Roles448
from advent.editions.woods import endgame
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DROP, RUB, WAVE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import closing, death, eggs, lamp
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.verbs import items

INTACT, VANISHED = 0, 1


class Message:
    STAFF_DRAINS_LIFE = 225
    SPIRIT_APPEARS = 226
    STAFF_VANISHES = 227
    STAFF_FADES = 236


class StaffState(Its448State, eggs.EggState, lamp.LampState, items.CarryingState):
    @override
    def can_recall_eggs(self) -> bool:
        return not self.is_carrying(self.roles.staff) and super().can_recall_eggs()


rules = RuleSet("staff", StaffState, Message, required_roles=(Roles448.staff,))
rules.require_texts(
    Roles448.staff, 1, Message.STAFF_DRAINS_LIFE, Message.SPIRIT_APPEARS, Message.STAFF_VANISHES, Message.STAFF_FADES
)
rules.declare_uses(roles=(Roles.lamp,))
rules.declare_state(Roles448.staff, VANISHED, "drop, wave or rub the staff")
rules.declare_state(Roles448.staff, INTACT, closing.CAUSE, is_closing=True)
rules.declare_removal(Roles448.staff, "drop, wave or rub the staff")
rules.declare_removal(Roles448.staff, closing.CAUSE, is_closing=True)
rules.declare_placement(Roles448.staff, Roles448.staff, "be reincarnated")
for liquid in Roles.water, Roles.oil:
    rules.declare_placement(liquid, None, "wave or rub the staff while carrying it", Roles448.staff, Roles.bottle)


@rules.register_rule(DROP, Roles448.staff)
def destroy_staff(state: Its448State, staff: int) -> MessageId:
    state.destroy_item(staff)
    state.item_states[staff] = VANISHED
    return Message.STAFF_VANISHES


@rules.register_rule(WAVE, Roles448.staff)
def wave_staff(state: StaffState, staff: int) -> MessageId | None:
    return _kill_with_staff(state, Message.SPIRIT_APPEARS) if state.is_carrying(staff) else None


@rules.register_rule(RUB, Roles448.staff)
def rub_staff(state: StaffState, staff: int) -> MessageId:
    return _kill_with_staff(state, Message.STAFF_DRAINS_LIFE)


def _kill_with_staff(state: StaffState, message: MessageId) -> MessageId:
    """The player's belongings return to their initial rooms. One that has none falls here."""
    state.emit_message(message)
    if state.is_carrying(state.roles.lamp):
        state.drop_item_at_death(state.roles.lamp)
    destroy_staff(state, state.roles.staff)
    state.release_items(state.list_belongings(), lambda item: state.get_initial_room(item) or state.room)
    endgame.kill_player(state, state.second_previous_room)
    return msg.SILENCE


@rules.register_rule(WAVE, Roles.rod)
def suppress_rod(state: StaffState, rod: int) -> MessageId | None:
    return (items.wave_item(state, rod) or state.default_reply) if state.is_carrying(state.roles.staff) else None


@rules.register_hook(death.ON_REINCARNATION)
def return_staff(state: Its448State) -> None:
    staff = state.roles.staff
    if state.item_locations[staff] != (room := state.get_initial_room(staff)):
        state.move_item(staff, room)


@rules.register_hook(closing.ON_CLOSING)
def remove_staff(state: Its448State) -> None:
    staff = state.roles.staff
    if state.is_carrying(staff):
        state.emit_message(Message.STAFF_FADES)
    state.destroy_item(staff)
    state.item_states[staff] = INTACT
