"""The hollow voice, and the steps that the nugget cannot be carried up."""

from advent.editions.woods import hooks
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import HIDDEN

VOICE_PERCENT = 25
SEEN_FROM_BELOW = 1  # the text of the steps


class Message:
    HOLLOW_VOICE = "hollow_voice"


rules = RuleSet("scenery", WoodsState, Message)
rules.declare_uses(roles=(Roles.gold,), landmarks=("hollow_voice",))


@rules.register_hook(hooks.AFTER_DESCRIPTION)
def sound_hollow_voice(state: WoodsState) -> None:
    if state.room != state.landmarks.hollow_voice:
        if state.evaluates_eagerly:
            state.rng.discard_draw()
    elif state.rng.draw_percent_chance(VOICE_PERCENT) and not state.is_closing:
        state.emit_message(Message.HOLLOW_VOICE)


@rules.register_item_describer(Roles.steps)
def describe_steps(state: WoodsState, item_state: int) -> int:
    if state.is_carrying(state.roles.gold):
        return HIDDEN
    return SEEN_FROM_BELOW if state.room == state.second_locations[state.roles.steps] else item_state
