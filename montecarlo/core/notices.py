"""One-line notices. They go to stderr, so that stdout holds only results."""

import sys


def notice(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
