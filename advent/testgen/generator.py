"""Runs the solver and the coverage search, each for a fixed amount of work. Only this module reads the clock."""

import time
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from random import Random

import attrs

from advent.editions.registry import get_rules, get_search_model
from advent.model.cave import Cave
from advent.solver.problem import DEFAULT_SEED, Problem
from advent.solver.search import SolutionSearch
from advent.testgen.chaining import TargetChainer
from advent.testgen.game_tree import CoverageGame, GameTree
from advent.testgen.selection import Suite, select_suite
from advent.testgen.target_search import TargetSearch
from advent.testgen.targets import list_search_targets

DEFAULT_TIME_LIMIT = 110  # in seconds; with start-up and writing, the command ends within two minutes

# In units of work.
INITIAL_WORK = 300
SOLVER_WORK_PER_ROOM = 200
MAX_SOLVER_WORK = 4000
COVERAGE_WORK_PER_ROOM_PAIR = 0.14  # the search visits pairs of features
MIN_COVERAGE_WORK = 2000
MAX_COVERAGE_WORK = 6000


@attrs.frozen
class WorkLimits:
    """The units of work of each phase."""

    initial: int  # of the coverage search before the solver, so that a run that is cut short there has a suite
    solver: int
    coverage: int


def compute_work_limits(cave: Cave, time_limit: float) -> WorkLimits:
    """Return the limits for the size of `cave`. A `time_limit` above the default raises them in proportion."""
    scale = max(time_limit / DEFAULT_TIME_LIMIT, 1)
    room_count = len(cave.rooms)
    solver_work = min(SOLVER_WORK_PER_ROOM * room_count, MAX_SOLVER_WORK)
    coverage_work = round(COVERAGE_WORK_PER_ROOM_PAIR * room_count**2)
    coverage_work = min(max(coverage_work, MIN_COVERAGE_WORK), MAX_COVERAGE_WORK)
    return WorkLimits(INITIAL_WORK, round(scale * solver_work), round(scale * coverage_work))


class SuiteGenerator:
    """Searches for the games of one suite.

    `select_suite` returns the best suite so far, also after an exception has ended `run`.
    """

    def __init__(self, cave: Cave, work_limits: WorkLimits, time_limit: float = DEFAULT_TIME_LIMIT) -> None:
        self._cave = cave
        self._work_limits = work_limits
        self._time_limit = time_limit
        self._rng = Random(0)
        self._tree = GameTree(cave, DEFAULT_SEED)
        self._targets = list_search_targets(cave)
        self._search = TargetSearch(self._tree, self._targets, self._rng)
        self._base_game = self._tree.root  # its last node; the coverage search starts from each of its turns
        self._games = [self._base_game.create_game()]
        self._won_game: CoverageGame | None = None
        self.is_timed_out = False  # so another run may give another suite

    def run(self) -> Generator[str]:
        """Search until the work is done or the time is up, and yield a status often.

        Raise AdventError if a solver process fails. Closing the generator ends those processes.
        """
        deadline = time.monotonic() + self._time_limit
        with closing(self._run_phases()) as statuses:
            for status in statuses:
                if time.monotonic() >= deadline:
                    self.is_timed_out = True
                    return
                yield status

    def select_suite(self) -> Suite:
        """Choose among the games so far. A target that has been found but not chained gets a game of its own."""
        chained_targets = {*game.first_turns for game in self._games}
        nodes = [node for target, node in self._search.earliest_nodes.items() if target not in chained_targets]
        own_games = [node.create_game() for node in dict.fromkeys(nodes)]
        return select_suite(self._won_game, self._games + own_games, self._targets)

    def _run_phases(self) -> Generator[str]:
        if get_search_model(get_rules(self._cave)).can_be_won():
            yield from self._cover_targets(self._work_limits.initial)
            yield from self._run_solver()
        yield from self._cover_targets(self._work_limits.coverage)

    def _run_solver(self) -> Generator[str]:
        """Make the solver's best game the base game. Its own time limit ends later than that of `run`."""
        problem = Problem(self._cave, DEFAULT_SEED, time_limit=self._time_limit, work_limit=self._work_limits.solver)
        solver = SolutionSearch(problem)
        try:
            with closing(solver.run()) as polls:
                for _ in polls:
                    yield f"searching for a win; the best score is {solver.best.score}"
        finally:
            self.is_timed_out |= solver.is_timed_out
            self._base_game = self._tree.play_game(solver.best.commands)
            self._games.append(self._base_game.create_game())
            if solver.best.is_solved:
                self._won_game = self._games[-1]

    def _cover_targets(self, work_limit: int) -> Generator[str]:
        """Search for targets for `work_limit` units, and then chain them. That needs no limit, since they are few."""
        for _ in islice(self._search.search_from(self._base_game.list_path()), work_limit):
            yield f"{len(self._search.earliest_nodes)} of {len(self._targets)} targets covered"
        chainer = TargetChainer(self._tree, self._search.earliest_nodes)
        for game in chainer.build_games(self._won_game):
            if game:
                self._games.append(game)
            yield f"joining {len(self._search.earliest_nodes)} covered targets into games"
