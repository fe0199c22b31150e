"""Compiles a cave's rules into a rule set that precedes those of its edition."""

from typing import Any

import attrs

from advent.editions.woods import hooks
from advent.editions.woods.cave_rule_commands import CommandRules
from advent.editions.woods.cave_rule_events import EventState, register_events
from advent.editions.woods.cave_rule_execution import CompiledRule, run_actions
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.variant import WoodsVariant
from advent.engine.instrumentation import Instrumentation
from advent.model.cave import Cave
from advent.model.cave_rules import collect_points, select_recorded_rules


def extend_variant(variant: WoodsVariant, cave: Cave, instrumentation: Instrumentation) -> WoodsVariant:
    recorded_keys = [rule.key for rule in select_recorded_rules(cave.rules)]
    indexes = {key: index for index, key in enumerate(recorded_keys)}
    rules = [
        CompiledRule(rule, indexes.get(rule.key), instrumentation.wrap_cave_rule(run_actions, rule))
        for rule in cave.rules
    ]
    rule_set: RuleSet[Any] = RuleSet("rules", EventState)
    command_rules = CommandRules(cave, rules, variant.verbs)
    command_rules.register_guards(rule_set)
    register_events(rule_set, rules)

    @rule_set.register_hook(hooks.ON_SETUP)
    def set_up_rules(state: WoodsState) -> None:
        state.rule_records = tuple((key, False) for key in recorded_keys)
        command_rules.extend_tables(state.tables)

    if points := collect_points(cave.rules):
        rule_set.add_score_term(
            "rules",
            lambda state: sum(points.get(key, 0) for key, has_run in state.rule_records if has_run),
            lambda state: sum(value for value in points.values() if value > 0),
        )
    return attrs.evolve(variant, rule_sets=(rule_set, *variant.rule_sets))
