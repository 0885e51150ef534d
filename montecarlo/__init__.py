"""Monte Carlo odds, strategy comparisons and reports for Cuajo, Cuarenta, Porrazo, Cangkul and Kurko.

The names listed in `__all__` are public. So are those in `montecarlo.kit`, with which a game is written, each game's
ranks, suits and moves in `montecarlo.games.GAME`, and its built-in strategies in `montecarlo.strategies.GAME`.
Everything loads when first used, so importing the package is quick.
"""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .core.errors import GameError, InputError, RunError, StrategyError
from .core.version import VERSION as __version__

if TYPE_CHECKING:
    from .api.advise import Advice, advise
    from .api.check import Check, check
    from .api.compare import Comparison, compare
    from .api.games import describe
    from .api.load import load
    from .api.new import new
    from .api.odds import Odds, odds
    from .api.play import play
    from .api.playbook import Playbook, playbook
    from .api.replay import Play, environment, replay, start
    from .api.review import Review, review
    from .api.simulate import Simulation, simulate
    from .api.train import Training, train
    from .api.tune import Tuning, tune
    from .jit.bitset import Moves
    from .jit.streams import Rng
    from .players.function import Strategy, strategy
    from .simulation.feature_rows import features
    from .web.drill_file import Drills, drills
    from .web.server import serve

    report: Any  # installed from another folder, where a type checker does not look

# Python started in a checkout imports this folder, not the installed one. There, strategies and reports lie beside it.
if not Path(__path__[0], "strategies").is_dir():
    __path__.append(str(Path(__path__[0]).parent))

_HOMES = {
    "simulation.feature_rows": ("features",),
    "jit.bitset": ("Moves",),
    "jit.streams": ("Rng",),
    "players.function": ("Strategy", "strategy"),
    "api.advise": ("Advice", "advise"),
    "api.check": ("Check", "check"),
    "api.compare": ("Comparison", "compare"),
    "api.games": ("describe",),
    "api.load": ("load",),
    "api.new": ("new",),
    "api.odds": ("Odds", "odds"),
    "api.play": ("play",),
    "api.playbook": ("Playbook", "playbook"),
    "api.replay": ("Play", "environment", "replay", "start"),
    "api.review": ("Review", "review"),
    "api.simulate": ("Simulation", "simulate"),
    "api.train": ("Training", "train"),
    "api.tune": ("Tuning", "tune"),
    "reports.report": ("report",),
    "web.drill_file": ("Drills", "drills"),
    "web.server": ("serve",),
}

__all__ = [
    "Advice", "Check", "Comparison", "Drills", "GameError", "InputError", "Moves", "Odds", "Play", "Playbook", "Review",
    "Rng", "RunError", "Simulation", "Strategy", "StrategyError", "Training", "Tuning", "__version__", "advise",
    "check", "compare", "describe", "drills", "environment", "features", "load", "new", "odds", "play", "playbook",
    "replay", "report", "review", "serve", "simulate", "start", "strategy", "train", "tune",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
