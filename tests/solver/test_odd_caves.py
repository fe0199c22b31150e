"""The searches on caves that lack something which the classics have."""

from itertools import count, islice

import pytest

import advent
from advent.conformance.runner import ConformanceRun
from advent.hints.advisor import GAME_WON, NOT_FOUND, Advisor
from advent.solver.problem import Problem
from advent.solver.solution import verify_commands
from advent.solver.worker import search_attempts
from tests.conformance.support import FakeProcess
from tests.solver.caves import TEMPLATE_PATH, write_cave, write_lever_cave

CROWN = "50 Silver crown\n000 A thin silver crown lies here!\n"
NAMELESS_TREASURE = {CROWN: f"{CROWN}51 Gem\n000 A gem!\n", "\n50 6\n": "\n50 6\n51 6\n"}
LAMP_BEYOND_DARK_ROOM = {"\n2 2\n": "\n2 5\n"}
DARK_START = {"\n0 1 2 3\n": "\n0 6\n"}
TIMER_RULE = '[[rules]]\nturns = 60\nset_state = { lever = 1 }\nsay = "The portcullis rises."\n'
BREAD_RULE = '[[rules]]\nverb = "wave"\nobject = "bread"\nwhen = { room = 6 }\npoints = 10\nsay = "Blessed."\n'


def play_commands(cave, commands, seed=1):
    game = advent.Game(cave, seed)
    for command in commands:
        game.send(command)
    return game


def is_score_reached(cave, score, worker_index, work_limit):
    attempts = islice(search_attempts(Problem(cave), worker_index), work_limit)
    return any(attempt.score == score for attempt in attempts if attempt)


def test_a_treasure_with_no_word_costs_only_its_own_points(tmp_path):
    cave = advent.load(write_cave(tmp_path, NAMELESS_TREASURE))
    assert is_score_reached(cave, 59 + 2, worker_index=0, work_limit=60)  # 2 points for seeing it


def test_the_explorer_crosses_the_dark_rooms_that_no_plan_does(tmp_path):
    cave = advent.load(write_cave(tmp_path, LAMP_BEYOND_DARK_ROOM))
    assert is_score_reached(cave, 59, worker_index=1, work_limit=1500)


@pytest.mark.parametrize("condition", ["", "when = { room = 4 }"])
def test_a_plan_waits_for_a_timed_rule(tmp_path, condition):
    cave = advent.load(write_lever_cave(tmp_path, TIMER_RULE + condition))
    assert is_score_reached(cave, 59, worker_index=0, work_limit=200)


def test_the_explorer_waits_for_a_timed_rule(tmp_path):
    problem = Problem(advent.load(write_lever_cave(tmp_path, TIMER_RULE)), goal="portcullis rises")
    attempts = filter(None, islice(search_attempts(problem, 1), 300))
    assert any(verify_commands(problem, attempt.seed, attempt.commands).is_solved for attempt in attempts)


def test_a_player_whose_lamp_is_spent_gets_an_answer():
    commands = "no", "e", "take lamp", "take keys", "w", "n", "open grate", "on", "d"
    game = play_commands(advent.load(TEMPLATE_PATH), commands)
    while game.state.lamp_life >= 0:
        game.send("inventory")
    assert Advisor(game.cave, search_work=40).find_hint(game).clue


@pytest.mark.parametrize("other_seed", [1, 3])
def test_one_game_s_loss_does_not_spoil_another_s_hints(tmp_path, other_seed):
    cave = advent.load(write_cave(tmp_path, rules=BREAD_RULE))
    advisor = Advisor(cave, search_work=60)
    advisor.find_hint(play_commands(cave, ["no", "e", "take bread", "eat bread"], other_seed))
    game = play_commands(cave, ["no", "e", "w", "e", "w", "e"])
    hints = []
    for _ in range(20):
        hints.append(advisor.find_hint(game))
        for command in hints[-1].commands:
            game.send(command)
    assert hints[-1] == GAME_WON
    assert other_seed == game.seed or NOT_FOUND not in hints


def test_conform_moves_in_a_cave_that_starts_in_the_dark(tmp_path):
    cave = advent.load(write_cave(tmp_path, DARK_START))
    run = ConformanceRun(cave, lambda: FakeProcess(cave, count(1, 2), []))
    for _ in islice(run.play_games(), 200):
        pass
    assert {("room", 2), ("room", 3)} <= run.covered
