"""`load`: a saved run, as the result that it was."""

from collections.abc import Callable
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike
from ..runs.answers import Findings, read_findings
from ..runs.figures import OddsFigures, SimulationFigures
from ..runs.saved import naming_in, read_run
from ..runs.standings import ComparisonFigures, ComparisonGaps
from .compare import Comparison
from .odds import Odds
from .result import Result
from .simulate import Simulation

_KINDS: dict[str, tuple[Callable[[Findings[Any, Any]], Result[Any, Any]], type, type]] = {
    "simulate": (Simulation, SimulationFigures, SimulationFigures),
    "odds": (Odds, OddsFigures, OddsFigures),
    "compare": (Comparison, ComparisonFigures, ComparisonGaps),
}


def load(path: PathLike) -> Any:
    """Opens a saved run, without simulating and without running any code that it names."""
    content = read_run(path)
    try:
        wrap, figures, gaps = _KINDS[content["result"]["kind"]]
        result = wrap(read_findings(content["result"], naming_in(content), figures, gaps))
        repr(result)
    except (LookupError, TypeError, AttributeError, ArithmeticError, ValueError):
        raise InputError(f"{path} is damaged: its result lacks parts that a saved run has.") from None
    return result
