import json

import attrs
import pytest

import advent
from advent.analysis.checks.reachability import check_reachability
from advent.analysis.exits import build_exit_table
from advent.analysis.reachability.fixpoint import analyze_reachability
from advent.analysis.reachability.treasures import Obstacle, find_unreachable_treasures
from advent.analysis.routes.search import find_shortest_route
from advent.editions.crowther.constants import NUGGET
from advent.model.travel import CARRIED
from advent.replay.runner import ReplayOptions, load_case, play_turns
from tests.builders import CORRIDOR, FIXED, build_woods_cave, build_woods_text
from tests.support import get_shared_path, list_data_directories, load_classic

GRATE_CORRIDOR = [*CORRIDOR[:2], "2 303003 43", "2 593 43", *CORRIDOR[3:]]
TABLET_CORRIDOR = [*CORRIDOR[:2], "2 313003 43", "2 593 43", *CORRIDOR[3:]]  # no built-in puzzle sets its state
ONE_WAY_CORRIDOR = [*CORRIDOR[:3], *CORRIDOR[4:]]
LEVER_RULE = 'verb = "wave"\nobject = "pillow"\nset_state = { tablet = 1 }'


def list_codes(cave):
    return [finding.code for finding in check_reachability(build_exit_table(cave))]


@pytest.fixture
def load_with_rules(tmp_path):
    def load_cave(rules, travel=CORRIDOR, **locations):
        landmarks = "[landmarks]\nbuilding = 1\nlast_outside = 1\nfirst_deep = 2\n"
        (tmp_path / "cave.toml").write_text(landmarks + "".join(f"[[rules]]\n{rule}\n" for rule in rules))
        (tmp_path / "cave.dat").write_text(build_woods_text(travel, **locations))
        return advent.load(tmp_path / "cave.dat")

    return load_cave


@pytest.mark.parametrize(("key_room", "is_blocked"), [(1, False), (3, True), (0, True)])
def test_a_key_must_be_reachable_before_its_door(key_room, is_blocked):
    cave = build_woods_cave(GRATE_CORRIDOR, keys=key_room, grate=(2, 3), gold=4)
    assert list_codes(cave) == ["unreachable-state", "unreachable-treasure"] * is_blocked
    assert (find_shortest_route(build_exit_table(cave), 1, 4) is None) == is_blocked


@pytest.mark.parametrize(
    ("travel", "location", "expected"),
    [
        (CORRIDOR, 4, None),
        (CORRIDOR, 0, Obstacle.NO_LOCATION),
        (CORRIDOR, (4, FIXED), Obstacle.FIXED),
        (CORRIDOR, (1, FIXED), None),
        (ONE_WAY_CORRIDOR, 4, Obstacle.NO_RETURN_PATH),
        ([*CORRIDOR[:3], "3 150593 44", *CORRIDOR[3:]], 4, Obstacle.NO_RETURN_PATH),  # not while carrying it
        ([*ONE_WAY_CORRIDOR[:4], "3 0 30", "4 3 44"], 3, None),  # death leaves it in room 2
        ([*CORRIDOR[:-1], "4 3 1"], 4, Obstacle.UNREACHABLE_ROOM),
    ],
)
def test_a_treasure_must_be_deliverable(travel, location, expected):
    reachability = analyze_reachability(build_exit_table(build_woods_cave(travel, gold=location)))
    assert [*find_unreachable_treasures(reachability).values()] == ([expected] if expected else [])


def test_crowthers_back_leads_out_of_a_room_whose_exit_returns_to_it():
    cave = load_classic("crowther")
    nugget_room = cave.items[NUGGET].location
    rules = tuple(rule for rule in cave.travel_rules if rule.room != nugget_room)
    loop = attrs.evolve(cave.travel_rules[0], room=nugget_room, destination=nugget_room)
    reachability = analyze_reachability(build_exit_table(attrs.evolve(cave, travel_rules=(*rules, loop))))
    assert find_unreachable_treasures(reachability) == {}


def test_a_passage_may_need_an_object_that_is_behind_it():
    cave = build_woods_cave([*CORRIDOR[:2], "2 105003 43", "2 593 43", *CORRIDOR[3:]], rod=4)
    assert list_codes(cave) == ["unreachable-passage"]


@pytest.mark.parametrize(("lever_room", "is_blocked"), [(1, False), (3, True)])
def test_a_lever_must_be_reachable_before_its_portcullis(load_with_rules, lever_room, is_blocked):
    cave = load_with_rules([LEVER_RULE], TABLET_CORRIDOR, pillow=(lever_room, FIXED), tablet=(2, 3), gold=4)
    assert list_codes(cave) == ["unreachable-state", "unreachable-treasure", "unreachable-rule"] * is_blocked


