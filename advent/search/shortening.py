"""Removes the parts of a game or a plan that its result does not need."""

from collections.abc import Callable, Iterable, Sequence

import attrs

from advent.engine.cave_model import Commands
from advent.engine.rules import Rules
from advent.engine.state import GameState
from advent.search.work import Work

MAX_LOOP_LENGTH = 24
PASS_COUNT = 2  # removing a DROP can make an earlier TAKE removable

type GoalTest = Callable[[GameState, str], bool]  # takes a state, and the reply that led to it


def shorten_sequence[T](
    items: Iterable[T], run_lengths: Sequence[int], can_remove: Callable[[Sequence[T], int, int], bool]
) -> Work[list[T]]:
    """Return `items` without each run that `can_remove` accepts. Runs start at each index in turn.

    `run_lengths` are tried in order. `can_remove` takes the remaining items, and the start and end of a run.
    """
    remaining = list(items)
    start = 0
    while start < len(remaining):
        for end in (start + length for length in run_lengths):
            if end <= len(remaining) and can_remove(remaining, start, end):
                del remaining[start:end]
                break
        else:
            start += 1
        yield
    return remaining


def shorten_commands(
    rules: Rules[GameState], start: GameState, commands: Commands, is_goal: GoalTest
) -> Work[Commands]:
    """Return `commands`, which lead from `start` to a goal, without the loops that the goal does not need."""
    state = start.copy()
    route = []
    for command in commands:
        rules.process_command(state, command)
        route.append(_RouteEntry(command, state.room))
    for _ in range(PASS_COUNT):
        loop_test = _LoopTest(rules, start, is_goal)
        route = yield from shorten_sequence(route, range(MAX_LOOP_LENGTH, 0, -1), loop_test.can_remove)
    return tuple(entry.command for entry in route)


@attrs.frozen
class _RouteEntry:
    command: str
    room: int  # to which it leads


class _LoopTest:
    """Decides whether a run of commands can be removed. It keeps the state at the run's start, which only advances."""

    def __init__(self, rules: Rules[GameState], start: GameState, is_goal: GoalTest) -> None:
        self._rules = rules
        self._is_goal = is_goal
        self._state = start.copy()
        self._played_count = 0

    def can_remove(self, route: Sequence[_RouteEntry], start: int, end: int) -> bool:
        """Return whether the run ends in the room where it began, and the rest then still reaches the goal."""
        for entry in route[self._played_count : start]:
            self._rules.process_command(self._state, entry.command)
        self._played_count = start
        is_loop = route[end - 1].room == self._state.room
        return is_loop and end < len(route) and self._reaches_goal(route[end:])

    def _reaches_goal(self, route: Sequence[_RouteEntry]) -> bool:
        state = self._state.copy()
        reply = ""
        for entry in route:
            if state.is_over:
                return False
            reply = self._rules.process_command(state, entry.command)
            if state.room != entry.room:
                return False
        return self._is_goal(state, reply)
