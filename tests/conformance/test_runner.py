import json
import shlex
import sys
from functools import partial
from itertools import islice

import pytest

import advent
from advent.cli import main
from advent.conformance.findings import Code
from advent.conformance.report import format_findings, format_json, format_summary
from advent.conformance.runner import ConformanceRun
from advent.replay.process import InteractiveProcess
from tests.conformance.support import create_run, load_edited_cave, play_turns
from tests.support import get_data_path, load_classic


def play_until_finding(run, max_turn_count=8000):
    for _ in islice(run.play_games(), max_turn_count):
        if run.findings.list_findings():
            break
    while run.findings.has_queued_difference:
        run.findings.reproduce_next()
    return run.findings.list_findings()


@pytest.mark.parametrize("edition", ["woods350", "its448", "lupi440", "crowther"])
def test_the_original_gives_no_finding(edition):
    run, _ = create_run(edition)
    assert play_until_finding(run, 1500) == []
    assert sum(kind == "room" for kind, _ in run.covered) > 15
    assert "findings: none" in format_summary(run)
    assert ("odds: not tested" in format_summary(run)) == (edition == "lupi440") == (not run.odds.samples)


def test_a_draw_that_a_fixed_seed_repeats_is_one_sample(monkeypatch):
    run, _ = create_run(seed_step=0)
    monkeypatch.setattr(run.selector, "iterate_commands", lambda: iter(["no", "fores", "fores", "west"]))
    assert play_until_finding(run, 400) == []
    assert [sample.total() for sample in run.odds.samples.values()] == [1]


def test_a_script_declines_to_restore_a_game_and_then_asks_for_instructions(tmp_path):
    port_cave = load_edited_cave(tmp_path, "\n  4     1  4 12 45", "\n  4     2  4 12 45", "lupi440")
    run, _ = create_run("lupi440", port_cave)
    (finding,) = play_until_finding(run)
    assert (finding.code, finding.room, finding.is_reproduced) == (Code.TRAVEL, 4, True)
    assert (finding.commands[:2], len(finding.commands)) == (["no", "yes"], 4)


@pytest.mark.parametrize(
    ("old", "new", "room"),
    [
        ("\n4\t7\t5\t46\t30\n", "\n4\t7\t5\t46\n", 4),
        ("\n15\t34\t55\n", "\n15\t84\t55\n", 15),
        ("\n12\t303008\t63\n", "\n12\t105008\t63\n", 12),
    ],
    ids=["word", "destination", "condition"],
)
def test_an_edited_row_is_found_with_a_script_that_shows_it(tmp_path, old, new, room):
    port_cave = load_edited_cave(tmp_path, old, new)
    run, _ = create_run(port_cave=port_cave)
    (finding,) = play_until_finding(run)
    (entry,) = json.loads(format_json(run.cave, [finding]))
    assert (entry["code"], entry["room"], entry["source"], entry["is_reproduced"]) == (
        "travel",
        room,
        old.strip(),
        True,
    )
    assert len(entry["commands"]) < 40
    original, port = advent.Game(run.cave, 1), advent.Game(port_cave, 1)
    for command in entry["commands"]:
        original.send(command)
        port.send(command)
    assert original.room != port.room


def test_odds_are_tested_between_rooms_that_look_alike(tmp_path):
    run, _ = create_run(port_cave=load_edited_cave(tmp_path, "\n5\t50005\t", "\n5\t95005\t"))
    (finding,) = play_until_finding(run)
    assert (finding.code, finding.room, finding.expected) == (Code.ODDS, 5, "stays 50%, to room 6 50%")


def test_a_wrong_destination_in_a_maze_is_traced_to_its_row(tmp_path):
    port_cave = load_edited_cave(tmp_path, "\n43\t44\t46\n", "\n43\t45\t46\n")
    run, _ = create_run(port_cave=port_cave)
    (finding,) = play_until_finding(run, 20_000)
    assert (finding.code, finding.room, finding.is_reproduced) == (Code.TRAVEL, 43, True)
    assert {"take keys", "drop keys"} <= set(finding.commands)


def test_a_change_of_case_is_one_finding():
    run, _ = create_run(transform=str.lower)
    play_turns(run, 300)
    (finding,) = run.findings.list_findings()
    assert (finding.code, finding.count > 200) == (Code.WORDING, True)
    assert format_findings(run.cave, [finding]).startswith("wording: ")


def test_a_crash_is_a_finding():
    port = "import advent, sys; print(advent.Game(advent.load(sys.argv[1])).output); input(); sys.exit('out of cheese')"
    command = shlex.join([sys.executable, "-c", port, str(get_data_path("woods350"))])
    with ConformanceRun(load_classic("woods350"), partial(InteractiveProcess, command)) as run:
        play_turns(run, 1)
    (finding,) = run.findings.list_findings()
    assert (finding.code, finding.actual) == (Code.FAILURE, "(exited with status 1: out of cheese)")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--against", "cat", "--time-limit", "0"], "--time-limit must be"),
        (["--against", "true"], "exited with status 0 at once"),
        (["--against", "sh -c 'echo Zork; cat'"], "does not open as"),
    ],
)
def test_bad_input_is_refused(capsys, arguments, expected):
    assert main(["conform", str(get_data_path("woods350")), *arguments]) == 2
    assert expected in capsys.readouterr().err


def test_a_row_with_a_finding_is_covered(tmp_path):
    run, _ = create_run(port_cave=load_edited_cave(tmp_path, "\n4\t7\t5\t46\t30\n", "\n4\t2\t5\t46\t30\n"))
    (finding,) = play_until_finding(run)
    assert ("row", finding.line) not in run.covered
    assert f"travel rows: {sum(kind == 'row' for kind, _ in run.covered) + 1} of" in format_summary(run)
