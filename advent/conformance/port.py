"""The other program, with the tracker that follows it."""

from typing import Any, NamedTuple

from advent.conformance.moves import Move, MoveTable
from advent.conformance.planning import RoomCommand
from advent.model.cave import Cave
from advent.replay.explanation.results import Explanation, Verdict
from advent.replay.explanation.tracker import Tracker
from advent.replay.process import InteractiveProcess, ProcessError

type State = Any


class Turn(NamedTuple):
    step: RoomCommand
    state: State  # before the command
    move: Move | None
    explanation: Explanation
    failure: str = ""  # how the program crashed or hung


class Port:
    def __init__(self, cave: Cave, table: MoveTable, process: InteractiveProcess) -> None:
        self.process, self.tracker, self._table = process, Tracker(cave), table
        self.turns: list[Turn] = []  # of this game

    def start_game(self) -> Explanation:
        self.turns = []
        return self.tracker.start_game(self.process.start())

    def play_turn(self, command: str) -> Turn:
        states, failure = self.tracker.states, ""
        try:
            reply = self.process.send_line(command)
        except ProcessError as error:
            reply, failure = error.partial_reply, error.reason
        explanation = self.tracker.explain_turn(command, reply)
        if self.process.has_exited and not failure and not self.tracker.is_over:
            last_line = self.process.stderr_tail.rpartition("\n")[2]
            failure = f"exited with status {self.process.exit_status}{f': {last_line}' if last_line else ''}"
        if failure:
            explanation = Explanation(Verdict.BEHAVIOUR, reply, explanation.outcomes)
        room = explanation.outcomes[0].trace.start_room
        state = next((state for state in states if state.room == room), states[0])
        move = None if self.tracker.rules.has_pending_question(state) else self._table.find_move(state, command)
        self.turns.append(turn := Turn(RoomCommand(state.room, command), state, move, explanation, failure))
        return turn

    def list_commands(self) -> list[str]:
        return [turn.step.command for turn in self.turns]
