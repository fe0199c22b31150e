import re

import pytest

import advent
from advent.analysis.exits import build_exit_table
from advent.analysis.routes.report import render_route
from advent.analysis.routes.search import find_shortest_route
from tests.builders import FIXED, build_woods_cave
from tests.support import CLASSICS, get_shared_path, load_classic


def list_commands(report):
    return [command for line in report.splitlines() if (command := line.partition("#")[0].strip())]


def test_a_route_is_certain_unless_chance_is_allowed():
    table = build_exit_table(build_woods_cave(["1 30004 45", "1 2 43", "2 3 43", "3 4 43", "4 1 44"]))
    assert [step.move.destination for step in find_shortest_route(table, 1, 4)] == [2, 3, 4]
    [step] = find_shortest_route(table, 1, 4, allows_chance=True)
    assert (step.move.destination, float(step.move.probability)) == (4, 0.3)


def test_a_route_between_named_rooms_can_be_played(cli):
    game = advent.Game(advent.load("woods350"), 1)
    route = list_commands(cli("route", "woods350", "building", "hall of the mountain king").out)
    for command in "no", "in", "take lamp", "on", *route:
        game.send(command)
    assert (len(route), game.room) == (3, 19)


def test_a_route_names_its_conditions(cli):
    assert "first unlock grate" in cli("route", "woods350", "8", "9").out


def test_a_route_that_needs_chance_recommends_the_risky_option(cli):
    result = cli("route", "woods350", "108", "106")
    assert (result.status, "--risky" in result.err) == (1, True)
    assert "5% chance" in cli("route", "woods350", "108", "106", "--risky").out


@pytest.mark.parametrize(
    ("room", "expected_error"), [("999", "no room 999"), ("maze", "several"), ("zebra", "no room is")]
)
def test_an_unknown_or_ambiguous_room_is_refused(cli, room, expected_error):
    result = cli("route", "woods350", "1", room)
    assert (result.status, expected_error in result.err) == (2, True)


@pytest.mark.parametrize(("name", "goal"), [*((name, 3) for name in CLASSICS), ("saltmarrow", 3), ("kite", 2)])
def test_a_route_from_the_first_room_plays_as_a_script(cli, tmp_path, name, goal):
    game = get_shared_path(f"data/{name}.dat") if name in CLASSICS else name
    (tmp_path / "route.txt").write_text(cli("route", game, 1, goal).out)
    result = cli("replay", tmp_path / "route.txt", "--game", game, "--trace")
    assert (result.status, re.findall(r"room: .*", result.out)[-1].split()[-1]) == (0, str(goal))


@pytest.mark.parametrize("name", [*CLASSICS, "its448", "lupi440"])
def test_a_route_names_the_steps_that_need_a_light(cli, name):
    path = load_classic(name).path
    assert "needs a light" not in cli("route", path, 1, 3).out
    assert cli("route", path, 3, 11).out.endswith("needs a light\n")
    assert cli("route", path, 11, 3).out.endswith("starts in the dark\n")


def test_a_route_states_that_light_is_unknown(cli):
    assert "Which steps need a light is unknown" in cli("route", "kite", 1, 2).out


def test_a_missing_route_names_the_puzzle_that_could_complete_it(cli):
    path = load_classic("lupi440").path
    assert "moves the player, in room 154." in cli("route", path, 154, 1).err
    assert cli("route", path, 1, 157).err == "No route leads from room 1 to room 157 by the known exits.\n"


def test_a_route_states_its_assumptions(cli):
    assert "Assumes that you are already in room 3" in cli("route", "woods350", 3, 1).out
    assert "move 4 does not reach room 15" in cli("route", "woods350", 1, 15).out


def test_a_harmless_command_is_preferred_and_a_state_is_named_by_its_cause(cli):
    last_line = cli("route", "woods350", 17, 27).out.splitlines()[-1]
    assert last_line == "WEST        # room 27 (West Side of Fissure), first wave rod, needs a light"


def test_a_command_that_can_kill_is_marked():
    table = build_exit_table(build_woods_cave(["1 102002 43", "1 0 43", "2 1 44"], lamp=1))
    assert "if carrying lamp, can be fatal otherwise" in render_route(table, 1, find_shortest_route(table, 1, 2))


def test_a_route_does_not_need_a_light_after_the_tight_passage(cli):
    assert "nothing but the emerald" not in cli("route", "woods350", 3, 97).out
    assert "A shorter way exists" in cli("route", "woods350", 3, 97).out
    assert "nothing but the emerald" in cli("route", "woods350", 99, 100).out


def test_the_only_way_back_from_the_tight_passage_needs_a_light_that_was_left(cli):
    report = cli("route", "saltmarrow", 34, 30).out
    assert ("needs a light" in report, "dark unless a light was left" in report) == (False, True)


def test_a_route_does_not_need_an_item_that_it_had_to_leave():
    travel = ["1 102001 43", "1 2 43", "1 3 45", "2 102004 43", "2 2 43", "3 2 46", "4 1 44"]
    route = find_shortest_route(build_exit_table(build_woods_cave(travel, lamp=1)), 1, 4)
    assert [step.command for step in route] == ["NORTH", "SOUTH", "EAST"]


def test_a_route_does_not_need_a_state_that_it_has_left_for_good():
    travel = ["1 311002 43", "1 1 43", "2 311002 43", "2 3 43", "3 1 44"]
    table = build_exit_table(build_woods_cave(travel, snake=(1, FIXED), bird=1, cage=1))
    assert [bool(find_shortest_route(table, *rooms)) for rooms in ((1, 2), (2, 3), (1, 3))] == [True, True, False]


def test_an_exit_for_any_motion_gets_a_word_that_no_earlier_row_takes():
    table = build_exit_table(build_woods_cave(["1 3 45 43", "1 2 1", "2 1 44", "3 1 44"]))
    assert [step.command for step in find_shortest_route(table, 1, 2)] == ["SOUTH"]
