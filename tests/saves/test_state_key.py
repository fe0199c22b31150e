"""`Game.get_state_key` identifies the world, whatever the generator and the turn count."""

import copy

import pytest

import advent
from advent import Game
from tests.builders import create_woods_game
from tests.saves.support import play_commands
from tests.support import load_classic

# A new field fails the last test until it is either declared `in_state_key` or listed here.
COMMON_FIELDS = "rng turn_count request described_rooms is_room_unseen tables"
SECTIONED_FIELDS = f"""{COMMON_FIELDS} room_items visit_counts look_count west_count output_paragraphs word
    pending_verb pending_item default_reply has_partial_command previous_room was_dark"""
WOODS_FIELDS = f"""{SECTIONED_FIELDS} roles landmarks current_room next_word second_previous_room previous_item
    carried_count unseen_treasure_count lost_treasure_count has_quit long_description_interval question_message
    lamp_life has_lamp_warning turns_to_closing turns_to_closed has_read_instructions
    hint_turn_counts used_hints offered_hint chant_positions chant_length chant_turn dwarf_kill_count
    dwarf_moves living_dwarves dwarf_rooms dwarf_previous_rooms dwarves_following dwarf_activity_level knife_room
    dwarf_free_rooms are_dwarves_disabled hooks max_score hint_delays last_repetition_turn"""
OMITTED_FIELDS = {
    "crowther": f"""{SECTIONED_FIELDS} echo_suffix second_word unknown_word_count
        dwarf_clock dwarf_rooms dwarf_previous_rooms dwarves_following""",
    "woods350": WOODS_FIELDS,
    "woods430": f"{WOODS_FIELDS} go_count magic_word penalties_by_turn turn_penalty save_penalty",
    "kite": f"""{COMMON_FIELDS} output_buffer needs_redraw is_player_command light_time noun
        last_description last_described_room""",
}
GAMES = pytest.mark.parametrize("name", OMITTED_FIELDS)


def load_cave(name):
    return advent.load(name) if name == "kite" else load_classic(name)


def get_key(name, commands, seed=1):
    opening = ["n"] if name == "kite" else ["no", "enter"]
    return play_commands(load_cave(name), seed, [*opening, *commands]).get_state_key()


@GAMES
def test_the_key_is_equal_across_seeds_and_idle_turns(name):
    keys = {get_key(name, ["look"] * count, seed) for seed in (1, 2, 999) for count in (0, 1, 7)}
    assert len(keys) == 1


@GAMES
def test_the_key_follows_the_room_and_the_items(name):
    item, exit_word = ("note", "s") if name == "kite" else ("keys", "out")
    histories = [], [exit_word], [f"take {item}"], [f"take {item}", exit_word]
    assert len({get_key(name, commands) for commands in histories}) == len(histories)
    assert get_key(name, [f"take {item}", f"drop {item}"]) == get_key(name, [])


@pytest.mark.parametrize("command", ["on", "quit", "fee"])
def test_the_key_follows_item_states_questions_and_the_chant(command):
    game = create_woods_game(lamp=1, eggs=1)
    game.send("take eggs")
    key = game.get_state_key()
    game.send(command)
    assert game.get_state_key() != key


@GAMES
def test_every_field_that_is_not_listed_changes_the_key(name):
    game = Game(load_cave(name), 1)
    fields = game._state.fields
    assert {name for name, field in fields.items() if not field.in_state_key} == set(OMITTED_FIELDS[name].split())
    for field_name in fields.keys() - OMITTED_FIELDS[name].split():
        changed = copy.copy(game)
        value = getattr(changed._state, field_name)
        setattr(changed._state, field_name, [*value[:-1], "changed"] if isinstance(value, list) else "changed")
        assert changed.get_state_key() != game.get_state_key(), field_name
