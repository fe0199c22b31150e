import json

import pytest

import advent
from advent.maps.explored import build_explored_map, render_explored_svg, render_explored_text
from advent.replay import runner
from advent.saves.envelope import compute_checksum
from tests.support import ROOT, get_shared_path, load_classic


def play_commands(cave, commands, seed=1):
    game = advent.Game(cave, seed)
    for command in commands.split(", "):
        game.send(command)
    return game


def edit_save(game, **changes):
    content = json.loads(game.save()) | changes
    return advent.Game.restore(game.cave, json.dumps(content | {"checksum": compute_checksum(content)}))


def list_labels(game):
    return [edge.text for edge in build_explored_map(game).edges]


def test_a_room_is_named_only_once_it_has_been_seen():
    game = play_commands(load_classic("woods350"), "no, in, take lamp, xyzzy")
    assert "XYZZY   In the Dark" in render_explored_text(game)
    assert "debris" not in (render_explored_text(game) + render_explored_svg(game)).lower()
    game.send("on")
    assert "debris" in render_explored_text(game).lower()
    game.send("off")
    assert "In the Dark  <- you are here" in render_explored_text(game)


def list_named_edges(game):
    explored_map = build_explored_map(advent.Game.restore(game.cave, game.save()))
    names = {room.number: room.name for room in explored_map.rooms}
    return {(names[edge.source], edge.text, names[edge.destination]) for edge in explored_map.edges}


@pytest.mark.parametrize(
    "commands",
    ["xyzzy, xyzzy, on, plugh, plugh, xyzzy", "on, xyzzy, xyzzy, off, xyzzy, xyzzy"],
    ids=["earlier", "later"],
)
def test_dark_moves_do_not_attach_to_a_room_that_was_seen_on_another_visit(commands):
    game = play_commands(load_classic("woods350"), f"no, in, take lamp, {commands}")
    assert {("Building", "XYZZY", "In the Dark"), ("In the Dark", "XYZZY", "Building")} <= list_named_edges(game)


def test_lighting_a_room_reveals_only_the_last_move_even_after_a_restore():
    game = play_commands(load_classic("woods350"), "no, in, take lamp, xyzzy, xyzzy, plugh, plugh, xyzzy")
    game = advent.Game.restore(game.cave, game.save())
    game.send("on")
    edges = list_named_edges(game)
    assert {edge for edge in edges if "Debris Room" in edge} == {("Building", "XYZZY", "Debris Room")}
    assert ("Building", "PLUGH", "In the Dark") in edges


def test_an_adams_move_records_darkness():
    cave = advent.load(get_shared_path("transcripts/adams/data/adv01.dat"))
    commands = "e, e, take axe, w, s, climb tree, take keys, d, chop tree, go stump, d, go hole, open door, go hall"
    game = play_commands(cave, commands)
    assert [move[3:] for move in game.list_moves()[-2:]] == [(False, False), (False, True)]


@pytest.mark.parametrize("name", ["crowther", "woods350", "woods430"])
def test_labels_are_the_commands_that_were_used(name):
    game = play_commands(load_classic(name), "no, go west, back, building, xyzzy")
    assert list_labels(game) == ["W", "BUILDING", "XYZZY"]


def test_identical_rooms_and_the_moves_among_them_are_indistinguishable():
    game = play_commands(load_classic("woods350"), "no, in, take lamp, on")
    described = f"{sum(1 << room for room in (19, 42, 43, 44, 45)):x}"
    games = [
        edit_save(game, room=moves[-1][2], moves=[[*move, False, False] for move in moves], described=described)
        for moves in ([[42, "e", 43]], [[42, "e", 43], [43, "s", 44]], [[42, "w", 44], [44, "u", 45]])
    ]
    assert len({(render_explored_text(game), render_explored_svg(game)) for game in games}) == 1


@pytest.mark.parametrize("move", [[11, "yes", 3], [15, "west", 115], [14, "down", 0], [1, "", 3]])
def test_teleports_and_empty_commands_are_not_passages(move):
    game = edit_save(play_commands(load_classic("woods350"), "no"), moves=[[*move, False, False]], described="f" * 30)
    assert list_labels(game) == []


def test_an_adams_game_lists_its_printed_exits_and_no_hidden_ones():
    cave = advent.load(get_shared_path("transcripts/adams/data/adv01.dat"))
    game = play_commands(cave, "climb tree, d, go east, e")
    assert list_labels(game) == ["CLIMB TREE", "D", "E", "E"]
    assert "N/S/W   ?" in render_explored_text(game)
    assert "SWIM" not in render_explored_text(game) + render_explored_svg(game)


def test_an_adams_magic_word_that_works_anywhere_appears():
    cave = advent.load(get_shared_path("transcripts/adams/data/adv02.dat"))
    game = play_commands(cave, "take sneakers, go stairs, take book, go window, say yoho")
    assert list_labels(game)[-1] == "SAY YOHO"


def test_every_name_of_a_whole_game_comes_from_text_that_was_shown():
    case = runner.load_case(ROOT / "tests/transcripts/saltmarrow-win.txt", runner.ReplayOptions())
    game = advent.Game(advent.load("saltmarrow"), case.seed)
    shown_text = game.output + game.view
    for turn in case.transcript.turns[1:]:
        shown_text += game.send(turn.command)
        names = " ".join(room.name.partition(" (")[0] for room in build_explored_map(game).rooms)
        assert [
            word for word in names.replace("In the Dark", "").lower().split() if word not in shown_text.lower()
        ] == []
    assert len(build_explored_map(game).rooms) > 20
