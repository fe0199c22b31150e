"""Renumbering or reordering a cave and its rules changes nothing in a restored game."""

import json
import random
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import advent
from advent import Game
from advent.engine import rule_records
from tests.cave_rules import KEEP, OUTSIDE_ROOMS, add_rules, command_lists, rule_lists
from tests.saves.support import encode_with_checksum, play_commands, read_source, read_walkthrough
from tests.support import get_shared_path

reuses_tmp_path = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def summarize_game(game):
    recorded_lines = [rule.line for rule in game.list_recorded_rules()]
    return game.get_state_key(), game.score, game.visited, game.list_moves(), recorded_lines


def renumber_rule(table, rooms, messages):
    table = json.loads(json.dumps(table))
    for key, numbers in ("enter", rooms), ("go_to", rooms), ("message", messages):
        if key in table:
            table[key] = numbers[table[key]]
    if "move" in table:
        table["move"]["crown"] = rooms[table["move"]["crown"]]
    if "when" in table:
        value = table["when"]["room"]
        table["when"]["room"] = sorted(rooms[room] for room in value) if isinstance(value, list) else rooms[value]
    return table


def reorder_rules(tables, rng):
    """Shuffle `tables`, but keep the order of the rules that compete, since that order is part of their meaning."""

    def get_group(table):
        return table.get("verb") or table.get("enter") or "turns"

    ranks = {get_group(table): rng.random() for table in tables}
    return sorted(tables, key=lambda table: ranks[get_group(table)])


@reuses_tmp_path
@given(rule_lists, command_lists, st.permutations(OUTSIDE_ROOMS), st.randoms(use_true_random=False))
def test_rules_keep_their_records(tmp_path, tables, commands, new_rooms, rng):
    rooms, messages = dict(zip(OUTSIDE_ROOMS, new_rooms, strict=True)), {202: 203, 203: 202}
    source = KEEP.renumber_rooms(lambda room: rooms.get(room, room)).sort_sections(1, 3)
    source = source.map_fields(6, lambda _, number: messages.get(number, number))
    new_tables = reorder_rules([renumber_rule(table, rooms, messages) for table in tables], rng)
    commands = ["no", *commands, "look"]
    save = play_commands(add_rules(KEEP, tables).load_cave(tmp_path), 1, commands).save()
    new_cave = add_rules(source, new_tables).load_cave(tmp_path)
    assert summarize_game(Game.restore(new_cave, save)) == summarize_game(play_commands(new_cave, 1, commands))


@pytest.mark.parametrize("seed", range(4))
def test_shuffled_mazes_and_words_change_nothing(tmp_path, seed):
    rng, source = random.Random(seed), read_source("woods350")
    # The program computes the dragon's room from its neighbors, and compares numbers with the first deep room.
    old_rooms = [room for room in range(16, 141) if room not in (119, 120, 121)]
    rooms = dict(zip(old_rooms, rng.sample(old_rooms, len(old_rooms)), strict=True))
    shuffled = source.renumber_rooms(lambda room: rooms.get(room, room)).sort_sections(1, 2, 3)
    shuffled = shuffled.edit_section(4, lambda lines: sorted(lines, key=lambda line: line.split()[1]))
    old_cave, new_cave = source.load_cave(tmp_path), shuffled.load_cave(tmp_path)
    game_seed, commands = read_walkthrough("woods350")
    for count in range(50, len(commands), 50):
        game = Game.restore(new_cave, play_commands(old_cave, game_seed, commands[:count]).save())
        expected = play_commands(new_cave, game_seed, commands[:count])
        assert not re.search("added|removed", game.notice)
        assert summarize_game(game) == summarize_game(expected)
        assert game._state.dwarf_rooms == expected._state.dwarf_rooms


def restore_case(name, *commands):
    old_cave, new_cave = (advent.load(get_shared_path(f"cases/{name}/{side}/cave.dat")) for side in ("before", "after"))
    game = play_commands(old_cave, 1, ["no", *commands])
    return game, Game.restore(new_cave, game.save())


