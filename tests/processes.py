"""Observing the processes that a command starts, through Linux's /proc."""

import time
from contextlib import suppress
from pathlib import Path

from tests.support import require_dependency

TIMEOUT_SECONDS = 60


def require_process_tree():
    require_dependency(Path("/proc/thread-self/children").exists(), "/proc/PID/task/TID/children")


def wait_until(predicate):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not predicate():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def list_descendant_ids(process_id):
    descendant_ids = []
    for path in Path(f"/proc/{process_id}/task").glob("*/children"):
        with suppress(OSError):
            for child_id in map(int, path.read_text().split()):
                descendant_ids += [child_id, *list_descendant_ids(child_id)]
    return descendant_ids


def is_running(process_id):
    try:
        return "\nState:\tZ" not in Path(f"/proc/{process_id}/status").read_text()
    except OSError:
        return False
