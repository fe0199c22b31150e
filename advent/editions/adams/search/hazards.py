"""Preconditions that keep a relaxed plan from deaths, dead ends and lost items, which it cannot represent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from advent.editions.adams.search.facts import (
    FALLBACK_COST,
    ItemAt,
    ItemNotAt,
    LineRun,
    PlayerAt,
    RoomSafe,
    translate_conditions,
)
from advent.editions.adams.search.lines import Condition, Line, Result, list_avoiding_conditions
from advent.editions.adams.search.locations import ANY_ROOM, LocationAnalysis
from advent.editions.adams.search.planning_graph import RelaxedFact, RelaxedOperator
from advent.model.travel import CARRIED


class RoomHazards:
    """What the player needs in order to survive in each room, and to leave it again."""

    def __init__(self, analysis: LocationAnalysis) -> None:
        self._analysis = analysis
        self._survival_facts: defaultdict[int, list[RelaxedFact]] = defaultdict(list)  # by room
        self._forced_destinations: dict[int, int] = {}  # by room

        fatal_lines = defaultdict(list)  # by room; only those that another condition can prevent
        for line in analysis.lines:
            if not line.is_likely_event:
                continue
            for room in line.list_tested_operands("at"):
                if line.is_certain_event and line.destination is not None and not line.continuations:
                    self._forced_destinations[room] = line.destination
                if len(line.conditions) == 1:
                    self._avoid_fatal_continuations(line, room)
                elif line.is_fatal:
                    fatal_lines[room].append(line)
        for room, lines in fatal_lines.items():
            conditions = list_avoiding_conditions(lines, [Condition("at", room)])
            self._survival_facts[room] += translate_conditions(analysis, conditions, ANY_ROOM)

    def build_operators(self) -> Iterator[RelaxedOperator]:
        """Yield the operators that make a room safe, by avoiding the lines that are likely to kill the player there."""
        for room, facts in self._survival_facts.items():
            yield RelaxedOperator(facts, [RoomSafe(room)])
            yield RelaxedOperator([], [RoomSafe(room)], FALLBACK_COST)

    def list_entry_facts(self, room: int) -> list[RelaxedFact]:
        """Return the preconditions of any move to `room`."""
        return [RoomSafe(room)] if room in self._survival_facts else []

    def translate_goto(self, line: Line, room: int) -> Iterator[RelaxedOperator]:
        """Yield the operators by which `line` moves the player to `room`, with the items for one way out of it."""
        preconditions = [LineRun(line), *self.list_entry_facts(room)]
        effects = [PlayerAt(room)]
        escapes = self._list_escapes(line, self._forced_destinations.get(room, room))
        if not escapes or [] in escapes:
            yield RelaxedOperator(preconditions, effects)
            return
        for items in escapes:
            carried_facts = [ItemAt(item, CARRIED) for item in items]
            yield RelaxedOperator([*preconditions, *carried_facts], effects)
        yield RelaxedOperator(preconditions, effects, FALLBACK_COST)

    def _avoid_fatal_continuations(self, line: Line, room: int) -> None:
        """Add to the survival facts of `room` what prevents each fatal continuation of `line` with one condition."""
        _, *continuations = self._analysis.locate_parts(line)
        for part in continuations:
            if part.line.is_fatal and len(part.line.conditions) == 1:
                facts = translate_conditions(self._analysis, [part.line.conditions[0].negate()], part.room)
                self._survival_facts[room] += [fact for fact in facts if not isinstance(fact, PlayerAt)]

    def _list_escapes(self, entry_line: Line, room: int) -> list[list[int]]:
        """Return, for each way out of `room` after `entry_line` has run, the items to bring from elsewhere."""
        if self._analysis.commands.exits[room]:
            return [[]]
        return [
            self._list_brought_items(line, room)
            for line in self._analysis.lines
            if self._can_run_after(entry_line, line, room) and self._is_way_out(line, room)
        ]

    def _can_run_after(self, entry_line: Line, line: Line, room: int) -> bool:
        """Return whether the conditions of `line` can hold in `room`, with the flags that `entry_line` leaves."""
        for condition in line.conditions:
            match condition.name:
                case "at" if condition.operand != room:
                    return False
                case "here" if not self._analysis.can_be_in_room(condition.operand, room):
                    return False
                case "flag" if Result("clear_flag", (condition.operand,)) in entry_line.results:
                    return False
                case "!flag" if Result("set_flag", (condition.operand,)) in entry_line.results:
                    return False
        return True

    def _is_way_out(self, line: Line, room: int) -> bool:
        """Return whether `line` can move the player out of `room`, other than to the last room, where the dead go."""
        last_room = self._analysis.commands.room_count - 1
        futile_moves = Result("goto", (room,)), Result("goto", (last_room,))
        has_move = any(effect.moves_player and effect not in futile_moves for effect in line.list_effects())
        return has_move and not line.is_fatal

    def _list_brought_items(self, line: Line, room: int) -> list[int]:
        """Return the portable items that `line` needs, and that neither start in `room` nor are put there."""
        return [
            item
            for item in line.list_tested_operands("here", "present", "carried")
            if item in self._analysis.commands.get_commands and room not in self._analysis.item_locations[item]
        ]


def list_safety_goals(lines: Sequence[Line]) -> list[RelaxedFact]:
    """Return the facts without which chance will kill the player, wherever he goes."""
    goals: list[RelaxedFact] = []
    for line in lines:
        if line.is_automatic and line.is_fatal and not line.is_certain_event:
            conditions = [condition for condition in line.conditions if condition.name != "!at"]
            match conditions:
                case [Condition("carried", item)]:
                    goals.append(ItemNotAt(item, CARRIED))
    return goals


def list_keeping_conditions(lines: Sequence[Line], item: int) -> list[Condition]:
    """Return what else must be carried, or chance soon takes `item` from the player."""
    carried = Condition("carried", item)
    losses = [
        line for line in lines if line.is_likely_event and carried in line.conditions and _removes_item(line, item)
    ]
    return [condition for condition in list_avoiding_conditions(losses, [carried]) if condition.name == "carried"]


def _removes_item(line: Line, item: int) -> bool:
    return any(result.name in ("put", "destroy", "destroy2") and result.operands[0] == item for result in line.results)
