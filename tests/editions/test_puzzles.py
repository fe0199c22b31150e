"""The puzzles that both of Woods's games have, each by itself."""

from functools import partial

import pytest

from advent.editions.woods import constants
from advent.editions.woods import messages as msg
from advent.editions.woods.puzzles import bear, bird, clam, closing, door, dwarves, eggs, lamp, pirate, plover, troll
from advent.editions.woods.verbs import combat, items, liquids, locks
from tests.builders import CORRIDOR, FIXED, create_woods_game, get_default_reply

LIT = "0 1 2 3 4"


@pytest.fixture(params=[False, True], ids=["350", "430"])
def create_game(request):
    return partial(create_woods_game, is_430=request.param)


def test_verb_and_object_come_in_either_order_and_on_separate_lines(create_game):
    for commands in "take lamp", "lamp take", "lamp, take", "TAKE LAMP":
        game = create_game(lamp=1, keys=1)
        assert (game.send_commands(commands), game.inventory) == ([msg.OK], ["lamp"])


def test_at_most_seven_items_can_be_carried(create_game):
    names = ["keys", "lamp", "cage", "rod", "pillow", "food", "gold", "coins"]
    game = create_game(**dict.fromkeys(names, 1))
    assert [game.send_commands(f"take {name}") for name in names] == [[msg.OK]] * 7 + [[items.Message.HANDS_FULL]]


def test_items_are_listed_latest_drop_first(create_game):
    assert create_game(keys=1, lamp=1).send_commands("take lamp, drop lamp, null")[1:] == ["lamp 0", "keys 0"]


def test_the_grate_needs_the_keys(create_game):
    game = create_game(grate=(1, 2), keys=2)
    assert game.send_commands("open grate") == [msg.NO_KEYS]
    assert game.send_commands("east, open") == [locks.Message.GRATE_UNLOCKED]
    assert game.send_commands("lock, lock") == [msg.ALREADY_LOCKED]


def test_the_dark_hides_rooms_and_holds_pits(create_game):
    game = create_game(bits=["0 1"], lamp=1)
    assert game.send_commands("take lamp, east") == [msg.PITCH_DARK]
    assert game.send_commands("on") == [lamp.Message.LAMP_ON, "room 2"]
    game.send_commands("off")
    assert game.repeat_until("east, west", msg.FELL_IN_PIT) == [msg.FELL_IN_PIT, msg.FIRST_OBITUARY]


def test_the_lamp_dims_and_coins_buy_batteries(create_game):
    game = create_game(lamp=1, coins=1, vending=(2, FIXED), batteries=0)
    game.send_commands("take lamp, take coins, on")
    game.repeat_until("nothing", lamp.Message.DIM_BUY_BATTERIES)
    assert game.turns == 303
    assert game.send_commands("east, drop coins") == ["batteries 0"]
    assert game.send_commands("nothing") == [lamp.Message.BATTERIES_CHANGED, msg.OK]


def test_the_bird_fears_the_rod_and_drives_off_the_snake(create_game):
    game = create_game(bird=1, cage=1, rod=1, snake=(2, FIXED))
    assert game.send_commands("take bird") == [bird.Message.BIRD_NEEDS_CAGE]
    assert game.send_commands("take cage, take rod, take bird") == [bird.Message.BIRD_AFRAID]
    assert game.send_commands("drop rod, take bird, east, drop bird") == [bird.Message.SNAKE_DRIVEN_OFF]
    assert game.send_commands("null") == ["room 2", "bird 0"]


def test_the_rod_bridges_the_fissure(create_game):
    game = create_game(rod=1, fissure=(2, 3))
    assert game.send_commands("take rod, wave rod") == [get_default_reply(constants.WAVE)]
    assert [game.send_commands("east, wave rod"), game.send_commands("wave rod")] == [["fissure 1"], ["fissure 2"]]


def test_water_grows_the_plant_and_oil_frees_the_door(create_game):
    locations = {"bottle": 1, "water": 0, "oil": 0, "plant": (1, FIXED), "door": (2, FIXED)}
    game = create_game(bits=[LIT, "2 1 2", "1 2"], **locations)
    assert game.send_commands("take bottle, water plant")[-1] in ("plant 2", "plant 1")
    assert game.send_commands("east, open door") == [door.Message.DOOR_RUSTY]
    assert game.send_commands("fill bottle") == [liquids.Message.FILLED_WITH_OIL]
    assert game.inventory == ["bottle", "oil"]
    assert game.send_commands("oil door") == [door.Message.HINGES_OILED]


def test_the_trident_opens_the_clam(create_game):
    game = create_game(clam=1, oyster=0, pearl=0, trident=1)
    assert game.send_commands("open clam") == [clam.Message.CLAM_TOO_STRONG]
    assert game.send_commands("take trident, open clam") == [clam.Message.PEARL_FALLS]
    assert game.send_commands("east, east, east") == ["room 4", "pearl 0"]


def test_bare_hands_kill_the_dragon(create_game):
    game = create_game(dragon=(1, 3), rug=(1, 3))
    assert game.send_commands("kill dragon") == [msg.BARE_HANDS]
    assert game.send_commands("nothing") == [msg.OK]
    assert game.send_commands("kill, yes")[1:3] == ["room 2", "rug 0"]


