"""The errors that users meet."""

from collections.abc import Sequence


class InputError(ValueError):
    """Input that is refused. The message names the cause."""


class RunError(RuntimeError):
    """A failure while running."""


class StrategyError(RunError):
    """A strategy raised an exception or did not return a legal move."""

    story: Sequence[str] = ()  # of the game up to there, if it was being watched
