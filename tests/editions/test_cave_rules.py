"""The [[rules]] of a cave's TOML file, from the reader to the reports."""

import json
from pathlib import Path

import pytest

import advent
from advent.analysis.diff.comparison import render_diff
from advent.analysis.edges import build_edges
from advent.analysis.exits import build_exit_table
from advent.analysis.xref import CrossReference
from advent.editions.registry import get_spec
from advent.maps.layout.model import build_layout
from advent.maps.renderers.csv import render_csv
from advent.maps.renderers.json import render_json
from advent.maps.renderers.text import render_text
from advent.model.vocabulary import WordKind
from advent.replay.tracing import Tracer
from tests.support import ROOT, get_shared_path

KEEP = (Path(__file__).parent / "keep.dat").read_text()
LANDMARKS = "[landmarks]\nbuilding = 2\nlast_outside = 6\nfirst_deep = 12\n"
LEVER = """verb = "pull"
object = "lever"
when = { room = 5, state = { portcullis = 0 } }
set_state = { lever = 1, portcullis = 1 }
points = 10
say = "It rises."
"""
TO_LEVER = "north", "west"


@pytest.fixture
def load_cave(tmp_path):
    def load(*rules, text=KEEP):
        (tmp_path / "keep.dat").write_text(text)
        (tmp_path / "keep.toml").write_text("".join(f"[[rules]]\n{rule}\n" for rule in rules) + LANDMARKS)
        return advent.load(tmp_path / "keep.dat")

    return load


def play_commands(cave, *commands, seed=1):
    """Restore from a save before each command, so that every test covers saves."""
    game = advent.Game(cave, seed)
    for command in "no", *commands:
        game = advent.Game.restore(cave, game.save())
        game.send(command)
    return game


@pytest.mark.parametrize("commands", [["pull lever"], ["lever pull"], ["pull", "lever"], ["lever", "pull"]])
def test_verb_and_object_match_in_any_order(load_cave, commands):
    game = play_commands(load_cave(LEVER), *TO_LEVER, *commands)
    assert game.output == "It rises."
    for command in "east", "north", "north":
        game.send(command)
    assert game.room == 7


def test_absent_object_matches_only_if_listed(load_cave):
    assert play_commands(load_cave(LEVER), "pull lever").output == "I see no LEVER here."
    cave = load_cave('verb = "pull"\nobject = "lever"\nwhen.absent = "lever"\nsay = "Too far."')
    assert play_commands(cave, "pull lever").output == play_commands(cave, "lever pull").output == "Too far."


@pytest.mark.parametrize("word_code", [1033, 1099])
@pytest.mark.parametrize("commands", [["say sesame"], ["sesame say"], ["say", "sesame"]])
def test_password_has_no_presence_condition(load_cave, commands, word_code):
    text = KEEP.replace("2001 TAKE", f"{word_code} SESAME\n2003 SAY\n2001 TAKE")
    cave = load_cave('verb = "say"\nobject = "sesame"\nwhen.room = 5\nsay = "It opens."', text=text)
    assert cave.rules[0].required_items == ()
    assert play_commands(cave, *TO_LEVER, *commands).output == "It opens."
    assert play_commands(cave, *commands).output != "It opens."


@pytest.mark.parametrize(("verb", "noun"), [("say", "lever"), ("say", "water"), ("say", "*"), ("pull", "sesame")])
def test_other_rules_keep_the_presence_condition(load_cave, verb, noun):
    text = KEEP.replace("2001 TAKE", "1021 WATER\n1033 SESAME\n2003 SAY\n2001 TAKE")
    cave = load_cave(f'verb = "{verb}"\nobject = "{noun}"\nsay = "It opens."', text=text)
    assert play_commands(cave, f"{verb} {noun.replace('*', 'sesame')}").output != "It opens."


