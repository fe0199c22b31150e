"""Builds and shortens a plan by simulated annealing.

A plan is a list of tasks, of which those that fail are skipped. While it is being built, milestones are rewarded
too, so that a puzzle counts before its treasure is deposited. The ending is excluded: its points are a local optimum.
"""

from collections.abc import Callable, Sequence
from copy import copy
from math import inf
from random import Random

from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import Phase
from advent.model.travel import NOWHERE
from advent.search.planner.ending import find_ending
from advent.search.planner.executor import Navigator
from advent.search.planner.knowledge import CaveKnowledge
from advent.search.planner.library import TaskLibrary
from advent.search.planner.mutations import Mutator
from advent.search.planner.positions import Plan, PositionGraph
from advent.search.planner.scripts import TURNS_PER_POINT
from advent.search.planner.simulator import Simulator
from advent.search.planner.tasks import Task
from advent.search.shortening import shorten_sequence
from advent.search.work import Work, run_to_end

STEPS_PER_OPTIMIZER = 400  # of work, for building the library
STEPS_PER_CHANGE = 20  # of work, for drawing it and looking up the cached results
TURNS_PER_MILESTONE = 750
TURNS_PER_FINAL_POINT = 10_000  # shortening never gives up a point, because it would rarely win one back
FIRST_EVENT_TURN = 70  # until then, adversaries are unlikely to have spread through the cave
ALL_MILESTONES = -1  # as a bit set

# The evaluation of a plan ends after this many of its tasks have failed.
MAX_FAILURE_COUNT_WHILE_BUILDING = 6
MAX_FAILURE_COUNT = 2

# While a plan is being built
EXTENSION_PROBABILITY = 0.75  # of a change
EXTENSION_TOLERANCE = 1  # turns
BUILDING_TEMPERATURE = 2  # turns
KEPT_MILESTONE_PROBABILITY = 0.9  # after a stall
ENDING_TRIALS_PER_TASK = 10  # for an ending that is one of the library's tasks


