"""What the 448 changes in the opening, the lamp, the hints, SAY, READ and RUB."""

from typing import override

from advent.editions.its448 import book, broom, sword
from advent.editions.its448.state import Its448State, Roles448
from advent.editions.woods import hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import READ, RUB
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import dwarves
from advent.editions.woods.puzzles.hints import HintCondition
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.tables import ParsedWord
from advent.editions.woods.verbs import meta
from advent.editions.woods350.verbs import Woods350State
from advent.model.vocabulary import WordKind

FRIEND = 80  # a motion
RESTART_QUESTION = "restarted game"


class Message:
    RUB_LAMP = 75
    RUB_TROLL = 202
    RUB_DWARF = 203
    RUB_DRAGON = 204
    PLAQUE_TEXT = 215
    MAP_TEXT = 222
    IS_RESTARTED = 223
    SIGN_TEXT = 245


class RevisedState(Its448State, Woods350State, dwarves.DwarfState):
    initial_lamp_life, novice_lamp_life = 430, 1200
    hint_conditions = Woods350State.hint_conditions | {
        10: HintCondition(lambda state: not state.is_wearing(state.roles.ring)),
        11: HintCondition(sword.is_sword_in_stone),
    }

    @override
    def is_magic_word(self, word: ParsedWord) -> bool:
        return (word.kind, word.number) == (WordKind.MOTION, FRIEND) or super().is_magic_word(word)

    @override
    def list_readable_items(self) -> list[int]:
        roles = self.roles
        return [
            *super().list_readable_items(),
            *(roles.plaque, roles.map, roles.sign, roles.book),
            *[roles.elven_door] * book.are_runes_legible(self),
            *[roles.scholarship] * (not broom.is_scholarship_covered(self)),
        ]


rules = RuleSet("revisions of the 448", RevisedState, Message)
rules.require_texts(None, 0, Message.IS_RESTARTED)
rules.add_fixed_reply(READ, Roles448.plaque, Message.PLAQUE_TEXT)
rules.add_fixed_reply(READ, Roles448.map, Message.MAP_TEXT)
rules.add_fixed_reply(READ, Roles448.sign, Message.SIGN_TEXT)
rules.add_fixed_reply(RUB, Roles.lamp, Message.RUB_LAMP)
rules.add_fixed_reply(RUB, Roles.troll, Message.RUB_TROLL)
rules.declare_uses(
    roles=(Roles448.book, Roles448.elven_door, Roles448.ring, Roles448.scholarship),
    messages=(msg.WELCOME,),
    spellings=("FRIEND",),
)
rules.declare_messages(Roles.dwarf, Message.RUB_DWARF)
rules.declare_messages(Roles.dragon, Message.RUB_DRAGON)


@rules.register_hook(hooks.ON_NEW_GAME)
def ask_if_restarted(state: Its448State) -> None:
    state.ask_question(RESTART_QUESTION, Message.IS_RESTARTED)


@rules.register_answer_handler(RESTART_QUESTION)
def offer_instructions(state: Its448State, is_restarted: bool) -> None:
    """If the front end has no save to restore, a new game begins."""
    if is_restarted:
        state.request = "restore"
    state.ask_question(meta.INSTRUCTIONS_QUESTION, msg.WELCOME)


@rules.register_rewriter("RESTO", is_exact=True)
def skip_first_restore(state: Its448State) -> MessageId | None:
    """RESTORE is a word only as the first command, where it passes the turn."""
    is_restore = state.turn_count == 1 and state.word.echo.upper() == "RESTORE" and not state.next_word
    return movement.pass_turn(state) if is_restore else None


@rules.register_rule(RUB, Roles.dwarf)
def tickle_dwarf(state: RevisedState, dwarf: int) -> MessageId:
    state.dwarf_activity_level += 1
    state.refresh_hooks()
    return Message.RUB_DWARF


@rules.register_rule(RUB, Roles.dragon)
def burn_hands(state: Its448State, dragon: int) -> MessageId:
    state.release_items(state.list_carried_items(), lambda item: state.room)
    return Message.RUB_DRAGON


@rules.register_rule(RUB)
def rub_other_item(state: Its448State, item: int) -> MessageId:
    return state.default_reply
