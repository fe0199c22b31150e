"""The entry point: runs a subcommand, and turns its errors into a message and an exit status."""

import atexit
import gc
import sys
from collections.abc import Sequence

from advent.errors import AdventError
lazy from advent.cli.output import ExitCode, notify
lazy from advent.cli.streams import configure_streams, discard_stdout
lazy from advent.cli.subcommands import parse_arguments

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000  # caves and transcripts are many small values, with few cycles


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)  # before the lazy imports, which allocate much
    atexit.register(gc.freeze)  # skips the collections at exit, which are a tenth of a short command's time
    configure_streams()
    try:
        return _run_subcommand(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return ExitCode.INTERRUPTED
    except OSError as error:
        discard_stdout()
        if isinstance(error, BrokenPipeError):
            return ExitCode.PIPE_CLOSED
        notify(f"{error.filename or 'cannot write the output'}: {error.strerror}")
        return ExitCode.INVALID_INPUT


def _run_subcommand(arguments: Sequence[str]) -> int:
    try:
        options = parse_arguments(arguments)
        status: int = options.run(options)
        return status
    except AdventError as error:
        notify(str(error))
        return ExitCode.INVALID_INPUT
    finally:
        sys.stdout.flush()  # also after --help, whose write errors argparse ignores
