"""A study is a question put to some tables; a runner plays studies on threads or a cluster, and shows progress."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, Self

from ..core.text import whole_number
from ..display.progress import Progress
from ..engine.job import Job
from ..engine.setup import Setup
from ..engine.tally import Sums
from ..engine.threads import Machine, usable_cores
from ..stats.estimators import Z, evaluate, plan_for
from .options import Count
from .rows import RowLayout, RowSink

MOST_THREADS = 1024


class Study:
    """All its tables play the same shuffles, numbered from `first`. `tree` holds the figures to estimate."""

    def __init__(self, setups: Sequence[Setup], tree: Any, *, first: int = 0, rows: RowLayout | None = None) -> None:
        self.tree, self.first, self.rows = tree, first, rows
        self.job = Job(setups, plan_for(tree, rows.measures if rows else ()))
        self.tally = self.job.plan.empty()

    @property
    def n(self) -> int:
        """Shuffles played so far."""
        return self.tally.n

    @property
    def sums(self) -> Sums:
        return Sums(self.job.plan, self.tally)

    def answer(self, z: float = Z) -> Any:
        """The tree, with estimates in place of figures."""
        return evaluate(self.tree, self.sums, z)


class Runner:
    def __init__(self, title: str, threads: Count = None, scheduler: Any = None) -> None:
        count = usable_cores() if threads is None else whole_number(threads, "The number of threads", 1, MOST_THREADS)
        self.progress, self.played, self.expected = Progress(title), 0, 0  # in games, at all tables
        self.rows: RowSink | None = None
        self.after_chunk: Callable[[], None] = lambda: None
        self._started = time.perf_counter()
        if scheduler is None:
            self.machine = Machine(count)
        else:
            from ..engine.cluster import Cluster

            self.machine = Cluster(scheduler)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.close()
        self.machine.close()

    def play(self, study: Study, shuffles: int) -> None:
        """Plays on until the study has that many. After Ctrl-C it holds an unbroken run of them."""
        if study.n >= shuffles:
            return
        tables = len(study.job.setups)
        self.expected = max(self.expected, self.played + (shuffles - study.n) * tables)
        debugging = any(setup.interpret for setup in study.job.setups)  # a bar would trample on print and pdb
        with closing(self.machine.chunks(study.job, study.first + study.n, study.first + shuffles)) as chunks:
            for chunk in chunks:
                merged = study.tally + chunk.tally
                if self.rows and study.rows:
                    self.rows.add(study.rows.frame(study.first + study.n, chunk.rows))
                study.tally = merged
                self.played += chunk.tally.n * tables
                if not debugging:
                    self.progress.show(self.played, self.expected)
                self.after_chunk()

    def timing(self) -> dict[str, Any]:
        return {"seconds": round(time.perf_counter() - self._started, 3), "threads": self.machine.threads}
