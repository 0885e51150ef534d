"""Each move's reasons: what sets it apart from the best, in its features and in what comes straight after it."""

from collections.abc import Sequence
from dataclasses import replace

from ..analysis.outcomes import Outcomes
from ..analysis.studies import Runner, Study
from ..jit.bitset import BitSet
from ..kit.reasons import Forecast
from ..players.search import Search
from ..simulation.feature_rows import read_features
from ..simulation.measures import total
from ..simulation.positions import Position
from ..simulation.setup import Horizon, Opening
from ..simulation.threads import interruptibly
from ..simulation.tracing import TraceQuery
from ..stats.estimate import Estimate
from ..stats.estimators import Ratio
from ..stats.planning import planned

_MOST_CONTRASTS = 3
_PLAYOUTS = 6000


def _forecast(each: Forecast, games: Outcomes, seat: int) -> Ratio:
    others = [other for other in games.seats if other != seat]
    seats = {"own": [seat], "next": [(seat + 1) % len(games.seats)], "others": others}[each.whose]
    if each.counters[0].startswith("source"):
        seats = [seat % len(games.setup.sides) for seat in seats]
    count = total(games.detail(name, seats=seats) for name in each.counters)
    return Ratio(count.happened, kind="share") if each.as_chance else Ratio(count, kind="count")


def forecasts_for(position: Position, moves: Sequence[int], runner: Runner) -> dict[int, dict[str, Estimate]]:
    """By move and name, in per cent or in tenths."""
    reasons = position.setup.game.reasons
    if not (wanted := [each for each in reasons.contrasts if isinstance(each, Forecast)]):
        return {move: {} for move in moves}
    lineup = tuple(player.policy if isinstance(player, Search) else player for player in position.setup.lineup)
    table, horizon = (
        replace(position.setup, lineup=lineup, detailed=True),
        Horizon.TURN if reasons.looks_through_turn else Horizon.REPLY,
    )
    setups = [replace(table, opening=Opening(bytes(position.state), move, horizon)) for move in moves]
    tables = (Outcomes(setup, place) for place, setup in enumerate(setups))
    study = Study(setups, [[planned(_forecast(each, games, position.seat)) for each in wanted] for games in tables])
    runner.play(study, _PLAYOUTS)
    return {
        move: {
            each.feature: found.rescaled(100 if each.as_chance else 10) for each, found in zip(wanted, row, strict=True)
        }
        for move, row in zip(moves, study.answer(), strict=True)
    }


def reasons_for(position: Position, ranked: Sequence[int], runner: Runner) -> dict[int, list[str]]:
    """The best move, which comes first, is set against the second."""
    game, view, names = position.setup.game, position.view(), position.moves()
    reasons, moves, forecasts = game.reasons, BitSet(ranked), forecasts_for(position, ranked, runner)
    wanted = [contrast.feature for contrast in reasons.contrasts if not isinstance(contrast, Forecast)]
    values = interruptibly(lambda: read_features(view, moves, TraceQuery(of_move=wanted))).tolist()
    facts = {move: dict(zip(wanted, row, strict=True)) for move, row in zip(moves, values, strict=True)}

    def side_by_side(move: int, other: int) -> dict[int, dict[str, int]]:
        """Forecasts that the playouts cannot tell apart count as equal."""
        rows = {move: dict(facts[move]), other: dict(facts[other])}
        for name, own in forecasts[move].items():
            theirs = forecasts[other][name]
            differs = own.high < theirs.low or theirs.high < own.low
            rows[move][name], rows[other][name] = round(own.value), round((theirs if differs else own).value)
        return rows

    def contrasts(move: int, other: int) -> list[str]:
        """The first never speaks for the worse move, since it may be the only one shown."""
        better, worse = sorted((move, other), key=ranked.index)
        rows = side_by_side(move, other)
        sentences = {
            each: sentence
            for each in reasons.contrasts
            if each.applies_to(view, move) and each.applies_to(view, other)
            if (sentence := each.sentence(rows[move][each.feature], rows[other][each.feature], names[other]))
        }
        fitting = [sentence for each, sentence in sentences.items() if not each.favours(rows[worse], rows[better])]
        lead = fitting[:1] or ([f"No simple feature favours {names[better]}."] if sentences else [])
        return list(dict.fromkeys([*lead, *sentences.values()]))[:_MOST_CONTRASTS]

    found = {}
    for move in ranked:
        other = next((each for each in ranked if each != move), move)
        told = [*contrasts(move, other), *reasons.of_move(view, move)]
        unexplained = (
            f"No simple feature sets it apart from {names[other]}." if other != move else "It is the only legal move."
        )
        found[move] = told or [unexplained]
    return found
