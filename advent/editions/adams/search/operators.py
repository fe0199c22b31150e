"""Translates a database into operators that only add facts. Counters' values and the load limit are ignored.

A line becomes one operator that achieves `LineRun`, and others that lead from that fact to its results.
"""

from collections.abc import Iterable, Iterator, Sequence

from advent.editions.adams.database import DROP, GET, Dialect
from advent.editions.adams.search.commands import CommandIndex
from advent.editions.adams.search.facts import (
    ACTION_COST,
    FALLBACK_COST,
    TRANSFER_COST,
    FlagValue,
    ItemAt,
    ItemDroppable,
    LineRun,
    PlayerAt,
    RoomRestorable,
    RoomSaved,
    derive_fact,
    translate_conditions,
)
from advent.editions.adams.search.hazards import RoomHazards, list_keeping_conditions
from advent.editions.adams.search.lines import Condition, Line, Result, list_avoiding_conditions
from advent.editions.adams.search.locations import ANY_ROOM, LocatedPart, LocationAnalysis
from advent.editions.adams.search.planning_graph import RelaxedFact, RelaxedOperator
from advent.editions.adams.search.transport import TransportTracker
from advent.editions.adams.state import LAMP_SPENT_FLAG, AdamsTables
from advent.model.travel import CARRIED

COUNTER_COST = 3  # added for a line that tests a counter, in place of that precondition
RARE_EVENT_COST = 4 * ACTION_COST  # a rare event is seldom the intended solution


