"""The declarations that proofs of unreachability rest on, against what the code does.

Play never reads them, so only these tests notice one that is missing.
"""

from collections import defaultdict

import pytest

from advent.analysis.graph import find_reachable_rooms
from advent.editions import registry
from advent.editions.references import Placement, StateChange
from advent.editions.woods.analysis.references import RuleDescriber
from advent.editions.woods.puzzles import door
from advent.editions.woods.spec import WoodsSpec
from advent.model.travel import NOWHERE, DestinationKind
from tests.editions.item_writes import list_item_writes
from tests.editions.observation import observe_recordings
from tests.editions.rule_sets import RULE_SETS_BY_MODULE, VARIANTS
from tests.support import load_classic

PROVED_EDITIONS = [name for name in registry.EDITIONS if registry.get_spec_by_key(name).declares_all_effects]
LIQUIDS = {"water", "oil"}  # implicit items

# These move whichever items the player has brought. The analysis lets such an item be in any room, or in none.
FUNCTIONS_THAT_MOVE_ANY_ITEM = {
    "closing": ["_close_cave"],
    "death": ["drop_item_at_death"],
    "dragon": ["enter_lair"],
    "drops": ["_expel_player", "drop_in_special_room", "throw_through_window"],
    "pirate": ["encounter_pirate"],
    "sewer": ["drop_item_at_death", "drop_into_sewage"],
    "staff": ["_kill_with_staff"],
    "troll": ["pay_toll"],
}


def moves_any_item(module, function):
    return function in FUNCTIONS_THAT_MOVE_ANY_ITEM.get(module.rpartition(".")[2], ())


def map_effects(cave):
    """Return the effects that each module declares. Code outside the rule sets, under "", may have any but a theft."""
    spec = registry.get_spec(cave)
    all_effects = spec.describe_rules(cave).effects
    effects_by_module = {"": all_effects}
    if isinstance(spec, WoodsSpec):
        variant = spec.get_variant()
        describer = RuleDescriber(cave, variant)
        for module, rule_sets in RULE_SETS_BY_MODULE.items():
            effects_by_module[module] = effects = []
            for rules in set(rule_sets) & set(variant.rule_sets):
                theft_causes = [cause for _, cause in rules.thefts]
                effects += describer.list_effects(rules)
                thefts = [effect for effect in all_effects if effect.cause in theft_causes]
                effects += thefts
                effects_by_module[""] = [effect for effect in effects_by_module[""] if effect not in thefts]
    return effects_by_module


def is_declared_by(change, found_items, effect):
    """Return whether the analysis applies `effect` wherever `change` has happened, and then allows `change`."""
    if effect.item != change.item or (effect.is_closing and not change.is_closing):
        return False
    if not found_items.issuperset(effect.required_items):
        return False
    if change.is_closing and effect.required_items and not effect.is_closing:  # the cave can close without them
        return False
    match change.kind:
        case "state":
            return isinstance(effect, StateChange) and effect.state == change.value
        case "location":
            return isinstance(effect, Placement) and effect.room in (change.value, None)
    return bool(effect.required_items)


def list_undeclared_changes(edition):
    cave = load_classic(edition)
    implicit_items = set(registry.get_spec(cave).list_implicit_items(cave))
    effects_by_module = map_effects(cave)
    undeclared = set()
    for change, found_items in observe_recordings(edition).changes:
        module, function, _ = change.callers[0] if change.callers else ("", "", 0)
        can_be_anywhere = change.item in implicit_items or (change.is_movable and moves_any_item(module, function))
        if change.kind == "location" and can_be_anywhere:
            continue
        if change.kind == "state" and change.is_closing and change.value == 0:  # the analysis allows every item this
            continue
        modules = {caller.module for caller in change.callers} or {""}
        effects = [*effects_by_module[module] for module in modules]
        if not any(is_declared_by(change, found_items | implicit_items, effect) for effect in effects):
            undeclared.add(f"{function}: {change.kind} of item {change.item} = {change.value}")
    return sorted(undeclared)


@pytest.mark.parametrize("edition", PROVED_EDITIONS)
def test_every_recorded_change_of_an_item_is_declared(edition):
    assert {change.kind for change, _ in observe_recordings(edition).changes} >= {"state", "location"}
    assert list_undeclared_changes(edition) == []


