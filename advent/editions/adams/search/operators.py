"""Translates a database into operators that only add facts. Counters' values and the load limit are ignored."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from advent.editions.adams.database import DROP, EVERY_TURN, GET, Dialect
from advent.editions.adams.search.commands import CommandTable
from advent.editions.adams.search.conditions import avoid_lines, translate_conditions
from advent.editions.adams.search.derivation import derive_fact
from advent.editions.adams.search.facts import (
    ACTION_COST,
    ANY_ROOM,
    COUNTER_COST,
    LIKELY_PERCENT,
    LUCK_COST,
    TRANSFER_COST,
    Fact,
    Kind,
)
from advent.editions.adams.search.hazards import Hazards, list_keeping_conditions
from advent.editions.adams.search.lines import Condition, Line, Result, find_timer_flags
from advent.editions.adams.search.locations import LocationAnalysis
from advent.editions.adams.search.transport import add_transport_facts
from advent.editions.adams.state import LAMP_SPENT_FLAG, AdamsTables
from advent.engine.planning_graph import Operator
from advent.model.travel import CARRIED

_RESTORED = Fact(Kind.RESTORED, 0)


class OperatorBuilder:
    """A `Line` is itself a fact: that it has run."""

    def __init__(self, tables: AdamsTables, lines: Sequence[Line], commands: CommandTable) -> None:
        self._tables, self._lines, self._commands = tables, lines, commands
        self._analysis = LocationAnalysis(tables, lines, commands)
        self._hazards = Hazards(self._analysis)
        self._timer_flags = find_timer_flags(lines)
        self._results = {result for line in lines for result in line.list_effects()}

    def build_operators(self, goals: Iterable[Hashable]) -> list[Operator]:
        operators = [
            *self._translate_exits(),
            *self._translate_lines(),
            *self._translate_restores(),
            *self._translate_gets(),
            *self._hazards.build_operators(),
        ]
        operators = list(add_transport_facts(self._analysis, operators))
        operators.append(Operator((), (Fact(Kind.FLAG, LAMP_SPENT_FLAG, True),), LUCK_COST))
        facts = dict.fromkeys([*goals, *(fact for operator in operators for fact in operator.preconditions)])
        pending = [fact for fact in facts if isinstance(fact, Fact)]
        for fact in pending:
            for operator in derive_fact(self._analysis, fact):
                operators.append(operator)
                pending += [fact for fact in operator.preconditions if isinstance(fact, Fact) and fact not in facts]
                facts |= dict.fromkeys(operator.preconditions)
        return operators

    def _translate_exits(self) -> Iterator[Operator]:
        for room, exits in enumerate(self._commands.exits):
            for destination in sorted(set(exits.values()) - {room}):
                preconditions = Fact(Kind.AT, room), *self._hazards.list_entry_conditions(destination)
                yield Operator(preconditions, (Fact(Kind.AT, destination),))

    def _translate_restores(self) -> Iterator[Operator]:
        for line in self._lines:
            if line.restores_room:
                yield Operator((line,), (_RESTORED,))
        for room in range(1, len(self._commands.exits)):
            preconditions = _RESTORED, Fact(Kind.SAVED, room), *self._hazards.list_entry_conditions(room)
            yield Operator(preconditions, (Fact(Kind.AT, room),))

    def _translate_gets(self) -> Iterator[Operator]:
        for item, command in self._commands.get_commands.items():
            noun, conditions = self._commands.item_nouns[item], [Condition("here", item)]
            rivals = self._commands.list_rival_lines(GET, noun)
            if self._tables.dialect is Dialect.ADAMS and (GET, noun) in self._tables.commands:
                continue
            if not any(set(rival.conditions) == set(conditions) for rival in rivals):
                conditions += avoid_lines(rivals, conditions) + list_keeping_conditions(self._lines, item)
                preconditions = tuple(translate_conditions(self._analysis, conditions, ANY_ROOM))
                yield Operator(preconditions, (Fact(Kind.IN, item, CARRIED),), TRANSFER_COST, command)

    def _translate_lines(self) -> Iterator[Operator]:
        for line in self._lines:
            command = None if line.is_automatic else self._commands.spell_command(line.verb, line.noun)
            if command or line.is_automatic:
                for part, room, results in self._analysis.iterate_parts(line):
                    if part is line:
                        yield self._translate_head(line, room, command)
                    else:
                        preconditions = line, *translate_conditions(self._analysis, part.conditions, room)
                        yield Operator(preconditions, (part,), _compute_counter_cost(part))
                    if not part.is_fatal:
                        yield from self._translate_results(part, results, line.saves_room)

    def _translate_head(self, line: Line, room: int, command: str | None) -> Operator:
        conditions = self._analysis.list_conditions(line)
        if command:
            rivals = self._commands.list_rival_lines(line.verb, line.noun)
            conditions += avoid_lines(rivals[: rivals.index(line)], conditions)
        if (
            line.is_walk
            or self._only_starts_timer(line)
            or all(name == "score" for name, _ in line.list_effects())
            or (line.is_automatic and line.noun >= EVERY_TURN and not self._records_visit(line))
        ):
            cost = 0
        else:
            is_ambient = line.is_automatic and all(name.endswith("flag") for name, _ in line.conditions)
            is_transfer = all(result.name in ("get", "drop") for result in line.list_effects())
            cost = TRANSFER_COST if (line.verb in (GET, DROP) and is_transfer) or is_ambient else ACTION_COST
            if line.is_automatic and line.noun < LIKELY_PERCENT and not is_ambient:
                cost *= 4  # a rare event is seldom the intended solution
            command = command or self._commands.idle_command
        preconditions = tuple(translate_conditions(self._analysis, conditions, room))
        return Operator(preconditions, (line,), cost + _compute_counter_cost(line), command)

    def _records_visit(self, line: Line) -> bool:
        """Return whether `line` sets a flag, in one room, that no line clears. Reaching that room is then progress."""
        return any(name == "at" for name, _ in line.conditions) and any(
            name == "set_flag" and Result("clear_flag", operands) not in self._results
            for name, operands in line.results
        )

    def _only_starts_timer(self, line: Line) -> bool:
        """Such a line must cost nothing, or the estimate would reward running it long before its effect is needed."""
        effects = [result for result in line.list_effects() if "counter" not in result.name]
        return bool(effects) and all(name == "set_flag" and flags[0] in self._timer_flags for name, flags in effects)

    def _translate_results(self, line: Line, results: Iterable[Result], saves_room: bool) -> Iterator[Operator]:
        effects = []
        for result in results:
            match result:
                case ("put", (item, location)):
                    effects.append(Fact(Kind.IN, item, location))
                    effects += [Fact(Kind.DROPPED, item)] * (location == ANY_ROOM)
                case ("set_flag" | "clear_flag", (flag,)):
                    effects.append(Fact(Kind.FLAG, flag, result.name == "set_flag"))
                case ("goto", (room,)) if saves_room:
                    effects.append(Fact(Kind.SAVED, room))
                case ("goto", (room,)):
                    yield from self._hazards.translate_goto(line, room)
                case ("swap" | "put_with", (item, other_item)):
                    yield from self._copy_location(line, item, other_item)
                    if result.name == "swap":
                        yield from self._copy_location(line, other_item, item)
        yield Operator((line,), tuple(effects))

    def _copy_location(self, line: Line, item: int, source: int) -> Iterator[Operator]:
        for location in sorted(self._analysis.item_locations[source]):
            yield Operator((line, Fact(Kind.IN, source, location)), (Fact(Kind.IN, item, location),))
        if ANY_ROOM in self._analysis.item_locations[source] and item not in self._commands.drop_commands:
            yield Operator((line, Fact(Kind.DROPPED, source)), (Fact(Kind.DROPPED, item),))


def _compute_counter_cost(line: Line) -> int:
    return COUNTER_COST * any("counter" in condition.name for condition in line.conditions)
