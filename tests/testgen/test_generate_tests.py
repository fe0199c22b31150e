"""advent generate-tests, on small games."""

import os
import re
import shutil
import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import pytest

from advent.catalog import DATA_DIRECTORY
from advent.cli.commands import generate_tests
from advent.testgen import generator
from advent.testgen.generator import SuiteGenerator, WorkLimits

TEMPLATE_PATH = DATA_DIRECTORY / "template/cave.dat"


@pytest.fixture
def run_command(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return cli


@pytest.fixture
def without_solver(monkeypatch):
    monkeypatch.setattr(SuiteGenerator, "_run_solver", lambda self: ())


def read_files(directory):
    return {path.name: path.read_text() for path in directory.iterdir()}


def list_counts(report):
    return re.findall(r"^  ([^:\n]+): (\d+) of (\d+)", report, re.MULTILINE)


def test_a_moved_suite_passes_with_the_reported_coverage(run_command, tmp_path):
    (tmp_path / "project").mkdir()
    shutil.copy(DATA_DIRECTORY / "kite.sck", tmp_path / "project")
    status, report, notices = run_command("generate-tests", tmp_path / "project/kite.sck", "-o", "project/tests/suite")
    (tmp_path / "project").rename("moved")
    replay_status, coverage, _ = run_command("replay", "moved/tests/suite", "--coverage")
    assert (status, replay_status) == (0, 0)
    assert "time limit" not in notices
    assert list_counts(report) == list_counts(coverage)
    assert [covered == total for _, covered, total in list_counts(report)] == [True] * 4
    assert "I have won!" in (tmp_path / "moved/tests/suite/win.txt").read_text()


def test_only_proved_targets_are_called_unreachable(run_command, tmp_path, without_solver, monkeypatch):
    monkeypatch.setattr(generate_tests, "compute_work_limits", lambda *_: WorkLimits(0, 0, 0))
    shutil.copytree(DATA_DIRECTORY / "template", "cave")
    path = tmp_path / "cave/cave.dat"
    path.write_text(path.read_text().replace("\n-1\n", "\n7\tYou are in a sealed vault.\n-1\n", 1))
    _, report, _ = run_command("generate-tests", path, "-o", "suite")
    proved, unproved = report.partition("Unreachable in any game:\n")[2].split("Not reached, but possibly reachable:")
    assert re.findall(r"room (\d+)", proved) == ["7"]
    assert "  the message at line " in unproved


def test_the_suite_does_not_depend_on_the_hash_seed_or_the_clock(tmp_path):
    suites = []
    for hash_seed, time_limit in ("1", "110"), ("2", "100"):
        output_directory = tmp_path / hash_seed
        arguments = ["generate-tests", TEMPLATE_PATH, "-o", output_directory, "--time-limit", time_limit]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, "-m", "advent", *arguments], env=environment, check=True, capture_output=True)
        suites.append(read_files(output_directory))
    assert suites[0] == suites[1]
    assert "win.txt" in suites[0]
    assert len(suites[0]) > 2


def test_a_run_that_is_cut_short_says_so_and_writes_its_best_suite(run_command, monkeypatch):
    monkeypatch.setattr(generator, "time", SimpleNamespace(monotonic=count().__next__))  # a second for each unit
    status, report, notices = run_command("generate-tests", "saltmarrow", "-o", "suite", "--time-limit", "30")
    assert status == 0
    assert "The time limit cut the search short" in notices
    _, covered_count, room_count = list_counts(report)[0]
    assert 5 < int(covered_count) < int(room_count)
    assert run_command("replay", "suite")[0] == 0


def test_a_second_run_replaces_only_its_own_unedited_files(run_command, tmp_path, without_solver):
    arguments = "generate-tests", "kite", "-o", "suite"
    directory = tmp_path / "suite"
    run_command(*arguments)
    original = read_files(directory)
    name, text = next(iter(original.items()))
    (directory / "stale.txt").write_text(text)
    assert "Deleted 1 transcript " in run_command(*arguments)[1]
    assert read_files(directory) == original

    edited_text = text + "> look\n"
    (directory / name).write_text(edited_text)
    status, _, error = run_command(*arguments)
    assert (status, "--force" in error, (directory / name).read_text()) == (2, True, edited_text)
    assert (run_command(*arguments, "--force")[0], read_files(directory)) == (0, original)

    (directory / name).write_text("my own notes\n")
    run_command(*arguments, "--force")
    assert sorted(read_files(directory).values()) == sorted([*original.values(), "my own notes\n"])


def test_an_interrupt_writes_the_best_suite_but_keeps_a_previous_one(run_command, tmp_path, monkeypatch):
    def interrupt_search(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(SuiteGenerator, "_run_solver", interrupt_search)
    assert run_command("generate-tests", "kite", "-o", "suite")[0] == 130
    original = read_files(tmp_path / "suite")
    assert any("> west" in text for text in original.values())
    assert run_command("replay", "suite")[0] == 0

    monkeypatch.setattr(SuiteGenerator, "_cover_targets", interrupt_search)
    assert run_command("generate-tests", "kite", "-o", "suite")[0] == 130
    assert read_files(tmp_path / "suite") == original


@pytest.mark.parametrize(
    ("options", "expected"),
    [(["-o", "file/suite"], "not a directory"), (["-o", "suite", "--time-limit", "nan"], "time limit")],
)
def test_bad_options_are_refused(run_command, tmp_path, options, expected):
    (tmp_path / "file").touch()
    status, _, error = run_command("generate-tests", "kite", *options)
    assert (status, expected in error, (tmp_path / "suite").exists()) == (2, True, False)
