"""The lamp burns for a set number of turns. Coins in the vending machine buy fresh batteries."""

from typing import ClassVar, override

from advent.editions.woods import endgame, hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DROP, EXTINGUISH, LIGHT, RUB
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import death, treasures
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import meta
from advent.engine.fields import declare_variable
from advent.model.travel import CARRIED, NOWHERE

OFF, ON = 0, 1
FRESH, WORN_OUT = 0, 1  # the batteries
DIM_LIFE = 30
BATTERY_LIFE = 2500
HOPELESS_LIFE = 35  # once every treasure that is still unseen is lost


class Message:
    LAMP_ON = 39
    LAMP_OFF = 40
    DIM_BUY_BATTERIES = 183
    LAMP_SPENT = 184
    NO_POINT_WANDERING = 185
    DIM_FETCH_BATTERIES = 187
    BATTERIES_CHANGED = 188
    DIM_NO_BATTERIES = 189


class LampState(meta.MetaState, death.DeathState, treasures.TreasureState):
    initial_lamp_life: ClassVar[int] = 330
    novice_lamp_life: ClassVar[int] = 1000  # for a player who has read the instructions

    lamp_life: int = declare_variable("lamp.life", 0)
    has_lamp_warning: bool = declare_variable("lamp.warned", False)

    @override
    def is_dark(self) -> bool:
        lamp = self.roles.lamp
        # The usual case, a carried lamp, skips a call.
        if self.item_states[lamp] and (self.item_locations[lamp] == CARRIED or self.is_reachable(lamp)):
            return False
        return not self.current_room.source.is_lit

    @override
    def drop_item_at_death(self, item: int) -> None:
        if item == self.roles.lamp:
            self.set_item_state(item, OFF)
            self.move_item(item, self.landmarks.start)
        else:
            super().drop_item_at_death(item)

    def reveal_room(self) -> MessageId:
        """Runs when the lamp is lit after a prompt in the dark."""
        return movement.redescribe_room(self)

    def surface_without_light(self) -> None:
        """Runs on each turn that the player spends out of doors with a spent lamp."""
        self.emit_message(Message.NO_POINT_WANDERING)
        endgame.quit_game(self)


rules = RuleSet("lamp", LampState, Message, required_roles=(Roles.lamp,))
rules.require_texts(
    Roles.lamp,
    2,
    *(Message.LAMP_ON, Message.LAMP_OFF, msg.PITCH_DARK, msg.FELL_IN_PIT),
    *(Message.LAMP_SPENT, Message.DIM_BUY_BATTERIES),
)
rules.require_texts(
    Roles.batteries, 2, Message.DIM_FETCH_BATTERIES, Message.BATTERIES_CHANGED, Message.DIM_NO_BATTERIES
)
rules.declare_uses(landmarks=("start",))
rules.declare_state(Roles.lamp, ON, "light the lamp")
rules.declare_state(Roles.lamp, OFF, "turn the lamp off, or let it run out")
rules.declare_state(Roles.batteries, WORN_OUT, "have fresh batteries when the lamp dims", Roles.lamp)
rules.declare_placement(
    Roles.batteries, Roles.vending_machine, "drop the coins at the vending machine", Roles.coins, Roles.vending_machine
)
rules.declare_placement(Roles.lamp, lambda layout: [layout.landmarks.start], "die while carrying the lamp")
rules.declare_removal(Roles.coins, "drop the coins at the vending machine", Roles.vending_machine)


def is_lamp_in_state(state: WoodsState, expected: int) -> bool:
    """Return whether the lamp is reachable and in the `expected` state."""
    return state.is_reachable(state.roles.lamp) and state.item_states[state.roles.lamp] == expected


@rules.register_hook(meta.ON_START)
def charge_lamp(state: LampState) -> None:
    state.lamp_life = state.novice_lamp_life if state.has_read_instructions else state.initial_lamp_life


@rules.register_rule(LIGHT, Roles.lamp)
def light_lamp(state: LampState, lamp: int) -> MessageId:
    if state.lamp_life < 0:
        return Message.LAMP_SPENT
    state.set_item_state(lamp, ON)
    state.emit_message(Message.LAMP_ON)
    return state.reveal_room() if state.was_dark else msg.SILENCE


@rules.register_rule(EXTINGUISH, Roles.lamp)
def extinguish_lamp(state: WoodsState, lamp: int) -> MessageId:
    state.set_item_state(lamp, OFF)
    state.emit_message(Message.LAMP_OFF)
    return msg.PITCH_DARK if state.is_dark() else msg.SILENCE


@rules.register_rule(RUB, Roles.lamp)
def rub_lamp(state: WoodsState, lamp: int) -> MessageId:
    return state.default_reply


@rules.register_rule(DROP, Roles.coins)
def buy_batteries(state: WoodsState, coins: int) -> MessageId | None:
    if not state.is_reachable(state.roles.vending_machine):
        return None
    state.destroy_item(coins)
    state.drop_item(state.roles.batteries)
    return state.emit_item_text(state.roles.batteries, FRESH)


@rules.register_hook(hooks.ON_DISCOVERY)
def shorten_hopeless_game(state: LampState, treasure: int) -> None:
    if state.unseen_treasure_count == state.lost_treasure_count != 0:
        state.lamp_life = min(state.lamp_life, HOPELESS_LIFE)


@rules.register_hook(hooks.ON_STATE_KEY)
def is_lamp_spent(state: LampState) -> bool:
    return state.lamp_life < 0


@rules.register_hook(hooks.ON_PROBE)
def reset_lamp_life(probe: LampState, state: LampState) -> None:
    probe.lamp_life = -1 if is_lamp_spent(state) else 2 * DIM_LIFE


@rules.register_hook(hooks.ON_TICK)
def burn_lamp(state: LampState) -> bool | None:
    if state.item_states[state.roles.lamp] == ON:
        state.lamp_life -= 1
    if state.lamp_life > DIM_LIFE:
        return None
    _update_dim_lamp(state)
    return state.is_over or None


def _update_dim_lamp(state: LampState) -> None:
    lamp, batteries = state.roles.lamp, state.roles.batteries
    if state.is_reachable(lamp) and state.is_reachable(batteries) and state.item_states[batteries] == FRESH:
        _change_batteries(state, batteries)
    elif state.lamp_life == 0:
        state.lamp_life = -1
        state.set_item_state(lamp, OFF)
        if state.is_reachable(lamp):
            state.emit_message(Message.LAMP_SPENT)
    else:
        if state.lamp_life < 0 and state.current_room.is_outside:
            state.surface_without_light()
        if state.is_reachable(lamp) and not state.has_lamp_warning and not state.is_over:
            state.has_lamp_warning = True
            state.default_reply = _select_warning(state, batteries)  # it overwrites a pending verb's own
            state.emit_message(state.default_reply)


def _change_batteries(state: LampState, batteries: int) -> None:
    state.emit_message(Message.BATTERIES_CHANGED)
    state.item_states[batteries] = WORN_OUT
    if state.is_carrying(batteries):
        state.drop_item(batteries)
    state.lamp_life += BATTERY_LIFE
    state.has_lamp_warning = False


def _select_warning(state: WoodsState, batteries: int) -> int:
    if state.item_states[batteries] == WORN_OUT:
        return Message.DIM_NO_BATTERIES
    return Message.DIM_BUY_BATTERIES if state.item_locations[batteries] == NOWHERE else Message.DIM_FETCH_BATTERIES
