"""What a command has changed, as a set of facts."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from itertools import compress, count
from operator import ne

import attrs

from advent.engine.state import CaveState
from advent.model.travel import NOWHERE
from advent.search.planner.simulator import Simulator

NO_ITEM = 0
HERE = -100  # a location: the room of the command, so that the same act in two rooms has the same effect


class FactKind(IntEnum):
    LOCATION = auto()  # `item` is at `value`
    ITEM_STATE = auto()  # `item` is in state `value`
    FLAG = auto()  # the model's flag `name` is set
    ARRIVAL = auto()  # the player is in room `value`
    SCORE_GAIN = auto()  # a drop has raised the score
    HIDDEN_CHANGE = auto()  # the state key differs in some other way


@attrs.frozen(order=True, cache_hash=True)
class Fact:
    kind: FactKind
    item: int = NO_ITEM
    value: int = 0
    name: str = ""

    @classmethod
    def from_location(cls, item: int, location: int) -> Fact:
        return cls(FactKind.LOCATION, item, location)

    def is_location(self, *locations: int) -> bool:
        """Return whether this fact puts its item at one of `locations`."""
        return self.kind is FactKind.LOCATION and self.value in locations

    def is_placement(self) -> bool:
        """Return whether this fact puts its item in another room than the player's."""
        return self.kind is FactKind.LOCATION and self.value > NOWHERE


type Effect = frozenset[Fact]

SCORE_GAIN = Fact(FactKind.SCORE_GAIN)
HIDDEN_CHANGE = Fact(FactKind.HIDDEN_CHANGE)


def list_changes(simulator: Simulator, before: CaveState, after: CaveState) -> Effect:
    """Return the new locations and states of items, and the new flags."""
    item_count = simulator.rules.item_count
    facts = []
    for item in _find_differences(before.item_locations, after.item_locations, item_count):
        location = after.item_locations[item]
        facts.append(Fact.from_location(item, HERE if location == before.room else location))
    for item in _find_differences(before.item_states, after.item_states, item_count):
        facts.append(Fact(FactKind.ITEM_STATE, item, after.item_states[item]))
    for name in simulator.model.get_flags(after) - simulator.model.get_flags(before):
        facts.append(Fact(FactKind.FLAG, name=name))
    return frozenset(facts)


def compute_effect(simulator: Simulator, before: CaveState, after: CaveState) -> Effect:
    """Return all that has changed. A fatal command has no effect, and nor has a drop that does not score."""
    if simulator.is_fatal(before, after):
        return frozenset()
    changes = list_changes(simulator, before, after)
    if after.room != before.room:
        return changes | {Fact(FactKind.ARRIVAL, value=after.room)}
    if not changes:
        return frozenset() if simulator.get_key(before) == simulator.get_key(after) else frozenset({HIDDEN_CHANGE})
    if _is_plain_drop(before, changes):
        return changes | {SCORE_GAIN} if simulator.has_scored(before, after) else frozenset()
    return changes


def _is_plain_drop(before: CaveState, changes: Effect) -> bool:
    """Return whether only carried items have changed, by being dropped. A container's content may have vanished."""
    are_all_released = all(fact.is_location(HERE, NOWHERE) and before.is_carrying(fact.item) for fact in changes)
    return are_all_released and any(fact.is_location(HERE) for fact in changes)


def _find_differences(old_values: Sequence[int], new_values: Sequence[int], length: int) -> Iterator[int]:
    """Yield each index below `length` at which the values differ."""
    if old_values != new_values:
        yield from compress(count(), map(ne, old_values[:length], new_values, strict=False))
