"""Saves survive the edits that an author makes, and are refused for another cave."""

import json
import re

import attrs
import pytest

import advent
from advent import AdventError, Game
from advent.replay import runner
from tests.builders import build_woods_cave, create_crowther_game
from tests.saves.support import play_commands, read_source, read_walkthrough
from tests.support import get_shared_path, list_data_directories

SECTIONED_NAMES = ["well", "saltmarrow", "woods350"]
WELL_IN_VAULT = 10  # the number of commands of the walkthrough that lead there
KITE_WITH_BOOT = ["w", "examine sacks", "take boot"]


@pytest.fixture
def restore_edited(tmp_path):
    def restore(name, commands, edit_source):
        """Play `commands`, or that many of the walkthrough, then restore the save on the edited cave."""
        source, (seed, walkthrough) = read_source(name), read_walkthrough(name)
        commands = walkthrough[:commands] if isinstance(commands, int) else commands
        save = play_commands(source.load_cave(tmp_path), seed, commands).save()
        return Game.restore(edit_source(source).load_cave(tmp_path), save)

    return restore


@pytest.fixture
def assert_survives(tmp_path):
    def check(name, edited_source, notice):
        """From a sample of prompts, an old save must equal a game that was played on the edited cave throughout."""
        (seed, commands), old_cave = read_walkthrough(name), read_source(name).load_cave(tmp_path)
        new_cave = edited_source.load_cave(tmp_path)
        old_game, expected = Game(old_cave, seed), Game(new_cave, seed)
        for index, command in enumerate(commands):
            if index % (len(commands) // 16 + 1) == 0 or index == len(commands) - 1:
                game = Game.restore(new_cave, old_game.save())
                assert re.search(notice, game.notice), game.notice
                assert (game.get_state_key(), game.visited, game.list_moves(), game.list_described_rooms()) == (
                    *(expected.get_state_key(), expected.visited),
                    *(expected.list_moves(), expected.list_described_rooms()),
                ), index
                expected_copy = expected.copy()
                for later_command in commands[index:]:
                    assert game.send(later_command) == expected_copy.send(later_command), index
                assert (game.over, game.score) == (True, expected_copy.score)
            old_game.send(command)
            expected.send(command)

    return check


def insert_room(name, number, description, *exits):
    shifted = read_source(name).shift_rooms(number).insert_lines(1, f"{number} {description}")
    return shifted.insert_lines(3, *(f"{number} {row}" for row in exits))


@pytest.mark.parametrize("name", SECTIONED_NAMES)
def test_changed_text(assert_survives, name):
    source = read_source(name).edit_section(1, lambda lines: [f"{lines[0]} Indeed.", *lines[1:]])
    source = source.edit_section(6, lambda lines: [f"{line}!" if line.startswith("54") else line for line in lines])
    assert_survives(name, source, "saved: edited messages, room descriptions.$")


@pytest.mark.parametrize("name", SECTIONED_NAMES)
def test_every_description_rewritten(assert_survives, name):
    source = read_source(name).edit_section(1, lambda lines: [f"{line} x" for line in lines])
    assert_survives(name, source, "saved: edited room descriptions.$")


@pytest.mark.parametrize("name", SECTIONED_NAMES)
def test_added_room_word_and_object(assert_survives, name):
    source = read_source(name).append_lines(1, "145 An annex.").append_lines(3, "145 1 43")
    source = source.append_lines(4, "1047 LEVER", "2001 NAB").append_lines(5, "47 Lever", "000 A lever is here.")
    assert_survives(name, source.append_lines(7, "47 145"), "words.*; added room 145; added object 47.$")


@pytest.mark.parametrize(("name", "number"), [("well", 2), ("well", 5), ("saltmarrow", 1), ("saltmarrow", 20)])
def test_inserted_room(assert_survives, name, number):
    assert_survives(name, insert_room(name, number, "An annex.", "1 43"), f"added room {number}; renumbered room")


@pytest.mark.parametrize("number", [42, 43, 45, 50, 53, 55, 56, 58, 82, 86, 87])
def test_room_inserted_into_a_maze_of_identical_rooms(assert_survives, number):
    description = next(line for line in read_source("woods350").list_lines(1) if line.startswith("42"))
    source = insert_room("woods350", number, description.split(maxsplit=1)[1], "42 45", "44 43")
    assert_survives("woods350", source, f"added room {number}; renumbered rooms {number}, ")


def test_removed_room_with_renumbering(tmp_path):
    source = insert_room("saltmarrow", 20, "An annex.", "1 43")
    seed, commands = read_walkthrough("saltmarrow")
    save = play_commands(source.load_cave(tmp_path), seed, commands[:90]).save()
    game = Game.restore(advent.load("saltmarrow"), save)
    assert "removed room 20; renumbered rooms 21, " in game.notice
    assert game.get_state_key() == play_commands(game.cave, seed, commands[:90]).get_state_key()


@pytest.mark.parametrize(("name", "old", "new"), [("well", 50, 61), ("saltmarrow", 38, 45), ("woods350", 16, 45)])
def test_renumbered_object(assert_survives, name, old, new):
    source = read_source(name).map_fields(4, lambda _, code: 1000 + new if code == 1000 + old else code)
    source = source.edit_section(5, lambda lines: [re.sub(rf"^{old}\b", str(new), line) for line in lines])
    source = source.map_fields(7, lambda column, value: new if (column, value) == (0, old) else value)
    assert_survives(name, source, f"renumbered object {old}.$")


def add_treasure(source, room):
    source = source.append_lines(4, "1070 TIARA").append_lines(5, "70 Tiara", "000 A tiara is here!")
    return source.append_lines(7, f"70 {room}")


@pytest.mark.parametrize("name", ["saltmarrow", "woods350"])
def test_the_closing_waits_for_an_added_treasure_and_then_comes(tmp_path, name):
    source, (seed, commands) = read_source(name), read_walkthrough(name)
    game = Game(source.load_cave(tmp_path), seed)
    for command in commands:
        game.send(command)
        if not game._state.unseen_treasure_count and game._state.current_room.is_deep:
            break
    hidden = Game.restore(add_treasure(source, 1).load_cave(tmp_path), game.save())
    found = Game.restore(add_treasure(source, game.room).load_cave(tmp_path), game.save())
    assert (found.max_score, "tiara" in found.send("look")) == (game.max_score + 16, True)
    for restored in hidden, found:
        for _ in range(31):
            restored.send("no" if restored.asking else "inventory")
    assert (hidden._state.is_closing, found._state.is_closing) == (False, True)


def test_a_removed_treasure_does_not_delay_the_closing(restore_edited):
    def remove_crown(source):
        source = source.remove_lines(4, 1050).remove_lines(7, 50)
        return source.edit_section(5, lambda lines: lines[:-2])

    game = restore_edited("well", 3, remove_crown)
    assert (game.notice.endswith("removed object 50."), game._state.unseen_treasure_count) == (True, 0)
    assert restore_edited("well", WELL_IN_VAULT + 1, remove_crown).inventory == ["Ring of keys", "Oil lamp"]


def test_an_object_that_the_author_moved_follows_unless_the_player_has_it(restore_edited):
    def move_items(source):
        return source.replace_text("7\n1 2\n2 2\n", "7\n1 1\n2 1\n")

    game = restore_edited("well", 3, move_items)
    assert game.inventory == ["Ring of keys"]
    assert ("lamp" in game.send("look"), "lamp" in game.send("west"), "keys" in game.output) == (False, True, False)


def test_a_removed_object_leaves_the_inventory_and_frees_its_weight(restore_edited):
    def remove_keys(source):
        return source.remove_lines(4, 1001).remove_lines(7, 1).edit_section(5, lambda lines: lines[2:])

    game = restore_edited("well", 4, remove_keys)
    assert (game.inventory, game._state.carried_count) == (["Oil lamp"], 1)


@pytest.mark.parametrize("command_count", [5, 90, -3])
@pytest.mark.parametrize("rooms", ["[19]", "[19, 23, 30, 16, 44, 20, 21]"])
def test_a_changed_number_of_dwarves(restore_edited, rooms, command_count):
    game = restore_edited("saltmarrow", command_count, lambda s: s.replace_config("[19, 23, 30, 16, 44]", rooms))
    expected = [*json.loads(rooms), 49]
    assert game.notice.endswith("saved: edited the TOML file.")
    assert game._state.dwarf_rooms == ([0] * len(expected) if game._state.is_closing else expected)
    assert all(game.send("no" if game.asking else "look") for _ in range(50) if not game.over)


def test_a_changed_landmark_gives_a_notice_and_a_comment_does_not(restore_edited):
    game = restore_edited("well", 16, lambda source: source.replace_config("building = 2", "building = 1"))
    assert (game.notice.endswith("saved: edited the TOML file."), game.score) == (True, 29)
    assert restore_edited("well", 16, lambda source: source.replace_config("score here", "count")).notice == ""


def remove_vault(source):
    source = source.remove_lines(1, 5).remove_lines(3, 5).replace_text("4 5 44\n", "").replace_text("50 5", "50 4")
    return source.replace_config("first_deep = 5", "first_deep = 4")


def test_the_players_room_is_gone(restore_edited):
    with pytest.raises(AdventError, match=r"the player is in room 5, which .*well\.dat no longer has"):
        restore_edited("well", WELL_IN_VAULT, remove_vault)


def test_a_dropped_objects_room_is_gone(restore_edited):
    commands = [*read_walkthrough("well")[1][:WELL_IN_VAULT], "drop keys", "east"]
    with pytest.raises(AdventError, match="object 1 is in room 5, which"):
        restore_edited("well", commands, remove_vault)


def test_the_previous_room_is_gone(restore_edited):
    game = restore_edited("well", WELL_IN_VAULT + 2, lambda source: remove_vault(source).append_lines(4, "8 BACK"))
    game.send("back")
    assert (game.room, game.over, game.visited) == (4, False, {1, 2, 3, 4})


def test_the_pirate_survives_the_removal_of_his_room(tmp_path):
    source, (seed, commands) = read_source("saltmarrow"), read_walkthrough("saltmarrow")
    game = play_commands(source.append_lines(1, "99 An annex.").load_cave(tmp_path), seed, commands[:90])
    game._state.dwarf_rooms[-1] = 99
    assert Game.restore(source.load_cave(tmp_path), game.save())._state.dwarf_rooms[-1] == 49


def test_an_offered_hint_is_removed():
    old_cave, new_cave = (
        attrs.evolve(build_woods_cave(bits=["0 1", "4 1"], hints=hints, grate=(1, 2)), text=str(hints))
        for hints in (["4 1 2 62 63"], [])
    )
    game = play_commands(old_cave, 1, ["no"])
    assert (game.asking, Game.restore(new_cave, game.save()).asking) == (True, False)


def test_crowthers_cave_survives_an_edit():
    game = create_crowther_game(["1 3 43"])
    game.send_commands("east, take keys")
    restored = Game.restore(create_crowther_game(["1 3 43", "3 1 44"]).cave, game.save())
    assert (restored.notice.endswith("edited travel."), restored.inventory) == (True, ["KEYS"])
    assert (restored.send("west").strip(), restored.room) == ("ROOM 1", 1)


@pytest.mark.parametrize(
    ("old", "new", "notice"),
    [
        ("cobwebby shed", "dusty shed", "saved: edited room descriptions.$"),
        ("Old boot", "Muddy boot", "saved: edited objects.$"),
        ("eleven pears", "ten pears", "saved: edited messages.$"),
        ("room kitchen ", 'room attic "attic"\n\nroom kitchen ', "added room 2; renumbered rooms 2, 3, 4, 5.$"),
        ("item note ", 'item mug "Mug"\n\tcalled mug\n\nitem note ', "added object 0; renumbered objects 0, 1, "),
        ('item hook "', 'item bed "Bed"\n\nitem hook "', "added object 1; renumbered objects 1, "),
    ],
)
def test_an_edited_scottkit_source(assert_survives, old, new, notice):
    assert_survives("kite", read_source("kite").replace_text(old, new), notice)


def test_a_scottkit_source_loses_the_players_room(restore_edited):
    def remove_shed(source):
        return source.replace_text("\texit west shed\n", "").replace_text(
            'room shed "cobwebby shed"\n\texit east garden', ""
        )

    with pytest.raises(AdventError, match="the player is in room 4, which"):
        restore_edited("kite", KITE_WITH_BOOT, remove_shed)
    game = restore_edited("kite", [*KITE_WITH_BOOT, "e", "e"], remove_shed)
    assert (game.room, game.inventory, "pear tree" in game.view) == (4, ["Old boot"], True)


@pytest.mark.parametrize("name", SECTIONED_NAMES)
@pytest.mark.parametrize("keeps_name", [False, True])
def test_a_cave_on_the_same_template_is_refused(restore_edited, name, keeps_name):
    """With the same name and the same travel table too, it would be the same cave with new text."""

    def replace_rooms(source):
        numbers = dict.fromkeys(line.split()[0] for line in source.list_lines(1))
        source = source.edit_section(1, lambda lines: []).append_lines(1, *(f"{n} Deck {n}." for n in numbers))
        if keeps_name:
            return source.edit_section(3, lambda lines: []).append_lines(3, *(f"{n} 1 43" for n in numbers))
        return attrs.evolve(source, name="ship.dat")

    with pytest.raises(AdventError, match=rf"another cave, '{name}\.dat'"):
        restore_edited(name, 3, replace_rooms)


@pytest.mark.parametrize(
    ("name", "other_name"), [("saltmarrow", "woods350"), ("well", "saltmarrow"), ("kite", "ferryman"), ("kite", "well")]
)
def test_a_different_cave_is_refused_even_under_the_same_name(restore_edited, name, other_name):
    other = read_source(other_name)
    with pytest.raises(AdventError, match="another cave"):
        restore_edited(name, 3, lambda source: attrs.evolve(other, name=f"{name}.{other.name[-3:]}"))


@pytest.mark.parametrize("edition", ["crowther", "woods350", "woods430", "its448", "lupi440"])
def test_repair_changes_no_state_of_a_recorded_game(edition, step=3):
    """Any edit runs the repair, so it must leave alone whatever the edit did not affect."""
    options = runner.ReplayOptions(data_dirs=list_data_directories())
    for path in sorted(get_shared_path(f"transcripts/{edition}").glob("*.txt"))[::step]:
        for game, turn in runner.play_turns(runner.load_case(path, options)):
            if turn.line % step == 0:
                game._rules.repair_state(repaired := game._state.copy())
                # The load is recounted, which undoes the original's miscount of a spilled liquid.
                saved_names = [name for name, field in repaired.fields.items() if field.key not in ("", "player.load")]
                changed_names = [name for name in saved_names if getattr(repaired, name) != getattr(game._state, name)]
                assert changed_names == [], f"{path}:{turn.line}"
