"""Preconditions that keep a relaxed plan from deaths, dead ends and lost items, which it cannot represent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from advent.editions.adams.database import EVERY_TURN
from advent.editions.adams.search.conditions import avoid_lines, translate_conditions
from advent.editions.adams.search.facts import (
    ANY_ROOM,
    LIKELY_PERCENT,
    LUCK_COST,
    Fact,
    Kind,
)
from advent.editions.adams.search.lines import ROOM_OPCODES, Condition, Line, Result
from advent.editions.adams.search.locations import LocationAnalysis
from advent.engine.planning_graph import Operator
from advent.model.travel import CARRIED


class Hazards:
    def __init__(self, analysis: LocationAnalysis) -> None:
        self._analysis = analysis
        self._fatal_lines: defaultdict[int, list[Line]] = defaultdict(list)  # by room
        self._survival_facts: defaultdict[int, list[Fact]] = defaultdict(list)  # by room
        self._forced_destinations: dict[int, int] = {}  # by room
        for line in analysis.lines:
            if line.is_automatic and line.noun >= LIKELY_PERCENT:
                for room in (operand for name, operand in line.conditions if name == "at"):
                    self._add_line(line, room)
        for room, lines in self._fatal_lines.items():
            conditions = avoid_lines(lines, [Condition("at", room)])
            self._survival_facts[room] += translate_conditions(analysis, conditions, ANY_ROOM)

    def build_operators(self) -> Iterator[Operator]:
        """Make a room safe by avoiding the lines that are likely to kill the player there, or by luck."""
        for room, facts in self._survival_facts.items():
            yield Operator(tuple(facts), (Fact(Kind.SAFE, room),))
            yield Operator((), (Fact(Kind.SAFE, room),), LUCK_COST)

    def list_entry_conditions(self, room: int) -> list[Fact]:
        return [Fact(Kind.SAFE, room)] if room in self._survival_facts else []

    def translate_goto(self, line: Line, room: int) -> Iterator[Operator]:
        """Let `line` move the player to `room` if he carries the items that one way out of it needs, or by luck."""
        preconditions, effects = (line, *self.list_entry_conditions(room)), (Fact(Kind.AT, room),)
        item_lists = list(self._iterate_escape_items(line, self._forced_destinations.get(room, room)))
        if item_lists and all(item_lists):
            for items in item_lists:
                yield Operator((*preconditions, *(Fact(Kind.IN, item, CARRIED) for item in items)), effects)
            yield Operator(preconditions, effects, LUCK_COST)
        else:
            yield Operator(preconditions, effects)

    def _add_line(self, line: Line, room: int) -> None:
        """Record how the automatic `line` kills or moves a player who is in `room`."""
        if line.is_fatal and len(line.conditions) > 1:
            self._fatal_lines[room].append(line)
        if line.noun >= EVERY_TURN and line.destination is not None and not line.continuations:
            self._forced_destinations[room] = line.destination
        for part, part_room, _ in self._analysis.iterate_parts(line):
            if len(line.conditions) == len(part.conditions) == 1 and part is not line and part.is_fatal:
                facts = translate_conditions(self._analysis, [part.conditions[0].negate()], part_room)
                self._survival_facts[room] += [fact for fact in facts if fact.kind is not Kind.AT]

    def _iterate_escape_items(self, entry: Line, room: int) -> Iterator[list[int]]:
        """Yield, for each way out of `room` after `entry` has run, the items that must be brought from elsewhere."""
        analysis, locations = self._analysis, self._analysis.item_locations
        if analysis.commands.exits[room]:
            yield []
        false_conditions = {
            Condition("!flag" if name == "set_flag" else "flag", operands[0])
            for name, operands in entry.results
            if name.endswith("_flag")
        }
        futile_moves = {Result("goto", (room,)), Result("goto", (len(analysis.commands.exits) - 1,))}
        for line in analysis.lines:
            moves = {result for result in line.list_effects() if result.name in ROOM_OPCODES} - futile_moves
            if line.is_fatal or not moves:
                continue
            if all(
                (name, operand) not in false_conditions
                and (name != "at" or operand == room)
                and (name != "here" or locations[operand] & {room, ANY_ROOM})
                for name, operand in line.conditions
            ):
                yield [
                    item
                    for name, item in line.conditions
                    if name in ("here", "present", "carried")
                    if item in analysis.commands.get_commands and room not in locations[item]
                ]


def list_safety_goals(lines: Sequence[Line]) -> Iterator[Fact]:
    """Yield the facts without which chance will kill the player, wherever he goes."""
    for line in lines:
        conditions = [condition for condition in line.conditions if condition.name != "!at"]
        match conditions:
            case [("carried", item)] if line.is_automatic and line.is_fatal and line.noun < EVERY_TURN:
                yield Fact(Kind.OUT, item, CARRIED)


def list_keeping_conditions(lines: Sequence[Line], item: int) -> list[Condition]:
    """Return what else must be carried, or chance soon takes `item` from the player."""
    carried = Condition("carried", item)
    losses = [
        line
        for line in lines
        if line.is_automatic and line.noun >= LIKELY_PERCENT and carried in line.conditions
        if any(name in ("put", "destroy", "destroy2") and operands[0] == item for name, operands in line.results)
    ]
    return [condition for condition in avoid_lines(losses, [carried]) if condition.name == "carried"]
