"""Play through a real pseudo-terminal."""

import json
import resource
import shlex
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest

from advent import catalog
from tests.cli.support import TerminalSession, list_saves, read_inventory, start_with_lamp, wait_until
from tests.support import ADVENT, find_program, get_shared_path


def test_the_bundled_cave_plays_by_default_and_shows_its_seed():
    opening = TerminalSession().opening
    assert "SALTMARROW" in opening
    assert "[Seed " in opening


def test_shorthand_is_expanded_for_the_engine_and_the_record_replays(cli, tmp_path):
    record = tmp_path / "game.txt"
    session = start_with_lamp("--record", record)
    assert "BRASS LANTERN" in session.send_lines("  i ")
    assert "WELL HOUSE" in session.send_lines("l")
    session.send_lines("x", "z", "g", "  take    keys", "take food", "/undo", "/save", "out", "/restore", "i")
    session.exit_session()
    sent = [line[2:] for line in record.read_text().split("\n") if line.startswith("> ")]
    assert sent[3:] == ["inventory", "look", "look", "nothing", "nothing", "take keys", "out", "inventory"]
    assert cli("replay", record).out == "1 passed, 0 failed\n"


def test_lines_can_be_edited_and_recalled():
    session = start_with_lamp()
    assert session.send_lines("ake keys\x01t").strip() == "OK"  # a redraw adds no line
    assert "ALREADY CARRYING" in session.send_lines("\x1b[A")


def test_undo_stops_at_the_first_turn():
    session = start_with_lamp()
    assert "WELL HOUSE" in session.send_lines("xyzzy", "/undo")
    assert "SHINY BRASS LAMP" in session.send_lines("/undo")
    assert "nothing to undo" in session.send_lines("/undo", "/undo", "/undo")


def test_the_map_holds_visited_rooms_only():
    listing = start_with_lamp().send_lines("/map")
    assert "Building  <- you are here" in listing
    assert "Valley" not in listing
    assert "XYZZY" not in listing


def test_help_lists_the_meta_commands_and_an_unknown_one_is_named():
    session = TerminalSession()
    assert all(
        name in session.send_lines("/help") for name in ("/undo", "/save", "/restore", "/saves", "/map", "/quit")
    )
    assert "There is no /dance" in session.send_lines("/dance")


def test_mixed_case_converts_capitals():
    assert "Would you like instructions?" in TerminalSession("woods350", "--mixed-case").opening


def test_baud_limits_the_output_rate():
    session = TerminalSession("woods350", "--baud", 4800)
    started = time.monotonic()
    reply = session.send_lines("no")
    assert time.monotonic() - started > 0.9 * len(reply) / 480


@pytest.mark.parametrize("key", ["\x03", "\x04", "/quit\r"], ids=["ctrl-c", "ctrl-d", "quit"])
def test_exiting_saves_the_game_and_reports_it(key):
    assert "advent play --resume" in start_with_lamp().exit_session(key)
    assert "BRASS LANTERN" in TerminalSession("--resume").send_lines("i")


