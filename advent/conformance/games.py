"""The course of one game, with a plan or without one.

A planned game runs every due test that it can reach between two tasks. So a row is tested both before and after
each puzzle that it depends on.
"""

from collections.abc import Iterator
from random import Random

import attrs

from advent.conformance.due_tests import DueTests
from advent.conformance.following import PlanFollower
from advent.conformance.planning import PuzzlePlan
from advent.conformance.port import TrackedPort
from advent.conformance.routing import Router
from advent.conformance.verb_tests import ItemActionSelector
from advent.engine.cave_model import CaveModel
from advent.engine.treasure_hunt_model import INTACT, Phase, TreasureHuntModel
from advent.model.travel import NOWHERE, Carrying
from advent.search.planner.tasks import Drop, Go, Take

MAX_RANDOM_MOVE_COUNT = 500  # in one game
MAX_DELAY_TURN_COUNT = 12
FIRST_TASK_SHARE = 1 / 4  # of the games, whose tests begin before the first task
WINNING_GAME_COUNT = 3  # more than one, because a random event can end a game early
ENDING_PROBABILITY = 0.3  # that a game runs no test until the cave has closed
ENDING_DECAY = 0.6  # of that probability, each time that it has closed
ITEM_TEST_PROBABILITY = 0.7  # that a game has an ItemConditionTest
FAILED_ITEM_TEST_WEIGHT = 0.2  # of a completed one
MAX_ITEM_TEST_DELAY = 2  # tasks, after the one that takes the item


@attrs.frozen
class ItemConditionTest:
    """Carries `item` to a room with a row that tests for it. The plan may have no reason to."""

    item: int
    room: int


class UnplannedGames:
    """Games that explore at random, and solve only the simple puzzles."""

    def __init__(self, model: CaveModel, port: TrackedPort, router: Router, tests: DueTests, rng: Random) -> None:
        self._model = model
        self._port = port
        self._router = router
        self._tests = tests
        self._rng = rng

    def play_game(self) -> Iterator[str]:
        explorer = ItemActionSelector(self._model, self._rng)
        for _ in range(MAX_RANDOM_MOVE_COUNT):
            yield from self._tests.run_tests(explorer)
            command = self.select_random_move()
            if not command:
                return
            yield command

    def select_random_move(self, prefers_unlit_rooms: bool = False) -> str | None:
        """Return a safe move, if possible to a room in which the player can see, or None if there is none."""
        state = self._port.state
        dark_rooms = self._router.find_dark_rooms(state)
        links = self._router.list_links(state)
        visible_links = [link for link in links if link.destination not in dark_rooms]
        moves = [link.moves[0] for link in visible_links or links]
        if prefers_unlit_rooms:
            rooms = self._model.rules.cave.rooms
            moves = [move for move in moves if not any(rooms[room].is_lit for room in move.outcomes)] or moves
        return self._tests.moves.select_word([self._rng.choice(moves)]) if moves else None


