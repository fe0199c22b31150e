"""The other program, with the tracker that follows it."""

from collections.abc import Iterator, Sequence
from typing import cast

import attrs

from advent.conformance.moves import MoveTable, ResolvedMove
from advent.conformance.planning import create_opening
from advent.engine.cave_model import CaveModel
from advent.engine.state import CaveState
from advent.replay.explanation.results import Explanation, Verdict
from advent.replay.explanation.tracker import Tracker
from advent.replay.process import InteractiveProcess, ProcessError

START_WORK = 100  # in turns: starting a program takes about as long as this many of its replies


@attrs.frozen
class PlayedTurn:
    state: CaveState  # before `command`
    command: str
    move: ResolvedMove | None  # that `command` makes
    explanation: Explanation
    failure: str  # how the program crashed or hung, or ""

    @property
    def room(self) -> int:
        """The room in which `command` was typed."""
        return self.state.room

    @property
    def expected_state(self) -> CaveState:
        """The original's state after its nearest reply."""
        return cast(CaveState, self.explanation.outcomes[0].state)


class TrackedPort:
    def __init__(self, model: CaveModel, table: MoveTable, process: InteractiveProcess) -> None:
        self.process = process
        self.tracker = Tracker(table.cave)
        self.opening_answers = create_opening(model.rules).commands
        self.turns: list[PlayedTurn] = []  # of this game
        self.work_count = 0  # in turns, of all games
        self._table = table

    @property
    def states(self) -> Sequence[CaveState]:
        """The states that the original could be in."""
        return cast(list[CaveState], self.tracker.states)

    @property
    def state(self) -> CaveState:
        """The one of `states` from which commands are chosen."""
        return self.states[0]

    def start_game(self) -> Explanation:
        """Start or restart the program, and compare its opening."""
        self.turns = []
        self.work_count += START_WORK
        return self.tracker.start_game(self.process.start())

    def iterate_opening_answers(self) -> Iterator[str]:
        """Yield an answer for as long as the program asks one of the opening questions."""
        for answer in self.opening_answers:
            if not self.tracker.is_asking:
                return
            yield answer

    def play_turn(self, command: str) -> PlayedTurn:
        """Send `command`, compare the reply, and append the result to `turns`."""
        prior_states = self.states
        reply, failure = self._send_command(command)
        explanation = self.tracker.explain_turn(command, reply)
        if not failure and self.process.has_exited and not self._is_exit_expected(explanation):
            failure = self._describe_exit()
        if failure:
            explanation = Explanation(Verdict.BEHAVIOUR, reply, explanation.outcomes)

        room = explanation.outcomes[0].trace.start_room
        state = next((state for state in prior_states if state.room == room), prior_states[0])
        is_answer = self.tracker.rules.has_pending_question(state)
        move = None if is_answer else self._table.find_move(state, command)
        turn = PlayedTurn(state, command, move, explanation, failure)
        self.turns.append(turn)
        self.work_count += 1
        return turn

    def _send_command(self, command: str) -> tuple[str, str]:
        """Return the reply, and the reason for which the program was killed, or ""."""
        try:
            return self.process.send_line(command), ""
        except ProcessError as error:
            return error.partial_reply, error.reason

    def _is_exit_expected(self, explanation: Explanation) -> bool:
        """Return whether the original's game is over, or its nearest reply ends it and the exit status is 0."""
        return self.tracker.is_over or (explanation.outcomes[0].state.is_over and not self.process.exit_status)

    def _describe_exit(self) -> str:
        description = f"exited with status {self.process.exit_status}"
        last_line = self.process.stderr_tail.rpartition("\n")[2]
        return f"{description}: {last_line}" if last_line else description
