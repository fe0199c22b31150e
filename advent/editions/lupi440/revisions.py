"""What Luckett and Pike changed in the parser, the hints and the lamp, and their verbs with fixed replies."""

from typing import override

from advent.editions.common.item_state import WEST_COUNT_BEFORE_TIP
from advent.editions.lupi440.constants import DWARF_HOME, HOOT, REST, SCREAM, SLEEP
from advent.editions.lupi440.state import Lupi440State, Roles440
from advent.editions.woods import dispatch, hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DROP, EAT, HOURS, THROW
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import hints
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import ParsedWord
from advent.editions.woods.verbs import food, meta
from advent.model.vocabulary import WordKind

UNLOADED_ROOMS = range(157, 163)  # the program skips their long descriptions


class Message:
    TOO_DANGEROUS_TO_SLEEP = 274
    NO_TIME_TO_REST = 276
    SCREAM = 278
    OPENING_HOURS = "opening_hours"


class RevisedState(Lupi440State):
    matches_word = WoodsState.matches_synonym

    @override
    def count_west(self) -> None:
        """`count_first_word_west` replaces this."""

    @override
    def is_magic_word(self, word: ParsedWord) -> bool:
        return (word.kind, word.number) == (WordKind.VERB, HOOT) or super().is_magic_word(word)

    @override
    def reveal_room(self) -> MessageId:
        """The owl and the dwarves move first."""
        return movement.pass_turn(self)


rules = RuleSet("revisions", RevisedState, Message)
rules.declare_uses(messages=(msg.TYPE_W,), landmarks=("building",))
rules.declare_placement(Roles.food, lambda layout: [layout.landmarks.building], "the game starts")
rules.declare_placement(Roles440.horn, lambda layout: [DWARF_HOME], "the game starts")
rules.declare_placement(Roles.food, lambda layout: [DWARF_HOME], "eat or lose the food")


@rules.register_hook(hooks.ON_SETUP)
def displace_items(state: RevisedState) -> None:
    """The data file has the rooms to which the dwarves return them."""
    state.move_item(state.roles.horn, DWARF_HOME)
    state.move_item(state.roles.food, state.landmarks.building)


@rules.register_hook(hooks.ON_SETUP)
def silence_unloaded_rooms(state: WoodsState) -> None:
    for room in map(state.tables.rooms.__getitem__, UNLOADED_ROOMS):
        room.long_description, room.short_description = "", state.tables.compile_text(room.source.short)


@rules.register_hook(meta.ON_START)
def initialize_previous_room(state: WoodsState) -> None:
    state.previous_room = state.room


@rules.register_rewriter("WEST")
def count_first_word_west(state: WoodsState) -> MessageId:
    """W counts too, but does not print the tip."""
    state.west_count += 1
    if state.west_count == WEST_COUNT_BEFORE_TIP and len(state.word.key) > 1:
        state.emit_message(msg.TYPE_W)
    return movement.apply_motion(state, state.word.number)


@rules.replace_handler(hints.count_hint_turns)
def count_turns_until_due_hint(state: RevisedState) -> bool:
    """Once a hint is due, the later ones are neither counted nor reset on that turn."""
    if state.offered_hint:
        state.offered_hint = 0
        return False
    if not state.current_room.source.hints and not state.hint_turn_counts:
        return False
    old_counts = state.hint_turn_counts
    counts = state.hint_turn_counts = {}
    for number in state.current_room.source.hints:
        if number in state.hint_delays and number not in state.used_hints:
            counts[number] = count = old_counts.get(number, 0) + 1
            if count >= state.hint_delays[number]:
                counts |= {later: old_counts[later] for later in old_counts if later > number}
                return hints.offer_due_hint(state, number)
    return False


@rules.register_rule(THROW, is_guard=True)
def throw_in_darkness(state: WoodsState, item: int) -> MessageId | None:
    return dispatch.apply_verb(state, DROP, item) if state.is_carrying(item) and state.is_dark() else None


@rules.register_rule(EAT, Roles.food)
def eat_replaceable_food(state: WoodsState, item: int) -> MessageId:
    state.move_item(item, DWARF_HOME)
    return food.Message.DELICIOUS


@rules.register_intransitive_rule(HOURS)
def report_hours(state: WoodsState) -> MessageId:
    return Message.OPENING_HOURS


@rules.register_unconditional_rule(SLEEP)
def refuse_sleep(state: WoodsState) -> MessageId:
    return Message.TOO_DANGEROUS_TO_SLEEP


@rules.register_unconditional_rule(REST)
def refuse_rest(state: WoodsState) -> MessageId:
    return Message.NO_TIME_TO_REST


@rules.register_unconditional_rule(SCREAM)
def emit_scream(state: WoodsState) -> MessageId:
    return Message.SCREAM
