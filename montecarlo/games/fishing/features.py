"""What a player of either fishing game could notice. A game supplies the notes on each move."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...kit import NONE, amounts
from ...kit.feature_words import HAND_SIZE, HIGH_OR_LOW, WINNING, Count, Flag, Preference
from ...kit.features import COUNT, WORK, Features, clipped, per_cent
from .chances import write_chances

if TYPE_CHECKING:
    from .view import FishingView as View


class Notes:
    # By rank, the chance that a player holds it:
    next_holds: list[float]
    second_holds: list[float]  # the one after that; with two players, you
    previous_holds: list[float]
    # The sets of ranks that each passed over:
    next_passed: int
    second_passed: int
    previous_passed: int
    # Of the move:
    ambush: float
    safest: float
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
    "give an unseen card as big a capture as you can",
    "make the biggest capture that an unseen card could then make as small as you can",
    why=("", "The next player gets less."),
    counted="cards in the biggest reply",
)
LIVE_REPLIES = Preference(
    "let as many unseen cards capture as you can",
    "let as few unseen cards capture as you can",
    why=("", "The next player gets less."),
    counted="unseen cards that could capture",
)
RISKS_LIMPIA = Preference(
    "leave a table that one unseen card could clear",
    "do not leave a table that one unseen card could clear",
    why=("", "It would hand them a limpia."),
)
RISKS_RUN = Preference(
    "leave two or more cards that one unseen card could take",
    "do not leave two or more cards that one unseen card could take",
    why=("", "The next player gets less."),
)
RUN_LEFT = Preference(
    "leave as long a run on the table as you can",
    "leave no run on the table, or the shortest that you can",
    why=("It may come back to your side.", "One match would take it all."),
    counted="cards in the longest run left",
)
TO_GO = Count("you need {amount} to win", amounts.points, floor=1, marks=(2, 4, 6, 10), groups=True)
RIVAL_TO_GO = Count("they need {amount} to win", amounts.points, floor=1, marks=(2, 4, 6, 10), groups=True)


def _fill_chances(view: View, seat: int, chances: list[float]) -> int:
    """A rank that the seat passed over is unlikely, which makes the others likelier. Returns the set of those."""
    unlikely, pool = view.passed_over(seat), float(view.unseen_cards)
    if seat == view.seat:
        for rank in range(view.ranks):
            chances[rank] = view.hand[rank] > 0
        return unlikely.bits
    write_chances(view._table, view._unseen().bits, seat, chances)
    if unlikely and view.hand_sizes[seat]:
        for rank in unlikely:
            pool -= (1 - _HELD_BACK) * view.unseen[rank]
        boost = view.unseen_cards / max(pool, 1.0)
        for rank in range(view.ranks):
            weighed = chances[rank] * boost * max(_HELD_BACK, 1 - (unlikely.bits >> rank & 1))
            chances[rank] = weighed / (weighed + 1 - chances[rank])
    return unlikely.bits


@FEATURES.takes_notes
def _study(view: View, notes: Notes) -> None:
    notes.next_passed = notes.previous_passed = _fill_chances(view, view.next_seat, notes.next_holds)
    notes.second_passed = _fill_chances(view, _second_seat(view), notes.second_holds)
    if view.players > 2:
        notes.previous_passed = _fill_chances(view, view.previous_seat, notes.previous_holds)
    else:
        for rank in range(view.ranks):
            notes.previous_holds[rank] = notes.next_holds[rank]


@FEATURES.takes_notes
def _consider_kept(view: View, notes: Notes, move: int) -> None:
    notes.ambush, notes.safest = 0.0, 1.0
    if plays_card(view):
        for kept in view.kept(move):
            notes.ambush += notes.previous_holds[kept]
            notes.safest = min(notes.safest, notes.next_holds[kept])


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


@FEATURES.situation(Flag("another batch is to come", "it is the last batch"), levels=1)
def batches_left(view: View) -> int:
    """How many batches are to come after this one."""
    return view.batches - view.batch


@FEATURES.situation(Flag("yours is not the batch's last card", "yours is the batch's last card"), levels=4)
def plays_left(view: View) -> int:
    """How many cards are to be played in this batch after yours."""
    return max(view.to_play - 1, 0)


@FEATURES.situation(HAND_SIZE)
def cards(view: View) -> int:
    """How many cards you hold."""
    return view.hand_sizes[view.seat]


@FEATURES.situation()
def is_dealers_side(view: View) -> int:
    """1 if your side dealt."""
    return not view.is_opponent(view.dealer)


@FEATURES.situation(
    Count("the table has {amount}", amounts.cards, "the table is empty", "the table is not empty", marks=range(10))
)
def table_size(view: View) -> int:
    """How many cards lie on the table."""
    return min(view.table_size, 15)


@FEATURES.situation()
def card_just_left(view: View) -> int:
    """1 if the previous player has just left a card on the table."""
    return view.last != NONE


@FEATURES.situation(Flag("a card of yours can capture", "no card of yours can capture", groups=True), derived=True)
def can_capture(view: View) -> int:
    """1 if a card of yours can capture from the table."""
    return len(view._capturing_ranks(view._table.table) & view._hand.kinds) > 0


@FEATURES.situation(effort=COUNT)
def pile(view: View) -> int:
    """How many cards your side has captured."""
    return view.piles[view.side]


@FEATURES.situation(effort=COUNT)
def rival_pile(view: View) -> int:
    """The most that another side has captured."""
    return best_rival(view, True)


@FEATURES.situation(Flag("the next player has called ronda", "the next player has not called ronda"))
def next_announced(view: View) -> int:
    """How many of a kind the next player announced, or 0."""
    return view.announced(view.next_seat)


@FEATURES.situation(Flag("the player before you has called ronda", "the player before you has not called ronda"))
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


@FEATURES.move(
    Preference(
        "take the most points on offer",
        "take the fewest points on offer",
        why=("Points in hand are sure.", "Scoring now would cost you more."),
        counted="points",
    )
)
def points(view: View, move: int) -> int:
    """What it scores, or holds."""
    return view.points(move) if plays_card(view) else 0


@FEATURES.move(
    Preference(
        "take as many cards as you can",
        "take as few cards as you can",
        why=("They score in the count.", "A capture may leave them a better one."),
        counted="cards taken",
    ),
    levels=1,
)
def captures(view: View, move: int) -> int:
    """How many cards it takes, itself included."""
    return view.captures(move) if plays_card(view) else 0


@FEATURES.move(
    Preference(
        "capture",
        "play a card that captures nothing",
        why=("Cards score in the count, and it risks no card of yours.", "A capture may leave them a better one."),
    ),
    derived=True,
)
def is_capture(view: View, move: int) -> int:
    """1 if it takes any."""
    return captures(view, move) > 0


@FEATURES.move(
    Preference(
        "play the rank of which you hold the most",
        "play the rank of which you hold the fewest",
        why=("Fewer are out, and your other card can take it back.", "Your pairs stay together."),
    ),
    levels=2,
)
def copies(view: View, move: int) -> int:
    """How many of its rank you hold."""
    return view.hand[view.rank_of(move)] if plays_card(view) else 0


@FEATURES.move(
    Preference(
        "play the rank that you have seen least of, counting your hand",
        "play the rank that you have seen most of, counting your hand",
        why=("You keep the ranks that the others lack.", "The next player is least likely to match it."),
        counted="not yet seen",
    ),
    levels=2,
    effort=COUNT,
)
def unseen_copies(view: View, move: int) -> int:
    """How many of its rank you have not seen."""
    return view.unseen[view.rank_of(move)] if plays_card(view) else 0


@FEATURES.move(
    Preference(
        "play to the table the rank that you have seen least of, counting your hand",
        "capture; if you cannot, play the rank that you have seen most of, counting your hand",
        why=("You keep the ranks that the others lack.", "The next player is least likely to match it."),
    ),
    derived=True,
    effort=COUNT,
)
def exposed_copies(view: View, move: int) -> int:
    """The same if it stays on the table; -1 if it captures."""
    return -1 if is_capture(view, move) else unseen_copies(view, move)


@FEATURES.move(
    Preference(
        "play to the table a card that somebody may still match",
        "either capture, or play a rank of which you have seen all four",
        why=("You keep the ranks that the others lack.", "Both are safe from a match."),
    ),
    derived=True,
    effort=COUNT,
)
def can_be_matched(view: View, move: int) -> int:
    """1 if it stays on the table, and a copy is unseen."""
    return exposed_copies(view, move) > 0


@FEATURES.move(
    Preference(
        "play a rank with which the next player could have captured in this batch, but did not",
        "hold back any rank with which the next player could have captured in this batch, but did not",
        why=("They do not have it.", "It will be safe later too."),
    ),
    derived=True,
    effort=COUNT,
)
def next_passed_over(view: View, move: int) -> int:
    """1 if the next player left a card in this batch when its rank could have captured."""
    return plays_card(view) and view.rank_of(move) in view.passed_over(view.next_seat)


@FEATURES.move(effort=WORK)
def match_risk(view: View, notes: Notes) -> int:
    """The per cent chance that it stays on the table and the next player matches it at once."""
    return per_cent(notes.next_holds[notes.rank]) * (notes.is_card and not notes.captures and view.to_play > 1)


@FEATURES.move(effort=WORK)
def next_holds(notes: Notes) -> int:
    """The per cent chance that the next player holds its rank."""
    return per_cent(notes.next_holds[notes.rank]) * notes.is_card


@FEATURES.move(effort=WORK)
def second_holds(notes: Notes) -> int:
    """The same for the player after that."""
    return per_cent(notes.second_holds[notes.rank]) * notes.is_card


@FEATURES.move(effort=WORK)
def previous_holds(notes: Notes) -> int:
    """The same for the previous player."""
    return per_cent(notes.previous_holds[notes.rank]) * notes.is_card


@FEATURES.move(items=("next", "second", "previous"), effort=COUNT)
def passed_over_by(notes: Notes, item: int) -> int:
    """1 for each player who left a card in this batch when its rank could have captured."""
    return (notes.next_passed, notes.second_passed, notes.previous_passed)[item] >> notes.rank & notes.is_card


@FEATURES.move(
    Preference(
        "leave as many cards on the table as you can",
        "leave as few cards on the table as you can",
        why=("A full table is hard to clear.", "The next player gets less."),
        counted="cards left on the table",
    ),
    levels=5,
)
def table_left(view: View, move: int) -> int:
    """How many cards it leaves on the table."""
    return min(view.table_size_after(move) if plays_card(view) else view.table_size, 15)


@FEATURES.move(
    Preference(
        "leave a table that one card could clear",
        "do not leave a table that one card could clear",
        why=("It may come back to your side.", "It may hand them a limpia."),
    ),
    derived=True,
)
def leaves_limpia(view: View, move: int) -> int:
    """1 if one card, seen or not, could clear the table that it leaves."""
    return plays_card(view) and view._clearers(view._table_after(move)) != 0


@FEATURES.move()
def ranks_kept(view: View, notes: Notes, move: int) -> int:
    """How many different ranks you keep."""
    return len(view.kept(move)) if notes.is_card else 0


@FEATURES.move(
    Preference(
        "leave the most table cards that you can match next turn",
        "leave the fewest table cards that you can match next turn",
        why=("You set up your own capture.", "Somebody may get there first."),
        counted="ranks that you could match",
    )
)
def matches_kept(view: View, move: int) -> int:
    """How many of the ranks that you keep are left on the table."""
    return len(view.kept(move) & view.left(move)) if plays_card(view) else 0


@FEATURES.move(
    Preference(
        "leave on the table whatever only you can match next turn",
        "do not leave on the table what only you can match next turn",
        why=("You hold the last of its rank, so it will wait.", "It may go in somebody's run."),
        counted="such cards left",
    ),
    effort=COUNT,
)
def sure_matches_kept(view: View, move: int) -> int:
    """How many of those nobody else can match, since you have seen the rest."""
    return len((view.kept(move) & view.left(move)) - view._unseen().kinds) if plays_card(view) else 0


@FEATURES.move(effort=WORK)
def safe_cards_kept(view: View, notes: Notes, move: int) -> int:
    """How many ranks you keep that nobody else can match."""
    return len(view.kept(move) - view._unseen().kinds) if notes.is_card else 0


@FEATURES.move(effort=WORK)
def ambush(view: View, notes: Notes) -> int:
    """The summed per cent chances that the previous player holds the ranks that you keep."""
    return per_cent(notes.ambush) * (view.hand_sizes[view.previous_seat] > 0)


@FEATURES.move(effort=WORK)
def safest_kept(notes: Notes) -> int:
    """The least per cent chance that the next player holds a rank that you keep."""
    return per_cent(notes.safest)


@FEATURES.move(effort=WORK)
def reply_cards(notes: Notes) -> int:
    """The cards of each of the next player's replies, times its chance, summed, in tenths."""
    return clipped(10 * notes.reply_cards, 0, 150)


@FEATURES.move(effort=WORK)
def reply_points(notes: Notes) -> int:
    """The points that they can be expected to score other than by matching it, in hundredths."""
    return clipped(100 * notes.reply_points, 0, 500)


@FEATURES.move(effort=WORK)
def worst_reply(notes: Notes) -> int:
    """The most cards of any one reply, times its chance, in tenths."""
    return clipped(10 * notes.worst_reply, 0, 100)


@FEATURES.move(effort=WORK)
def second_cards(notes: Notes) -> int:
    """As reply_cards, for the player after."""
    return clipped(10 * notes.second_cards, 0, 150)


@FEATURES.move(effort=WORK)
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

    @features.situation(items=ranks, effort=COUNT)
    def unseen(view: View, item: int) -> int:
        """How many of each rank you have not seen."""
        return view.unseen[item]

    @features.move(HIGH_OR_LOW, levels=len(ranks))
    def rank(view: View, move: int) -> int:
        """The card's rank, from 0 for the ace."""
        return view.rank_of(move) if plays_card(view) else 0

    return features
