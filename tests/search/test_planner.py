from itertools import islice
from random import Random

import pytest

import advent
from advent.editions.lupi440.constants import CELLAR, CELLAR_EXITS, GIANT_ROOM, PANTRY, SEWER_ROOMS, SLIT_ENDS
from advent.editions.lupi440.sewer import TIDE_LIMIT, TIDE_UNSEEN
from advent.editions.registry import get_rules, get_search_model
from advent.search.history import play_opening
from advent.search.planner.discovery import Discovery
from advent.search.planner.effects import Fact
from advent.search.planner.optimizer import Optimizer
from advent.search.planner.planner import Planner
from advent.search.planner.simulator import Simulator
from advent.search.planner.tasks import Send
from advent.search.work import run_to_end
from tests.editions.test_lupi440 import create_game
from tests.solver.caves import LEVER_RULES, TEMPLATE_PATH, write_lever_cave
from tests.support import get_shared_path, load_classic

WORK_LIMIT = 1000


def plan_win(game_name, seed=1):
    """Return the planner's first game with the full score, after checking it on a new game."""
    cave = advent.load(game_name)
    rules = get_rules(cave)
    opening = play_opening(rules, seed)
    attempts = Planner(get_search_model(rules), opening.state).search_games(opening, 0)
    attempt = next(each for each in islice(attempts, WORK_LIMIT) if each and each.score == rules.max_score)
    game = advent.Game(cave, seed)
    for command in attempt.commands:
        game.send(command)
    assert (attempt.seed, game.score) == (seed, game.max_score)
    return attempt


def test_the_template_is_won_in_no_more_turns_than_its_own_transcript():
    assert len(plan_win(TEMPLATE_PATH).commands) <= 18


def test_a_rule_that_a_change_in_another_room_enables_is_discovered():
    assert plan_win(get_shared_path("cases/abbey/cave.dat")).commands[-1] == "pray"


def test_a_rule_and_the_item_that_it_requires_are_discovered(tmp_path):
    assert "pull lever" in plan_win(write_lever_cave(tmp_path)).commands


def test_a_lethal_rule_is_avoided(tmp_path):
    """The trap opens the way too, and needs no food."""
    trap = '\n[[rules]]\nverb = "pull"\nobject = "lever"\nset_state = { lever = 1 }\nkill = true\n'
    commands = plan_win(write_lever_cave(tmp_path, LEVER_RULES + trap)).commands
    assert commands.index("take food") < commands.index("pull lever")


def test_equal_seeds_give_equal_games():
    assert plan_win(TEMPLATE_PATH, 7) == plan_win(TEMPLATE_PATH, 7)


def create_440_simulator():
    return Simulator(get_search_model(get_rules(load_classic("lupi440"))))


def discover_440_room(room, carried):
    """Probe the first few locations from `room`."""
    simulator = create_440_simulator()
    discovery = Discovery(simulator, start := simulator.relax_state(create_game(room, carried)[1]))
    for _ in islice(discovery.explore_cave(), 60):
        pass
    return discovery.knowledge, start


def test_commands_that_only_move_the_player_are_a_move():
    knowledge, _ = discover_440_room(CELLAR, ())
    (move,) = (move for move in knowledge.moves.values() if move.source == CELLAR)
    assert (move.commands, move.destination, move.cost) == (("drop lamp", "take lamp"), CELLAR_EXITS[0][0], 2)


def test_a_move_that_trades_an_item_is_an_operator():
    knowledge, start = discover_440_room(PANTRY, ("eggs", "documents"))
    trade, *_ = (
        each for each in knowledge.operators.values() if Fact.from_location(start.roles.ruby, GIANT_ROOM) in each.effect
    )
    assert trade.commands_by_room[PANTRY] == ("west",)
    assert trade.preconditions.list_items() == {start.roles.eggs, start.roles.documents}


def test_a_treasure_that_a_plan_gives_away_is_restored():
    knowledge, start = discover_440_room(PANTRY, ["eggs"])
    optimizer = Optimizer(create_440_simulator(), knowledge, start, 1)
    assert optimizer.append_recovery(optimizer.plan).tasks == []
    plan = optimizer.append_recovery(optimizer.evaluate_tasks([Send(("west",), room=PANTRY)]))
    assert [task.commands for task in plan.tasks] == [("west",), ("fee", "fie", "foe", "foo")]


@pytest.mark.parametrize("carried", [(), ("bottle",)])
def test_a_drink_keeps_the_signature(carried):
    game, state = create_game(PANTRY)
    for role in carried:
        state.move_item(getattr(state.roles, role), PANTRY)
    state.thirst, model = 700, create_440_simulator().model
    signature = model.get_signature(state)
    assert PANTRY in model.list_survival_rooms(state)
    for command in model.list_survival_commands(state):
        game.send(command)
    assert (state.thirst, model.get_signature(state)) == (0, signature)


@pytest.mark.parametrize("tide", [TIDE_UNSEEN, *range(-TIDE_LIMIT, TIDE_LIMIT)])
def test_survival_waits_until_the_sewer_can_be_crossed(tide):
    game, state = create_game(SLIT_ENDS[1])
    state.tide = tide
    game.send("down")
    for command in *create_440_simulator().model.list_survival_commands(state), "down", "south", "sw", "up":
        game.send(command)
    assert (game.room, game.asking) == (SEWER_ROOMS[-1], False)


def test_shortening_gives_up_no_point(tmp_path):
    rule = '[[rules]]\nverb = "pull"\nobject = "lever"\nwhen = { state = { lever = 1 } }\npoints = 1\n'
    rules = get_rules(advent.load(write_lever_cave(tmp_path, LEVER_RULES + rule)))
    opening = play_opening(rules, 1)
    optimizer = run_to_end(Planner(get_search_model(rules), opening.state).build_plan(opening, Random(1)))
    run_to_end(optimizer.append_ending())
    run_to_end(optimizer.shorten_plan(300, start_temperature=100, end_temperature=100))
    assert optimizer.plan.score == rules.max_score
