"""Finds the commands that can change the world, by running each through every result of its draws.

They run on a probe: a state that is rebuilt from the state key, so that nothing else can affect the result.
"""

from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import Any, Self, override

from advent.engine.rng import Rng
from advent.engine.rules import Rules
from advent.engine.state import GameState

MAX_BRANCH_COUNT = 64  # for one command; a cycle of forced rooms can draw without end

type Outcomes = frozenset[Hashable]  # state keys
type Runner = Callable[[Any, str], object]  # applies a command to a state


class BranchingRng(Rng):
    """Stands in for every generator. Bit n of `state` is whether uncertain draw n succeeds."""

    __slots__ = ("draw_count",)

    def __init__(self, state: int) -> None:
        super().__init__(state)
        self.draw_count = 0

    @override
    def draw_percent_chance(self, percent: int) -> bool:
        if not 0 < percent < 100:
            return percent > 0
        self.draw_count += 1
        return bool(self.state >> self.draw_count - 1 & 1)

    draw_strict_percent_chance = draw_percent_chance

    @override
    def draw_integer(self, limit: int) -> int:
        """Rules compare the result with a threshold, so the two extremes cover both branches."""
        return limit - 1 if limit > 1 and self.draw_percent_chance(50) else 0

    @override
    def discard_draw(self) -> None:
        pass

    def skip_draws(self, draw_count: int) -> Self:
        return self


def list_useful_commands(rules: Rules[Any], state: GameState) -> list[str]:
    """Return the first candidate for each set of outcomes, unless an idle turn has all of them."""
    probe = rules.create_probe(state)
    idle_outcomes = list_outcomes(rules, probe, lambda state, _: rules.pass_turn(state), "")
    commands: list[str] = []
    # A new first outcome proves a command distinct, so its other branches run only if a later command shares it.
    groups: dict[Hashable, list[Callable[[], Outcomes]]] = {}
    for command in dict.fromkeys(rules.list_candidate_commands(probe)):
        first_key, draw_count = _run_branch(rules, probe, rules.process_command, command, 0)
        is_idle = first_key in idle_outcomes
        if is_idle and not draw_count:
            continue
        get_outcomes = cache(partial(list_outcomes, rules, probe, rules.process_command, command))
        group = groups.setdefault(first_key, [])
        if not (is_idle and get_outcomes() <= idle_outcomes) and all(get_outcomes() != other() for other in group):
            group.append(get_outcomes)
            commands.append(command)
    return commands


def list_outcomes(rules: Rules[Any], probe: GameState, run: Runner, command: str) -> Outcomes:
    """Return the state keys that `run` can lead to. Branches with fewer successful draws are run first."""
    keys, branches = [], [0]
    for branch in branches:
        key, draw_count = _run_branch(rules, probe, run, command, branch)
        keys.append(key)
        if len(branches) < MAX_BRANCH_COUNT:
            branches += [branch | 1 << index for index in range(branch.bit_length(), draw_count)]
    return frozenset(keys)


def _run_branch(rules: Rules[Any], probe: GameState, run: Runner, command: str, branch: int) -> tuple[Hashable, int]:
    """Return the resulting state key and the number of uncertain draws."""
    state = probe.copy()
    state.rng = rng = BranchingRng(branch)
    run(state, command)
    return rules.get_state_key(state), rng.draw_count
