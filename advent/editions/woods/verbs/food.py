"""EAT, and FEED for the creatures that have no rule of their own."""

from advent.editions.woods import messages as msg
from advent.editions.woods.constants import EAT, FEED
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState


class Message:
    EXPLAIN_HOW = 14
    DELICIOUS = 72


rules = RuleSet("food", WoodsState, Message)
rules.require_texts(Roles.food, 1, Message.DELICIOUS)
rules.add_default_item(EAT, Roles.food)
for creature in Roles.bird, Roles.snake, Roles.clam, Roles.oyster, Roles.dwarf, Roles.dragon, Roles.troll, Roles.bear:
    rules.add_fixed_reply(EAT, creature, msg.LOST_APPETITE)
rules.declare_removal(Roles.food, "eat the food")


@rules.register_rule(EAT, Roles.food)
def eat_food(state: WoodsState, food: int) -> MessageId:
    state.destroy_item(food)
    return Message.DELICIOUS


@rules.register_rule(FEED)
def feed_item(state: WoodsState, item: int) -> MessageId:
    return Message.EXPLAIN_HOW
