"""Reading lines at a terminal that may be closed, in a process that may be signalled.

Once the terminal is closed, editline retries its read forever, and Python's signal handlers never run.
A watchdog thread therefore ends the process whenever it must exit while `input` is running.
"""

import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

with suppress(ImportError):  # the Windows console has its own line editing
    import readline  # noqa: F401 (importing it adds line editing to `input`)

if sys.platform == "win32":
    _EXIT_SIGNALS = (signal.SIGINT, signal.SIGTERM)
else:
    import termios

    _EXIT_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_POLL_INTERVAL_SECONDS = 0.25  # a process that does not lead its session may get no SIGHUP


class LineReader:
    """An exit signal raises KeyboardInterrupt in the main thread, or calls `on_exit` in the watchdog thread."""

    def __init__(self, on_exit: Callable[[], int]) -> None:
        """`on_exit` saves the game and returns the exit status."""
        self._exit_lock = threading.RLock()  # the main thread releases it only during `input`
        self._exit_lock.acquire()
        self._start_watchdog(on_exit)
        for signal_number in _EXIT_SIGNALS:
            signal.signal(signal_number, _raise_interrupt)

    def read_line(self, prompt: str) -> str:
        self._exit_lock.release()
        line = input(prompt)
        self._exit_lock.acquire()
        return line

    def begin_exit(self) -> None:
        """Keep signals and the watchdog from interrupting the main thread's final save."""
        _ignore_exit_signals()
        self._exit_lock.acquire()

    def _start_watchdog(self, on_exit: Callable[[], int]) -> None:
        if sys.platform == "win32":
            return
        terminal_fd = sys.stdin.fileno()
        terminal_attributes = termios.tcgetattr(terminal_fd)
        signal_read_fd, signal_write_fd = os.pipe()
        os.set_blocking(signal_write_fd, False)
        signal.set_wakeup_fd(signal_write_fd)

        def watch_terminal() -> None:
            while os.isatty(terminal_fd) and not select.select([signal_read_fd], [], [], _POLL_INTERVAL_SECONDS)[0]:
                pass
            with self._exit_lock:
                with suppress(OSError, termios.error):
                    if os.tcgetpgrp(terminal_fd) == os.getpgrp():  # a background job must not change the modes
                        termios.tcsetattr(terminal_fd, termios.TCSANOW, terminal_attributes)
                os._exit(on_exit())

        threading.Thread(target=watch_terminal, daemon=True).start()


def _ignore_exit_signals() -> None:
    for signal_number in _EXIT_SIGNALS:
        signal.signal(signal_number, _ignore_signal)  # with SIG_IGN, Python warns of a signal already pending


def _ignore_signal(signal_number: int, frame: FrameType | None) -> None:
    pass


def _raise_interrupt(signal_number: int, frame: FrameType | None) -> None:
    _ignore_exit_signals()
    raise KeyboardInterrupt
