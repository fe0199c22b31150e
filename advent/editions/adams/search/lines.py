"""A database's actions, decoded for planning. Conditions and results have the names that `opcodes` gives them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from advent.editions.adams import opcodes
from advent.editions.adams.database import AUTOMATIC, EVERY_TURN, Action, Database, group_continuations
from advent.editions.adams.state import DARK_FLAG, FLAG_COUNT

LIKELY_PERCENT = 25  # an automatic line with this chance or more is expected to run

_OUTPUT_OPCODES = frozenset(
    {
        *("print", "print_noun", "println", "println_noun", "print_counter", "inventory"),
        *("look", "look2", "clear", "pause", "draw", "save_game", "continue"),
    }
)
_COUNTER_NEGATIONS = frozendict(counter_le="counter_gt", counter_gt="counter_le")


@attrs.frozen
class Condition:
    name: str
    operand: int = 0

    @property
    def tests_flag(self) -> bool:
        return self.name in ("flag", "!flag")

    @property
    def tests_counter(self) -> bool:
        return "counter" in self.name

    def negate(self) -> Condition:
        if self.name in _COUNTER_NEGATIONS:
            return Condition(_COUNTER_NEGATIONS[self.name], self.operand)
        if self.name.startswith("!"):
            return Condition(self.name.removeprefix("!"), self.operand)
        return Condition(f"!{self.name}", self.operand)


@attrs.frozen
class Result:
    name: str
    operands: tuple[int, ...]

    @property
    def changes_flag(self) -> bool:
        return self.name in ("set_flag", "clear_flag")

    @property
    def changes_light(self) -> bool:
        return self.changes_flag and self.operands == (DARK_FLAG,)

    @property
    def uses_counter(self) -> bool:
        return "counter" in self.name

    @property
    def swaps_room(self) -> bool:
        """Whether this exchanges the player's room with the one in a register."""
        return self.name in ("swap_room", "swap_specific_room")

    @property
    def moves_player(self) -> bool:
        return self.name == "goto" or self.swaps_room


_FLAG_SHORTHANDS = frozendict(
    set_flag0=Result("set_flag", (0,)),
    clear_flag0=Result("clear_flag", (0,)),
    set_dark=Result("set_flag", (DARK_FLAG,)),
    clear_dark=Result("clear_flag", (DARK_FLAG,)),
)


@attrs.frozen(eq=False)
class Line:
    """An action or a continuation. The parts of a line are the line itself, its head, and its continuations."""

    verb: int
    noun: int  # for an automatic line, its chance as a percentage
    conditions: tuple[Condition, ...]
    results: tuple[Result, ...]  # with those of the leading unconditional continuations
    continuations: tuple[Line, ...] = ()

    def list_parts(self) -> list[Line]:
        return [self, *self.continuations]

    def list_tested_operands(self, *names: str) -> list[int]:
        """Return the operand of each condition that has one of `names`."""
        return [condition.operand for condition in self.conditions if condition.name in names]

    def has_result(self, *names: str) -> bool:
        return any(result.name in names for result in self.results)

    def list_effects(self) -> list[Result]:
        """Return the results of all parts that do more than print."""
        results = [*part.results for part in self.list_parts()]
        return [result for result in results if result.name not in _OUTPUT_OPCODES]

    def list_messages(self, database: Database) -> list[str]:
        return [database.messages[result.operands[0]].text for result in self.results if result.name == "print"]

    def list_unconditional_moves(self) -> list[Result]:
        """Return the results that move the player whenever this line runs."""
        results = [*part.results for part in self.list_parts() if part is self or not part.conditions]
        return [result for result in results if result.moves_player]

    @property
    def is_automatic(self) -> bool:
        return self.verb == AUTOMATIC

    @property
    def is_likely_event(self) -> bool:
        """Whether this line is automatic, and is expected to run soon after its conditions hold."""
        return self.is_automatic and self.noun >= LIKELY_PERCENT

    @property
    def is_certain_event(self) -> bool:
        """Whether this line runs in every turn in which its conditions hold."""
        return self.is_automatic and self.noun >= EVERY_TURN

    @property
    def is_fatal(self) -> bool:
        return self.has_result("die", "game_over")

    @property
    def is_walk(self) -> bool:
        """Whether this line only moves the player, and perhaps changes the light."""
        effects = [effect for effect in self.list_effects() if not effect.changes_light]
        return bool(effects) and all(effect.moves_player for effect in effects) and not self.saves_room

    @property
    def destination(self) -> int | None:
        """The room of this line's last `goto`, if any."""
        rooms = [result.operands[0] for result in self.results if result.name == "goto"]
        return rooms[-1] if rooms else None

    @property
    def saves_room(self) -> bool:
        """Whether this line swaps rooms and swaps back, so that a `goto` between the two only sets the register."""
        moves = self.list_unconditional_moves()
        return len(moves) > 1 and moves[0].swaps_room and moves[0].name == moves[-1].name

    @property
    def restores_room(self) -> bool:
        """Whether this line may leave the player in the room that a register held."""
        for part in self.list_parts():
            moves = [result for result in part.results if result.moves_player]
            if moves and moves[-1].swaps_room:
                return not self.saves_room
        return False

    @property
    def cleared_flag(self) -> int | None:
        """The flag that this line clears in every automatic pass, if any."""
        match self.conditions:
            case [Condition("flag", flag)] if self.is_certain_event and Result("clear_flag", (flag,)) in self.results:
                return flag
        return None


