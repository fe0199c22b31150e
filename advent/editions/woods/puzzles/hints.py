"""A player who stays long where a hint applies is offered it, for a cost in points."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from advent.editions.woods import hooks
from advent.editions.woods import messages as msg
from advent.editions.woods.puzzles import closing, lamp
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import Predicate
from advent.engine.fields import declare_attribute, declare_variable, validate_value

LAMP_LIFE_PER_POINT = 30
CLUE_HINT, INSTRUCTIONS_HINT = 2, 3  # entries of section 11 that only hold a cost
OFFER_QUESTION, COST_QUESTION = "stuck", "buy hint"


class Message:
    WANT_HINT = 175
    HINT_COST = "hint_cost"


class HintCondition(NamedTuple):
    applies: Predicate[Any]
    keeps_count: bool = False  # its count of turns is not reset while it does not apply


class HintState(lamp.LampState, closing.ClosingState):
    hint_conditions: ClassVar[Mapping[int, HintCondition]] = frozendict()  # a variant numbers its hints

    hint_delays: dict[int, int] = declare_attribute()  # the turns before each hint that has a condition is offered
    hint_turn_counts: dict[int, int] = declare_variable("hints.turns", {})
    used_hints: list[int] = declare_variable("hints.used", [])
    offered_hint: int = declare_variable("hints.offered", 0)

    def leave_hint_rooms(self) -> None:
        """Runs at each prompt in a room that has no hints."""
        self.hint_turn_counts = {}

    def get_hint_cost(self, number: int) -> int:
        hint = self.tables.cave.hints.get(number)
        return hint.cost if hint else 0

    def get_fixed_costs(self) -> tuple[int, int]:
        """Return the costs of the oyster's clue and of the instructions."""
        return self.get_hint_cost(CLUE_HINT), self.get_hint_cost(INSTRUCTIONS_HINT)


def _compute_deduction(state: HintState) -> int:
    clue_cost, instructions_cost = state.get_fixed_costs()
    fixed_costs = clue_cost * state.has_read_clue + instructions_cost * state.has_read_instructions
    return -fixed_costs - sum(map(state.get_hint_cost, state.used_hints))


rules = RuleSet("hints", HintState, Message)
rules.add_score_term("hints", _compute_deduction)
rules.declare_uses(messages=(msg.OK,))


@rules.register_hook(hooks.ON_SETUP)
def index_hints(state: HintState) -> None:
    hints = state.tables.cave.hints
    state.hint_delays = {number: hint.turns for number, hint in hints.items() if number in state.hint_conditions}


@rules.register_hook(hooks.ON_PROBE)
def disable_hints(probe: HintState, state: HintState) -> None:
    probe.hint_delays = {}


@rules.register_hook(hooks.BEFORE_PROMPT)
def count_hint_turns(state: HintState) -> bool:
    """Count this prompt for each hint of the room, and forget the other counts. Return whether a hint is offered."""
    numbers = state.current_room.source.hints
    if not numbers:
        if state.hint_turn_counts:
            state.leave_hint_rooms()
        return False
    if state.offered_hint:
        return _offer_hint(state)
    old_counts = state.hint_turn_counts
    state.hint_turn_counts = {}
    is_due = False
    for number in numbers:
        if number in state.hint_delays and number not in state.used_hints:
            count = old_counts.get(number, 0) + 1
            state.hint_turn_counts[number] = count
            if count >= state.hint_delays[number]:
                is_due = True
    return is_due and _offer_hint(state)


def _offer_hint(state: HintState) -> bool:
    """Return whether a hint was offered. After its answer, this continues with the later hints."""
    for number, count in sorted(state.hint_turn_counts.items()):
        is_due = number > state.offered_hint and number in state.hint_delays and count >= state.hint_delays[number]
        if is_due and offer_due_hint(state, number):
            return True
    state.offered_hint = 0
    return False


def offer_due_hint(state: HintState, number: int) -> bool:
    """Offer a hint whose count has reached its delay, if its condition holds. Return whether it does."""
    condition = state.hint_conditions[number]
    if applies := condition.applies(state):
        state.offered_hint = number
        state.ask_question(OFFER_QUESTION, state.tables.cave.hints[number].question)
    if applies or not condition.keeps_count:
        del state.hint_turn_counts[number]
    return applies


@rules.register_answer_handler(OFFER_QUESTION)
def show_hint_cost(state: HintState, is_yes: bool) -> None:
    if is_yes:
        cost = state.get_hint_cost(state.offered_hint)
        state.emit_template(Message.HINT_COST, cost, cost)
        state.ask_question(COST_QUESTION, Message.WANT_HINT)
    else:
        buy_hint(state, False)


@rules.register_answer_handler(COST_QUESTION)
def buy_hint(state: HintState, is_yes: bool) -> None:
    state.has_partial_command = True
    hint = state.tables.cave.hints[state.offered_hint]
    state.emit_message(hint.answer if is_yes else msg.OK)
    if is_yes:
        state.used_hints.append(state.offered_hint)
        if state.lamp_life > lamp.DIM_LIFE:
            state.lamp_life += LAMP_LIFE_PER_POINT * hint.cost


@rules.register_hook(hooks.ON_REPAIR)
def discard_removed_hints(state: HintState, initial_state: HintState) -> None:
    state.used_hints = [number for number in state.used_hints if number in state.tables.cave.hints]
    if state.offered_hint and state.offered_hint not in state.tables.cave.hints:
        state.offered_hint, state.question = 0, ""


@rules.register_hook(hooks.ON_RESTORE)
def validate_hints(state: HintState) -> None:
    for number in state.used_hints:
        validate_value("hints.used", number, state.tables.cave.hints)
    if state.offered_hint or state.question in (OFFER_QUESTION, COST_QUESTION):
        validate_value("hints.offered", state.offered_hint, state.tables.cave.hints)


def is_trail_unmarked(state: WoodsState) -> bool:
    return not any(state.room_items[room] for room in (state.room, state.previous_room, state.second_previous_room))


def is_lost_in_maze(state: WoodsState) -> bool:
    return is_trail_unmarked(state) and state.carried_count > 1
