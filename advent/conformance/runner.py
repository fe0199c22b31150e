"""Plays games against the other program, and collects findings and coverage.

Nothing here reads a clock: the same seed and the same replies give the same commands.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from random import Random
from typing import Self

from advent.conformance.classification import Classifier, get_first_line
from advent.conformance.collection import Difference, FindingCollection
from advent.conformance.findings import Cause, Code, Finding
from advent.conformance.moves import MoveTable, ResolvedMove
from advent.conformance.odds import OddsTests
from advent.conformance.port import PlayedTurn, TrackedPort
from advent.conformance.reproduction import Reproducer
from advent.conformance.routing import Router
from advent.conformance.sampling import Sample, Sampler
from advent.conformance.selection import CommandSelector
from advent.editions.registry import get_rules, get_search_model
from advent.engine.cave_model import CaveModel
from advent.errors import AdventError
from advent.model.cave import Cave
from advent.model.travel import NOWHERE, DestinationKind
from advent.replay.coverage import list_covered
from advent.replay.explanation.results import Explanation, Verdict
from advent.replay.explanation.similarity import measure_containment
from advent.replay.process import InteractiveProcess

DEFAULT_SEED = 1
MAX_REPRODUCTION_RATIO = 0.25  # of the work of reproducing differences, to that of the games
RECENT_TURN_COUNT = 8  # for which a difference casts doubt on the tracked state
MAX_RECENT_DIFFERENCE_COUNT = 4  # a game with this many is restarted
MIN_OPENING_CONTAINMENT = 0.3
QUOTED_OPENING_LENGTH = 60
NO_ROOM = 0  # of a finding in the opening

_COSMETIC_CODES = Code.WORDING, Code.TEXT  # the program has done what the original does
_INDEPENDENT_CODES = Code.FAILURE, Code.WORDING  # no earlier difference can excuse one


class ConformanceRun:
    """`create_process` returns the program, not yet started. Leaving the context kills its processes."""

    def __init__(self, cave: Cave, create_process: Callable[[], InteractiveProcess], seed: int = DEFAULT_SEED) -> None:
        model = get_search_model(get_rules(cave))
        if not isinstance(model, CaveModel):
            raise AdventError(f"{cave.path}: conform needs a Colossal Cave game; use advent replay --against")
        self.cave = cave
        self.model = model
        self.table = MoveTable(cave)
        self._router = Router(model, self.table)
        self._classifier = Classifier(cave)
        self._port = TrackedPort(model, self.table, create_process())
        self._second_port = TrackedPort(model, self.table, create_process())
        self._reproducer = Reproducer(model, self._second_port, self.table, self._router, self._classifier)
        self._sampler = Sampler(model, self._router)
        self.selector = CommandSelector(model, self._port, self.table, self._router, Random(seed))

        self.findings = FindingCollection(self._router, self._reproducer)
        self.odds = OddsTests()
        self.covered: set[tuple[str, int]] = set()
        self.is_planning = False  # the games still lack a plan that they could have
        self.game_count = 0
        self.turn_count = 0
        self.unknown_count = 0  # replies that had too many draws to try

        # These describe the current game.
        self._difference_indexes: list[int] = []  # of the turns that may have desynchronized the tracker
        self._is_desynchronized = False

    def __enter__(self) -> Self:
        self._processes = ExitStack()
        self._processes.enter_context(self._port.process)
        self._processes.enter_context(self._second_port.process)
        return self

    def __exit__(self, *exception_info: object) -> None:
        self._processes.close()

    def play_games(self) -> Iterator[None]:
        """Play new games endlessly, and yield after each turn."""
        while True:
            self._start_game()
            for command in self.selector.iterate_commands():
                self._record_turn(self._port.play_turn(command))
                if self.findings.has_queued_difference and self._is_reproduction_due():
                    self.findings.reproduce_next()
                yield
                if self._port.process.has_exited or self._is_desynchronized:
                    break

    def _is_reproduction_due(self) -> bool:
        return self._reproducer.count_work() < MAX_REPRODUCTION_RATIO * self._port.work_count

    def _start_game(self) -> None:
        opening = self._port.start_game()
        self.game_count += 1
        self._difference_indexes = []
        self._is_desynchronized = False
        self._sampler.discard_pending()
        if self.game_count == 1:
            self._second_port.process.io_mode = self._port.process.io_mode  # the first start has detected it
            self._check_opening(opening)

    def _check_opening(self, opening: Explanation) -> None:
        """Raise AdventError if the program does not play this game, and record an opening that is only reworded."""
        process = self._port.process
        if process.has_exited:
            detail = process.stderr_tail or opening.actual or "no output"
            raise AdventError(f"--against: the program exited with status {process.exit_status} at once: {detail}")
        if measure_containment(opening.expected, opening.actual) < MIN_OPENING_CONTAINMENT:
            raise AdventError(
                f"--against: the program does not open as {self.cave.path} does: "
                f"expected {opening.expected[:QUOTED_OPENING_LENGTH]!r}, "
                f"got {opening.actual[:QUOTED_OPENING_LENGTH]!r}; name the game that it plays"
            )
        if not opening.is_explained:
            line = get_first_line(opening)
            finding = Finding(Code.TEXT, NO_ROOM, [], opening.expected, opening.actual, line)
            self.findings.add_finding(Cause(Code.TEXT, line, line), finding)

    def _record_turn(self, turn: PlayedTurn) -> None:
        self.turn_count += 1
        if turn.move:
            self.selector.tests.moves.count_test(turn.move)
        verdict = turn.explanation.verdict
        if verdict is Verdict.UNKNOWN:
            self.unknown_count += 1
            self._is_desynchronized = True
        elif verdict is Verdict.EXACT:
            self._record_agreement(turn)
        else:
            cause = self._classifier.find_cause(turn)
            self._collect_difference(cause)
            if cause.code in _COSMETIC_CODES:
                self._record_agreement(turn)
            else:
                self._record_departure(turn)

    def _collect_difference(self, cause: Cause) -> None:
        turns = tuple(self._port.turns)
        is_recently_explained = all(turn.explanation.is_explained for turn in turns[-RECENT_TURN_COUNT:-1])
        follows_difference = bool(self._difference_indexes) or not is_recently_explained
        may_be_consequence = follows_difference and cause.code not in _INDEPENDENT_CODES
        if not self.findings.add_difference(Difference(cause, turns, may_be_consequence)):
            self._is_desynchronized = True  # the tracker has been in the wrong room

    def _record_departure(self, turn: PlayedTurn) -> None:
        """Record that the program has done something else than the original in `turn`."""
        self._difference_indexes.append(len(self._port.turns) - 1)
        self._is_desynchronized |= self._count_recent_differences() >= MAX_RECENT_DIFFERENCE_COUNT
        self._sampler.discard_pending()
        self.selector.tests.verbs.count_difference(turn.command)

    def _count_recent_differences(self) -> int:
        first_index = len(self._port.turns) - RECENT_TURN_COUNT
        return len([index for index in self._difference_indexes if index >= first_index])

    def _record_agreement(self, turn: PlayedTurn) -> None:
        """Record as covered what every explanation of the reply has in common, and sample the move."""
        self.covered |= set.intersection(*(list_covered(outcome.trace) for outcome in turn.explanation.outcomes))
        if self._count_recent_differences():
            return
        if sample := self._sampler.observe_turn(self._port.turns):
            self._record_sample(sample)

    def _record_sample(self, sample: Sample) -> None:
        move = sample.move
        effect = DestinationKind.ROOM, sample.outcome
        lines = [rule.line for rule in move.rules if (rule.destination_kind, rule.destination) == effect]
        if len(lines) == 1:  # among rooms that look alike, only a later reply has shown which row was taken
            self.covered.add(("row", lines[0]))

        if move in self._router.faulty_moves or not self.model.has_nominal_odds:
            return
        is_new_draw = self._sampler.claim_draw(move, self._port.turns[: sample.turn_index])
        if is_new_draw and self.odds.add_sample(move, move.outcomes, sample.outcome):
            self._report_odds(sample)

    def _report_odds(self, sample: Sample) -> None:
        move = sample.move
        turns = self._port.turns[: sample.turn_index + 1]
        counts = self.odds.samples[move]
        expected = ", ".join(f"{_name_outcome(move, room)} {share:.0%}" for room, share in move.outcomes.items())
        actual = ", ".join(f"{_name_outcome(move, room)} {counts[room] or 'never'}" for room in move.outcomes)
        actual += f" in {counts.total()} trials"
        cause = Cause.from_move(Code.ODDS, move)
        commands = self._reproducer.find_move_commands(turns)
        self.findings.count_command(cause, turns[-1].command)
        self.findings.add_finding(cause, Finding(Code.ODDS, move.room, commands, expected, actual, cause.line))
        self._router.mark_faulty(move)


def _name_outcome(move: ResolvedMove, room: int) -> str:
    if room == move.room:
        return "stays"
    return "dies" if room == NOWHERE else f"to room {room}"
