"""The dagger is a second weapon. Until the first dwarf is met, so is every item that is thrown."""

from advent.editions.its448.state import Its448State, Roles448
from advent.editions.woods import movement
from advent.editions.woods.constants import FEED, THROW
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import bear, dragon, dwarves, treasures, troll
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.verbs import combat

POCKET_ODDS = 4  # one throw in this many


class Message:
    BEAR_TOO_HEAVY = 205
    DAGGER_SCRATCHES_DRAGON = 228
    TROLL_RETURNS_DAGGER = 229
    DAGGER_LANDS_BY_BEAR = 230
    DWARF_POCKETS_DAGGER = 231


class ThrowingState(Its448State, treasures.TreasureState, combat.CombatState):
    pass


rules = RuleSet("throwing", ThrowingState, Message)
rules.require_texts(Roles448.dagger, 2, *range(Message.DAGGER_SCRATCHES_DRAGON, Message.DWARF_POCKETS_DAGGER + 1))
rules.add_fixed_reply(THROW, Roles.bear, Message.BEAR_TOO_HEAVY)
rules.declare_uses(roles=(Roles.troll, Roles.dragon, Roles.food))
rules.declare_state(Roles448.dagger, bear.BESIDE_BEAR, "throw the dagger at the ferocious bear", Roles.bear)
rules.declare_state(Roles448.dagger, bear.LOOSE, "feed the bear", Roles.bear, Roles.food)
rules.declare_removal(Roles448.dagger, "throw the dagger at a dwarf", Roles.dwarf)


@rules.register_rule(THROW, Roles.axe, Roles448.dagger, is_guard=True)
def throw_weapon(state: ThrowingState, weapon: int) -> MessageId:
    """It leaves the player's hand only for a dwarf or the bear. A dwarf who has not appeared yet is a target too."""
    is_dagger = weapon == state.roles.dagger
    if state.room in state.dwarf_rooms[:-1]:
        reply = _throw_at_dwarf(state, weapon, state.dwarf_rooms.index(state.room))
    elif dragon.is_dragon_threatening(state):
        reply = Message.DAGGER_SCRATCHES_DRAGON if is_dagger else dragon.Message.AXE_BOUNCES
    elif state.is_in_room(state.roles.troll):
        reply = Message.TROLL_RETURNS_DAGGER if is_dagger else troll.Message.TROLL_RETURNS_AXE
    elif bear_reply := bear.throw_at_bear(state, weapon):
        return Message.DAGGER_LANDS_BY_BEAR if is_dagger else bear_reply
    else:
        return combat.throw_at_default_target(state, weapon)
    state.emit_message(reply)
    return movement.pass_turn(state)


def _throw_at_dwarf(state: ThrowingState, weapon: int, dwarf: int) -> MessageId:
    state.release_items([weapon], lambda item: state.room)
    if state.rng.draw_integer(POCKET_ODDS) == 0 and weapon == state.roles.dagger:
        state.destroy_item(weapon)
        return Message.DWARF_POCKETS_DAGGER
    return combat.kill_dwarf(state, dwarf) if state.draw_axe_hit() else combat.Message.DWARF_DODGES


@rules.register_rule(THROW)
def throw_before_first_dwarf(state: ThrowingState, item: int) -> MessageId | None:
    if state.dwarf_activity_level >= dwarves.ENCOUNTERED:
        return None
    return troll.pay_toll(state, item) or throw_weapon(state, item)


@rules.register_rule(FEED, Roles.bear)
def release_dagger(state: Its448State, _: int) -> None:
    if state.is_reachable(state.roles.food):
        bear.release_item(state, state.roles.dagger)
