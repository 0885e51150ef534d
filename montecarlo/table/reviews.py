"""Every decision of a game, graded."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..analysis.json_form import column
from ..kit.info import Aim
from ..simulation.positions import Position
from ..stats.estimate import Estimate
from .grading import Grade
from .play import Play, position_of
from .records import play_record


@dataclass(frozen=True, kw_only=True)
class SeatTotal:
    seat: int = column("seat")
    decisions: int
    mistakes: int
    loss: Estimate  # by those mistakes


@dataclass(frozen=True, kw_only=True)
class ReviewFigures:
    decisions: list[Grade]
    seats: list[SeatTotal]
    ranked_by: Aim


def decisions_in(game: Play, seat: int | None) -> Iterator[tuple[Position, int]]:
    """Each position in which the seat, or any, had a choice, with the move that it played."""
    again = play_record(game.record(), "The record", position_of(game).setup.game, narrate=False, stop_after=0)
    for player, move in game.history:
        if seat in (None, player) and len(again.moves) > 1:
            yield position_of(again), again.move_number(move)
        again.play(move)


def seat_total(seat: int, grades: Sequence[Grade]) -> SeatTotal:
    own = [grade for grade in grades if grade.seat == seat]
    losses = [grade.loss for grade in own if grade.mistake]
    total, reach = math.fsum(loss.value for loss in losses), math.hypot(*(loss.reach for loss in losses))
    return SeatTotal(
        seat=seat,
        decisions=len(own),
        mistakes=len(losses),
        loss=Estimate(total, max(total - reach, 0.0), total + reach),
    )
