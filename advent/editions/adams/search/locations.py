"""Static analysis of the rooms in which each line can run, and of the locations that each item can have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import attrs

from advent.editions.adams.database import CARRIED_ALIAS, LAMP
from advent.editions.adams.search.commands import CommandIndex
from advent.editions.adams.search.lines import Condition, Line, Result
from advent.editions.adams.state import AdamsTables
from advent.model.travel import CARRIED, NOWHERE

ANY_ROOM = -1000  # a location: the player's room, whichever that is
PASS_COUNT = 4  # each pass determines the room of more lines, and so of the items that they drop


@attrs.frozen(eq=False)
class LocatedPart:
    line: Line  # a head or a continuation
    room: int  # the only one in which it can start, or ANY_ROOM
    results: list[Result]  # each that moves one item is expressed as `put`


class LocationAnalysis:
    def __init__(self, tables: AdamsTables, lines: Sequence[Line], commands: CommandIndex) -> None:
        self.initial_locations = tables.initial_locations
        self.lines = lines
        self.commands = commands
        self._signal_senders = _map_signal_senders(lines)
        self.item_locations = [{ANY_ROOM} for _ in tables.initial_locations]  # by item; a superset
        for _ in range(PASS_COUNT):
            self.item_locations = self._compute_item_locations()

    def can_be_in_room(self, item: int, room: int) -> bool:
        return room in self.item_locations[item] or ANY_ROOM in self.item_locations[item]

    def list_conditions(self, line: Line) -> list[Condition]:
        """Return the conditions of `line`, after those on the room of each line that signals to it by a flag."""
        flags = line.list_tested_operands("flag")
        inherited = [*self._signal_senders[flag].conditions for flag in flags if flag in self._signal_senders]
        room_conditions = [condition for condition in inherited if condition.name in ("at", "here", "present")]
        return [*room_conditions, *line.conditions]

    def locate_parts(self, line: Line) -> Iterator[LocatedPart]:
        """Yield the head of `line` and then each continuation."""
        room_after_head = ANY_ROOM
        for part in line.list_parts():
            start_room = room_after_head
            if start_room == ANY_ROOM:
                start_room = self._find_room(self.list_conditions(part))
            room = start_room
            results = []
            for result in part.results:
                results.append(_normalize_result(result, room))
                if result.name == "goto":
                    room = result.operands[0]
                elif result.swaps_room:
                    room = ANY_ROOM
            if part is line:
                room_after_head = room
            yield LocatedPart(part, start_room, results)

    def locate_all_parts(self) -> list[LocatedPart]:
        return [*self.locate_parts(line) for line in self.lines]

    def _find_room(self, conditions: Iterable[Condition]) -> int:
        """Return the only room in which `conditions` can hold, or ANY_ROOM."""
        rooms = []
        for condition in conditions:
            if condition.name == "at":
                return condition.operand
            if condition.name in ("here", "present"):
                locations = self.item_locations[condition.operand] - {NOWHERE}
                if len(locations) == 1:
                    rooms += [location for location in locations if location > NOWHERE]
        return max(rooms, default=ANY_ROOM)

    def _compute_item_locations(self) -> list[set[int]]:
        """Return each item's possible locations, given the rooms that `item_locations` now implies for the lines."""
        locations = [{location} for location in self.initial_locations]
        for item in self.commands.item_nouns:
            locations[item] |= {CARRIED, ANY_ROOM}
        results = [*part.results for part in self.locate_all_parts()]
        while True:
            prior_count = sum(map(len, locations))
            for result in results:
                _add_locations(locations, result)
            if sum(map(len, locations)) == prior_count:
                return locations


def _add_locations(locations: list[set[int]], result: Result) -> None:
    """Add to `locations` those to which the normalized `result` can move an item."""
    match result:
        case Result("put", (item, location)):
            locations[item].add(location)
        case Result("put_with", (item, other_item)):
            locations[item] |= locations[other_item]
        case Result("swap", (item, other_item)):
            locations[item] |= locations[other_item]
            locations[other_item] |= locations[item]


def _normalize_result(result: Result, room: int) -> Result:
    """Express a result that moves one item as `put`. The player is in `room`."""
    match result.name, result.operands:
        case "get" | "superget", (item,):
            return Result("put", (item, CARRIED))
        case "put", (item, location) if location == CARRIED_ALIAS:
            return Result("put", (item, CARRIED))
        case "drop", (item,):
            return Result("put", (item, room))
        case "destroy" | "destroy2", (item,):
            return Result("put", (item, NOWHERE))
        case "refill_lamp", _:
            return Result("put", (LAMP, CARRIED))
    return result


def _map_signal_senders(lines: Sequence[Line]) -> dict[int, Line]:
    """Map each flag that is cleared within the turn, and set by one line that stays in its room, to that line."""
    setters = defaultdict(list)
    for line in lines:
        for effect in line.list_effects():
            if effect.name == "set_flag":
                setters[effect.operands[0]].append(line)

    senders = {}
    for line in lines:
        flag = line.cleared_flag
        if flag is not None and len(setters[flag]) == 1:
            [sender] = setters[flag]
            if all(effect.name != "goto" for effect in sender.list_effects()):
                senders[flag] = sender
    return senders
