"""FEE FIE FOE FOO, on four consecutive turns, returns the eggs to their nest."""

from collections.abc import Mapping

from advent.editions.woods import hooks
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import CHANT
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import troll
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.engine.fields import declare_attribute, declare_variable
from advent.model.travel import NOWHERE
from advent.model.vocabulary import WordKind

CHANT_LENGTH = 4
APPEAR, VANISH, DONE = range(3)  # the texts of the eggs


class Message:
    START_CHANT_OVER = 151


class EggState(WoodsState):
    chant_positions: Mapping[str, int] = declare_attribute()  # by lookup key
    chant_length: int = declare_variable("chant.length", 0)  # the words said so far
    chant_turn: int = declare_variable("chant.turn", 0)  # on which the last of them was said

    def can_recall_eggs(self) -> bool:
        eggs = self.roles.eggs
        nest = self.tables.get_initial_rooms(eggs)[0]
        return self.item_locations[eggs] != nest and not (self.is_carrying(eggs) and self.room == nest)


rules = RuleSet("eggs", EggState, Message)
rules.require_texts(Roles.eggs, 3, Message.START_CHANT_OVER)
rules.declare_uses(subjects=(Roles.eggs,), messages=(msg.NOTHING_HAPPENS, msg.OK))
rules.declare_placement(Roles.eggs, Roles.eggs, "say FEE, FIE, FOE, FOO")
rules.declare_state(Roles.troll, troll.OWED, "recall the eggs that paid the troll", Roles.eggs)


@rules.register_hook(hooks.ON_SETUP)
def index_chant(state: EggState) -> None:
    """Each word is in the vocabulary a second time, as a message whose number is its position in the chant."""
    words = (word for word in reversed(state.tables.cave.vocabulary) if word.kind is WordKind.MESSAGE)
    state.chant_positions = {key: word.number for word in words for key, _ in state.tables.tokenize_line(word.text)}


def get_chant_progress(state: EggState) -> int:
    """A chant changes the world only if it would move the eggs."""
    eggs = state.roles.eggs
    are_displaced = state.item_locations[eggs] != state.tables.get_initial_rooms(eggs)[0]
    return state.chant_length if are_displaced and state.chant_turn == state.turn_count else 0


rules.register_hook(hooks.ON_STATE_KEY)(get_chant_progress)


@rules.register_hook(hooks.ON_PROBE)
def copy_chant_progress(probe: EggState, state: EggState) -> None:
    probe.chant_length, probe.chant_turn = get_chant_progress(state), probe.turn_count


@rules.register_hook(hooks.LIST_SOLUTION)
def list_chant(state: EggState, spell_command: hooks.SpellCommand) -> tuple[str, ...]:
    if not state.can_recall_eggs():
        return ()
    words = {position: key.lower() for key, position in state.chant_positions.items() if position <= CHANT_LENGTH}
    return tuple(words[position] for position in sorted(words))


@rules.register_intransitive_rule(CHANT)
def continue_chant(state: EggState) -> MessageId:
    length = state.chant_length if state.chant_turn == state.turn_count - 1 else 0
    if state.chant_positions.get(state.word.key) != length + 1:
        return Message.START_CHANT_OVER if length else msg.NOTHING_HAPPENS
    state.chant_length, state.chant_turn = (length + 1) % CHANT_LENGTH, state.turn_count
    return msg.OK if state.chant_length else recall_eggs(state)


def recall_eggs(state: EggState) -> MessageId:
    eggs, guard = state.roles.eggs, state.roles.troll
    nest = state.tables.get_initial_rooms(eggs)[0]
    if not state.can_recall_eggs():
        return msg.NOTHING_HAPPENS
    were_toll = state.item_locations[eggs] == state.item_locations[guard] == NOWHERE
    if were_toll and state.item_states[guard] == troll.ON_GUARD:
        state.item_states[guard] = troll.OWED
    text_index = APPEAR if state.room == nest else VANISH if state.is_reachable(eggs) else DONE
    state.move_item(eggs, nest)
    return state.emit_item_text(eggs, text_index)
