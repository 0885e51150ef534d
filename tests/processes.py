"""The command as users run it: in a process of its own."""

import os
import shlex
import subprocess
import sys
import time


def start(line, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "montecarlo", *shlex.split(line)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | environment,
    )


def finish(process):
    """(status, stdout, stderr)"""
    try:
        out, err = process.communicate(timeout=240)
    finally:
        process.kill()
    return process.returncode, out, err


def run(line, **environment):
    return finish(start(line, **environment))


def run_python(code, *flags, **environment):
    done = subprocess.run(
        [sys.executable, *flags, "-c", code], capture_output=True, text=True, timeout=240, env=os.environ | environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def timeless(result):
    """A result's JSON without what may differ between two runs of one seed."""
    data = result if isinstance(result, dict) else result.to_dict()
    return {key: value for key, value in data.items() if key != "timing"}
