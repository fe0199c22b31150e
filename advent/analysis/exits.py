"""The outcomes of each motion in each room: the travel table with its fall-through resolved."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, override

import attrs

from advent.analysis.budget import StepBudget
from advent.editions.registry import get_spec
from advent.editions.spec import EditionSpec
from advent.model.cave import Cave
from advent.model.cave_rules import CaveRule
from advent.model.travel import (
    ALWAYS,
    ANY_MOTION,
    CARRIED,
    NOT_FOR_DWARVES,
    Carrying,
    Chance,
    Condition,
    DestinationKind,
    NotInState,
    OpaqueCondition,
    Present,
    TravelContext,
    TravelRule,
    TravelStep,
    group_by_room,
    link_travel_rules,
)
from advent.model.vocabulary import WordKind


class ConditionResult(NamedTuple):
    condition: Condition
    is_satisfied: bool


def are_consistent(results: Collection[ConditionResult]) -> bool:
    """Return whether no condition is both satisfied and unsatisfied in `results`, which has no duplicates."""
    return len({result.condition for result in results}) == len(results)


@attrs.frozen
class PresentInRoom(Present):
    """A test of presence in `room`, such as a forced room, wherever the player is."""

    room: int

    @override
    def is_satisfied(self, context: TravelContext) -> bool:
        item = self.item
        return context.item_locations[item] in (CARRIED, self.room) or context.second_locations[item] == self.room


def bind_room(results: Iterable[ConditionResult], room: int) -> tuple[ConditionResult, ...]:
    """Return `results` with each test of presence in the player's room made a test of presence in `room`."""
    return tuple(
        ConditionResult(PresentInRoom(condition.item, room) if type(condition) is Present else condition, is_satisfied)
        for condition, is_satisfied in results
    )


@attrs.frozen
class FirstRun(OpaqueCondition):
    """The rule with `key`, which runs only once, has not run yet."""

    key: str


LIT = OpaqueCondition("lit")  # the player's room, by itself or by the lamp


@attrs.frozen
class Outcome:
    destination_kind: DestinationKind
    destination: int
    probability: Fraction  # given `conditions`
    conditions: tuple[ConditionResult, ...]
    rules: tuple[TravelRule, ...] = attrs.field(eq=False)
    fall_through_rules: tuple[TravelRule, ...] = attrs.field(default=(), eq=False)  # their routines may run first
    cave_rule: CaveRule | None = attrs.field(default=None, eq=False)  # of the TOML file; `rules` is then empty

    @classmethod
    def from_rule(
        cls,
        rule: TravelRule,
        probability: Fraction,
        conditions: tuple[ConditionResult, ...],
        fall_through_rules: tuple[TravelRule, ...] = (),
    ) -> Outcome:
        return cls(rule.destination_kind, rule.destination, probability, conditions, (rule,), fall_through_rules)

    @property
    def bars_dwarves(self) -> bool:
        return any(rule.condition == NOT_FOR_DWARVES for rule in self.rules)


@attrs.frozen
class Exit:
    motions: tuple[int, ...]
    words: tuple[str, ...]  # empty if any motion matches
    outcomes: tuple[Outcome, ...]
    is_exhaustive: bool  # false if its last condition can fail with no fallback


@attrs.frozen(eq=False, slots=False)
class ExitTable:
    cave: Cave
    spec: EditionSpec
    spellings: Mapping[int, tuple[str, ...]]  # by motion
    intercepted_motions: frozenset[int]

    @cached_property
    def exits(self) -> Mapping[int, tuple[Exit, ...]]:
        """By room. Raises AdventError if decoding exceeds the StepBudget."""
        rules_by_room, budget = group_by_room(self.cave.travel_rules), StepBudget(self.cave, "listing the outcomes")
        return {room: tuple(_build_exits(self, rules_by_room.get(room, []), budget)) for room in self.cave.rooms}


