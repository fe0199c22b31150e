"""Cave hours. The expected tables, challenges and dialogue are those that Woods's FORTRAN routines print."""

import os
import shutil
import tomllib
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import advent
from advent import AdventError, Game
from advent.editions.woods350.hours.challenge import compute_challenge, compute_response
from advent.formats.hours_config import parse_hours, render_hours
from advent.model.cave_hours import CaveHours
from advent.session.history import History
from advent.web import app
from tests.cli.support import TerminalSession
from tests.support import get_shared_path, load_classic

PRIME_TIME, EVENING = datetime(1977, 3, 1, 10), datetime(1977, 3, 1, 20)  # a Tuesday
WIZARD_LINES = ("yes", "dwarf", "no", "fihmf")  # at PRIME_TIME
MAINTENANCE_LINES = (*WIZARD_LINES, "no", "magic mode", *WIZARD_LINES)


@pytest.fixture
def write_cave(tmp_path):
    def write_files(settings="", edition="woods350"):
        path = Path(shutil.copyfile(get_shared_path(f"data/{edition}.dat"), tmp_path / "cave.dat"))
        path.with_suffix(".toml").write_text(f"[hours]\n{settings}\n")
        return path

    return write_files


def send_lines(game, *lines):
    """Return the last reply. A restored save must give each reply too."""
    for line in lines:
        restored_game = Game.restore(game.cave, game.save())
        assert restored_game.send(line) == game.send(line)
    return game.output


def create_suspended_game(cave, time=EVENING):
    game = Game(cave, 1, time=time)
    send_lines(game, "no", "in", "suspend", "yes")
    return game


@pytest.mark.parametrize(
    ("time", "is_closed"),
    [
        ("1977-03-01T07:59", False),
        ("1977-03-01T08:00", True),
        ("1977-03-04T17:59", True),
        ("1977-03-04T18:00", False),
        ("1977-03-05T10:00", False),
        ("1977-03-06T01:00", True),
        ("1977-03-08T10:00", False),
        ("1977-03-09T23:00", True),
        ("1977-03-10T23:00", False),
    ],
)
def test_prime_time_depends_on_the_kind_of_day(write_cave, time, is_closed):
    settings = "weekend_prime_time=[[1,2]]\nholiday_prime_time=[[23,24]]\nholiday_start=1977-03-08\nholiday_days=2"
    game = Game(advent.load(write_cave(settings)), 1, time=datetime.fromisoformat(time))
    assert game.output.endswith("ARE YOU A WIZARD?" if is_closed else "WOULD YOU LIKE INSTRUCTIONS?")


def test_hours_lists_the_open_intervals_and_the_holiday(write_cave):
    cave = advent.load(write_cave('weekend_prime_time=[[0,24]]\nholiday_start=1977-03-02\nholiday_name="FOO"'))
    game = Game(cave, 1, time=EVENING)
    assert send_lines(game, "no", "hours").splitlines()[2:] == [
        "         Mon - Fri:   0:00 to  8:00",
        "                     18:00 to 24:00",
        "         Sat - Sun:  Closed all day",
        "         Holidays:   Open all day",
        "",
        "The next holiday will be in  1 Day,  namely FOO",
    ]
    game.set_time(EVENING + timedelta(1))
    assert game.send("hours").endswith("Today is a holiday, namely FOO")
    game.set_time(EVENING + timedelta(2))
    assert game.send("hours").endswith("Open all day")


def test_a_game_without_a_time_ignores_the_hours(write_cave):
    game, plain_game = Game(advent.load(write_cave('message_of_the_day="HI"')), 3), Game(load_classic("woods350"), 3)
    assert game.output == plain_game.output
    for line in "no", "magic mode", "hours", "suspend", "yes", "in":
        assert game.send(line) == plain_game.send(line)


def test_a_cave_without_hours_ignores_the_time():
    game = Game(load_classic("woods350"), 3, time=PRIME_TIME)
    assert (game.time, game.save()) == (None, Game(game.cave, 3).save())


def test_admission_draws_no_random_numbers(write_cave):
    game, plain_game = Game(advent.load(write_cave()), 3, time=PRIME_TIME), Game(load_classic("woods350"), 3)
    assert "YOU REALLY *ARE* A WIZARD" in send_lines(game, *WIZARD_LINES)
    for line in "no", *["xyz"] * 40:
        assert game.send(line) == plain_game.send(line)


@pytest.mark.parametrize("lines", [("elf",), ("dwarf", "yes"), ("dwarf", "", "what", "no", "fihmg")])
def test_an_impostor_is_offered_a_demo(write_cave, lines):
    game = Game(advent.load(write_cave()), 1, time=PRIME_TIME)
    assert send_lines(game, "yes", *lines).startswith("FOO, YOU ARE NOTHING BUT A CHARLATAN!\n\nWE DO ALLOW")
    assert (send_lines(game, "no"), game.over) == ("VERY WELL.", True)


