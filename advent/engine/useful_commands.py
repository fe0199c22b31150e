"""Finds the commands that can change the world, by running each through every result of its draws.

They run on a probe: a state that is rebuilt from the state key, so that nothing else can affect the result.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import islice

from advent.engine.branching import iterate_branches
from advent.engine.search_model import SearchModel
from advent.engine.state import GameState

MAX_BRANCH_COUNT = 64  # for one command; a cycle of forced rooms can draw without end


class Outcomes:
    """The state keys that a turn can lead to. Only the first is computed at once, because most turns need no more."""

    def __init__(self, model: SearchModel, probe: GameState, play_turn: Callable[[GameState], str]) -> None:
        self._get_state_key = model.rules.get_state_key
        self._branches = iterate_branches(probe, play_turn)
        self.first_key = self._get_state_key(next(self._branches).state)

    @classmethod
    def from_command(cls, model: SearchModel, probe: GameState, command: str) -> Outcomes:
        return cls(model, probe, lambda state: model.rules.process_command(state, command))

    @classmethod
    def from_idle_turn(cls, model: SearchModel, probe: GameState) -> Outcomes:
        def pass_turn(state: GameState) -> str:
            model.pass_turn(state)
            return ""

        return cls(model, probe, pass_turn)

    @cached_property
    def keys(self) -> frozenset[Hashable]:
        later_branches = islice(self._branches, MAX_BRANCH_COUNT - 1)
        return frozenset({self.first_key, *(self._get_state_key(branch.state) for branch in later_branches)})


def list_useful_commands(model: SearchModel, state: GameState) -> list[str]:
    """Return the first candidate for each set of outcomes, unless an idle turn has all of them."""
    probe = model.create_probe(state)
    idle_keys = Outcomes.from_idle_turn(model, probe).keys
    commands = []
    outcomes_by_first_key: defaultdict[Hashable, list[Outcomes]] = defaultdict(list)
    for command in dict.fromkeys(model.list_candidate_commands(probe)):
        outcomes = Outcomes.from_command(model, probe, command)
        if outcomes.first_key in idle_keys and outcomes.keys <= idle_keys:
            continue
        similar_outcomes = outcomes_by_first_key[outcomes.first_key]
        if all(outcomes.keys != other.keys for other in similar_outcomes):
            similar_outcomes.append(outcomes)
            commands.append(command)
    return commands
