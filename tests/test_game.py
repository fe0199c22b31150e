import pickle
import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advent import Game
from advent.replay import runner
from tests.builders import build_woods_cave, create_woods_game
from tests.support import CLASSICS, get_shared_path, load_classic

EDITIONS = pytest.mark.parametrize("edition", CLASSICS)


def load_winning_case(edition):
    return runner.load_case(
        get_shared_path(f"transcripts/{edition}/win-01.txt"), runner.ReplayOptions((get_shared_path("data"),))
    )


@pytest.mark.parametrize(("edition", "count"), [("woods350", 244), ("woods430", 288), ("crowther", 344)])
def test_every_recording_of_the_original_replays(cli, edition, count):
    result = cli("replay", get_shared_path(f"transcripts/{edition}"), "--data-dir", get_shared_path("data"))
    assert (result.status, result.out) == (0, f"{count} passed, 0 failed\n")


@EDITIONS
def test_every_pair_of_words_leaves_a_valid_state(edition):
    """Each pair is tried once, at a point in a winning game that a seeded draw picks."""
    positions = [game.copy() for game, _ in runner.play_turns(load_winning_case(edition)) if not game.over]
    words = ["", *{word.text: None for word in load_classic(edition).vocabulary}]
    rng, game = random.Random(1), positions[0].copy()
    for count, pair in enumerate(product(words, words)):
        if game.over or count % 8 == 0:
            game = rng.choice(positions).copy()
        turn_count = game.turns
        assert game.send(" ".join(pair).strip()) == game.output
        assert game.turns - turn_count in (0, 1), pair
        assert game.over or game.asking or game.room in game.cave.rooms, pair
        if count % 64 == 7:
            assert Game.restore(game.cave, game.save()).get_state_key() == game.get_state_key(), pair


@EDITIONS
@given(lines=st.lists(st.text(), max_size=8), seed=st.integers())
def test_no_text_raises(edition, lines, seed):
    game = Game(load_classic(edition), seed)
    for line in ["no", *lines]:
        assert game.send(line) == game.output
    assert Game.restore(game.cave, game.save()).output == game.output


@EDITIONS
@settings(max_examples=8)
@given(rng=st.randoms(use_true_random=True))
def test_a_restored_game_continues_identically_at_every_prompt(edition, rng):
    case = load_winning_case(edition)
    commands = [turn.command for turn in case.transcript.turns[1:]]
    words = ["yes", "no", *(word.text for word in case.cave.vocabulary)]
    start = rng.randrange(len(commands))
    commands[start:] = [" ".join(rng.sample(words, rng.randint(1, 2))) for _ in range(150)]
    game, game_copy = Game(case.cave, case.seed), Game(case.cave, case.seed)
    for command in commands:
        game_copy = Game.restore(case.cave, game_copy.save())
        assert game_copy.send(command) == game.send(command)
    assert game_copy.save() == game.save()


@pytest.mark.parametrize(("edition", "score"), [("woods350", 350), ("woods430", 430), ("crowther", 0)])
def test_a_win_scores_the_maximum(edition, score):
    *_, (game, _) = runner.play_turns(load_winning_case(edition))
    assert game.score == game.max_score == score


def test_a_copy_is_independent():
    game = create_woods_game(lamp=1, dwarf=0, axe=0)
    game.repeat_until("east, west", 3)
    before, game_copy = game.save(), game.copy()
    replies = [game_copy.send(command) for command in ["take axe", "east", "west"] * 9]
    assert game.save() == before
    assert [game.send(command) for command in ["take axe", "east", "west"] * 9] == replies


def test_fresh_seeds_differ_and_can_be_replayed():
    cave = build_woods_cave()
    games = [Game(cave) for _ in range(20)]
    assert len({game.seed for game in games}) > 15
    assert Game(cave, games[0].seed).save() == games[0].save()


def test_a_finished_game_stays_finished():
    game = create_woods_game()
    game.send_commands("quit, yes")
    assert (game.over, game.send("east"), game.room) == (True, "", 1)


def test_a_game_can_be_pickled():
    game = create_woods_game(lamp=1)
    game.send_commands("take lamp")
    assert pickle.loads(pickle.dumps(game)).inventory == ["lamp"]


def test_the_view_takes_no_turn():
    game = create_woods_game(gold=1)
    before = game.save()
    assert (game.view, game.save()) == ("room 1\n\ngold 0", before)
