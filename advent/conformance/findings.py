"""What a run reports: one finding for each cause of a difference."""

from collections.abc import Hashable, Sequence
from enum import StrEnum, auto
from typing import Self

import attrs

from advent.conformance.moves import ResolvedMove
from advent.conformance.port import PlayedTurn
from advent.replay.coverage import list_covered


class Code(StrEnum):
    """The kinds of finding, in the order of the report."""

    FAILURE = auto()  # the program crashed, hung or exited in mid-game
    TRAVEL = auto()
    ODDS = auto()
    REPLY = auto()  # a text of the original is missing, or another is printed
    TEXT = auto()  # a text has other words
    WORDING = auto()  # case, spacing or punctuation

    @property
    def rank(self) -> int:
        return list(Code).index(self)


@attrs.frozen
class Cause:
    """Differences with the same `code` and `key` have equal causes."""

    code: Code
    key: Hashable
    line: int | None = attrs.field(default=None, eq=False)  # of the data file
    paragraph: str = attrs.field(default="", eq=False)  # of the original's reply, which the other program's lacks

    @classmethod
    def from_move(cls, code: Code, move: ResolvedMove) -> Self:
        """Return the cause of a fault in `move`, which all the words that select its first row share."""
        line = move.rules[0].line if move.rules else None
        return cls(code, (move.room, line), line)


@attrs.frozen
class Finding:
    """The attributes other than `covered` are the keys of the JSON report."""

    code: Code
    room: int  # where the last command was typed
    commands: list[str]
    expected: str
    actual: str
    line: int | None
    is_reproduced: bool = False  # `commands` showed the difference again in a new game
    count: int = 1
    words: list[str] = attrs.Factory(list)  # the last commands that showed it
    covered: frozenset[tuple[str, int]] = frozenset()  # the rows and rules that the original applies in the last turn

    @classmethod
    def from_game(cls, cause: Cause, turns: Sequence[PlayedTurn], is_reproduced: bool = False) -> Self:
        """Return the finding for the difference in the last of `turns`."""
        last = turns[-1]
        actual = last.explanation.actual
        if last.failure:
            actual = f"{actual}\n({last.failure})".strip()
        commands = [turn.command for turn in turns]
        expected = last.explanation.expected
        targets = set.intersection(*(list_covered(outcome.trace) for outcome in last.explanation.outcomes))
        covered = frozenset((kind, line) for kind, line in targets if kind in ("row", "rule"))
        return cls(cause.code, last.room, commands, expected, actual, cause.line, is_reproduced, covered=covered)
