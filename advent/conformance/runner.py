"""Plays games against the other program until the time limit, and collects findings and coverage."""

import time
from collections.abc import Generator
from contextlib import ExitStack
from functools import partial
from random import Random

from advent.conformance.collection import FindingCollection
from advent.conformance.findings import Cause, Classifier, Code, Finding, describe_move_cause
from advent.conformance.moves import Move, MoveTable
from advent.conformance.odds import OddsTests
from advent.conformance.planning import run_planner
from advent.conformance.port import Port, Turn
from advent.conformance.reproduction import Reproducer
from advent.conformance.sampling import Sample, Sampler
from advent.conformance.steering import Steering
from advent.editions.registry import get_rules, get_search_model, get_spec
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.errors import AdventError
from advent.model.cave import Cave
from advent.replay.coverage import list_covered
from advent.replay.explanation.results import Explanation, Verdict
from advent.replay.explanation.similarity import measure_containment
from advent.replay.process import InteractiveProcess
from advent.worker_pool import WorkerPool

FINAL_SHARE = 0.15  # of the time limit, in which reproducing differences comes before new tests
LOST_WINDOW, LOST_COUNT = 8, 4  # a game with this many differences in its latest turns is restarted
MIN_OPENING_CONTAINMENT = 0.3


class ConformanceRun:
    def __init__(self, cave: Cave, process: InteractiveProcess, seed: int | None = None) -> None:
        get_rules(cave)  # raises AdventError if the cave cannot be played
        if get_spec(cave).derives_travel_rules:
            raise AdventError(f"{cave.path}: conform needs a Colossal Cave game; use advent replay --against")
        self.cave, self.table, self.odds = cave, MoveTable(cave), OddsTests()
        self._port = Port(cave, self.table, process)
        self.tests_odds = self._port.tracker.has_nominal_odds
        self._second_process = InteractiveProcess(process.arguments, process.timeout, process.io_mode)
        self._reproducer = Reproducer(cave, self.table, Classifier(cave), Port(cave, self.table, self._second_process))
        self.steering = Steering(cave, self._port.tracker, self.table, Random(seed))
        self.findings, self._sampler = FindingCollection(self.table, self._reproducer), Sampler(cave, self.table)
        self._difference_indexes: list[int] = []  # of this game's turns that may have desynchronized the tracker
        self.covered: set[tuple[str, int]] = set()
        self.is_planning = False
        self.game_count = self.turn_count = self.unknown_count = 0

    def play_games(self, time_limit: float) -> Generator[None]:
        """Yield after each turn. The solver plans in another process, while the first games test the nearer rooms."""
        deadline = time.monotonic() + time_limit
        with ExitStack() as stack:
            stack.enter_context(self._port.process)
            stack.enter_context(self._second_process)
            planner = None
            while time.monotonic() < deadline:
                self._start_game()
                if self.game_count == 1 and self.can_plan():
                    planner = WorkerPool("planner", [partial(run_planner, self.cave)], worker_count=1)
                    stack.enter_context(planner)
                    self.is_planning = True
                if planner and planner.has_result():
                    self.steering.set_itinerary(planner.get_result())
                    planner, self.is_planning = None, False
                for command in self.steering.iterate_commands():
                    self._record_turn(self._port.play_turn(command))
                    yield
                    while (now := time.monotonic()) < deadline and self.findings.reproduce_next(
                        deadline - now < FINAL_SHARE * time_limit
                    ):
                        yield
                    is_over = self._port.process.has_exited or self._is_lost()
                    if is_over or time.monotonic() > deadline or (planner and planner.has_result()):
                        break

    def can_plan(self) -> bool:
        return isinstance(get_search_model(get_rules(self.cave)), TreasureHuntModel)

    def _start_game(self) -> None:
        opening, process = self._port.start_game(), self._port.process
        self.game_count += 1
        self._difference_indexes = []
        self._sampler.discard_pending()
        if self.game_count == 1:
            self._second_process.io_mode = process.io_mode
            self._check_opening(opening)

    def _check_opening(self, opening: Explanation) -> None:
        process = self._port.process
        if process.has_exited:
            detail = process.stderr_tail or opening.actual
            raise AdventError(
                f"--against: the program exited with status {process.exit_status} at once: {detail or 'no output'}"
            )
        if measure_containment(opening.expected, opening.actual) < MIN_OPENING_CONTAINMENT:
            raise AdventError(
                f"--against: the program does not open as {self.cave.path} does: expected "
                f"{opening.expected[:60]!r}, got {opening.actual[:60]!r}; name the game that it plays"
            )
        if not opening.is_explained:
            line = next(iter(opening.outcomes[0].trace.text_lines), None)
            finding = Finding(Code.TEXT, 0, [], opening.expected, opening.actual, line, False)
            self.findings.add_finding(Cause(Code.TEXT, line, line), finding)

    def _is_lost(self) -> bool:
        indexes = self._difference_indexes
        return len(indexes) >= LOST_COUNT and indexes[-1] - indexes[-LOST_COUNT] < LOST_WINDOW

    def _record_turn(self, turn: Turn) -> None:
        self.turn_count += 1
        explanation, index = turn.explanation, len(self._port.turns) - 1
        if turn.move:
            turn.move.test_count += 1
        if explanation.verdict is Verdict.UNKNOWN:
            self.unknown_count += 1
            self._difference_indexes += [index] * LOST_COUNT
            return
        code = None if explanation.verdict is Verdict.EXACT else self._record_difference(turn)
        if code in (None, Code.WORDING, Code.TEXT):
            self._record_coverage(explanation)
            is_synchronized = not self._difference_indexes or self._difference_indexes[-1] < index - LOST_WINDOW
            if is_synchronized and (sample := self._sampler.observe_turn(self._port.turns)):
                self._record_sample(sample)
        else:
            self._difference_indexes.append(index)
            self._sampler.discard_pending()
            self.steering.verbs.count_difference(turn.step.command)

    def _record_coverage(self, explanation: Explanation) -> None:
        """Only what every explanation of the reply has in common is covered."""
        self.covered |= set.intersection(*(list_covered(outcome.trace) for outcome in explanation.outcomes))

    def _record_difference(self, turn: Turn) -> Code:
        cause, turns = self._reproducer.find_cause(turn), self._port.turns
        follows_difference = not all(earlier.explanation.is_explained for earlier in turns[-LOST_WINDOW:-1])
        may_be_consequence = bool(self._difference_indexes or follows_difference) and cause.code not in (
            Code.FAILURE,
            Code.WORDING,
        )
        if not self.findings.add_difference(cause, turns, may_be_consequence):
            self._difference_indexes += [len(turns) - 1] * LOST_COUNT  # the tracker has been in the wrong room
        return cause.code

    def _record_sample(self, sample: Sample) -> None:
        index, move, room = sample
        self.covered |= {("row", rule.line) for rule in move.taken_rules[room][:1] if len(move.taken_rules[room]) == 1}
        if move.is_faulty or not self.tests_odds or not self._sampler.claim_draw(move, self._port.turns[:index]):
            return
        if not (deviation := self.odds.add_sample(move, move.outcomes, room)):
            return
        counts, turns = self.odds.samples[move], self._port.turns[: index + 1]
        expected = ", ".join(f"{_name_outcome(move, room)} {share:.0%}" for room, share in move.outcomes.items())
        actual = ", ".join(f"{_name_outcome(move, room)} {counts[room] or 'never'}" for room in move.outcomes)
        actual += f" in {deviation.trial_count} trials"
        cause, commands = describe_move_cause(Code.ODDS, move), self._reproducer.find_commands(turns)
        self.findings.count_command(cause, turns[-1].step.command)
        self.findings.add_finding(cause, Finding(Code.ODDS, move.room, commands, expected, actual, cause.line, False))
        self.table.mark_faulty(move)


def _name_outcome(move: Move, room: int) -> str:
    return "stays" if room == move.room else f"to room {room}" if room else "dies"