class OperatorBuilder:
    def __init__(self, tables: AdamsTables, lines: Sequence[Line], commands: CommandIndex) -> None:
        self._tables = tables
        self._lines = lines
        self._commands = commands
        self._analysis = LocationAnalysis(tables, lines, commands)
        self._hazards = RoomHazards(self._analysis)
        self._timer_flags = _find_timer_flags(lines)
        self._all_effects = {*line.list_effects() for line in lines}

    def build_operators(self, goals: Iterable[RelaxedFact]) -> list[RelaxedOperator]:
        """Return the operators of the whole game, with those that derive `goals` from other facts."""
        operators = [
            *self._translate_exits(),
            *self._translate_lines(),
            *self._translate_restores(),
            *self._translate_gets(),
            *self._hazards.build_operators(),
        ]
        operators = list(TransportTracker(self._analysis, operators).build_operators())
        operators.append(RelaxedOperator([], [FlagValue(LAMP_SPENT_FLAG, True)], FALLBACK_COST))  # no line sets it
        preconditions = [*operator.preconditions for operator in operators]
        return [*operators, *self._derive_facts([*goals, *preconditions])]

    def _derive_facts(self, facts: Iterable[RelaxedFact]) -> Iterator[RelaxedOperator]:
        """Yield the operators that derive `facts`, and those that derive their preconditions in turn."""
        pending = list(facts)
        derived_facts = set()
        for fact in pending:  # grows during the loop
            if fact not in derived_facts:
                derived_facts.add(fact)
                for operator in derive_fact(self._analysis, fact):
                    pending += operator.preconditions
                    yield operator

    # What the interpreter does without a line

    def _translate_exits(self) -> Iterator[RelaxedOperator]:
        for room, exits in enumerate(self._commands.exits):
            for destination in sorted(set(exits.values()) - {room}):
                preconditions = [PlayerAt(room), *self._hazards.list_entry_facts(destination)]
                yield RelaxedOperator(preconditions, [PlayerAt(destination)])

    def _translate_gets(self) -> Iterator[RelaxedOperator]:
        """Yield an operator for each item that the built-in GET can take, which it does only if no line runs."""
        for item, command in self._commands.get_commands.items():
            noun = self._commands.item_nouns[item]
            if self._tables.dialect is Dialect.ADAMS and (GET, noun) in self._tables.commands:
                continue  # only the item's own lines can take it
            here = Condition("here", item)
            tried_lines = self._commands.list_tried_lines(GET, noun)
            if any(set(line.conditions) == {here} for line in tried_lines):
                continue
            conditions = [here, *list_avoiding_conditions(tried_lines, [here])]
            conditions += list_keeping_conditions(self._lines, item)
            preconditions = translate_conditions(self._analysis, conditions, ANY_ROOM)
            yield RelaxedOperator(preconditions, [ItemAt(item, CARRIED)], TRANSFER_COST, command)

    # Running a line

    def _translate_lines(self) -> Iterator[RelaxedOperator]:
        for line in self._lines:
            command = self._commands.spell_command(line.verb, line.noun)
            if not command and not line.is_automatic:
                continue
            for part in self._analysis.locate_parts(line):
                if part.line is line:
                    yield self._translate_head(line, part.room, command)
                else:
                    yield self._translate_continuation(line, part)
                if not part.line.is_fatal:
                    yield from self._translate_results(part, line.saves_room)

    def _translate_head(self, line: Line, room: int, command: str | None) -> RelaxedOperator:
        """Return the operator that runs `line` in `room`. `command` is None for an automatic line."""
        conditions = self._analysis.list_conditions(line)
        if command:
            conditions += list_avoiding_conditions(self._commands.list_earlier_lines(line), conditions)
        cost = self._compute_cost(line)
        if cost and line.is_automatic:
            command = self._commands.idle_command  # the player waits for it
        preconditions = translate_conditions(self._analysis, conditions, room)
        return RelaxedOperator(preconditions, [LineRun(line)], cost + _compute_counter_cost(line), command)

    def _translate_continuation(self, head: Line, part: LocatedPart) -> RelaxedOperator:
        preconditions = [LineRun(head), *translate_conditions(self._analysis, part.line.conditions, part.room)]
        return RelaxedOperator(preconditions, [LineRun(part.line)], _compute_counter_cost(part.line))

    def _compute_cost(self, line: Line) -> int:
        """Return the cost of running `line`. Running one that costs nothing does not count as progress."""
        effects = line.list_effects()
        if line.is_walk or self._only_starts_timer(line) or all(effect.name == "score" for effect in effects):
            return 0
        if not line.is_automatic:
            is_transfer = line.verb in (GET, DROP) and all(effect.name in ("get", "drop") for effect in effects)
            return TRANSFER_COST if is_transfer else ACTION_COST
        if line.is_certain_event and not self._records_visit(line):
            return 0
        if all(condition.tests_flag for condition in line.conditions):
            return TRANSFER_COST  # it happens wherever the player is
        return ACTION_COST if line.is_likely_event else RARE_EVENT_COST

    def _records_visit(self, line: Line) -> bool:
        """Return whether `line` sets a flag, in one room, that no line clears. Reaching that room is then progress."""
        if not line.list_tested_operands("at"):
            return False
        clearing_results = [
            Result("clear_flag", result.operands) for result in line.results if result.name == "set_flag"
        ]
        return not self._all_effects.issuperset(clearing_results)

    def _only_starts_timer(self, line: Line) -> bool:
        """Return whether `line` sets timer flags, and otherwise changes only counters.

        Such a line must cost nothing, or the estimate would reward running it long before its effect is needed.
        """
        effects = [effect for effect in line.list_effects() if not effect.uses_counter]
        if not effects:
            return False
        return all(effect.name == "set_flag" and effect.operands[0] in self._timer_flags for effect in effects)

    # The results of a line

    def _translate_results(self, part: LocatedPart, saves_room: bool) -> Iterator[RelaxedOperator]:
        """Yield the operators for the results of `part`. With `saves_room`, a `goto` only sets a register."""
        line = part.line
        effects: list[RelaxedFact] = []  # those that need no other precondition
        for result in part.results:
            match result:
                case Result("put", (item, location)):
                    effects.append(ItemAt(item, location))
                    if location == ANY_ROOM:
                        effects.append(ItemDroppable(item))
                case Result("set_flag", (flag,)):
                    effects.append(FlagValue(flag, True))
                case Result("clear_flag", (flag,)):
                    effects.append(FlagValue(flag, False))
                case Result("goto", (room,)) if saves_room:
                    effects.append(RoomSaved(room))
                case Result("goto", (room,)):
                    yield from self._hazards.translate_goto(line, room)
                case Result("put_with", (item, other_item)):
                    yield from self._copy_location(line, item, other_item)
                case Result("swap", (item, other_item)):
                    yield from self._copy_location(line, item, other_item)
                    yield from self._copy_location(line, other_item, item)
        yield RelaxedOperator([LineRun(line)], effects)

    def _copy_location(self, line: Line, item: int, source_item: int) -> Iterator[RelaxedOperator]:
        """Yield the operators by which `line` moves `item` to wherever `source_item` is."""
        locations = self._analysis.item_locations[source_item]
        for location in sorted(locations):
            yield RelaxedOperator([LineRun(line), ItemAt(source_item, location)], [ItemAt(item, location)])
        if ANY_ROOM in locations and item not in self._commands.drop_commands:
            yield RelaxedOperator([LineRun(line), ItemDroppable(source_item)], [ItemDroppable(item)])

    def _translate_restores(self) -> Iterator[RelaxedOperator]:
        """Yield the operators that move the player to a saved room. Any line may restore any register."""
        for line in self._lines:
            if line.restores_room:
                yield RelaxedOperator([LineRun(line)], [RoomRestorable()])
        for room in range(1, self._commands.room_count):
            preconditions = [RoomRestorable(), RoomSaved(room), *self._hazards.list_entry_facts(room)]
            yield RelaxedOperator(preconditions, [PlayerAt(room)])


def _compute_counter_cost(line: Line) -> int:
    return COUNTER_COST if any(condition.tests_counter for condition in line.conditions) else 0


def _find_timer_flags(lines: Sequence[Line]) -> set[int]:
    """Return each flag under which an automatic line decrements a counter, and which that line later clears."""
    timer_flags = set()
    for line in lines:
        if line.is_automatic and line.has_result("dec_counter"):
            for flag in line.list_tested_operands("flag"):
                if Result("clear_flag", (flag,)) in line.list_effects():
                    timer_flags.add(flag)
    return timer_flags
