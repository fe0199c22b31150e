"""Data file names, restore directives and the JUnit file."""

import os
import shutil
from pathlib import Path

import pytest

import advent
from advent.transcripts import writer


@pytest.mark.parametrize("transcript_name", ["win.txt", "tests/win.txt"])
@pytest.mark.parametrize("data_name", ["cave.dat", "caves/cave.dat"])
@pytest.mark.parametrize("recorded_prefix", ["", "{project}/", "C:\\games\\"], ids=["relative", "absolute", "windows"])
def test_a_copied_project_tests_its_own_cave(cli, tmp_path, monkeypatch, transcript_name, data_name, recorded_prefix):
    project, copy = tmp_path / "project", tmp_path / "copy"
    for name in "tests", "caves":
        (project / name).mkdir(parents=True)
    shutil.copy(advent.catalog.resolve_game_path("woods350"), project / data_name)
    monkeypatch.chdir(project)
    text = cli("play", project / data_name, stdin="no\nin\n").out
    assert f"#! data: {data_name}\n" in text
    (project / transcript_name).write_text(text.replace("data: ", "data: " + recorded_prefix.format(project=project)))
    shutil.copytree(project, copy)
    (copy / data_name).write_text((copy / data_name).read_text().replace("WELL HOUSE", "PUMP HOUSE"))
    assert cli("replay", project / transcript_name).status == 0
    assert "{+PUMP+}" in cli("replay", copy / transcript_name).out


def test_a_data_file_on_another_drive_is_named_absolutely(monkeypatch, tmp_path):
    def raise_value_error(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    monkeypatch.setattr(os.path, "relpath", raise_value_error)
    assert writer.format_data_name("cave.dat", tmp_path) == Path("cave.dat").absolute().as_posix()


@pytest.mark.parametrize("mode", [[], ["--find-seed"], ["--update"]], ids=str)
@pytest.mark.parametrize("last_commands", [["no", "in"], ["no", "quit", "yes"]], ids=["ongoing", "finished"])
def test_the_last_of_two_restores_applies(cli, tmp_path, last_commands, mode):
    first, last = (advent.Game(advent.load("woods350"), 7) for _ in range(2))
    text = writer.render_opening(first, "woods350") + writer.render_restore(first)
    for command in last_commands:
        last.send(command)
    text += writer.render_restore(last)
    if not last.over:
        last.send("take lamp")
        text += writer.render_turn(last, "take lamp")
    (tmp_path / "game.txt").write_text(text)
    assert (cli("replay", tmp_path, *mode).status, (tmp_path / "game.txt").read_text()) == (0, text)
    assert "cannot pass a #! restore:" in cli("replay", tmp_path, "--against", "true").err


def test_junit_overwrites_only_its_own_report(cli, recording, tmp_path):
    text, other = recording.read_text(), shutil.copy(recording, tmp_path / "other.txt")
    assert "--force" in cli("replay", "--junit", other, recording).err
    assert cli("replay", "--junit", recording, recording, "--force").status == 2
    assert (other.read_text(), recording.read_text()) == (text, text)
    assert cli("replay", "--junit", other, recording, "--force").status == 0
    assert cli("replay", "--junit", other, recording).status == 0