class Optimizer:
    """Holds the current plan and the best one, both from the relaxed state `start`."""

    def __init__(self, simulator: Simulator, knowledge: CaveKnowledge, start: CaveState, seed: int) -> None:
        self._knowledge = knowledge
        self._meter = simulator.meter
        self._meter.step_count += STEPS_PER_OPTIMIZER
        self._rng = Random(seed)
        self.library = TaskLibrary(simulator.model, knowledge, start)
        self.graph = PositionGraph(simulator, Navigator(knowledge.moves.values()), self.library.find_milestones)
        self._mutator = Mutator(self.graph, self.library, self._rng)
        self._start = self.graph.get_position(start)
        self._is_building = True
        self._light_budget = inf
        self._rewarded_milestones = ALL_MILESTONES
        self._max_milestone_count = 0
        self.plan = self.best_plan = self.evaluate_tasks([])

    def evaluate_tasks(self, tasks: Sequence[Task]) -> Plan:
        """Return the plan of those `tasks` that succeed."""
        self._meter.step_count += STEPS_PER_CHANGE
        position = self._start
        positions = [position]
        successful_tasks = []
        turn_count = 0.0
        light_cost = milestones = failure_count = 0
        max_failure_count = MAX_FAILURE_COUNT_WHILE_BUILDING if self._is_building else MAX_FAILURE_COUNT
        for task in tasks:
            result = self.graph.get_result(position, task)
            if result is None or (self._is_building and result.position.phase is not Phase.MAIN):
                failure_count += 1
                if failure_count > max_failure_count:
                    break
                continue
            if task.event is not None:
                turn_count = max(turn_count, FIRST_EVENT_TURN)
            position = result.position
            turn_count += result.turn_count
            light_cost += result.light_cost
            milestones |= position.milestones
            successful_tasks.append(task)
            positions.append(position)
        turn_count += max(0, light_cost - self._light_budget)  # each turn without light counts twice
        return Plan(successful_tasks, positions, turn_count, light_cost, self.graph.get_score(position), milestones)

    def propose_tasks(self, tasks: Sequence[Task], tolerance: float = 0) -> None:
        """Make `tasks` the current plan, unless that adds more than `tolerance` to its cost."""
        plan = self.evaluate_tasks(tasks)
        if self._compute_cost(plan) <= self._compute_cost(self.plan) + tolerance:
            self.plan = plan
            self.best_plan = max(self.best_plan, plan, key=Plan.get_rank)

    def _compute_cost(self, plan: Plan) -> float:
        if not self._is_building:
            return plan.turn_count - TURNS_PER_FINAL_POINT * plan.score
        milestone_count = (plan.milestones & self._rewarded_milestones).bit_count()
        return plan.turn_count - TURNS_PER_POINT * plan.score - TURNS_PER_MILESTONE * milestone_count

    def _try_mutation(self, temperature: float) -> None:
        tolerance = self._rng.expovariate(1 / temperature)
        tasks = self._mutator.mutate_plan(self.plan, tolerance)
        if tasks is not None:
            self.propose_tasks(tasks, tolerance)

    # Building

    def extend_plan(self, change_count: int) -> Work[bool]:
        """Try changes that add to the plan. Return whether its score or its milestones have grown."""
        prior_score = self.best_plan.score
        prior_milestone_count = self._max_milestone_count
        for _ in range(change_count):
            if self._rng.random() < EXTENSION_PROBABILITY:
                self.propose_tasks(self._mutator.extend_plan(self.plan), EXTENSION_TOLERANCE)
            else:
                self._try_mutation(BUILDING_TEMPERATURE)
            yield from self._meter.report_work()
        self._max_milestone_count = max(prior_milestone_count, self.plan.milestones.bit_count())
        return self.best_plan.score > prior_score or self._max_milestone_count > prior_milestone_count

    def redraw_rewarded_milestones(self) -> None:
        """Stop rewarding a random few of the milestones, because one can exclude a score."""
        indexes = range(self.library.milestone_count)
        kept_indexes = [index for index in indexes if self._rng.random() < KEPT_MILESTONE_PROBABILITY]
        self._rewarded_milestones = sum(1 << index for index in kept_indexes)

    def has_all_treasures(self) -> bool:
        """Return whether the best plan deposits every treasure that discovery has been able to take."""
        return not self.library.list_treasure_goals(self.best_plan.positions[-1].state)

    def has_all_milestones(self) -> bool:
        """Return whether the plan has had each milestone that some task achieves."""
        return not self.library.list_milestone_goals(self.plan.milestones)

    def prune_plan(self, plan: Plan, get_rank: Callable[[Plan], tuple[float, ...]] = Plan.get_rank) -> Work[Plan]:
        """Return `plan` without each task whose removal does not lower its rank."""

        def can_remove(tasks: Sequence[Task], start: int, end: int) -> bool:
            shorter_plan = self.evaluate_tasks([*tasks[:start], *tasks[end:]])
            return get_rank(shorter_plan) >= get_rank(self.evaluate_tasks(tasks))

        tasks = run_to_end(shorten_sequence(plan.tasks, [1], can_remove))
        yield from self._meter.report_work()
        return self.evaluate_tasks(tasks)

    def append_recovery(self, plan: Plan) -> Plan:
        """Return `plan` with a task that restores each treasure which it uses up, where there is one."""
        start = plan.positions[0].state
        for item in self.library.model.treasures:
            for method in self.library.modifiers[item]:
                end = plan.positions[-1]
                if start.item_locations[item] == NOWHERE or end.state.item_locations[item] != NOWHERE:
                    break
                result = self.graph.get_result(end, method.task)
                if result and result.position.state.item_locations[item] != NOWHERE:
                    plan = self.evaluate_tasks([*plan.tasks, method.task])
        return plan

    def append_ending(self) -> Work:
        """End the building, and add the tasks that end the game."""
        # A task that has only earned a milestone may spoil the ending.
        self.plan = self.best_plan = yield from self.prune_plan(self.best_plan)
        self._is_building = False
        steps = find_ending(self.graph, self.plan.positions[-1], self._knowledge)
        self.propose_tasks([*self.plan.tasks, *(tasks[0] for tasks in steps)])
        for tasks in steps:
            self.library.alternatives |= dict.fromkeys(tasks, tasks)
        if not steps:  # one of the cave's own rules may end the game
            for _ in range(ENDING_TRIALS_PER_TASK * len(self.library.tasks)):
                self.propose_tasks(self._mutator.extend_plan(self.plan))
                yield from self._meter.report_work()

    # Shortening

    def shorten_plan(self, change_count: int, start_temperature: float, end_temperature: float) -> Work:
        """Try random changes. A temperature is the mean number of turns that a change may add."""
        for index in range(change_count):
            self._try_mutation(start_temperature + (end_temperature - start_temperature) * index / change_count)
            yield from self._meter.report_work()

    def darken_plan(self, change_count: int) -> Work:
        """Try switching the light source off in parts of the plan."""
        for _ in range(change_count):
            self.propose_tasks(self._mutator.darken_plan(self.plan))
            yield from self._meter.report_work()

    def limit_light(self, light_budget: float) -> Optimizer:
        """Return a copy whose plans pay for each turn of light beyond `light_budget`."""
        limited = copy(self)
        limited._light_budget = light_budget
        limited.plan = limited.best_plan = limited.evaluate_tasks(self.best_plan.tasks)
        return limited
