"""Exit statuses, and the signals that end a command."""

import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from ..core.files import discard_unfinished

REFUSED, FAILED, INTERRUPTED = 2, 1, 130
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_received: list[int] = []


def _exit(status: int) -> NoReturn:
    discard_unfinished()
    os._exit(128 + _received[0] if _received and status == INTERRUPTED else status)


def leave_now(status: int) -> NoReturn:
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


def catch_signals() -> None:
    for number in _STOP_SIGNALS:
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # nohup must still work
            signal.signal(number, _stop)
