"""Chooses each command from where the other program is.

Tests are due in rounds. A game follows the itinerary through the puzzles, and between two tasks it runs every
due test that it can reach. So a row is tested both before and after each puzzle that it depends on.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

import attrs

from advent.conformance.moves import Move, MoveTable, Route
from advent.conformance.planning import PlanFollower, PuzzlePlan, create_opening
from advent.conformance.verbs import VerbTests
from advent.editions.registry import get_rules, get_search_model
from advent.engine.treasure_hunt_model import Phase, TreasureHuntModel
from advent.model.cave import Cave
from advent.model.travel import NOWHERE, Carrying
from advent.replay.explanation.tracker import Tracker
from advent.search.planner.operators import KnownMove
from advent.search.planner.tasks import Drop, Go, Take, Task

MAX_TURN_COUNT = 1500  # in one game
MAX_REPLAN_COUNT = 40  # for one task
MAX_TEST_COUNT = 400  # between two tasks
MAX_IDENTIFYING_MOVE_COUNT = 6
MAX_THROW_COUNT = 12  # in a row
MAX_DELAY_TURN_COUNT = 12
WANDER_TURN_COUNT = 500
IDLE_TEST_COUNT = 25  # a game with fewer due tests is idle
IDLE_GAME_COUNT = 3  # in a row end a round
RECKLESS_PROBABILITY = 0.5
ENDING_PROBABILITY = 0.3
TRIP_PROBABILITY = 0.7
UPKEEP_PROBABILITY = 0.9  # the other games test what its neglect leads to

type Commands = Iterator[str]

type State = Any


class Trip(NamedTuple):
    item: int
    room: int


class Steering:
    def __init__(self, cave: Cave, tracker: Tracker, table: MoveTable, rng: Random) -> None:
        self._cave, self._tracker, self._table, self._rng = cave, tracker, table, rng
        self._rules = get_rules(cave)
        model = get_search_model(self._rules)
        self._hunt: TreasureHuntModel | None = model if isinstance(model, TreasureHuntModel) else None
        self._opening_commands = create_opening(self._rules).commands
        self.verbs = VerbTests(cave, rng)
        self._axe = self.verbs.find_item("AXE") if self._hunt else None
        self._itinerary = PuzzlePlan()
        self.round_number, self._idle_game_count, self._due_test_count = 1, 0, 0
        self._has_exhausted_tests = False  # at some point of this game
        nouns = self._hunt.nouns if self._hunt else {}
        self._trip_counts = {
            Trip(condition.item, room): 0.0
            for room, condition in table.item_conditions
            if isinstance(condition, Carrying) and condition.item in nouns and not cave.rooms[room].is_forced
        }
        self._ending_probability = ENDING_PROBABILITY  # that a game runs no test until the cave has closed
        self._is_reckless = False  # this game also runs tests that can kill the player or spoil a puzzle
        self._has_upkeep = False  # this game meets the player's needs, such as thirst

    @property
    def _state(self) -> State:
        return self._tracker.states[0]

    def set_itinerary(self, itinerary: PuzzlePlan) -> None:
        assert self._hunt
        self._itinerary, self._follower = itinerary, PlanFollower(self._hunt, itinerary)
        self.round_number = 1

    def iterate_commands(self) -> Commands:
        """Yield the commands of one game. The tracker must have explained each reply before the next is taken."""
        self._advance_round()
        self._is_reckless = self._rng.random() < RECKLESS_PROBABILITY
        self._has_upkeep = self._rng.random() < UPKEEP_PROBABILITY
        self.verbs.start_game()
        yield from takewhile(lambda _: self._tracker.is_asking, self._opening_commands)
        commands = self._play_itinerary()
        for _ in range(MAX_TURN_COUNT):
            if self._tracker.is_over or not (command := next(commands, None)):
                return
            before = self._state
            yield command
            if self._state.room not in self._cave.rooms or self._has_died():
                yield self._rng.choice(("yes", "no"))
                return
            if command.split()[0] not in self.verbs.attack_words:  # the itinerary answers the dragon's question
                yield from self._dismiss_question()
            yield from self._recover_light(before)
            yield from self._identify_room()
            yield from self._fight_dwarves()
            yield from self._perform_upkeep()
            if self._has_died():
                return

    def _advance_round(self) -> None:
        """A game that ends before it has looked for a test with light shows nothing about the round."""
        if self._due_test_count >= IDLE_TEST_COUNT:
            self._idle_game_count = 0
        elif self._has_exhausted_tests:
            self._idle_game_count += 1
        if self._idle_game_count == IDLE_GAME_COUNT:
            self.round_number, self._idle_game_count = self.round_number + 1, 0
        self._due_test_count, self._has_exhausted_tests = 0, False

    def _has_died(self) -> bool:
        return self._hunt is not None and self._hunt.has_died(self._state)

    def _dismiss_question(self) -> Commands:
        if self._tracker.is_asking and not self._tracker.is_over:
            yield "no"

    def _recover_light(self, before: State) -> Commands:
        """Take the light source, if one command has both dropped it and moved the player."""
        light_source = self._hunt.light_source if self._hunt else None
        if light_source and before.is_carrying(light_source) and before.room != self._state.room:
            yield from self._collect_item(light_source)

    def _perform_upkeep(self) -> Commands:
        """Any command since the last test may also have raised the offer of a hint."""
        if self._hunt:
            yield from self._hunt.list_survival_commands(self._state) if self._has_upkeep else ()
            while self._hunt.has_interruption(self._state):
                yield "no"

    def _identify_room(self) -> Commands:
        """If rooms that look alike explain the reply, move so that the next reply tells them apart."""
        for _ in range(MAX_IDENTIFYING_MOVE_COUNT):
            states = {state.room: state for state in self._tracker.states}.values()
            if len(states) == 1 or self._tracker.is_asking or not (word := self._select_distinguishing_word(states)):
                return
            yield word
            if not self._has_died():
                yield from self._dismiss_question()

    def _select_distinguishing_word(self, states: Collection[State]) -> str | None:
        """Return the safe word with the most distinct replies, of those that leave `states` in distinct rooms."""
        scores, tables = {}, [self._table.get_moves(state.room, self._table.get_situation(state)) for state in states]
        for word, motion in self._table.motions.items():
            moves = [table[motion] for table in tables]
            rooms = [room for move in moves if not move.is_risky and not move.is_faulty for room in move.outcomes]
            if len(set(rooms)) == len(rooms) == len(states) and not any(move.is_random for move in moves):
                appearances = map(self._table.appearances.get, rooms)
                replies = set(zip(appearances, (bool(move.rules) for move in moves), strict=True))
                scores[word] = len(replies), any(move.rules for move in moves), self._rng.random()
        return max(scores, key=scores.__getitem__, default=None)

    def _fight_dwarves(self) -> Commands:
        """A dwarf follows the player until one of them is dead."""
        if (axe := self._axe) is None:
            return
        for _ in range(MAX_THROW_COUNT):
            if self._tracker.is_asking or self._tracker.is_over or not any(self._state.dwarves_following):
                break
            yield from self._collect_item(axe)
            if not self._state.is_carrying(axe):
                return
            yield "throw axe"
            if not self._tracker.is_asking and not any(self._state.dwarves_following):
                yield "take axe"

    def _collect_item(self, item: int | None) -> Commands:
        if self._hunt and item is not None and self._state.item_locations[item] == self._state.room:
            yield f"take {self._hunt.nouns[item]}"

    # The itinerary

    def _play_itinerary(self) -> Commands:
        tasks = self._itinerary.tasks
        trip_index, trip = self._select_trip(tasks) or (None, None)
        # Starting the tests at a random task varies the state in which each runs, and saves light for deep rooms.
        first_index = max(0, self._rng.randint(-len(tasks) // 3, len(tasks)))
        seeks_ending = bool(tasks) and self._rng.random() < self._ending_probability
        if tasks and self._hunt:  # with a fixed seed, every game would otherwise meet the same hazards
            yield from [self._hunt.idle_move] * self._rng.randrange(MAX_DELAY_TURN_COUNT)
        for index, task in enumerate(tasks):
            if trip and index == trip_index and not seeks_ending:
                yield from self._make_trip(trip)
            if index >= first_index and not seeks_ending:
                yield from self._run_due_tests()
            yield from self._perform_task(task)
        if seeks_ending:
            yield from self._reach_ending()
        yield from self._run_due_tests()
        for _ in range(0 if tasks else WANDER_TURN_COUNT):
            if not (command := self._select_random_move()):
                return
            yield command
            yield from self._run_due_tests()

    def _select_random_move(self, prefers_dark: bool = False) -> str | None:
        links = self._table.get_links(self._state.room, self._table.get_situation(self._state))
        has_light, rooms = self._table.has_light(self._state), self._cave.rooms
        moves = [moves[0] for room, moves in links.items() if has_light or rooms[room].is_lit]
        if prefers_dark:
            moves = [move for move in moves if not any(rooms[room].is_lit for room in move.outcomes)] or moves
        return self._rng.choice(moves).word if moves else None

    def _select_trip(self, tasks: Sequence[Task]) -> tuple[int, Trip] | None:
        """Return a trip with the item of a travel condition, and the index of the task that it precedes."""
        if not self._trip_counts or not tasks or self._rng.random() > TRIP_PROBABILITY:
            return None
        trips = list(self._trip_counts)
        (trip,) = self._rng.choices(trips, [1 / (1 + self._trip_counts[trip]) ** 2 for trip in trips])
        takes = [index for index, task in enumerate(tasks) if isinstance(task, Take) and task.item == trip.item]
        index = self._rng.choice(takes) + self._rng.randint(1, 2) if takes else self._rng.randrange(len(tasks))
        return index, trip

    def _make_trip(self, trip: Trip) -> Commands:
        """The solver may have no reason to carry the item to that room."""
        was_carrying, was_reckless = self._state.is_carrying(trip.item), self._is_reckless
        yield from self._perform_task(Take(trip.item))
        if not self._state.is_carrying(trip.item):
            self._trip_counts[trip] += 0.2
            return
        yield from self._perform_task(Go(room=trip.room))
        self._trip_counts[trip] += 1 if self._state.room == trip.room else 0.2
        self._is_reckless = True
        yield from self._run_due_tests(trip.room)
        self._is_reckless = was_reckless
        if not was_carrying:
            yield from self._perform_task(Drop(trip.item))

    def _reach_ending(self) -> Commands:
        """The cave closes once every treasure has been seen, the pirate's included, and enough time has passed."""
        assert self._hunt
        relaxation = self._hunt
        for _ in range(WANDER_TURN_COUNT):
            if relaxation.get_phase(self._state) == Phase.FINAL:
                self._ending_probability *= 0.6
                return
            unseen = [item for item in relaxation.treasures if self._state.item_states[item] < 0]
            if len(missing := [item for item in unseen if self._state.item_locations[item] == NOWHERE]) > 1:
                return
            for item in unseen:
                if item not in missing and self._state.item_states[item] < 0:
                    yield from self._perform_task(Go(room=self._state.item_locations[item]))
            if not (command := self._select_random_move(prefers_dark=True)):
                return
            yield command

    def _perform_task(self, task: Task) -> Commands:
        assert self._hunt
        for _ in range(MAX_REPLAN_COUNT):
            steps = self._follower.list_task_commands(self._state, task, self._list_closed_edges())
            if steps is None:
                if not (self._axe and self._state.is_carrying(self._axe) and self._is_overloaded(task)):
                    return
                yield "drop axe"
                continue
            if steps and steps[0].room != self._state.room:  # the relaxed game has no such room
                return
            for room, command in map(attrs.astuple, steps):
                if self._state.room != room:
                    break
                yield self._select_synonym(command)
                if command != steps[-1].command and self._state.room != room:
                    yield from self._collect_item(self._axe)
            else:
                if not steps or self._table.motions.get(steps[-1].command) is None or self._state.room != room:
                    return

    def _is_overloaded(self, task: Task) -> bool:
        assert self._hunt
        (state := self._state.copy()).move_item(self._axe, state.room)
        return self._follower.list_task_commands(state, task, self._list_closed_edges()) is not None

    def _list_closed_edges(self) -> frozenset[KnownMove]:
        """Return the edges whose move is faulty, and has no sound equivalent."""
        faulty = {(move.room, move.motion): move for move in self._table.faulty_moves}
        situation = self._table.get_situation(self._state)
        return frozenset(
            edge
            for edge in (self._itinerary.moves if faulty else ())
            if (move := faulty.get((edge.source, self._table.motions.get(edge.commands[0], 0))))
            and move is self._table.get_moves(edge.source, situation)[move.motion]
            and not self._list_equivalents(move)
        )

    def _list_equivalents(self, move: Move) -> list[Move]:
        moves = self._table.get_moves(move.room, self._table.get_situation(self._state)).values()
        return [other for other in moves if not other.is_faulty and other.outcomes == move.outcomes and other.rules]

    def _select_synonym(self, command: str) -> str:
        """Return the least tested word that has the effect of `command`."""
        move = self._table.find_move(self._state, command)
        if not move or (move.is_risky and not move.is_faulty):
            return command
        equivalents = [other for other in self._list_equivalents(move) if other.is_risky == move.is_risky]
        return min(equivalents, key=Move.get_round).word if equivalents else command

    # Tests

    def _get_routes(self) -> dict[int, Route]:
        state = self._state
        return self._table.get_routes(state.room, self._table.get_situation(state), self._table.has_light(state))

    def _run_due_tests(self, only_room: int | None = None) -> Commands:
        for _ in range(MAX_TEST_COUNT):
            yield from self._collect_item(self._axe)
            command = None if self._itinerary.tasks else self.verbs.select_advance(self._state)
            if not (command := command or self._select_test(only_room)):
                self._has_exhausted_tests |= not only_room and self._table.has_light(self._state)
                return
            yield command

    def _select_test(self, only_room: int | None) -> str | None:
        """Return a due test, or the first move toward the nearest."""
        state = self._state
        if not (has_light := self._table.has_light(state)) and not self._cave.rooms[state.room].is_lit:
            return None
        situation, routes = self._table.get_situation(state), self._get_routes()
        needs_axe = self._axe and any(state.dwarves_following)
        if needs_axe and (route := routes.get(state.item_locations[self._axe])) and route.distance:
            return self._select_link(route)
        upkeep_rooms = self._hunt.list_survival_rooms(state) if self._hunt and self._has_upkeep else ()
        if (
            upkeep_rooms
            and (route := next((routes[room] for room in routes if room in upkeep_rooms), None))
            and route.distance
        ):
            return self._select_link(route)
        if not only_room and (command := self.verbs.select_test(state, self.round_number, self._is_reckless)):
            self._due_test_count += 1
            return command
        for room, route in routes.items():
            if only_room not in (None, room) or not (has_light or self._cave.rooms[room].is_lit):
                continue
            if move := self._table.find_due_move(room, situation, self.round_number, self._is_reckless):
                if route.distance:
                    return self._select_link(route)
                self._due_test_count += 1
                return move.word
        return None

    def _select_link(self, route: Route) -> str:
        links = self._table.get_links(self._state.room, self._table.get_situation(self._state))
        return min(links[route.first_room], key=Move.get_round).word
