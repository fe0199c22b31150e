"""Every route from the first room arrives, if the player meets its stated conditions and does nothing else."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import advent
from advent.analysis.exits import build_exit_table
from advent.analysis.names import allows_state
from advent.analysis.routes.moves import build_route_graph
from advent.analysis.routes.report import render_route
from advent.analysis.routes.search import find_shortest_route
from advent.editions.lupi440.giant import PACIFIED
from advent.editions.registry import get_spec
from advent.model.travel import (
    CARRIED,
    NOWHERE,
    WORN,
    Carrying,
    CarryingOnly,
    NotInState,
    OpaqueCondition,
    Present,
    Wearing,
)
from tests.cave_rules import KEEP, OUTSIDE_ROOMS, add_rules
from tests.support import CLASSICS, load_classic

MAX_ATTEMPT_COUNT = 400  # of a move that depends on chance
LIT = 1
LOW_TIDE, HIGH_TIDE = 10, 1


def list_routes(cave, start):
    table = build_exit_table(cave)
    goals = build_route_graph(table)
    routes = (find_shortest_route(table, start, goal, is_risky) for goal in goals for is_risky in (False, True))
    return list(dict.fromkeys(tuple(route) for route in routes if route))


def start_game(cave):
    game = advent.Game(cave, 1)
    while game.asking:
        game.send("no")
    return game


def meet_conditions(state, conditions):
    """Change `state` as the player would have to. Nothing is undone, so a lost light stays lost."""
    for condition, is_satisfied in conditions:
        match condition:
            case NotInState(item) if not allows_state(conditions, item, state.item_states[item]):
                state.item_states[item] = next(value for value in range(10) if allows_state(conditions, item, value))
            case Wearing(item) if is_satisfied:
                state.item_locations[item] = WORN
            case Carrying(item) | Present(item) if is_satisfied:
                state.item_locations[item] = CARRIED
            case Carrying(item) | Present(item) | Wearing(item):
                state.item_locations[item] = state.second_locations[item] = NOWHERE
            case CarryingOnly():
                for item in state.list_carried_items():
                    state.destroy_item(item)
                state.carried_count = 0
            case OpaqueCondition(text) if "giant is pacified" in text:
                state.item_states[state.roles.giant] = PACIFIED
            case OpaqueCondition(text) if "horde is alive" in text:
                state.dwarf_rooms[state.list_horde()[0]] = state.landmarks.horde
            case OpaqueCondition(text):  # a first crossing with only a lamp meets the first two
                assert re.search("troll is paid|too large for the slit|does not run", text)


def remove_dwarves(state):
    state.dwarf_rooms = [NOWHERE] * len(state.dwarf_rooms)
    if hasattr(state, "dwarf_clock"):
        state.dwarf_clock = 0


def play_step(game, step):
    """Return `game` after `step`. A move that depends on chance is tried with other draws until it succeeds."""
    remove_dwarves(game._state)
    meet_conditions(game._state, step.move.conditions)
    arrival_note = get_spec(game.cave).describe_arrival(game.cave, step.move.destination)
    if "tide" in arrival_note:
        game._state.tide = LOW_TIDE if arrival_note.startswith("fatal") else HIGH_TIDE
    for seed in range(1, 2 if step.move.probability == 1 else MAX_ATTEMPT_COUNT):
        trial = game.copy()
        trial._state.rng.state = type(trial._state.rng).from_seed(seed * 7919).state
        trial.send(step.command)
        if trial.room == step.move.destination and not trial.over:
            break
    return trial


@pytest.mark.parametrize("name", [*CLASSICS, "its448", "lupi440", "saltmarrow"])
def test_every_route_from_the_first_room_arrives_with_a_light(name):
    cave = advent.load(name) if name == "saltmarrow" else load_classic(name)
    start, lamp = start_game(cave), build_exit_table(cave).spec.find_light_source(cave)
    start._state.move_item(lamp, CARRIED)
    start._state.item_states[lamp] = LIT
    routes = list_routes(cave, start.room)
    assert len(routes) > 40
    for route in routes:
        game, commands = start.copy(), [step.command for step in route]
        for step in route:
            game = play_step(game, step)
            is_in_dark = not cave.rooms[game.room].is_lit and game.get_item_locations()[lamp] != CARRIED
            assert (game.room, game.over, game.asking, is_in_dark) == (step.move.destination, False, False, False), (
                commands
            )


@pytest.mark.parametrize("name", ["kite", "ferryman"])
def test_every_route_of_an_adams_game_arrives(name):
    cave = advent.load(name)
    routes = list_routes(cave, start_game(cave).room)
    assert len(routes) > 2
    for route in routes:
        game = start_game(cave)
        for step in route:
            assert not step.move.conditions
            game.send(step.command)
            assert game.room == step.move.destination


_rooms = st.sampled_from(OUTSIDE_ROOMS)
_rules = st.builds(
    lambda trigger, condition, action: trigger | {"when": trigger.get("when", {}) | condition} | action,
    st.fixed_dictionaries({"enter": st.sampled_from(OUTSIDE_ROOMS[1:])})
    | st.fixed_dictionaries(
        {"verb": st.sampled_from(["pull", "north", "east"]), "when": st.fixed_dictionaries({"room": _rooms})}
    ),
    st.sampled_from([{}, {"carrying": "lamp"}, {"not_carrying": "lamp"}, {"chance": 50}]),
    st.sampled_from([{"say": "No."}, {"kill": True}]) | st.fixed_dictionaries({"go_to": _rooms}),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.lists(_rules, min_size=1, max_size=8))
def test_every_step_arrives_whatever_the_rules(tmp_path, tables):
    cave = add_rules(KEEP, tables).load_cave(tmp_path)
    for route in list_routes(cave, 1):
        game = start_game(cave)
        for step in route:
            if step.move.destination in OUTSIDE_ROOMS:  # the others are dark
                game = play_step(game, step)
                assert (game.room, game.over) == (step.move.destination, False), [step.command for step in route]
            else:
                break


def test_a_rule_that_protects_from_a_fatal_one_is_a_condition_and_counts_in_the_odds(tmp_path):
    protection, death = {"enter": 3, "say": "Safe."}, {"enter": 3, "kill": True}
    steps = []
    for condition in {"carrying": "lamp"}, {"chance": 40}:
        cave = add_rules(KEEP, [protection | {"when": condition}, death]).load_cave(tmp_path)
        steps += find_shortest_route(build_exit_table(cave), 1, 3, allows_chance=True)
    summaries = [(step.move.conditions, float(step.move.probability), step.can_kill) for step in steps]
    assert summaries == [(((Carrying(2), True),), 1, True), ((), 0.4, True)]


def render_keep_route(tmp_path, tables, goal):
    table = build_exit_table(add_rules(KEEP, tables).load_cave(tmp_path))
    return render_route(table, 1, find_shortest_route(table, 1, goal, allows_chance=True))


def test_a_verb_that_a_later_rule_makes_fatal_is_avoided(tmp_path):
    jump = {"when": {"room": 1, "carrying": "lamp"}, "go_to": 4}
    tables = [{"verb": "pull"} | jump, {"verb": "pull", "kill": True}]
    assert re.search("PULL .*can be fatal otherwise", render_keep_route(tmp_path, tables, 4))
    assert re.search("PUSH .*lamp$", render_keep_route(tmp_path, [*tables, {"verb": "push"} | jump], 4))


def test_a_fatal_rule_that_never_runs_is_no_danger(tmp_path):
    tables = [{"verb": "north", "when": {"room": 1}} | action for action in ({"go_to": 5}, {"kill": True})]
    assert render_keep_route(tmp_path, tables, 5).endswith("NORTH       # room 5 (Winch Room)")


def test_the_chance_of_an_earlier_rule_counts_in_the_odds(tmp_path):
    when = {"room": 1, "carrying": "lamp"}
    tables = [{"verb": "pull", "when": when | {"chance": 30}, "say": "No."}, {"verb": "pull", "when": when, "go_to": 4}]
    assert "70% chance" in render_keep_route(tmp_path, tables, 4)


def test_a_route_does_not_need_a_light_that_a_rule_destroys(tmp_path):
    report = render_keep_route(tmp_path, [{"verb": "pull", "when": {"room": 1}, "destroy": "lamp", "go_to": 12}], 15)
    assert ("PULL" in report, "needs a light" in report) == (True, False)


def test_a_step_that_needs_darkness_does_not_need_a_light(tmp_path):
    tables = [{"verb": "pull", "when": {"room": 1}, "go_to": 12}, {"enter": 12, "when": {"light": True}, "kill": True}]
    assert render_keep_route(tmp_path, tables, 12).endswith(
        "if dark, can be fatal otherwise, a fall may kill in the dark"
    )
