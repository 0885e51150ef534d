"""One main reason for each move's place: the one that accounts for most of its gap to the best in the playouts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..analysis.studies import Runner
from ..core.messages import as_sentence, decimal, msg, per_cent
from ..kit.info import Aim
from ..kit.reasons import Contrast, Forecast
from ..simulation.positions import Position
from ..simulation.threads import interruptibly
from .citing import Guide
from .contrasts import Difference, differences_from
from .evaluation import Evaluation, MoveValue

_ENOUGH = 1 / 3
_PLAYOUTS = 3000
_FEWEST_TO_THE_END = 200


def _tier(contrast: Contrast) -> int:
    """A simple reason comes first, and then what tends to happen in the rest of the deal."""
    return 1 + contrast.last_resort if isinstance(contrast, Forecast) and contrast.until == "deal" else 0


def is_simple(contrast: Contrast) -> bool:
    return not _tier(contrast)


def gap_of(position: Position, value: MoveValue) -> float:
    """By which a move is worse than the best, in the unit of the game's reasons."""
    return -(value.win_gain if position.setup.game.reasons.in_wins else value.score_gain).value


def _main(differences: Sequence[Difference], gap: float) -> Difference | None:
    """One must be worth enough of the gap by itself, unless the simple ones together come to half of it."""
    is_accounted_for = 2 * sum(each.worth for each in differences if is_simple(each.contrast)) > gap
    enough = [each for each in differences if each.worth > (0 if is_accounted_for else max(_ENOUGH * gap, 0))]
    return min(enough, key=lambda each: (_tier(each.contrast), -each.worth), default=None)


def main_differences(
    position: Position, values: Mapping[int, MoveValue], playouts: int, runner: Runner
) -> dict[int, Difference | None]:
    """The best move comes first in `values`."""
    (best, *others), contrasts = values, position.setup.game.reasons.contrasts
    simple, later = ([each for each in contrasts if is_simple(each) == kind] for kind in (True, False))
    found = differences_from(position, best, others, simple, _PLAYOUTS, runner)
    main = {move: _main(found[move], gap_of(position, values[move])) for move in others}
    if unexplained := [move for move in others if not main[move] and not values[move].close]:
        count = min(max(playouts, _FEWEST_TO_THE_END), _PLAYOUTS)
        found = differences_from(position, best, unexplained, later, count, runner)
        main |= {move: _main(found[move], gap_of(position, values[move])) for move in unexplained}
    return main


def _outcome(position: Position, best: MoveValue, other: MoveValue) -> str:
    """Where nothing simpler is true."""
    aim, own, theirs = position.setup.aim, best.objective.value, other.objective.value
    if aim == Aim.MONEY:
        return msg("of many small things, which add up to about {amount} cents", amount=max(round(own - theirs), 1))
    if aim == Aim.LOW_PENALTY:
        return msg(
            "your penalty then averages {own}, rather than {other}", own=decimal(own, 2), other=decimal(theirs, 2)
        )
    chances = {"own": per_cent(100 * own), "other": per_cent(100 * theirs)}
    if chances["own"] == chances["other"]:
        return msg("of many small things, which add up to a slight edge")
    if aim == Aim.NOT_LOSING:
        return msg("you then escape losing about {own} of the time, rather than {other}", **chances)
    return msg("you then win about {own} of the time, rather than {other}", **chances)


def _citation(guide: Guide, dropped: Mapping[int, int], best: int, other: int, is_clear: bool) -> Iterator[str]:
    if dropped[other] < dropped[best]:
        yield guide.agreement(dropped[other])
    elif dropped[best] < dropped[other] and is_clear:
        yield guide.exception(dropped[best])


def explained(position: Position, evaluation: Evaluation, runner: Runner, guide: Guide | None) -> Evaluation:
    game, view = position.setup.game, position.view()
    numbers = position.move_numbers()
    values = {numbers[value.move]: value for value in evaluation.moves}
    best, *others = values
    if not others:
        return replace(evaluation, moves=[replace(values[best], reasons=[msg("It is the only legal move.")])])
    main = main_differences(position, values, evaluation.n, runner)
    dropped = interruptibly(lambda: guide.dropped_at(position)) if guide else dict.fromkeys(values, 0)

    def told(other: int, *, of_best: bool) -> list[str]:
        names = {"best": game.move_words(view, best).name, "other": game.move_words(view, other).name}
        difference, is_clear = main[other], not values[other].close
        why = difference.clause if difference else _outcome(position, values[best], values[other])
        if is_clear:
            clause = msg("{best} is better than {other} because {why}", why=why, **names)
        elif difference and values[other].objective_gain.value:
            clause = msg("{best} may be better than {other} because {why}, but it is close", why=why, **names)
        else:
            clause = msg("{best} and {other} come out about the same", **names)
        is_cited = guide and (not of_best or dropped[best] == max(dropped.values()) or dropped[best] < dropped[other])
        citation = _citation(guide, dropped, best, other, is_clear) if guide and is_cited else ()
        return [as_sentence(clause), *citation, *game.reasons.of_move(view, best if of_best else other)]

    # The best move is set against the sheet's own choice if that is shown to be worse, and else against the next best.
    clear = [move for move in others if not values[move].close]
    of_sheet = [move for move in clear if dropped[move] == max(dropped.values()) > dropped[best]]
    reasons = {best: told((of_sheet or clear or others)[0], of_best=True)}
    reasons |= {move: told(move, of_best=False) for move in others}
    return replace(evaluation, moves=[replace(value, reasons=reasons[move]) for move, value in values.items()])