def map_successors(cave):
    """Return the rooms that each room's travel rules lead to, whatever their conditions."""
    spec = registry.get_spec(cave)
    successors = defaultdict(set)
    for rule in cave.travel_rules:
        if rule.destination_kind is DestinationKind.ROOM:
            successors[rule.room].add(rule.destination)
        elif rule.destination_kind is DestinationKind.SPECIAL:
            destination, _ = spec.resolve_routine(cave, rule.destination, rule.room) or (None, ())
            successors[rule.room].add(destination)
    if spec.can_reverse_moves:
        for room in list(successors):
            for destination in list(successors[room]):
                successors[destination].add(room)
    return successors


def list_undeclared_moves(edition):
    """Return the recorded moves that neither an exit nor a declaration explains."""
    cave = load_classic(edition)
    spec = registry.get_spec(cave)
    successors = map_successors(cave)
    entry_rooms = set(spec.list_entry_rooms(cave))
    unconditional_rooms = {cave.landmarks.start, cave.landmarks.building, *spec.list_repository_rooms(cave)}
    further_moves = defaultdict(set)  # which need no other command
    for number, room in cave.rooms.items():
        if room.is_forced:
            further_moves[number] |= successors[number]
    transfers = spec.list_transfers(cave)
    for source, destination in transfers:
        is_return = source in entry_rooms and (destination, source) in transfers
        if destination in entry_rooms or is_return:
            further_moves[source].add(destination)
    undeclared = []
    for source, command, destination in observe_recordings(edition).moves:
        first_rooms = [source, NOWHERE, *successors[source], *(entry_rooms & unconditional_rooms)]
        if destination not in find_reachable_rooms(first_rooms, further_moves):
            undeclared.append(f"{command}: {source} to {destination}")
    routine_rooms = {rule.room for rule in cave.travel_rules if rule.destination_kind is DestinationKind.SPECIAL}
    for source, destination in observe_recordings(edition).transfers:
        is_routine_exit = source in routine_rooms and destination in successors[source]
        if not is_routine_exit and destination not in {source, *unconditional_rooms, *further_moves[source]}:
            undeclared.append(f"{source} to {destination}")
    return sorted(undeclared)


@pytest.mark.parametrize("edition", PROVED_EDITIONS)
def test_every_recorded_move_of_the_player_is_declared(edition):
    cave = load_classic(edition)
    assert registry.get_rules(cave).initial_state.room in registry.get_spec(cave).list_entry_rooms(cave)
    assert len(observe_recordings(edition).moves) > 100
    assert list_undeclared_moves(edition) == []


def map_declared_states(rule_sets):
    """Return the states that `rule_sets` declare in any variant, by the name of the role."""
    states_by_role = defaultdict(set)
    for rules in rule_sets:
        state_classes = [variant.state_class for variant in VARIANTS if rules in variant.rule_sets]
        for role, states, *_ in rules.state_changes:
            for state_class in state_classes:
                states_by_role[role.name].update([states] if isinstance(states, int) else states(state_class))
    return states_by_role


def list_undeclared_writes(module):
    """Return the source lines that write to an item, and that neither a declaration nor a recording accounts for."""
    rule_sets = RULE_SETS_BY_MODULE[module]
    states_by_role = map_declared_states(rule_sets)
    placed_roles = {role.name for rules in rule_sets for role, *_ in rules.placements} | LIQUIDS
    callers = {*observe_recordings(edition).callers for edition in PROVED_EDITIONS}
    recorded_lines = {caller.line for caller in callers if caller.module == module}
    undeclared = []
    for write in list_item_writes(module):
        if write.role and write.states:
            is_accounted_for = write.states <= states_by_role[write.role]
        elif write.role and write.kind == "placement":
            is_accounted_for = write.role in placed_roles
        elif write.kind == "state":
            is_accounted_for = write.line in recorded_lines or bool(states_by_role[write.role])
        else:
            is_accounted_for = write.line in recorded_lines or write.role in placed_roles
            is_accounted_for |= moves_any_item(module, write.function)
        if not is_accounted_for:
            undeclared.append(write)
    return undeclared


@pytest.mark.parametrize("module", RULE_SETS_BY_MODULE)
def test_a_rule_set_declares_each_write_in_its_source(module):
    assert list_undeclared_writes(module) == []


def test_a_missing_declaration_is_found_in_the_source_and_in_the_recordings(monkeypatch):
    monkeypatch.setattr(door.rules, "state_changes", door.rules.state_changes[1:])
    assert [write.role for write in list_undeclared_writes(door.__name__)] == ["door"]
    assert list_undeclared_changes("woods350") == [f"pour_on_hinges: state of item 9 = {door.OILED}"]
