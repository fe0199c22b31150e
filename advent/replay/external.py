"""Feeds a transcript's input to another program, and compares its replies."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import attrs

from advent import fileio
from advent.errors import AdventError
from advent.replay.explanation.draw_effect import DrawEffect, find_draw_effect
from advent.replay.process import InteractiveProcess, IoMode, ProcessError
from advent.replay.program import Program, run_program, split_command
from advent.replay.runner import Mismatch, ReplayCase
from advent.transcripts.reader import INPUT, LOOSE_INPUT, parse_transcript

_PLACEHOLDER = re.compile(r"\{(data|seed|edition)\}")
_PROMPTS = re.compile(r"^(>(?!>) ?)+", re.MULTILINE)
_DEFAULT_ARGUMENTS = ["{data}", "--seed", "{seed}"]
_POLL_SECONDS = 0.05
_EXIT_TIMEOUT_SECONDS = 2
_NEEDS_BATCH = sentinel("_NEEDS_BATCH")


def find_first_mismatch(case: ReplayCase, command: str, timeout: float, is_exact_command: bool) -> Mismatch | None:
    for turn in case.transcript.turns:
        if turn.get_save() is not None:
            raise AdventError.from_location(
                case.transcript.path, turn.line, "--against cannot pass a #! restore: save to a program"
            )
    adds_arguments = not is_exact_command and not _PLACEHOLDER.search(command)
    arguments = _fill_placeholders(split_command(command) + _DEFAULT_ARGUMENTS * adds_arguments, case)
    mismatch = _compare_interactively(arguments, case, timeout) if os.name == "posix" else _NEEDS_BATCH
    if mismatch is _NEEDS_BATCH:
        mismatch = _compare_in_batch(arguments, case, timeout)
    if mismatch is None:
        return None
    notes = [*_describe_draw_effect(case, mismatch)]
    if adds_arguments and mismatch.index == 0:
        notes.append("{data} --seed {seed} was added to the command; --exact-command runs it as typed")
    return attrs.evolve(mismatch, notes=tuple(notes))


def _fill_placeholders(arguments: list[str], case: ReplayCase) -> list[str]:
    values = {"data": str(Path(case.cave.path).absolute()), "seed": str(case.seed), "edition": case.cave.edition}
    return [_PLACEHOLDER.sub(lambda name: values[name[1]], argument) for argument in arguments]


def _describe_draw_effect(case: ReplayCase, mismatch: Mismatch) -> Iterator[str]:
    if case.matches_reply(mismatch.index, mismatch.actual):
        return
    effect = find_draw_effect(case, mismatch)
    if effect is DrawEffect.EXPLAINS_REPLY:
        yield "this falls on a random draw: the original gives the program's reply with other draws"
    elif effect is DrawEffect.VARIES_REPLY:
        yield "this falls on a random draw, but none of the draws tried gives the program's reply"


def _describe_exit(status: int | None, stderr: str) -> str:
    return f"exited with status {status}: {stderr.strip()[-300:]}" if status else ""


def _compare_reply(case: ReplayCase, index: int, reply: str, error_message: str) -> Mismatch | None:
    if not error_message and case.matches_reply(index, reply):
        return None
    return Mismatch(index, reply, f"the other program {error_message or 'replies differently'}")


def _compare_interactively(arguments: list[str], case: ReplayCase, timeout: float) -> Mismatch | _NEEDS_BATCH | None:
    """Send one line at a time, so that output at end of input belongs to no reply."""
    with InteractiveProcess(arguments, timeout, IoMode.PTY_OUTPUT) as process:
        for index, turn in enumerate(case.transcript.turns):
            try:
                reply = process.send_line(turn.command) if index else process.start()
            except ProcessError as error:
                return _compare_reply(case, index, error.partial_reply, error.reason)
            if mismatch := _compare_reply(case, index, reply, _describe_exit(process.exit_status, process.stderr_tail)):
                # The program may hold its output until end of input.
                return mismatch if reply or process.has_exited else _NEEDS_BATCH
        process.close_input(min(timeout, _EXIT_TIMEOUT_SECONDS))
    return None


def _compare_in_batch(arguments: list[str], case: ReplayCase, timeout: float) -> Mismatch | None:
    output, error_message = _collect_output(arguments, case, timeout)
    replies = _split_replies(output, case)
    index = next(
        (index for index, reply in enumerate(replies) if not case.matches_reply(index, reply)), len(replies) - 1
    )
    return _compare_reply(case, index, replies[index], error_message)


def _collect_output(arguments: list[str], case: ReplayCase, timeout: float) -> tuple[str, str]:
    """Return the program's stdout, and an error message that is empty on success."""
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write("".join(turn.command + "\n" for turn in case.transcript.turns[1:]).encode())
        stdin.seek(0)
        with run_program(arguments, stdin.fileno(), stdout.fileno(), stderr.fileno()) as process:
            error_message = _wait_for_exit(process, timeout, stdout, stderr)
            exit_status = process.poll()
        return _read_output(stdout), error_message or _describe_exit(exit_status, _read_output(stderr))


def _wait_for_exit(process: Program, timeout: float, *outputs: IO[bytes]) -> str:
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
            return ""
        if any(os.fstat(output.fileno()).st_size > fileio.MAX_FILE_SIZE for output in outputs):
            return f"wrote more than {fileio.MAX_FILE_SIZE:,} bytes"
    return f"timed out after {timeout:g} s"


def _read_output(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(fileio.MAX_FILE_SIZE).decode(errors="replace").replace("\r\n", "\n")


def _split_replies(output: str, case: ReplayCase) -> list[str]:
    """Return one reply per turn. Output without echoed input is split where the expected replies end."""
    turns = case.transcript.turns
    with suppress(AdventError):
        echoed = parse_transcript(output, "output", INPUT if output.startswith("#!") else LOOSE_INPUT)
        pairs = list(zip(echoed.turns, turns, strict=False))[1:]
        same_input = all(
            actual.command.strip().upper() == expected.command.strip().upper() for actual, expected in pairs
        )
        if same_input and (pairs or echoed.header):
            return [*(turn.reply for turn in echoed.turns), *[""] * len(turns)][: len(turns)]
    units, separator = case.split_for_comparison(_PROMPTS.sub("", output)), " " if case.loose else "\n"
    replies, start = [], 0
    for turn in turns:
        end = len(units) if turn is turns[-1] else start + len(case.split_for_comparison(turn.reply))
        replies.append(separator.join(units[start:end]))
        start = end
    return replies
