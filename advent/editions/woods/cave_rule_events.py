"""The rules that no command triggers: those for an arrival and for a turn count. They run before the prompt."""

from collections.abc import Sequence

from advent.editions.woods import endgame, hooks
from advent.editions.woods.cave_rule_execution import CompiledRule, is_interrupted, run_first_match
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import meta
from advent.engine.fields import declare_attribute
from advent.model.cave_rules import EntryTrigger, TurnTrigger


class EventState(WoodsState):
    # The room and the death count when entry rules were last tried. Reincarnation is an arrival, even in the same room.
    last_arrival: tuple[int, int] | None = declare_attribute()


def register_events(rule_set: RuleSet[EventState], rules: Sequence[CompiledRule]) -> None:
    rules_by_room: dict[int, list[CompiledRule]] = {}
    timed_rules: list[tuple[int, CompiledRule]] = []
    for rule in rules:
        match rule.source.trigger:
            case EntryTrigger(room):
                rules_by_room.setdefault(room, []).append(rule)
            case TurnTrigger(turn_count):
                timed_rules.append((turn_count, rule))

    def run_entry_rules(state: EventState, tried_rooms: set[int]) -> None:
        while state.last_arrival != (state.room, state.death_count) and not is_interrupted(state):
            state.last_arrival = state.room, state.death_count
            if state.room not in tried_rooms:  # this ends a cycle of rules
                tried_rooms.add(state.room)
                run_first_match(state, rules_by_room.get(state.room, ()))

    def run_events(state: EventState) -> bool:
        room, pending_item = state.room, state.pending_item  # describing a room overwrites `pending_item`
        tried_rooms: set[int] = set()
        run_entry_rules(state, tried_rooms)
        is_new_turn = state.turn_count != state.last_repetition_turn
        if not is_interrupted(state):
            state.last_repetition_turn = state.turn_count
        for turn_count, rule in timed_rules:
            is_due = state.turn_count >= turn_count and (is_new_turn or rule.source.runs_once)
            if is_due and not is_interrupted(state) and rule.try_run(state):
                run_entry_rules(state, tried_rooms)
        state.pending_item = pending_item if state.room == room else 0
        return is_interrupted(state)

    if rules_by_room or timed_rules:
        rule_set.register_hook(hooks.BEFORE_PROMPT)(run_events)
        rule_set.register_hook(hooks.ON_RESTORE)(_restore_last_arrival)
        rule_set.register_hook(hooks.ON_PROBE)(lambda probe, state: _restore_last_arrival(probe))


def _restore_last_arrival(state: EventState) -> None:
    is_before_arrival = state.question in (meta.INSTRUCTIONS_QUESTION, endgame.REINCARNATION_QUESTION)
    state.last_arrival = None if is_before_arrival else (state.room, state.death_count)
