"""The errors that users meet."""


class InputError(ValueError):
    """Input that is refused. The message names the cause."""


class RunError(RuntimeError):
    """A failure while running."""


class StrategyError(RunError):
    """A strategy raised an exception or did not return a legal move."""
