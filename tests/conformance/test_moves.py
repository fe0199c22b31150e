import pytest

from advent.conformance.moves import MoveTable
from advent.conformance.routing import Router
from advent.editions.registry import get_rules, get_search_model
from advent.search.history import play_opening
from tests.conformance.support import load_edited_cave
from tests.support import load_classic

DEBRIS_ROOM, AWKWARD_CANYON, BIRD_CHAMBER = 11, 12, 13


def play_commands(cave, *commands):
    rules = get_rules(cave)
    return play_opening(rules, seed=1).play_commands(rules, commands).state


def create_router(cave):
    return Router(get_search_model(get_rules(cave)), MoveTable(cave))


def test_a_move_continues_through_any_number_of_forced_rooms(tmp_path):
    forced_rooms = [16, 20, 21, 22, 26, 32, 40, 59, 79]
    cave = load_classic("woods350")
    lines = cave.text.split("\n")
    for room, destination in zip([1, *forced_rooms], [*forced_rooms, 7], strict=True):
        line = next(rule.line for rule in cave.travel_rules if rule.room == room)
        lines[line - 1] = f"{room}\t{destination}\t{44 if room == 1 else 1}"
    cave = load_edited_cave(tmp_path, cave.text, "\n".join(lines))
    move = MoveTable(cave).find_move(play_commands(cave), "west")
    assert play_commands(cave, "west").room == 7
    assert (move.outcomes, move.is_risky) == ({7: 1}, False)


@pytest.mark.parametrize(
    ("commands", "expected_outcomes"),
    [(["in", "out", "s", "s", "s"], {8: 1}), (["in", "take keys", "out", "s", "s", "s", "open grate"], {9: 1})],
    ids=["locked", "open"],
)
def test_a_move_depends_on_the_item_conditions(commands, expected_outcomes):
    cave = load_classic("woods350")
    assert MoveTable(cave).find_move(play_commands(cave, *commands), "down").outcomes == expected_outcomes


def test_a_random_move_has_the_probabilities_of_its_rows():
    cave = load_classic("woods350")
    assert MoveTable(cave).find_move(play_commands(cave, "n"), "fores").outcomes == {5: 0.5, 6: 0.5}


def test_a_lamp_on_the_floor_lights_its_room_and_no_other():
    cave = load_classic("woods350")
    router = create_router(cave)
    commands = ["in", "take lamp", "on", "xyzzy"]
    carried = play_commands(cave, *commands)
    dropped = play_commands(cave, *commands, "drop lamp")
    extinguished = play_commands(cave, *commands, "drop lamp", "off")
    rooms = {DEBRIS_ROOM, AWKWARD_CANYON, BIRD_CHAMBER}

    assert router.find_dark_rooms(carried) == set()
    assert router.find_dark_rooms(dropped) & rooms == {AWKWARD_CANYON, BIRD_CHAMBER}
    assert router.find_dark_rooms(extinguished) >= rooms
    assert router.find_routes(carried).keys() >= rooms
    assert router.find_routes(dropped).keys() & rooms == {DEBRIS_ROOM, AWKWARD_CANYON}
    assert router.find_routes(extinguished).keys() & rooms == {DEBRIS_ROOM}