@lru_cache(maxsize=16)
def build_exit_table(cave: Cave) -> ExitTable:
    spec = get_spec(cave)
    motions = (word.number for word in cave.vocabulary if word.kind is WordKind.MOTION)
    spellings = {motion: cave.vocabulary.get_spellings(WordKind.MOTION, motion) for motion in motions}
    return ExitTable(cave, spec, spellings, spec.find_intercepted_motions(cave))


def _build_exits(table: ExitTable, rules: list[TravelRule], budget: StepBudget) -> Iterator[Exit]:
    motions_by_step: dict[TravelStep, list[int]] = {}
    for motion, step in link_travel_rules(rules).items():
        if (motion == ANY_MOTION or motion in table.spellings) and motion not in table.intercepted_motions:
            motions_by_step.setdefault(step, []).append(motion)
    for step, motions in motions_by_step.items():
        words = () if ANY_MOTION in motions else tuple(word for motion in motions for word in table.spellings[motion])
        yield Exit(tuple(motions), words, *_compute_outcomes(step, table.spec, budget))


def _compute_outcomes(
    first_step: TravelStep, spec: EditionSpec, budget: StepBudget
) -> tuple[tuple[Outcome, ...], bool]:
    """Return the outcomes of `first_step` and its fallbacks, and whether they are exhaustive."""
    outcomes: list[Outcome] = []
    failures: tuple[ConditionResult, ...] = ()
    fall_through_rules: tuple[TravelRule, ...] = ()
    remaining_probability = Fraction(1)
    for step in first_step:
        rule, condition = step.rule, step.rule.condition
        budget.charge_outcome(rule.room, len(failures) + len(fall_through_rules), remaining_probability)
        is_satisfied = _evaluate_condition(condition, failures)
        if rule.destination_kind is DestinationKind.SPECIAL and rule.destination in spec.fall_through_routines:
            fall_through_rules += () if is_satisfied is False else (rule,)
        elif isinstance(condition, Chance) and condition.percent < 100:
            probability = remaining_probability * condition.percent / 100
            outcomes.append(Outcome.from_rule(rule, probability, failures, fall_through_rules))
            remaining_probability -= probability
        elif is_satisfied is None:
            conditions = _simplify_conditions(*failures, ConditionResult(condition, True))
            outcomes.append(Outcome.from_rule(rule, remaining_probability, conditions, fall_through_rules))
            failures = _simplify_conditions(*failures, ConditionResult(condition, False))
        elif is_satisfied:
            outcomes.append(Outcome.from_rule(rule, remaining_probability, failures, fall_through_rules))
            return merge_outcomes(outcomes), True
    return merge_outcomes(outcomes), False


def _evaluate_condition(condition: Condition, failures: tuple[ConditionResult, ...]) -> bool | None:
    """Return whether `condition` is satisfied, or None if `failures` do not determine that."""
    if condition == ALWAYS or isinstance(condition, Chance):
        return True
    for failed_condition, _ in failures:
        match failed_condition, condition:
            case _ if failed_condition == condition:
                return False
            case Present(absent_item), Carrying(item) if item == absent_item:
                return False
            case NotInState(tested_item, _), NotInState(item, _) if item == tested_item:
                return True
    return None


def _simplify_conditions(*results: ConditionResult) -> tuple[ConditionResult, ...]:
    """Omit the Carrying results that an item's absence implies."""
    absent_items = {
        condition.item for condition, is_satisfied in results if isinstance(condition, Present) and not is_satisfied
    }
    return tuple(
        result
        for result in results
        if not (isinstance(result.condition, Carrying) and result.condition.item in absent_items)
    )


def merge_outcomes(outcomes: Iterable[Outcome]) -> tuple[Outcome, ...]:
    """Return one outcome for each combination of destination and conditions."""
    groups: dict[object, list[Outcome]] = {}
    for outcome in outcomes:
        groups.setdefault((outcome.destination_kind, outcome.destination, outcome.conditions), []).append(outcome)
    return tuple(
        attrs.evolve(
            first,
            probability=sum((other.probability for other in others), first.probability),
            rules=(*first.rules, *(rule for other in others for rule in other.rules)),
        )
        if others
        else first
        for first, *others in groups.values()
    )
