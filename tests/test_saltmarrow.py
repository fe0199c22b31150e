"""The puzzle that Saltmarrow's TOML file defines."""

import re

import pytest

import advent
from tests.saves.support import play_commands

CAVE = advent.load("saltmarrow")
TO_MAZE = "no,e,take lamp,take bottle,on,quelm,take rod,d,w,wave rod,w,n".split(",")  # noqa: SIM905
DEN, DEAD_END = 49, 50


def enter_maze(*commands):
    return play_commands(CAVE, 5, [*TO_MAZE, *commands])


@pytest.mark.parametrize(
    ("moves", "expected_room"),
    [("", DEAD_END), ("n", DEAD_END), ("nn", DEAD_END), ("ww", DEAD_END), ("nne", DEN), ("www", DEN)],
)
def test_the_rod_leads_to_the_den_or_the_dead_end(moves, expected_room):
    game = enter_maze(*moves)
    for _ in range(3):
        if direction := re.search("northeast|south|east|west", game.send("wave rod")):
            game.send(direction[0].replace("northeast", "ne"))
    assert game.room == expected_room


@pytest.mark.parametrize("command", ["pour water", "pour bottle", "pour"])
def test_water_opens_the_den_and_empties_the_bottle(command):
    game = enter_maze("w", "s", command)
    assert (game.room, "A pint of water" in game.inventory) == (DEN, False)
    assert advent.Game.restore(CAVE, game.save()).get_state_key() == game.get_state_key()


def test_an_empty_bottle_does_not_open_the_den():
    assert enter_maze("drink", "w", "s", "pour bottle", "pour water").room == DEAD_END
