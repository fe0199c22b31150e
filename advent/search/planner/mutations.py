"""Random changes to a plan."""

from collections.abc import Callable
from itertools import accumulate
from random import Random

import attrs

from advent.engine.lazy_table import LazyTable
from advent.search.planner.executor import ANYWHERE
from advent.search.planner.library import TaskLibrary
from advent.search.planner.positions import Plan, Position, PositionGraph
from advent.search.planner.preconditions import PreconditionSampler
from advent.search.planner.tasks import Drop, Go, Send, Take, Task

MAX_DRAW_COUNT = 30  # of changes, for one that the map does not rule out
UNKNOWN_DISTANCE = 99
DISTANCE_SLACK = 1  # turns; it lets a change add one task that needs no walk
MEAN_EXTRA_SEGMENT_LENGTHS = 0.33, 2, 8.3  # each change draws one
FURTHER_CHANGE_PROBABILITY = 0.35
REVERSAL_PROBABILITY = 0.2  # for a segment that is moved
LIT_APPROACH_PROBABILITY = 0.5  # for a segment that is darkened

# How often each mutation is drawn
MOVE_WEIGHT = 55
REVERSAL_WEIGHT = 7
SWAP_WEIGHT = 8
DELETION_WEIGHT = 12
REPLACEMENT_WEIGHT = 5
INSERTION_WEIGHT = 12

# The probabilities of the options of an insertion.
APPEND_PROBABILITY = 0.4
GOAL_PROBABILITY = 0.7  # that the task achieves something which the plan lacks
DROP_PROBABILITY = 0.15
DEPOSIT_PROBABILITY = 0.1
PREPARATION_PROBABILITY = 0.3  # for a task without a goal
RETAKE_PROBABILITY = 0.5  # of taking back the treasures that were used as tools
PRIOR_DROP_PROBABILITY = 0.3  # of dropping something first
POSTPONEMENT_PROBABILITY = 0.5  # in a plan that has started the countdown
UNLOAD_PROBABILITY = 0.2  # of leaving the load behind for the task
RELOAD_PROBABILITY = 0.5  # for each item of that load
SPREAD_PROBABILITIES = 0, 0, 0.4  # each insertion draws one, with which each preparation moves to an earlier index
MEAN_SPREAD = 6.7  # tasks
NEAREST_UNLOAD_COUNT = 3


@attrs.define(eq=False)  # never modified, but a frozen class is slower to instantiate
class Visit:
    task: Task
    room: int  # where `task` is expected to end, or ANYWHERE


type Mutation = Callable[[Plan, list[Visit], slice], None]  # changes the list at a segment


