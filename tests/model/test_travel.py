import pytest

from advent.editions.woods import messages as msg
from tests.builders import FIXED, create_woods_game


def test_a_failed_condition_falls_to_the_next_different_row_whatever_its_words():
    game = create_woods_game(["1 101002 43", "1 101002 44", "1 3 45", "2 1 44", "3 1 44"], keys=1)
    assert game.send_commands("east") == ["room 3"]
    assert game.send_commands("west, take keys, east") == ["room 2"]


def test_a_repeated_row_is_not_drawn_twice():
    rooms = [
        create_woods_game(["1 50002 43", "1 50002 44", "1 3 43"], seed=seed).send_commands("east")[0]
        for seed in range(1, 2**20, 2618)
    ]
    assert rooms.count("room 2") / len(rooms) == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize(("location", "room"), [(1, 2), ((4, 1), 2), (4, 3)])
def test_present_means_here_by_either_end(location, room):
    assert create_woods_game(["1 201002 43", "1 3 43"], keys=location).send_commands("east") == [f"room {room}"]


def test_a_state_condition_and_a_message():
    game = create_woods_game(["1 303002 43", "1 593 43"], keys=1, grate=(1, FIXED))
    assert game.send_commands("east")[0] == 93
    assert game.send_commands("open grate, east") == ["room 2"]


def test_a_forced_room_moves_the_player_and_back_follows_it():
    game = create_woods_game(["1 2 43", "2 3 1", "3 4 44", "4 1 1"])
    assert game.send_commands("east") == ["room 2", "room 3"]
    assert game.send_commands("back") == ["room 4", "room 1 again"]


def test_back_needs_an_exit():
    game = create_woods_game(["1 2 43", "2 3 43"])
    assert game.send_commands("east, back")[0] == msg.NO_WAY_BACK
    assert game.send_commands("back")[0] == msg.FORGOT_THE_WAY


@pytest.mark.parametrize(
    ("word", "refusal_message"), [("north", 9), ("jump", msg.CANNOT_APPLY), ("xyzzy", msg.NOTHING_HAPPENS)]
)
def test_refusals_depend_on_the_word(word, refusal_message):
    assert create_woods_game().send_commands(word) == [refusal_message, "room 1 again"]


def test_the_long_description_returns_every_fifth_time():
    game = create_woods_game()
    assert [game.send_commands("null")[0] for _ in range(5)] == ["room 1 again"] * 4 + ["room 1"]