def test_points_are_awarded_once_and_counted_in_maximum(load_cave):
    baseline = play_commands(load_cave())
    alternatives = [f'name = "a"\nverb = "{verb}"\npoints = 7' for verb in ("pull", "push")]
    game = play_commands(load_cave(*alternatives, 'verb = "dig"\npoints = -1'), "pull", "pull", "push", "dig")
    assert (game.score, game.max_score) == (baseline.score + 6, baseline.max_score + 7)
    assert len(game.list_recorded_rules()) == 3


def test_fallbacks_of_new_verbs(load_cave):
    assert play_commands(load_cave(), "pull").output == "It is stuck."
    assert play_commands(load_cave(), *TO_LEVER, "pull lever").output == "It is stuck."
    cave = load_cave(LEVER, *(f'verb = "{verb}"\nwhen.room = 2\nsay = "Yes."' for verb in ("push", "dig")))
    assert play_commands(cave, *TO_LEVER, "pull lever", "pull lever").output == "It is stuck."
    assert play_commands(cave, "push").output == "Nothing happens."
    assert play_commands(cave, "dig").output == "Done."
    assert play_commands(cave, "east", "dig").output == "Yes."


def test_rule_precedes_edition_and_default_item(load_cave):
    cave = load_cave('verb = "take"\nobject = "lamp"\nonce = true\nsay = "Hot."')
    assert play_commands(cave, "east", "take").output == "Hot."
    assert play_commands(cave, "east", "take lamp", "take").inventory == ["Oil lamp"]
    assert play_commands(load_cave('verb = "take"\nsay = "No."'), "east", "take").output == "No."


def test_motion_rules(load_cave):
    cave = load_cave(
        'verb = "north"\nwhen = { room = 1, not_carrying = "lamp" }\nsay = "Too dark."',
        'verb = "enter"\nobject = "lamp"\ngo_to = 4',
    )
    assert (play_commands(cave, "north").output, play_commands(cave, "north").room) == ("Too dark.", 1)
    assert play_commands(cave, "east", "take lamp", "west", "north").room == 3
    assert play_commands(cave, "east", "enter lamp").room == play_commands(cave, "east", "lamp", "enter").room == 4


def test_entry_rule_runs_on_each_arrival_only(load_cave):
    cave = load_cave('enter = 1\nsay = "Welcome."')
    for commands, expected in ([], True), (["look"], False), (["south"], False), (["east", "west"], True):
        assert play_commands(cave, *commands).output.endswith("Welcome.") == expected


def test_cycle_of_entry_rules_stops(load_cave):
    game = play_commands(load_cave('enter = 3\ngo_to = 4\nsay = "A"', 'enter = 4\ngo_to = 3\nsay = "B"'), "north")
    assert (game.room, game.output.split("\n\n")[1::2]) == (3, ["A", "B"])


def test_turn_rule_waits_for_conditions_and_runs_once(load_cave):
    cave = load_cave('turns = 2\nwhen.room = 2\nsay = "Bell."')
    for commands, expected in (["east"], False), (["look", "look", "east"], True), (["east", "look", "look"], False):
        assert play_commands(cave, *commands).output.endswith("Bell.") == expected


def test_move_into_forced_and_dark_rooms(load_cave):
    assert play_commands(load_cave('verb = "push"\ngo_to = 16', 'enter = 4\nsay = "Hay."'), "push").output.endswith(
        "Hay."
    )
    cave = load_cave('verb = "push"\ngo_to = 12', 'verb = "pull"\nwhen.light = false\ngo_to = 13')
    for seed in range(1, 20):
        game = play_commands(cave, "push", "pull", seed=seed)
        assert (game.room, game.over, game.output[:14]) == (13, False, "It is too dark")


def test_kill_and_end_game(load_cave):
    assert play_commands(load_cave("enter = 3\nkill = true"), "north").over
    game = play_commands(load_cave('verb = "push"\npoints = 30\nend_game = true'), "push")
    assert game.over and str(game.score) in game.output.split()


def test_moved_treasure_is_found_and_scores(load_cave):
    cave = load_cave('verb = "push"\nmove.crown = "player"\ndestroy = "portcullis"')
    game = play_commands(cave, "push", "east", "drop crown")
    assert game.score == play_commands(cave).score + 12
    assert "portcullis is down" not in play_commands(cave, "push", "north", "north").output


