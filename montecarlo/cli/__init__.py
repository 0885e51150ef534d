"""The `montecarlo` command: parse, call the analysis, print."""

import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

REFUSED, FAILED, INTERRUPTED = 2, 1, 130


def _leave_now(status: int) -> NoReturn:
    """Threads may still be compiling, or stuck in a strategy; tearing the interpreter down under them could crash."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def _interrupt_once(*_: object) -> None:
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    raise KeyboardInterrupt


def main() -> None:
    signal.signal(signal.SIGINT, _interrupt_once)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin against ours
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        import click

        from ..core.errors import InputError, RunError
        from .commands import commands
    except KeyboardInterrupt:
        _leave_now(INTERRUPTED)
    try:
        status = commands.main(prog_name="montecarlo", standalone_mode=False) or 0
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = REFUSED
    except (InputError, RunError) as error:
        print(f"Error: {error}", file=sys.stderr)
        status = REFUSED if isinstance(error, InputError) else FAILED
    except (KeyboardInterrupt, click.Abort):
        print("Stopped.", file=sys.stderr)
        status = INTERRUPTED
    except OSError as error:
        print(f"Error: {error}", file=sys.stderr)
        status = FAILED
    if status:
        _leave_now(status)
