import pytest

import advent
from advent import Game
from advent.editions.adams import default_messages
from advent.editions.adams.conversion import convert_to_cave
from advent.editions.adams.scottkit.compiler import compile_source
from advent.replay import runner
from tests.support import get_shared_path

ROOMS = """
room hall "hall" exit north yard
item key "Key" called key
item cup "Cup" called cup
item pen "Pen" called pen nowhere
room yard "yard" exit south hall
room limbo "limbo" exit up hall
action wait: print "Time passes."
"""


def create_game(source):
    return Game(convert_to_cave(compile_source(ROOMS + source, "test.sck"), "test.sck", "", "adams"), 1)


def test_every_recording_replays(cli):
    assert cli("replay", get_shared_path("transcripts/adams")).out == "298 passed, 0 failed\n"


def test_a_game_restored_at_every_prompt_gives_the_same_replies():
    case = runner.load_case(min(get_shared_path("transcripts/adams").glob("win-*")), runner.ReplayOptions())
    state_copy = Game(case.cave, case.seed)
    for turn in case.transcript.turns[1:]:
        state_copy = Game.restore(case.cave, state_copy.save())
        assert case.split_for_comparison(state_copy.send(turn.command)) == case.split_for_comparison(turn.reply)
    assert state_copy.over


def test_a_fall_in_the_dark_leads_to_the_last_room():
    game = create_game("action dim: set_dark")
    game.send("dim")
    assert "broke my neck" in game.send("west")
    assert (game.over, game.room) == (False, 3)


def test_a_refused_get_aborts_its_line():
    game = create_game('maxload 0 action grab: get key destroy cup print "Done."')
    assert "Done." not in game.send("grab")
    assert "Key - Cup" in game.view


def test_a_player_over_the_limit_can_take_no_more():
    game = create_game("maxload 1 action grab: superget key superget pen")
    game.send("grab")
    assert game.send("get cup") == default_messages.LOAD_EXCEEDED.strip()


def test_a_spent_lamp_is_removed():
    game = create_game('lightsource lamp lighttime 2 item lamp "Lamp" carried')
    game.send("wait")
    assert (game.send("wait").endswith(default_messages.LIGHT_OUT.strip()), game.inventory) == (True, [])


def test_get_all_respects_an_items_own_line():
    game = create_game('action get key: print "It is nailed down."')
    assert "nailed down" in game.send("get all")
    assert game.inventory == ["Cup"]


def test_the_built_in_get_refuses_when_the_items_guard_fails():
    game = create_game("fallback 0 action get key when flag 3 get key")
    assert (game.send("get key"), game.inventory) == (default_messages.CONDITIONS_NOT_MET.strip(), [])


def test_a_long_first_word_does_not_overflow_into_the_noun():
    assert create_game("action say: print_noun").send("sayyyyyyyyyyyy hello") == "hello"


@pytest.mark.parametrize("line", ["", "  ", "x" * 1000, "get " + "é" * 300])
def test_no_line_raises(line):
    game = create_game("")
    assert game.send(line) == game.output


def test_a_score_with_no_treasures_does_not_divide_by_zero():
    assert "stored 0" in create_game("action score: score").send("score")


def test_a_map_shows_the_exits_that_actions_provide(cli):
    adventureland = get_shared_path("transcripts/adams/data/adv01.dat")
    assert "room 2 (Top of Tall Cypress Tree)" in cli("map", adventureland, "--room", 1).out
    assert "\nGO TRE " in cli("route", adventureland, 1, 2).out


def test_a_diff_names_the_changed_action(cli, tmp_path):
    source = advent.catalog.resolve_game_path("kite").read_text()
    (tmp_path / "kite.sck").write_text(source.replace("maxload 3", "maxload 4").replace("action save:", "action keep:"))
    report = cli("diff", "kite", tmp_path / "kite.sck").out
    assert "~ most carried: was 3; now 4" in report
    assert "+ action KEEP, always: save_game" in report
