"""The parent process of another program, which cleans up after it however advent ends, SIGKILL included.

    python supervisor.py DIRECTORY STDIN_FD STDOUT_FD STDERR_FD PROGRAM [ARGUMENT...]

It creates DIRECTORY and starts PROGRAM. When PROGRAM exits, or its own stdin closes, it kills every descendant and
deletes DIRECTORY. It writes two lines to stdout: the process ID or a negated errno, and then the exit status.

It starts with every game, so it runs without `site`, and avoids the imports of `subprocess`, `pathlib` and `advent`.
"""

# ruff: noqa: PTH102, PTH106, PTH123

import os
import select
import signal
import sys
from contextlib import ExitStack, suppress
lazy import ctypes
lazy import shutil

_PR_SET_CHILD_SUBREAPER = 36
_CHILDREN_PATH = "/proc/thread-self/children"


def supervise_program(directory: str, descriptors: list[int], arguments: list[str]) -> None:
    signal_descriptor = _route_signals()
    _adopt_orphans()
    with ExitStack() as cleanup:
        try:
            os.mkdir(directory, 0o700)
            cleanup.callback(_delete_directory, directory)
            process_id = _spawn_program(descriptors, arguments)
        except OSError as error:
            _report_number(-(error.errno or 0))
            return
        cleanup.callback(_kill_descendants)
        cleanup.callback(kill_process_group, process_id)
        _report_number(process_id)
        _report_number(_wait_for_exit(process_id, signal_descriptor))


def _route_signals() -> int:
    """Return a descriptor from which the number of each signal can be read. No signal then prevents the cleanup."""
    read_descriptor, write_descriptor = os.pipe()
    os.set_blocking(write_descriptor, False)
    signal.set_wakeup_fd(write_descriptor)
    for signal_number in signal.SIGCHLD, signal.SIGHUP, signal.SIGINT, signal.SIGTERM:
        signal.signal(signal_number, lambda *_: None)
    return read_descriptor


def _adopt_orphans() -> None:
    """On Linux, become the parent of each descendant whose parent exits, so that none can be missed."""
    if sys.platform == "linux":
        with suppress(ImportError):  # Python can be built without ctypes
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))


def _spawn_program(descriptors: list[int], arguments: list[str]) -> int:
    """Start the program in a new process group, with `descriptors` as its standard streams, and return its ID."""
    redirections = [(os.POSIX_SPAWN_DUP2, descriptor, target) for target, descriptor in enumerate(descriptors)]
    for descriptor in descriptors:
        os.set_inheritable(descriptor, False)
    ignored_by_python = signal.SIGPIPE, signal.SIGXFSZ
    return os.posix_spawnp(
        arguments[0], arguments, os.environ, file_actions=redirections, setpgroup=0, setsigdef=ignored_by_python
    )


def _report_number(number: int) -> None:
    with suppress(BrokenPipeError):  # advent has been killed
        os.write(sys.stdout.fileno(), b"%d\n" % number)


def _wait_for_exit(process_id: int, signal_descriptor: int) -> int:
    """Return the program's exit status, or that of a killed program if stdin closes or a signal arrives first."""
    while True:
        exited_id, wait_status = os.waitpid(-1, os.WNOHANG)  # also reaps the adopted orphans
        if exited_id == process_id:
            return os.waitstatus_to_exitcode(wait_status)
        if exited_id:
            continue
        readable, _, _ = select.select([sys.stdin, signal_descriptor], [], [])
        if sys.stdin in readable or ord(os.read(signal_descriptor, 1)) != signal.SIGCHLD:
            return -signal.SIGKILL


def kill_process_group(group_id: int) -> None:
    # macOS raises EPERM, not ESRCH, if every member of the group is a zombie.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group_id, signal.SIGKILL)


def _kill_descendants() -> None:
    """Kill and reap one generation at a time. The children of a killed process become ours."""
    while killed_ids := [child_id for child_id in _list_child_ids() if _kill_process(child_id)]:
        for child_id in killed_ids:
            os.waitpid(child_id, 0)


def _list_child_ids() -> list[int]:
    """Return the IDs of this process's children, or none on a system that does not list them."""
    with suppress(FileNotFoundError), open(_CHILDREN_PATH, "rb") as file:
        return [int(field) for field in file.read().split()]
    return []


def _kill_process(process_id: int) -> bool:
    """Send SIGKILL, and return whether that was permitted. It is not if the process runs as another user."""
    try:
        os.kill(process_id, signal.SIGKILL)
    except PermissionError:
        return False
    return True


def _delete_directory(directory: str) -> None:
    try:
        os.rmdir(directory)  # it is usually empty, which spares the import of shutil
    except OSError:
        shutil.rmtree(directory, ignore_errors=True)


if __name__ == "__main__":
    supervise_program(sys.argv[1], [int(argument) for argument in sys.argv[2:5]], sys.argv[5:])