class Mutator:
    """Draws changed lists of tasks, and leaves their evaluation to the optimizer."""

    def __init__(self, graph: PositionGraph, library: TaskLibrary, rng: Random) -> None:
        self._graph = graph
        self._library = library
        self._model = library.model
        self._rng = rng
        self._distances = LazyTable(self._measure_distances)  # by destination, then source
        weights: dict[Mutation, int] = {
            self._move_segment: MOVE_WEIGHT,
            self._reverse_segment: REVERSAL_WEIGHT,
            self._swap_tasks: SWAP_WEIGHT,
            self._delete_task: DELETION_WEIGHT,
            self._replace_task: REPLACEMENT_WEIGHT,
            self._insert_random_task: INSERTION_WEIGHT,
        }
        self._mutations = list(weights)
        self._cumulative_weights = list(accumulate(weights.values()))
        self._visited_plan: Plan | None = None
        self._visits: list[Visit] = []  # of that plan
        self._visit_distance = 0.0

    def mutate_plan(self, plan: Plan, tolerance: float) -> list[Task] | None:
        """Return the tasks after a random change, which by the map alone adds at most `tolerance` turns, or None."""
        visits = self._get_visits(plan)
        max_distance = self._visit_distance + tolerance + DISTANCE_SLACK
        for _ in range(MAX_DRAW_COUNT if visits else 0):
            changed = visits.copy()
            self._apply_mutation(plan, changed)
            while changed and self._rng.random() < FURTHER_CHANGE_PROBABILITY:
                self._apply_mutation(plan, changed)
            if changed != visits and self._estimate_distance(plan, changed) <= max_distance:
                return [visit.task for visit in changed]
        return None

    def extend_plan(self, plan: Plan) -> list[Task]:
        """Return the tasks with one more that may achieve something new, and with what that one needs."""
        rng = self._rng
        library = self._library
        visits = self._get_visits(plan).copy()
        index = len(visits) if rng.random() < APPEND_PROBABILITY else rng.randint(0, len(visits))
        position = plan.positions[index]
        sampler = PreconditionSampler(self._graph, library, position, rng)
        goals = library.list_milestone_goals(plan.milestones) + library.list_treasure_goals(plan.positions[-1].state)
        if goals and rng.random() < GOAL_PROBABILITY:
            method = rng.choice(rng.choice(goals))
        else:
            method = sampler.draw_method(self._draw_task(position))
        preparations = sampler.draw_preparations(method)

        full_deposit = library.deposits[0]
        if self._takes_treasure(method.task):
            visits.insert(rng.choice([index, len(visits)]), _predict_visit(full_deposit, position))
        if rng.random() < RETAKE_PROBABILITY:
            retakes = dict.fromkeys(filter(self._takes_treasure, preparations))
            visits[index:index] = [_predict_visit(task, position) for task in retakes]
        if rng.random() < PRIOR_DROP_PROBABILITY:
            preparations.insert(0, rng.choice([*self._list_drops(position), full_deposit]))
        self._insert_task(visits, index, position, method.task, preparations)
        if self._model.get_countdown(plan.positions[-1].state) is not None and rng.random() < POSTPONEMENT_PROBABILITY:
            self._postpone_treasure(visits)
        return [visit.task for visit in visits]

    def darken_plan(self, plan: Plan) -> list[Task]:
        """Return the tasks with the light source off for a random segment, perhaps only from its first room on."""
        visits = self._get_visits(plan)
        segment = self._draw_segment(visits)
        switch_off: list[Task] = [Send((self._model.light_off_command,))]
        if self._rng.random() < LIT_APPROACH_PROBABILITY:
            switch_off.insert(0, Go(room=visits[segment.start].room))
        switch_on = Send((self._model.light_on_command,))
        tasks = plan.tasks.copy()
        tasks[segment] = [*switch_off, *tasks[segment], switch_on]
        return tasks

    def _get_visits(self, plan: Plan) -> list[Visit]:
        """Return the visits of `plan`, which must not be modified. Most calls are for the plan of the last."""
        if plan is not self._visited_plan:
            self._visited_plan = plan
            self._visits = []
            for task, end in zip(plan.tasks, plan.positions[1:], strict=True):
                is_located = task.room != ANYWHERE or isinstance(task, Take)
                self._visits.append(Visit(task, end.state.room if is_located else ANYWHERE))
            self._visit_distance = self._estimate_distance(plan, self._visits)
        return self._visits

    def _measure_distances(self, destination: int) -> dict[int, float]:
        return {source: path.cost for source, path in self._graph.navigator.get_paths(destination).items()}

    def _estimate_distance(self, plan: Plan, visits: list[Visit]) -> float:
        """Return the turns that `visits` take if every known move is open."""
        distances = self._distances
        room = plan.positions[0].state.room
        total = float(len(visits))
        for visit in visits:
            if visit.room != ANYWHERE:
                total += distances[visit.room].get(room, UNKNOWN_DISTANCE)
                room = visit.room
        return total

    # The mutations

    def _apply_mutation(self, plan: Plan, visits: list[Visit]) -> None:
        (mutation,) = self._rng.choices(self._mutations, cum_weights=self._cumulative_weights)
        mutation(plan, visits, self._draw_segment(visits))

    def _draw_segment(self, visits: list[Visit]) -> slice:
        rng = self._rng
        start = rng.randrange(len(visits))
        length = 1 + int(rng.expovariate(1 / rng.choice(MEAN_EXTRA_SEGMENT_LENGTHS)))
        return slice(start, start + length)

    def _move_segment(self, plan: Plan, visits: list[Visit], segment: slice) -> None:
        moved = visits[segment]
        if self._rng.random() < REVERSAL_PROBABILITY:
            moved.reverse()
        del visits[segment]
        index = self._rng.randint(0, len(visits))
        visits[index:index] = moved

    def _reverse_segment(self, plan: Plan, visits: list[Visit], segment: slice) -> None:
        visits[segment] = reversed(visits[segment])

    def _swap_tasks(self, plan: Plan, visits: list[Visit], segment: slice) -> None:
        other = self._rng.randrange(len(visits))
        visits[segment.start], visits[other] = visits[other], visits[segment.start]

    def _delete_task(self, plan: Plan, visits: list[Visit], segment: slice) -> None:
        del visits[segment.start]

    def _replace_task(self, plan: Plan, visits: list[Visit], segment: slice) -> None:
        """Replace a task with another that has the same effect."""
        visit = visits[segment.start]
        task = self._rng.choice(self._library.alternatives.get(visit.task, [visit.task]))
        visits[segment.start] = Visit(task, visit.room if task.room == ANYWHERE else task.room)

    def _insert_random_task(self, plan: Plan, visits: list[Visit], segment: slice) -> None:
        position = plan.positions[min(segment.start, len(plan.tasks))]
        task = self._draw_task(position)
        preparations = []
        if self._rng.random() < PREPARATION_PROBABILITY:
            sampler = PreconditionSampler(self._graph, self._library, position, self._rng)
            preparations = sampler.draw_preparations(sampler.draw_method(task))
        self._insert_task(visits, segment.start, position, task, preparations)

    # Insertion

    def _takes_treasure(self, task: Task) -> bool:
        return isinstance(task, Take) and task.item in self._model.treasures

    def _list_drops(self, position: Position) -> list[Drop]:
        return [Drop(item) for item in position.state.list_carried_items() if item in self._model.nouns]

    def _draw_task(self, position: Position) -> Task:
        rng = self._rng
        if rng.random() < DROP_PROBABILITY and (drops := self._list_drops(position)):
            return rng.choice(drops)
        return rng.choice(self._library.deposits if rng.random() < DEPOSIT_PROBABILITY else self._library.tasks)

    def _insert_task(
        self, visits: list[Visit], index: int, position: Position, task: Task, preparations: list[Task]
    ) -> None:
        """Insert `task` at `index` of `visits`, and `preparations` there or earlier."""
        rng = self._rng
        visit = _predict_visit(task, position)
        if self._library.unloads and rng.random() < UNLOAD_PROBABILITY:
            visits[index:index] = self._surround_with_unload(visit, position)
        else:
            visits.insert(index, visit)
        spread_probability = rng.choice(SPREAD_PROBABILITIES)
        for preparation in reversed(preparations):
            if rng.random() < spread_probability:
                index = max(0, index - int(rng.expovariate(1 / MEAN_SPREAD)))
            visits.insert(index, _predict_visit(preparation, position))

    def _postpone_treasure(self, visits: list[Visit]) -> None:
        """Move the taking of a random treasure to the end, because the last that is seen starts the countdown."""
        indexes = [index for index, visit in enumerate(visits) if self._takes_treasure(visit.task)]
        if indexes:
            deposit = self._library.deposits[0]
            visits += [visits.pop(self._rng.choice(indexes)), Visit(deposit, deposit.room)]

    def _surround_with_unload(self, visit: Visit, position: Position) -> list[Visit]:
        """Return visits that leave the load in a narrow room near `visit`, and afterwards take some of it again."""
        distances = self._distances[visit.room]
        unloads = sorted(self._library.unloads, key=lambda task: distances.get(task.room, UNKNOWN_DISTANCE))
        unload = self._rng.choice(unloads[:NEAREST_UNLOAD_COUNT])
        visits = [Visit(unload, unload.room), visit]
        for drop in self._list_drops(position):
            if drop.item == self._model.light_source or self._rng.random() < RELOAD_PROBABILITY:
                visits.append(Visit(Take(drop.item), unload.room))
        return visits


def _predict_visit(task: Task, position: Position) -> Visit:
    if isinstance(task, Take):
        return Visit(task, max(position.state.item_locations[task.item], ANYWHERE))
    return Visit(task, task.room)
