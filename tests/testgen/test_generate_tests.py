"""advent generate-tests, on small games."""

import re
import shutil

import pytest

import advent
from advent.catalog import DATA_DIRECTORY
from advent.replay.coverage import collect_covered
from advent.replay.runner import ReplayOptions, load_case
from advent.testgen import generator
from advent.testgen.generator import SuiteGenerator
from advent.testgen.rendering import render_suite
from advent.testgen.selection import select_tours
from advent.testgen.tours import Tour


@pytest.fixture
def run_command(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return cli


@pytest.fixture
def without_solver(monkeypatch):
    monkeypatch.setattr(SuiteGenerator, "_run_solver", lambda self: None)


def read_files(directory):
    return {path.name: path.read_text() for path in directory.iterdir()}


def list_counts(report):
    return re.findall(r"^  ([^:\n]+): (\d+) of (\d+)", report, re.MULTILINE)


def test_a_moved_suite_passes_with_the_reported_coverage(run_command, tmp_path):
    (tmp_path / "project").mkdir()
    shutil.copy(DATA_DIRECTORY / "kite.sck", tmp_path / "project")
    status, report, _ = run_command("generate-tests", tmp_path / "project/kite.sck", "-o", "project/tests/suite")
    (tmp_path / "project").rename("moved")
    replay_status, coverage, _ = run_command("replay", "moved/tests/suite", "--coverage")
    assert (status, replay_status) == (0, 0)
    assert list_counts(report) == list_counts(coverage)
    assert [covered == total for _, covered, total in list_counts(report)] == [True] * 4
    assert "I have won!" in (tmp_path / "moved/tests/suite/win.txt").read_text()


def test_only_proved_targets_are_called_unreachable(run_command, tmp_path, without_solver, monkeypatch):
    monkeypatch.setattr(generator, "MAX_STALLED_ROUND_COUNT", 0)
    shutil.copytree(DATA_DIRECTORY / "template", "cave")
    path = tmp_path / "cave/cave.dat"
    path.write_text(path.read_text().replace("\n-1\n", "\n7\tYou are in a sealed vault.\n-1\n", 1))
    _, report, _ = run_command("generate-tests", path, "-o", "suite")
    proved, unproved = report.partition("Unreachable in any game:\n")[2].split("Not reached, but possibly reachable:")
    assert re.findall(r"room (\d+)", proved) == ["7"]
    assert "  room 2 " in unproved


def test_the_search_and_replay_record_the_same_targets(tmp_path, monkeypatch):
    monkeypatch.setattr(generator, "BRANCH_COUNT", 2)
    cave = advent.load(DATA_DIRECTORY / "template/cave.dat")
    (search := SuiteGenerator(cave, 600))._run_round(100)
    tours = search.select_suite()
    for tour, (name, text) in zip(tours, render_suite(cave, tours, False, cave.path, ()).items(), strict=True):
        (tmp_path / name).write_text(text)
        assert collect_covered(load_case(tmp_path / name, ReplayOptions())) == tour.first_turns.keys()
    assert {kind for tour in tours for kind, _ in tour.first_turns} == {"room", "row", "text"}


def test_a_second_run_replaces_only_its_own_unedited_files(run_command, tmp_path, without_solver):
    arguments, directory = ("generate-tests", "kite", "-o", "suite"), tmp_path / "suite"
    run_command(*arguments)
    original = read_files(directory)
    name, text = next(iter(original.items()))
    (directory / "stale.txt").write_text(text)
    assert "Deleted 1 transcript " in run_command(*arguments)[1]
    assert read_files(directory) == original

    (directory / name).write_text(edited_text := text + "> look\n")
    status, _, error = run_command(*arguments)
    assert (status, "--force" in error, (directory / name).read_text()) == (2, True, edited_text)
    assert (run_command(*arguments, "--force")[0], read_files(directory)) == (0, original)

    (directory / name).write_text("my own notes\n")
    run_command(*arguments, "--force")
    assert sorted(read_files(directory).values()) == sorted([*original.values(), "my own notes\n"])


def test_an_interrupt_writes_the_best_suite_but_keeps_a_previous_one(run_command, tmp_path, monkeypatch):
    commands = ["west"]

    def interrupt_search(self):
        self.set_backbone(tuple(commands), False)
        raise KeyboardInterrupt

    monkeypatch.setattr(SuiteGenerator, "run_search", interrupt_search)
    assert run_command("generate-tests", "kite", "-o", "suite")[0] == 130
    original = read_files(tmp_path / "suite")
    assert ["> west" in text for text in original.values()] == [True]
    commands.clear()
    assert run_command("generate-tests", "kite", "-o", "suite")[0] == 130
    assert read_files(tmp_path / "suite") == original
    assert run_command("replay", "suite")[0] == 0


@pytest.mark.parametrize(
    ("options", "expected"),
    [(["-o", "file/suite"], "not a directory"), (["-o", "suite", "--time-limit", "nan"], "time limit")],
)
def test_bad_options_are_refused(run_command, tmp_path, options, expected):
    (tmp_path / "file").touch()
    status, _, error = run_command("generate-tests", "kite", *options)
    assert (status, expected in error, (tmp_path / "suite").exists()) == (2, True, False)


def test_selection_truncates_tours_and_respects_the_turn_budget():
    first, second, third = targets = [("room", number) for number in (1, 2, 3)]
    required = Tour(("a",) * 5, {first: 5})
    candidates = [Tour(("b",) * 9, {second: 2, first: 9}), Tour(("c",) * 50, {third: 50}), Tour(("d",), {first: 1})]
    for max_turn_count, expected in (57, [5, 2, 50]), (56, [5, 2]):
        tours = select_tours([required], candidates, set(targets), max_turn_count)
        assert [len(tour.commands) for tour in tours] == expected
