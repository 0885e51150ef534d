"""One-line notices. They go to stderr, so that stdout holds only results."""

import sys
from contextlib import suppress

from .listening import LISTENER


def notice(text: str, *, doing: str = "") -> None:
    """For one that announces a wait, `doing` is what a player is told."""
    if not (listener := LISTENER.get()):
        with suppress(BrokenPipeError):  # the work goes on, though nobody reads
            print(text, file=sys.stderr, flush=True)
    elif doing:
        listener.doing, listener.share_done = doing, None
    else:
        listener.notices.append(text)
