"""A progress bar with the time left, on a terminal only."""

import sys
from typing import Any

from .listening import LISTENER, stop_if_asked


class ProgressBar:
    def __init__(self, title: str, *, doing: str = "") -> None:
        """`doing` is what a player is told, where the work is not what was asked for."""
        self.title, self._doing = title, doing
        self._bar: Any = None
        self._task: Any = None

    def show(self, done: float, expected: float) -> None:
        """The bar appears with the first results, after any notices."""
        stop_if_asked()
        if listener := LISTENER.get():
            listener.share_done = done / max(expected, done + 1e-9)
            listener.doing = self._doing
        elif self._bar is None and sys.stderr.isatty():
            from rich import console, progress

            columns = (progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn(), "left")
            self._bar = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                *columns,
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._task = self._bar.add_task(self.title, total=expected)
            self._bar.start()
        if self._bar is not None:
            self._bar.update(self._task, description=self.title, completed=done, total=max(expected, done + 1e-9))

    def close(self) -> None:
        if listener := LISTENER.get():
            listener.doing, listener.share_done = "", None
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


class Unseen:
    """For small runs within a larger one, which has the bar."""

    def show(self, done: float, expected: float) -> None:
        pass

    def close(self) -> None:
        pass
