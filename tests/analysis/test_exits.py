import json
import random
from collections import Counter
from fractions import Fraction

import pytest

import advent
from advent import Game
from advent.analysis.exits import build_exit_table
from advent.editions.woods.state import WoodsState
from advent.model.travel import DestinationKind
from advent.replay.tracing import Tracer
from tests.builders import build_woods_cave, build_woods_text
from tests.support import CLASSICS, load_classic


def find_exit(word, exits):
    return next(room_exit for room_exit in exits if word in room_exit.words)


def list_outcomes(room_exit):
    return [(outcome.destination_kind, outcome.destination, outcome.probability) for outcome in room_exit.outcomes]


def move_player(state, room):
    if isinstance(state, WoodsState):
        state.move_player(room)
    else:
        state.room = room


def test_a_failed_row_falls_through_whatever_its_words():
    exits = build_exit_table(build_woods_cave(["1 60556 45", "1 75002 45", "1 3 43"])).exits[1]
    expected = [
        (DestinationKind.MESSAGE, 56, Fraction(3, 5)),
        (DestinationKind.ROOM, 2, Fraction(3, 10)),
        (DestinationKind.ROOM, 3, Fraction(1, 10)),
    ]
    assert list_outcomes(find_exit("NORTH", exits)) == expected
    assert list_outcomes(find_exit("EAST", exits)) == [(DestinationKind.ROOM, 3, 1)]


def test_a_repeated_row_gets_no_second_draw():
    exits = build_exit_table(build_woods_cave(["1 50002 45", "1 50002 43", "1 3 46"])).exits[1]
    assert list_outcomes(find_exit("NORTH", exits)) == [
        (DestinationKind.ROOM, 2, Fraction(1, 2)),
        (DestinationKind.ROOM, 3, Fraction(1, 2)),
    ]


def test_json_gives_conditions_and_the_probabilities_under_them(cli):
    [room] = json.loads(cli("map", "woods350", "--format", "json", "--room", "19").out)["rooms"]
    outcomes = next(room_exit["outcomes"] for room_exit in room["exits"] if "SW" in room_exit["words"])
    conditions = [[(fact["object"], fact["test"], fact["holds"]) for fact in outcome["when"]] for outcome in outcomes]
    assert [(outcome["kind"], outcome["to"], outcome["probability"]) for outcome in outcomes] == [
        ("room", 74, 0.35),
        ("room", 32, 0.65),
        ("room", 74, 0.65),
    ]
    assert conditions == [[], [(11, "present", True)], [(11, "present", False)]]


def test_the_text_report_gives_probabilities_beside_their_rows(cli):
    report = cli("map", "woods350", "--room", "41", "--hex").out
    assert report.startswith("Room 41: Bedquilt")
    assert "30% room 48 (Large Low Room)  [line 583: 65 75072 45]" in report


def test_the_listings_give_words_in_octal_and_objects_with_their_locations(cli):
    assert f"XYZZY ({advent.a5.pack('XYZZY'):012o})" in cli("map", "woods350", "--only", "words").out
    assert "Object 2: brass lantern  [room 3 (Building)]" in cli("map", "woods350", "--only", "objects").out


def test_an_unknown_routine_is_reported_as_unknown(cli, tmp_path):
    (tmp_path / "cave.dat").write_text(build_woods_text(["1 399 45"]))
    assert "routine 399 (its code is not in the file)" in cli("map", tmp_path / "cave.dat").out


@pytest.mark.parametrize("edition", CLASSICS)
def test_the_stated_probabilities_are_those_of_seeded_play(edition):
    cave, tracer, rng, trial_count = load_classic(edition), Tracer(), random.Random(1), 400
    start = Game(cave, 1, instrumentation=tracer)
    start.send("no")
    random_exits = [
        (room, room_exit)
        for room, exits in build_exit_table(cave).exits.items()
        for room_exit in exits
        if room_exit.words
        and len(room_exit.outcomes) > 1
        and not any(outcome.conditions for outcome in room_exit.outcomes)
    ]
    assert len(random_exits) >= 5
    for room, room_exit in random_exits:
        observed = Counter()
        for _ in range(trial_count):
            game = start.copy()
            state = game._state
            state.rng.state = rng.choice(state.rng.get_valid_states())
            move_player(state, room)
            tracer.trace.rows.clear()
            game.send(room_exit.words[0])
            observed[next((row.destination_kind, row.destination) for row, taken in tracer.trace.rows if taken)] += (
                1 / trial_count
            )
        expected = {
            (outcome.destination_kind, outcome.destination): float(outcome.probability)
            for outcome in room_exit.outcomes
        }
        assert dict.fromkeys(expected, 0) | observed == pytest.approx(expected, abs=0.09), (room, room_exit.words)
