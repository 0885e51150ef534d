"""What a Porrazo player could notice, beside what both fishing games share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...kit.feature_words import Flag, Preference
from ...kit.features import COUNT, WORK, clipped, per_cent
from ..fishing import features as fishing
from ..fishing.features import Notes, best_rival, is_capture, plays_card, unseen_copies
from . import COUNT_OVER26, FOUR, NONE, RANKS, TENDIDO
from .rules import PACK

if TYPE_CHECKING:
    from .view import View

FEATURES = fishing.shared_features(PACK.ranks)
_FAR = 61  # points to go


@FEATURES.takes_notes
def _consider(view: View, notes: Notes, move: int) -> None:
    notes.rank, notes.is_card, notes.points, notes.captures = 0, move < TENDIDO, 0, 0
    notes.reply_cards, notes.reply_points, notes.worst_reply, notes.second_cards, notes.own_cards = 0, 0, 0, 0, 0
    if not notes.is_card:
        return
    notes.rank, notes.points, notes.captures = view.rank_of(move), view.points(move), view.captures(move)
    for rank in view.replies(move):
        cards = 1 + view.reply_captures(move, rank)
        notes.reply_cards += notes.next_holds[rank] * cards
        notes.reply_points += notes.next_holds[rank] * view.reply_points(move, rank)
        notes.worst_reply = max(notes.worst_reply, notes.next_holds[rank] * cards)
        notes.second_cards += notes.second_holds[rank] * cards
    for rank in view.kept(move) & view.left(move):
        notes.own_cards += (1 - notes.next_holds[rank]) * (1 + view.reply_captures(move, rank))


def _answered(view: View, notes: Notes) -> float:
    """The chance that the next player can play the same rank straight after."""
    return notes.next_holds[notes.rank] * (notes.is_card and view.to_play > 1)


@FEATURES.situation(fishing.TO_GO)
def to_go(view: View) -> int:
    """How many points your side needs, up to 61."""
    return clipped(view.rules.target - view.score, 0, _FAR)


@FEATURES.situation(fishing.RIVAL_TO_GO)
def rival_to_go(view: View) -> int:
    """How many the nearest other side needs, up to 61."""
    return clipped(view.rules.target - best_rival(view, False), 0, _FAR)


@FEATURES.situation()
def lead(view: View) -> int:
    """By how many points you are ahead of that side."""
    return clipped(view.score - best_rival(view, False), -40, 40)


@FEATURES.situation(Flag("you deal and may lay the tendido", "you play a card", groups=True))
def choosing_tendido(view: View) -> int:
    """1 if the choice is whether to lay the tendido."""
    return view.choosing_tendido


@FEATURES.situation()
def tendido_due(view: View) -> int:
    """1 if the tendido is still to come."""
    return view.tendido_due


@FEATURES.situation()
def is_held(view: View) -> int:
    """1 if a porrazo or a counter waits for this play."""
    return view.held != NONE


@FEATURES.situation(items=("count_over26", "no_wrap"))
def rule(view: View, item: int) -> int:
    """1 for each of these house rules that is in force."""
    return (view.rules.count == COUNT_OVER26, not view.rules.wrap)[item]


@FEATURES.move(
    Preference(
        "play your card of highest value: king, queen, jack, then the rest",
        "play your card of lowest value: a number, then jack, queen, king",
        why=("You are rid of a dangerous card.", "A porrazo on it costs the least."),
    )
)
def value(view: View, move: int) -> int:
    """The card's value: J 2, Q 3, K 4, and the others 1."""
    return view.value(view.rank_of(move)) if plays_card(view) else 0


@FEATURES.move(
    Preference(
        "make a porrazo",
        "do not make a porrazo",
        why=("It scores, unless it is countered.", "A counter would take it all, at triple value."),
    )
)
def is_porrazo(view: View, move: int) -> int:
    """1 for a porrazo."""
    return plays_card(view) and view.is_porrazo(move)


