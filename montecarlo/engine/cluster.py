"""The same chunks on a Dask cluster."""

import linecache
import logging
import pickle
import sys
import threading
import time
from concurrent.futures import CancelledError
from types import ModuleType
from typing import Any

from ..core.errors import InputError, RunError
from ..core.sources import sources_digest
from ..core.text import shown
from ..core.version import VERSION
from .job import Chunk, Job
from .machines import Machine
from .references import fingerprint, users_code

_PATIENCE = 5  # seconds, to connect or for a first worker
_JOBS_KEPT = 64
_jobs: dict[str, Job] = {}  # on a worker
_preparing = threading.Lock()

# Sent as text, since a worker on another version may have none of this module.
_ASK_BUILD = "__import__('montecarlo.engine.cluster').engine.cluster.build()"


def build() -> str:
    return f"montecarlo {VERSION} ({sources_digest()[:8]}) on Python {sys.version_info.major}.{sys.version_info.minor}"


def _mismatch(theirs: str, ours: str) -> str:
    return f"A worker runs {theirs}, but this is {ours}. Install the same version on every worker."


def _play(parcel: bytes, token: str, expected: str, first: int, count: int) -> Chunk:
    if build() != expected:  # it joined after the run began
        raise RunError(_mismatch(build(), expected))
    with _preparing:
        if token not in _jobs:
            job, sources = pickle.loads(parcel)
            linecache.cache.update({file: (0, None, lines, file) for file, lines in sources.items()})
            job.prepare()
            _jobs[token] = job
            if len(_jobs) > _JOBS_KEPT:
                del _jobs[next(iter(_jobs))]
        job = _jobs[token]
    return job.play(first, count)


def _pack(job: Job) -> bytes:
    """Users' code travels by value, with its source, so that workers need none of their files."""
    import cloudpickle

    sources, modules = {}, set()
    for strategy in {strategy for setup in job.setups for strategy in setup.lineup}:
        fingerprint(strategy)  # for its refusals
        for code in users_code(strategy):
            module = code if isinstance(code, ModuleType) else sys.modules.get(code.__module__)
            if module in sys.modules.values() and module and not module.__name__.startswith("montecarlo."):
                modules.add(module)
            if not isinstance(code, ModuleType):
                sources[code.__code__.co_filename] = linecache.getlines(code.__code__.co_filename, code.__globals__)
    modules = {module for module in modules if module.__name__ not in cloudpickle.list_registry_pickle_by_value()}
    try:
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        return bytes(cloudpickle.dumps((job, sources)))
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(f"A strategy uses something that cannot be sent to the workers: {error}.") from None
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


class Cluster(Machine):
    chunk_seconds = 0.5
    largest_chunk = 1 << 24

    def __init__(self, scheduler: Any) -> None:
        """`scheduler` is an address, or a `distributed.Client`, which is left open."""
        super().__init__(0)
        try:
            import distributed
        except ImportError:
            raise InputError('A cluster needs the extra: pip install ".[cluster]" in the project\'s folder.') from None
        self._parcels: dict[str, Any] = {}
        self._counted = 0.0
        self._ours = isinstance(scheduler, str)
        if not self._ours and not isinstance(scheduler, distributed.Client):
            raise InputError(f"scheduler must be an address or a distributed.Client, not {shown(scheduler)}.")
        try:
            self._client = (
                distributed.Client(scheduler, timeout=_PATIENCE, set_as_default=False) if self._ours else scheduler
            )
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"Cannot reach a scheduler at {scheduler}: {str(error).splitlines()[0]}") from None
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except (TimeoutError, OSError):
            raise RunError("The scheduler has no workers. Start some with `dask worker ADDRESS`.") from None
        for answer in self._client.run(eval, _ASK_BUILD, {}, on_error="return").values():
            if answer != build() and not isinstance(answer, OSError):  # a lost worker is the scheduler's business
                raise RunError(_mismatch(answer if isinstance(answer, str) else "no usable montecarlo", build()))

    def close(self) -> None:
        self._parcels.clear()
        if self._ours:
            logging.getLogger("distributed").setLevel(logging.CRITICAL)
            self._client.close(timeout=1)

    def prepare(self, job: Job) -> bool:
        if job.token not in self._parcels:
            # A task, not scattered data, so that the scheduler can make it again if its worker dies.
            self._parcels[job.token] = self._client.submit(bytes, _pack(job), key=f"job-{job.token}")
        return True

    def window(self) -> int:
        if time.monotonic() > self._counted + 2:
            self.threads, self._counted = max(1, sum(self._reaching(self._client.nthreads).values())), time.monotonic()
        return super().window()

    def submit(self, job: Job, first: int, count: int) -> Any:
        parcel = self._parcels[job.token]
        return self._reaching(self._client.submit, _play, parcel, job.token, build(), first, count, pure=False)

    def collect(self, future: Any) -> Chunk:
        chunk: Chunk = self._reaching(future.result)
        return chunk

    def _reaching(self, call: Any, *args: Any, **keywords: Any) -> Any:
        try:
            return call(*args, **keywords)
        except (RunError, InputError):
            raise
        except (Exception, CancelledError) as error:
            raise RunError(f"The cluster failed: {type(error).__name__}: {str(error).strip()[:300]}") from None
