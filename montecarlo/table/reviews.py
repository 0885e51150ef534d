"""Every decision of a game, graded."""

import math
from collections.abc import Iterable, Iterator, Sequence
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
    player: str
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


def total_loss(grades: Iterable[Grade]) -> Estimate:
    """By the mistakes among them."""
    losses = [grade.loss for grade in grades if grade.mistake]
    total = math.fsum(loss.value for loss in losses)
    below, above = (math.hypot(*(loss.value - getattr(loss, end) for loss in losses)) for end in ("low", "high"))
    return Estimate(total, total - below, total + above)


def seat_total(seat: int, player: str, grades: Sequence[Grade]) -> SeatTotal:
    own = [grade for grade in grades if grade.seat == seat]
    mistakes = sum(grade.mistake for grade in own)
    return SeatTotal(seat=seat, player=player, decisions=len(own), mistakes=mistakes, loss=total_loss(own))


@dataclass(frozen=True, kw_only=True)
class PlayerTotal:
    player: str
    games: int
    decisions: int
    mistakes: int
    loss: Estimate


def player_totals(reviews: Sequence[ReviewFigures]) -> list[PlayerTotal]:
    """Over games whose losses are in one unit. Those who lost the least a decision come first."""
    spellings: dict[str, str] = {}
    for seat in (seat for review in reviews for seat in review.seats):
        spellings.setdefault(seat.player.casefold(), seat.player)
    totals = []
    for key, player in spellings.items():
        own = [grade for review in reviews for grade in review.decisions if grade.player.casefold() == key]
        games = sum(any(seat.player.casefold() == key for seat in review.seats) for review in reviews)
        mistakes = sum(grade.mistake for grade in own)
        totals.append(
            PlayerTotal(player=player, games=games, decisions=len(own), mistakes=mistakes, loss=total_loss(own))
        )
    return sorted(totals, key=lambda total: total.loss.value / max(total.decisions, 1))
