"""Static analysis of the rooms in which each line can run, and of the locations that each item can have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from advent.editions.adams.database import CARRIED_ALIAS, LAMP
from advent.editions.adams.search.commands import CommandTable
from advent.editions.adams.search.facts import (
    ANY_ROOM,
)
from advent.editions.adams.search.lines import ROOM_OPCODES, Condition, Line, Result
from advent.editions.adams.state import AdamsTables
from advent.model.travel import CARRIED, NOWHERE

_LOCAL_CONDITIONS = ("at", "here", "present")


class LocationAnalysis:
    def __init__(self, tables: AdamsTables, lines: Sequence[Line], commands: CommandTable) -> None:
        self.initial_locations, self.lines, self.commands = tables.initial_locations, lines, commands
        self.item_locations: list[set[int]] = [{ANY_ROOM} for _ in tables.initial_locations]
        self._senders = _find_senders(lines)
        for _ in range(4):  # each pass fixes the room of more lines, and so of the items that they drop
            self.item_locations = self._find_item_locations()

    def iterate_parts(self, line: Line) -> Iterator[tuple[Line, int, list[Result]]]:
        """Yield `line` and its continuations, each with the room in which it starts and its normalized results."""
        head_room = ANY_ROOM
        for part in line.list_parts():
            room = start_room = self._find_room(self.list_conditions(part)) if head_room == ANY_ROOM else head_room
            results = []
            for result in part.results:
                results.append(_normalize_result(result, room))
                if result.name in ROOM_OPCODES:
                    room = result.operands[0] if result.name == "goto" else ANY_ROOM
            if part is line:
                head_room = room
            yield part, start_room, results

    def list_conditions(self, line: Line) -> list[Condition]:
        """Return the conditions of `line`, and those on the room of each line that signals to it by a flag."""
        senders = [self._senders.get(operand) for name, operand in line.conditions if name == "flag"]
        inherited = [condition for sender in senders if sender for condition in sender.conditions]
        return [*(condition for condition in inherited if condition.name in _LOCAL_CONDITIONS), *line.conditions]

    def _find_room(self, conditions: Iterable[Condition]) -> int:
        """Return the only room in which `conditions` can hold, or ANY_ROOM."""
        rooms = [ANY_ROOM]
        for name, operand in conditions:
            if name == "at":
                return operand
            if name in ("here", "present") and len(locations := self.item_locations[operand] - {NOWHERE}) == 1:
                rooms += [location for location in locations if location > NOWHERE]
        return max(rooms)

    def _find_item_locations(self) -> list[set[int]]:
        """Return a superset of each item's locations."""
        locations = [{location} for location in self.initial_locations]
        for item in self.commands.item_nouns:
            locations[item] |= {CARRIED, ANY_ROOM}
        results = [result for line in self.lines for *_, results in self.iterate_parts(line) for result in results]
        previous_count = 0
        while previous_count < (previous_count := sum(map(len, locations))):
            for result in results:
                match result:
                    case ("put", (item, location)):
                        locations[item].add(location)
                    case ("swap" | "put_with", (item, other_item)):
                        locations[item] |= locations[other_item]
                        if result.name == "swap":
                            locations[other_item] |= locations[item]
        return locations


def _normalize_result(result: Result, room: int) -> Result:
    """Express a result that moves one item as `put`. The player is in `room`."""
    match result:
        case ("get" | "superget", (item,)):
            return Result("put", (item, CARRIED))
        case ("put", (item, location)) if location == CARRIED_ALIAS:
            return Result("put", (item, CARRIED))
        case ("drop", (item,)):
            return Result("put", (item, room))
        case ("destroy" | "destroy2", (item,)):
            return Result("put", (item, NOWHERE))
        case ("refill_lamp", _):
            return Result("put", (LAMP, CARRIED))
    return result


def _find_senders(lines: Sequence[Line]) -> dict[int, Line]:
    """Map each flag that is cleared within the turn, and set by one line that stays in its room, to that line."""
    setters = defaultdict(list)
    for line in lines:
        for name, operands in line.list_effects():
            if name == "set_flag":
                setters[operands[0]].append(line)
    transient_flags = [flag for line in lines if (flag := line.cleared_flag) is not None]
    senders = {flag: setters[flag][0] for flag in transient_flags if len(setters[flag]) == 1}
    return {flag: line for flag, line in senders.items() if all(name != "goto" for name, _ in line.list_effects())}
