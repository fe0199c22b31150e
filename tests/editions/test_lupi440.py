"""The 440: its recordings, its detection, and the cases that the original leaves undefined."""

import pytest

import advent
from advent import Game, catalog
from advent.editions.lupi440 import dialogue, drops, figure, owl, thieves, thirst
from advent.editions.lupi440.constants import CELLAR, CELLAR_WINDOW, DWARF_HOME, LOOT_ROOM, MIST
from advent.editions.lupi440.rng import Lupi440Rng
from advent.editions.woods import messages as msg
from advent.editions.woods.puzzles import bird, door, dwarves, pirate
from advent.model.travel import NOWHERE
from advent.replay import runner
from advent.replay.comparison import split_reply
from tests.editions.support import create_game_in_room, send_commands
from tests.support import get_data_path, get_shared_path, list_data_directories, load_classic, run_server
from tests.web.test_turn import post_turn

HALL_OF_MISTS, FISSURE_WEST_BANK, LOW_ROOM, NARROW_PIPE = 15, 27, 66, 191


def create_game(room=1, carried=(), seed=1):
    game = create_game_in_room("lupi440", room, carried, seed)
    return game, game._state


def get_text(message):
    return load_classic("lupi440").messages[message].text


def list_recordings(pattern="*.txt"):
    paths = sorted(get_shared_path("transcripts/lupi440").glob(pattern))
    assert paths
    return paths


def load_case(path):
    return runner.load_case(path, runner.ReplayOptions(data_dirs=list_data_directories()))


def test_every_recording_replays(cli):
    result = cli("replay", *list_recordings(), "--data-dir", get_shared_path("wild"))
    assert result.status == 0, result.out[-2000:]


def test_the_scrambled_file_differs_only_in_case():
    cave = advent.load(get_shared_path("wild/lupi0440-advII-scrambled.dat"))
    assert cave.edition == "lupi440"
    for case in map(load_case, list_recordings()):
        game = Game(cave, case.seed)
        for turn in case.transcript.turns[1:]:
            assert split_reply(game.send(turn.command)) == split_reply(turn.reply.upper()), case.transcript.path


@pytest.mark.parametrize("is_copied", [False, True])
def test_the_running_checksum_is_current_at_every_draw(monkeypatch, is_copied):
    draw_integer, errors = Lupi440Rng.draw_integer, []

    def check_draw(rng, limit=1):
        errors.append(rng.checksum - game._state.compute_checksum())
        return draw_integer(rng, limit)

    monkeypatch.setattr(Lupi440Rng, "draw_integer", check_draw)
    monkeypatch.setattr(Lupi440Rng, "discard_draw", check_draw)
    for case in map(load_case, list_recordings()):
        game = Game(case.cave, case.seed)
        for turn in case.transcript.turns[1:]:
            game = game.copy() if is_copied else game
            game.send(turn.command)
        assert set(errors) == {0}, case.transcript.path
        errors.clear()


def test_sampled_recordings_are_explained_without_their_seeds(cli):
    result = cli("replay", "--any-seed", *list_recordings("*-01.txt"), "--data-dir", get_shared_path("wild"))
    assert result.status == 0, result.out[-2000:]


def test_the_seed_of_a_recording_is_found(cli):
    [path] = list_recordings("win-01.txt")
    result = cli("replay", "--find-seed", path, "--data-dir", get_shared_path("wild"))
    assert str(load_case(path).seed) in result.out.partition("reproduced by seed")[2].replace(",", " ").split()


