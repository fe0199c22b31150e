"""Shortens a game to the few commands that lead to one situation, by simulating the original."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from advent.conformance.moves import MoveTable
from advent.conformance.planning import Step, create_opening, create_simulator
from advent.editions.registry import get_rules
from advent.engine.useful_commands import BranchingRng
from advent.model.cave import Cave
from advent.solver.planner.simulator import State

PREFIX_STEP = 10  # actions
BRANCH_COUNT = 16  # the results of a move's first four draws

type Goal = Callable[[State, str], bool]  # takes the state before the last step, and that step's reply


class ScriptBuilder:
    def __init__(self, cave: Cave, table: MoveTable) -> None:
        self._cave, self._table, self._rules = cave, table, get_rules(cave)
        start, simulator = create_opening(self._rules).state, create_simulator(cave)
        self._start = simulator.relax_state(start) if simulator else self._rules.create_probe(start)
        self._known_actions: dict[tuple[Step, ...], None] = {(): None}

    def build_script(self, actions: Sequence[Step], ending: Sequence[Step], is_goal: Goal) -> list[Step] | None:
        """Return steps that run as few of `actions` as `is_goal` needs and then `ending`, with the moves between.

        A script has a move that can lead astray only if no script without one is found.
        """
        scripts = (self._select_actions(actions, ending, is_goal, allows_chance) for allows_chance in (False, True))
        return next(filter(None, scripts), None)

    def _select_actions(
        self, actions: Sequence[Step], ending: Sequence[Step], is_goal: Goal, allows_chance: bool
    ) -> list[Step] | None:
        def simulate(selection: Sequence[Step]) -> list[Step] | None:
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

    def _simulate_steps(self, steps: Sequence[Step], is_goal: Goal, allows_chance: bool) -> list[Step] | None:
        state, script = self._start, []
        for index, step in enumerate(steps):
            if (path := self._find_path(state, step.room, allows_chance)) is None:
                if index < len(steps) - 1:
                    continue
                return None
            for word, destination in path:
                script.append(Step(state.room, word))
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
        for branch in range(BRANCH_COUNT):
            after = state.copy()
            after.rng = rng = BranchingRng(branch)
            yield after, self._rules.process_command(after, command)
            if not rng.draw_count:
                return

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