@pytest.mark.parametrize("second_command", ["look", "say"])
def test_a_demo_ends_on_its_last_turn(write_cave, second_command):
    game = Game(advent.load(write_cave('demo_turns=3\nmessage_of_the_day="HI"')), 1, time=PRIME_TIME)
    assert send_lines(game, "no", "yes").startswith("VERY WELL.\n\nHI\n\nWELCOME")
    assert "NO POINT IN SUSPENDING" in send_lines(game, "no", "suspend")
    assert "GREEN SMOKE" in send_lines(game, second_command, "in")
    assert (game.over, game.turns, game.room) == (True, 3, 1)


@pytest.mark.parametrize(
    ("minutes", "expected_text"),
    [(29, "EVEN WIZARDS"), (30, "ONLY A WIZARD MAY"), (89, "a mere 89 minutes"), (90, "INSIDE"), (780, "IS CLOSED")],
)
def test_resuming_depends_on_the_delay(write_cave, minutes, expected_text):
    game = create_suspended_game(advent.load(write_cave()))
    game.set_time(EVENING + timedelta(minutes=minutes))
    assert expected_text in send_lines(game, "out")
    if game.asking:
        assert send_lines(game, "no").endswith("AT A LATER TIME.")
    assert (game.suspended, game.over, game.room) == (minutes != 90, False, 3)


def test_a_wizard_resumes_early_in_prime_time(write_cave):
    game = create_suspended_game(advent.load(write_cave("suspend_minutes=600")), datetime(1977, 3, 1, 6))
    game.set_time(PRIME_TIME)
    assert "INSIDE" in send_lines(game, "", *WIZARD_LINES)


def test_a_session_that_begins_in_prime_time_needs_a_wizard(write_cave):
    game = Game(advent.load(write_cave()), 1, time=datetime(1977, 3, 1, 7))
    send_lines(game, "no", "quit")
    game.begin_session(PRIME_TIME)
    assert send_lines(game, "", *WIZARD_LINES).endswith("DO YOU REALLY WANT TO QUIT NOW?")


def test_a_suspended_save_opens_after_the_hours_are_removed(write_cave):
    save = create_suspended_game(advent.load(path := write_cave())).save()
    path.with_suffix(".toml").unlink()
    assert "END OF ROAD" in Game.restore(advent.load(path), save).send("out")


@pytest.mark.parametrize(
    ("time", "magic_number", "challenge", "response"),
    [(PRIME_TIME, 11111, "JOWPE", "FIHMF"), (datetime(2026, 7, 15, 14, 37), 90817, "XDQWS", "KQABT")],
)
def test_the_challenge_and_its_response(cli, time, magic_number, challenge, response):
    assert (compute_challenge(time), compute_response(challenge, magic_number, time)) == (challenge, response)
    assert cli("a5", "wizard", challenge.lower(), "--magic-number", magic_number, "--time", time).out == f"{response}\n"


@pytest.mark.parametrize("arguments", [("ABCD",), ("ABCD1",), ("ABCDE", "--time", "noon")])
def test_a5_wizard_rejects_invalid_input(cli, arguments):
    assert cli("a5", "wizard", *arguments).status == 2


def test_maintenance_produces_settings_that_load(write_cave):
    game = Game(advent.load(path := write_cave()), 1, time=PRIME_TIME)
    send_lines(game, *MAINTENANCE_LINES, "no", "yes", "9", "12", "two", "14", "24", "-1", "", "", "0", "24", "24")
    assert send_lines(game, "yes", "3", "2", 'A "B"', "", "gnomes", "42", "10").startswith("TOO SMALL!")
    assert send_lines(game, "yes", "x" * 71) == "LINE TOO LONG, RETYPE:"
    assert send_lines(game, *["x" * 70] * 6).startswith("NOT ENOUGH ROOM")
    assert game.over
    path.with_suffix(".toml").write_text(game.new_settings)
    assert advent.load(path).hours == CaveHours(
        weekday_prime_time=frozenset([9, 10, 11, *range(14, 24)]),
        holiday_prime_time=frozenset(range(24)),
        holiday_start=date(1977, 3, 4),
        holiday_days=2,
        holiday_name='A "B"',
        magic_word="GNOME",
        magic_number=42,
        suspend_minutes=45,
        message_of_the_day="\n".join(["x" * 70] * 6),
    )


def test_magic_mode_is_only_the_first_command(write_cave):
    game = Game(advent.load(write_cave()), 1, time=EVENING)
    assert send_lines(game, "no", "magic mode") == "ARE YOU A WIZARD?"
    send_lines(game, "no", "magic mode")
    assert (game.turns, game.asking) == (2, False)


@given(st.frozensets(st.integers(0, 23)), st.dates(), st.text('a"\\é😀\n', max_size=9).map(str.rstrip))
def test_rendered_settings_parse_to_the_same_values(prime_time, start, message):
    hours = CaveHours(weekend_prime_time=prime_time, holiday_start=start, message_of_the_day=message)
    assert parse_hours(tomllib.loads(render_hours(hours))["hours"], None) == hours


