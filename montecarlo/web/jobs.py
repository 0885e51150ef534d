"""Each request's work runs on a thread of its own, where it can be watched and cancelled."""

import gc
import inspect
import secrets
import threading
import traceback
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

from ..core.errors import InputError, RunError
from ..core.listening import LISTENER, Listener
from ..core.messages import Language
from ..core.notices import notice
from .words import said

MOST_RUNNING, MOST_LONG, MOST_KEPT = 32, 3, 200
_WAIT = 0.3  # seconds, before the browser is told how far the work is


class BusyError(InputError):
    pass


class Job:
    """Its work returns a result, or yields better and better ones."""

    def __init__(self, language: Language, *, is_long: bool) -> None:
        self.id, self.is_long, self.is_running = secrets.token_hex(8), is_long, True
        self._language, self._listener, self._news = language, Listener(), threading.Condition()
        self._version, self._outcome = 0, dict[str, Any]()

    def run(self, work: Callable[[], Any]) -> None:
        token, ending = LISTENER.set(self._listener), dict[str, Any]()
        try:
            if inspect.isgenerator(result := work()):
                for better in result:
                    self._publish({"result": said(better, self._language)})
            else:
                ending = {"result": said(result, self._language)}
        except KeyboardInterrupt:
            ending = {"cancelled": True}
        except InputError as error:
            ending = {"error": str(error)}
        except BaseException as error:  # its message may hold another seat's cards
            LISTENER.reset(token)
            notice(f"Error: {error}" if isinstance(error, RunError) else traceback.format_exc())
            ending = {"error": "Something went wrong. The terminal that runs the page says what."}
        self.is_running = False
        self._publish(ending | {"done": True})

    def _publish(self, news: dict[str, Any]) -> None:
        with self._news:
            self._outcome, self._version = self._outcome | news, self._version + 1
            self._news.notify_all()

    def cancel(self) -> None:
        self._listener.stop.set()

    def report(self, seen: int = 0) -> dict[str, Any]:
        """Waits a moment for a later version than the one `seen`."""
        with self._news:
            has_news, listener = self._news.wait_for(lambda: self._version > seen, _WAIT), self._listener
            progress = {"doing": self._language(listener.doing), "share": listener.share_done}
            about = {"job": self.id, "version": self._version, "notices": list(dict.fromkeys(listener.notices))}
            return about | progress | (self._outcome if has_news else {})


@cache
def _spare_the_collector(kind: Hashable) -> None:
    """What the first job of a kind has loaded stays for good, and walking it again would hold up a tap."""
    gc.collect()
    gc.freeze()


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def start(self, work: Callable[[], Any], language: Language, kind: Hashable, *, is_long: bool) -> Job:
        def run() -> None:
            job.run(work)
            _spare_the_collector(kind)

        with self._lock:
            running = [job for job in self._jobs.values() if job.is_running]
            if len(running) >= MOST_RUNNING:
                raise BusyError(f"The server is doing {MOST_RUNNING} things, which is its limit. Try again soon.")
            if is_long and sum(job.is_long for job in running) >= MOST_LONG:
                raise BusyError(f"{MOST_LONG} long jobs are running, which is the limit. Wait for one, or cancel it.")
            for old in [job for job in self._jobs.values() if not job.is_running and job.is_long == is_long][
                :-MOST_KEPT
            ]:
                del self._jobs[old.id]
            job = Job(language, is_long=is_long)
            self._jobs[job.id] = job
        threading.Thread(target=run, daemon=True).start()
        return job

    def find(self, name: str) -> Job | None:
        return self._jobs.get(name)
