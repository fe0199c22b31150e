"""The trident opens the clam, which turns out to be an oyster. Its pearl rolls away."""

from advent.editions.woods import messages as msg
from advent.editions.woods.constants import ATTACK, LOCK, UNLOCK
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState


class Message:
    PUT_DOWN_CLAM = 120
    PUT_DOWN_OYSTER = 121
    CLAM_TOO_STRONG = 122
    OYSTER_TOO_STRONG = 123
    PEARL_FALLS = 124
    OYSTER_EMPTY = 125
    SHELL_IMPERVIOUS = 150


def _is_shell_reachable(state: WoodsState) -> bool:
    return state.is_reachable(state.roles.clam) or state.is_reachable(state.roles.oyster)


rules = RuleSet(
    "clam", WoodsState, Message, required_roles=(Roles.clam, Roles.oyster, Roles.pearl), landmarks=("pearl",)
)
rules.require_texts(Roles.clam, 1, *range(Message.PUT_DOWN_CLAM, Message.OYSTER_EMPTY + 1), Message.SHELL_IMPERVIOUS)
rules.add_default_item(ATTACK, Roles.clam, _is_shell_reachable, priority=1)
for shell in Roles.clam, Roles.oyster:
    rules.add_fixed_reply(ATTACK, shell, Message.SHELL_IMPERVIOUS)
    rules.add_fixed_reply(LOCK, shell, msg.WHAT)
rules.declare_placement(
    Roles.pearl, lambda layout: [layout.landmarks.pearl], "open the clam with the trident", Roles.clam, Roles.trident
)
rules.declare_placement(Roles.oyster, None, "open the clam with the trident", Roles.clam, Roles.trident)
rules.declare_removal(Roles.clam, "open the clam with the trident", Roles.trident)


@rules.register_rule(UNLOCK, Roles.clam)
def open_clam(state: WoodsState, clam: int) -> MessageId:
    if not state.is_carrying(state.roles.trident):
        return Message.CLAM_TOO_STRONG
    if state.is_carrying(clam):
        return Message.PUT_DOWN_CLAM
    state.destroy_item(clam)
    state.drop_item(state.roles.oyster)
    state.move_item(state.roles.pearl, state.landmarks.pearl)
    return Message.PEARL_FALLS


@rules.register_rule(UNLOCK, Roles.oyster)
def open_oyster(state: WoodsState, oyster: int) -> MessageId:
    if not state.is_carrying(state.roles.trident):
        return Message.OYSTER_TOO_STRONG
    return Message.PUT_DOWN_OYSTER if state.is_carrying(oyster) else Message.OYSTER_EMPTY
