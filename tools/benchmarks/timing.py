"""Timing candidates against each other on a machine that may be busy."""

import os
import pty
import subprocess
import sys
import time
from pathlib import Path

SHARED = Path(__file__).parents[3] / "shared"
ADVENT = Path(sys.executable).with_name("advent")

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def measure_interleaved(*candidates, round_count=15):
    """Return each candidate's best time in seconds. One that returns a float has timed itself."""
    best_times = [float("inf")] * len(candidates)
    for _ in range(round_count):
        for index, candidate in enumerate(candidates):
            start_time = time.perf_counter()
            result = candidate()
            elapsed = result if isinstance(result, float) else time.perf_counter() - start_time
            best_times[index] = min(best_times[index], elapsed)
    return best_times


def make_process_runner(*arguments, expected_status=0):
    def run_process():
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        status = subprocess.call([*map(str, arguments)], env=ENVIRONMENT, **streams)
        assert status == expected_status, f"{arguments} exited with {status}"

    return run_process


def make_prompt_timer(*arguments):
    def measure_first_prompt():
        controller, terminal = pty.openpty()
        start_time, output = time.perf_counter(), b""
        with subprocess.Popen(arguments, stdin=terminal, stdout=terminal, stderr=terminal, env=ENVIRONMENT) as process:
            os.close(terminal)
            while not output.endswith(b"> "):
                output += os.read(controller, 4096)
            elapsed = time.perf_counter() - start_time
            process.kill()
        os.close(controller)
        return elapsed

    return measure_first_prompt


def print_result(label, figures, ratio, target):
    print(f"{label:46}{figures:36}{ratio:8.2f}x  (target: {target})", flush=True)
