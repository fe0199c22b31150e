from itertools import islice
from random import Random

import pytest

import advent
from advent.editions.registry import create_search_model
from advent.search.explorer.explorer import Explorer
from advent.search.explorer.width_search import WidthSearch
from advent.search.history import Opening, list_commands
from advent.search.shortening import shorten_commands, shorten_sequence
from advent.search.work import run_to_end
from tests.editions.support import create_game_in_room
from tests.support import ROOT, get_shared_path

TWO_ENDINGS = """
room hall "hall"
    exit north vault
room vault "vault"
    exit south hall
item key "Key"
    called key
    at vault
action push button when at hall
    print "The roof falls in. I have lost."
    game_over
action open door when at hall and carried key
    print "I step into the sun."
    game_over
action quit:
    game_over
"""


def replay_commands(game, commands):
    game = game.copy()
    for command in commands:
        game.send(command)
    return game


def has_won(game):
    return create_search_model(game.rules).is_won(game.state, game.output)


def search_games(game, goal=None):
    return Explorer(create_search_model(game.rules, goal), Opening(game.seed, game.state), 1).search_games()


def find_game(game, goal=None, is_reached=has_won, work_limit=4000):
    attempts = filter(None, islice(search_games(game, goal), work_limit))
    return next(filter(is_reached, (replay_commands(game, attempt.commands) for attempt in attempts)), None)


@pytest.fixture
def two_endings(tmp_path):
    (path := tmp_path / "endings.sck").write_text(TWO_ENDINGS)
    return advent.Game(advent.load(path), 1)


def test_wins_the_template():
    assert find_game(advent.Game(advent.load(ROOT / "data/template/cave.dat"), 1)).score == 59


@pytest.mark.parametrize(
    ("path", "score", "text"), [("kite.sck", 0, "I have won!"), ("ferryman.sck", 100, "Well done.")]
)
def test_wins_the_bundled_adams_games(path, score, text):
    game = advent.Game(advent.load(ROOT / "data" / path), 1)
    result = find_game(game)
    assert (result.score, text in result.output, game.turns) == (score, True, 0)


@pytest.mark.parametrize(("name", "text"), [("adv04", "HURRAH!"), ("6_circus", "I succeeded!")])
def test_wins_published_games_without_treasures(name, text):
    game = advent.Game(advent.load(get_shared_path(f"transcripts/adams/data/{name}.dat")), 1)
    assert text in find_game(game).output


@pytest.mark.parametrize(
    ("commands", "expected"),
    [([], False), (["quit"], False), (["push button"], False), (["n", "get key", "s", "open door"], True)],
)
def test_only_an_ending_that_is_no_defeat_wins(two_endings, commands, expected):
    assert has_won(replay_commands(two_endings, commands)) == expected


def test_searches_from_the_current_position(two_endings):
    game = replay_commands(two_endings, ["n", "get key"])
    assert find_game(game).turns == game.turns + 2


def test_a_goal_ignores_case_and_line_breaks(two_endings):
    assert "roof falls" in find_game(two_endings, "THE ROOF\nfalls", lambda game: True).output


def test_a_finished_game_yields_no_attempt(two_endings):
    assert list(search_games(replay_commands(two_endings, ["quit"]))) == []


def test_a_worn_item_is_not_taken_for_a_carried_one():
    game = create_game_in_room("its448", 1, ["crown"], 1)
    model = create_search_model(game.rules)
    model.list_commands = lambda state: ["wear crown"]
    routes = [list_commands(each.history) for each in WidthSearch(model, Random(1)).iterate_transitions(game.state)]
    assert routes == [("wear crown",), ("wear crown", "wear crown")]


def test_shortening_removes_loops(two_endings):
    commands = ["n", "s", "n", "get key", "drop key", "get key", "s", "open door"]
    is_goal = create_search_model(two_endings.rules).is_goal
    shortest = run_to_end(shorten_commands(two_endings.rules, two_endings.state, commands, is_goal))
    assert shortest == ("n", "get key", "s", "open door")


def test_a_longer_run_is_removed_where_no_single_item_can_be():
    def can_remove(items, start, end):
        return sum(items[start:end]) == 0

    assert run_to_end(shorten_sequence([5, 2, -2, 0, 7], [1], can_remove)) == [5, 2, -2, 7]
    assert run_to_end(shorten_sequence([5, 2, -2, 0, 7], [2, 1], can_remove)) == [5, 7]
