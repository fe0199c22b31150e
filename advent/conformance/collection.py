"""Turns differences into findings: one for each cause, and none for the consequences of an earlier difference."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import attrs

from advent.conformance.findings import Cause, Code, Finding
from advent.conformance.moves import ResolvedMove
from advent.conformance.port import PlayedTurn
from advent.conformance.reproduction import Reproducer
from advent.conformance.routing import Router

MAX_REPRODUCTION_COUNT = 3  # for one cause
_AVOIDED_CODES = Code.TRAVEL, Code.FAILURE  # routes avoid a move that has one


@attrs.frozen
class Difference:
    cause: Cause
    turns: Sequence[PlayedTurn]  # of its game; the last one differs
    may_be_consequence: bool  # of an earlier difference in its game


class FindingCollection:
    def __init__(self, router: Router, reproducer: Reproducer) -> None:
        self._router = router
        self._reproducer = reproducer
        self._findings: dict[Cause, Finding] = {}
        self._queue: dict[Cause, Difference] = {}  # those that are to be reproduced
        self._command_counts: defaultdict[Cause, Counter[str]] = defaultdict(Counter)  # of those that showed it
        self._attempt_counts = Counter[Cause]()
        self.covered: set[tuple[str, int]] = set()  # the coverage targets that a finding has tested

    @property
    def has_queued_difference(self) -> bool:
        return bool(self._queue)

    def count_undecided(self) -> int:
        """Return the number of differences that were not reproduced, and that an earlier one may have caused."""
        return sum(counts.total() for cause, counts in self._command_counts.items() if cause not in self._findings)

    def list_findings(self) -> list[Finding]:
        """Return the findings with their counts, in the order of the report."""
        findings = []
        for cause, finding in self._findings.items():
            command_counts = self._command_counts.get(cause) or Counter(finding.commands[-1:])
            findings.append(attrs.evolve(finding, count=max(command_counts.total(), 1), words=list(command_counts)))
        return sorted(findings, key=lambda finding: (finding.code.rank, finding.line or 0))

    def add_finding(self, cause: Cause, finding: Finding) -> None:
        """Keep the better of `finding` and any earlier one with the same cause: the reproduced, then the shorter."""
        self.covered |= finding.covered
        if finding.line:
            self.covered |= {("row", finding.line), ("text", finding.line)}  # at most one is a coverage target
        earlier = self._findings.get(cause, finding)
        self._findings[cause] = min(earlier, finding, key=lambda each: (not each.is_reproduced, len(each.commands)))

    def count_command(self, cause: Cause, command: str) -> None:
        self._command_counts[cause][command] += 1

    def add_difference(self, difference: Difference) -> bool:
        """Record `difference`, and queue it if it is new. Return False if its cause lies in an earlier move."""
        cause = difference.cause
        last_turn = difference.turns[-1]
        self.count_command(cause, last_turn.command)
        if cause in self._findings and self._findings[cause].is_reproduced:
            self._avoid_move(cause, last_turn.move)
            return True
        if cause in self._queue or self._attempt_counts[cause] >= MAX_REPRODUCTION_COUNT:
            return True
        if cause.code in _AVOIDED_CODES and self._reproducer.list_suspect_indexes(difference.turns):
            return self._reproduce_difference(difference)  # at once, to find out which move to avoid
        self._avoid_move(cause, last_turn.move)
        self._queue[cause] = difference
        if not difference.may_be_consequence:  # so that an interrupted run reports it
            self.add_finding(cause, Finding.from_game(cause, difference.turns))
        return True

    def reproduce_next(self) -> None:
        """Reproduce the queued difference that has had the fewest attempts, and then the most serious."""
        cause = min(self._queue, key=lambda cause: (self._attempt_counts[cause], cause.code.rank))
        self._reproduce_difference(self._queue.pop(cause))

    def _reproduce_difference(self, difference: Difference) -> bool:
        """Return False if the cause of `difference` proves to lie in an earlier move."""
        cause = difference.cause
        turns = difference.turns
        reproduction = self._reproducer.reproduce_difference(turns, cause)
        if reproduction:
            self.add_finding(reproduction.cause, reproduction.finding)
            self._avoid_move(reproduction.cause, reproduction.move)
        elif not difference.may_be_consequence and not self._reproducer.is_location_uncertain(turns):
            self.add_finding(cause, Finding.from_game(cause, turns))

        if reproduction and reproduction.cause != cause:
            self._command_counts[cause] -= Counter([turns[-1].command])
            return False
        self._attempt_counts[cause] += 1
        return True

    def _avoid_move(self, cause: Cause, move: ResolvedMove | None) -> None:
        if move and cause.code in _AVOIDED_CODES:
            self._router.mark_faulty(move)
