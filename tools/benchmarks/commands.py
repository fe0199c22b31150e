"""Whole commands."""

import contextlib
import io
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from advent.cli import main
from advent.cli.map_formats import FORMATS
from advent.replay import runner
from tools.benchmarks.engine import load_recordings, make_turn_timer
from tools.benchmarks.generated_caves import generate_grid_cave
from tools.benchmarks.timing import (
    ADVENT,
    ENVIRONMENT,
    SHARED,
    make_process_runner,
    make_prompt_timer,
    measure_interleaved,
    print_result,
)

EDITIONS = ("woods350", "woods430", "crowther")
PEER_WITHOUT_DELAY = """
import time
time.sleep = lambda seconds: None
import runpy
runpy.run_module("adventure", run_name="__main__")
"""


def _make_piped_runner(*arguments):
    """Return a function that runs a whole process on pipes, and declines the game's opening question."""
    return lambda: subprocess.run(arguments, input=b"no\n", stdout=subprocess.PIPE, env=ENVIRONMENT, check=True)


def measure_startup():
    programs = [ADVENT, "play", "woods350"], [ADVENT, "play"], [sys.executable, "-c", PEER_WITHOUT_DELAY]
    for scope, make_timer in ("piped process", _make_piped_runner), ("first prompt", make_prompt_timer):
        *ours, peer = measure_interleaved(*(make_timer(*program) for program in programs), round_count=25)
        for game, seconds in zip(("woods350", "saltmarrow"), ours, strict=True):
            figures = f"{seconds * 1e3:.0f} and {peer * 1e3:.0f} ms"
            print_result(f"{scope} of {game} against the peer", figures, seconds / peer, "at most 2")


def measure_replay():
    """Both sides start from newly loaded caves. Only replay is charged for the loading."""
    directories = [str(SHARED / "transcripts" / edition) for edition in EDITIONS]

    def send_commands():
        runner.load_cave.cache_clear()
        cases = [case for edition in EDITIONS for case in load_recordings(edition)]
        return make_turn_timer(cases)() * sum(len(case.transcript.turns) - 1 for case in cases)

    def run_replay():
        runner.load_cave.cache_clear()
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            assert main(["replay", *directories, "--data-dir", str(SHARED / "data")]) == 0

    sent, replayed = measure_interleaved(send_commands, run_replay, round_count=7)
    print_result("replay against bare sends", f"{replayed:.2f} and {sent:.2f} s", replayed / sent, "at most 2")


def measure_seed_search():
    times = []
    with tempfile.TemporaryDirectory() as directory:
        for edition in "woods350", "woods430":
            for path in sorted((SHARED / "transcripts" / edition).glob("win-*")):
                log = Path(directory, path.name)
                log.write_text("".join(line for line in path.open() if not line.startswith("#!")))
                start_time = time.perf_counter()
                make_process_runner(
                    ADVENT, "replay", log, "--find-seed", "--game", SHARED / "data" / f"{edition}.dat"
                )()
                times.append(time.perf_counter() - start_time)
    print(f"--find-seed on {len(times)} wins: {min(times):.1f} to {max(times):.1f} s  (target: at most 30)")


def _make_map_runner(game, format_name):
    return make_process_runner(ADVENT, "map", game, "--format", format_name)


def measure_maps():
    woods430 = SHARED / "data/woods430.dat"
    play, *reports = measure_interleaved(
        make_process_runner(ADVENT, "play", woods430),
        _make_map_runner(woods430, "text"),
        _make_map_runner(woods430, "json"),
    )
    for format_name, seconds in zip(("text", "json"), reports, strict=True):
        figures = f"{seconds * 1e3:.0f} and {play * 1e3:.0f} ms"
        print_result(f"{format_name} map of the 430 against play", figures, seconds / play, "at most 3")
    counts = json.loads((SHARED / "wild/counts.json").read_text())
    largest = max(counts, key=lambda name: counts[name]["rooms"] or 0)
    for format_name in "svg", "html":
        [seconds] = measure_interleaved(_make_map_runner(SHARED / "wild" / largest, format_name), round_count=3)
        print(f"{format_name} map of {largest}, {counts[largest]['rooms']} rooms: {seconds:.1f} s  (target: at most 3)")


def measure_xref():
    woods430 = SHARED / "data/woods430.dat"
    play, xref = measure_interleaved(
        make_process_runner(ADVENT, "play", woods430), make_process_runner(ADVENT, "xref", woods430, "--object", "keys")
    )
    print_result("xref of the 430 against play", f"{xref * 1e3:.0f} and {play * 1e3:.0f} ms", xref / play, "at most 2")


def measure_growth():
    with tempfile.TemporaryDirectory() as directory:
        caves = {rooms: Path(directory, f"{rooms}.dat") for rooms in (325, 3250)}
        for rooms, path in caves.items():
            path.write_text(generate_grid_cave(rooms))
        commands = {
            **{
                f"{format_name} map": lambda cave, format_name=format_name: _make_map_runner(cave, format_name)
                for format_name in FORMATS
            },
            "xref": lambda cave: make_process_runner(ADVENT, "xref", cave, "--word", "north"),
            "check": lambda cave: make_process_runner(ADVENT, "check", cave, expected_status=1),  # too large to play
            "diff": lambda cave: make_process_runner(ADVENT, "diff", cave, cave),
            "lineage": lambda cave: make_process_runner(ADVENT, "lineage", cave, "woods350"),
            "route": lambda cave: make_process_runner(ADVENT, "route", cave, 1, cave.stem),
        }
        for name, command in commands.items():
            small, large = measure_interleaved(*map(command, caves.values()), round_count=2)
            print_result(
                f"{name}, 3,250 rooms against 325", f"{large:.2f} and {small:.2f} s", large / small, "about 10"
            )
