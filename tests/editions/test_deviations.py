"""Where an original crashes, hangs or reads outside an array. docs/editions.md lists these."""

import json

import pytest

from advent import Game
from advent.editions.crowther import messages as crowther_msg
from advent.editions.woods import messages as msg
from advent.editions.woods.puzzles import lamp
from advent.editions.woods430 import revisions
from advent.engine.rng import Woods1995Rng
from tests.builders import FIXED, ScriptedGame, build_woods_cave, create_crowther_game, create_woods_game
from tests.support import load_classic

WOODS_EDITIONS = pytest.mark.parametrize("is_430", [False, True])


@WOODS_EDITIONS
def test_back_as_the_first_move(is_430):
    assert create_woods_game(is_430=is_430).send_commands("back")[0] == msg.NO_WAY_BACK


@WOODS_EDITIONS
def test_an_intransitive_take_at_an_items_second_location(is_430):
    assert create_woods_game(grate=(2, 1), is_430=is_430).send_commands("take") == [msg.CANNOT_BE_SERIOUS]


@WOODS_EDITIONS
@pytest.mark.parametrize("row", ["1 101002 43", "1 399 43"])
def test_a_row_with_no_fallback_or_no_routine_refuses_the_move(is_430, row):
    game = create_woods_game([row], is_430=is_430)
    assert game.send_commands("east") == game.send_commands("north")


@WOODS_EDITIONS
def test_a_room_with_no_exits_refuses_every_motion(is_430):
    game = create_woods_game(["1 2 43"], is_430=is_430)
    assert game.send_commands("east, jump") == [msg.CANNOT_APPLY, "room 2"]


@WOODS_EDITIONS
def test_a_cycle_of_forced_rooms_stops(is_430):
    game = create_woods_game(["1 2 43", "2 3 1", "3 2 1"], is_430=is_430)
    assert set(game.send_commands("east")) == {"room 2", "room 3"}


def test_an_unknown_verb_or_hint_does_nothing():
    game = create_woods_game(words=["2040 DANCE"], bits=["0 1", "12 1"], hints=["12 1 1 62 63"])
    assert game.send_commands("dance") == ["Sorry, that word does nothing in this edition."]


def test_long_words_are_echoed_to_ten_letters():
    assert create_woods_game(batteries=0).send_commands("take batteriesxyz") == ["I see no BATTERIESX here."]


def test_a_second_word_near_column_20_is_read_as_far_as_it_goes():
    assert create_woods_game(lamp=1).send_commands("take" + " " * 12 + "lampshade") == [msg.OK]
    assert create_crowther_game(["1 3 43"]).send_commands("east, take" + " " * 12 + "keys") == [crowther_msg.OK]


def test_the_350_counts_unseen_spices_as_lost_when_the_bridge_falls():
    items = {"troll": (4, 1), "bear": 1, "gold": 4, "spices": 3, "lamp": 1}
    game = create_woods_game(["1 303 43", "1 4 45", "4 1 46"], **items)
    game.send_commands("take bear, east, yes, take lamp, on, north")
    game.repeat_until("nothing", lamp.Message.DIM_BUY_BATTERIES, limit=6)
    assert game.turns < 20


def test_the_430_ignores_the_end_of_a_long_line_and_rejects_non_ascii_words():
    game = create_woods_game(lamp=1, is_430=True)
    assert game.send_commands("take lamp" + " " * 99 + "now") == [msg.OK]
    assert game.send_commands("лампа") == [revisions.Message.DONT_KNOW_WORD]


def test_the_430_offers_the_forest_hint_after_one_move():
    game = ScriptedGame(load_classic("woods430"))
    game.send_commands("n" + ", nothing" * 24)
    assert game.asking


def test_the_430_continues_its_sequence_through_generator_state_zero():
    rng = Woods1995Rng(923657)
    assert [rng.skip_draws(count).state for count in (1, 2)] == [0, 221587]
    save = json.loads(Game(build_woods_cave(is_430=True, reservoir=(1, 4)), 923657).save())
    first, _, *rest = (chr(ord("A") + rng.draw_integer(26)) for _ in range(5))
    assert (save["rng"], save["variables"]["reservoir.word"]) == (rng.state, f"{first}'{''.join(rest)}")


def test_crowthers_destination_314_is_one_chance_in_five():
    games = [create_crowther_game(["1 3 43", "3 66 43", "66 314 46"], seed) for seed in range(1, 2**31, 2**31 // 300)]
    replies = [game.send_commands("east, take lamp, on, east, south") for game in games]
    assert replies.count(["ROOM 77"]) / len(games) == pytest.approx(0.2, abs=0.06)
    assert replies.count(["ROOM 77"]) + replies.count([56, "ROOM 66"]) == len(games)


def test_crowthers_broken_neck_ends_the_game():
    game = create_crowther_game(["1 20 30", "20 26 1"])
    assert (game.send_commands("down"), game.over) == (["ROOM 20"], True)


def test_crowthers_bird_can_be_killed_in_hand_but_not_from_another_room():
    assert create_crowther_game(["1 3 43"]).send_commands("bird kill") == [crowther_msg.NOTHING_TO_ATTACK]
    game = create_crowther_game(["1 10 43", "10 13 43"])
    assert game.send_commands("east, take cage, east, take bird, kill bird") == [
        crowther_msg.BIRD_KILLED,
        crowther_msg.OK,
    ]
    assert game.inventory == ["CAGE"]


def test_crowthers_back_as_the_first_move_does_not_move():
    assert create_crowther_game(["1 3 43"]).send_commands("back") == ["ROOM 1"]


def test_crowthers_dwarf_stops_following_outside_after_his_route_has_ended():
    game = create_crowther_game(["1 3 43", "3 15 43", "15 3 44"])
    game.send_commands("east, take lamp, on, east")
    state = game._state
    state.dwarf_clock, state.dwarves_following[0], state.dwarf_rooms[0] = 40, True, 15
    assert crowther_msg.ONE_DWARF not in game.send_commands("west")
    assert (game.room, game.over) == (3, False)


def test_crowthers_input_may_be_lower_case():
    assert create_crowther_game(["1 3 43"]).send_commands("eAsT")[0] == "ROOM 3"


def test_a_cave_without_a_puzzles_objects_has_no_such_puzzle():
    game = create_woods_game(gold=(1, FIXED))
    assert {reply for _ in range(300) for reply in game.send_commands("e, w")} == {"room 1", "room 1 again", "gold 0"}
