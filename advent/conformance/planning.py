"""Asks the planner for tasks that solve the cave's puzzles."""

from collections.abc import Iterator, Sequence
from random import Random

import attrs

from advent.editions.registry import get_rules, get_search_model
from advent.engine.rules import Rules
from advent.engine.state import GameState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.model.cave import Cave
from advent.search.history import Opening, play_opening
from advent.search.planner.operators import KnownMove
from advent.search.planner.planner import Planner
from advent.search.planner.positions import Plan
from advent.search.planner.tasks import Task
from advent.search.work import reduce_garbage_collection, run_to_end

SEED = 1
# The planner can choose its draws, so it prices random moves too low for a game that cannot.
RANDOM_MOVE_PENALTY = 14


@attrs.frozen
class PuzzlePlan:
    tasks: Sequence[Task] = ()
    moves: Sequence[KnownMove] = ()
    winning_tasks: Sequence[Task] = ()  # of a whole game; empty unless one of the cave's own rules can end it


@attrs.frozen
class RoomCommand:
    room: int  # in which `command` is typed
    command: str


def create_opening[S: GameState](rules: Rules[S]) -> Opening[S]:
    """Return a new game whose player has read the instructions, which gives three times the light."""
    return play_opening(rules, SEED, last_answer="yes")


def run_planner(cave: Cave) -> Iterator[PuzzlePlan]:
    """Yield the plan for `cave`. This runs in a worker process."""
    reduce_garbage_collection()
    yield plan_puzzles(cave)


def plan_puzzles(cave: Cave) -> PuzzlePlan:
    """Return tasks that solve as many puzzles as the planner can, or none if `cave` is no treasure hunt."""
    model = get_search_model(get_rules(cave))
    if not isinstance(model, TreasureHuntModel):
        return PuzzlePlan()
    opening = create_opening(model.rules)
    planner = Planner(model, opening.state)
    optimizer = run_to_end(planner.build_plan(opening, Random(SEED)))
    plan = run_to_end(optimizer.prune_plan(optimizer.plan, _rank_by_milestones))
    winning_tasks = []
    if any(rule.actions.ends_game for rule in cave.rules):
        run_to_end(optimizer.append_ending())
        winning_tasks = _list_deterministic_tasks(optimizer.best_plan)
    moves = [_penalize_chance(move) for move in planner.knowledge.moves.values()]
    return PuzzlePlan(_list_deterministic_tasks(plan), moves, winning_tasks)


def _list_deterministic_tasks(plan: Plan) -> list[Task]:
    return [task for task in plan.tasks if task.event is None]


def _rank_by_milestones(plan: Plan) -> tuple[float, ...]:
    return plan.milestones.bit_count(), *plan.get_rank()


def _penalize_chance(move: KnownMove) -> KnownMove:
    extra_turns = move.cost - len(move.commands)
    return attrs.evolve(move, cost=move.cost + RANDOM_MOVE_PENALTY * extra_turns)
