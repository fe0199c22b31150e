from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from advent import AdventError, Game, load
from advent.catalog import BUNDLED
from advent.gym import AdventEnv
from advent.replay import runner
from tests.support import CLASSICS, ROOT, get_data_path, get_shared_path


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["saltmarrow", "ferryman", *CLASSICS, "its448", "lupi440"])
def test_every_kind_of_game_passes_gymnasiums_check(name):
    game = name if name in BUNDLED else get_data_path(name)
    check_env(gymnasium.make("advent/Cave-v0", game=game).unwrapped)


def test_rewards_add_up_to_the_score_and_the_spaces_hold_all_the_text():
    case = runner.load_case(ROOT / "tests/transcripts/saltmarrow-win.txt", runner.ReplayOptions())
    env = AdventEnv()
    score = env.reset(seed=case.seed)[1]["score"]
    for turn in case.transcript.turns[1:]:
        reply, reward, over, _, _ = env.step(turn.command)
        score += reward
        assert turn.command in env.action_space
        assert reply in env.observation_space
    assert (score, over) == (env.game.max_score, True)


def test_the_default_seed_is_random_and_reported():
    env = AdventEnv()
    assert len({AdventEnv(env.cave).reset()[1]["seed"] for _ in range(10)}) > 8
    assert env.reset()[1]["seed"] != env.reset()[1]["seed"] == env.game.seed


def test_a_game_that_cannot_be_played_is_refused():
    with pytest.raises(AdventError, match="not played"):
        AdventEnv(get_shared_path("wild/robe0665-text.dat"))


def test_games_and_environments_can_be_sent_to_a_process_pool():
    envs = [AdventEnv(name) for name in ("saltmarrow", "kite")]
    for env in envs:
        env.reset(seed=1)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert list(pool.map(AdventEnv.step, envs, "nn")) == [env.step("n") for env in envs]
    vector = gymnasium.make_vec("advent/Cave-v0", 2, "async")
    vector.reset(seed=1)
    assert vector.step(("no", "yes"))[0][0] == Game(load("saltmarrow"), 1).send("no")
    vector.close()


def test_info_has_the_inventory_and_on_request_the_valid_commands():
    assert "valid_commands" not in AdventEnv().reset(seed=1)[1]
    env = gymnasium.make("advent/Cave-v0", game=get_shared_path("data/woods350.dat"), valid_commands=True)
    assert env.reset(seed=1)[1]["valid_commands"] == ["yes", "no"]
    info = [env.step(command)[4] for command in ("no", "in", "take lamp")][-1]
    assert (info["inventory"], "drop lamp" in info["valid_commands"]) == (["BRASS LANTERN"], True)
    vector = gymnasium.make_vec("advent/Cave-v0", 2, "sync", valid_commands=True)
    assert [list(commands) for commands in vector.reset(seed=1)[1]["valid_commands"]] == [["yes", "no"]] * 2


def test_the_vocabulary_has_a_word_for_each_meaning():
    vocabulary = Game(load("woods350")).vocabulary
    assert ("xyzzy" in vocabulary.motions, "lamp" in vocabulary.nouns, len(vocabulary.verbs)) == (True, True, 31)
