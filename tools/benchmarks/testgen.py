"""`advent generate-tests` on the 350 and its edited caves. Run it on an idle machine: the solver uses two cores."""

import re
import subprocess
import tempfile
import time
from pathlib import Path

from advent.replay import runner
from tools.benchmarks.timing import ADVENT, SHARED

MIN_PERCENTS = {"rooms": 98, "travel rows": 97, "messages": 85}
MAX_TURN_COUNT, MAX_SECONDS = 10_000, 120


def measure_suites():
    for path in SHARED / "data/woods350.dat", *sorted((SHARED / "transcripts/woods350/data").glob("*.dat")):
        print(f"{path.name:22}{measure_suite(path)}", flush=True)


def measure_suite(data_path):
    with tempfile.TemporaryDirectory() as directory:
        start_time = time.perf_counter()
        subprocess.run([ADVENT, "generate-tests", data_path, "-o", directory], check=True, capture_output=True)
        seconds = time.perf_counter() - start_time
        report = subprocess.check_output([ADVENT, "replay", directory, "--coverage"], text=True)
        cases = [runner.load_case(path, runner.ReplayOptions()) for path in Path(directory).iterdir()]
    turn_count = sum(len(case.transcript.turns) - 1 for case in cases)
    counts = re.findall(r"^  (.+?): (\d+) of (\d+)", report, re.MULTILINE)
    percents = {name: 100 * int(covered) / int(total) for name, covered, total in counts if name in MIN_PERCENTS}
    is_met = turn_count <= MAX_TURN_COUNT and seconds <= MAX_SECONDS
    is_met &= all(percents[name] >= minimum for name, minimum in MIN_PERCENTS.items())
    figures = "".join(f"{percent:6.1f}% of {name}" for name, percent in percents.items())
    return f"{figures}{turn_count:6} turns{seconds:7.1f} s  {'met' if is_met else 'MISSED'}"
