"""Carries out the planner's tasks in the port's game, where chance and creatures interfere."""

from collections.abc import Iterator, Sequence

from advent.conformance.move_tests import MoveTests
from advent.conformance.moves import MoveTable, ResolvedMove
from advent.conformance.planning import PuzzlePlan, RoomCommand
from advent.conformance.port import TrackedPort
from advent.conformance.reactions import Reactions
from advent.conformance.routing import Router
from advent.engine.search_model import ANSWERS
from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.search.planner.executor import ClosedMoves, Navigator, TaskExecutor
from advent.search.planner.simulator import Simulator
from advent.search.planner.tasks import Task

MAX_REPLAN_COUNT = 40  # for one task


class PlanFollower:
    def __init__(
        self,
        model: TreasureHuntModel,
        plan: PuzzlePlan,
        port: TrackedPort,
        table: MoveTable,
        router: Router,
        reactions: Reactions,
        move_tests: MoveTests,
    ) -> None:
        self._model = model
        self._known_moves = plan.moves
        self._port = port
        self._table = table
        self._router = router
        self._reactions = reactions
        self._move_tests = move_tests
        self._simulator = Simulator(model)
        self._navigator = Navigator(plan.moves)
        self.is_answer_next = False  # the command that was last yielded raises a question, which the next answers

    def perform_task(self, task: Task) -> Iterator[str]:
        """Yield the commands of `task`, and plan them again whenever the player is not where they expect."""
        weapon = self._model.weapon
        for _ in range(MAX_REPLAN_COUNT):
            state = self._port.state
            steps = self._list_steps(state, task)
            if steps is None and weapon is not None and self._must_drop_item(state, task, weapon):
                yield f"{self._model.drop_verb} {self._model.nouns[weapon]}"
                continue
            if not steps or steps[0].room != state.room:  # the relaxed game lacks the player's room
                return
            completed_count = 0
            while completed_count < len(steps) and steps[completed_count].room == self._port.state.room:
                yield from self._perform_step(steps, completed_count)
                completed_count += 1
            last_step = steps[-1]
            is_last_move_blocked = last_step.command in self._table.motions and self._port.state.room == last_step.room
            if completed_count == len(steps) and not is_last_move_blocked:
                return

    def _perform_step(self, steps: Sequence[RoomCommand], index: int) -> Iterator[str]:
        step = steps[index]
        is_last = index == len(steps) - 1
        self.is_answer_next = not is_last and steps[index + 1].command in ANSWERS
        yield self._select_synonym(step.command)
        self.is_answer_next = False
        if not is_last and self._port.state.room != step.room:
            yield from self._reactions.collect_item(self._model.weapon)

    def _list_steps(self, state: CaveState, task: Task) -> list[RoomCommand] | None:
        """Return the commands that carry out `task` in the relaxed copy of `state`, or None if it fails there."""
        model = self._model
        start = self._simulator.relax_state(model.create_probe(state))
        closed_moves = self._find_closed_moves(state)
        executor = TaskExecutor(self._simulator, self._navigator, start, closed_moves, is_recording=True)
        if not task.execute(executor):
            return None
        return [RoomCommand(step.room, model.resolve_command(state, step.command)) for step in executor.commands]

    def _must_drop_item(self, state: CaveState, task: Task, item: int) -> bool:
        """Return whether `task`, which fails in `state`, succeeds if the player leaves `item` behind."""
        if not state.is_carrying(item):
            return False
        probe = self._simulator.relax_state(self._model.create_probe(state))
        self._model.place_item(probe, item, state.room, state.item_states[item])
        return self._list_steps(probe, task) is not None

    def _find_closed_moves(self, state: CaveState) -> ClosedMoves:
        """Return the planner's moves that the port gets wrong in `state`, whichever equivalent word is typed."""
        satisfied = self._table.evaluate_conditions(state)
        closed_motions = set()
        for move in self._router.faulty_moves:
            room_moves = self._table.get_room_moves(move.room, satisfied)
            if move in room_moves and not self._list_equivalents(move, room_moves):
                closed_motions.add((move.room, move.motion))
        if not closed_motions:
            return frozenset()
        motions = self._table.motions
        return frozenset(
            move for move in self._known_moves if (move.source, motions.get(move.commands[0])) in closed_motions
        )

    def _list_equivalents(self, move: ResolvedMove, room_moves: Sequence[ResolvedMove]) -> list[ResolvedMove]:
        """Return those of `room_moves` that a row lists, that have the effect of `move`, and that are not faulty."""
        return [
            other
            for other in room_moves
            if other.rules
            and other.outcomes == move.outcomes
            and other.is_risky == move.is_risky
            and other not in self._router.faulty_moves
        ]

    def _select_synonym(self, command: str) -> str:
        """Return the least tested word that has the effect of `command`."""
        state = self._port.state
        move = self._table.find_move(state, command)
        if not move or (move.is_risky and move not in self._router.faulty_moves):  # routines can differ by the word
            return command
        equivalents = self._list_equivalents(move, self._table.list_moves(state))
        return self._move_tests.select_word(equivalents) if equivalents else command
