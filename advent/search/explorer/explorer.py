"""The explorer: width searches that restart from an earlier point when they stall, since few dead ends show."""

from collections.abc import Iterator
from random import Random

from advent.engine.cave_model import Commands
from advent.engine.search_model import SearchModel
from advent.search.explorer.width_search import Transition, WidthSearch
from advent.search.history import Attempt, Opening, link_commands, list_commands
from advent.search.shortening import shorten_commands

TRANSITIONS_PER_WORK_UNIT = 50
MAX_TRANSITION_COUNT = 400_000  # of one search, which bounds the memory
MAX_FAILURE_COUNT = 8  # restarts that come no nearer, before the route is abandoned
FULL_ROUTE_PROBABILITY = 1 / 3  # that a restart keeps the whole route, and not a random prefix


class Explorer:
    """Searches from `opening`. It varies the estimates of `model`, which must not be shared."""

    def __init__(self, model: SearchModel, opening: Opening, search_seed: int) -> None:
        self._model = model
        self._opening = opening
        self._rng = Random(search_seed)

    def search_games(self) -> Iterator[Attempt | None]:
        """Yield after each unit of work: None, or an attempt that is better than all before it.

        Attempts have rising scores until one reaches the model's goal. Each later one reaches it in fewer commands.
        The search ends only if the game is over at its start.
        """
        model = self._model
        start = self._opening.state
        best_score = model.rules.compute_score(start)
        solution: Commands | None = None
        while not start.is_over:
            yield None
            for index, transition in enumerate(self.iterate_transitions(), 1):
                if model.is_goal(transition.state, transition.reply):
                    commands = list_commands(transition.history)
                    commands = yield from shorten_commands(model.rules, start, commands, model.is_goal)
                    if solution is None or len(commands) < len(solution):
                        solution = commands
                        yield self._create_attempt(commands)
                    model.randomize_estimates(self._rng)
                    break
                if solution is None and model.rules.compute_score(transition.state) > best_score:
                    attempt = self._create_attempt(list_commands(transition.history))
                    best_score = attempt.score
                    yield attempt
                elif index % TRANSITIONS_PER_WORK_UNIT == 0:
                    yield None

    def iterate_transitions(self) -> Iterator[Transition]:
        """Yield the result of each command that is tried, endlessly unless the model offers none at the start."""
        route: Commands = ()  # to the nearest state so far
        failure_count = 0
        for stall_factor in _iterate_luby_terms():
            search = WidthSearch(self._model, self._rng)
            transition_count = 0
            for transition in self._run_search(search, self._select_prefix(route), stall_factor):
                transition_count += 1
                yield transition
            if not transition_count and not route:
                return
            route_distance = self._model.estimate_distance(self._play_route(route).state).distance
            failure_count = 0 if search.min_distance < route_distance else failure_count + 1
            if failure_count > MAX_FAILURE_COUNT:
                route = ()
                failure_count = 0
            elif search.min_distance <= route_distance:
                route = list_commands(search.nearest_history)
            self._model.randomize_estimates(self._rng)

    def _run_search(self, search: WidthSearch, prefix: Commands, stall_factor: int) -> Iterator[Transition]:
        """Run `search` from the end of `prefix`, until its distance has not fallen for the model's limit."""
        stall_limit = self._model.stall_limit * stall_factor
        stall_count = 0
        prior_distance = None
        transitions = search.iterate_transitions(self._play_route(prefix).state, link_commands(prefix))
        for index, transition in enumerate(transitions):
            yield transition
            stall_count = stall_count + 1 if search.min_distance == prior_distance else 0
            prior_distance = search.min_distance
            if stall_count >= stall_limit or index >= MAX_TRANSITION_COUNT:
                return

    def _select_prefix(self, route: Commands) -> Commands:
        if self._rng.random() < FULL_ROUTE_PROBABILITY:
            return route
        return route[: self._rng.randint(0, len(route))]

    def _play_route(self, route: Commands) -> Opening:
        return self._opening.play_commands(self._model.rules, route)

    def _create_attempt(self, route: Commands) -> Attempt:
        end = self._play_route(route)
        return Attempt(end.seed, end.commands, self._model.rules.compute_score(end.state))


def _iterate_luby_terms() -> Iterator[int]:
    """Yield the Luby sequence, 1, 1, 2, 1, 1, 2, 4, ..., by Knuth's reluctant doubling."""
    index = term = 1
    while True:
        yield term
        lowest_bit = index & -index
        if term == lowest_bit:
            index += 1
            term = 1
        else:
            term *= 2
