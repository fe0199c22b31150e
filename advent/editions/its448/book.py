"""The book is a spell at the nest, the elven door, the dragon and the stone. Elsewhere it is fairy tales."""

from advent.editions.its448.state import Its448State, Roles448
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import READ
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import dragon, eggs
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.model.cave import FIXED, MOVABLE
from advent.model.travel import NOWHERE

RUNES_LEGIBLE = 2  # the state of the elven door
_DRAGON_SPELL = "read the book near the dragon"


class Message:
    FAIRY_TALES = 241
    RUNES_TEXT = 242
    ROOM_SHAKES = 243
    DRAGON_SWALLOWED = 244


class BookState(Its448State, eggs.EggState, dragon.DragonState):
    pass


def are_runes_legible(state: Its448State) -> bool:
    return state.item_states[state.roles.elven_door] == RUNES_LEGIBLE


rules = RuleSet("book", BookState, Message, required_roles=(Roles448.book,))
rules.require_texts(Roles448.book, 1, *range(Message.FAIRY_TALES, Message.DRAGON_SWALLOWED + 1))
rules.declare_uses(roles=(Roles448.magician, Roles448.stone), messages=(msg.OK,))
rules.declare_room(Roles.eggs, "reading the book here recalls the eggs")
rules.declare_placement(Roles.eggs, Roles.eggs, "read the book at the nest", Roles448.book)
rules.declare_state(Roles448.elven_door, RUNES_LEGIBLE, "read the book at the unguarded door", Roles448.book)
rules.declare_state(Roles.dragon, lambda state_class: [state_class.dead_dragon_state], _DRAGON_SPELL, Roles448.book)
rules.declare_removal(Roles.dragon, _DRAGON_SPELL, Roles448.book)
rules.declare_removal(Roles.rug, _DRAGON_SPELL, Roles448.book, Roles.dragon)


@rules.register_rule(READ, Roles448.book)
def read_book(state: BookState, book: int) -> MessageId:
    roles = state.roles
    if state.room == state.get_initial_room(roles.eggs):
        return eggs.recall_eggs(state) if state.can_recall_eggs() else Message.FAIRY_TALES
    if state.is_reachable(roles.elven_door) and not state.is_reachable(roles.magician) and not state.is_closing:
        state.item_states[roles.elven_door] = RUNES_LEGIBLE
        return msg.OK
    if dragon.is_dragon_threatening(state):
        state.item_states[roles.dragon] = state.dead_dragon_state
        state.move_both_ends(roles.dragon, NOWHERE, FIXED)
        state.move_both_ends(roles.rug, NOWHERE, MOVABLE)
        state.emit_message(Message.DRAGON_SWALLOWED)
        return dragon.enter_lair(state)
    return Message.ROOM_SHAKES if state.is_reachable(roles.stone) else Message.FAIRY_TALES


@rules.register_rule(READ, Roles448.elven_door)
def read_runes(state: Its448State, door: int) -> MessageId | None:
    return Message.RUNES_TEXT if are_runes_legible(state) else None
