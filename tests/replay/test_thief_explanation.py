"""Explaining what the 440's dwarves do with items, where no list of items shows it."""

import pytest

from advent.editions.lupi440.constants import LOOT_ROOM, PANTRY
from advent.editions.woods.puzzles import dwarves
from advent.model.travel import CARRIED, NOWHERE
from advent.replay.explanation.results import Verdict
from advent.replay.explanation.tracker import Tracker
from tests.editions.test_lupi440 import HALL_OF_MISTS, LOW_ROOM, create_game

SMALL_PIT, WITTS_END = 14, 108


def start_tracking(item_rooms, is_lit=True, room=HALL_OF_MISTS):
    """Return a game in `room` with no living dwarf, its state, and a tracker of that position."""
    game, state = create_game(room)
    state.dwarf_activity_level, state.item_states[state.roles.lamp] = dwarves.ENCOUNTERED, int(is_lit)
    state.dwarf_rooms[:-1] = [NOWHERE] * state.dwarf_count
    state.dwarf_previous_rooms[:] = state.dwarf_rooms
    for role, location in item_rooms.items():
        state.move_item(getattr(state.roles, role), location)
    state.refresh_hooks()
    (tracker := Tracker(game.cave)).restore_game(game.save())
    return game, state, tracker


def explain_command(game, tracker, command):
    return tracker.explain_turn(command, game.send(command))


@pytest.mark.parametrize(
    ("old_room", "new_room", "expected"), [(LOW_ROOM, HALL_OF_MISTS, "OK"), (HALL_OF_MISTS, LOOT_ROOM, "I SEE NO KEYS")]
)
def test_an_item_may_arrive_or_go_in_the_dark(old_room, new_room, expected):
    game, state, tracker = start_tracking({"keys": old_room}, is_lit=False)
    state.move_item(state.roles.keys, new_room)
    explanation = explain_command(game, tracker, "take keys")
    assert (explanation.actual, explanation.verdict) == (expected, Verdict.EXACT)


def test_an_item_that_is_at_home_cannot_arrive():
    game, state, tracker = start_tracking({}, is_lit=False)
    state.move_item(state.roles.keys, HALL_OF_MISTS)
    assert explain_command(game, tracker, "take keys").verdict is Verdict.BEHAVIOUR


def test_the_score_may_lack_a_stolen_magazine():
    game, state, tracker = start_tracking({"magazine": WITTS_END})
    state.move_item(state.roles.magazine, LOOT_ROOM)
    assert explain_command(game, tracker, "score").verdict is Verdict.EXACT


@pytest.mark.parametrize("room", [HALL_OF_MISTS, SMALL_PIT])
def test_two_dead_dwarves_may_drop_their_loot_in_one_turn(room):
    game, state, tracker = start_tracking({"keys": LOW_ROOM, "food": LOW_ROOM}, room=room)
    for dwarf, item in enumerate((state.roles.keys, state.roles.food)):
        state.move_item(item, LOOT_ROOM)
        state.dwarf_loot[dwarf] = item
    explanation = explain_command(game, tracker, "look")
    assert (explanation.actual.count("keys"), explanation.verdict) == (2, Verdict.EXACT)


def test_the_giant_may_put_the_player_beside_the_owl():
    game, state, tracker = start_tracking({"food": CARRIED}, room=PANTRY)
    state.move_item(state.roles.owl, PANTRY)
    verdicts = [explain_command(game, tracker, command).verdict for command in ("west", "look")]
    assert verdicts == [Verdict.EXACT, Verdict.EXACT]
