"""A study is a question put to some tables; a runner plays studies on threads or a cluster, and shows progress."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from ..core.text import whole_number
from ..simulation.job import Job
from ..simulation.setup import Setup
from ..simulation.tally import Sums
from ..simulation.threads import Executor, usable_cores
from ..stats.intervals import Z
from ..stats.planning import filled, plan_for
from .answers import Timing
from .options import Count
from .row_sinks import RowSink
from .rows import RowLayout

MOST_THREADS = 1024
Outline = TypeVar("Outline", covariant=True)


class Study(Generic[Outline]):
    """All its tables play the same shuffles, numbered from `first`. `outline` has the estimates to make, pending."""

    def __init__(
        self, setups: Sequence[Setup], outline: Outline, *, first: int = 0, rows: RowLayout | None = None
    ) -> None:
        self.outline, self.first, self.rows = outline, first, rows
        self.job = Job(setups, plan_for(outline, rows.measures if rows else ()))
        self.tally = self.job.plan.empty()

    @property
    def n(self) -> int:
        """Shuffles played so far."""
        return self.tally.n

    @property
    def sums(self) -> Sums:
        return Sums(self.job.plan, self.tally)

    def answer(self, z: float = Z) -> Outline:
        return filled(self.outline, self.sums, z)


class Progress(Protocol):
    def show(self, done: float, expected: float) -> None: ...
    def close(self) -> None: ...


@dataclass(frozen=True)
class Stage:
    """A part of some longer work, whose progress goes from 0 to 1."""

    whole: Progress
    start: float
    end: float

    def show(self, done: float, expected: float) -> None:
        self.whole.show(self.start + (self.end - self.start) * done / max(expected, done, 1), 1)

    def close(self) -> None:
        pass


class Runner:
    def __init__(self, progress: Progress, threads: Count = None, scheduler: Any = None) -> None:
        count = usable_cores() if threads is None else whole_number(threads, "The number of threads", 1, MOST_THREADS)
        self.progress, self.played, self.expected = progress, 0, 0  # in games, at all tables
        self.local_threads = count  # for work that never goes to a cluster
        self.rows: RowSink | None = None
        self.after_chunk: Callable[[], None] = lambda: None
        self._started = time.perf_counter()
        if scheduler is None:
            self.executor = Executor(count)
        else:
            from ..simulation.cluster import Cluster

            self.executor = Cluster(scheduler)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.close()
        self.executor.close()

    def play(self, study: Study[object], shuffles: int) -> None:
        """Plays on until the study has that many. After Ctrl-C it holds an unbroken run of them."""
        if study.n >= shuffles:
            return
        tables = len(study.job.setups)
        self.expected = max(self.expected, self.played + (shuffles - study.n) * tables)
        debugging = any(setup.interpret for setup in study.job.setups)  # a bar would trample on print and pdb
        with closing(self.executor.chunks(study.job, study.first + study.n, study.first + shuffles)) as chunks:
            for chunk in chunks:
                merged = study.tally + chunk.tally
                if self.rows and study.rows:
                    self.rows.add(study.rows.frame(study.first + study.n, chunk.rows))
                study.tally = merged
                self.played += chunk.tally.n * tables
                if not debugging:
                    self.progress.show(self.played, self.expected)
                self.after_chunk()

    def play_or_stop(self, study: Study[object], shuffles: int) -> bool:
        """False if Ctrl-C stopped it."""
        try:
            self.play(study, shuffles)
        except KeyboardInterrupt:
            return False
        return True

    def timing(self) -> Timing:
        return Timing(round(time.perf_counter() - self._started, 3), self.executor.threads)
