"""What has to be done once everything is found: the tasks that exist only in a later phase of the game."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations

from advent.engine.cave_model import Commands
from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import Phase
from advent.search.planner.executor import ANYWHERE
from advent.search.planner.knowledge import CaveKnowledge
from advent.search.planner.operators import KnownMove
from advent.search.planner.positions import Position, PositionGraph
from advent.search.planner.simulator import Simulator
from advent.search.planner.tasks import Send, Task, Wait

MAX_COUNTDOWN_FALL = 2  # in an ordinary turn
MAX_MOVED_ITEM_COUNT = 2  # in the final phase


def find_ending(graph: PositionGraph, position: Position, knowledge: CaveKnowledge) -> list[list[Task]]:
    """Return the steps that wait for each phase and play the last. Each is a list of alternatives, the best first."""
    steps: list[list[Task]] = []

    def add_step(tasks: Iterable[Task]) -> None:
        nonlocal position
        results = {task: result for task in tasks if (result := graph.get_result(position, task))}
        if results:
            ranked_tasks = sorted(results, key=lambda task: results[task].turn_count)
            steps.append(ranked_tasks)
            position = results[ranked_tasks[0]].position

    add_step(Wait(Phase.CLOSING, room=room) for room in knowledge.rooms)
    if not steps:
        return []
    add_step(_find_shortcuts(graph.simulator, position.state, knowledge.moves.values()))
    add_step(Wait(Phase.FINAL, room=room) for room in (ANYWHERE, *knowledge.rooms))
    final_commands = _find_final_commands(graph.simulator, position.state)
    if final_commands:
        steps.append([Send(final_commands)])
    return steps


def _find_shortcuts(simulator: Simulator, state: CaveState, moves: Iterable[KnownMove]) -> Iterator[Task]:
    """Yield the attempts to move that shorten the countdown by more than their turn."""
    model = simulator.model
    countdown = model.get_countdown(state)
    if countdown is None:
        return
    for move in moves:
        before = state.copy()
        model.teleport_player(before, move.source)
        new_countdown = model.get_countdown(simulator.run_commands(before, move.commands))
        if new_countdown is not None and countdown - new_countdown > MAX_COUNTDOWN_FALL:
            yield Send(move.commands, room=move.source)


def _find_final_commands(simulator: Simulator, start: CaveState) -> Commands:
    """Return the fewest commands that end the game with the best score, or none if no ending raises it.

    The search is breadth first, and expands only the states that have a new pair of facts.
    """
    rules = simulator.rules
    best_score = rules.compute_score(start)
    best_commands: Commands = ()
    frontier: deque[tuple[CaveState, Commands]] = deque([(start, ())])
    known_pairs: set[tuple[Hashable, Hashable]] = set()
    while frontier:
        state, history = frontier.popleft()
        for commands in _list_actions(simulator, state):
            after = simulator.run_commands(state, commands)
            if after.is_over and rules.compute_score(after) > best_score:
                best_score = rules.compute_score(after)
                best_commands = history + commands
            if after.is_over or rules.has_pending_question(after):
                continue
            locations = enumerate(after.item_locations)
            moved_items = [(item, location) for item, location in locations if location != start.item_locations[item]]
            pairs = set(combinations([None, after.room, *moved_items], 2))  # None pairs a fact with nothing
            if len(moved_items) <= MAX_MOVED_ITEM_COUNT and not pairs <= known_pairs:
                known_pairs |= pairs
                frontier.append((after, history + commands))
    return best_commands


def _list_actions(simulator: Simulator, state: CaveState) -> list[Commands]:
    model = simulator.model
    items = [*state.list_carried_items(), *model.list_room_items(state)]
    commands = [
        *model.list_moves(state.room),
        *model.list_item_actions(state, items),
        *model.list_intransitive_actions(),
    ]
    return [*((command,) for command in commands), *model.list_special_actions(state)]