def test_the_known_name_resolves_to_the_file_with_its_hash(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVENT_CACHE", str(tmp_path))
    get_data_path("lupi440").copy(tmp_path / "lupi440.dat")
    assert catalog.find_local_copy("lupi440") == tmp_path / "lupi440.dat"


def test_check_finds_no_error_and_knows_the_transfers(cli):
    result = cli("check", get_data_path("lupi440"))
    assert result.status == 0
    assert not [room for room in (145, 165, 179) if f"room {room}: no way" in result.out]
    assert "no-way-out" not in result.out


def test_a_configuration_file_keeps_the_starting_rooms_of_the_dwarves(tmp_path):
    get_data_path("lupi440").copy(tmp_path / "cave.dat")
    (tmp_path / "cave.toml").write_text("[landmarks]\npearl = 104\n")
    assert advent.load(tmp_path / "cave.dat").landmarks.dwarves == load_classic("lupi440").landmarks.dwarves


def test_a_copy_draws_from_its_own_state():
    case = load_case(list_recordings("thief-01.txt")[0])
    game = Game(case.cave, case.seed)
    for turn in case.transcript.turns[1:]:
        original, game = game, game.copy()
        original.send("xyzzy")
        assert split_reply(game.send(turn.command)) == split_reply(turn.reply)


def test_a_continuation_requests_a_save_and_otherwise_starts_a_game():
    game = Game(load_classic("lupi440"), 1)
    assert game.send("yes").endswith(get_text(msg.WELCOME))
    assert game.request == "restore"
    assert "end of a road" in game.send("no")


def test_the_figure_gives_the_clue_about_the_eggs_once():
    game, state = create_game(LOW_ROOM)
    state.item_states[state.roles.door], state.dwarf_free_rooms = door.OILED, frozenset({LOW_ROOM})
    replies = []
    for _ in range(6 * figure.VISIT_INTERVAL):
        replies.append(game.send("look"))
        state.lamp_life, state.thirst = 300, 0
    assert "".join(replies).count(get_text(figure.Message.EGGS_CLUE)) == 1


@pytest.mark.parametrize("has_loot", [False, True])
def test_a_lone_dwarf_beside_the_pirate_is_described_by_his_own_loot(has_loot):
    game, state = create_game(HALL_OF_MISTS)
    state.dwarf_activity_level, state.item_states[state.roles.chest] = dwarves.ENCOUNTERED, 0
    state.dwarf_rooms, state.dwarves_following = [19, *[NOWHERE] * 4, 19], [True, *[False] * 4, True]
    if has_loot:
        state.dwarf_loot[0] = state.roles.horn
        state.move_item(state.roles.horn, LOOT_ROOM)
    state.refresh_hooks()
    assert (get_text(thieves.Message.BULGING_COAT) in game.send("look")) == has_loot


def test_a_lone_take_at_the_second_end_of_an_item_is_refused():
    game, state = create_game(FISSURE_WEST_BANK)
    state.room_items[FISSURE_WEST_BANK] = (state.roles.fissure,)
    assert game.send("take") == get_text(msg.CANNOT_BE_SERIOUS)


def test_a_drop_in_the_cellar_removes_what_lies_at_the_window():
    game, state = create_game(CELLAR, carried=["keys"])
    state.move_item(state.roles.cage, CELLAR_WINDOW)
    assert get_text(drops.Message.EXPELLED) in game.send("drop keys")
    assert state.item_locations[state.roles.cage] == DWARF_HOME


def test_an_owl_with_no_usable_exit_flies_home():
    game, state = create_game(NARROW_PIPE)
    state.drop_item(state.roles.owl)
    assert get_text(owl.Message.OWL_FLEES) in game.send("look")
    assert state.item_locations[state.roles.owl] == game.cave.items[state.roles.owl].location


def test_the_owl_leaves_every_dark_room():
    for room in (room.number for room in load_classic("lupi440").rooms.values() if not room.is_forced):
        game, state = create_game(room, seed=room)
        state.drop_item(state.roles.owl)
        game.send("null")
        assert state.item_locations[state.roles.owl] not in (room, NOWHERE)


def test_the_caged_bird_brings_back_a_cage_that_was_lost_in_the_mist():
    game, state = create_game(MIST, carried=["cage", "bird"])
    state.item_states[state.roles.bird] = bird.CAGED
    assert send_commands(game, "drop cage, take bird") == get_text(msg.OK)
    assert state.is_carrying(state.roles.bird) and state.is_carrying(state.roles.cage)


def test_hoot_after_a_fatal_fall_is_answered_from_afar():
    game, _ = create_game(35)
    reply = send_commands(game, "jump, yes, hoot")
    assert reply.startswith(get_text(owl.Message.DISTANT_HOOT)) and "building" in reply


def test_a_pirate_whose_first_move_is_blocked_stays_with_his_chest():
    game, state = create_game(LOW_ROOM)
    chest_room = state.landmarks.chest
    [exit_room] = {rule.destination for rule in state.tables.rooms[chest_room].travel_rules}
    state.move_item(state.roles.owl, exit_room)
    state.dwarf_activity_level = dwarves.ENCOUNTERED
    state.refresh_hooks()
    game.send("look")
    assert state.dwarf_rooms[pirate.PIRATE] == chest_room


@pytest.mark.parametrize("verb", ["ride", "sleep", "rest", "scream"])
def test_thirst_is_not_announced_again_after_a_verb_without_a_default_reply(verb):
    game, state = create_game()
    state.thirst = thirst.THIRSTY + 10
    assert send_commands(game, f"{verb}, null") == game.cave.rooms[1].short.text


@pytest.mark.parametrize("line", ["abc", "500", "-1"])
def test_a_wizard_is_asked_again_for_a_room_that_does_not_exist(line):
    game, _ = create_game()
    assert send_commands(game, f"magic mode, fly, {line}").endswith(get_text(dialogue.Message.ENTER_ROOM_NUMBER))
    game.send("3")
    assert game.room == 3


def test_the_server_plays_the_start_of_a_recording():
    case = load_case(list_recordings("win-01.txt")[0])
    with run_server(get_data_path("lupi440")) as address:
        _, body = post_turn(address, {"seed": case.seed})
        for turn in case.transcript.turns[1:30]:
            _, body = post_turn(address, {"state": body["state"], "command": turn.command})
            assert split_reply(body["output"]) == split_reply(turn.reply)