@FEATURES.move(
    Preference(
        "counter a porrazo",
        "do not counter a porrazo",
        why=("You take it all, at triple value.", "The fourth card would win the match."),
    )
)
def is_counter(view: View, move: int) -> int:
    """1 for a counter porrazo."""
    return plays_card(view) and view.is_counter(move)


@FEATURES.move(Preference("make San Benito", "pass up San Benito", why=("Nothing beats it.", "")))
def is_san_benito(view: View, move: int) -> int:
    """1 for San Benito."""
    return plays_card(view) and view.is_san_benito(move)


@FEATURES.move(
    Preference(
        "counter, even though the fourth card is unseen",
        "do not counter while the fourth card is unseen",
        why=("You take it all, at triple value.", "The fourth card would win the match."),
    ),
    derived=True,
    effort=COUNT,
)
def risks_san_benito(view: View, move: int) -> int:
    """1 for a counter while the fourth card is unseen."""
    return is_counter(view, move) and unseen_copies(view, move) > 0


@FEATURES.move(
    Preference(
        "play to the table your card of highest value that somebody may still match",
        "capture, or play a rank of which you have seen all four; failing that, your card of lowest value",
        why=("You are rid of a dangerous card.", "A porrazo on it costs the least."),
    ),
    derived=True,
    effort=COUNT,
)
def porrazo_stake(view: View, move: int) -> int:
    """What a porrazo on it would score; 0 if it captures, or no copy is unseen."""
    return 0 if is_capture(view, move) or not unseen_copies(view, move) else value(view, move)


@FEATURES.move(fishing.RUN_LEFT, derived=True)
def run_left(view: View, move: int) -> int:
    """The cards in the longest run that it leaves on the table; 0 if no two are in sequence."""
    most = 0
    if plays_card(view):
        for rank in view.left(move):
            most = max(most, view.reply_captures(move, rank))
    return most if most > 1 else 0


@FEATURES.move(
    Preference(
        "leave three cards or fewer on the table",
        "leave at least four cards on the table",
        why=("It may come back to your side.", "Nobody can then play in place."),
    ),
    derived=True,
)
def leaves_place(view: View, move: int) -> int:
    """1 if it leaves so few cards that the next could be in place."""
    return plays_card(view) and view.table_size_after(move) <= FOUR


@FEATURES.move(
    Preference(
        "play an ace, 2, 3 or 4",
        "hold back your aces, 2s, 3s and 4s",
        why=("Your high cards will do more later.", "They may score in place later."),
    ),
    derived=True,
)
def is_low(view: View, move: int) -> int:
    """1 for an ace, 2, 3 or 4."""
    return plays_card(view) and view.rank_of(move) <= FOUR


@FEATURES.move(fishing.LARGEST_REPLY, derived=True, effort=WORK)
def largest_reply(view: View, move: int) -> int:
    """The most cards that an unseen card could then take, itself included."""
    most = 0
    if plays_card(view):
        for reply in view.replies(move):
            most = max(most, 1 + view.reply_captures(move, reply))
    return most


@FEATURES.move(fishing.LIVE_REPLIES, derived=True, effort=WORK)
def live_replies(view: View, move: int) -> int:
    """How many unseen cards could then capture."""
    count = 0
    if plays_card(view):
        for rank in view.replies(move):
            count += view.unseen[rank]
    return count


@FEATURES.move(fishing.RISKS_LIMPIA, derived=True, effort=WORK)
def risks_limpia(view: View, move: int) -> int:
    """1 if an unseen card could then clear the table."""
    return plays_card(view) and largest_reply(view, move) > view.table_size_after(move)


@FEATURES.move(fishing.RISKS_RUN, derived=True, effort=WORK)
def risks_run(view: View, move: int) -> int:
    """1 if an unseen card could then take two or more from the table."""
    return largest_reply(view, move) > 2


