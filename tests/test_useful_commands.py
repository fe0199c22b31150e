"""`Game.useful_commands` and `Game.get_item_locations`."""

import pytest

from advent import Game, load
from advent.editions.registry import get_search_model
from advent.editions.woods.constants import QUIT, RESUME, SCORE, SUSPEND
from advent.engine.useful_commands import Outcomes
from advent.replay import runner
from tests.builders import create_woods_game
from tests.support import ROOT, get_shared_path, list_data_directories, load_classic

BEDQUILT = 65


def iterate_positions(path):
    case = runner.load_case(path, runner.ReplayOptions(data_dirs=list_data_directories()))
    game = Game(case.cave, case.seed)
    for turn in case.transcript.turns[1:]:
        game.send(turn.command)
        if not game.over and not game.asking:
            yield game


def find_missing_commands(game):
    """Try every word and every verb-noun pair. Return those with a result that no listed command has."""
    rules, (motions, verbs, nouns) = game._rules, game.vocabulary
    model = get_search_model(rules)
    probe = model.create_probe(game.state)
    assert rules.get_state_key(probe) == game.get_state_key()
    known = {*Outcomes.from_idle_turn(model, probe).keys, game.get_state_key()}
    for command in game.useful_commands():
        known |= Outcomes.from_command(model, probe, command).keys
    words = game.cave.vocabulary if game.cave.edition.startswith(("woods", "its", "lupi")) else ()
    excluded = {word.text.lower() for word in words if word.number in (QUIT, SCORE, SUSPEND, RESUME)}
    phrases = [f"{verb} {noun}" for verb in verbs if verb not in excluded for noun in ("", *nouns)]
    commands = [*motions, *nouns, *phrases]
    return [command for command in commands if Outcomes.from_command(model, probe, command).keys - known]


@pytest.mark.parametrize("edition", ["crowther", "woods350", "woods430", "its448", "lupi440", "adams", "saltmarrow"])
def test_no_word_pair_has_an_effect_that_is_not_listed(edition):
    if edition == "saltmarrow":
        path = ROOT / "tests/transcripts/saltmarrow-win.txt"
    else:
        path = max(get_shared_path(f"transcripts/{edition}").glob("*win*.txt"))
    games = [game.copy() for game in iterate_positions(path)]
    for game in games[:: len(games) // 8 + 1]:
        assert find_missing_commands(game) == [], game


def test_each_effect_has_one_natural_command():
    game = create_woods_game(keys=1)
    before = game.save()
    assert game.useful_commands() == ["east", "take keys"]
    assert game.save() == before
    assert Game(game.cave).useful_commands() == ["yes", "no"]
    game = Game(load_classic("woods350"), 1)
    for command in "no", "in", "take food":
        game.send(command)
    assert sorted(game.useful_commands()) == [
        *("drink", "drop food", "eat food", "on", "plugh"),
        *("take bottl", "take keys", "take lamp", "west", "xyzzy"),
    ]


def test_the_list_does_not_depend_on_the_generator():
    positions = iterate_positions(get_shared_path("transcripts/woods350/win-01.txt"))
    game = next(game for game in positions if game.room == BEDQUILT)
    expected = game.useful_commands()
    assert {"north", "south", "up", "down"} <= set(expected)
    for seed in range(1, 200, 2):
        game._state.rng.state = seed
        assert game.useful_commands() == expected


def test_the_axe_is_thrown_only_at_a_target():
    positions = iterate_positions(get_shared_path("transcripts/woods350/win-01.txt"))
    results = {
        (bool(game._state.list_present_dwarves()), "throw axe" in game.useful_commands())
        for game in positions
        if game._state.is_carrying(game._state.roles.axe) and game.room < 100
    }
    assert results == {(False, False), (True, True)}


def test_each_magic_word_is_useful_once_the_eggs_have_moved():
    game = create_woods_game(eggs=1)
    assert "fee" not in game.useful_commands()
    game.send_commands("take eggs, east")
    for word in "fee", "fie", "foe", "foo":
        assert word in game.useful_commands()
        game.send(word)


def test_a_databases_own_actions_are_listed():
    game = Game(load("kite"), 1)
    game.send("west")
    assert game.useful_commands() == ["east", "exam sack", "quit"]


def test_an_action_that_changes_only_a_counter_is_listed(tmp_path):
    (path := tmp_path / "button.sck").write_text(
        'room hall "hall"\naction push button when counter_eq 1\n  game_over\naction push button:\n  add_to_counter 1\n'
    )
    game = Game(load(path), 1)
    while not game.over:
        [command] = game.useful_commands()
        game.send(command)
    assert game.turns == 2


@pytest.mark.parametrize("name", ["crowther", "woods350", "woods430", "kite"])
def test_item_locations_follow_play(name):
    game = Game(load(name) if name == "kite" else load_classic(name), 1)
    for command in ["n"] if name == "kite" else ["no", "enter"]:
        game.send(command)
    before = game.get_item_locations()
    game.send("take note" if name == "kite" else "take keys")
    changes = [(before[item], room) for item, room in game.get_item_locations().items() if room != before[item]]
    assert changes == [(game.room, -1)]
