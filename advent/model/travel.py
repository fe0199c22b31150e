"""The travel table and its one interpreter.

A motion selects the first rule of the room that lists it. If that rule's condition fails, the next
rule with a different condition or destination is tried, whatever its motions.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Protocol

import attrs

ANY_MOTION = 1
CARRIED = -1
WORN = -2
NOWHERE = 0  # the location of an item out of play; for the player, death


class ChanceSource(Protocol):
    def discard_draw(self) -> None: ...

    def draw_percent_chance(self, percent: int) -> bool: ...


class TravelContext(Protocol):
    """The part of a game's state that conditions read."""

    room: int
    item_locations: list[int]
    second_locations: list[int]
    item_states: list[int]

    @property
    def rng(self) -> ChanceSource: ...


@attrs.frozen
class Condition:
    """What must hold for a rule to apply. The base class always holds."""

    def is_satisfied(self, context: TravelContext) -> bool:
        return True


ALWAYS = Condition()


@attrs.frozen
class Chance(Condition):
    percent: int
    passes_high: bool = False  # passes on the highest draws, not the lowest

    def is_satisfied(self, context: TravelContext) -> bool:
        if self.passes_high:
            return not context.rng.draw_percent_chance(100 - self.percent)
        return context.rng.draw_percent_chance(self.percent)


NOT_FOR_DWARVES = Chance(100)


@attrs.frozen
class ItemCondition(Condition):
    item: int


class Carrying(ItemCondition):
    def is_satisfied(self, context: TravelContext) -> bool:
        return context.item_locations[self.item] == CARRIED


class Present(ItemCondition):
    def is_satisfied(self, context: TravelContext) -> bool:
        room, item = context.room, self.item
        return context.item_locations[item] in (CARRIED, room) or context.second_locations[item] == room


@attrs.frozen
class NotInState(ItemCondition):
    state: int

    def is_satisfied(self, context: TravelContext) -> bool:
        return context.item_states[self.item] != self.state


class Wearing(ItemCondition):
    def is_satisfied(self, context: TravelContext) -> bool:
        return context.item_locations[self.item] == WORN


@attrs.frozen
class OpaqueCondition(Condition):
    """A condition that other code evaluates. Reports show its `text`."""

    text: str


@attrs.frozen
class CarryingOnly(OpaqueCondition):
    """The player carries nothing, or nothing but `item`."""

    item: int


class DestinationKind(StrEnum):
    ROOM = "room"
    MESSAGE = "message"
    SPECIAL = "special"


@attrs.frozen
class TravelRule:
    room: int
    motions: tuple[int, ...]
    condition: Condition
    destination_kind: DestinationKind
    destination: int
    line: int
    source: str = ""  # the line as written
    routine: int = 0  # the coded destination of Crowther's that this rule expands
    message: int = 0  # printed on the way to a room

    @property
    def effect(self) -> tuple[Condition, DestinationKind, int]:
        return self.condition, self.destination_kind, self.destination


type ConditionTest = Callable[[TravelContext], bool]


@attrs.define(eq=False, repr=False)  # never modified, but a frozen class is slower to instantiate
class TravelStep:
    """A rule, linked to the one that is tried when its condition fails."""

    rule: TravelRule
    is_satisfied: ConditionTest
    fallback: "TravelStep | None"  # noqa: UP037 - attrs resolves an unquoted forward reference slowly

    def __iter__(self) -> Iterator[TravelStep]:
        step: TravelStep | None = self
        while step:
            yield step
            step = step.fallback


type Exits = Mapping[int, TravelStep]  # by motion


def group_by_room(rules: Iterable[TravelRule]) -> dict[int, list[TravelRule]]:
    rules_by_room: dict[int, list[TravelRule]] = {}
    for rule in rules:
        rules_by_room.setdefault(rule.room, []).append(rule)
    return rules_by_room


def link_travel_rules(
    rules: list[TravelRule], compile_condition: Callable[[TravelRule], ConditionTest] | None = None
) -> Exits:
    """Return one room's first step for each motion, in the order of `rules`."""
    steps: list[TravelStep] = []
    step: TravelStep | None = None
    for rule in reversed(rules):
        fallback = step.fallback if step and _have_same_effect(rule, step.rule) else step
        test = compile_condition(rule) if compile_condition else rule.condition.is_satisfied
        step = TravelStep(rule, test, fallback)
        steps.append(step)
    exits: dict[int, TravelStep] = {}
    for step in reversed(steps):
        for motion in step.rule.motions:
            if motion not in exits:
                exits[motion] = step
            if motion == ANY_MOTION:
                return exits
    return exits


def _have_same_effect(rule: TravelRule, other: TravelRule) -> bool:
    return rule.destination == other.destination and rule.effect == other.effect  # the first test is the cheaper


def find_matching_step(step: TravelStep | None, context: TravelContext) -> TravelStep | None:
    """Return the first step, from `step` on, whose condition is satisfied."""
    while step is not None and not step.is_satisfied(context):
        step = step.fallback
    return step