@FEATURES.move()
def reaches_target(view: View, notes: Notes) -> int:
    """1 if its points reach the target."""
    return view.score + notes.points >= view.rules.target


@FEATURES.move(effort=WORK)
def porrazo_risk(view: View, notes: Notes) -> int:
    """The points that a porrazo on it can be expected to score, in hundredths."""
    return per_cent(_answered(view, notes) * view.value(notes.rank)) * (not notes.captures)


@FEATURES.move(effort=WORK)
def counter_risk(view: View, notes: Notes, move: int) -> int:
    """For a porrazo, the per cent chance that it is countered."""
    return per_cent(_answered(view, notes)) if notes.is_card and view.is_porrazo(move) else 0


@FEATURES.move(effort=WORK)
def san_benito_risk(view: View, notes: Notes, move: int) -> int:
    """For a counter, the per cent chance of San Benito."""
    return per_cent(_answered(view, notes)) if notes.is_card and view.is_counter(move) else 0


@FEATURES.move(items=("counter", "san_benito"), effort=WORK)
def trap(view: View, notes: Notes, move: int, item: int) -> int:
    """The per cent chance that the next player's answer lets the one after, on your side, make each of these."""
    if not notes.is_card or view.to_play < 3 or view.sides > 2:
        return 0
    again = view.hand[notes.rank] > 1 if view.players == 2 else notes.second_holds[notes.rank]
    return per_cent(_answered(view, notes) * again) * (view.is_porrazo(move) if item else not notes.captures)


@FEATURES.move(effort=WORK)
def in_place_risk(view: View, notes: Notes, move: int) -> int:
    """The points that the next player can be expected to score in place, in hundredths."""
    fitting = view.table_size_after(move) if notes.is_card else RANKS
    return per_cent(notes.next_holds[fitting] * (fitting + 1)) if fitting <= FOUR else 0


@FEATURES.move()
def in_place_kept(view: View, notes: Notes, move: int) -> int:
    """1 if you keep the card that would be in place after one more is left."""
    fitting = view.table_size_after(move) + 1 if notes.is_card else RANKS
    return fitting <= FOUR and fitting in view.kept(move)


@FEATURES.move(effort=WORK)
def value_kept(view: View, notes: Notes, move: int) -> int:
    """The points that a porrazo with a card that you keep can be expected to score, in hundredths."""
    total = 0.0
    if notes.is_card and view.hand_sizes[view.previous_seat]:
        for kept in view.kept(move):
            total += notes.previous_holds[kept] * view.value(kept)
    return per_cent(total)


@FEATURES.move(
    Preference(
        "lay the tendido",
        "wait with the tendido",
        why=("It scores for pairs with the table.", "The table is likely to be fuller later."),
        where="choosing_tendido",
    )
)
def lays_tendido(move: int) -> int:
    """1 for laying the tendido."""
    return move == TENDIDO


@FEATURES.move(effort=WORK)
def tendido_prospects(view: View, move: int) -> int:
    """For laying it, the points that the cards on the table can be expected to add, in tenths."""
    total = 0.0
    for rank in range(RANKS * (move == TENDIDO)):
        pairs = 4 * view.unseen[rank] / view.unseen_cards + (view.table[rank] - 1) / 2
        total += view.table[rank] * view.value(rank) * pairs
    return clipped(10 * total, 0, 150)


@FEATURES.move(effort=WORK)
def tendido_pairs(view: View, move: int) -> int:
    """For laying it, the points that it can be expected to score in pairs of its own and in places, in tenths."""
    total = 0.0
    for rank in range(RANKS * (move == TENDIDO)):
        share = view.unseen[rank] / view.unseen_cards
        total += 6 * share * max(view.unseen[rank] - 1, 0) / view.unseen_cards * view.value(rank)
        total += 3 * share * (rank + 1) * (rank <= FOUR)
    return clipped(10 * total, 0, 150)
