"""Chooses each command from the tracked state: the next of the game's course, and then the reactions to its reply."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from advent.conformance.due_tests import DueTests
from advent.conformance.following import PlanFollower
from advent.conformance.games import PlannedGames, UnplannedGames
from advent.conformance.move_tests import FIRST_ROUND
from advent.conformance.moves import MoveTable
from advent.conformance.planning import PuzzlePlan
from advent.conformance.port import TrackedPort
from advent.conformance.reactions import Reactions
from advent.conformance.routing import Router
from advent.engine.cave_model import CaveModel
from advent.engine.search_model import ANSWERS
from advent.engine.treasure_hunt_model import TreasureHuntModel

MAX_COMMAND_COUNT = 1500  # in one game, apart from reactions


class CommandSelector:
    def __init__(self, model: CaveModel, port: TrackedPort, table: MoveTable, router: Router, rng: Random) -> None:
        self._model = model
        self._port = port
        self._table = table
        self._router = router
        self._rng = rng
        self._reactions = Reactions(model, port, table, router, rng)
        self.tests = DueTests(model, port, table, router, self._reactions, rng)
        self._unplanned_games = UnplannedGames(model, port, router, self.tests, rng)
        self._planned_games: PlannedGames | None = None

    def adopt_plan(self, plan: PuzzlePlan) -> None:
        """Make the later games follow `plan`, if it has any task."""
        model = self._model
        if not plan.tasks or not isinstance(model, TreasureHuntModel):
            return
        port = self._port
        follower = PlanFollower(model, plan, port, self._table, self._router, self._reactions, self.tests.moves)
        self._planned_games = PlannedGames(model, plan, follower, self._unplanned_games, port, self.tests, self._rng)
        self.tests.round_number = FIRST_ROUND  # the rooms behind the puzzles have had no test yet

    def iterate_commands(self) -> Iterator[str]:
        """Yield the commands of one game. The port must have played each before the next is taken."""
        self.tests.start_game()
        self._reactions.start_game()
        yield from self._port.iterate_opening_answers()
        games = self._planned_games or self._unplanned_games
        for command in islice(games.play_game(), MAX_COMMAND_COUNT):
            prior_state = self._port.state
            yield command
            if self._is_player_dead():
                yield self._rng.choice(ANSWERS)  # to the offer of another life
                return
            if not self._is_answer_planned():
                yield from self._reactions.react_to_turn(prior_state)
            if self._is_player_dead() or self._port.tracker.is_over:
                return

    def _is_player_dead(self) -> bool:
        state = self._port.state
        return self._model.has_died(state) or state.room not in self._table.cave.rooms

    def _is_answer_planned(self) -> bool:
        return self._planned_games is not None and self._planned_games.follower.is_answer_next
