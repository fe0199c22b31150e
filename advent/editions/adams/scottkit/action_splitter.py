"""Fits an action of any size into lines of five slots and four opcodes, without changing what it does.

Extra results go into continuation lines. Extra conditions are precomputed into spare flags.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from advent.editions.adams.database import (
    AUTOMATIC,
    EVERY_TURN,
    OPCODES_PER_LINE,
    SLOTS_PER_LINE,
    Action,
    align_opcodes,
    group_continuations,
)
from advent.editions.adams.opcodes import CONDITIONS_BY_NAME, OPCODES_BY_NAME, PRINT, Instruction, encode_opcode

CONTINUE = Instruction(OPCODES_BY_NAME["continue"])


class UnsplitAction(NamedTuple):
    verb: int
    noun: int
    conditions: list[Instruction]
    results: list[Instruction]
    line: int
    comment: str = ""

    @property
    def is_continuation(self) -> bool:
        return self.verb == AUTOMATIC and self.noun == 0

    def list_parameters(self) -> list[int]:
        return [value for operation, operands in self.results if operation is not PRINT for value in operands]

    def fits_one_line(self) -> bool:
        opcodes = align_opcodes(map(encode_opcode, self.results))
        return len(self.conditions) + len(self.list_parameters()) <= SLOTS_PER_LINE and len(opcodes) <= OPCODES_PER_LINE

    def make_helper_line(self, noun: int, conditions: list[Instruction], results: list[Instruction]) -> UnsplitAction:
        return UnsplitAction(AUTOMATIC, noun, conditions, results, self.line)

    def encode_line(self) -> Action:
        conditions = tuple((operation.number, sum(operands)) for operation, operands in self.conditions)
        opcodes = tuple(map(encode_opcode, self.results))
        return Action(self.verb, self.noun, conditions, tuple(self.list_parameters()), opcodes, self.line, self.comment)


def _make_flag_instruction(name: str, flag: int) -> Instruction:
    return Instruction((CONDITIONS_BY_NAME | OPCODES_BY_NAME)[name], (flag,))


class ActionSplitter:
    def __init__(self, allocate_flag: Callable[[int], int]) -> None:
        """`allocate_flag` takes the source line number to report if no flag is free."""
        self._allocate_flag = allocate_flag
        self._guard_flag: int | None = None  # needed only within one action, so all can share it
        self._before_commands: list[UnsplitAction] = []

    def build_table(self, actions: list[UnsplitAction], keep_order: bool) -> list[Action]:
        """Unless `keep_order`, automatic actions come first, as some interpreters stop at the first command."""
        automatic: list[UnsplitAction] = []
        commands: list[UnsplitAction] = []
        for head, continuations in group_continuations(actions):
            lines = automatic if keep_order or head.verb == AUTOMATIC else commands
            lines += [*self._split_action(action) for action in (head, *continuations)]
        return [action.encode_line() for action in (*automatic, *self._before_commands, *commands)]

    def _split_action(self, action: UnsplitAction) -> Iterator[UnsplitAction]:
        # A continuation line may need a slot to set the guard flag.
        available_slots = SLOTS_PER_LINE if action.fits_one_line() or not action.is_continuation else SLOTS_PER_LINE - 1
        while len(action.conditions) > available_slots:
            flag = self._allocate_flag(action.line)
            chance = 0 if action.is_continuation else EVERY_TURN
            helpers = [
                action.make_helper_line(chance, [], [_make_flag_instruction("clear_flag", flag)]),
                action.make_helper_line(
                    chance, action.conditions[: SLOTS_PER_LINE - 1], [_make_flag_instruction("set_flag", flag)]
                ),
            ]
            if action.verb == AUTOMATIC:
                yield from helpers
            else:  # nothing changes between the last automatic line and the command
                self._before_commands += helpers
            action = action._replace(
                conditions=[_make_flag_instruction("flag", flag), *action.conditions[SLOTS_PER_LINE - 1 :]]
            )
        if action.fits_one_line():
            yield action
            return
        results = [result for result in action.results if result != CONTINUE]
        if action.is_continuation:
            yield action.make_helper_line(0, [], [_make_flag_instruction("clear_flag", self.get_guard_flag(action))])
            yield action._replace(results=[_make_flag_instruction("set_flag", self.get_guard_flag(action))])
            yield from self._build_guarded_lines(action, results)
            return
        yield _fill_line(action._replace(results=[]), results, [CONTINUE])
        if any(result.operation.name == "get" for result in results[:-1]):
            yield action.make_helper_line(0, [], [_make_flag_instruction("set_flag", self.get_guard_flag(action))])
            yield from self._build_guarded_lines(action, results)
        while results:
            yield _fill_line(action.make_helper_line(0, [], []), results)

    def get_guard_flag(self, action: UnsplitAction) -> int:
        self._guard_flag = self._guard_flag or self._allocate_flag(action.line)
        return self._guard_flag

    def _build_guarded_lines(self, action: UnsplitAction, results: list[Instruction]) -> Iterator[UnsplitAction]:
        """Yield lines that run while the guard flag is set. A refused `get` aborts its line with the flag clear."""
        guard_flag = self.get_guard_flag(action)
        while results:
            line = action.make_helper_line(0, [_make_flag_instruction("flag", guard_flag)], [])
            if results[0].operation.name == "get":
                yield line._replace(
                    results=[
                        _make_flag_instruction("clear_flag", guard_flag),
                        results.pop(0),
                        _make_flag_instruction("set_flag", guard_flag),
                    ]
                )
            else:
                yield _fill_line(line, results, stop_operation="get")


def _fill_line(
    line: UnsplitAction, results: list[Instruction], suffix: Sequence[Instruction] = (), stop_operation: str = ""
) -> UnsplitAction:
    """Return `line` with as many leading `results` as fit, and remove those from `results`."""
    included_results: list[Instruction] = []
    while (
        results
        and results[0].operation.name != stop_operation
        and line._replace(results=[*included_results, results[0], *suffix]).fits_one_line()
    ):
        included_results.append(results.pop(0))
    return line._replace(results=[*included_results, *suffix])
