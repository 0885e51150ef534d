"""How each move differs from the best: in its features, and in what playouts show to follow it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..analysis.outcomes import Outcomes
from ..analysis.studies import Runner, Study
from ..jit.bitset import BitSet
from ..kit.reasons import Contrast, Forecast
from ..players.search import Search
from ..simulation.feature_rows import read_features
from ..simulation.measures import total
from ..simulation.positions import Position
from ..simulation.setup import Horizon, Opening
from ..simulation.threads import interruptibly
from ..simulation.tracing import TraceQuery
from ..stats.estimate import Estimate
from ..stats.estimators import Ratio
from ..stats.intervals import ALPHA, normal_quantile
from ..stats.planning import differences, planned

_OTHER_PLAYOUTS = 2**42  # than those that ranked the moves


@dataclass(frozen=True)
class Difference:
    contrast: Contrast
    best: float
    other: float

    @property
    def worth(self) -> float:
        """To the best move."""
        return self.contrast.worth * (self.best - self.other)

    @property
    def clause(self) -> str:
        return self.contrast.clause(self.best, self.other)


def _counted(each: Forecast, games: Outcomes, seat: int) -> Ratio:
    own_side = next(side for side in games.setup.sides if seat in side)
    opponents = [other for other in games.seats if other not in own_side]
    seats = {"own": [seat], "side": own_side, "next": [(seat + 1) % len(games.seats)], "opponents": opponents}
    count = total(games.detail(name, seats=seats[each.whose]) for name in each.counters)
    return Ratio(count.happened, kind="share") if each.as_chance else Ratio(count)


def forecasts_for(
    position: Position, moves: Sequence[int], wanted: Sequence[Forecast], playouts: int, runner: Runner
) -> dict[int, dict[Forecast, tuple[Estimate, Estimate]]]:
    """Each move's, and its paired gap to the first move's."""
    lineup = tuple(player.policy if isinstance(player, Search) else player for player in position.setup.lineup)
    table = replace(position.setup, lineup=lineup, detailed=True)
    found: dict[int, dict[Forecast, tuple[Estimate, Estimate]]] = {move: {} for move in moves}
    for until in dict.fromkeys(each.until for each in wanted):
        alike = [each for each in wanted if each.until == until]
        setups = [replace(table, opening=Opening(bytes(position.state), m, Horizon[until.upper()])) for m in moves]
        tables = (Outcomes(setup, place) for place, setup in enumerate(setups))
        levels = [[planned(_counted(each, games, position.seat)) for each in alike] for games in tables]
        study = Study(setups, [[row, differences(row, levels[0])] for row in levels], first=_OTHER_PLAYOUTS)
        runner.play(study, playouts)
        for move, (row, gaps) in zip(moves, study.answer(normal_quantile(ALPHA / len(wanted))), strict=True):
            for each, level, gap in zip(alike, row, gaps, strict=True):
                found[move][each] = level.rescaled(100 if each.as_chance else 1), gap
    return found


def differences_from(
    position: Position, best: int, others: Sequence[int], wanted: Sequence[Contrast], playouts: int, runner: Runner
) -> dict[int, list[Difference]]:
    """Only those that are sure, and that show in the words."""
    view, moves = position.view(), BitSet([best, *others])
    wanted = [each for each in wanted if each.applies_to(view, best)]
    foreseen = [each for each in wanted if isinstance(each, Forecast)]
    plain = [each for each in wanted if not isinstance(each, Forecast)]
    query = TraceQuery(of_move=[each.name for each in plain])
    values = dict(zip(moves, interruptibly(lambda: read_features(view, moves, query)).tolist(), strict=True))
    forecasts = forecasts_for(position, [best, *others], foreseen, playouts, runner)

    def of(move: int) -> list[Difference]:
        found = [
            Difference(*each) for each in zip(plain, values[best], values[move], strict=True) if each[1] != each[2]
        ]
        for each, (level, gap) in forecasts[move].items():
            ours = forecasts[best][each][0].value
            if gap.sign() and each.written(ours) != each.written(level.value):
                found.append(Difference(each, ours, level.value))
        return [each for each in found if each.contrast.applies_to(view, move)]

    return {move: of(move) for move in others}
