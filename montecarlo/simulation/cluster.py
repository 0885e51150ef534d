"""The same chunks on a Dask cluster."""

import asyncio
import logging
import secrets
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from ..core.errors import InputError, RunError
from ..core.notices import notice
from ..core.sources import sources_digest, strategies_digest
from ..core.text import shown
from ..core.version import VERSION
from .job import Chunk, Job
from .threads import Executor, interruptibly

_PATIENCE, _WORKER_PATIENCE = 5, 20  # seconds, to connect and for a first worker
_POLL = 2  # seconds between looks at the workers
_RESUBMISSIONS = 3  # of one chunk; the scheduler gives each up after a few deaths of its own
_JOBS_KEPT = 64
_jobs: dict[str, Job] = {}  # on a worker
_preparing = threading.Lock()

# Sent as text, since a worker on another version may have none of this module.
_ASK_BUILD = "__import__('montecarlo.simulation.cluster').simulation.cluster.build()"


def build() -> str:
    code = f"engine {sources_digest()[:8]}, strategies {strategies_digest()[:8]}"
    return f"montecarlo {VERSION} ({code}) on Python {sys.version_info.major}.{sys.version_info.minor}"


def _mismatch(theirs: str, ours: str) -> str:
    return f"A worker runs {theirs}, but this is {ours}. Install the same version on every worker."


def _play(payload: bytes, token: str, expected: str, first: int, count: int) -> tuple[Chunk, list[str]]:
    from .pickling import unpack

    if build() != expected:  # it joined after the run began
        raise RunError(_mismatch(build(), expected))
    with _preparing:
        if token not in _jobs:
            job = unpack(payload)
            job.prepare()
            _jobs[token] = job
            if len(_jobs) > _JOBS_KEPT:
                del _jobs[next(iter(_jobs))]
        job = _jobs[token]
    return job.play(first, count), job.notices()


def _other_dask(versions: dict[str, Any]) -> str:
    """What to say if the cluster fails. Dask makes no promise that two of its versions work together."""
    ours = versions["client"]["packages"]["distributed"]
    for who, found in [
        ("The scheduler", versions["scheduler"]),
        *(("A worker", w) for w in versions["workers"].values()),
    ]:
        if (theirs := found["packages"]["distributed"]) != ours:
            return f"{who} runs Dask {theirs}, but this is Dask {ours}. Install the same version everywhere."
    return ""


async def _scheduler_versions(address: str) -> Any:
    import distributed

    async with distributed.rpc(address, timeout=_PATIENCE) as scheduler:
        return await scheduler.versions()


@dataclass
class _Task:
    job: Job
    first: int
    count: int
    future: Any

    def cancel(self) -> None:
        self.future.release()


