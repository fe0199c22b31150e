import pytest

from advent.engine.branching import BranchingRng, iterate_branches
from advent.engine.state import GameState, build_state_class


def create_state():
    state = build_state_class(GameState)()
    state.rng = BranchingRng()
    return state


def roll_die_by_chance(state):
    return str(state.rng.draw_integer(3)) if state.rng.draw_percent_chance(30) else "no roll"


def test_each_sequence_of_draws_is_taken_once_and_the_likeliest_is_first():
    results = [(branch.reply, branch.probability) for branch in iterate_branches(create_state(), roll_die_by_chance)]
    assert results == [("no roll", 0.7), *((reply, pytest.approx(0.1)) for reply in "012")]


def test_a_path_repeats_its_branch():
    state = create_state()
    for branch in iterate_branches(state, roll_die_by_chance):
        state.rng.start_branch(branch.path)
        assert roll_die_by_chance(state) == branch.reply


def test_an_early_draw_is_varied_before_any_two_are():
    def toss_coins(state):
        return "".join(str(state.rng.draw_integer(2)) for _ in range(3))

    replies = [branch.reply for branch in iterate_branches(create_state(), toss_coins)]
    assert (replies[:4], len(set(replies))) == (["000", "100", "010", "001"], 8)