def test_chance_follows_seed(load_cave):
    cave = load_cave('verb = "push"\nwhen.chance = 30\nsay = "Yes."')
    outputs = [[*map(game.send, ["push"] * 400)] for game in (play_commands(cave), play_commands(cave))]
    assert outputs[0] == outputs[1] and 90 < outputs[0].count("Yes.") < 150


@pytest.mark.parametrize(
    ("rules", "expected_points"),
    [
        (['verb = "push"\npoints = 1', LEVER], 10),
        ([LEVER.replace("It rises", "Up it goes").replace("10", "15")], 15),
        ([LEVER.replace('"pull"', '"push"')], 10),
        (['verb = "pull"\nobject = "lever"\npoints = 1', f'name = "gate"\n{LEVER}'], 10),
        (['verb = "push"\npoints = 1'], 0),
        ([], 0),
    ],
)
def test_save_survives_edited_rules(load_cave, rules, expected_points):
    game = play_commands(load_cave(LEVER), *TO_LEVER, "pull lever")
    restored = advent.Game.restore(load_cave(*rules), game.save())
    assert restored.score == game.score - 10 + expected_points
    assert "TOML" in restored.notice


def test_save_with_pending_verb_survives_removal_of_its_rule(load_cave):
    game = play_commands(load_cave(LEVER.replace("pull", "push")), "push")
    assert json.loads(game.save())["variables"]["parser.verb"] == 33
    assert advent.Game.restore(load_cave(), game.save()).send("north").startswith("You are in the court")


def test_many_new_verbs_keep_edition(load_cave):
    text = KEEP.replace("2032 PULL\n", "2032 PULL\n2040 RING\n2041 PRAY\n2042 KNOCK\n")
    assert play_commands(load_cave('verb = "pray"\nsay = "Amen."', text=text), "pray").output == "Amen."


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("set_state", "set_stat", r"12: a rule has no key set_stat; the nearest is set_state"),
        ('"pull"', '"pul"', r"9: .* no verb pul; the nearest is pull"),
        ('"lever"', '"levr"', r"10: .* no object levr; the nearest is lever"),
        ("room = 5", "rom = 5", r"11: when has no key rom; the nearest is room"),
        ("room = 5", "room = 50", r"11: .* no room 50; the nearest is 16"),
        ("room = 5", "room = 16", r"11: room 16 is forced"),
        ("lever = 1", "lever = 2", r"12: lever has no message for state 2 .* choose from 0, 1"),
        ("points = 10", "room = 5", r"13: a rule has no key room; it belongs in when"),
        ("points = 10", "enter = 5", r"13: a rule needs one of verb, enter and turns"),
        ("points = 10", "points = true", r"13: points should be an integer"),
        ("points = 10", "message = 204", r"13: .* no message 204; the nearest is 203"),
    ],
)
def test_error_names_line_cause_and_remedy(load_cave, old, new, expected):
    with pytest.raises(advent.AdventError, match=rf"keep\.toml:{expected}"):
        load_cave(LEVER.rstrip(), LEVER.replace(old, new))


def test_other_editions_reject_rules(tmp_path):
    (tmp_path / "kite.sck").write_bytes((Path(__file__).parents[2] / "data/kite.sck").read_bytes())
    (tmp_path / "kite.toml").write_text(f"\n[[rules]]\n{LEVER}")
    with pytest.raises(advent.AdventError, match=r"kite\.toml:2: \[\[rules\]\] need the edition"):
        advent.load(tmp_path / "kite.sck")


def test_reports_include_rules(load_cave):
    cave = load_cave(LEVER, 'verb = "push"\nwhen.room = 4\ngo_to = 7')
    summary = CrossReference(cave).report_item("lever").summary
    assert [(reference.line, Path(reference.path).name) for reference in summary.needed_by] == [(1, "keep.toml")]
    assert any(reference.text.endswith("pull lever") for reference in summary.opens)
    assert get_spec(cave).describe_global_moves(cave) == []
    difference = render_diff(cave, load_cave(LEVER.replace("10", "15")))
    assert "score 15" in difference and "rule for push" in difference
    game = advent.Game(cave, 1, instrumentation=(tracer := Tracer()))
    for command in "no", *TO_LEVER, "pull lever", "pull lever":
        game.send(command)
    assert tracer.trace.cave_rules == [cave.rules[0]]


