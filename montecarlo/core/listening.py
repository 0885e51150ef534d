"""Long work reports to the terminal, unless a listener has taken its place, as a job of the page does."""

import threading
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class Listener:
    doing: str = ""
    share_done: float | None = None
    notices: list[str] = field(default_factory=list)
    stop: threading.Event = field(default_factory=threading.Event)


LISTENER: ContextVar[Listener | None] = ContextVar("listener", default=None)


def stop_if_asked() -> None:
    """A listener stops the work as Ctrl-C does."""
    if (listener := LISTENER.get()) and listener.stop.is_set():
        raise KeyboardInterrupt
