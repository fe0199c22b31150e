"""The search for a suite, under work limits."""

from random import Random

import attrs
import pytest

import advent
from advent.catalog import DATA_DIRECTORY
from advent.replay.coverage import collect_covered, list_targets
from advent.replay.runner import ReplayOptions, load_case
from advent.search.work import run_to_end
from advent.testgen.chaining import TargetChainer
from advent.testgen.game_tree import CoverageGame, GameTree
from advent.testgen.generator import DEFAULT_TIME_LIMIT, SuiteGenerator, WorkLimits, compute_work_limits
from advent.testgen.rendering import render_suite
from advent.testgen.selection import select_suite
from advent.testgen.target_search import TargetSearch
from advent.testgen.targets import list_search_targets

LONG_TIME_LIMIT = 3600


def generate_suite(cave, work_limits):
    generator = SuiteGenerator(cave, work_limits, LONG_TIME_LIMIT)
    run_to_end(generator.run())
    return generator.select_suite()


@pytest.mark.slow
def test_saltmarrow_is_covered_within_a_work_limit():
    cave = advent.load("saltmarrow")
    suite = generate_suite(cave, WorkLimits(initial=100, solver=2000, coverage=800))
    covered = {*game.first_turns for game in suite.games}
    missed_counts = {name: len(targets.keys() - covered) for name, targets in list_targets(cave).items()}
    assert suite.won_game is not None
    assert missed_counts["rooms"] == 0
    assert missed_counts["travel rows"] <= 1
    assert missed_counts["messages"] <= 14
    assert missed_counts["object states"] <= 2
    assert suite.count_turns() <= 4500


def test_a_row_that_needs_an_item_back_in_its_initial_state_is_covered():
    """One row of the template applies only after the grate has been locked again from below."""
    cave = advent.load(DATA_DIRECTORY / "template/cave.dat")
    suite = generate_suite(cave, WorkLimits(initial=0, solver=0, coverage=1000))
    covered = {*game.first_turns for game in suite.games}
    assert list_targets(cave)["travel rows"].keys() <= covered


def test_the_search_and_replay_record_the_same_targets(tmp_path):
    cave = advent.load(DATA_DIRECTORY / "template/cave.dat")
    suite = generate_suite(cave, WorkLimits(initial=0, solver=0, coverage=20))
    transcripts = render_suite(cave, suite, cave.path, ())
    for game, (name, text) in zip(suite.games, transcripts.items(), strict=True):
        (tmp_path / name).write_text(text)
        assert collect_covered(load_case(tmp_path / name, ReplayOptions())) == game.first_turns.keys()
    covered = {*game.first_turns for game in suite.games}
    assert {kind for kind, _ in covered} >= {"room", "row", "text"}


def test_chaining_keeps_every_target_and_saves_turns():
    cave = advent.load("ferryman")
    tree = GameTree(cave, 1)
    search = TargetSearch(tree, list_search_targets(cave), Random(0))
    run_to_end(search.search_from([tree.root]))
    chainer = TargetChainer(tree, search.earliest_nodes)
    chained_games = list(filter(None, chainer.build_games(None)))
    own_games = [node.create_game() for node in search.earliest_nodes.values()]

    assert {*game.first_turns for game in chained_games} >= search.earliest_nodes.keys()
    chained_suite = select_suite(None, chained_games, search.earliest_nodes.keys())
    unchained_suite = select_suite(None, own_games, search.earliest_nodes.keys())
    assert chained_suite.count_turns() < unchained_suite.count_turns()


def test_only_a_time_limit_above_the_default_changes_the_work():
    cave = advent.load("saltmarrow")
    default_limits = compute_work_limits(cave, DEFAULT_TIME_LIMIT)
    assert compute_work_limits(cave, 1) == default_limits
    expected = attrs.evolve(default_limits, solver=2 * default_limits.solver, coverage=2 * default_limits.coverage)
    assert compute_work_limits(cave, 2 * DEFAULT_TIME_LIMIT) == expected


@pytest.mark.parametrize(("max_turn_count", "expected"), [(57, [5, 2, 50]), (56, [5, 2])])
def test_selection_truncates_games_and_respects_the_turn_budget(max_turn_count, expected):
    first, second, third = [("room", number) for number in (1, 2, 3)]
    won_game = CoverageGame(("a",) * 5, {first: 5})
    candidates = [
        CoverageGame(("b",) * 9, {second: 2, first: 9}),
        CoverageGame(("c",) * 50, {third: 50}),
        CoverageGame(("d",), {first: 1}),
    ]
    suite = select_suite(won_game, candidates, {first, second, third}, max_turn_count)
    assert [len(game.commands) for game in suite.games] == expected