def list_all_parts(lines: Iterable[Line]) -> list[Line]:
    return [*line.list_parts() for line in lines]


def list_avoiding_conditions(lines: Sequence[Line], conditions: Sequence[Condition]) -> list[Condition]:
    """Return what must hold besides `conditions` so that `lines` do not run.

    A line counts only if a single condition decides it, since a precondition cannot express alternatives.
    """
    known = set(conditions)
    for condition in conditions:
        if condition.name in ("here", "carried"):
            known.add(Condition("present", condition.operand))

    negations = []
    for line in lines:
        undecided = set(line.conditions) - known
        if len(undecided) == 1:
            negation = undecided.pop().negate()
            if negation not in known and negation not in negations:
                negations.append(negation)
    if not negations:
        return []
    # Each negation may decide all but one condition of another line.
    return negations + list_avoiding_conditions(lines, [*conditions, *negations])


def decode_lines(database: Database) -> list[Line]:
    """Decode each action with its continuations. A flag's real number is its number here modulo FLAG_COUNT."""
    lines = [
        _decode_group(action, following_actions, database)
        for action, following_actions in group_continuations(database.actions)
        if not action.is_continuation
    ]
    return list(_separate_flags(lines))


def _decode_group(action: Action, following_actions: Sequence[Action], database: Database) -> Line:
    """Decode `action`, with `following_actions` as its continuations if it runs them."""
    head = _decode_action(action, database)
    if not head.has_result("continue"):
        return head
    continuations = [_decode_action(other_action, database) for other_action in following_actions]
    results = head.results
    while continuations and not continuations[0].conditions:
        results += continuations.pop(0).results
    return attrs.evolve(head, results=results, continuations=tuple(continuations))


def _decode_action(action: Action, database: Database) -> Line:
    """Decode `action` alone, without the instructions that have an operand out of range."""
    conditions = []
    for instruction in opcodes.decode_conditions(action):
        if not opcodes.find_invalid_operands(instruction, database):
            conditions.append(Condition(instruction.operation.name, *instruction.operands))
    results = []
    for instruction in opcodes.decode_results(action):
        if not opcodes.find_invalid_operands(instruction, database):
            result = Result(instruction.operation.name, instruction.operands)
            results.append(_FLAG_SHORTHANDS.get(result.name, result))
    return Line(action.verb, action.noun, tuple(conditions), tuple(results))


def _separate_flags(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield `lines`, with a new number for a flag after each line that always clears it, except the last such line.

    Games reuse one flag for unrelated signals within the automatic pass.
    """
    remaining_counts = Counter(line.cleared_flag for line in lines)
    new_numbers: dict[int, int] = {}
    for line in lines:
        yield _renumber_flags(line, new_numbers) if line.is_automatic else line
        flag = line.cleared_flag
        if flag is not None:
            remaining_counts[flag] -= 1
            next_number = new_numbers.get(flag, flag) + FLAG_COUNT
            new_numbers[flag] = next_number if remaining_counts[flag] else flag


def _renumber_flags(line: Line, new_numbers: Mapping[int, int]) -> Line:
    def renumber_condition(condition: Condition) -> Condition:
        if condition.tests_flag and condition.operand in new_numbers:
            return Condition(condition.name, new_numbers[condition.operand])
        return condition

    def renumber_result(result: Result) -> Result:
        if result.changes_flag and result.operands[0] in new_numbers:
            return Result(result.name, (new_numbers[result.operands[0]],))
        return result

    return attrs.evolve(
        line,
        conditions=tuple(map(renumber_condition, line.conditions)),
        results=tuple(map(renumber_result, line.results)),
        continuations=tuple(_renumber_flags(part, new_numbers) for part in line.continuations),
    )
