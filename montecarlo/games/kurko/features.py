"""What a Kurko player could notice. Ranks count from 0 for the two."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..base.features import Features, clipped, per_cent
from . import ACE, FOLLOW_FREE, LAST_ACE_HIGH, NONE, RANKS, TIES_ALL, TRICKS
from .about import PACK

if TYPE_CHECKING:
    from .view import View

RIVALS = ("next", "second", "third", "best")  # the three who play after you, and whoever has the best score


class Notes:
    seats: list[float]  # of the rivals; NONE if there is no such player
    floors: list[float]
    ceilings: list[float]
    unseen_from: list[float]  # by rank, the share of the unseen cards that are as high
    kept: list[float]  # the hand after the move, lowest first
    best_last: int  # the kept rank that is cheapest in the last trick


FEATURES = Features(Notes)


@FEATURES.takes_notes
def _study(view: View, notes: Notes) -> None:
    seat, best = view.seat, view.next_seat
    for later in range(1, max(view.players, len(RIVALS))):
        seat = seat + 1 if seat + 1 < view.players else 0
        if later < len(RIVALS):
            notes.seats[later - 1] = seat if later < view.players else NONE
        if later < view.players and view.scores[seat] < view.scores[best]:
            best = seat
    notes.seats[len(RIVALS) - 1], notes.unseen_from[RANKS] = best, 0
    for rival in range(len(RIVALS)):
        seat = int(notes.seats[rival])
        notes.floors[rival] = 0 if seat == NONE else view.lowest_possible(seat)
        notes.ceilings[rival] = ACE if seat == NONE else view.highest_possible(seat)
    for rank in range(RANKS - 1, -1, -1):
        notes.unseen_from[rank] = notes.unseen_from[rank + 1] + view.unseen[rank]
    share = 1 / max(notes.unseen_from[0], 1)
    for rank in range(RANKS):
        notes.unseen_from[rank] *= share


@FEATURES.takes_notes
def _consider(view: View, notes: Notes, move: int) -> None:
    kept, played = 0, False
    for card in view.cards:
        if card == move and not played:
            played = True
        else:
            notes.kept[kept] = card
            kept += 1
    low, high = int(notes.kept[0]), int(notes.kept[kept - 1])
    notes.best_last = high if view.penalty(high) < view.penalty(low) else low


@FEATURES.situation()
def players(view: View) -> int:
    """How many are playing."""
    return view.players


@FEATURES.situation(levels=TRICKS)
def trick(view: View) -> int:
    """The trick's number."""
    return view.trick


@FEATURES.situation()
def leading(view: View) -> int:
    """1 if you lead."""
    return view.leading


@FEATURES.situation(levels=4)
def to_follow(view: View) -> int:
    """How many play to this trick after you."""
    return view.to_follow


@FEATURES.situation()
def top(view: View) -> int:
    """The rank to beat; 0 if you lead."""
    return max(view.top, 0)


@FEATURES.situation(items=PACK.ranks)
def held(view: View, item: int) -> int:
    """How many of each rank you hold."""
    return view.hand[item]


@FEATURES.situation(items=PACK.ranks, at_table=False)
def unseen(view: View, item: int) -> int:
    """How many of each rank you have not seen."""
    return view.unseen[item]


@FEATURES.situation()
def to_limit(view: View) -> int:
    """How far your score is under the limit."""
    return clipped(view.rules.limit - view.score, -20, 40)


@FEATURES.situation()
def rivals_under_limit(view: View) -> int:
    """How many of the others are under the limit."""
    count = 0
    for seat in range(view.players):
        count += seat != view.seat and view.scores[seat] < view.rules.limit
    return count


@FEATURES.situation(items=RIVALS)
def lead(view: View, notes: Notes, item: int) -> int:
    """By how many points you are ahead of each rival."""
    return clipped(view.scores[int(notes.seats[item])] - view.score, -25, 25) if notes.seats[item] != NONE else 25


@FEATURES.situation(items=RIVALS[:-1])
def behind_best(view: View, notes: Notes, item: int) -> int:
    """How far each rival trails the best of them."""
    best = view.scores[int(notes.seats[len(RIVALS) - 1])]
    return clipped(view.scores[int(notes.seats[item])] - best, 0, 25) if notes.seats[item] != NONE else 25


