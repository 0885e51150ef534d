"""The time and memory of a command, in a process of its own."""

import json
import os
import subprocess
import sys
import time
from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None  # at its peak; Windows does not tell


def cost_of(line: str, **environment: str) -> Cost:
    """A child's peak memory starts at its parent's, so this file is run as a small parent."""
    command = [sys.executable, __file__, *line.split()]
    return Cost(*json.loads(subprocess.check_output(command, env=os.environ | environment)))


def _run(words: list[str]) -> Cost:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "montecarlo", *words], capture_output=True, check=True)
    seconds = time.perf_counter() - started
    if sys.platform == "win32":
        return Cost(seconds, None)
    import resource

    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return Cost(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


if __name__ == "__main__":
    print(json.dumps(astuple(_run(sys.argv[1:]))))
