"""Shortens a game to the few commands that lead to one situation, by simulating the original."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from advent.conformance.moves import MoveTable
from advent.conformance.planning import RoomCommand, create_opening
from advent.editions.registry import get_rules, get_search_model
from advent.engine.branching import BranchingRng, iterate_branches
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.model.cave import Cave

PREFIX_STEP = 10  # actions
BRANCH_COUNT = 16  # the results of a move's first four draws

type Goal = Callable[[State, str], bool]  # takes the state before the last step, and that step's reply

type State = Any


class ScriptBuilder:
    def __init__(self, cave: Cave, table: MoveTable) -> None:
        self._cave, self._table, self._rules = cave, table, get_rules(cave)
        start, model = create_opening(self._rules).state, get_search_model(self._rules)
        self._start = (
            model.relax_state(start, BranchingRng())
            if isinstance(model, TreasureHuntModel)
            else model.create_probe(start)
        )
        self._known_actions: dict[tuple[RoomCommand, ...], None] = {(): None}

    def build_script(
        self, actions: Sequence[RoomCommand], ending: Sequence[RoomCommand], is_goal: Goal
    ) -> list[RoomCommand] | None:
        """Return steps that run as few of `actions` as `is_goal` needs and then `ending`, with the moves between.

        A script has a move that can lead astray only if no script without one is found.
        """
        scripts = (self._select_actions(actions, ending, is_goal, allows_chance) for allows_chance in (False, True))
        return next(filter(None, scripts), None)

    def _select_actions(
        self, actions: Sequence[RoomCommand], ending: Sequence[RoomCommand], is_goal: Goal, allows_chance: bool
    ) -> list[RoomCommand] | None:
        def simulate(selection: Sequence[RoomCommand]) -> list[RoomCommand] | None:
            return self._simulate_steps([*selection, *ending], is_goal, allows_chance)

        prefixes = (actions[:count] for count in (*range(PREFIX_STEP, len(actions), PREFIX_STEP), len(actions)))
        for selection in chain(sorted(self._known_actions, key=len), prefixes):
            if script := simulate(selection):
                break
        else:
            return None
        actions = selection
        size = len(actions)
        while size := size // 2 + (size > 2 and size % 2):
            for start in reversed(range(0, len(actions), size)):
                if shorter := simulate(selection := (*actions[:start], *actions[start + size :])):
                    actions, script = list(selection), shorter
        self._known_actions[tuple(actions)] = None
        return script

    def _simulate_steps(
        self, steps: Sequence[RoomCommand], is_goal: Goal, allows_chance: bool
    ) -> list[RoomCommand] | None:
        state, script = self._start, []
        for index, step in enumerate(steps):
            if (path := self._find_path(state, step.room, allows_chance)) is None:
                if index < len(steps) - 1:
                    continue
                return None
            for word, destination in path:
                script.append(RoomCommand(state.room, word))
                arrivals = (after for after, _ in self._run_branches(state, word) if after.room == destination)
                if (state := next(arrivals, None)) is None or state.is_over:
                    return None
            script.append(step)
            results = self._run_branches(state, step.command)
            if index == len(steps) - 1:
                return script if any(is_goal(state, reply) for _, reply in results) else None
            state, _ = next(results)
        return None

    def _run_branches(self, state: State, command: str) -> Iterator[tuple[State, str]]:
        branches = iterate_branches(state, lambda state: self._rules.process_command(state, command))
        return ((branch.state, branch.reply) for branch in islice(branches, BRANCH_COUNT))

    def _find_path(self, state: State, target: int, allows_chance: bool) -> list[tuple[str, int]] | None:
        """Return each word with its destination."""
        situation, has_light = self._table.get_situation(state), self._table.has_light(state)
        room, path = state.room, []
        while room != target:
            if not (route := self._table.get_routes(room, situation, has_light).get(target)):
                return None
            move = self._table.get_links(room, situation)[route.first_room][-1]
            if move.is_random and not allows_chance and move.outcomes.keys() != {room, route.first_room}:
                return None
            path.append((move.words[0], room := route.first_room))
        return path
