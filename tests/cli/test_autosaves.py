"""One autosave for each playthrough, and the list of saves."""

import os
import re
import shutil
from pathlib import Path

import pytest

from advent import catalog
from tests.cli.support import TerminalSession, list_saves, read_inventory, run_advent, start_with_lamp
from tests.support import ROOT, get_shared_path

VERSION_1_SAVE = ROOT / "tests/saves/v1/saltmarrow-terminal.json"


@pytest.fixture
def save_directory():
    directory = Path(os.environ["ADVENT_SAVES"])
    directory.mkdir()
    return directory


def list_autosaved_inventories():
    return sorted(sorted(read_inventory("--resume", path)) for path in list_saves("auto"))


def test_resumed_sessions_share_one_autosave():
    start_with_lamp().exit_session()
    autosaves = list_saves()
    for command in "take keys", "take food":
        session = TerminalSession("--resume")
        session.send_lines(command)
        session.exit_session()
    assert (list_saves(), read_inventory("--resume")) == (autosaves, {"LANTERN", "KEYS", "FOOD"})


@pytest.mark.parametrize("is_named", [False, True])
def test_restore_after_resume_loads_the_manual_save(is_named, tmp_path):
    session = start_with_lamp()
    session.send_lines(f"/save {tmp_path / 'mine.json'}" if is_named else "/save", "take keys")
    session.exit_session()
    TerminalSession("--resume").send_lines("take food", "/restore")
    assert list_autosaved_inventories() == [["LANTERN"]]


def test_restore_never_defaults_to_an_autosave():
    start_with_lamp().exit_session()
    assert "no manual save" in TerminalSession("woods350").send_lines("/restore")


def test_undo_cannot_replace_a_resumed_game_with_a_new_one():
    start_with_lamp().exit_session()
    assert "nothing to undo" in TerminalSession("--resume").send_lines("/undo")
    assert read_inventory("--resume") == {"LANTERN"}


def test_two_sessions_of_one_save_keep_an_autosave_each():
    first = start_with_lamp()
    second = TerminalSession("--resume")
    second.send_lines("take food")
    first.send_lines("take keys")
    second.exit_session()
    assert list_autosaved_inventories() == [["FOOD", "LANTERN"], ["KEYS", "LANTERN"]]
    assert read_inventory("--resume") == {"FOOD", "LANTERN"}


def test_finishing_keeps_the_autosave_of_a_concurrent_session():
    first = start_with_lamp()
    second = TerminalSession("--resume")
    first.send_lines("take keys")
    second.send_lines("quit", "yes")
    first.exit_session()
    assert read_inventory("--resume") == {"KEYS", "LANTERN"}


def test_resuming_an_earlier_manual_save_keeps_the_later_autosave():
    session = start_with_lamp()
    session.send_lines("/save", "take keys")
    session.exit_session()
    TerminalSession("--resume", list_saves("saved")[0].name).send_lines("take food")
    assert list_autosaved_inventories() == [["FOOD", "LANTERN"], ["KEYS", "LANTERN"]]


def test_resuming_a_suspended_game_continues_its_autosave():
    start_with_lamp().send_lines("suspend", "yes")
    TerminalSession("--resume", *list_saves("saved")).send_lines("take food")
    assert list_autosaved_inventories() == [["FOOD", "LANTERN"]]


def test_restoring_another_playthrough_and_undoing_keeps_both():
    start_with_lamp().send_lines("/save", "/quit")
    session = TerminalSession("woods350")
    session.send_lines("no", "in", "take keys", "/restore", "take food")
    assert list_autosaved_inventories() == [["FOOD", "LANTERN"], ["KEYS"]]
    session.send_lines("/undo 2", "take food")
    assert list_autosaved_inventories() == [["FOOD", "KEYS"], ["FOOD", "LANTERN"]]


def test_a_game_started_only_to_resume_another_leaves_no_autosave():
    TerminalSession(get_shared_path("data/woods430.dat")).send_lines("no", "in", "take lamp", "suspend", "yes")
    autosaves = list_saves("auto")
    TerminalSession(get_shared_path("data/woods430.dat")).send_lines("no", "resume", "/quit")
    assert list_saves("auto") == autosaves


