from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advent.analysis.exits import ConditionResult, build_exit_table
from advent.analysis.graph import build_move_graph
from advent.editions import detection
from advent.errors import AdventError
from advent.model.travel import Carrying
from tests.builders import build_crowther_text, build_woods_cave, build_woods_text


def list_moves(*travel):
    descriptions = "".join(f"{room}\troom {room}\n" for room in range(4, 130))  # a forced room needs one
    cave = detection.parse_cave(build_woods_text(travel).replace("4\troom 4\n", descriptions))
    moves = build_move_graph(build_exit_table(cave))[1]
    return {(move.destination, move.probability, move.conditions) for move in moves}


def make_carrying(item, is_satisfied):
    return ConditionResult(Carrying(item), is_satisfied)


def test_every_branch_of_a_long_forced_chain_arrives():
    rows = [row for room in range(5, 105) for row in (f"{room} {50001 + room} 1", f"{room} {room + 2} 1")]
    assert list_moves("1 5 45", *rows, "105 2 1", "106 2 1") == {(2, 1, ())}


def test_a_forced_cycle_has_exact_probabilities():
    moves = list_moves("1 5 45", "5 50002 1", "5 6 1", "6 50003 1", "6 5 1")
    assert moves == {(2, Fraction(2, 3), ()), (3, Fraction(1, 3), ())}


def test_a_forced_room_tries_again_after_a_message():
    assert list_moves("1 5 45", "5 10002 1", "5 556 1") == {(2, 1, ())}


def test_a_cycle_that_never_ends_has_no_move():
    assert list_moves("1 5 45", "5 101006 1", "5 2 1", "6 5 1") == {(2, 1, (make_carrying(1, False),))}


def test_conditions_that_do_not_affect_the_destination_are_omitted():
    rows = []
    for item, room in enumerate(range(5, 125, 2), 1):
        rows += [f"{room} {(100 + item) * 1000 + room + 1} 1", f"{room} {room + 2} 1", f"{room + 1} {room + 2} 1"]
    assert list_moves("1 5 45", *rows, "125 2 1") == {(2, 1, ())}


def test_presence_is_tested_separately_in_each_room():
    moves = list_moves("1 201005 45", "1 556 45", "5 201002 1", "5 3 1")
    assert {destination for destination, _, _ in moves} == {2, 3}


def test_crowther_follows_each_motion_of_a_row_through_a_forced_room():
    cave = detection.parse_cave(build_crowther_text(["1 16 45 46", "16 2 45", "16 3 46", "2 1 45", "3 1 45"]))
    moves = build_move_graph(build_exit_table(cave))[1]
    assert {(move.labels, move.destination) for move in moves} == {(("N",), 2), (("S",), 3)}


def test_a_long_chain_of_conditions_keeps_its_fallback():
    rows = [f"1 {(hundreds + item) * 1000 + 2} 45" for hundreds in (100, 200) for item in range(1, 80)]
    [room_exit] = build_exit_table(build_woods_cave([*rows, "1 3 45"])).exits[1]
    assert (room_exit.is_exhaustive, room_exit.outcomes[-1].destination) == (True, 3)


def test_a_table_beyond_the_limit_is_refused():
    rows = [f"1 {(300 + item) * 1000 + 2} 45" for item in range(1, 90)] + [
        f"1 {50002 + index % 2} 45" for index in range(20_000)
    ]
    with pytest.raises(AdventError, match=r"room 1: .* exceeds the limit of [\d,]+ steps"):
        list_moves(*rows)


FORCED_ROOMS = (5, 6, 7)
destinations = st.sampled_from((2, 3, *FORCED_ROOMS))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.tuples(*[st.tuples(st.sampled_from((25, 50, 101, 102)), destinations, destinations)] * len(FORCED_ROOMS)))
def test_probabilities_match_iteration_in_every_state(branches):
    rooms = dict(zip(FORCED_ROOMS, branches, strict=True))
    rows = [
        row
        for room, (condition, first, second) in rooms.items()
        for row in (f"{room} {condition * 1000 + first} 1", f"{room} {second} 1")
    ]
    moves = list_moves("1 5 45", *rows)
    for state in product((False, True), repeat=2):
        masses = {2: 0, 3: 0, 5: 1, 6: 0, 7: 0}
        for room, (condition, first, second) in list(rooms.items()) * 1500:
            chance = state[condition - 101] if condition > 100 else condition / 100
            mass, masses[room] = masses[room], 0
            masses[first] += mass * chance
            masses[second] += mass * (1 - chance)
        results = set(map(make_carrying, (1, 2), state, strict=True))
        for end in 2, 3:
            actual = [
                probability for room, probability, conditions in moves if room == end and results >= {*conditions}
            ]
            # Each move states a lower bound. It is exact if no other move to the same room applies.
            assert max(actual, default=0) <= masses[end] + 1e-6 <= sum(actual) + 2e-6