class PlannedGames:
    """Games that follow `plan`."""

    def __init__(
        self,
        model: TreasureHuntModel,
        plan: PuzzlePlan,
        follower: PlanFollower,
        unplanned_games: UnplannedGames,
        port: TrackedPort,
        tests: DueTests,
        rng: Random,
    ) -> None:
        self._model = model
        self._tasks = plan.tasks
        self._winning_tasks = plan.winning_tasks
        self._winning_game_count = 0
        self.follower = follower
        self._select_random_move = unplanned_games.select_random_move
        self._port = port
        self._tests = tests
        self._rng = rng
        self._item_test_counts = dict.fromkeys(_list_item_tests(model), 0.0)
        self._ending_probability = ENDING_PROBABILITY

    def play_game(self) -> Iterator[str]:
        if self._winning_tasks and self._winning_game_count < WINNING_GAME_COUNT:
            yield from self._play_winning_game()
            return
        for _ in range(self._rng.randrange(MAX_DELAY_TURN_COUNT)):
            yield self._model.idle_move  # with a fixed seed, every game would otherwise meet the same hazards
        if self._rng.random() < self._ending_probability:
            yield from self._play_to_ending()
        else:
            yield from self._play_with_tests()
        yield from self._tests.run_tests()

    def _play_winning_game(self) -> Iterator[str]:
        """Follow the winning tasks with no test. Each game starts one turn later, to vary the draws of a fixed seed."""
        delay_turn_count = self._winning_game_count
        self._winning_game_count += 1
        yield from [self._model.idle_move] * delay_turn_count
        for task in self._winning_tasks:
            yield from self.follower.perform_task(task)

    def _play_with_tests(self) -> Iterator[str]:
        # Starting at a random task varies the state in which each test runs, and saves light for the deep rooms.
        first_index = 0 if self._rng.random() < FIRST_TASK_SHARE else self._rng.randint(1, len(self._tasks))
        item_tests = self._schedule_item_tests()
        for index, task in enumerate(self._tasks):
            if index in item_tests:
                yield from self._run_item_test(item_tests[index])
            if index >= first_index:
                yield from self._tests.run_tests()
            yield from self.follower.perform_task(task)

    def _schedule_item_tests(self) -> dict[int, ItemConditionTest]:
        """Return at most one test, by the index of the task that it precedes. The least tested are the most likely."""
        if not self._item_test_counts or self._rng.random() > ITEM_TEST_PROBABILITY:
            return {}
        weights = [1 / (1 + test_count) ** 2 for test_count in self._item_test_counts.values()]
        (test,) = self._rng.choices(list(self._item_test_counts), weights)
        take_indexes = [
            index for index, task in enumerate(self._tasks) if isinstance(task, Take) and task.item == test.item
        ]
        if not take_indexes:
            return {self._rng.randrange(len(self._tasks)): test}
        return {self._rng.choice(take_indexes) + self._rng.randint(1, MAX_ITEM_TEST_DELAY): test}

    def _run_item_test(self, test: ItemConditionTest) -> Iterator[str]:
        was_carrying = self._port.state.is_carrying(test.item)
        yield from self.follower.perform_task(Take(test.item))
        if not self._port.state.is_carrying(test.item):
            self._item_test_counts[test] += FAILED_ITEM_TEST_WEIGHT
            return
        yield from self.follower.perform_task(Go(room=test.room))
        self._item_test_counts[test] += 1 if self._port.state.room == test.room else FAILED_ITEM_TEST_WEIGHT
        yield from self._tests.run_room_tests(test.room)
        if not was_carrying:
            yield from self.follower.perform_task(Drop(test.item))

    def _play_to_ending(self) -> Iterator[str]:
        """Follow the plan, find the treasures that it has missed, and move about until the cave has closed."""
        for task in self._tasks:
            yield from self.follower.perform_task(task)
        for _ in range(MAX_RANDOM_MOVE_COUNT):
            state = self._port.state
            if self._model.get_phase(state) is Phase.FINAL:
                self._ending_probability *= ENDING_DECAY
                return
            unseen_treasures = [item for item in self._model.treasures if state.item_states[item] < INTACT]
            placed_treasures = [item for item in unseen_treasures if state.item_locations[item] != NOWHERE]
            if len(unseen_treasures) - len(placed_treasures) > 1:  # chance may bring one into play, but hardly more
                return
            for item in placed_treasures:
                yield from self._visit_treasure(item)
            command = self._select_random_move(prefers_unlit_rooms=True)  # the countdown runs only deep in the cave
            if not command:
                return
            yield command

    def _visit_treasure(self, item: int) -> Iterator[str]:
        state = self._port.state
        if state.item_states[item] < INTACT:  # the way to another can have led past it
            yield from self.follower.perform_task(Go(room=state.item_locations[item]))


def _list_item_tests(model: CaveModel) -> Iterator[ItemConditionTest]:
    cave = model.rules.cave
    for rule in cave.travel_rules:
        condition = rule.condition
        if isinstance(condition, Carrying) and condition.item in model.nouns and not cave.rooms[rule.room].is_forced:
            yield ItemConditionTest(condition.item, rule.room)