@pytest.mark.parametrize(
    ("settings", "expected_message"),
    [
        ("demo_turn = 3", "the nearest is demo_turns"),
        ("demo_turns = true", "must be an integer"),
        ("weekday_prime_time = [8, 18]", r"\[from, till\]"),
        ("weekday_prime_time = [[22, 6]]", r"\[from, till\]"),
        ('holiday_start = "1977-12-25"', "without quotes"),
        ("holiday_days = 2", "needs holiday_start"),
        ('magic_word = "two words"', "one word"),
    ],
)
def test_invalid_settings_are_located(write_cave, settings, expected_message):
    with pytest.raises(AdventError, match=rf"cave\.toml:2: .*{expected_message}"):
        advent.load(write_cave(settings))


@pytest.mark.parametrize("edition", ["crowther", "woods430"])
def test_other_editions_reject_hours(write_cave, edition):
    with pytest.raises(AdventError, match=r"cave\.toml:1: \[hours\] needs the edition woods350"):
        advent.load(write_cave(edition=edition))


def test_a_transcript_replays_with_its_times_after_undo(write_cave, cli, tmp_path):
    path, record_path = write_cave(), tmp_path / "game.txt"
    times = (EVENING + timedelta(minutes=minutes) for minutes in (0, 1, 2, 200, 12, 100))
    history = History(Game(advent.load(path), 1, time=EVENING), str(path), record_path, True, lambda cave: next(times))
    for line in "no", "suspend", "yes", "look":
        history.send_command(line)
    history.undo_commands(1)
    assert "a mere 10 minutes" in history.send_command("look")
    assert "ROAD" in history.send_command("look")
    history.update_record()
    assert cli("replay", record_path).status == 0
    assert "cannot use #! time:" in "".join(cli("replay", record_path, "--any-seed")[1:])
    record_path.write_text(record_path.read_text().replace("T20:12", "T20:13"))
    assert cli("replay", record_path).status == 1
    assert cli("replay", record_path, "--update").status == cli("replay", record_path).status == 0
    record_path.write_text(record_path.read_text().replace("T20:13", "T25:13"))
    assert cli("replay", record_path).status == 2


def test_the_wait_holds_across_resume(write_cave, cli, tmp_path):
    session = TerminalSession(write_cave(), "--time", "1977-03-01T20:00")
    session.send_lines("no", "in", "suspend", "yes")
    session.child.wait()
    refused_session = TerminalSession("--resume", "--time", "1977-03-01T20:05")
    assert "EVEN WIZARDS" in refused_session.opening
    assert refused_session.child.wait() == 0
    transcript = cli("play", "--resume", "--time", "1977-03-01T20:40", stdin="no\n").out
    assert "a mere 40 minutes" in transcript
    (tmp_path / "resumed.txt").write_text(transcript)
    assert cli("replay", tmp_path / "resumed.txt").status == 0
    session = TerminalSession("--resume", "--time", "1977-03-01T21:30")
    assert "INSIDE" in session.opening
    assert session.send_lines("take lamp").strip() == "OK"
    session.exit_session()


def test_a_suspended_game_is_not_resumed_without_a_clock_and_one_undo_reverts_a_refused_restore(
    write_cave, cli, tmp_path
):
    options = write_cave(), "--time", "1977-03-01T20:00"
    session = TerminalSession(*options)
    session.send_lines("no", "suspend", "yes")
    session.child.wait()
    result = cli("play", "--resume", "--time", "none")
    assert (result.status, "needs a clock" in result.err) == (2, True)
    session = TerminalSession(*options, "--record", tmp_path / "game.txt")
    assert "EVEN WIZARDS" in session.send_lines("no", "in", "/restore")
    assert "INSIDE" in session.send_lines("/undo")
    assert session.send_lines("take lamp").strip() == "OK"
    session.exit_session()
    assert cli("replay", tmp_path / "game.txt").status == 0


def test_a_time_with_an_offset_is_refused(write_cave, cli):
    result = cli("play", write_cave(), "--time", "1977-03-01T10:00+05:00")
    assert (result.status, "no offset" in result.err) == (2, True)


def test_play_keeps_the_result_of_maintenance(write_cave, cli):
    lines = *MAINTENANCE_LINES, "no", "no", "no", "50", "", "", "", "no"
    result = cli("play", write_cave(), "--time", PRIME_TIME, stdin="\n".join(lines))
    (copy_path,) = Path(os.environ["ADVENT_SAVES"]).glob("*.toml")
    assert "demo_turns = 50" in copy_path.read_text()
    assert copy_path.read_text() in result.err


def test_the_server_supplies_the_time_and_no_secret(write_cave, monkeypatch):
    cave = advent.load(write_cave('magic_word="GNOME"\nmagic_number=9081726354'))
    monkeypatch.setattr(app, "read_local_time", lambda cave: EVENING + timedelta(minutes=40))
    turn = app._play_turn(app.TurnRequest(state=create_suspended_game(cave).save()), cave, "cave.dat")
    assert "a mere 40 minutes" in turn["output"]
    assert "#! time: 1977-03-01T20:40" in turn["transcript"]
    assert "GNOME" not in turn["state"]
    assert "9081726354" not in turn["state"]
