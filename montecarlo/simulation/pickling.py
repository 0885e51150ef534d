"""A job as bytes. Users' code travels by value, with its source, so that workers need none of their files."""

import functools
import io
import linecache
import marshal
import pickle
import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from ..core.errors import InputError
from ..jit.compiler.references import CACHED, is_users
from .job import Job


def _cached(function: FunctionType, options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops the file's name, which leads to the source
            return marshal.loads, (marshal.dumps(value),)
        if (
            isinstance(value, CACHED)
            and isinstance(value.__wrapped__, FunctionType)
            and is_users(value.__wrapped__, "")
        ):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def pack(job: Job) -> bytes:
    sources, modules = {}, set()
    players = {player for setup in job.setups for player in setup.lineup}
    for authored in [job.setups[0].game.authors_code, *(player.authors_code() for player in players)]:
        for code in authored:
            module = code if isinstance(code, ModuleType) else sys.modules.get(code.__module__)
            if module and module.__name__ in sys.modules and not module.__name__.startswith("montecarlo."):
                modules.add(module)
            if isinstance(code, FunctionType):
                sources[code.__code__.co_filename] = linecache.getlines(code.__code__.co_filename, code.__globals__)
    modules = {module for module in modules if module.__name__ not in cloudpickle.list_registry_pickle_by_value()}
    try:
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        _Pickler(payload := io.BytesIO()).dump((job, sources))
        return payload.getvalue()
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"A strategy or the game uses something that cannot be sent to the workers: {error}."
        ) from None
    finally:
        for name in {module.__name__ for module in modules} & cloudpickle.list_registry_pickle_by_value():
            cloudpickle.unregister_pickle_by_value(sys.modules[name])


def unpack(payload: bytes) -> Job:
    job: Job
    job, sources = pickle.loads(payload)
    linecache.cache.update({file: (0, None, lines, file) for file, lines in sources.items()})
    return job
