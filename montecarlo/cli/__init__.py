"""The `montecarlo` command: parse, call the analysis, print."""

import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from ..core.errors import InputError, RunError
from ..core.files import discard_unfinished

REFUSED, FAILED, INTERRUPTED = 2, 1, 130
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_received: list[int] = []


def _exit(status: int) -> NoReturn:
    discard_unfinished()
    os._exit(128 + _received[0] if _received and status == INTERRUPTED else status)


def _leave_now(status: int) -> NoReturn:
    """Threads may still be compiling, or stuck in a strategy; tearing the interpreter down under them could crash."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    _exit(status)


def _stop(number: int, _: object) -> None:
    """The first signal ends a run as Ctrl-C does, with the figures so far. The second ends it at once."""
    if _received:
        _exit(INTERRUPTED)
    _received.append(number)
    raise KeyboardInterrupt


def main() -> None:
    for number in _STOP_SIGNALS:
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # nohup must still work
            signal.signal(number, _stop)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin against ours
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        import click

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
