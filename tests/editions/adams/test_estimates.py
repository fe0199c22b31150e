import pytest

import advent
from advent.editions.adams.search.heuristic import UNREACHABLE_GOAL_COST
from advent.editions.registry import create_search_model

PIT = """
room hall "hall"
room pit "pit"
item gem "Gem"
    called gem
    at pit
item ladder "Ladder"
    called ladder
    at hall
action jump when at hall
    goto pit
action climb when at pit and present ladder
    goto hall
action wave gem when at hall and carried gem
    print "I have won!"
    game_over
"""

FUSE = """
room hall "hall"
item rubble "Rubble"
    nowhere
occur when flag 1
    dec_counter
    continue
occur 0% when counter_eq 0
    clear_flag 1
    drop rubble
action light fuse:
    set_counter 5
    set_flag 1
action dig when here rubble
    print "I have won!"
    game_over
"""

TELEPORTER = """
room hall "hall"
room vault "vault"
action push button when at hall
    swap_room
    goto vault
    swap_room
action enter portal:
    swap_room
action dig when at vault
    print "I have won!"
    game_over
"""

GUARD = """
room hall "hall"
    exit north vault
room vault "vault"
    exit south hall
item shield "Shield"
    called shield
    at hall
occur when at vault
    continue
occur 0% when !carried shield
    print "I am dead."
    game_over
action dig when at vault
    print "I have won!"
    game_over
"""


@pytest.fixture
def estimate_distance(tmp_path):
    def estimate_after(source, *commands):
        (path := tmp_path / "game.sck").write_text(source)
        game = advent.Game(advent.load(path), 1)
        for command in commands:
            game.send(command)
        return create_search_model(game.rules).estimate_distance(game.state)

    return estimate_after


def test_the_item_that_leaves_a_room_without_exits_is_taken_first(estimate_distance):
    assert estimate_distance(PIT, "get ladder").distance < estimate_distance(PIT).distance
    assert estimate_distance(PIT, "jump").distance >= UNREACHABLE_GOAL_COST


def test_starting_a_timer_is_not_progress(estimate_distance):
    assert estimate_distance(FUSE, "light fuse").distance == estimate_distance(FUSE).distance < UNREACHABLE_GOAL_COST


def test_a_saved_room_is_reached_by_the_action_that_restores_it(estimate_distance):
    assert estimate_distance(TELEPORTER, "push button").distance < estimate_distance(TELEPORTER).distance
    without_portal = TELEPORTER.replace("action enter portal:\n    swap_room\n", "")
    assert estimate_distance(without_portal, "push button").distance >= UNREACHABLE_GOAL_COST


def test_a_fatal_continuation_is_avoided(estimate_distance):
    assert estimate_distance(GUARD, "get shield").distance < estimate_distance(GUARD).distance