@pytest.mark.parametrize(
    ("rule", "travel", "location"),
    [
        ('verb = "wave"\nwhen = { room = 4 }\ngo_to = 1', ONE_WAY_CORRIDOR, 4),
        ("enter = 3\nmove = { gold = 4 }", CORRIDOR, 0),
        ('turns = 9\nmove = { gold = "player" }', CORRIDOR, 0),
    ],
)
def test_a_rule_can_make_a_treasure_reachable(load_with_rules, rule, travel, location):
    assert list_codes(load_with_rules([], travel, gold=location)) == ["unreachable-treasure"]
    assert list_codes(load_with_rules([rule], travel, gold=location)) == []


def test_a_room_that_only_rules_enter_and_leave_has_no_finding(cli, load_with_rules):
    rules = ['verb = "wave"\nwhen = { room = 3 }\ngo_to = 4', 'verb = "wave"\nwhen = { room = 4 }\ngo_to = 3']
    assert "room 4" not in cli("check", load_with_rules(rules, [*CORRIDOR[:4], "4 4 44"]).path).out


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (["state = { tablet = 2 }"], "nothing sets such a state"),
        (['carrying = "tablet"'], "carrying tablet"),
        (['room = 1, present = "tablet"'], "tablet is present"),
        (["", "room = 2"], "the rule on line 5 always runs instead"),
        (["room = 2", ""], None),
        (["chance = 50", ""], None),
    ],
)
def test_a_rule_that_cannot_run_is_reported_in_its_file(cli, load_with_rules, conditions, expected):
    cave = load_with_rules([f'verb = "wave"\nwhen = {{ {text} }}\nsay = "x"' for text in conditions], tablet=(2, 3))
    lines = [line for line in cli("check", cave.path).out.splitlines() if "[unreachable-rule]" in line]
    assert len(lines) == bool(expected)
    assert all(expected in line and f"cave.toml:{cave.rules[-1].line}: " in line for line in lines)


def test_a_lever_without_a_rule_seals_the_cave(cli):
    path = get_shared_path("cases/lever.dat")
    findings = {(entry["code"], entry["room"]) for entry in json.loads(cli("check", path, "--format", "json").out)}
    assert {("unreachable-state", 6), ("unreachable-treasure", 11), ("unreachable-treasure", 15)} <= findings
    assert cli("route", path, 1, 15).status == 1


@pytest.mark.parametrize("name", ["crowther", "woods350", "woods430"])
def test_the_classics_have_no_finding(name):
    assert list_codes(advent.load(get_shared_path(f"data/{name}.dat"))) == []


def test_an_undecoded_program_proves_nothing():
    assert analyze_reachability(build_exit_table(advent.load(get_shared_path("wild/smit0370-funadv.dat")))) is None


@pytest.mark.parametrize("edition", ["crowther", "woods350", "woods430", "its448", "lupi440"])
def test_recorded_games_stay_within_the_facts(edition, step=10):
    paths = sorted(get_shared_path(f"transcripts/{edition}").glob("*.txt"))[::step]
    paths = [path for path in paths if not path.name.startswith("wizard")]  # the 440's FLY reaches any room
    assert paths
    for path in paths:
        case = load_case(path, ReplayOptions(data_dirs=list_data_directories()))
        facts = analyze_reachability(build_exit_table(case.cave)).facts
        rooms, states, locations = set(), set(), set()
        for game, _ in play_turns(case):
            rooms.add(game.room)
            states.update(enumerate(game._state.item_states))
            locations.update(enumerate(game._state.item_locations))
        assert rooms & case.cave.rooms.keys() <= facts.rooms
        items = case.cave.items
        assert not [(n, state) for n, state in states if n in items and max(state, -1) not in facts.item_states[n]]
        assert not [n for n, room in locations if n in items and room == CARRIED and not facts.can_carry(n)]


@pytest.mark.parametrize(("name", "expected"), [("woods350", 350), ("woods430", 430)])
def test_the_report_itemizes_the_maximum_score(cli, name, expected):
    path = get_shared_path(f"data/{name}.dat")
    score = json.loads(cli("map", path, "--format", "json").out)["score"]
    assert score["maximum"] == sum(term["points"] for term in score["terms"]) == expected
    assert {"name": "surviving", "points": 30} in score["terms"]
    assert f"{expected}  in total" in cli("map", path, "--only", "score").out


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ('verb = "wave"\nwhen = { room = 2 }\ngo_to = 4', ["EAST", "WAVE"]),
        ('verb = "wave"\nwhen = { room = 2, chance = 50 }\ngo_to = 4', ["EAST", "EAST", "EAST"]),
        ('verb = "wave"\nwhen = { state = { tablet = 1 } }\ngo_to = 4', ["EAST", "EAST", "EAST"]),
        ('verb = "east"\nwhen = { room = 2 }\nsay = "No."', None),
        ('verb = "wave"\ngo_to = 4', ["WAVE"]),
        ("enter = 2\ngo_to = 4", ["EAST"]),
        ("enter = 3\nkill = true", None),
    ],
)
def test_a_route_follows_the_rules(cli, load_with_rules, rule, expected):
    cave = load_with_rules([rule], tablet=(2, 3))
    route = find_shortest_route(build_exit_table(cave), 1, 4)
    assert (route and [step.command for step in route]) == expected
    assert "does not reach" not in cli("route", cave.path, 1, 4).out
