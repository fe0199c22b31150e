"""Tests the conditions of one rule, and runs its actions."""

from collections.abc import Callable, Iterable

from advent.editions.woods import endgame, movement
from advent.editions.woods.hooks import ON_DISCOVERY
from advent.editions.woods.state import UNSEEN, WoodsState, decode_item_state
from advent.editions.woods.verbs import liquids
from advent.model.cave import FIXED, MOVABLE
from advent.model.cave_rules import CURRENT_ROOM, Actions, CaveRule, Conditions
from advent.model.travel import CARRIED, NOWHERE


class CompiledRule:
    def __init__(self, rule: CaveRule, record_index: int | None, run_actions: Callable[[WoodsState, Actions], None]):
        """`record_index` is into `WoodsState.rule_records`, and is None if no run of `rule` needs a record."""
        self.source, self._record_index, self._run_actions = rule, record_index, run_actions

    def try_run(self, state: WoodsState) -> bool:
        """Run the rule if its conditions hold, and return whether they did."""
        rule, index, records = self.source, self._record_index, state.rule_records
        is_spent = rule.runs_once and index is not None and records[index][1]
        if is_spent or not _test_conditions(state, rule.conditions):
            return False
        if index is not None:  # before the actions, which may print the final score
            state.rule_records = (*records[:index], (rule.key, True), *records[index + 1 :])
        self._run_actions(state, rule.actions)
        return True


def run_first_match(state: WoodsState, rules: Iterable[CompiledRule]) -> bool:
    return any(rule.try_run(state) for rule in rules)


def is_nearby(state: WoodsState, item: int) -> bool:
    """Return whether `item` is carried, has either end in the room, or is the room's liquid."""
    return state.is_carrying(item) or state.is_in_room(item) or state.current_room.liquid == item


def is_interrupted(state: WoodsState) -> bool:
    return state.is_over or bool(state.question)


def _test_conditions(state: WoodsState, when: Conditions) -> bool:
    return (
        (not when.rooms or state.room in when.rooms)
        and all(map(state.is_carrying, when.carrying))
        and not any(map(state.is_carrying, when.not_carrying))
        and all(is_nearby(state, item) for item in when.present)
        and not any(is_nearby(state, item) for item in when.absent)
        and all(decode_item_state(state.item_states[item]) == expected for item, expected in when.states.items())
        and when.has_light != state.is_dark()
        and (when.percent == 100 or state.rng.draw_percent_chance(when.percent))
    )


def run_actions(state: WoodsState, actions: Actions) -> None:
    state.emit_text(actions.text)
    state.emit_message(actions.message)
    for item, item_state in actions.states.items():
        if item_state != decode_item_state(state.item_states[item]):
            _discover_if_unseen(state, item)
            state.set_item_state(item, item_state)
    for item, location in actions.locations.items():
        _relocate_item(state, item, state.room if location == CURRENT_ROOM else location)
    _update_carried_liquid(state, actions)
    state.refresh_hooks()
    if actions.destination is not None:
        state.second_previous_room, state.previous_room = state.previous_room, state.room
        state.move_player(actions.destination)
        state.was_dark = False
        movement.redescribe_room(state)
    if actions.ends_game and not state.is_over:
        state.question = ""
        endgame.end_game(state)
    elif actions.kills_player and not is_interrupted(state):
        endgame.kill_player(state, state.room)


def _update_carried_liquid(state: WoodsState, actions: Actions) -> None:
    """Make the inventory's liquid agree with the bottle, if `actions` have changed the bottle and not that liquid."""
    bottle = state.roles.bottle
    if bottle not in actions.locations and bottle not in actions.states:
        return
    for liquid in {state.roles.water, state.roles.oil} - actions.locations.keys():
        if state.has_item(liquid):
            is_carried = state.is_carrying(bottle) and liquid == liquids.get_bottle_liquid(state)
            state.move_item(liquid, CARRIED if is_carried else NOWHERE)
    state.carried_count = state.count_carried_items()


def _relocate_item(state: WoodsState, item: int, location: int) -> None:
    """A fixed item stays fixed unless it is given to the player. An item that spans two rooms loses its second end."""
    is_movable = location == CARRIED or state.second_locations[item] == MOVABLE
    state.move_both_ends(item, location, MOVABLE if is_movable else FIXED)
    state.carried_count = state.count_carried_items()
    if location != NOWHERE:
        if state.is_present(item):
            _discover_if_unseen(state, item)
    elif _is_unseen(state, item) and item not in state.forfeited_treasures:  # the closing must not wait for it
        state.forfeited_treasures = sorted([*state.forfeited_treasures, item])
        state.unseen_treasure_count -= 1


def _is_unseen(state: WoodsState, item: int) -> bool:
    return state.item_states[item] == UNSEEN and item in state.tables.treasures and not state.is_closed


def _discover_if_unseen(state: WoodsState, item: int) -> None:
    if _is_unseen(state, item):
        state.discover_treasure(item)
        state.run_hook(ON_DISCOVERY, item)