@pytest.mark.parametrize("signal_number", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_loses_nothing(signal_number):
    session = start_with_lamp()
    session.child.kill(signal_number)
    session.child.wait()
    assert "BRASS LANTERN" in TerminalSession("--resume").send_lines("i")


def test_an_internal_error_loses_nothing():
    script = "from advent import cli, game; game.Game.view = property(lambda game: 1 / 0); exit(cli.main())"
    session = TerminalSession("woods350", launcher=[sys.executable, "-c", script])
    output = session.send_lines("no", "in", "take lamp", "/look")
    assert ("ZeroDivisionError" in output, "--resume" in output, "Traceback" in output) == (True, True, False)
    assert "BRASS LANTERN" in TerminalSession("--resume").send_lines("i")


def test_a_new_game_and_a_second_one_keep_other_saves():
    first, second = start_with_lamp(), start_with_lamp()
    first.send_lines("take keys")
    second.send_lines("take food")
    first.exit_session()
    second.exit_session()
    TerminalSession("woods350").exit_session()
    inventories = [TerminalSession("--resume", save).send_lines("i") for save in list_saves()]
    assert sorted(("KEYS" in text, "FOOD" in text) for text in inventories) == [(False, True), (True, False)]


def test_the_350_suspends_with_no_wait():
    assert "Saved to" in start_with_lamp().send_lines("suspend", "yes")
    assert "BRASS LANTERN" in TerminalSession("woods350", "--resume").send_lines("i")


def test_the_430_suspends_for_five_points_and_resumes():
    def read_score(session):
        return int(session.send_lines("score").split("garnered")[1].split()[0])

    first = TerminalSession(get_shared_path("data/woods430.dat"))
    first.send_lines("no", "in", "take lamp")
    before = read_score(first)
    assert "Saved to" in first.send_lines("suspend", "yes")
    second = TerminalSession(get_shared_path("data/woods430.dat"))
    assert "Restored from" in second.send_lines("no", "resume")
    assert (read_score(second), "lantern" in second.send_lines("i")) == (before - 5, True)


@pytest.mark.parametrize("file_name", ["lupi0440-advII-plain.txt", "its448-adv4db.dat"])
def test_yes_to_the_opening_question_continues_the_latest_game(cli, tmp_path, file_name):
    path = get_shared_path(f"wild/{file_name}")
    session = TerminalSession(path)
    reply = session.send_lines("yes")
    assert "no save of an unfinished game" in reply and "instructions?" in reply
    session.send_lines("no", "in", "/save", "take keys")
    session.exit_session()
    session = TerminalSession(path, "--record", tmp_path / "game.txt")
    reply = session.send_lines("yes")
    assert "Restored from" in reply and "instructions?" not in reply
    assert "keys" in session.send_lines("inventory").lower()
    session.exit_session()
    assert len(list_saves("auto")) == 1
    assert cli("replay", tmp_path / "game.txt").status == 0


def test_an_adams_game_saves_and_shows_its_room_again():
    session = TerminalSession(get_shared_path("transcripts/adams/data/6_circus.dat"))
    assert all("Obvious exits" in session.send_lines(command) for command in ("look", "l", "/look"))
    assert "Saved to" in session.send_lines("save game")


def test_a_wrong_save_is_refused_by_name_and_nothing_is_overwritten(tmp_path):
    other, newer = tmp_path / "other.json", tmp_path / "newer.json"
    TerminalSession("kite").send_lines(f"/save {other}")
    original_text = other.read_text()
    newer.write_text(json.dumps(json.loads(original_text) | {"version": 99}))
    session = start_with_lamp()
    assert "other.json: this save is for another cave, 'kite.sck'" in session.send_lines(f"/restore {other}")
    assert "newer.json: this save is in format version 99" in session.send_lines(f"/restore {newer}")
    assert "not overwritten" in session.send_lines(f"/save {other}")
    assert (other.read_text(), "BRASS LANTERN" in session.send_lines("i")) == (original_text, True)


def test_a_version_1_save_opens():
    session = TerminalSession("--resume", Path(__file__).parents[1] / "saves/v1/saltmarrow-terminal.json")
    assert "Seed 5." in session.opening
    assert "credits you with" in session.send_lines("score")


def test_undo_takes_a_count(cli, tmp_path):
    session = start_with_lamp("--record", tmp_path / "game.txt")
    session.send_lines("take keys", "take food", "out", "/undo 3")
    assert read_inventory("--resume") == {"LANTERN"}
    assert (tmp_path / "game.txt").read_text().count("\n> ") == 3
    assert all("expected an integer above 0" in session.send_lines(f"/undo {count}") for count in ("0", "-1", "all"))
    assert "Undid 3 of 9 commands" in session.send_lines("/undo 9")


def test_an_unexpected_argument_is_reported():
    assert "/quit takes no argument" in TerminalSession().send_lines("/quit smoking")


@pytest.mark.parametrize("pending_keys", ["", "take k", "\x1b["], ids=["prompt", "mid-line", "mid-escape"])
@pytest.mark.parametrize("launcher", [ADVENT, ["setsid", "--wait", *ADVENT]], ids=["sighup", "no-sighup"])
def test_closing_the_terminal_exits(launcher, pending_keys):
    find_program("setsid")
    # The shell outlives the terminal, so that the test can wait for the game's exit.
    session = start_with_lamp(
        launcher=launcher if launcher is ADVENT else ["sh", "-c", 'trap : HUP; "$@"; :', "sh", *launcher]
    )
    session.child.send(pending_keys)
    session.child.ptyproc.fileobj.close()
    wait_until(lambda: not session.child.isalive())
    assert (read_inventory("--resume"), len(list_saves())) == ({"LANTERN"}, 1)


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_restores_the_terminal_modes(signal_number):
    session = start_with_lamp()
    session.child.kill(signal_number)
    assert session.read_reply().count("Your game is saved") == 1
    assert termios.tcgetattr(session.child.child_fd)[3] & termios.ECHO
    assert session.child.wait() == 130


def test_closing_a_tmux_window_exits(tmp_path):
    def run_tmux(*arguments):
        return subprocess.check_output(
            [find_program("tmux"), "-S", "socket", "-f", "/dev/null", *arguments], cwd=tmp_path, text=True
        )

    command = shlex.join(["exec", *ADVENT, "play", "woods350"])
    status_path = Path("/proc", run_tmux("new-session", "-dPF", "#{pane_pid}", command).strip(), "status")

    def has_exited():
        try:
            return "zombie" in status_path.read_text()
        except OSError:
            return True

    try:
        wait_until(lambda: ">" in run_tmux("capture-pane", "-p"))
        run_tmux("send-keys", "no", "Enter", "in", "Enter", "take lamp", "Enter")
        wait_until(lambda: "\nOK" in run_tmux("capture-pane", "-p"))
        assert not has_exited()
    finally:
        run_tmux("kill-window")
    wait_until(has_exited)
    assert read_inventory("--resume") == {"LANTERN"}


def limit_file_size(session, byte_count):
    resource.prlimit(session.child.pid, resource.RLIMIT_FSIZE, (byte_count, resource.RLIM_INFINITY))


def test_a_full_disk_hides_no_reply_and_the_record_is_completed_later(cli, tmp_path):
    record_path = tmp_path / "game.txt"
    session = start_with_lamp("--record", record_path)
    recorded_text = record_path.read_text()
    limit_file_size(session, len(recorded_text) + 5)
    reply = session.send_lines("take keys")
    assert all(text in reply for text in ("OK", "not recorded", "not autosaved", "File too large"))
    assert (record_path.read_text(), read_inventory("--resume")) == (recorded_text, {"LANTERN"})
    limit_file_size(session, resource.RLIM_INFINITY)
    session.exit_session()
    assert (session.child.exitstatus, read_inventory("--resume")) == (0, {"LANTERN", "KEYS"})
    assert ("> take keys" in record_path.read_text(), cli("replay", record_path).status) == (True, 0)


def test_quit_warns_once_if_the_game_cannot_be_saved():
    session = start_with_lamp()
    limit_file_size(session, 0)
    assert "Another /quit exits" in session.send_lines("take keys", "/quit")
    assert "is saved" not in session.exit_session()
    assert session.child.exitstatus == 2


def test_two_consecutive_restores_give_a_record_that_replays(cli, tmp_path):
    first, second, record = tmp_path / "first.json", tmp_path / "second.json", tmp_path / "game.txt"
    session = start_with_lamp("--record", record)
    session.send_lines(f"/save {first}", "take keys", f"/save {second}", f"/restore {second}", f"/restore {first}")
    assert "KEYS" not in session.send_lines("i")
    session.exit_session()
    assert (record.read_text().count("#! restore:"), cli("replay", record).out) == (2, "1 passed, 0 failed\n")


def test_every_restore_reports_an_edit_of_the_data_file(cli, tmp_path):
    data_path, _ = ((catalog.DATA_DIRECTORY / f"saltmarrow.{suffix}").copy_into(tmp_path) for suffix in ("dat", "toml"))
    save_path, expected_notice = tmp_path / "game.json", "saltmarrow.dat has changed since this game was saved"
    TerminalSession(data_path).send_lines("no", "in", "take lamp", f"/save {save_path}", "/quit")
    assert cli("play", "--resume", save_path).err == ""
    data_path.write_text(data_path.read_text().replace("stone quay", "timber quay"))
    result = cli("play", "--resume", save_path, stdin="inventory\n")
    assert (expected_notice in result.err, expected_notice in result.out) == (True, False)
    session = TerminalSession("--resume", save_path)
    assert expected_notice in session.opening
    assert expected_notice in session.send_lines(f"/restore {save_path}")
    assert "Electric lamp" in session.send_lines("i")


def test_the_first_prompt_precedes_the_imports_for_saves_and_transcripts():
    import_log = TerminalSession("woods350", launcher=[sys.executable, "-X", "importtime", *ADVENT[1:]]).opening
    modules = {line.rpartition("|")[2].strip() for line in import_log.split("\n")}
    deferred_modules = {"advent.session.save_store", "advent.transcripts", "json", "msgspec", "platformdirs", "shutil"}
    assert ("advent.cli.terminal" in modules, deferred_modules & modules) == (True, set())
