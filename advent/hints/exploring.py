"""Routes through any game, from the explorer."""

from collections.abc import Iterator
from itertools import islice

from advent.editions.registry import create_search_model
from advent.engine.cave_model import Commands
from advent.engine.state import GameState
from advent.hints.verification import Verifier
from advent.search.explorer.explorer import TRANSITIONS_PER_WORK_UNIT, Explorer
from advent.search.history import Attempt, Opening, list_commands
from advent.search.shortening import shorten_commands
from advent.search.work import Work

MAX_ROOM_TRANSITION_COUNT = 20_000  # of the search for a new room
WORK_BEFORE_SHORTENING = 10  # for which a score must stand before its route is shortened


def search_new_room(verifier: Verifier, opening: Opening) -> Iterator[Commands | None]:
    """Yield after each unit of work, and then a route to an unseen room, if a safe one is found."""
    start = opening.state

    def shows_new_room(state: GameState, reply: str) -> bool:
        return state.described_rooms != start.described_rooms

    transitions = _create_explorer(verifier, opening).iterate_transitions()
    for index, transition in enumerate(islice(transitions, MAX_ROOM_TRANSITION_COUNT)):
        if index % TRANSITIONS_PER_WORK_UNIT == 0:
            yield None
        if shows_new_room(transition.state, transition.reply):
            commands = list_commands(transition.history)
            if verifier.verify_route(start, commands):
                commands = yield from shorten_commands(verifier.rules, start, commands, shows_new_room)
                yield commands
                return


def search_points(verifier: Verifier, opening: Opening) -> Iterator[Commands | None]:
    """Yield after each unit of work: None, or a route to a higher score, and at last to a win."""
    latest_attempt = None
    idle_count = 0  # units of work since that attempt
    for attempt in _create_explorer(verifier, opening).search_games():
        if attempt:
            latest_attempt = attempt
            idle_count = 0
        idle_count += 1
        yield attempt.commands if attempt else None
        if latest_attempt and idle_count == WORK_BEFORE_SHORTENING:
            commands = yield from _shorten_attempt(verifier, opening.state, latest_attempt)
            yield commands


def _create_explorer(verifier: Verifier, opening: Opening) -> Explorer:
    return Explorer(create_search_model(verifier.rules), opening, search_seed=opening.state.turn_count)


def _shorten_attempt(verifier: Verifier, start: GameState, attempt: Attempt) -> Work[Commands]:
    def has_score(state: GameState, reply: str) -> bool:
        return verifier.rules.compute_score(state) >= attempt.score

    return shorten_commands(verifier.rules, start, attempt.commands, has_score)
