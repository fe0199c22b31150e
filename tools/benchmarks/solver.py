"""`advent solve` on each game that has a target. Run it on an idle machine: a search uses two cores."""

import os
import re
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import advent
from advent.catalog import DATA_DIRECTORY
from advent.replay import runner
from tools.benchmarks.engine import load_recordings
from tools.benchmarks.timing import ADVENT, SHARED

SEEDS = 1, 12345, 987654
MEDIAN_SEEDS = range(1, 20, 2)


class Target(NamedTuple):
    game: Path | str
    seconds: int
    options: tuple[str, ...] = ()
    min_score: int | None = None  # None if the game must be solved
    max_turn_count: int | None = None


def play_recording(case):
    *_, (game, _) = runner.play_turns(case)
    return game


def list_targets():
    woods350, woods430 = SHARED / "data/woods350.dat", SHARED / "data/woods430.dat"
    yield from (Target(game, 5) for game in (DATA_DIRECTORY / "template/cave.dat", "kite", "ferryman"))
    yield Target("saltmarrow", 60)
    games = [*map(play_recording, load_recordings("woods350", "mod-*.txt"))]
    for path in sorted({game.cave.path for game in games}):
        yield Target(Path(path), 120, min_score=max(game.score for game in games if game.cave.path == path))
    yield Target(woods350, 600, ("--shortest",), max_turn_count=265)
    yield Target(woods430, 600, min_score=425)
    yield Target(woods430, 600, ("--shortest",), max_turn_count=349)
    for name in "lupi0440-advII-plain.txt", "its448-adv4db.dat":
        yield from (Target(SHARED / "wild" / name, 600, ("--seed", str(seed))) for seed in SEEDS)
    for path in sorted((SHARED / "transcripts/adams/data").glob("*.dat")):
        yield Target(path, 90, ("--time-limit", "89"))


def measure_median_solve():
    """Run this before any other child process, because the peak memory is that of all so far."""
    times = []
    for seed in MEDIAN_SEEDS:
        start_time = time.perf_counter()
        command = [ADVENT, "solve", SHARED / "data/woods350.dat", "--seed", str(seed)]
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start_time)
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    figures = (
        f"median {statistics.median(times):.1f} s, {min(times):.1f} to {max(times):.1f} s; at most {megabytes:.0f} MB"
    )
    print(f"the 350, won with {len(times)} seeds: {figures}  (target: 8 s, 300 MB)")


def measure_solver():
    """ADVENT_BENCH_FILTER is a regular expression that selects targets by their label."""
    for target in list_targets():
        label = " ".join([Path(target.game).name, *target.options])
        if re.search(os.environ.get("ADVENT_BENCH_FILTER", ""), label):
            print(f"{label:36}{measure_target(target)}", flush=True)


def measure_target(target):
    with tempfile.TemporaryDirectory() as directory:
        path, start_time = Path(directory, "solution.txt"), time.perf_counter()
        process = subprocess.run([ADVENT, "solve", target.game, *target.options, "-o", path], capture_output=True)
        seconds = time.perf_counter() - start_time
        if process.returncode not in (0, 1):
            raise advent.AdventError(process.stderr.decode())
        subprocess.run([ADVENT, "replay", path], check=True, capture_output=True)
        game = play_recording(runner.load_case(path, runner.ReplayOptions()))
    is_met = process.returncode == 0 if target.min_score is None else game.score >= target.min_score
    is_met &= seconds <= target.seconds and game.turns <= (target.max_turn_count or game.turns)
    requirement = "a win" if target.min_score is None else f"{target.min_score} points"
    requirement += f" in {target.max_turn_count} turns" if target.max_turn_count else ""
    figures = f"{game.score:4} of {game.max_score:3}{game.turns:5} turns{seconds:7.1f} s"
    return f"{figures}  {'met' if is_met else 'MISSED':6}  (target: {requirement}, {target.seconds} s)"