@FEATURES.situation(items=RIVALS)
def follows(view: View, notes: Notes, item: int) -> int:
    """1 for each rival who has yet to play to this trick."""
    return notes.seats[item] != NONE and view.played(view.trick, int(notes.seats[item])) == NONE


@FEATURES.situation(items=RIVALS, at_table=False)
def floor(notes: Notes, item: int) -> int:
    """The lowest rank that each rival can still hold."""
    return int(notes.floors[item])


@FEATURES.situation(items=RIVALS, at_table=False)
def ceiling(notes: Notes, item: int) -> int:
    """The highest rank that each rival can still hold."""
    return int(notes.ceilings[item])


@FEATURES.situation(items=RIVALS)
def latest(view: View, notes: Notes, item: int) -> int:
    """The rank that each rival played last, from 1; 0 if none."""
    if notes.seats[item] == NONE:
        return 0
    rank = view.played(view.trick, int(notes.seats[item]))
    if rank == NONE and view.trick > 1:
        rank = view.played(view.trick - 1, int(notes.seats[item]))
    return max(rank + 1, 0)


@FEATURES.situation(items=("follow_free", "ties_all", "last_ace_high"))
def rule(view: View, item: int) -> int:
    """1 for each of these house rules that is in force."""
    return (view.rules.follow == FOLLOW_FREE, view.rules.ties == TIES_ALL, view.rules.last_ace == LAST_ACE_HIGH)[item]


@FEATURES.move(levels=RANKS)
def rank(move: int) -> int:
    """The card's rank."""
    return move


@FEATURES.move()
def is_lowest(view: View, move: int) -> int:
    """1 if it is your lowest rank."""
    return move == view.lowest


@FEATURES.move()
def is_highest(view: View, move: int) -> int:
    """1 if it is your highest rank."""
    return move == view.highest


@FEATURES.move()
def beats(view: View, move: int) -> int:
    """1 if it heads the trick."""
    return view.beats(move)


@FEATURES.move()
def raises_by(view: View, move: int) -> int:
    """By how many ranks it raises the card to beat."""
    return max(move - max(view.top, 0), 0)


@FEATURES.move()
def copies(view: View, move: int) -> int:
    """How many of its rank you hold."""
    return view.hand[move]


@FEATURES.move(items=("lowest", "second", "third", "fourth"))
def kept(view: View, notes: Notes, item: int) -> int:
    """The ranks that you keep, from the lowest; 0 past the end of the hand."""
    return int(notes.kept[item]) if item < view.hand_size - 1 else 0


@FEATURES.move()
def highest_kept(view: View, notes: Notes) -> int:
    """The highest rank that you keep."""
    return int(notes.kept[view.hand_size - 2])


@FEATURES.move()
def second_highest_kept(view: View, notes: Notes) -> int:
    """The second highest rank that you keep."""
    return int(notes.kept[max(view.hand_size - 3, 0)])


@FEATURES.move(levels=2)
def aces_kept(view: View, move: int) -> int:
    """How many aces you keep."""
    return view.hand[ACE] - (move == ACE)


@FEATURES.move()
def penalty_kept(view: View, notes: Notes) -> int:
    """What the cheapest card that you keep would cost in the last trick."""
    return view.penalty(notes.best_last)


@FEATURES.move(at_table=False)
def unseen_as_high(notes: Notes, move: int) -> int:
    """The per cent of unseen cards that could follow it."""
    return per_cent(notes.unseen_from[move])


@FEATURES.move(at_table=False)
def unseen_above_guard(view: View, notes: Notes) -> int:
    """The per cent of unseen cards above the highest that you keep."""
    return per_cent(notes.unseen_from[int(notes.kept[view.hand_size - 2]) + 1])


@FEATURES.move(at_table=False)
def unseen_above_lowest(notes: Notes) -> int:
    """The per cent of unseen cards above the lowest that you keep."""
    return per_cent(notes.unseen_from[int(notes.kept[0]) + 1])


@FEATURES.move(items=RIVALS, at_table=False)
def forces(view: View, notes: Notes, move: int, item: int) -> int:
    """1 for each rival yet to play who is known to have nothing as high."""
    seat = int(notes.seats[item])
    return seat != NONE and view.played(view.trick, seat) == NONE and notes.ceilings[item] < move
