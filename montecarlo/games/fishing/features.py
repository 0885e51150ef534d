"""What a player of either fishing game could notice. A game supplies the notes on each move."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...kit import NONE
from ...kit.feature_words import WINNING, Count, Flag, Preference
from ...kit.features import Features, clipped, per_cent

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
_HELD_BACK = 0.1  # how much less often a player holds a rank that they passed over

# The words of features that each game works out in its own way.
LARGEST_REPLY = Preference(
    "leave as big a capture for an unseen card as you can",
    "make the biggest capture that you leave for an unseen card as small as you can",
    "cards in the biggest capture left",
)
LIVE_REPLIES = Preference(
    "leave as many unseen cards as you can that could capture",
    "leave as few unseen cards as you can that could capture",
    "unseen cards that could capture",
)
RISKS_LIMPIA = Preference(
    "leave a table that one unseen card could clear",
    "do not leave a table that one unseen card could clear",
    "an unseen card could clear the table",
)
RISKS_RUN = Preference(
    "leave two or more cards that one unseen card could take",
    "do not leave two or more cards that one unseen card could take",
    "an unseen card could take two or more",
)


def _fill_chances(view: View, seat: int, chances: list[float]) -> None:
    """A rank that the seat passed over is unlikely, which makes the others likelier."""
    for rank in range(view.ranks):
        chances[rank] = view.chance_holds(seat, rank)
    unlikely, pool = view.passed_over(seat), float(view.unseen_cards)
    if unlikely and seat != view.seat and view.hand_sizes[seat]:
        for rank in range(view.ranks):
            pool -= (1 - _HELD_BACK) * view.unseen[rank] * (rank in unlikely)
        boost = view.unseen_cards / max(pool, 1.0)
        for rank in range(view.ranks):
            weighed = chances[rank] * boost * (_HELD_BACK if rank in unlikely else 1.0)
            chances[rank] = weighed / (weighed + 1 - chances[rank])


@FEATURES.takes_notes
def _study(view: View, notes: Notes) -> None:
    _fill_chances(view, view.next_seat, notes.next_holds)
    _fill_chances(view, _second_seat(view), notes.second_holds)
    if view.players > 2:
        _fill_chances(view, view.previous_seat, notes.previous_holds)
    else:
        for rank in range(view.ranks):
            notes.previous_holds[rank] = notes.next_holds[rank]


def _second_seat(view: View) -> int:
    return view.next_seat + 1 if view.next_seat + 1 < view.players else 0


def plays_card(view: View) -> bool:
    """Any other choice comes before a batch is seen."""
    return view.to_play > 0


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


@FEATURES.situation(
    Count("the deal has {} to come", "batch", "it is the last batch", "another batch is to come"), levels=1
)
def batches_left(view: View) -> int:
    """How many batches are to come after this one."""
    return view.batches - view.batch


@FEATURES.situation(Flag("a card will follow yours in this batch", "no card will follow yours in this batch"), levels=4)
def plays_left(view: View) -> int:
    """How many cards are to be played in this batch after yours."""
    return max(view.to_play - 1, 0)


@FEATURES.situation(Count("you hold {}", "card"))
def cards(view: View) -> int:
    """How many cards you hold."""
    return view.hand_sizes[view.seat]


@FEATURES.situation()
def is_dealers_side(view: View) -> int:
    """1 if your side dealt."""
    return not view.is_opponent(view.dealer)


@FEATURES.situation(Count("the table has {}", "card", "the table is empty", "the table is not empty", marks=range(10)))
def table_size(view: View) -> int:
    """How many cards lie on the table."""
    return min(view.table_size, 15)


@FEATURES.situation()
def card_just_left(view: View) -> int:
    """1 if the previous player has just left a card on the table."""
    return view.last != NONE


@FEATURES.situation()
def pile(view: View) -> int:
    """How many cards your side has captured."""
    return view.piles[view.side]


@FEATURES.situation()
def rival_pile(view: View) -> int:
    """The most that another side has captured."""
    return best_rival(view, True)


@FEATURES.situation(Flag("the next player has announced", "the next player has not announced"))
def next_announced(view: View) -> int:
    """How many of a kind the next player announced, or 0."""
    return view.announced(view.next_seat)


@FEATURES.situation(Flag("the previous player has announced", "the previous player has not announced"))
def previous_announced(view: View) -> int:
    """How many of a kind the previous player announced, or 0."""
    return view.announced(view.previous_seat)


@FEATURES.situation()
def you_announced(view: View) -> int:
    """How many of a kind you announced, or 0."""
    return view.announced(view.seat)


@FEATURES.move(WINNING, derived=True)
def wins_now(view: View, move: int) -> int:
    """1 if it wins the game at once."""
    return plays_card(view) and view.wins_now(move)


@FEATURES.move(Preference("score as many points as you can", "score as few points as you can", "points"))
def points(view: View, move: int) -> int:
    """What it scores, or holds."""
    return view.points(move) if plays_card(view) else 0


@FEATURES.move(Preference("take as many cards as you can", "take as few cards as you can", "cards taken"), levels=1)
def captures(view: View, move: int) -> int:
    """How many cards it takes, itself included."""
    return view.captures(move) if plays_card(view) else 0


@FEATURES.move(Preference("capture", "leave a card rather than capture"), derived=True)
def is_capture(view: View, move: int) -> int:
    """1 if it takes any."""
    return captures(view, move) > 0


@FEATURES.move(
    Preference("play a rank of which you hold the most", "play a rank of which you hold the fewest"), levels=2
)
def copies(view: View, move: int) -> int:
    """How many of its rank you hold."""
    return view.hand[view.rank_of(move)] if plays_card(view) else 0


@FEATURES.move(
    Preference(
        "play the rank with the most copies unseen", "play the rank with the fewest copies unseen", "copies unseen"
    ),
    levels=2,
)
def unseen_copies(view: View, move: int) -> int:
    """How many of its rank you have not seen."""
    return view.unseen[view.rank_of(move)] if plays_card(view) else 0


@FEATURES.move(
    Preference(
        "leave a card of which the most copies are unseen",
        "capture, or else leave the rank with the fewest copies unseen",
        "unseen copies of the card left",
        if_negative="it captures",
    ),
    derived=True,
)
def exposed_copies(view: View, move: int) -> int:
    """The same if it stays on the table; -1 if it captures."""
    return -1 if is_capture(view, move) else unseen_copies(view, move)


@FEATURES.move(
    Preference(
        "leave a card of which a copy is unseen",
        "do not leave a card of which a copy is unseen",
        "a copy of the card left is unseen",
    ),
    derived=True,
)
def can_be_matched(view: View, move: int) -> int:
    """1 if it stays on the table, and a copy is unseen."""
    return exposed_copies(view, move) > 0


@FEATURES.move(
    Preference(
        "play a rank with which the next player could have captured in this batch, but left a card",
        "keep the ranks with which the next player could have captured in this batch, but left a card",
        "the next player passed over the rank",
    ),
    derived=True,
)
def next_passed_over(view: View, move: int) -> int:
    """1 if the next player left a card in this batch when its rank could have captured."""
    return plays_card(view) and view.rank_of(move) in view.passed_over(view.next_seat)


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


@FEATURES.move(items=("next", "second", "previous"))
def passed_over_by(view: View, notes: Notes, item: int) -> int:
    """1 for each player who left a card in this batch when its rank could have captured."""
    seat = (view.next_seat, _second_seat(view), view.previous_seat)[item]
    return notes.is_card and notes.rank in view.passed_over(seat)


@FEATURES.move(
    Preference(
        "leave as many cards on the table as you can",
        "leave as few cards on the table as you can",
        "cards left on the table",
    ),
    levels=5,
)
def table_left(view: View, move: int) -> int:
    """How many cards it leaves on the table."""
    return min(view.table_size_after(move) if plays_card(view) else view.table_size, 15)


@FEATURES.move()
def ranks_kept(view: View, notes: Notes, move: int) -> int:
    """How many different ranks you keep."""
    return len(view.kept(move)) if notes.is_card else 0


@FEATURES.move(
    Preference(
        "keep as many ranks as you can that match a card on the table",
        "keep as few ranks as you can that match a card on the table",
        "ranks kept that match the table",
    )
)
def matches_kept(view: View, move: int) -> int:
    """How many of the ranks that you keep are left on the table."""
    return len(view.kept(move) & view.left(move)) if plays_card(view) else 0


@FEATURES.move(
    Preference(
        "keep as many matches as you can for table cards of which no copy is unseen",
        "keep as few matches as you can for table cards of which no copy is unseen",
        "such matches kept",
    )
)
def sure_matches_kept(view: View, move: int) -> int:
    """How many of those nobody else can match, since you have seen the rest."""
    count = 0
    if plays_card(view):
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
    """The cards of each of the next player's replies, times its chance, summed, in tenths."""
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
    """As reply_cards, for the player after."""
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

    @features.move(Preference("play as high as you can", "play as low as you can"), levels=len(ranks))
    def rank(view: View, move: int) -> int:
        """The card's rank, from 0 for the ace."""
        return view.rank_of(move) if plays_card(view) else 0

    return features
