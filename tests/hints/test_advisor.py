import pytest

import advent
from advent.editions.registry import get_search_model
from advent.hints.advisor import GAME_OVER, GAME_WON, NOT_FOUND, Advisor
from advent.hints.verification import Verifier
from advent.model.travel import CARRIED
from tests.support import ROOT

TO_DEBRIS_ROOM = "no", "in", "take lamp", "xyzzy"


def start_game(name, *commands):
    game = advent.Game(advent.load(name), 1)
    for command in commands:
        game.send(command)
    return game


@pytest.mark.parametrize("path", ["kite.sck", "ferryman.sck", "template/cave.dat"])
def test_following_hints_wins_and_no_hint_changes_the_game(path):
    game = start_game(ROOT / "data" / path)
    advisor = Advisor(game.cave)
    for _ in range(60):
        save, hint = game.save(), advisor.find_hint(game)
        assert game.save() == save
        assert advisor.find_hint(game) == hint or hint == NOT_FOUND
        assert not [command for command in hint.commands if " " in command and command in hint.clue.lower()]
        for command in hint.commands:
            game.send(command)
    assert hint == GAME_WON


@pytest.mark.parametrize("commands", [(), ("no", "quit")])
def test_a_question_gets_the_harmless_answer(commands):
    game = start_game("saltmarrow", *commands)
    assert Advisor(game.cave).find_hint(game).commands == ("no",)


def test_a_dead_player_is_told_to_accept_reincarnation():
    game = start_game("woods350", *TO_DEBRIS_ROOM)
    while not game.asking:
        game.send("west" if game.turns % 2 else "east")
    assert Advisor(game.cave).find_hint(game).commands == ("yes",)


def test_a_finished_game_has_no_commands():
    game = start_game("saltmarrow", "no", "quit", "yes")
    assert Advisor(game.cave).find_hint(game) == GAME_OVER


def test_darkness_is_about_light():
    game = start_game("woods350", *TO_DEBRIS_ROOM)
    hint = Advisor(game.cave).find_hint(game)
    assert "dark" in hint.clue
    game.send(hint.commands[0])
    assert "DEBRIS" in game.view


def test_an_exhausted_budget_is_reported_and_the_next_request_resumes_the_search():
    game = start_game("saltmarrow", "no")
    advisor = Advisor(game.cave, search_work=1)
    assert advisor.find_hint(game) == NOT_FOUND
    assert any(advisor.find_hint(game).commands for _ in range(1000))


@pytest.mark.parametrize(
    ("commands", "is_accepted"), [(("take vase", "east"), True), (("take vase", "drop vase", "east"), False)]
)
def test_a_route_that_breaks_a_treasure_is_rejected(commands, is_accepted):
    game = start_game("woods350", "no")
    model = get_search_model(game.rules)
    model.place_item(game.state, game.state.roles.vase, game.room, 0)
    route = Verifier(model).verify_route(game.state, commands)
    assert (route is not None) == is_accepted


def test_the_ending_is_planned_if_the_cave_closes_before_any_treasure_can_be_stored():
    game = start_game("saltmarrow", "no")
    model = get_search_model(game.rules)
    state = game.state
    model.place_item(state, state.roles.lamp, CARRIED, 1)
    for item in model.treasures:
        state.item_states[item] = 0
    state.unseen_treasure_count = 0
    state.turns_to_closing = 1
    state.refresh_hooks()
    advisor = Advisor(game.cave)
    for _ in range(20):
        for command in advisor.find_hint(game).commands:
            game.send(command)
    assert state.is_closed


def test_the_same_requests_get_the_same_hints():
    game = start_game("saltmarrow", "no")
    assert Advisor(game.cave).find_hint(game) == Advisor(game.cave).find_hint(game) != NOT_FOUND
