"""What Woods added in 1995."""

from functools import partial

import pytest

from advent.editions.woods import messages as msg
from advent.editions.woods.puzzles import dwarves
from advent.editions.woods.texts import fill_template
from advent.editions.woods430 import aviary, ogre, reservoir, revisions, rug, urn
from tests.builders import FIXED, create_woods_game

create_game = partial(create_woods_game, is_430=True)


@pytest.mark.parametrize(
    ("template", "values", "text"),
    [
        ("%3 point%S", (1, 1), "  1 point"),
        ("%2 point%S", (123, 123), "23 points"),
        ("%C, %L, %W", ("AB", "CD", "EF"), "Ab, cd, EF"),
        ("50% more", (), "50% more"),
        ("seen\n%! unseen", (), "seen"),
    ],
)
def test_text_codes(template, values, text):
    assert fill_template(template, *values, truncates=True) == text


def test_a_third_word_costs_no_turn():
    game = create_game(lamp=1)
    assert (game.send_commands("take the lamp"), game.turns) == ([revisions.Message.TWO_WORDS_ONLY], 0)


def test_the_bird_tells_the_word_that_parts_the_reservoir():
    game = create_game(bird=1, blood=(1, FIXED), reservoir=(2, 4), sounds=["8 3 -1"])
    assert game.send_commands("listen") == ["bird 3 F'WSH"]
    assert game.send_commands("drink blood, listen") == ["bird 6 F'WSH"]
    assert game.send_commands("east, z'zzz") == [revisions.Message.DONT_KNOW_WORD]
    assert game.send_commands("f'wsh") == ["reservoir 1"]
    assert game.send_commands("east, say f'wsh") == ["reservoir 2", reservoir.Message.NOT_BRIGHT, msg.FIRST_OBITUARY]
    assert create_game(reservoir=(1, 4), seed=2).send_commands("f'wsh") == [revisions.Message.DONT_KNOW_WORD]


def test_the_urn_yields_the_cavity_that_flies_the_rug():
    items = {"urn": (1, FIXED), "cavity": (0, FIXED), "amber": 0, "sapphire": 4, "emerald": 1, "rug": 1}
    game = create_game(bits=["0 1 2 3 4", "1 1", "2 1"], bottle=1, water=0, oil=0, **items)
    assert game.send_commands("take bottle, pour water") == [urn.Message.URN_SPITS_WATER]
    assert game.send_commands("fill bottle, fill urn, on urn, rub urn") == [urn.Message.GENIE]
    assert game.send_commands("take amber, take emerald, drop emerald") == [rug.Message.GEM_FITS, rug.Message.RUG_RISES]
    assert game.send_commands("fly")[:2] == [rug.Message.FIRST_FLIGHT, "room 4"]


def test_the_rod_sends_the_bird_for_the_jade():
    assert create_game(bird=1, rod=1, steps=(1, 2), jade=0).send_commands("take rod, wave rod") == [
        aviary.Message.BIRD_FETCHES_JADE
    ]


def test_only_a_dwarf_removes_the_ogre():
    game = create_game(ogre=(2, FIXED), dwarf=0, axe=0)
    assert game.send_commands("east, kill ogre") == [ogre.Message.OGRE_DODGES]
    game.repeat_until("null", dwarves.Message.FIRST_DWARF)
    game.send_commands("null, null")
    assert game.send_commands("kill ogre")[-1] in (ogre.Message.OGRE_CHASES_DWARF, ogre.Message.OGRE_CHASES_DWARVES)


def test_many_turns_and_suspending_cost_points():
    game = create_game()
    before = game.score
    game.repeat_until("nothing", "slow")
    assert (game.turns, game.score) == (101, before - 2)
    game.send_commands("save, yes")
    assert game.score == before - 7
