import json
import shlex
import sys
from contextlib import closing
from itertools import count, islice

import pytest

import advent
from advent.cli import main
from advent.conformance import runner
from advent.conformance.findings import Code
from advent.conformance.report import format_findings, format_json, format_summary
from advent.replay.process import InteractiveProcess
from tests.support import get_data_path


def create_run(monkeypatch, tmp_path, old="", new="", transform=str, edition="woods350", seed_step=2):
    """Return a run against an in-process game whose data file has `new` for `old`. No itinerary is planned."""
    text = get_data_path(edition).read_text()
    assert old in text
    (path := tmp_path / "port.dat").write_text(text.replace(old, new, 1))
    port_cave, seeds = advent.load(path), count(1, seed_step)

    class FakeProcess:
        arguments = timeout = io_mode = exit_status = None
        stderr_tail = ""

        def __init__(self, *arguments):
            pass

        def __enter__(self):
            return self

        def __exit__(self, *exception_info):
            pass

        def start(self):
            self.game, self.has_exited = advent.Game(port_cave, next(seeds)), False
            return transform(self.game.output)

        def send_line(self, line):
            reply = self.game.send(line)
            self.has_exited = self.game.over
            return transform(reply)

    monkeypatch.setattr(runner, "InteractiveProcess", FakeProcess)
    monkeypatch.setattr(runner.ConformanceRun, "can_plan", lambda self: False)
    return runner.ConformanceRun(advent.load(get_data_path(edition)), FakeProcess(), seed=1), port_cave


def play_until_finding(run, max_turn_count=8000):
    for _ in islice(run.play_games(3600), max_turn_count):
        if run.findings.list_findings():
            break
    while run.findings.reproduce_next(has_spare_time=True):
        pass
    return run.findings.list_findings()


@pytest.mark.parametrize("edition", ["woods350", "its448", "lupi440"])
def test_the_original_gives_no_finding(monkeypatch, tmp_path, edition):
    run, _ = create_run(monkeypatch, tmp_path, edition=edition)
    assert play_until_finding(run, 1500) == []
    assert sum(kind == "room" for kind, _ in run.covered) > 15
    assert "findings: none" in format_summary(run)
    assert ("odds: not tested" in format_summary(run)) == (edition == "lupi440") == (not run.odds.samples)


def test_a_draw_that_a_fixed_seed_repeats_is_one_sample(monkeypatch, tmp_path):
    run, _ = create_run(monkeypatch, tmp_path, seed_step=0)
    monkeypatch.setattr(run.steering, "iterate_commands", lambda: iter(["no", "fores", "fores", "west"]))
    assert play_until_finding(run, 400) == []
    assert [sample.total() for sample in run.odds.samples.values()] == [1]


def test_a_script_declines_to_restore_a_game_and_then_asks_for_instructions(monkeypatch, tmp_path):
    run, _ = create_run(monkeypatch, tmp_path, "\n  4     1  4 12 45", "\n  4     2  4 12 45", edition="lupi440")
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
def test_an_edited_row_is_found_with_a_script_that_shows_it(monkeypatch, tmp_path, old, new, room):
    run, port_cave = create_run(monkeypatch, tmp_path, old, new)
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


def test_odds_are_tested_between_rooms_that_look_alike(monkeypatch, tmp_path):
    run, _ = create_run(monkeypatch, tmp_path, "\n5\t50005\t", "\n5\t95005\t")
    (finding,) = play_until_finding(run)
    assert (finding.code, finding.room, finding.expected) == (Code.ODDS, 5, "stays 50%, to room 6 50%")


def test_a_change_of_case_is_one_finding(monkeypatch, tmp_path):
    run, _ = create_run(monkeypatch, tmp_path, transform=str.lower)
    for _ in islice(run.play_games(3600), 300):
        pass
    (finding,) = run.findings.list_findings()
    assert (finding.code, finding.count > 200) == (Code.WORDING, True)
    assert format_findings(run.cave, [finding]).startswith("wording: ")


def test_a_crash_is_a_finding():
    port = "import advent, sys; print(advent.Game(advent.load(sys.argv[1])).output); input(); sys.exit('out of cheese')"
    command = shlex.join([sys.executable, "-c", port, str(get_data_path("woods350"))])
    run = runner.ConformanceRun(advent.load(get_data_path("woods350")), InteractiveProcess(command))
    with closing(run.play_games(3600)) as turns:
        next(turns)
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