def test_maps_draw_rule_moves_and_omit_blocked_exits(load_cave):
    cave = load_cave(
        'verb = "push"\nobject = "lever"\ngo_to = 16',
        "enter = 9\ngo_to = 2",
        'verb = "east"\nwhen.room = 1\nsay = "Locked."',
    )
    table = build_exit_table(cave)
    edges = {
        (edge.source, edge.destination): edge.labels for edges in build_layout(table).edges.values() for edge in edges
    }
    assert (edges[5, 4], edges[9, 2], (1, 2) in edges) == (("PUSH LEVER",), ("ON ENTRY",), False)
    assert build_edges(table)[5, 16].labels == ("PUSH LEVER",)
    assert (1, 2) not in build_edges(table)


def test_tables_list_rule_moves_and_overridden_exits_by_room(load_cave):
    table = build_exit_table(
        load_cave(
            'verb = "push"\nobject = "lever"\ngo_to = 16',
            'verb = "east"\nwhen = { room = 1, not_carrying = "lamp" }\nsay = "Locked."',
            'verb = "pull"\ngo_to = 7',
        )
    )
    document = json.loads(render_json(table))
    outcomes = {
        (room["id"], word): [(o["kind"], o["to"], [test["holds"] for test in o["when"]]) for o in entry["outcomes"]]
        for room in document["rooms"]
        for entry in room["exits"]
        for word in entry["words"]
    }
    assert outcomes[5, "PUSH LEVER"] == [("room", 16, [True])]
    assert outcomes[1, "EAST"] == [("message", 0, [False]), ("room", 2, [True])]
    assert document["global_moves"] == ["pull -> room 7"]
    assert "5,PUSH LEVER,room,16,1,rule: push lever and" in render_csv(table, [5])
    assert "  PUSH LEVER\n" in render_text(table, [5])
    assert render_text(table).endswith("no one room\n  pull -> room 7\n")
    assert "E" not in build_edges(table)[1, 2].certain_labels


def test_a_negated_state_does_not_quote_its_text_as_required(load_cave):
    assert 'is not in state 0 (anything but "' in render_text(build_exit_table(load_cave(LEVER)))


def test_useful_commands_include_rules_that_succeed_by_chance(load_cave):
    cave = load_cave(LEVER.replace("room = 5,", "room = 5, chance = 1,"))
    assert "pull lever" in play_commands(cave, *TO_LEVER).useful_commands()
    assert "pull lever" not in play_commands(load_cave(LEVER), *TO_LEVER, "pull lever").useful_commands()


def test_the_closing_does_not_wait_for_a_destroyed_treasure(load_cave):
    treasure = next(item.number for item in load_cave().items.values() if item.is_treasure)
    word = load_cave().vocabulary.get_spellings(WordKind.OBJECT, treasure)[0].lower()
    cave = load_cave(f'verb = "push"\ndestroy = "{word}"', f'verb = "pull"\nmove.{word} = 1')
    start, destroyed, returned = (play_commands(cave, *c) for c in ([], ["push", "push"], ["push", "pull"]))
    expected_count = start._state.unseen_treasure_count - 1
    assert destroyed._state.unseen_treasure_count == returned._state.unseen_treasure_count == expected_count
    assert (destroyed.score, returned.score) == (start.score, start.score + 2)


def test_a_number_in_a_reply_is_never_truncated(load_cave, tmp_path):
    load_cave(LEVER.replace("10", "100"))
    with (tmp_path / "keep.toml").open("a") as file:
        file.write('[replies]\nscore_so_far = "%2 points"\n')
    game = play_commands(advent.load(tmp_path / "keep.dat"), *TO_LEVER, "pull lever", "score")
    assert game.score > 100 and game.output == f"{game.score} points"


