"""The facts of the relaxed problem: which of them a condition requires, and how some follow from others."""

from collections.abc import Iterator, Sequence

import attrs

from advent.editions.adams.search.lines import Condition, Line
from advent.editions.adams.search.locations import ANY_ROOM, LocationAnalysis
from advent.editions.adams.search.planning_graph import RelaxedFact, RelaxedOperator
from advent.model.travel import CARRIED, NOWHERE

# The costs of operators. Walking is free.
TRANSFER_COST = 1  # GET or DROP
ACTION_COST = 2
FALLBACK_COST = 10**6  # keeps a fact reachable where the analysis may have missed the real way to it


@attrs.frozen
class PlayerAt(RelaxedFact):
    room: int


@attrs.frozen
class ItemAt(RelaxedFact):
    item: int
    location: int  # a room, ANY_ROOM, CARRIED or NOWHERE


@attrs.frozen
class ItemNotAt(RelaxedFact):
    item: int
    location: int


@attrs.frozen
class ItemPresent(RelaxedFact):
    """`item` is in `room`, or carried."""

    item: int
    room: int


@attrs.frozen
class ItemBeside(RelaxedFact):
    """`item` lies in the same room as `other_item`."""

    item: int
    other_item: int


@attrs.frozen
class ItemPresentWith(RelaxedFact):
    """`item` is beside `other_item`, or carried."""

    item: int
    other_item: int


@attrs.frozen
class ItemCarriedTo(RelaxedFact):
    """The player can be in `room` while he carries `item`."""

    item: int
    room: int


@attrs.frozen
class ItemDroppable(RelaxedFact):
    """DROP or a line can leave `item` in whichever room the player chooses."""

    item: int


@attrs.frozen
class FlagValue(RelaxedFact):
    flag: int
    is_set: bool


@attrs.frozen
class RoomSafe(RelaxedFact):
    """The player can survive in `room`."""

    room: int


@attrs.frozen
class RoomSaved(RelaxedFact):
    """A room register holds `room`."""

    room: int


@attrs.frozen
class RoomRestorable(RelaxedFact):
    """A line can move the player to the room in a register."""


@attrs.frozen
class LineRun(RelaxedFact):
    """`line`, a head or a continuation, has run."""

    line: Line


@attrs.frozen
class GoalReached(RelaxedFact):
    """One of the alternative ways to end the search has succeeded."""


def translate_conditions(analysis: LocationAnalysis, conditions: Sequence[Condition], room: int) -> list[RelaxedFact]:
    """Return the facts that `conditions` require of a player in `room`, which may be ANY_ROOM."""
    if room == ANY_ROOM:
        facts: list[RelaxedFact] = []
        anchor = _select_anchor(analysis, conditions)
    else:
        facts = [PlayerAt(room)]
        anchor = None
    for condition in conditions:
        facts += _translate_condition(analysis, condition, room, anchor)
    return facts


def _select_anchor(analysis: LocationAnalysis, conditions: Sequence[Condition]) -> int | None:
    """Return the item to which the others that `conditions` need in the room are brought: a fixed one, if any."""
    items = [condition.operand for condition in conditions if condition.name in ("here", "present")]
    for item in items:
        if item not in analysis.commands.get_commands:
            return item
    return items[0] if items else None


def _translate_condition(
    analysis: LocationAnalysis, condition: Condition, room: int, anchor: int | None
) -> list[RelaxedFact]:
    """Return the facts for `condition`, or none if the relaxed problem ignores it."""
    operand = condition.operand
    is_portable = operand in analysis.commands.get_commands
    match condition.name:
        case "at":
            return [PlayerAt(operand)]
        case "carried":
            return [ItemAt(operand, CARRIED)]
        case "!carried":
            return [ItemNotAt(operand, CARRIED)]
        case "here" if anchor is not None and anchor != operand and is_portable:
            return [ItemBeside(operand, anchor)]
        case "here":
            return [ItemAt(operand, room)]
        case "!here":
            return _translate_absence(analysis, operand, room, anchor)
        case "present" if anchor is not None and anchor != operand and is_portable:
            return [ItemPresentWith(operand, anchor)]
        case "present":
            return [ItemPresent(operand, room)]
        case "!present":
            return [ItemNotAt(operand, CARRIED), *_translate_absence(analysis, operand, room, anchor)]
        case "exists":
            return [ItemNotAt(operand, NOWHERE)]
        case "!exists":
            return [ItemAt(operand, NOWHERE)]
        case "moved":
            return [ItemNotAt(operand, analysis.initial_locations[operand])]
        case "!moved":
            return [ItemAt(operand, analysis.initial_locations[operand])]
        case "flag":
            return [FlagValue(operand, True)]
        case "!flag":
            return [FlagValue(operand, False)]
    return []


