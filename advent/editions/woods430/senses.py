"""READ and LISTEN use section 13. Dragon's blood lets the player understand the bird."""

from advent.editions.woods import hooks
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DRINK, DROP, READ, TAKE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import closing, dragon
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.texts import fill_template
from advent.editions.woods.verbs import items
from advent.editions.woods430 import aviary, reservoir
from advent.editions.woods430.constants import LISTEN
from advent.editions.woods430.state import Roles430, Woods430State
from advent.engine.fields import declare_variable
from advent.model.travel import NOWHERE

OYSTER_WRITING = 3
UNDERSTOOD_SONG_OFFSET = 3  # in the bird's texts
BIRD_TELLS_SECRET = 8
DRAGON_DRAINED = 2
MAGIC_WORD_PLACEHOLDER = "<magic word>"  # in a plan, which may be played with any seed


class Message:
    MESSAGE_ERASED = 190
    HAND_PASSES_THROUGH = 196
    ALL_SILENT = 228
    FEW_DROPS = 239
    HEAD_BUZZES = 240


class SenseState(reservoir.ReservoirState, closing.ClosingState):
    has_drunk_blood: bool = declare_variable("blood.drunk", False, in_state_key=True)


rules = RuleSet("senses", SenseState, Message)
rules.register_rule(TAKE, Roles430.blood)(items.make_immovable_rule(Message.FEW_DROPS))
rules.register_rule(TAKE, Roles430.sign)(items.make_immovable_rule(Message.HAND_PASSES_THROUGH))
rules.declare_uses(roles=(Roles.oyster, Roles430.reservoir), landmarks=("repository", "forest"))
rules.declare_placement(Roles430.blood, dragon.locate_lair, dragon.CAUSE, Roles.dragon)
rules.declare_placement(Roles430.sign, lambda layout: layout.landmarks.repository[1:], closing.CAUSE, is_closing=True)
rules.declare_state(Roles.dragon, DRAGON_DRAINED, "drink the dragon's blood", Roles430.blood)
rules.declare_removal(Roles430.blood, "drink the dragon's blood")
rules.declare_removal(Roles.message, "try to take the message")
rules.declare_removal(Roles.bird, "listen to the wild bird after drinking the blood", Roles430.blood)
rules.declare_messages(Roles430.blood, Message.FEW_DROPS, Message.HEAD_BUZZES)
rules.declare_messages(Roles430.sign, Message.HAND_PASSES_THROUGH)
rules.declare_messages(Roles.message, Message.MESSAGE_ERASED)


@rules.register_hook(dragon.ON_DRAGON_KILLED)
def spill_blood(state: Woods430State, lair: int) -> None:
    state.move_item(state.roles.blood, lair)


@rules.register_hook(closing.ON_CLOSED)
def place_sign(state: Woods430State) -> None:
    state.move_item(state.roles.sign, state.landmarks.repository[1])


def _get_writing_index(state: Woods430State, item: int) -> int:
    """Return the index of the text that is written on `item`, or 0."""
    found = state.tables.cave.items.get(item)
    if not found or state.item_states[item] < 0:
        return 0
    first = found.writing
    if state.is_closed:
        first = {state.roles.oyster: OYSTER_WRITING, state.roles.sign: first + 1}.get(item, first)
    return first and first + state.item_states[item]


@rules.register_intransitive_rule(READ)
def read_only_text(state: Woods430State) -> MessageId:
    reachable_items = filter(state.is_reachable, state.tables.cave.items)
    return items.read_only_item(state, [item for item in reachable_items if _get_writing_index(state, item)])


@rules.register_rule(READ)
def read_item(state: SenseState, item: int) -> MessageId | None:
    if not (index := _get_writing_index(state, item)):
        return None
    if item == state.roles.oyster and not state.has_read_clue:
        return closing.offer_clue(state)
    return state.emit_item_text(item, index)


@rules.register_rule(TAKE, Roles.message)
def erase_message(state: WoodsState, item: int) -> MessageId:
    state.destroy_item(item)
    return items.take_unless_fixed(state, item, Message.MESSAGE_ERASED)


@rules.register_intransitive_rule(LISTEN)
def list_sounds(state: SenseState) -> MessageId:
    room = state.current_room.source
    state.emit_message(room.sound)
    if room.is_loud:
        return msg.SILENCE
    audible_items = [
        item
        for item in state.tables.cave.items.values()
        if item.sound and state.is_reachable(item.number) and state.item_states[item.number] >= 0
    ]
    for item in audible_items:
        _emit_sound(state, item.number, item.sound + state.item_states[item.number])
    return msg.SILENCE if audible_items or room.sound else Message.ALL_SILENT


def _emit_sound(state: SenseState, item: int, index: int) -> None:
    is_bird = item == state.roles.bird
    if is_bird and state.has_drunk_blood:
        index += UNDERSTOOD_SONG_OFFSET
    for template in state.tables.item_templates[item][index : index + 1]:
        state.emit_text(fill_template(template, state.magic_word))
    if is_bird and index == BIRD_TELLS_SECRET:
        state.destroy_item(item)


@rules.register_rule(DRINK, Roles430.blood)
def drink_blood(state: SenseState, blood: int) -> MessageId:
    state.destroy_item(blood)
    state.item_states[state.roles.dragon], state.has_drunk_blood = DRAGON_DRAINED, True
    return Message.HEAD_BUZZES


def has_heard_magic_word(state: SenseState) -> bool:
    """Return whether the wild bird has flown off since the player drank the blood, as it does after its secret."""
    bird = state.roles.bird
    return state.has_drunk_blood and state.item_locations[bird] == NOWHERE and state.item_states[bird] == aviary.WILD


@rules.register_hook(hooks.LIST_SOLUTION)
def list_listening_commands(state: SenseState, spell_command: hooks.SpellCommand) -> tuple[str, ...]:
    if state.has_drunk_blood and state.is_carrying(state.roles.bird) and state.room in state.landmarks.forest:
        return spell_command(DROP, state.roles.bird), spell_command(LISTEN)
    return ()


@rules.register_hook(hooks.LIST_SOLUTION)
def list_magic_word(state: SenseState, spell_command: hooks.SpellCommand) -> tuple[str, ...]:
    if has_heard_magic_word(state) and state.is_in_room(state.roles.reservoir):
        return (MAGIC_WORD_PLACEHOLDER,)
    return ()
