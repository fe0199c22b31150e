"""Which differences between states can matter to the goal. The explorer ignores the others."""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import starmap

from advent.editions.adams.search.commands import CommandIndex
from advent.editions.adams.search.facts import ItemAt, ItemBeside, ItemCarriedTo
from advent.editions.adams.search.lines import Condition, Line, list_all_parts
from advent.editions.adams.search.locations import ANY_ROOM
from advent.editions.adams.search.planning_graph import RelaxedFact
from advent.editions.adams.state import AdamsState
from advent.model.travel import CARRIED, NOWHERE

EXACT_COUNTER_VALUES = range(-1, 9)  # larger values are compared only by the conditions that they satisfy


class RelevanceAnalysis:
    def __init__(self, lines: Sequence[Line], commands: CommandIndex, facts: Sequence[RelaxedFact]) -> None:
        """`facts` are those that can contribute to the goal."""
        self._commands = commands
        self._counter_limits = _list_counter_limits(lines)
        self._restoring_rooms = _find_restoring_rooms(lines, commands)
        self._placements = _find_placements(facts)
        self._droppable_items = _find_droppable_items(lines, commands, facts)
        self._get_item_feature = cache(self._compute_item_feature)

    def get_key(self, state: AdamsState) -> Hashable:
        """Return the relevant part of `state`, without its room."""
        return *state.item_locations, *state.flags, *self.get_saved_rooms(state), *self._classify_counters(state)

    def list_features(self, state: AdamsState) -> list[Hashable]:
        """Return the facts of `state` that count as novelty."""
        features = list(starmap(self._get_item_feature, enumerate(state.item_locations)))
        features += [("flag", flag) for flag, is_set in enumerate(state.flags) if is_set]
        features += [("counter", index, value) for index, value in enumerate(self._classify_counters(state))]
        features.append(("load", state.item_locations.count(CARRIED)))
        return features

    def get_saved_rooms(self, state: AdamsState) -> tuple[int, ...]:
        """Return the room registers, or nothing if they will be overwritten before they are read."""
        return (state.saved_room, *state.saved_rooms) if state.room in self._restoring_rooms else ()

    def is_worth_dropping(self, item: int, room: int) -> bool:
        """Return whether dropping `item` in `room` can do more than lighten the load."""
        return item in self._droppable_items or (item, room) in self._placements

    def _compute_item_feature(self, item: int, location: int) -> Hashable:
        """Return the feature for `item` at `location`. The rooms where a portable item is not needed share one."""
        is_portable = item in self._commands.item_nouns
        is_in_room = location not in (CARRIED, NOWHERE)
        if is_portable and is_in_room and (item, location) not in self._placements:
            return "item", item, ANY_ROOM
        return "item", item, location

    def _classify_counters(self, state: AdamsState) -> list[int]:
        """Return, for each counter in use, the index of the interval between limits that its value is in."""
        values = (state.counter, *state.alternate_counters) if any(state.alternate_counters) else (state.counter,)
        return [bisect_left(self._counter_limits, value) for value in values]


def _list_counter_limits(lines: Sequence[Line]) -> list[int]:
    """Return the last value of each interval in which no condition distinguishes a counter's values."""
    limits = set(EXACT_COUNTER_VALUES)
    for part in list_all_parts(lines):
        for condition in part.conditions:
            if condition.tests_counter:
                limits |= {condition.operand - 1, condition.operand}
    return sorted(limits)


def _find_restoring_rooms(lines: Sequence[Line], commands: CommandIndex) -> set[int]:
    """Return the rooms from which a room register may be read before it is overwritten.

    If each line that restores a room runs in one room, whose only entrances set a register, these are just those rooms.
    """
    plain_destinations = {*exits.values() for exits in commands.exits}  # can be entered without setting a register
    for line in lines:
        if line.saves_room or not any(move.swaps_room for move in line.list_unconditional_moves()):
            plain_destinations.update(effect.operands[0] for effect in line.list_effects() if effect.name == "goto")

    restoring_rooms = set()
    for line in lines:
        if line.restores_room:
            rooms = line.list_tested_operands("at")
            if not rooms or rooms[-1] in plain_destinations:
                return set(range(commands.room_count))
            restoring_rooms.add(rooms[-1])
    return restoring_rooms


def _find_placements(facts: Sequence[RelaxedFact]) -> set[tuple[int, int]]:
    """Return each item and location that a line or the goal tests, unless the item is only carried through it."""
    tested = {(fact.item, fact.location) for fact in facts if isinstance(fact, ItemAt) and fact.location != ANY_ROOM}
    transported = {(fact.item, fact.room) for fact in facts if isinstance(fact, ItemCarriedTo)}
    return tested - transported


def _find_droppable_items(lines: Sequence[Line], commands: CommandIndex, facts: Sequence[RelaxedFact]) -> set[int]:
    """Return the items that some line may need the player to drop, in whichever room."""
    items: set[int] = set()
    for part in list_all_parts(lines):
        if Condition("!loaded") in part.conditions:
            return set(commands.item_nouns)
        items.update(part.list_tested_operands("here", "!here", "!carried", "!present"))
    for line in lines:
        if line.is_automatic or line.is_fatal:  # the player may have to prevent it
            items.update(line.list_tested_operands("carried", "present"))
    for fact in facts:
        if isinstance(fact, ItemBeside):
            items |= {fact.item, fact.other_item}
    return items
