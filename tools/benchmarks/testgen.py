"""`advent generate-tests` on the 350 and its edited caves. Run it on an idle machine: the solver uses two cores."""

import re
import subprocess
import tempfile
import time
from pathlib import Path

import attrs

from advent.replay import runner
from tools.benchmarks.timing import ADVENT, SHARED

MIN_COUNTS_350 = {"rooms": 140, "travel rows": 491, "messages": 185}
MIN_PERCENTS_EDITED = {"rooms": 98, "travel rows": 97, "messages": 85}
MAX_TURN_COUNT = 10_000
MAX_SECONDS_350 = 45
MAX_SECONDS_EDITED = 120


@attrs.frozen
class Measurement:
    counts: dict[str, tuple[int, int]]  # the covered targets and all targets, by category
    turn_count: int
    seconds: float


def measure_suites():
    path = SHARED / "data/woods350.dat"
    measurement = measure_suite(path)
    has_coverage = all(measurement.counts[name][0] >= count for name, count in MIN_COUNTS_350.items())
    print_measurement(path, measurement, has_coverage, MAX_SECONDS_350)

    for path in sorted((SHARED / "transcripts/woods350/data").glob("*.dat")):
        measurement = measure_suite(path)
        percents = {name: 100 * covered / total for name, (covered, total) in measurement.counts.items()}
        has_coverage = all(percents[name] >= percent for name, percent in MIN_PERCENTS_EDITED.items())
        print_measurement(path, measurement, has_coverage, MAX_SECONDS_EDITED)


def measure_suite(data_path):
    with tempfile.TemporaryDirectory() as directory:
        start_time = time.perf_counter()
        subprocess.run([ADVENT, "generate-tests", data_path, "-o", directory], check=True, capture_output=True)
        seconds = time.perf_counter() - start_time
        report = subprocess.check_output([ADVENT, "replay", directory, "--coverage"], text=True)
        cases = [runner.load_case(path, runner.ReplayOptions()) for path in Path(directory).iterdir()]
    turn_count = sum(len(case.transcript.turns) - 1 for case in cases)
    matches = re.findall(r"^  (rooms|travel rows|messages): (\d+) of (\d+)", report, re.MULTILINE)
    counts = {name: (int(covered), int(total)) for name, covered, total in matches}
    return Measurement(counts, turn_count, seconds)


def print_measurement(path, measurement, has_coverage, max_seconds):
    is_met = has_coverage and measurement.turn_count <= MAX_TURN_COUNT and measurement.seconds <= max_seconds
    figures = "".join(f"{covered:5} of {total} {name}" for name, (covered, total) in measurement.counts.items())
    costs = f"{measurement.turn_count:6} turns{measurement.seconds:7.1f} s"
    print(f"{path.name:22}{figures}{costs}  {'met' if is_met else 'MISSED'}", flush=True)
