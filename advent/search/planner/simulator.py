"""Runs commands in the relaxed game, where the planner chooses the result of each draw."""

from collections.abc import Hashable
from functools import lru_cache

from advent.engine.branching import BranchingRng
from advent.engine.cave_model import Commands
from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.search.work import WorkMeter

STEPS_PER_TRIAL = 1  # of work, for the copy and the comparison

type Event = int | None  # the index of one of the model's chance events


class Simulator:
    def __init__(self, model: TreasureHuntModel) -> None:
        self.model = model
        self.rules = model.rules
        # A hazard is a draw that passes. Every draw does unless a branch says otherwise, so no plan relies on luck.
        self.rng = BranchingRng(min_passing_percent=1)
        self.meter = WorkMeter()
        self._get_prior_score = lru_cache(maxsize=1)(self.rules.compute_score)  # many commands are tried on one state

    def relax_state(self, state: CaveState) -> CaveState:
        return self.model.relax_state(state, self.rng)

    def run_commands(self, state: CaveState, commands: Commands, event: Event = None) -> CaveState:
        """Return a copy of `state` after `event`, if there is one, and then `commands`."""
        state = state.copy()
        self.rng.start_branch()
        if event is not None:
            self.model.chance_events[event](state)
        self.send_commands(state, commands)
        return state if event is None else self.relax_state(state)

    def send_commands(self, state: CaveState, commands: Commands) -> str:
        """Apply `commands` to `state` itself, and return the last reply."""
        self.meter.step_count += STEPS_PER_TRIAL + len(commands)
        reply = ""
        for command in commands:
            reply = self.rules.process_command(state, self.model.resolve_command(state, command))
        return reply

    def get_key(self, state: CaveState) -> Hashable:
        """Return a value that is equal for states in which every task has the same result."""
        return self.rules.get_state_key(state), self.model.get_countdown(state)

    def is_fatal(self, before: CaveState, after: CaveState) -> bool:
        """Return whether a plan must not lead from `before` to `after`: to a question, or to an end without gain."""
        if not after.is_over:
            return self.rules.has_pending_question(after)
        return self.model.has_died(after) or not self.has_scored(before, after)

    def has_scored(self, before: CaveState, after: CaveState) -> bool:
        """Return whether `after` has a higher score. `before` must not have been modified since an earlier call."""
        return self.rules.compute_score(after) > self._get_prior_score(before)
