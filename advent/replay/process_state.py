"""Tells from Linux's /proc whether a process and its descendants are blocked on their input."""

import os
import platform
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path

import attrs

_NO_TIMEOUT = 0xFFFFFFFF  # -1 as a C int
_HAS_PROC_CHILDREN = Path("/proc/thread-self/children").exists()


class ProcessState(Enum):
    BUSY = auto()  # running, or sleeping without waiting for input
    BLOCKED = auto()  # it needs more input to continue
    UNKNOWN = auto()


@attrs.frozen
class SyscallNumbers:
    reads: tuple[int, ...]
    sleeps: tuple[int, ...]
    polls: dict[int, tuple[int, int]]  # the timeout argument's index, and its value if there is no timeout


_SYSCALLS = {
    "x86_64": SyscallNumbers(
        reads=(0, 19),
        sleeps=(35, 230),
        polls={
            7: (2, _NO_TIMEOUT),  # poll
            23: (4, 0),  # select
            232: (3, _NO_TIMEOUT),  # epoll_wait
            270: (4, 0),  # pselect6
            271: (2, 0),  # ppoll
            281: (3, _NO_TIMEOUT),  # epoll_pwait
        },
    ),
    "aarch64": SyscallNumbers(reads=(63, 65), sleeps=(101, 115), polls={22: (3, _NO_TIMEOUT), 72: (4, 0), 73: (2, 0)}),
}.get(platform.machine())


def get_process_state(pid: int, input_stat: os.stat_result) -> ProcessState:
    """Return the state of the process tree of `pid`, whose stdin is the file that `input_stat` describes."""
    if _SYSCALLS is None or not _HAS_PROC_CHILDREN:
        return ProcessState.UNKNOWN
    try:
        threads = list(_list_threads(pid))
        # Threads are sampled one by one, so the sample is valid only if none of them ran meanwhile.
        counters = _read_scheduler_counters(threads)
        state = _classify_threads(threads, input_stat, _SYSCALLS)
        if state is ProcessState.BUSY or counters != _read_scheduler_counters(list(_list_threads(pid))):
            return ProcessState.BUSY
    except FileNotFoundError, ProcessLookupError:  # a thread has just exited
        return ProcessState.BUSY
    except PermissionError:  # a setgid program, or ptrace is restricted
        return ProcessState.UNKNOWN
    return state


def _read_fields(path: str) -> list[bytes]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 4096).split()
    finally:
        os.close(descriptor)


def _list_threads(pid: int) -> Iterator[str]:
    for thread_id in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208 (runs every turn, and Path is slower)
        yield (thread := f"/proc/{pid}/task/{thread_id}")
        for child in _read_fields(f"{thread}/children"):
            yield from _list_threads(int(child))


def _read_scheduler_counters(threads: list[str]) -> list[list[bytes]]:
    return [_read_fields(f"{thread}/schedstat") for thread in threads] if len(threads) > 1 else []


def _classify_threads(threads: list[str], input_stat: os.stat_result, syscalls: SyscallNumbers) -> ProcessState:
    is_waiting = has_timer = has_timed_poll = False
    for thread in threads:
        fields = _read_fields(f"{thread}/syscall")
        if fields[0] == b"running" or (len(threads) > 1 and _is_waiting_for_disk(thread)):
            return ProcessState.BUSY
        number, arguments = int(fields[0]), [int(field, 16) for field in fields[1:]]
        if number in syscalls.reads:
            is_waiting |= os.path.samestat(Path(f"{thread}/fd/{arguments[0]}").stat(), input_stat)
        elif number in syscalls.sleeps:
            if _is_foreground_sleep(thread):
                return ProcessState.BUSY
            has_timer = True
        elif number in syscalls.polls:
            index, no_timeout = syscalls.polls[number]
            if (arguments[index] & no_timeout if no_timeout else arguments[index]) == no_timeout:
                is_waiting = True
            else:
                has_timed_poll = True
    if has_timed_poll or (is_waiting and has_timer):
        return ProcessState.UNKNOWN
    return ProcessState.BLOCKED if is_waiting else ProcessState.BUSY


def _is_foreground_sleep(thread: str) -> bool:
    """A helper thread may sleep forever, and so may a shell's background job, whose stdin is the null device."""
    stdin = Path(thread, "fd/0")
    return len(list(Path(thread).parent.iterdir())) == 1 and stdin.exists() and not stdin.samefile(os.devnull)


def _is_waiting_for_disk(thread: str) -> bool:
    return b" ".join(_read_fields(f"{thread}/stat")).rpartition(b") ")[2].startswith(b"D")
