"""One-line notices. They go to stderr, so that stdout holds only results."""

import sys
from contextlib import suppress


def notice(text: str) -> None:
    with suppress(BrokenPipeError):  # the work goes on, though nobody reads
        print(text, file=sys.stderr, flush=True)
