from itertools import count
from random import Random

import pytest

from advent.conformance.moves import MoveTable
from advent.conformance.port import TrackedPort
from advent.conformance.reactions import Reactions
from advent.conformance.routing import Router
from advent.editions.registry import get_rules, get_search_model
from tests.conformance.support import FakeProcess
from tests.support import load_classic


def play_with_reactions(edition, commands, sends_survival_commands=True):
    """Return the port after `commands`, and the reactions that have been played between them."""
    cave = load_classic(edition)
    model = get_search_model(get_rules(cave))
    table = MoveTable(cave)
    port = TrackedPort(model, table, FakeProcess(cave, count(1), []))
    reactions = Reactions(model, port, table, Router(model, table), Random(1))
    reactions.sends_survival_commands = sends_survival_commands
    port.start_game()
    for answer in port.iterate_opening_answers():
        port.play_turn(answer)
    played_reactions = []
    for command in commands:
        for reaction in reactions.react_to_turn(port.play_turn(command).state):
            port.play_turn(reaction)
            played_reactions.append(reaction)
    return port, played_reactions


@pytest.mark.parametrize("sends_survival_commands", [True, False])
def test_the_player_of_the_440_drinks_when_thirsty(sends_survival_commands):
    commands = ["in", "take lamp", "on", *["xyzzy"] * 400]
    _, reactions = play_with_reactions("lupi440", commands, sends_survival_commands)
    assert ("drink water" in reactions) == sends_survival_commands


def test_rooms_that_look_alike_are_told_apart():
    port, reactions = play_with_reactions("woods350", ["fores"] * 6)
    assert reactions
    assert len(port.tracker.rooms) == 1