class Cluster(Executor):
    chunk_seconds = 0.5
    largest_chunk = 1 << 24

    def __init__(self, scheduler: Any) -> None:
        """`scheduler` is an address, or a `distributed.Client`, which is left open."""
        super().__init__(0)
        try:
            import distributed
        except ImportError:
            raise InputError('A cluster needs the extra: pip install ".[cluster]" in the project\'s folder.') from None
        self._payloads: dict[str, Any] = {}
        self._told: set[str] = set()
        self._counted, self._waiting = 0.0, False
        self._ours = isinstance(scheduler, str)
        if not self._ours and not isinstance(scheduler, distributed.Client):
            raise InputError(f"scheduler must be an address or a distributed.Client, not {shown(scheduler)}.")
        self._closing, self._other_dask = ExitStack(), ""
        try:
            self._client = self._connect(scheduler) if self._ours else scheduler
            with self._reaching():
                self._other_dask = _other_dask(self._client.get_versions())
                self._check_workers()
        except BaseException:
            self.close()
            raise

    def _connect(self, address: str) -> Any:
        import distributed

        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            self._closing.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)  # it would log a traceback for what is reported here in a line
        try:
            with warnings.catch_warnings(action="ignore", category=distributed.versions.VersionMismatchWarning):
                client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"Cannot reach a scheduler at {address}: {str(error).splitlines()[0]}") from None
        except Exception as error:  # another version of Dask may not even take a client
            theirs = interruptibly(lambda: asyncio.run(_scheduler_versions(address)))
            ours = distributed.versions.get_versions()
            other = _other_dask({"client": ours, "scheduler": theirs, "workers": {}})
            raise RunError(other or f"The cluster failed ({type(error).__name__}: {error}).") from None
        self._closing.callback(client.close, timeout=1)
        return client

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (RunError, InputError):
            raise
        except (Exception, CancelledError) as error:
            lost = isinstance(error, OSError | CancelledError) or type(error).__module__.startswith("distributed")
            what = "Contact with the cluster was lost" if lost else "The cluster failed"
            reason = next(iter(str(error).strip().splitlines()), "")[:200]
            raise RunError(self._other_dask or f"{what} ({type(error).__name__}: {reason}).") from None

    def _await_a_worker(self) -> None:
        """A cluster that adapts starts one only when there is work, and may take any time over it."""
        errand = self._client.submit(int, pure=False)
        adapts = getattr(self._client.cluster, "_adaptive", None) is not None
        if adapts and not self._client.nthreads():
            notice("Waiting for the cluster to start a worker.")
        try:
            errand.result(timeout=None if adapts else _WORKER_PATIENCE)
        except TimeoutError:
            if not self._client.nthreads():  # else they are only busy
                raise RunError("The scheduler has no workers. Start some with `dask worker ADDRESS`.") from None

    def _check_workers(self) -> None:
        self._await_a_worker()
        for answer in self._client.run(eval, _ASK_BUILD, {}, on_error="return").values():
            if answer != build() and not isinstance(answer, OSError):  # a lost worker is the scheduler's business
                raise RunError(_mismatch(answer if isinstance(answer, str) else "no usable montecarlo", build()))

    def close(self) -> None:
        self._payloads.clear()
        with suppress(OSError):  # the scheduler may be gone
            self._closing.close()

    def prepare(self, job: Job) -> bool:
        from .pickling import pack

        if job.token not in self._payloads:
            payload = pack(job)
            # A task, not scattered data, so that the scheduler can make it again if its worker dies.
            with self._reaching():
                self._payloads[job.token] = self._client.submit(bytes, payload, key=f"job-{secrets.token_hex(8)}")
        return True

    def _count_workers(self) -> None:
        threads = sum(self._client.nthreads().values())
        if not threads and not self._waiting:
            notice("The scheduler has no workers left. Waiting for one; Ctrl-C stops with the figures so far.")
        self.threads, self._counted, self._waiting = max(1, threads), time.monotonic(), not threads

    def window(self) -> int:
        if time.monotonic() > self._counted + _POLL:
            with self._reaching():
                self._count_workers()
        return super().window()

    def submit(self, job: Job, first: int, count: int) -> _Task:
        payload = self._payloads[job.token]
        with self._reaching():
            future = self._client.submit(_play, payload, job.token, build(), first, count, pure=False)
        return _Task(job, first, count, future)

    def collect(self, future: _Task) -> Chunk:
        from distributed import KilledWorker

        task = future
        with self._reaching():
            for _ in range(1 + _RESUBMISSIONS):
                try:
                    return self._result(task)
                except KilledWorker:
                    if self._payloads[task.job.token].status == "error":
                        del self._payloads[task.job.token]
                    self.prepare(task.job)
                    task.future = self.submit(task.job, task.first, task.count).future
        last = task.first + task.count - 1
        raise RunError(f"Workers keep dying while they play games {task.first:,} to {last:,}. See their logs.")

    def _result(self, task: _Task) -> Chunk:
        chunk: Chunk
        while True:
            try:
                chunk, notices = task.future.result(timeout=_POLL)
                break
            except TimeoutError:
                self._count_workers()
        for text in notices:
            if text not in self._told:
                self._told.add(text)
                notice(text)
        return chunk
