"""The time and memory of a command, in a process of its own."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None  # at its peak; Windows does not tell


def cost_of(line: str, **environment: str) -> Cost:
    started, peak = time.perf_counter(), None
    process = subprocess.Popen(
        [sys.executable, "-m", "montecarlo", *line.split()],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | environment,
    )
    if hasattr(os, "wait4"):
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    if process.wait():
        raise SystemExit(f"montecarlo {line} failed")
    return Cost(time.perf_counter() - started, peak)
