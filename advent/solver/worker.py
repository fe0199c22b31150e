"""What each of the solver's processes does. Its reports depend only on the problem and on its index."""

from collections.abc import Iterator
from itertools import islice

import attrs

from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.search.explorer.explorer import Explorer
from advent.search.history import Attempt, play_opening, start_new_game
from advent.search.work import reduce_garbage_collection
from advent.solver.problem import Problem
from advent.solver.solution import Solution, verify_commands
lazy from advent.search.planner.planner import Planner

WORKER_COUNT = 2  # whatever the number of cores, because the result depends on it
REPORT_INTERVAL = 5  # units of work
EXPLORATION_WORK = 30  # of the second worker: before it plans, and after each planned game that gains nothing
EXTENSION_WORK = 300  # from the end of a planned game


@attrs.frozen
class WorkerReport:
    worker_index: int
    work_count: int
    improvement: Solution | None = None  # a game that is better than this worker's earlier ones


def run_search(problem: Problem, worker_index: int) -> Iterator[WorkerReport]:
    """Yield a report for each better game and at intervals. The last one has the problem's work limit."""
    reduce_garbage_collection()
    work_limit = problem.get_work_limit()
    best = verify_commands(problem, problem.start_game().seed, ())
    for work_count, attempt in enumerate(islice(search_attempts(problem, worker_index), work_limit)):
        if attempt and (problem.goal is not None or attempt.score >= best.score):
            solution = verify_commands(problem, attempt.seed, attempt.commands)
            if solution.get_rank() > best.get_rank():
                best = solution
                yield WorkerReport(worker_index, work_count, solution)
        if work_count % REPORT_INTERVAL == 0:
            yield WorkerReport(worker_index, work_count)
    yield WorkerReport(worker_index, work_limit)


def search_attempts(problem: Problem, worker_index: int) -> Iterator[Attempt | None]:
    """Yield after each unit of work. The first worker plans if it can, and the second starts with the explorer."""
    model = problem.model
    seed = problem.start_game().seed
    search_seed = WORKER_COUNT * seed + worker_index
    explorations = Explorer(model, start_new_game(model.rules, seed), search_seed).search_games()
    if not isinstance(model, TreasureHuntModel) or (worker_index > 0 and problem.goal is not None):
        yield from explorations
        return
    if worker_index > 0:
        yield from islice(explorations, EXPLORATION_WORK)

    opening = play_opening(model.rules, seed)
    may_choose_seed = problem.is_shortest and problem.seed is None
    best_score = 0
    for attempt in Planner(model, opening.state).search_games(opening, search_seed, may_choose_seed):
        yield attempt
        if attempt is None or attempt.score >= model.rules.max_score:
            continue
        # Discovery misses a rule that needs two changes which it has made in different worlds.
        if problem.cave.rules:
            end = start_new_game(model.rules, attempt.seed).play_commands(model.rules, attempt.commands)
            yield from islice(Explorer(model, end, search_seed).search_games(), EXTENSION_WORK)
        # The explorer can take a risk that no plan does, such as a second move in the dark.
        if worker_index > 0 and attempt.score <= best_score:
            yield from islice(explorations, EXPLORATION_WORK)
        best_score = max(best_score, attempt.score)