BRIDGE = ["1 2 43", "2 1 44", "2 233660 43", "2 303 43", "3 233660 44", "3 303 44"]


def test_the_troll_wants_a_treasure_for_each_crossing(create_game):
    game = create_game(BRIDGE, troll=(2, 3), gold=2)
    assert game.send_commands("east, take gold, east")[0] == 160
    assert game.send_commands("throw gold") == [troll.Message.TROLL_PAID]
    assert game.send_commands("east") == ["room 3"]
    assert game.send_commands("west") == ["troll 1", "room 3", "troll 0"]


def test_the_bear_is_tamed_scares_the_troll_and_breaks_the_bridge(create_game):
    game = create_game(BRIDGE, troll=(2, 3), bear=(1, FIXED), chain=(1, FIXED), keys=1, food=1)
    assert game.send_commands("open chain") == [bear.Message.BEAR_GUARDS_CHAIN]
    assert game.send_commands("feed bear, take bear") == [bear.Message.BEAR_CHAINED]
    assert game.send_commands("open chain, take bear, east, drop bear") == [troll.Message.TROLL_FLEES]
    assert game.send_commands("take bear, east") == [troll.Message.BRIDGE_COLLAPSES, msg.FIRST_OBITUARY]


def test_only_the_emerald_fits_the_passage_and_it_will_not_teleport(create_game):
    game = create_game(["1 301 43", "2 159302 62", "2 1 62"], emerald=1, keys=1)
    assert game.send_commands("take emerald, take keys, east")[0] == plover.Message.TIGHT_FIT
    assert game.send_commands("drop keys, east") == ["room 2"]
    game.send_commands("xyzzy")
    assert (game.room, game.inventory) == (1, [])


def test_the_chant_returns_the_eggs(create_game):
    game = create_game(eggs=1)
    assert game.send_commands("take eggs, east, fee, foe") == [eggs.Message.START_CHANT_OVER]
    assert game.send_commands("fee, fie, foe, foo") == ["eggs 1"]
    assert game.inventory == []


@pytest.mark.parametrize(("commands", "text"), [("drop pillow, drop vase", "vase 1"), ("drop vase", "vase 3")])
def test_the_vase_needs_the_pillow(create_game, commands, text):
    assert create_game(vase=1, pillow=1).send_commands(f"take vase, take pillow, east, {commands}") == [text]


def test_a_dwarf_leaves_an_axe_that_kills_the_next(create_game):
    game = create_game(dwarf=0, axe=0, seed=5)
    game.send_commands("east")
    assert game.repeat_until("null", dwarves.Message.FIRST_DWARF)[-1] == "axe 0"
    assert game.repeat_until("take axe, null, throw axe", combat.Message.FIRST_DWARF_KILLED)[-1] == "axe 0"


def test_the_pirate_takes_treasure_to_his_chest(create_game):
    game = create_game(dwarf=0, axe=0, chest=0, gold=1)
    game.send_commands("take gold, east")
    game.repeat_until("null", pirate.Message.PIRATE_POUNCES)
    assert game.inventory == []


def test_death_scatters_items_and_costs_points(create_game):
    game = create_game([*CORRIDOR, "3 0 39"], lamp=1, keys=1)
    game.send_commands("take lamp, take keys, on, east, east")
    before = game.score
    assert game.send_commands("jump, yes") == [msg.FIRST_OBITUARY + 1, "room 1 again", "lamp 0"]
    assert (game.score, game.send_commands("east")) == (before - 10, ["room 2", "keys 0"])
    game.send_commands("east, jump, no")
    assert game.over


def test_a_hint_is_offered_after_enough_turns_and_costs_points():
    game = create_woods_game(bits=[LIT, "4 1"], hints=["4 3 2 62 63"], grate=(1, 2))
    before = game.score
    assert game.send_commands("nothing, nothing") == [msg.OK, 62]
    assert game.send_commands("perhaps") == ["Please answer the question.", 62]
    assert (game.send_commands("yes, yes"), game.score) == ([63], before - 2)


@pytest.mark.parametrize(
    ("commands", "ending"),
    [
        ("east, take rod, west, drop rod, east, blast", closing.Message.BLAST_VICTORY),
        ("east, take rod, drop rod, west, blast", closing.Message.BLAST_LAVA),
        ("east, take rod, blast", closing.Message.BLAST_SPLASH),
    ],
)
def test_the_cave_closes_and_ends_with_a_blast(create_game, commands, ending):
    game = create_game(rod=1, dynamite=0, gold=1)
    game.send_commands("east")
    game.repeat_until("nothing", closing.Message.CLOSING_SOON)
    assert game.send_commands("west")[0] == closing.Message.EXIT_CLOSED
    assert game.repeat_until("nothing", closing.Message.CAVE_CLOSED) == [closing.Message.CAVE_CLOSED, "room 3"]
    assert game.send_commands(commands)[0] == ending
    assert (game.score == game.max_score) == (ending == closing.Message.BLAST_VICTORY)


def test_suspending_is_left_to_the_caller(create_game):
    game = create_game()
    game.send_commands("save, yes")
    assert (game.request, game.over) == ("save", False)
    game.send_commands("east")
    assert game.request == ""
