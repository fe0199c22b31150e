"""The ways in which a game ends, and its score, which is the sum of the terms that the rule sets declare."""

from collections.abc import Callable
from typing import Any

from advent.editions.woods import messages as msg
from advent.editions.woods.hooks import BEFORE_FINAL_SCORE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import ScoreTerm
from advent.model.cave import Cave

MAX_LIFE_COUNT = 5
REINCARNATION_QUESTION = "reincarnate"


def compute_score(state: WoodsState) -> int:
    return sum([term.compute_points(state) for term in state.tables.score_terms])


def compute_max_score(state: WoodsState) -> int:
    return sum(itemize_max_score(state).values())


def itemize_max_score(state: WoodsState) -> dict[str, int]:
    """Points that the cave has no way to award are left out."""
    return itemize_points(state, lambda term: term.compute_maximum(state))


def itemize_points(state: WoodsState, get_points: Callable[[ScoreTerm[Any]], int]) -> dict[str, int]:
    points_by_name: dict[str, int] = {}
    for term in state.tables.score_terms:
        if points := get_points(term):
            points_by_name[term.name] = points_by_name.get(term.name, 0) + points
    return points_by_name


def end_game(state: WoodsState) -> MessageId:
    state.is_over = True
    score, max_score = compute_score(state), state.max_score
    state.run_hook(BEFORE_FINAL_SCORE, score, max_score)
    state.emit_template(msg.FINAL_SCORE, score, max_score, state.turn_count, state.turn_count)
    ranks = state.tables.cave.ranks
    for rank in ranks:
        if rank.top_score >= score:
            state.emit_text(state.tables.compile_text(rank.text))
            shortfall = rank.top_score + 1 - score
            return state.emit_template(msg.TOP_RANK if rank is ranks[-1] else msg.NEXT_RANK, shortfall, shortfall)
    return state.emit_template(msg.OFF_THE_SCALE)


def quit_game(state: WoodsState) -> MessageId:
    state.has_quit = True
    return end_game(state)


def get_death_message(death_count: int) -> int:
    """Return the offer of reincarnation after that many deaths. The next message accepts it."""
    return msg.FIRST_OBITUARY + 2 * (death_count - 1)


def count_lives(cave: Cave) -> int:
    """The cave's last death message sets the number of lives."""
    counts = range(MAX_LIFE_COUNT, 0, -1)
    return next((count for count in counts if get_death_message(count) in cave.messages), 0)


def kill_player(state: WoodsState, drop_room: int) -> None:
    """If the player is reincarnated, his items fall in `drop_room`."""
    state.second_previous_room = drop_room
    state.death_count += 1
    if state.is_closing:
        state.emit_message(msg.DEAD_AT_CLOSING)
    if state.is_closing or state.death_count > count_lives(state.tables.cave):
        end_game(state)
    else:
        state.ask_question(REINCARNATION_QUESTION, get_death_message(state.death_count))
