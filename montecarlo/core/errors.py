"""The errors that users meet."""

from collections.abc import Sequence


class InputError(ValueError):
    """Input that is refused. The message names the cause."""


class RunError(RuntimeError):
    """A failure while running."""

    story: Sequence[str] = ()  # of the game up to there, if it was being watched


class StrategyError(RunError):
    """A strategy raised an exception or did not return a legal move."""


class SaveError(RunError):
    """A run was played, but could not be saved."""

    def __init__(self, message: str, result: object = None) -> None:
        super().__init__(message)
        self.result = result


class GameError(RunError):
    """A game's own code went wrong. The message gives its file and line."""

    index: int | None = None  # of the game in its run, if it was one that was really played
