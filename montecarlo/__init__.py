"""Monte Carlo odds, strategy comparisons and reports for Cuajo, Cuarenta, Porrazo, Cangkul and Kurko.

The names listed in `__all__` are public, as are each game's ranks, suits and moves in `montecarlo.games.GAME`.
Everything loads when first used, so importing the package is quick.
"""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .core.errors import InputError, RunError, StrategyError
from .core.version import VERSION as __version__

if TYPE_CHECKING:
    from .analysis.advice import advise
    from .analysis.catalogue import describe
    from .analysis.comparison import compare
    from .analysis.odds import odds
    from .analysis.replays import replay, start
    from .analysis.results import Advice, Comparison, Odds, Simulation, Tuning, load
    from .analysis.simulation import simulate
    from .analysis.starter import new
    from .analysis.tuning import tune
    from .core.bitset import Moves
    from .core.streams import Rng
    from .engine.stepping import Play
    from .engine.strategy import Strategy, strategy

    report: Any  # installed from another folder, where a type checker does not look

# Python started in a checkout imports this folder, not the installed one. There, strategies and reports lie beside it.
if not Path(__path__[0], "strategies").is_dir():
    __path__.append(str(Path(__path__[0]).parent))

_HOMES = {
    "analysis.advice": ("advise",),
    "analysis.catalogue": ("describe",),
    "analysis.comparison": ("compare",),
    "analysis.odds": ("odds",),
    "analysis.replays": ("replay", "start"),
    "analysis.results": ("Advice", "Comparison", "Odds", "Simulation", "Tuning", "load"),
    "analysis.simulation": ("simulate",),
    "analysis.starter": ("new",),
    "analysis.tuning": ("tune",),
    "core.bitset": ("Moves",),
    "core.streams": ("Rng",),
    "engine.stepping": ("Play",),
    "engine.strategy": ("Strategy", "strategy"),
    "reports.report": ("report",),
}

__all__ = [
    "Advice", "Comparison", "InputError", "Moves", "Odds", "Play", "Rng", "RunError", "Simulation", "Strategy",
    "StrategyError", "Tuning", "__version__", "advise", "compare", "describe", "load", "new", "odds", "replay",
    "report", "simulate", "start", "strategy", "tune",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
