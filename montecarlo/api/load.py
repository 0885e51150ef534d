"""`load`: a saved run, as the result that it was."""

from collections.abc import Callable
from typing import Any

from ..analysis.answers import AnswerSet, read_answer_set
from ..analysis.figures import OddsFigures, SimulationFigures
from ..analysis.game_summaries import summarised_game
from ..analysis.saved import naming_in, read_run
from ..analysis.standings import ComparisonFigures, ComparisonGaps
from ..core.errors import InputError
from ..core.files import PathLike
from ..games.catalog import shipped_game
from .compare import Comparison
from .odds import Odds
from .result import Result
from .simulate import Simulation

_KINDS: dict[str, tuple[Callable[[AnswerSet[Any, Any]], Result[Any, Any]], type, type]] = {
    "simulate": (Simulation, SimulationFigures, SimulationFigures),
    "odds": (Odds, OddsFigures, OddsFigures),
    "compare": (Comparison, ComparisonFigures, ComparisonGaps),
}


def load(path: PathLike) -> Any:
    """Opens a saved run, without simulating and without running any code that it names."""
    content = read_run(path)
    try:
        wrap, figures, gaps = _KINDS[content["result"]["kind"]]
        game = summarised_game(content["game"]) if "game" in content else shipped_game(content["result"]["game"])
        result = wrap(read_answer_set(content["result"], game, naming_in(content), figures, gaps))
        repr(result)
    except (LookupError, TypeError, AttributeError, ArithmeticError, ValueError):
        raise InputError(f"{path} is damaged: its result lacks parts that a saved run has.") from None
    return result
