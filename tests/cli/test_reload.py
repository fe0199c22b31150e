"""Editing a cave during play."""

import subprocess

import pytest

from tests.builders import CORRIDOR, build_woods_text
from tests.cli.support import TIMEOUT_SECONDS, TerminalSession
from tests.support import ADVENT

CONFIGURATION = "[landmarks]\nbuilding = 1\nlast_outside = 1\nfirst_deep = 2\n"


@pytest.fixture
def cave_path(tmp_path):
    (tmp_path / "cave.toml").write_text(CONFIGURATION)
    (path := tmp_path / "cave.dat").write_text(build_woods_text(keys=2))
    return path


def replace_text(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def remove_last_room(path):
    path.write_text(build_woods_text(CORRIDOR[:4], keys=2).replace("4\troom 4\n", "").replace("\t3\t4\n", "\t3\n"))


def start_session(path, *arguments):
    session = TerminalSession(path, "--seed", 1, *arguments)
    session.send_lines("no", "e", "take keys")
    return session


def test_reload_keeps_the_position_and_undo_keeps_the_edit(cli, cave_path):
    session = start_session(cave_path, "--record", record := cave_path.with_name("record.txt"))
    assert "nothing has changed" in session.send_lines("/reload")
    replace_text(cave_path, "room 3", "the pantry")
    assert f"Reloaded {cave_path}: edited" in session.send_lines("/reload")
    assert "keys 0" in session.send_lines("/undo")
    assert "the pantry" in session.send_lines("e")
    session.exit_session()
    assert cli("replay", record).out == "1 passed, 0 failed\n"


@pytest.mark.parametrize(("suffix", "text"), [(".toml", "[landmarks"), (".dat", "1\n1\troom 1\n")])
def test_an_invalid_file_leaves_the_game_unchanged(cave_path, suffix, text):
    session = start_session(cave_path)
    cave_path.with_suffix(suffix).write_text(text)
    assert f"the game is unchanged: {cave_path.with_suffix(suffix)}" in session.send_lines("/reload")
    assert "keys" in session.send_lines("e", "inventory")


def test_a_position_in_a_removed_room_is_neither_reloaded_nor_restored_by_undo(cave_path):
    session = start_session(cave_path)
    session.send_lines("e", "e")
    remove_last_room(cave_path)
    assert "the player is in room 4" in session.send_lines("/reload")
    assert "removed room 4" in session.send_lines("w", "/reload")
    assert "Not undone" in session.send_lines("/undo")
    assert "room 2" in session.send_lines("/undo 3")


def test_resume_and_restore_report_an_edit(cave_path):
    session = start_session(cave_path)
    session.send_lines("/save")
    session.exit_session()
    replace_text(cave_path, "room 2", "the hall")
    session = TerminalSession("--resume")
    assert "has changed since this game was saved" in session.opening
    assert "the hall" in session.opening
    assert "has changed since this game was saved" in session.send_lines("e", "/restore")


@pytest.mark.parametrize(
    ("edited_text", "expected"), [("room 3", "1 passed"), ("room 2", "before the cave was edited and reloaded")]
)
def test_a_piped_transcript_replays_or_names_the_reload(cli, cave_path, edited_text, expected):
    command = [*ADVENT, "play", cave_path, "--seed", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        first_line = process.stdout.readline()  # the cave has been loaded
        replace_text(cave_path, edited_text, "the pantry")
        process.stdin.write("no\ne\n/reload\ne\nlook\nw\nlook\n")
        process.stdin.close()
        transcript = first_line + process.stdout.read()
        assert process.wait(TIMEOUT_SECONDS) == 0
    assert "the pantry" in transcript.partition("#! restore:")[2]
    (path := cave_path.with_name("piped.txt")).write_text(transcript)
    assert expected in cli("replay", path).out
