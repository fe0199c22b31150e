"""Turns differences into findings: one for each cause, and none for the consequences of an earlier difference."""

import time
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from advent.conformance.findings import Cause, Code, Finding
from advent.conformance.moves import MoveTable
from advent.conformance.port import Turn
from advent.conformance.reproduction import Reproducer, create_finding

MAX_REPRODUCTION_COUNT = 3  # for one cause
REPRODUCTION_SHARE = 0.2  # of the run's time
_ROUTE_CODES = Code.TRAVEL, Code.FAILURE  # routes avoid the move


class Difference(NamedTuple):
    cause: Cause
    turns: Sequence[Turn]
    may_be_consequence: bool  # of an earlier difference in its game


class FindingCollection:
    def __init__(self, table: MoveTable, reproducer: Reproducer) -> None:
        self._table, self._reproducer = table, reproducer
        self._findings: dict[Hashable, Finding] = {}
        self._queue: dict[Hashable, Difference] = {}
        self._commands: dict[Hashable, Counter[str]] = {}  # that showed each cause
        self._attempt_counts = Counter[Hashable]()
        self._start_time, self._reproduction_seconds = time.monotonic(), 0.0

    @property
    def undecided_count(self) -> int:
        """The differences that were not reproduced, and that an earlier one may have caused."""
        return sum(commands.total() for key, commands in self._commands.items() if key not in self._findings)

    def list_findings(self) -> list[Finding]:
        for key, finding in self._findings.items():
            commands = self._commands.get(key) or Counter(finding.commands[-1:])
            finding.count, finding.words = max(commands.total(), 1), list(commands)
        return sorted(self._findings.values(), key=lambda finding: (list(Code).index(finding.code), finding.line or 0))

    def add_finding(self, cause: Cause, finding: Finding) -> None:
        """Keep the better of `finding` and any earlier one with the same cause."""
        candidates = self._findings.get(cause[:2], finding), finding
        self._findings[cause[:2]] = min(candidates, key=lambda other: (not other.is_reproduced, len(other.commands)))

    def count_command(self, cause: Cause, command: str) -> None:
        self._commands.setdefault(cause[:2], Counter())[command] += 1

    def add_difference(self, cause: Cause, turns: Sequence[Turn], may_be_consequence: bool) -> bool:
        """Record the difference in the last of `turns`. Return False if its cause lies in an earlier move."""
        key, move = cause[:2], turns[-1].move
        self.count_command(cause, turns[-1].step.command)
        if (finding := self._findings.get(key)) and finding.is_reproduced:
            if move and cause.code in _ROUTE_CODES:
                self._table.mark_faulty(move)
            return True
        if key in self._queue or self._attempt_counts[key] >= MAX_REPRODUCTION_COUNT:
            return True
        difference = Difference(cause, list(turns), may_be_consequence)
        if cause.code in _ROUTE_CODES:
            if self._reproducer.is_in_maze(turns):  # the faulty move is not known yet
                return self._reproduce_difference(difference)
            if move:
                self._table.mark_faulty(move)
        self._queue[key] = difference
        if not may_be_consequence:  # so that an interrupted run reports it
            self.add_finding(cause, create_finding(cause, turns, False))
        return True

    def reproduce_next(self, has_spare_time: bool = False) -> bool:
        """Reproduce a queued difference if its share of the time allows. Return whether there was one."""
        start_time = time.monotonic()
        is_due = has_spare_time or self._reproduction_seconds < REPRODUCTION_SHARE * (start_time - self._start_time)
        if not self._queue or not is_due:
            return False
        key = min(
            self._queue, key=lambda key: (self._attempt_counts[key], list(Code).index(self._queue[key].cause.code))
        )
        self._reproduce_difference(self._queue.pop(key))
        self._reproduction_seconds += time.monotonic() - start_time
        return True

    def _reproduce_difference(self, difference: Difference) -> bool:
        cause, turns, may_be_consequence = difference
        self._attempt_counts[cause[:2]] += 1
        if not (result := self._reproducer.reproduce_difference(turns, cause)):
            if not may_be_consequence and not self._reproducer.is_location_uncertain(turns):
                self.add_finding(cause, create_finding(cause, turns, False))
            return True
        root_cause, move, finding = result
        self.add_finding(root_cause, finding)
        if move and root_cause.code in _ROUTE_CODES:
            self._table.mark_faulty(move)
        if root_cause != cause:
            self._commands[cause[:2]] -= Counter([turns[-1].step.command])
            self._attempt_counts[cause[:2]] -= 1
        return root_cause == cause