def test_a_record_does_not_pass_to_the_rule_that_now_has_its_room_number():
    original, restored = restore_case("renumbered-rules", "west", "east")
    assert restored.score == original.score
    assert "The farmer gives you a cup." in restored.send("south")


def test_a_record_does_not_pass_to_a_rule_with_another_name():
    original, restored = restore_case("same-trigger", "ring bell")
    assert (len(original.list_recorded_rules()), restored.list_recorded_rules()) == (1, [])


def test_an_object_in_a_removed_state_returns_to_state_0():
    _, restored = restore_case("removed-state", "ring")
    assert re.search(r"removed state 1 of object \d+, which is now in state 0", restored.notice)
    assert restored.send("look") == play_commands(restored.cave, 1, ["no", "look"]).output


def test_a_state_that_a_puzzle_sets_survives_without_a_text(tmp_path):
    source, (seed, commands) = read_source("woods350"), read_walkthrough("woods350")
    game = play_commands(source.load_cave(tmp_path), seed, commands[: len(commands) // 2])
    snake = game._state.roles.snake
    text_line = source.text.splitlines(keepends=True)[game.cave.items[snake].states[1].line - 1]
    edited_cave = source.replace_text(f"BARS THE WAY!\n{text_line}", "BARS THE WAY!\n").load_cave(tmp_path)
    assert (game._state.item_states[snake], len(edited_cave.items[snake].states)) == (1, 1)
    assert Game.restore(edited_cave, game.save()).get_state_key() == game.get_state_key()


def test_a_save_whose_keys_cover_message_numbers_keeps_its_records(tmp_path):
    """Older saves have a checksum of the message's number, where newer ones have that of its text."""
    tables = [{"verb": "pull", "once": True, "message": message} for message in (202, 203)]
    cave = add_rules(KEEP, tables).load_cave(tmp_path)
    content = json.loads(play_commands(cave, 1, ["no", "pull"]).save())
    content["variables"]["rules.records"] = [["5a357db0:::4a092ffb:", True], ["5a357db0:::53121eba:", False]]
    del content["fingerprint"]["paths"]
    assert Game.restore(cave, encode_with_checksum(content)).send("pull") == "It is stuck."


def test_matching_is_linear_in_the_number_of_rules(tmp_path, monkeypatch):
    tables = [{"verb": "pull", "points": points, "say": f"Old {points}."} for points in range(1, 501)]
    save = play_commands(add_rules(KEEP, tables).load_cave(tmp_path), 1, ["no", "pull"]).save()
    cave = add_rules(KEEP, [table | {"say": "New."} for table in reversed(tables)]).load_cave(tmp_path)
    calls, get_checksums = [], rule_records._get_checksums
    monkeypatch.setattr(rule_records, "_get_checksums", lambda *args: calls.append(args) or get_checksums(*args))
    assert [rule.actions.points for rule in Game.restore(cave, save).list_recorded_rules()] == [1]
    assert len(calls) < 100 * len(tables)


@pytest.mark.parametrize(("action", "keeps_record"), [({"points": 40}, True), ({"move": {"crown": "player"}}, False)])
def test_the_trigger_alone_identifies_only_a_harmless_rule(tmp_path, action, keeps_record):
    old_table = {"enter": 3, "once": True, "say": "Bats."}
    save = play_commands(add_rules(KEEP, [old_table]).load_cave(tmp_path), 1, ["no", "north"]).save()
    cave = add_rules(KEEP, [old_table | {"say": "A gift."} | action]).load_cave(tmp_path)
    assert bool(Game.restore(cave, save).list_recorded_rules()) == keeps_record


def test_the_order_of_a_list_of_rooms_does_not_matter(tmp_path):
    def load_cave(*room_lists):
        tables = [{"verb": "pull", "once": True, "when": {"room": rooms}, "say": "Click."} for rooms in room_lists]
        return add_rules(KEEP, tables).load_cave(tmp_path)

    save = play_commands(load_cave([1, 2], [4, 5]), 1, ["no", "pull"]).save()
    assert [rule.rooms for rule in Game.restore(load_cave([5, 4], [2, 1]), save).list_recorded_rules()] == [(2, 1)]
