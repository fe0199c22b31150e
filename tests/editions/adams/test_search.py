"""The commands of the search model, and whole searches that use it."""

import os
import subprocess
import sys
from itertools import islice

import pytest

import advent
from advent.editions.registry import create_search_model
from advent.solver.problem import Problem
from advent.solver.worker import search_attempts
from tests.support import ROOT, get_shared_path

HALL = """
room hall "hall"
    exit north vault
room vault "vault"
item gem "Gem"
    called gem
    at hall
action read sign when at hall
    print "Welcome."
action pull lever when at hall
    set_flag 1
action dig when at vault
    print "I have won!"
    game_over
"""

# Prints a digest of every command that the explorer tries, with the distance of its result.
SEARCH_SCRIPT = """
import hashlib, itertools, sys
import advent
from advent.editions.registry import create_search_model
from advent.search.explorer.explorer import Explorer
from advent.search.history import Opening, list_commands

for path in sys.argv[1:]:
    game = advent.Game(advent.load(path), 1)
    model = create_search_model(game.rules)
    model.stall_limit = 200  # so that the search restarts, with random costs
    digest = hashlib.sha256()
    explorer = Explorer(model, Opening(game.seed, game.state), 1)
    for transition in itertools.islice(explorer.iterate_transitions(), 2000):
        distance = model.estimate_distance(transition.state).distance
        digest.update(repr((list_commands(transition.history), distance)).encode())
    print(digest.hexdigest(), game.useful_commands(), list(model.list_verb_commands(game.state)))
"""


def get_database_path(name):
    return get_shared_path(f"transcripts/adams/data/{name}.dat")


def test_each_command_list_selects_by_its_own_criterion(tmp_path):
    path = tmp_path / "hall.sck"
    path.write_text(HALL)
    game = advent.Game(advent.load(path), 1)
    model = create_search_model(game.rules)
    assert list(model.list_verb_commands(game.state)) == ["rea sig", "pul lev"]
    assert list(model.list_candidate_commands(game.state)) == ["north", "get gem", "pul lev"]
    assert list(model.list_commands(game.state)) == ["north", "pul lev", "get gem", model.idle_command]


def test_a_go_action_for_any_noun_has_the_same_command_in_each_list(tmp_path):
    path = tmp_path / "hall.sck"
    path.write_text(f"{HALL}action go when at hall\n    set_flag 2\n")
    game = advent.Game(advent.load(path), 1)
    model = create_search_model(game.rules)
    [command] = [command for command in model.list_verb_commands(game.state) if command.startswith("go ")]
    assert command in model.list_candidate_commands(game.state)
    assert command in model.list_commands(game.state)
    game.send(command)
    assert game.state.flags[2]


def test_a_search_does_not_depend_on_the_hash_seed():
    command = [sys.executable, "-c", SEARCH_SCRIPT, *map(get_database_path, ["adv01", "adv02", "adv07"])]
    first_output, second_output = (
        subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}, text=True)
        for seed in ("1", "2")
    )
    assert len(first_output.splitlines()) == 3
    assert first_output == second_output


@pytest.mark.slow
def test_stores_every_treasure_of_adventureland():
    problem = Problem(advent.load(get_database_path("adv01")))
    attempts = filter(None, islice(search_attempts(problem, 0), 3000))
    winning_attempt = next((attempt for attempt in attempts if attempt.score == 100), None)
    assert winning_attempt is not None
    game = problem.start_game()
    for command in winning_attempt.commands:
        game.send(command)
    assert game.score == game.max_score
