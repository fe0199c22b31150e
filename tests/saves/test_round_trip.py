"""A restored game is indistinguishable from the one that was saved."""

import json

import pytest

import advent
from advent import Game
from advent.replay import runner
from advent.saves.envelope import MAX_SAVE_LENGTH
from tests.builders import create_woods_game
from tests.saves.support import read_source
from tests.support import CLASSICS, ROOT, get_shared_path, list_data_directories

SAMPLE_SIZE = 6


def get_observations(game):
    return (
        *(game.get_state_key(), game.visited, game.list_moves(), game.list_described_rooms()),
        *(game.output, game.view, game.inventory, game.score, game.turns, game.over, game.asking, game.request),
    )


def reformat_json(save):
    return json.dumps(json.loads(save) | {"origin": {"game": "any"}}, indent=1, sort_keys=True)


def assert_restores_at_every_prompt(path):
    case = runner.load_case(path, runner.ReplayOptions(data_dirs=list_data_directories()))
    expected, game = Game(case.cave, case.seed), Game(case.cave, case.seed)
    for index, turn in enumerate(case.transcript.turns[1:]):
        save = game.save()
        game = Game.restore(case.cave, reformat_json(save) if index % 5 == 0 else save)
        assert (game.notice, get_observations(game)) == ("", get_observations(expected)), (path, index)
        assert game.send(turn.command) == expected.send(turn.command), (path, index)
    assert Game.restore(case.cave, game.save()).save() == expected.save()


@pytest.mark.parametrize("edition", [*CLASSICS, "its448", "lupi440", "adams"])
def test_sampled_recordings_continue_identically_from_every_prompt(edition):
    paths = sorted(get_shared_path(f"transcripts/{edition}").glob("*.txt"))
    for path in paths[-1], *paths[:: len(paths) // SAMPLE_SIZE]:
        assert_restores_at_every_prompt(path)


@pytest.mark.parametrize("name", ["saltmarrow", "ferryman", "kite"])
def test_bundled_games_continue_identically_from_every_prompt(name):
    assert_restores_at_every_prompt(ROOT / f"tests/transcripts/{name}-win.txt")


def test_a_save_identifies_its_cave_by_content(tmp_path):
    source = read_source("woods350")
    save = Game(source.load_cave(tmp_path), 5).save()
    (tmp_path / "dos.dat").write_text(source.text, newline="\r\n")
    game = Game.restore(advent.load(tmp_path / "dos.dat"), save)
    assert (game.seed, game.notice) == (5, "")


def test_a_save_omits_the_latest_moves_rather_than_exceed_the_length_limit():
    game = create_woods_game()
    for index in range(4000):
        game.send(f"{'west' if index % 2 else 'east':40}{index}" + '"' * 200)
    game.send_commands("east, east")
    restored = Game.restore(game.cave, game.save())
    moves = restored.list_moves()
    assert restored.visited == game.visited == {1, 2, 3}
    assert sum(len(command) for _, command, *_ in game.list_moves()) > MAX_SAVE_LENGTH * 0.9
    assert (moves, len(moves) > 100) == (game.list_moves()[: len(moves)], True)
