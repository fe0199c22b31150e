"""Room numbers that the travel encoding reserves for routines, messages and conditions."""

import pytest

from advent import AdventError
from advent.editions.detection import parse_cave
from advent.model.travel import ALWAYS, Chance, DestinationKind
from tests.builders import CORRIDOR, build_woods_text
from tests.support import get_shared_path


def add_rooms(text, rooms):
    return text.replace("-1\n", "".join(f"{room}\troom\n" for room in rooms) + "-1\n", 1)


def parse_added_rules(rooms, travel, **locations):
    cave = parse_cave(add_rooms(build_woods_text([*CORRIDOR, *travel], **locations), rooms))
    return [(rule.condition, rule.destination_kind, rule.destination) for rule in cave.travel_rules[len(CORRIDOR) :]]


@pytest.mark.parametrize("last_room", [301, 600, 1001, 3250, 5100, 10100])
def test_a_table_of_plain_room_numbers_is_read_at_any_size(last_room):
    rooms = range(5, last_room + 1)
    rules = parse_added_rules(rooms, [f"{room - 1} {room} 43" for room in rooms])
    assert rules == [(ALWAYS, DestinationKind.ROOM, room) for room in rooms]


def test_a_high_room_hides_only_its_own_number():
    assert parse_added_rules([400, 950], ["4 50400 45", "4 950 45", "4 303 46", "4 556 29"], troll=4) == [
        (Chance(50), DestinationKind.ROOM, 400),
        (ALWAYS, DestinationKind.ROOM, 950),
        (ALWAYS, DestinationKind.SPECIAL, 303),
        (ALWAYS, DestinationKind.MESSAGE, 56),
    ]


@pytest.mark.parametrize(
    ("room", "meaning"), [(303, "routine 303"), (556, "message 56"), (1002, "condition 1 with destination 2")]
)
def test_a_destination_with_two_meanings_is_refused(room, meaning):
    with pytest.raises(AdventError, match=rf"<text>:18: destination {room} is ambiguous: .* and {meaning}; renumber"):
        parse_added_rules([room], [f"4 {room} 45", "4 50001 46", "4 501 46"], troll=4)


def test_a_room_with_the_number_of_crowthers_routine_is_refused():
    text = add_rooms(get_shared_path("data/crowther.dat").read_text(), [307])
    with pytest.raises(AdventError, match="both room 307 and routine 307"):
        parse_cave(text)