def test_a_finished_game_is_resumed_only_by_name(cli):
    start_with_lamp().send_lines("/save", "/quit")
    TerminalSession("--resume").send_lines("quit", "yes")
    assert list_saves("auto") == []
    assert "no save of an unfinished game" in cli("play", "--resume").err
    assert "manual, finished" in cli("saves").out
    TerminalSession("--resume", *list_saves()).send_lines("take keys", "/quit")
    assert read_inventory("--resume") == {"LANTERN", "KEYS"}


def test_finishing_a_new_game_keeps_an_older_one_with_the_same_seed():
    start_with_lamp().exit_session()
    start_with_lamp().send_lines("take keys", "/save", "quit", "yes")
    assert read_inventory("--resume") == {"LANTERN"}


def test_older_autosaves_of_release_1_are_kept_but_not_resumed_after_the_end(cli, save_directory):
    for day in "01", "02":
        shutil.copy(VERSION_1_SAVE, save_directory / f"saltmarrow-auto-202601{day}-120000-abcdef.json")
    session = TerminalSession("--resume")
    session.send_lines("look")
    assert len(list_saves()) == 2
    session.send_lines("quit", "yes")
    assert [path.read_text() for path in list_saves()] == [VERSION_1_SAVE.read_text()]
    assert cli("play", "--resume").status == 2


def test_a_copy_of_an_autosave_is_never_modified(tmp_path):
    start_with_lamp().exit_session()
    copy_path = list_saves()[0].copy_into(tmp_path)
    original_text = copy_path.read_text()
    TerminalSession("--resume", copy_path).send_lines("take keys", "quit", "yes")
    assert copy_path.read_text() == original_text


def test_save_does_not_overwrite_an_autosave():
    assert "this is an autosave" in start_with_lamp().send_lines(f"/save {list_saves()[0]}")


def test_a_session_deletes_the_temporary_files_of_exited_processes(save_directory):
    (save_directory / ".99999999.advent-draft").touch()
    start_with_lamp().exit_session()
    assert list(save_directory.iterdir()) == list_saves()


def test_resume_reports_a_damaged_save_that_it_skips(cli, save_directory):
    start_with_lamp().exit_session()
    (save_directory / "damaged.json").write_text("{")
    result = cli("play", "--resume")
    assert (result.status, f"Skipped {save_directory / 'damaged.json'}" in result.err) == (0, True)


def test_saves_lists_game_room_score_turns_and_date(cli):
    assert cli("saves").out.startswith("No saves in ")
    listing = start_with_lamp().send_lines("/saves")
    assert listing.strip() == cli("saves").out.strip()
    assert re.search(r"woods350 +3 Building +\d+/350 +2 +\d{4}-\d\d-\d\d \d\d:\d\d +auto +woods350-auto-", listing)


def test_saves_lists_unknown_values_with_their_cause(cli, tmp_path, save_directory):
    data_path = (catalog.DATA_DIRECTORY / "kite.sck").copy_into(tmp_path)
    TerminalSession(data_path).send_lines("look", "/quit")
    data_path.unlink()
    (save_directory / "damaged.json").write_text("{")
    result = cli("saves")
    assert re.search(r"kite.sck +\? +\? +\? ", result.out)
    assert (result.status, "no such file" in result.out, "damaged.json: not a save" in result.out) == (0, True, True)


def test_a_copy_of_a_cave_neither_resumes_nor_overwrites_the_games_of_the_original(tmp_path):
    first, second = (shutil.copy(get_shared_path("data/woods350.dat"), tmp_path / name) for name in ("a.dat", "b.dat"))
    session = TerminalSession(first, "--seed", 5)
    session.send_lines("no", "in", "take lamp")
    session.exit_session()
    [autosave] = list_saves()
    assert "no save of an unfinished game" in run_advent("play", second, "--resume").stderr
    session = TerminalSession(second, "--resume", autosave)
    session.send_lines("take keys")
    session.exit_session()
    assert (read_inventory(first, "--resume"), read_inventory(second, "--resume")) == ({"LANTERN"}, {"LANTERN", "KEYS"})
    (tmp_path / "moved").mkdir()
    assert read_inventory(shutil.move(first, tmp_path / "moved"), "--resume") == {"LANTERN"}
