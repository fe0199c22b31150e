"""Piped input, closed streams, full disks and memory limits."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

from tests.cli.support import run_advent
from tests.support import ROOT, get_shared_path

MEMORY_LIMIT = 400_000_000
SCRIPT = "no\neast\ntake café\n"
COMMANDS = [
    ["play"],
    ["replay", ROOT / "tests/saves/v1/kite-midgame.txt"],
    ["map", "kite"],
    ["check", "kite"],
    ["diff", "kite", "ferryman"],
    ["route", "saltmarrow", "1", "3"],
    ["compile", "kite"],
    ["decompile", "kite"],
    ["games"],
    ["saves"],
    ["a5", "pack", "xyzzy"],
    ["--help"],
]
for_each_command = pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])


def test_piped_commands_win_the_350_and_the_transcript_replays(cli, tmp_path):
    lines = get_shared_path("transcripts/woods350/win-01.txt").read_text().split("\n")
    seed = next(line.split()[-1] for line in lines if line.startswith("#! seed"))
    commands = "".join(f"{line[2:]}\n" for line in lines if line.startswith(">"))
    (tmp_path / "win.txt").write_text(run_advent("play", "woods350", "--seed", seed, stdin=None, input=commands).stdout)
    assert "You scored 350 out of a possible 350" in (tmp_path / "win.txt").read_text()
    assert cli("replay", tmp_path / "win.txt").status == 0


@pytest.mark.parametrize("command", ["map", "play", "check"])
def test_a_closed_pipe_exits_silently(command):
    with subprocess.Popen(["true"], stdin=subprocess.PIPE) as reader:
        reader.wait()
        result = run_advent(command, "woods350", stdout=reader.stdin)
    assert (result.returncode, result.stderr) == (141, "")


def test_a_write_that_fails_halfway_leaves_the_old_file(tmp_path):
    (tmp_path / "map.txt").write_text("the old map")
    result = run_advent("map", "woods350", "-o", tmp_path / "map.txt", "--force", limit=(resource.RLIMIT_FSIZE, 50_000))
    assert (result.returncode, result.stderr) == (2, f"{tmp_path / 'map.txt'}: File too large\n")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("map.txt", "the old map")]


@pytest.mark.parametrize("arguments", [["map"], ["replay"], ["play", "--resume"], ["compile"]], ids=" ".join)
def test_an_endless_file_is_refused(arguments):
    result = run_advent(*arguments, "/dev/zero", limit=(resource.RLIMIT_AS, MEMORY_LIMIT))
    assert (result.returncode, result.stderr) == (2, "/dev/zero: larger than the limit of 16,000,000 bytes\n")


def test_an_endless_command_is_refused():
    with Path("/dev/zero").open() as zero_device:
        result = run_advent("play", stdin=zero_device, limit=(resource.RLIMIT_AS, MEMORY_LIMIT))
    assert (result.returncode, result.stderr) == (2, "<stdin>:1: longer than the limit of 10,000 characters\n")


@for_each_command
def test_a_full_disk_is_reported(arguments):
    with Path("/dev/full").open("w") as full_device:
        result = run_advent(*arguments, stdout=full_device)
    assert (result.returncode, result.stderr) == (2, "cannot write the output: No space left on device\n")


@for_each_command
def test_a_short_unbuffered_write_is_reported(arguments, tmp_path):
    with (tmp_path / "output").open("w") as file:
        environment = os.environ | {"PYTHONUNBUFFERED": "1"}
        result = run_advent(*arguments, stdout=file, limit=(resource.RLIMIT_FSIZE, 3), env=environment)
    assert (result.returncode, result.stderr) == (2, "cannot write the output: File too large\n")


@for_each_command
def test_a_closed_stdout_is_reported(arguments):
    result = run_advent(*arguments, closed_fd=1)
    assert (result.returncode, result.stderr) == (2, "cannot write the output: Bad file descriptor\n")


def test_a_closed_stdin_is_reported_by_play():
    result = run_advent("play", closed_fd=0)
    assert (result.returncode, result.stderr) == (2, "<stdin>: Bad file descriptor\n")


@pytest.mark.parametrize("closed_fd", [0, 1, 2])
def test_a_closed_stream_is_no_error_if_unused(closed_fd, cli, tmp_path):
    assert run_advent("map", "kite", "-o", tmp_path / "map.txt", closed_fd=closed_fd).returncode == 0
    assert (tmp_path / "map.txt").read_text().startswith(cli("map", "kite").out)


@pytest.mark.parametrize("closed_fd", [None, 2], ids=["full", "closed"])
@pytest.mark.parametrize("arguments", [["play", "kite", "--seed", 1], ["map", "missing.dat"], ["unknown"]], ids=str)
def test_an_unwritable_stderr_changes_no_result(arguments, closed_fd):
    options = {"stdin": None, "input": "save game\nlook\n"}
    expected = run_advent(*arguments, **options)
    with Path("/dev/full").open("w") as full_device:
        result = run_advent(*arguments, stderr=full_device, closed_fd=closed_fd, **options)
    assert expected.stderr
    assert (result.returncode, result.stdout) == (expected.returncode, expected.stdout)


def test_piped_play_prints_the_turn_that_it_cannot_record(cli, tmp_path):
    record_path, options = tmp_path / "game.txt", {"stdin": None, "input": "no\n" + "look\n" * 50}
    result = run_advent("play", "--record", record_path, limit=(resource.RLIMIT_FSIZE, 2000), **options)
    assert (result.returncode, result.stderr) == (2, f"{record_path}: File too large\n")
    assert result.stdout.rpartition("\n> ")[0] == record_path.read_text()


def play_bytes(content):
    return run_advent("play", "--seed", 1, stdin=None, input=content, text=False)


@pytest.mark.parametrize(
    "script",
    [
        SCRIPT.replace("\n", "\r"),
        SCRIPT.replace("\n", "\r\n") + "\x1a",
        SCRIPT.rstrip() + "\x1a\x1a\r\n",
        SCRIPT + "\x1a\n\n",
        SCRIPT + "\0" * 30_000,
        "\N{BYTE ORDER MARK}" + SCRIPT.rstrip(),
    ],
    ids=["cr", "dos", "ctrl-z-after-command", "ctrl-z-line", "nul-padding", "bom"],
)
def test_line_ends_and_padding_change_nothing(script, cli):
    result = play_bytes(script.encode())
    assert (result.returncode, result.stdout.decode()) == (0, cli("play", "--seed", 1, stdin=SCRIPT).out)


@pytest.mark.parametrize(
    ("content", "line_number", "expected_cause"),
    [
        (SCRIPT.encode("utf-16"), 1, "UTF-16"),
        (SCRIPT.encode("utf-16-le"), 1, "UTF-16"),
        (SCRIPT.encode("utf-16-be"), 1, "UTF-16"),
        ("n\ne\n".encode("utf-16-le"), 1, "UTF-16"),
        (SCRIPT.encode("cp1252"), 3, "not utf-8"),
        (b"no\n\x1a\neast\n", 2, "Ctrl-Z"),
    ],
)
def test_undecodable_input_is_reported_and_not_played(content, line_number, expected_cause):
    result = play_bytes(content)
    assert (result.returncode, result.stdout.count(b"\n> ")) == (2, line_number - 1)
    assert result.stderr.decode().startswith(f"<stdin>:{line_number}: ")
    assert expected_cause in result.stderr.decode()