def test_a_timed_rule_without_once_runs_once_in_every_turn(load_cave):
    cave = load_cave('turns = 2\nonce = false\nsay = "Drip."')
    commands = "look", "look", "look", "quit", "no", "look"
    counts = [play_commands(cave, *commands[:count]).output.count("Drip.") for count in range(1, 7)]
    assert counts == [0, 1, 1, 0, 1, 1]


def test_a_timed_rule_that_kills_does_not_run_again_on_reincarnation(load_cave):
    text = KEEP.replace("93 The grate", "81 Again?\n82 Very well.\n83 Again?\n84 No.\n93 The grate")
    game = play_commands(load_cave("turns = 1\nonce = false\nkill = true", text=text), "look", "yes")
    assert (game.asking, game.over, game.room) == (False, False, 2)


def test_a_rule_that_ends_the_game_adds_only_its_own_points(load_cave):
    cave = load_cave('verb = "push"\npoints = 5\nend_game = true')
    assert play_commands(cave, "push").score == play_commands(cave).score + 5


def test_the_abbey_is_won_with_exactly_its_maximum():
    game = advent.Game(advent.load(get_shared_path("cases/abbey/cave.dat")), 1)
    for command in get_shared_path("cases/abbey/win.in").read_text().splitlines():
        game.send(command)
    assert (game.over, game.score, game.max_score) == (True, 144, 144)


def test_new_verbs_need_no_rules_yet(cli):
    path = get_shared_path("cases/new-verbs-no-rules/cave.dat")
    assert cli("play", path, stdin="no\npray\n").status == 0
    assert "[unknown-verb]" in cli("check", path).out


def test_check_says_that_a_relative_cannot_be_played(cli):
    assert "cannot be played" in cli("check", get_shared_path("wild/smit0370-funadv.dat")).err
    assert cli("check", "saltmarrow").err == ""


@pytest.mark.parametrize(
    ("game", "config", "expected"),
    [
        ("woods350.dat", "[landmarks]\nchest = 9\nforest = [5]", [("unused-landmark", 3)]),
        ("woods430.dat", "[landmarks]\nforest = [5]\nhorde = 5", [("unused-landmark", 3)]),
        (
            "crowther.dat",
            '[landmarks]\nstart = 3\n[replies]\nsee_no = ""',
            [("unused-landmark", 2), ("ignored-config", 4)],
        ),
    ],
)
def test_check_names_a_setting_that_has_no_effect(cli, tmp_path, game, config, expected):
    path = get_shared_path(f"data/{game}").copy_into(tmp_path)
    path.with_suffix(".toml").write_text(config)
    findings = json.loads(cli("check", path, "--format", "json").out)
    assert [(finding["code"], finding["line"]) for finding in findings if finding["file"]] == expected


def test_check_names_a_landmark_of_an_absent_puzzle_and_the_settings_of_an_adams_game(cli, load_cave, tmp_path):
    path = Path(load_cave().path)
    path.with_suffix(".toml").write_text(f"{LANDMARKS}pearl = 3")
    assert "uses the landmark pearl" in cli("check", path).out
    (ROOT / "data/kite.sck").copy(tmp_path / "keep.sck")
    assert "[ignored-config]" in cli("check", tmp_path / "keep.sck").out


@pytest.mark.parametrize(
    ("commands", "action", "expected_count"),
    [
        (["take bottle"], 'destroy = "bottle"', 0),
        (["take bottle"], "move.bottle = 3", 0),
        (["take bottle"], "set_state.bottle = 1", 1),
        ([], 'move.bottle = "player"', 2),
    ],
)
def test_the_water_follows_the_bottle(tmp_path, commands, action, expected_count):
    path = (ROOT / "data/template/cave.dat").copy_into(tmp_path)
    config = (ROOT / "data/template/cave.toml").read_text()
    path.with_suffix(".toml").write_text(f'{config}\n[[rules]]\nverb = "rub"\n{action}')
    assert len(play_commands(advent.load(path), "east", *commands, "rub").inventory) == expected_count
