"""A database's actions, decoded for planning."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from advent.editions.adams import opcodes
from advent.editions.adams.database import AUTOMATIC, EVERY_TURN, Action, Database, group_continuations
from advent.editions.adams.state import DARK_FLAG, FLAG_COUNT

_OUTPUT_OPCODES = frozenset(
    ("print", "print_noun", "println", "println_noun", "print_counter", "look", "look2", "clear", "pause", "draw")
) | {"inventory", "save_game", "continue"}
ROOM_OPCODES = "goto", "swap_room", "swap_specific_room"
_COUNTER_NEGATIONS = {"counter_le": "counter_gt", "counter_gt": "counter_le"}


class Condition(NamedTuple):
    name: str
    operand: int = 0

    def negate(self) -> Condition:
        name = self.name[1:] if self.name.startswith("!") else f"!{self.name}"
        return Condition(_COUNTER_NEGATIONS.get(self.name, name), self.operand)


class Result(NamedTuple):
    name: str
    operands: tuple[int, ...]


_FLAG_SHORTHANDS = {
    "set_flag0": Result("set_flag", (0,)),
    "clear_flag0": Result("clear_flag", (0,)),
    "set_dark": Result("set_flag", (DARK_FLAG,)),
    "clear_dark": Result("clear_flag", (DARK_FLAG,)),
}


@attrs.frozen(eq=False)
class Line:
    verb: int
    noun: int
    conditions: tuple[Condition, ...]
    results: tuple[Result, ...]  # with those of the leading unconditional continuations
    continuations: tuple[Line, ...] = ()

    def has_result(self, *names: str) -> bool:
        return any(result.name in names for result in self.results)

    def list_parts(self) -> tuple[Line, ...]:
        return self, *self.continuations

    def list_effects(self) -> list[Result]:
        """Return the results of this line and its continuations that do more than print."""
        return [result for part in self.list_parts() for result in part.results if result.name not in _OUTPUT_OPCODES]

    def list_messages(self, database: Database) -> list[str]:
        return [database.messages[operands[0]].text for name, operands in self.results if name == "print"]

    def list_room_opcodes(self) -> list[str]:
        """Return the name of each result that moves the player whenever this line runs."""
        parts = [self, *(part for part in self.continuations if not part.conditions)]
        return [name for part in parts for name, _ in part.results if name in ROOM_OPCODES]

    @property
    def cleared_flag(self) -> int | None:
        """The flag that this line clears in every automatic pass, if any."""
        match self.conditions:
            case (("flag", flag),) if self.is_automatic and self.noun >= EVERY_TURN:
                return flag if Result("clear_flag", (flag,)) in self.results else None
        return None

    @property
    def destination(self) -> int | None:
        """The room of this line's last `goto`, if any."""
        return next((operands[0] for name, operands in reversed(self.results) if name == "goto"), None)

    @property
    def saves_room(self) -> bool:
        """Whether this line swaps rooms and swaps back, so that a `goto` between the two only sets the register."""
        names = self.list_room_opcodes()
        return len(names) > 1 and names[0] == names[-1] != "goto"

    @property
    def restores_room(self) -> bool:
        """Whether this line may leave the player in the room that a register held."""
        last_names = ([name for name, _ in part.results if name in ROOM_OPCODES][-1:] for part in self.list_parts())
        return not self.saves_room and any(name != "goto" for names in last_names for name in names)

    @property
    def is_walk(self) -> bool:
        """Whether this line only moves the player, and perhaps changes the light."""
        names = {name for name, operands in self.list_effects() if operands != (DARK_FLAG,) or "flag" not in name}
        return bool(names) and names.issubset(ROOM_OPCODES) and not self.saves_room

    @property
    def is_fatal(self) -> bool:
        return self.has_result("die", "game_over")

    @property
    def is_automatic(self) -> bool:
        return self.verb == AUTOMATIC


def decode_lines(database: Database) -> list[Line]:
    """Decode each action with its continuations. Flags are renumbered as `_separate_flags` describes."""
    return list(_separate_flags(list(_group_lines(database))))


def find_timer_flags(lines: Sequence[Line]) -> set[int]:
    """Return each flag under which an automatic line decrements a counter, and which that line later clears."""
    return {
        flag
        for line in lines
        if line.is_automatic and line.has_result("dec_counter")
        for name, flag in line.conditions
        if name == "flag" and Result("clear_flag", (flag,)) in line.list_effects()
    }


def _separate_flags(lines: Sequence[Line]) -> Iterator[Line]:
    """Add FLAG_COUNT to a flag's number after each line that always clears it, up to the last such line.

    Games reuse one flag for unrelated signals within the automatic pass.
    """
    total_counts = Counter(line.cleared_flag for line in lines)
    counts: Counter[int | None] = Counter()

    def renumber_flags(line: Line) -> Line:
        def renumber(flag: int) -> int:
            return flag + FLAG_COUNT * (counts[flag] % max(total_counts[flag], 1))

        return attrs.evolve(
            line,
            conditions=tuple(
                Condition(name, renumber(operand) if name.endswith("flag") else operand)
                for name, operand in line.conditions
            ),
            results=tuple(
                Result(name, (renumber(operands[0]),) if name.endswith("_flag") else operands)
                for name, operands in line.results
            ),
            continuations=tuple(map(renumber_flags, line.continuations)),
        )

    for line in lines:
        yield renumber_flags(line) if line.is_automatic else line
        counts[line.cleared_flag] += 1


def _group_lines(database: Database) -> Iterator[Line]:
    for action, following_actions in group_continuations(database.actions):
        head = _decode_line(action, database)
        continuations = [_decode_line(other, database) for other in following_actions if head.has_result("continue")]
        results = head.results
        while continuations and not continuations[0].conditions:
            results += continuations.pop(0).results
        if not action.is_continuation:
            yield attrs.evolve(head, results=results, continuations=tuple(continuations))


def _decode_line(action: Action, database: Database) -> Line:
    conditions, results = (
        [instruction for instruction in instructions if not opcodes.find_invalid_operands(instruction, database)]
        for instructions in (opcodes.decode_conditions(action), opcodes.decode_results(action))
    )
    return Line(
        action.verb,
        action.noun,
        tuple(Condition(operation.name, *operands) for operation, operands in conditions),
        tuple(
            _FLAG_SHORTHANDS.get(operation.name) or Result(operation.name, operands) for operation, operands in results
        ),
    )
