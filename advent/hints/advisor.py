"""Answers requests for hints, each with a fixed amount of work."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, islice, zip_longest

import attrs

from advent.editions.registry import get_rules, get_search_model
from advent.engine.cave_model import Commands
from advent.engine.search_model import ANSWERS
from advent.engine.state import CaveState, GameState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.game import Game
from advent.hints.clues import ClueWriter, Hint
from advent.hints.exploring import search_new_room, search_points
from advent.hints.verification import Route, RouteTurn, Verifier
from advent.model.cave import Cave
from advent.search.history import Opening
from advent.search.planner.planner import Planner, StageBudget

SEARCH_WORK = 200  # units, for a position that has no route
LOOKAHEAD_WORK = 70  # for the position at the end of the current route
STAGE_BUDGET = StageBudget(discovery=20, building=8)
MAX_CACHE_SIZE = 3000  # positions, of about 7 kB each

GAME_OVER = Hint("The game is over, so there is nothing left to do.")
GAME_WON = Hint("You have won, so there is nothing left to do.")
GAME_SUSPENDED = Hint("The game is suspended. Any command asks to resume it.")
NOT_FOUND = Hint("No safe way forward was found yet, though one may exist. Ask again to search for longer.")
QUESTION_CLUE = "The game is waiting for an answer to its question."


@attrs.define
class _Search:
    """The search from one position, which can be suspended and resumed."""

    position_key: Hashable
    candidates: Iterator[Commands | None]
    best_route: Route | None = None


class Advisor:
    """Successive hints follow one route to its end, while the search for the next route starts from there.

    An advisor serves any number of games of `cave`, but one request at a time.
    """

    def __init__(self, cave: Cave, search_work: int = SEARCH_WORK) -> None:
        self.cave = cave
        self._search_work = search_work
        self._rules = get_rules(cave)
        self._model = get_search_model(self._rules)
        self._verifier = Verifier(self._model)
        self._writer = ClueWriter(self._model)
        self._routes: dict[Hashable, Sequence[RouteTurn]] = {}  # by position: the rest of a route
        self._search: _Search | None = None
        self._last_key: Hashable = None
        self._planner: Planner | None = None
        self._planner_start: Opening | None = None  # the position at which its discovery started

    def find_hint(self, game: Game) -> Hint:
        state = game.state.copy()
        start = Opening(game.seed, state)
        if self._model.is_won(state, game.output):
            return GAME_WON
        if game.over:
            return GAME_OVER
        if game.suspended:
            return GAME_SUSPENDED

        key = self._get_position_key(state)
        is_repeated = key == self._last_key
        self._last_key = key
        if key in self._routes:
            if not is_repeated:
                self._search_ahead(game.seed, self._routes[key][-1])
            return self._writer.write_hint(self._routes[key])
        if game.asking:
            return Hint(QUESTION_CLUE, (self._choose_answer(state),))
        if state.is_room_unseen and (turn := self._verifier.find_light_command(state)):
            return self._writer.write_hint([turn])

        route = self._advance_search(start, self._search_work)
        if route is None:
            self._discard_earlier_discovery(key)
            return NOT_FOUND
        self._store_route(route)
        return self._writer.write_hint(route.turns)

    def _get_position_key(self, state: GameState) -> Hashable:
        """Return more than the state key, because a route is verified for one exact position."""
        return self._rules.get_state_key(state), state.rng.state, state.turn_count, state.described_rooms

    def _store_route(self, route: Route) -> None:
        if len(self._routes) > MAX_CACHE_SIZE:
            self._routes.clear()
        for index, turn in enumerate(route.turns):
            self._routes[self._get_position_key(turn.before)] = route.turns[index:]

    def _choose_answer(self, state: GameState) -> str:
        """Return the answer that keeps the game going, or else scores more, or else moves an item."""

        def rank_answer(answer: str) -> tuple[bool, int, bool]:
            (turn,) = self._verifier.play_commands(state, (answer,))
            moves_item = turn.after.item_locations != state.item_locations
            return not turn.after.is_over, self._rules.compute_score(turn.after), moves_item

        return max(ANSWERS, key=rank_answer)

    def _search_ahead(self, seed: int, last_turn: RouteTurn) -> None:
        if not last_turn.after.is_over and not self._model.is_won(last_turn.after, last_turn.reply):
            self._advance_search(Opening(seed, last_turn.after), LOOKAHEAD_WORK)

    def _advance_search(self, start: Opening, work_limit: int) -> Route | None:
        """Continue the search from `start` for `work_limit` units, and return its best route so far."""
        state = start.state
        key = self._get_position_key(state)
        if self._search is None or self._search.position_key != key:
            self._search = _Search(key, self._search_routes(start))
        search = self._search
        for commands in islice(search.candidates, work_limit):
            route = self._verifier.verify_route(state, commands) if commands else None
            if route and (search.best_route is None or route.get_rank() > search.best_route.get_rank()):
                search.best_route = route
            if search.best_route and search.best_route.is_win:
                break
        return search.best_route

    def _search_routes(self, start: Opening) -> Iterator[Commands | None]:
        """Return the searches for a new room and for points, which take turns."""
        if isinstance(self._model, TreasureHuntModel) and isinstance(start.state, CaveState):
            scoring_routes = self._plan_routes(self._model, Opening(start.seed, start.state))
        else:
            scoring_routes = search_points(self._verifier, start)
        return chain.from_iterable(zip_longest(search_new_room(self._verifier, start), scoring_routes))

    def _plan_routes(self, model: TreasureHuntModel, start: Opening[CaveState]) -> Iterator[Commands | None]:
        """Yield after each unit of the planner's work: None, or the commands of a game."""
        state = start.state
        if (
            self._planner is None
            or not self._follows_discovery(start)
            or state.room not in self._planner.knowledge.rooms
        ):
            self._planner = Planner(model, state, STAGE_BUDGET)
            self._planner_start = Opening(start.seed, state)
        for attempt in self._planner.search_games(start, search_seed=state.turn_count):
            yield attempt.commands if attempt else None

    def _follows_discovery(self, start: Opening[CaveState]) -> bool:
        """Return whether `start` may be a later position of the game in which the planner's discovery started."""
        origin = self._planner_start
        return origin is not None and origin.seed == start.seed and origin.state.turn_count <= start.state.turn_count

    def _discard_earlier_discovery(self, position_key: Hashable) -> None:
        """Make the next search start afresh, if discovery began in another position, which may have lacked an item."""
        if self._planner_start and self._get_position_key(self._planner_start.state) != position_key:
            self._planner = self._planner_start = self._search = None
