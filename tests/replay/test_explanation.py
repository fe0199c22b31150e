"""Explaining replies with the seed withheld."""

import random

import pytest

import advent
from advent.replay.explanation import tracker as tracker_module
from advent.replay.explanation.results import Verdict
from advent.replay.explanation.tracker import Tracker
from tests.support import CLASSICS, get_shared_path, load_classic

TO_HALL_OF_MISTS = ["no", "in", "take lamp", "light lamp", "xyzzy", "w", "w", "w", "d"]


def start_tracking(name, commands=(), seed=7):
    game, tracker = advent.Game(load_classic(name), seed), Tracker(load_classic(name))
    assert tracker.start_game(game.output).verdict is Verdict.EXACT
    play_commands(game, tracker, commands)
    return game, tracker


def play_commands(game, tracker, commands):
    for command in commands:
        explanation = tracker.explain_turn(command, game.send(command))
        assert explanation.verdict is Verdict.EXACT, (game, command, explanation.actual, explanation.expected)
        assert game.room in tracker.rooms


def get_message(game, number):
    return game.cave.messages[number].text


@pytest.mark.parametrize("edition", [*CLASSICS, "adams"])
def test_every_recording_is_explained(cli, edition):
    directory, data_directory = get_shared_path(f"transcripts/{edition}"), get_shared_path("data")
    result = cli("replay", directory, "--data-dir", data_directory, "--any-seed")
    assert result.status == 0, [line for line in result.out.splitlines() if "explain each" not in line]


def generate_commands(game, rng, count):
    for _ in range(count):
        if game.over:
            return
        if game.asking:
            yield "yes"
        elif rng.random() < 0.2:
            yield rng.choice(["throw axe", "take axe", "back", "look", "attack", "take knife", "plugh", "xyzzy", "qq"])
        else:
            yield rng.choice([each for each in game.useful_commands() if "lamp" not in each.lower()] or ["look"])


@pytest.mark.parametrize("name", CLASSICS)
@pytest.mark.parametrize("seed", range(5))
def test_random_games_are_explained(name, seed):
    game, tracker = start_tracking(name, TO_HALL_OF_MISTS, seed)
    play_commands(game, tracker, generate_commands(game, random.Random(seed), 400))
    assert tracker.is_exhaustive


def test_a_random_exit_reports_its_rows_and_probability():
    _, tracker = start_tracking("woods350", ["no", "n"])
    outcomes = tracker.list_outcomes("n")
    assert sorted((outcome.trace.end_room, outcome.probability) for outcome in outcomes) == [(5, 0.5), (6, 0.5)]
    (outcome,) = tracker.explain_turn("n", next(each.reply for each in outcomes if each.trace.end_room == 6)).outcomes
    assert [(rule.destination, is_taken) for rule, is_taken in outcome.trace.rows] == [(5, False), (6, True)]


def test_wording_is_told_from_behaviour():
    game, tracker = start_tracking("woods350", ["no"])
    assert tracker.explain_turn("in", game.send("in").lower().replace(",", " ;")).verdict is Verdict.WORDING
    explanation = tracker.explain_turn("take lamp", "YOU CAN'T BE SERIOUS!")
    assert (explanation.verdict, explanation.expected) == (Verdict.BEHAVIOUR, "OK")


@pytest.mark.parametrize("name", CLASSICS)
def test_tracking_continues_from_the_room_that_a_wrong_reply_describes(name):
    game, tracker = start_tracking(name, ["no"])
    assert tracker.explain_turn("in", game.send("s").replace("STREAM", "STRAEM")).verdict is Verdict.BEHAVIOUR
    assert tracker.rooms == {4}
    play_commands(game, tracker, ["s", "n", "n", "in"])


@pytest.mark.parametrize("has_moved", [False, True])
def test_a_reply_that_names_no_room_leaves_both_rooms_possible(has_moved):
    game, tracker = start_tracking("woods350", ["no"])
    assert not tracker.explain_turn("in", "I beg your pardon?").is_explained
    if has_moved:
        game.send("in")
    play_commands(game, tracker, ["take lamp"])
    assert tracker.rooms == {game.room}


def test_tracking_continues_after_an_unexpected_death():
    game, tracker = start_tracking("woods350", TO_HALL_OF_MISTS)
    assert tracker.explain_turn("s", get_message(game, 81)).verdict is Verdict.BEHAVIOUR
    assert tracker.is_asking


@pytest.mark.parametrize("message", [2, 4, 127], ids=["block", "dwarf", "pirate"])
def test_no_creature_acts_before_the_first_encounter(message):
    game, tracker = start_tracking("woods350", TO_HALL_OF_MISTS)
    assert not tracker.explain_turn("s", f"{get_message(game, message)}\n{game.send('s')}").is_explained


def meet_dwarf():
    game, tracker = start_tracking("woods350", TO_HALL_OF_MISTS)
    for command, message in ("s", 3), ("n", 4):
        replies = [each.reply for each in tracker.list_outcomes(command)]
        reply = min((reply for reply in replies if get_message(game, message) in reply), key=len)
        assert tracker.explain_turn(command, reply).is_explained
    return game, tracker


def test_a_dwarf_keeps_following_and_his_first_knife_misses():
    game, tracker = meet_dwarf()
    replies = [outcome.reply for outcome in tracker.list_outcomes("look")]
    assert all("KNI" in reply and "THREATENING" in reply for reply in map(str.upper, replies))
    assert not any(get_message(game, 81) in reply for reply in replies)
    tracker.explain_turn("look", replies[0])
    assert any(get_message(game, 81) in outcome.reply for outcome in tracker.list_outcomes("look"))


def test_the_magic_word_is_learned_once():
    _, tracker = start_tracking("woods430", ["no"])
    assert tracker.explain_turn("q'abc", "Nothing happens.").is_explained
    assert not tracker.explain_turn("q'xyz", "Nothing happens.").is_explained


def test_a_difference_past_a_limit_is_unknown(monkeypatch):
    _, tracker = start_tracking("woods350", ["no", "n"])
    monkeypatch.setattr(tracker_module, "MAX_RUN_COUNT", 1)
    assert tracker.explain_turn("n", "NO.").verdict is Verdict.UNKNOWN


def test_paths_through_rooms_that_look_alike_merge():
    staircase_rooms = {147, 148, 149, 151}
    game, tracker = start_tracking("its448", ["no", "no"])
    game._state.move_player(149)
    tracker.restore_game(game.save())
    play_commands(game, tracker, ["up", "down"] * 5)
    assert game.room in staircase_rooms
    assert len({tuple(state.visit_counts) for state in tracker.states}) == 1
