"""What a player of either fishing game could notice. A game supplies the notes on each move."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..base.features import Features, clipped, per_cent

if TYPE_CHECKING:
    from .view import FishingView as View


class Notes:
    # By rank, the chance that a player holds it:
    next_holds: list[float]
    second_holds: list[float]  # the one after that; with two players, you
    previous_holds: list[float]
    # Of the move:
    rank: int
    is_card: int  # 0 for a choice that plays none
    points: int
    captures: int
    reply_cards: float  # what the next player is expected to take
    reply_points: float
    worst_reply: float
    second_cards: float  # what the player after could take from the same table
    own_cards: float  # what your other cards could take, if the next player does not


FEATURES = Features(Notes)


@FEATURES.takes_notes
def _study(view: View, notes: Notes) -> None:
    second = view.next_seat + 1 if view.next_seat + 1 < view.players else 0
    for rank in range(view.ranks):
        notes.next_holds[rank] = view.chance_holds(view.next_seat, rank) if view.unseen[rank] else 0.0
        notes.second_holds[rank], notes.previous_holds[rank] = view.hand[rank] > 0, notes.next_holds[rank]
        if view.players > 2:
            notes.second_holds[rank] = view.chance_holds(second, rank) if view.unseen[rank] else 0.0
            notes.previous_holds[rank] = view.chance_holds(view.previous_seat, rank) if view.hand[rank] else 0.0


def best_rival(view: View, by_piles: bool) -> int:
    """The most points, or captured cards, of any other side."""
    most = 0
    for side in range(view.sides):
        if side != view.side:
            most = max(most, view.piles[side] if by_piles else view.scores[side])
    return most


@FEATURES.situation()
def players(view: View) -> int:
    """How many are playing."""
    return view.players


@FEATURES.situation()
def has_partner(view: View) -> int:
    """1 if you play in a partnership."""
    return view.sides < view.players


@FEATURES.situation(levels=1)
def batches_left(view: View) -> int:
    """How many batches are to come after this one."""
    return view.batches - view.batch


@FEATURES.situation(levels=4)
def plays_left(view: View) -> int:
    """How many cards are to be played in this batch after yours."""
    return max(view.to_play - 1, 0)


@FEATURES.situation()
def cards(view: View) -> int:
    """How many cards you hold."""
    return view.hand_sizes[view.seat]


@FEATURES.situation()
def is_dealers_side(view: View) -> int:
    """1 if your side dealt."""
    return not view.is_opponent(view.dealer)


@FEATURES.situation()
def table_size(view: View) -> int:
    """How many cards lie on the table."""
    return min(view.table_size, 15)


@FEATURES.situation()
def pile(view: View) -> int:
    """How many cards your side has captured."""
    return view.piles[view.side]


@FEATURES.situation()
def rival_pile(view: View) -> int:
    """The most that another side has captured."""
    return best_rival(view, True)


@FEATURES.situation()
def next_announced(view: View) -> int:
    """How many of a kind the next player announced, or 0."""
    return view.announced(view.next_seat)


@FEATURES.situation()
def previous_announced(view: View) -> int:
    """How many of a kind the previous player announced, or 0."""
    return view.announced(view.previous_seat)


@FEATURES.situation()
def you_announced(view: View) -> int:
    """How many of a kind you announced, or 0."""
    return view.announced(view.seat)


@FEATURES.move()
def points(notes: Notes) -> int:
    """What it scores, or holds."""
    return notes.points


@FEATURES.move(levels=1)
def captures(notes: Notes) -> int:
    """How many cards it takes, itself included."""
    return notes.captures


@FEATURES.move(levels=2)
def copies(view: View, notes: Notes) -> int:
    """How many of its rank you hold."""
    return view.hand[notes.rank] * notes.is_card


@FEATURES.move(levels=2)
def unseen_copies(view: View, notes: Notes) -> int:
    """How many of its rank you have not seen."""
    return view.unseen[notes.rank] * notes.is_card


@FEATURES.move(at_table=False)
def match_risk(view: View, notes: Notes) -> int:
    """The per cent chance that it stays on the table and the next player matches it at once."""
    return per_cent(notes.next_holds[notes.rank]) * (notes.is_card and not notes.captures and view.to_play > 1)


@FEATURES.move(at_table=False)
def next_holds(notes: Notes) -> int:
    """The per cent chance that the next player holds its rank."""
    return per_cent(notes.next_holds[notes.rank]) * notes.is_card


@FEATURES.move(at_table=False)
def second_holds(notes: Notes) -> int:
    """The same for the player after that."""
    return per_cent(notes.second_holds[notes.rank]) * notes.is_card


@FEATURES.move(at_table=False)
def previous_holds(notes: Notes) -> int:
    """The same for the previous player."""
    return per_cent(notes.previous_holds[notes.rank]) * notes.is_card


@FEATURES.move(levels=5)
def table_left(view: View, notes: Notes, move: int) -> int:
    """How many cards it leaves on the table."""
    return min(view.table_size_after(move) if notes.is_card else view.table_size, 15)


@FEATURES.move()
def ranks_kept(view: View, notes: Notes, move: int) -> int:
    """How many different ranks you keep."""
    return len(view.kept(move)) if notes.is_card else 0


@FEATURES.move()
def matches_kept(view: View, notes: Notes, move: int) -> int:
    """How many of the ranks that you keep are left on the table."""
    return len(view.kept(move) & view.left(move)) if notes.is_card else 0


@FEATURES.move()
def sure_matches_kept(view: View, notes: Notes, move: int) -> int:
    """How many of those nobody else can match, since you have seen the rest."""
    count = 0
    if notes.is_card:
        for kept in view.kept(move) & view.left(move):
            count += view.unseen[kept] == 0
    return count


@FEATURES.move()
def safe_cards_kept(view: View, notes: Notes, move: int) -> int:
    """How many ranks you keep that nobody else can match."""
    count = 0
    if notes.is_card:
        for kept in view.kept(move):
            count += view.unseen[kept] == 0
    return count


@FEATURES.move(at_table=False)
def ambush(view: View, notes: Notes, move: int) -> int:
    """The summed per cent chances that the previous player holds the ranks that you keep."""
    total = 0.0
    if notes.is_card and view.hand_sizes[view.previous_seat]:
        for kept in view.kept(move):
            total += notes.previous_holds[kept]
    return per_cent(total)


@FEATURES.move(at_table=False)
def safest_kept(view: View, notes: Notes, move: int) -> int:
    """The least per cent chance that the next player holds a rank that you keep."""
    least = 1.0
    if notes.is_card:
        for kept in view.kept(move):
            least = min(least, notes.next_holds[kept])
    return per_cent(least)


@FEATURES.move(at_table=False)
def reply_cards(notes: Notes) -> int:
    """The cards that the next player can be expected to take, in tenths."""
    return clipped(10 * notes.reply_cards, 0, 150)


@FEATURES.move(at_table=False)
def reply_points(notes: Notes) -> int:
    """The points that they can be expected to score other than by matching it, in hundredths."""
    return clipped(100 * notes.reply_points, 0, 500)


@FEATURES.move(at_table=False)
def worst_reply(notes: Notes) -> int:
    """The most cards of any one reply, times its chance, in tenths."""
    return clipped(10 * notes.worst_reply, 0, 100)


@FEATURES.move(at_table=False)
def second_cards(notes: Notes) -> int:
    """The cards that the player after could be expected to take from that table, in tenths."""
    return clipped(10 * notes.second_cards, 0, 150)


@FEATURES.move(at_table=False)
def own_cards(notes: Notes) -> int:
    """The cards that you could take with what you keep, if they are still there, in tenths."""
    return clipped(10 * notes.own_cards, 0, 150)


def shared_features(ranks: Sequence[str]) -> Features:
    """A game's own copy of those above, and those that depend on its ranks."""
    features = copy.deepcopy(FEATURES)

    @features.situation(items=ranks)
    def held(view: View, item: int) -> int:
        """How many of each rank you hold."""
        return view.hand[item]

    @features.situation(items=ranks)
    def on_table(view: View, item: int) -> int:
        """How many of each rank lie on the table."""
        return view.table[item]

    @features.situation(items=ranks, at_table=False)
    def unseen(view: View, item: int) -> int:
        """How many of each rank you have not seen."""
        return view.unseen[item]

    @features.move(levels=len(ranks))
    def rank(notes: Notes) -> int:
        """The card's rank, from 0 for the ace."""
        return notes.rank

    return features
