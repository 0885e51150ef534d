"""Monte Carlo odds, strategy comparisons and reports for Cuajo, Cuarenta, Porrazo, Cangkul and Kurko.

The names listed in `__all__` are public, as are each game's ranks, suits and moves in `montecarlo.games.GAME`
and its built-in strategies in `montecarlo.strategies.GAME`.
Everything loads when first used, so importing the package is quick.
"""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .core.errors import InputError, RunError, StrategyError
from .core.version import VERSION as __version__

if TYPE_CHECKING:
    from .engine.feature_rows import features
    from .jit.bitset import Moves
    from .jit.streams import Rng
    from .players.function import Strategy, strategy
    from .questions.advise import Advice, advise
    from .questions.compare import Comparison, compare
    from .questions.games import describe
    from .questions.load import load
    from .questions.new import new
    from .questions.odds import Odds, odds
    from .questions.play import play
    from .questions.playbook import Playbook, playbook
    from .questions.replay import environment, replay, start
    from .questions.review import Review, review
    from .questions.simulate import Simulation, simulate
    from .questions.train import Training, train
    from .questions.tune import Tuning, tune
    from .table.play import Play

    report: Any  # installed from another folder, where a type checker does not look

# Python started in a checkout imports this folder, not the installed one. There, strategies and reports lie beside it.
if not Path(__path__[0], "strategies").is_dir():
    __path__.append(str(Path(__path__[0]).parent))

_HOMES = {
    "engine.feature_rows": ("features",),
    "jit.bitset": ("Moves",),
    "jit.streams": ("Rng",),
    "players.function": ("Strategy", "strategy"),
    "questions.advise": ("Advice", "advise"),
    "questions.compare": ("Comparison", "compare"),
    "questions.games": ("describe",),
    "questions.load": ("load",),
    "questions.new": ("new",),
    "questions.odds": ("Odds", "odds"),
    "questions.play": ("play",),
    "questions.playbook": ("Playbook", "playbook"),
    "questions.replay": ("environment", "replay", "start"),
    "questions.review": ("Review", "review"),
    "questions.simulate": ("Simulation", "simulate"),
    "questions.train": ("Training", "train"),
    "questions.tune": ("Tuning", "tune"),
    "table.play": ("Play",),
    "reports.report": ("report",),
}

__all__ = [
    "Advice", "Comparison", "InputError", "Moves", "Odds", "Play", "Playbook", "Review", "Rng", "RunError",
    "Simulation", "Strategy", "StrategyError", "Training", "Tuning", "__version__", "advise", "compare", "describe",
    "environment", "features", "load", "new", "odds", "play", "playbook", "replay", "report", "review", "simulate",
    "start", "strategy", "train", "tune",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
