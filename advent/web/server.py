"""Runs the web application until a signal ends it."""

import asyncio
import os
import signal
import socket
from types import FrameType

import uvicorn
from starlette.applications import Starlette

SHUTDOWN_TIMEOUT_SECONDS = 1

_SIGNAL_STATUS_BASE = 128  # a shell reports this plus the number of the signal


class Server(uvicorn.Server):
    """After SIGINT or SIGTERM, requests in progress have SHUTDOWN_TIMEOUT_SECONDS to finish.

    uvicorn would wait for a stalled client or a hint search. Its own timeout cancels their tasks, and logs a traceback
    for each. The server holds no state, so it can exit without them.
    """

    def __init__(self, app: Starlette) -> None:
        super().__init__(uvicorn.Config(app, log_level="warning"))
        self._exit_signal: int = signal.SIGINT

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:  # a second Ctrl-C would cancel the tasks too
            self._exit_signal = sig
            super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        timer = asyncio.get_running_loop().call_later(SHUTDOWN_TIMEOUT_SECONDS, self._exit_process)
        await super().shutdown(sockets)
        timer.cancel()

    def _exit_process(self) -> None:
        """Exit with the same status as after a complete shutdown."""
        if self._exit_signal != signal.SIGINT:
            signal.signal(self._exit_signal, signal.SIG_DFL)
            signal.raise_signal(self._exit_signal)
        os._exit(_SIGNAL_STATUS_BASE + self._exit_signal)
