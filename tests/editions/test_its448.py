"""The 448: its recordings, its detection, and the cases that the original leaves undefined."""

import pytest

import advent
from advent import Game, catalog
from advent.analysis.checks.runner import check_cave
from advent.editions.its448 import horde, revisions, staff, wearing
from advent.editions.woods import messages as msg
from advent.editions.woods.puzzles import bird, dwarves
from advent.model.travel import NOWHERE
from tests.editions.support import create_game_in_room, send_commands
from tests.support import get_data_path, get_shared_path, load_classic

DRAGON_SIDE, MAGICIAN_ROOM, STAIRS, MINE_DOOR_ROOM = 119, 152, 147, 151


def create_game(room=1, carried=()):
    return create_game_in_room("its448", room, carried)


def get_text(message):
    return load_classic("its448").messages[message].text


@pytest.mark.parametrize("options", [(), ("--any-seed",)])
def test_every_recording_replays(cli, options):
    result = cli("replay", get_shared_path("transcripts/its448"), "--data-dir", get_shared_path("wild"), *options)
    assert result.status == 0, result.out[-2000:]


def test_the_known_name_resolves_to_the_file_with_its_hash(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVENT_CACHE", str(tmp_path))
    get_data_path("its448").copy(tmp_path / "its448.dat")
    assert catalog.find_local_copy("its448") == tmp_path / "its448.dat"
    assert (advent.load("its448").edition, Game(advent.load("its448")).max_score) == ("its448", 448)


@pytest.mark.parametrize("edition", ["woods350", "woods430"])
@pytest.mark.parametrize(
    ("file_name", "expected_name"),
    [
        ("its448-adv4db.dat", "its448"),
        ("lupi0440-advII-plain.txt", "lupi440"),
        ("lupi0440-advII-scrambled.dat", "lupi440"),
        ("mcdo0551-advdat.dat", "mcdo551"),
        ("smit0370-funadv.dat", "smit370"),
    ],
)
def test_forcing_woods_rules_on_a_relative_names_its_edition(file_name, expected_name, edition):
    with pytest.raises(advent.AdventError, match=f"{expected_name}, so {edition} rules cannot play it"):
        advent.load(get_shared_path(f"wild/{file_name}"), edition)


def test_the_448_rules_cannot_be_forced_on_the_350():
    with pytest.raises(advent.AdventError, match="structure of woods350"):
        advent.load(get_data_path("woods350"), "its448")


def test_a_cave_with_rules_of_its_own_is_still_the_448(tmp_path):
    get_data_path("its448").copy(tmp_path / "cave.dat")
    (tmp_path / "cave.toml").write_text('[[rules]]\nverb = "sweep"\nsay = "Dust."\n')
    game = Game(advent.load(tmp_path / "cave.dat"), 1)
    assert (game.cave.edition, send_commands(game, "no, no, sweep")) == ("its448", "Dust.")


def test_check_finds_every_room_passage_and_treasure_reachable():
    assert [finding for finding in check_cave(load_classic("its448")) if "unreachable" in finding.code] == []


def test_a_worn_item_is_in_the_inventory_of_the_api_and_survives_a_save():
    game = create_game(carried=["ring"])
    game.send("wear ring")
    assert Game.restore(game.cave, game.save()).inventory == game.inventory == ["Brass Lantern", "Ring"]


def test_the_horde_stays_alive_after_its_second_release():
    game = create_game(MINE_DOOR_ROOM)
    state = game._state
    state.dwarf_activity_level = dwarves.ENCOUNTERED
    state.dwarf_rooms[: horde.HORDE.start] = [NOWHERE] * len(state.landmarks.dwarves)
    state.refresh_hooks()
    for _ in range(2):
        assert get_text(horde.Message.HORDE_CHARGES) in game.send("east")
        game.send("yes")
        state.move_player(MINE_DOOR_ROOM)
        game.send("null")
    game.send("east")
    assert game.room == 159


# Departures


def test_yes_to_the_opening_question_requests_a_save_and_otherwise_starts_a_game():
    game = Game(load_classic("its448"), 1)
    assert game.output == get_text(revisions.Message.IS_RESTARTED)
    assert (game.send("yes"), game.request) == (get_text(msg.WELCOME), "restore")
    assert game.send("no") == game.cave.rooms[1].long.text


def test_back_as_the_first_move():
    assert create_game().send("back").startswith(get_text(msg.NO_WAY_BACK))


def test_an_intransitive_take_at_an_items_second_location():
    assert send_commands(create_game(15), "take") == get_text(msg.CANNOT_BE_SERIOUS)


def test_a_word_of_ten_letters_is_echoed_with_a_blank():
    assert create_game().send("take magazinexx") == "I SEE NO MAGAZINEXX HERE."


def test_a_second_word_near_column_20():
    assert create_game(3).send(f"{'take':16}keys") == get_text(msg.OK)


def test_taking_a_worn_item():
    game = create_game(carried=["crown"])
    assert send_commands(game, "wear crown, take crown") == get_text(wearing.Message.ALREADY_WORN)
    assert game._state.is_wearing(game._state.roles.crown)


def test_the_magician_returns_after_the_staff_was_rubbed_where_it_stood():
    game = create_game(MAGICIAN_ROOM)
    state = game._state
    assert get_text(staff.Message.STAFF_DRAINS_LIFE) in game.send("rub staff")
    game.send("yes")
    state.move_player(STAIRS)
    game.send("down")
    assert state.room_items[MAGICIAN_ROOM] == (state.roles.staff, state.roles.magician, state.roles.elven_door)
    assert state.item_states[state.roles.staff] == staff.INTACT


def test_taking_a_caged_bird_that_is_apart_from_its_cage():
    game = create_game(carried=["bird", "cage", "staff"])
    state = game._state
    state.item_states[state.roles.bird] = bird.CAGED
    send_commands(game, "wave staff, yes")
    state.move_player(state.item_locations[state.roles.bird])
    assert game.send("take bird") == get_text(msg.OK)
    assert state.list_carried_items() == [state.roles.cage, state.roles.bird]


def test_a_liquid_that_falls_twice_is_listed_once():
    game = create_game(3)
    game.send("take bottle")
    state = game._state
    state.move_player(DRAGON_SIDE)
    send_commands(game, "rub dragon, take bottle, rub dragon")
    assert state.room_items[DRAGON_SIDE].count(state.roles.water) == 1
