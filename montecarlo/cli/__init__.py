"""The `montecarlo` command: parse, call the library, print."""

import io
import os
import sys

from ..core.errors import InputError, RunError
from .stopping import FAILED, INTERRUPTED, REFUSED, catch_signals, leave_now


def main() -> None:
    catch_signals()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin against ours
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        import click

        from .commands import commands
    except KeyboardInterrupt:
        leave_now(INTERRUPTED)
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
        leave_now(status)
