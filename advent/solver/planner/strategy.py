"""The planner's schedule: discover, build a plan, shorten it, play it, and repeat with more effort."""

import gc
from collections.abc import Iterator
from itertools import count
from random import Random

from advent.engine.relaxation import Relaxation
from advent.engine.rules import Rules
from advent.solver.attempt import Attempt, link_commands
from advent.solver.explorer import extend_attempt
from advent.solver.opening import play_opening
from advent.solver.planner.discovery import Discovery
from advent.solver.planner.optimizer import Optimizer
from advent.solver.planner.realizer import Node, Realizer
from advent.solver.planner.scripts import ScriptWriter
from advent.solver.planner.simulator import Simulator, State

BATCH_SIZE = 100  # mutations between two yields
MAX_STALL_COUNT = 8  # batches
TEMPERATURES = 2.0, 0.2  # in turns, at the start and the end of annealing
LIGHT_BATCH_COUNT = 80
MAX_WIDTH = 2000
MAX_EFFORT = 32
EXTENSION_STEP_COUNT = 20_000  # at the lowest effort


class Planner:
    """Each generator yields often, so that the caller can stop it: an attempt, or None if there is nothing new."""

    def __init__(self, rules: Rules[State], relaxation: Relaxation[State], seed: int, may_choose_seed: bool) -> None:
        self._rules, self._simulator = rules, Simulator(rules, relaxation)
        self._seed, self._may_choose_seed = seed, may_choose_seed

    def search_games(self, search_seed: int) -> Iterator[Attempt | None]:
        rng, start = Random(search_seed), play_opening(self._rules, self._seed).state
        discovery = Discovery(self._simulator, self._simulator.relax_state(start))
        yield from discovery.explore_cave()
        best: Optimizer | None = None
        effort = 1
        for round_index in count():
            gc.collect()  # the last round's caches are cyclic, and large
            # A plan that has spoiled a puzzle is rarely repaired, so an incomplete one gives way to new ones.
            if not best or (best.best_plan.score < self._rules.max_score and round_index % 4):
                optimizer = Optimizer(self._simulator, discovery, start, rng.getrandbits(32))
                yield from self._build_plan(optimizer, MAX_STALL_COUNT * min(1 + round_index, 3))
                optimizer.graph.clear_results()
                if best and optimizer.best_plan.score <= best.best_plan.score:
                    continue
                best, effort = optimizer, 1
            yield from self._shorten_plan(best, effort)
            limited = best.limit_light(self._simulator.relaxation.get_light_left(start))
            for _ in range(LIGHT_BATCH_COUNT * (limited.best_plan.turn_count > best.best_plan.turn_count)):
                limited.shorten_plan(BATCH_SIZE, TEMPERATURES[1])
                yield None
            attempts = self._play_plan(limited, min(100 * effort, MAX_WIDTH), rng)
            yield from self._extend_attempts(attempts, EXTENSION_STEP_COUNT * effort, rng)
            best.graph.clear_results()
            effort = min(2 * effort, MAX_EFFORT)

    def _build_plan(self, optimizer: Optimizer, max_stall_count: int) -> Iterator[None]:
        stall_count = 0
        while stall_count < (3 if optimizer.is_complete() else max_stall_count):
            has_grown = optimizer.extend_plan(min(400, 6 * len(optimizer.repertoire.tasks)))
            stall_count = 0 if has_grown else stall_count + 1
            yield
        yield from optimizer.append_ending()

    def _shorten_plan(self, optimizer: Optimizer, effort: int) -> Iterator[None]:
        (high, low), batch_count = TEMPERATURES, effort * (1 + len(optimizer.best_plan.tasks) ** 2 // 40)
        for index in range(batch_count):
            optimizer.shorten_plan(BATCH_SIZE, high + (low - high) * index / batch_count)
            yield

    def _extend_attempts(self, attempts: Iterator[Attempt], step_count: int, rng: Random) -> Iterator[Attempt | None]:
        """Yield `attempts`, and then search on from the last one if the cave has rules.

        Discovery misses a rule that a change in another room enables.
        """
        last_attempt = None
        for attempt in attempts:
            last_attempt = attempt
            yield attempt
        if last_attempt and self._rules.cave.rules:
            yield from extend_attempt(self._rules.cave, last_attempt, step_count, rng.getrandbits(32))

    def _play_plan(self, optimizer: Optimizer, width: int, rng: Random) -> Iterator[Attempt]:
        writer, plan = ScriptWriter(optimizer.graph), optimizer.best_plan
        script, seeds = writer.write_script(plan.positions[0], tuple(plan.tasks)), [self._seed]
        if self._may_choose_seed:
            seeds += rng.choices(self._rules.rng_type.get_valid_states(), k=width)
        openings = ((seed, play_opening(self._rules, seed)) for seed in seeds)
        beam = [Node(script, state, seed, link_commands(commands)) for seed, (state, commands) in openings]
        return Realizer(self._simulator, writer, width).play_script(beam)
