"""The progress of a search that has a time limit."""

import sys
import time
from threading import RLock

lazy from tqdm import tqdm

from advent.cli.output import notify

NOTICE_INTERVAL_SECONDS = 10  # between lines of progress, if stderr is not a terminal


class Progress:
    """A bar on a terminal, and otherwise an occasional line."""

    def __init__(self, time_limit: float) -> None:
        self._time_limit, self._start_time, self._notice_count, self._bar = time_limit, time.monotonic(), 0, None
        if sys.stderr.isatty():
            tqdm.set_lock(RLock())  # the default lock starts a resource tracker process
            self._bar = tqdm(total=time_limit, bar_format="{bar:10}| {desc}", leave=False, miniters=0)

    def show_status(self, status: str) -> None:
        elapsed = min(time.monotonic() - self._start_time, self._time_limit)
        text = f"{elapsed:.0f} of {self._time_limit:g} s; {status}"
        if self._bar is not None:
            self._bar.set_description_str(text, refresh=False)
            self._bar.update(elapsed - self._bar.n)
        elif (notice_count := int(elapsed // NOTICE_INTERVAL_SECONDS)) > self._notice_count:
            self._notice_count = notice_count
            notify(text)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
