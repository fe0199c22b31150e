"""Schedules the search: first the solver, then rounds of tours that branch from the games found so far."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from random import Random

from advent.editions.registry import get_rules, get_search_model
from advent.model.cave import MOVABLE, Cave
from advent.model.travel import ItemCondition
from advent.replay.coverage import list_targets
from advent.solver.problem import DEFAULT_SEED, Problem
from advent.solver.search import SolutionSearch
from advent.testgen.proofs import prove_unreachable
from advent.testgen.recorder import Target
from advent.testgen.selection import select_tours
from advent.testgen.tours import Tour, TourBuilder

SOLVER_TIME_FRACTION, SOLVER_SECONDS_PER_ROOM = 0.7, 2  # the lower limit applies
BRANCH_COUNT = 24  # tours that a round starts from the solver's game, and again with a fetched item
STEPS_PER_ROOM = 15  # the step limit of a leg in the first round; it doubles in each, up to MAX_STEPS_PER_ROOM
MAX_STEPS_PER_ROOM = 80
FETCH_ATTEMPT_COUNT = 3  # in each round, for each row that needs an item
MAX_STALLED_ROUND_COUNT = 2


class _TimeLimitError(Exception):
    pass


class SuiteGenerator:
    """`select_suite` returns the best suite so far, also after an exception has aborted `run_search`."""

    def __init__(self, cave: Cave, time_limit: float, report_progress: Callable[[str], None] = lambda _: None) -> None:
        self._cave, self._time_limit, self._report_progress = cave, time_limit, report_progress
        self._deadline, self._rng = time.monotonic() + time_limit, Random(0)
        self._builder = TourBuilder(cave, DEFAULT_SEED, self._rng, self._check_deadline)
        self._reported_targets = {*targets for targets in list_targets(cave).values()}
        # Replay counts a room that is entered in the dark, but only its description tests the room's text.
        descriptions = {("text", room.long.line) for room in cave.rooms.values() if room.long and room.long.text}
        self._targets = self._reported_targets - prove_unreachable(cave) | descriptions
        self._uncovered = set(self._targets)
        self._expanded_states: set[tuple[int, int]] = set()  # each an item and its state
        self._tours: list[Tour] = []
        self._backbone = self._add_tour(self._builder.record_tour(()))
        self.is_won = False  # by the first tour of the suite

    def run_search(self) -> None:
        if get_search_model(get_rules(self._cave)).can_be_won():
            self._run_solver()
        self.cover_targets()

    def set_backbone(self, commands: tuple[str, ...], is_won: bool) -> None:
        """Set the game from which the tours branch."""
        self._backbone, self.is_won = self._add_tour(self._builder.record_tour(commands)), is_won

    def cover_targets(self) -> None:
        stalled_round_count, steps_per_room = 0, STEPS_PER_ROOM
        with suppress(_TimeLimitError):
            while stalled_round_count < MAX_STALLED_ROUND_COUNT and self._uncovered & self._reported_targets:
                uncovered_count = len(self._uncovered)
                self._run_round(steps_per_room * len(self._cave.rooms))
                stalled_round_count = stalled_round_count + 1 if len(self._uncovered) == uncovered_count else 0
                steps_per_room = min(2 * steps_per_room, MAX_STEPS_PER_ROOM)

    def select_suite(self) -> list[Tour]:
        return select_tours([self._backbone] if self.is_won else [], self._tours, self._targets) or [self._backbone]

    def _run_solver(self) -> None:
        time_limit = min(SOLVER_TIME_FRACTION * self._time_limit, SOLVER_SECONDS_PER_ROOM * len(self._cave.rooms))
        search = SolutionSearch(Problem(self._cave, DEFAULT_SEED, time_limit=time_limit))
        try:
            with closing(search.run()) as polls:
                for _ in polls:
                    self._report_progress(f"searching for a win; the best score is {search.best.score}")
        finally:
            self.set_backbone(search.best.commands, search.best.is_solved)

    def _run_round(self, step_limit: int) -> None:
        self._builder.reset_probes()
        for prefix in self._list_backbone_prefixes():
            self._branch_from(prefix, step_limit)
        self._branch_from_item_states()
        item_step_limit = MAX_STEPS_PER_ROOM * len(self._cave.rooms)
        for item in self._iterate_items_to_fetch():
            commands = self._rng.choice([self._backbone, self._rng.choice(self._tours)]).commands
            # Early in a game, the player has room for the item and the lamp has time left.
            prefix = commands[: int(len(commands) * self._rng.random() ** 2)]
            if (prefix_with_item := self._builder.fetch_item(prefix, item, item_step_limit)) is not None:
                self._branch_from(prefix_with_item, item_step_limit)

    def _branch_from_item_states(self) -> None:
        """Branch from the shortest game that gives an item each state: once, or in each round if a row tests it."""
        step_limit = STEPS_PER_ROOM * len(self._cave.rooms)
        for (item, state), prefix in sorted(self._builder.find_item_states(self._tours).items()):
            if rows := self._list_uncovered_rows(item):  # first, because another leg may change the state again
                prefix = self._builder.extend_tour(prefix, rows, step_limit).commands
            if rows or (item, state) not in self._expanded_states:
                self._expanded_states.add((item, state))
                self._branch_from(prefix, step_limit)

    def _list_uncovered_rows(self, item: int) -> set[Target]:
        """Return the uncovered travel rows whose condition tests `item`."""
        rows = (
            row
            for row in self._cave.travel_rules
            if isinstance(row.condition, ItemCondition) and row.condition.item == item
        )
        return {("row", row.line) for row in rows} & self._uncovered

    def _iterate_items_to_fetch(self) -> Iterator[int]:
        """Yield the portable items that uncovered rows test, then the others, with the treasures last."""
        items = [item for item in self._cave.items.values() if item.second_location == MOVABLE]
        yield from (item.number for item in items * FETCH_ATTEMPT_COUNT if self._list_uncovered_rows(item.number))
        self._rng.shuffle(items)
        yield from (item.number for item in sorted(items, key=lambda item: item.is_treasure)[:BRANCH_COUNT])

    def _list_backbone_prefixes(self) -> list[tuple[str, ...]]:
        """Return evenly spaced prefixes, and the last few, at which the endings branch."""
        commands = self._backbone.commands
        stride = len(commands) // BRANCH_COUNT + 1
        lengths = {*range(self._rng.randrange(stride), len(commands), stride), 0}
        lengths |= {*range(max(len(commands) - 6, 0), len(commands) + 1)}
        return [commands[:length] for length in sorted(lengths)]

    def _branch_from(self, prefix: tuple[str, ...], step_limit: int) -> None:
        tour = self._builder.extend_tour(prefix, self._uncovered, step_limit)
        if not self._uncovered.isdisjoint(tour.first_turns):
            self._add_tour(tour)

    def _add_tour(self, tour: Tour) -> Tour:
        self._tours.append(tour)
        self._uncovered -= tour.first_turns.keys()
        return tour

    def _check_deadline(self) -> None:
        if time.monotonic() > self._deadline:
            raise _TimeLimitError
        target_count = len(self._targets)
        self._report_progress(f"{target_count - len(self._uncovered)} of {target_count} targets covered")
