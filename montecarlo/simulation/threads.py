"""Where chunks are played. Results come back in order, so whatever has been merged is an unbroken run of games."""

import contextvars
import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

from ..core.listening import stop_if_asked
from .job import Chunk, Job

if TYPE_CHECKING:
    from .simulator import ReadyBots

Result = TypeVar("Result")
_LARGEST_WITH_ROWS = 1 << 14
_POLL = 0.1  # seconds; a wait without a timeout cannot be interrupted on Windows


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _fulfil(future: "Future[Result]", work: Callable[[], Result]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)


def _await(future: "Future[Result]") -> Result:
    finished = threading.Event()
    future.add_done_callback(lambda _: finished.set())
    stop_if_asked()
    while not finished.wait(_POLL):
        stop_if_asked()
    return future.result()


def interruptibly(work: Callable[[], Result]) -> Result:
    """Runs on a daemon thread, so that Ctrl-C gets through even while compiling or behind an endless loop."""
    future: Future[Result] = Future()
    threading.Thread(target=contextvars.copy_context().run, args=(_fulfil, future, work), daemon=True).start()
    return _await(future)


class Executor:
    """This computer's threads. A subclass sends the same chunks elsewhere."""

    chunk_seconds = 0.1
    largest_chunk = 1 << 18

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._started = 0
        self._work: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._sizes: dict[str, int] = {}
        self._ready: ReadyBots = {}

    def close(self) -> None:
        for _ in range(self._started):
            self._work.put(None)

    def _serve(self) -> None:
        while task := self._work.get():
            _fulfil(*task)

    def prepare(self, job: Job) -> bool:
        """False if the job has a strategy that runs as Python, and so must stay on the caller's thread."""
        return interruptibly(lambda: job.prepare(self._ready))

    def window(self) -> int:
        """How many chunks may be under way."""
        return 3 * self.threads

    def submit(self, job: Job, first: int, count: int) -> Any:
        future: Future[Chunk] = Future()
        self._work.put((future, lambda: job.play(first, count)))
        if self._started < self.threads:
            self._started += 1
            threading.Thread(target=self._serve, daemon=True).start()
        return future

    def collect(self, future: Any) -> Chunk:
        chunk: Chunk = _await(future)
        return chunk

    def chunks(self, job: Job, start: int, stop: int) -> Generator[Chunk, None, None]:
        """Chunks are sized by the clock, which no result depends on."""
        parallel = self.prepare(job)
        pending: deque[Any] = deque()
        try:
            while start < stop or pending:
                size = self._sizes.get(job.token, 1)
                while parallel and start < stop and len(pending) < (window := self.window()):
                    count = min(size, max(size // 8, -(-(stop - start) // window)), stop - start)
                    pending.append(self.submit(job, start, count))
                    start += count
                if parallel:
                    chunk = self.collect(pending[0])
                    pending.popleft()
                else:
                    chunk = job.play(start, min(size, stop - start))
                    start += chunk.tally.n
                fitting = int(chunk.tally.n * self.chunk_seconds / max(chunk.seconds, 1e-6))
                largest = _LARGEST_WITH_ROWS if job.plan.rows else self.largest_chunk
                self._sizes[job.token] = max(1, min(fitting, 16 * max(size, chunk.tally.n), largest))
                yield chunk
        finally:
            for future in pending:
                future.cancel()
            job.release()