def _translate_absence(analysis: LocationAnalysis, item: int, room: int, anchor: int | None) -> list[RelaxedFact]:
    """Return the facts for "`item` is not in `room`". In ANY_ROOM, only an item that guards `anchor` matters."""
    if room != ANY_ROOM:
        return [ItemNotAt(item, room)]
    initial_location = analysis.initial_locations[item]
    if anchor is not None and initial_location > NOWHERE and initial_location == analysis.initial_locations[anchor]:
        return [ItemNotAt(item, initial_location)]
    return []


def derive_fact(analysis: LocationAnalysis, fact: RelaxedFact) -> Iterator[RelaxedOperator]:
    """Yield the operators that achieve `fact` by the built-in DROP, or infer it from other facts."""
    match fact:
        case ItemPresent(item, room):
            yield RelaxedOperator([ItemAt(item, CARRIED)], [fact])
            yield RelaxedOperator([ItemAt(item, room)], [fact])
        case ItemPresentWith(item, other_item):
            yield RelaxedOperator([ItemAt(item, CARRIED)], [fact])
            yield RelaxedOperator([ItemBeside(item, other_item)], [fact])
        case ItemBeside(item):
            yield RelaxedOperator([ItemDroppable(item)], [fact])
            yield RelaxedOperator([ItemAt(item, ANY_ROOM)], [fact], FALLBACK_COST)
        case ItemDroppable(item):
            yield from _drop_anywhere(analysis, item, fact)
        case ItemNotAt():
            yield from _derive_absence(analysis, fact)
        case ItemAt(item, location) if location == ANY_ROOM:
            yield from _drop_anywhere(analysis, item, fact)
            for room in sorted(analysis.item_locations[item]):
                if room > NOWHERE:
                    yield RelaxedOperator([ItemAt(item, room), PlayerAt(room)], [fact])
        case ItemAt(item, room) if room > NOWHERE:
            command = analysis.commands.drop_commands.get(item)
            if command:
                yield RelaxedOperator([ItemAt(item, CARRIED), PlayerAt(room)], [fact], TRANSFER_COST, command, room)
            elif ANY_ROOM in analysis.item_locations[item]:
                yield RelaxedOperator([ItemDroppable(item), PlayerAt(room)], [fact])


def _drop_anywhere(analysis: LocationAnalysis, item: int, effect: RelaxedFact) -> Iterator[RelaxedOperator]:
    """Yield the operator that achieves `effect` by the built-in DROP of `item`, if DROP can name it."""
    command = analysis.commands.drop_commands.get(item)
    if command:
        yield RelaxedOperator([ItemAt(item, CARRIED)], [effect], TRANSFER_COST, command)


def _derive_absence(analysis: LocationAnalysis, fact: ItemNotAt) -> Iterator[RelaxedOperator]:
    """Yield an operator for each other location that the item can have."""
    locations = analysis.item_locations[fact.item]
    other_locations = locations - {fact.location}
    if fact.location not in (NOWHERE, CARRIED):
        other_locations.discard(ANY_ROOM)  # the player's room may be that very room
    for location in sorted(other_locations):
        yield RelaxedOperator([ItemAt(fact.item, location)], [fact])
    if ANY_ROOM in locations and fact.item not in analysis.commands.drop_commands:
        yield RelaxedOperator([ItemDroppable(fact.item)], [fact])
