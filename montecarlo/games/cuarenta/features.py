"""What a Cuarenta player could notice, beside what both fishing games share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...kit.feature_words import Preference
from ...kit.features import COUNT, WORK, per_cent
from ..fishing import features as fishing
from ..fishing.features import Notes, best_rival
from . import CAPTURE_MAY, JACK, RANKS, SUMS_TWO
from .moves import PACK

if TYPE_CHECKING:
    from .view import View

FEATURES = fishing.shared_features(PACK.ranks)


@FEATURES.takes_notes
def _consider(view: View, notes: Notes, move: int) -> None:
    notes.rank, notes.is_card = view.rank_of(move), 1
    notes.points, notes.captures = view.points(move), view.captures(move)
    notes.reply_cards, notes.reply_points, notes.worst_reply, notes.second_cards, notes.own_cards = 0, 0, 0, 0, 0
    on_table = view.table_size_after(move)
    for reply in view.replies(move):
        rank, cards = view.rank_of(reply), view.reply_captures(move, reply)
        notes.reply_cards += notes.next_holds[rank] * cards
        notes.reply_points += view._table.LIMPIA_POINTS * notes.next_holds[rank] * (cards > on_table)
        notes.worst_reply = max(notes.worst_reply, notes.next_holds[rank] * cards)
        notes.second_cards += notes.second_holds[rank] * cards
    for reply in view.own_replies(move):
        notes.own_cards += (1 - notes.next_holds[view.rank_of(reply)]) * view.reply_captures(move, reply)


@FEATURES.situation(fishing.TO_GO)
def to_go(view: View) -> int:
    """How many points your side needs."""
    return view._table.target - view.score


@FEATURES.situation(fishing.RIVAL_TO_GO)
def rival_to_go(view: View) -> int:
    """How many points the other side needs."""
    return view._table.target - best_rival(view, False)


@FEATURES.situation(items=("30", "36", "38"))
def reached(view: View, item: int) -> int:
    """1 for each of these scores that your side has reached."""
    return view.score >= (30, 36, 38)[item]


@FEATURES.situation(items=("30", "36", "38"))
def rival_reached(view: View, item: int) -> int:
    """The same for the other side."""
    return best_rival(view, False) >= (30, 36, 38)[item]


@FEATURES.situation(items=("you", "rival"))
def barred_from_count(view: View, item: int) -> int:
    """1 for a side whose score is too high to score in the count."""
    return not view._table.may_count((view.score, best_rival(view, False))[item])


@FEATURES.situation(items=("sums_two", "capture_may", "caida_limpia_2"))
def rule(view: View, item: int) -> int:
    """1 for each of these house rules that is in force."""
    return (view.rules.sums == SUMS_TWO, view.rules.capture == CAPTURE_MAY, view.rules.caida_limpia == 2)[item]


@FEATURES.situation()
def overlook(view: View) -> int:
    """The per cent chance that a run is overlooked."""
    return per_cent(view.rules.overlook)


@FEATURES.move(
    Preference(
        "capture with a sum",
        "do not capture with a sum",
        why=("It takes more cards than a match.", "The small cards fill the table."),
    )
)
def is_sum(view: View, move: int) -> int:
    """1 for a sum."""
    return view.is_sum(move)


@FEATURES.move(
    Preference("make a caída", "pass up a caída", why=("It scores at once.", "Scoring now would cost you more."))
)
def is_caida(view: View, move: int) -> int:
    """1 for a caída."""
    return view.is_caida(move)


@FEATURES.move(
    Preference(
        "play a jack, queen or king",
        "hold back your jacks, queens and kings",
        why=("They make no sums.", "They will do more later."),
    ),
    derived=True,
)
def is_court(view: View, move: int) -> int:
    """1 for a jack, queen or king."""
    return view.rank_of(move) >= JACK


@FEATURES.move(
    Preference(
        "leave two cards on the table that add up to 7 or less",
        "do not leave two cards on the table that add up to 7 or less",
        why=("It may come back to your side.", "One card would take the sum."),
    ),
    derived=True,
)
def leaves_sum(view: View, move: int) -> int:
    """1 if it leaves two cards that add up to 7 or less."""
    table = view._table_after(move)
    return len(table) > 1 and table.lowest + (table - table.lowest).lowest + 1 < JACK


@FEATURES.move(fishing.RUN_LEFT, derived=True)
def run_left(view: View, move: int) -> int:
    """The cards in the longest run that it leaves on the table; 0 if no two are in sequence."""
    table, most = view._table_after(move), 0
    for rank in table.kinds:
        most = max(most, len(table.run_from(rank)))
    return most if most > 1 else 0


@FEATURES.move(fishing.LARGEST_REPLY, derived=True, effort=WORK)
def largest_reply(view: View, move: int) -> int:
    """The most cards that an unseen card could then take, itself included."""
    most = 0
    for reply in view.replies(move):
        most = max(most, view.reply_captures(move, reply))
    return most


@FEATURES.move(fishing.LIVE_REPLIES, derived=True, effort=WORK)
def live_replies(view: View, move: int) -> int:
    """How many unseen cards could then capture."""
    count, ranks = 0, 0
    for reply in view.replies(move):
        ranks |= 1 << view.rank_of(reply)
    for rank in range(RANKS):
        count += view.unseen[rank] * (ranks >> rank & 1)
    return count


@FEATURES.move(fishing.RISKS_LIMPIA, derived=True, effort=WORK)
def risks_limpia(view: View, move: int) -> int:
    """1 if an unseen card could then clear the table."""
    return largest_reply(view, move) > view.table_size_after(move)


@FEATURES.move(fishing.RISKS_RUN, derived=True, effort=WORK)
def risks_run(view: View, move: int) -> int:
    """1 if an unseen card could then take two or more from the table."""
    return largest_reply(view, move) > 2


@FEATURES.move()
def wins(view: View, notes: Notes) -> int:
    """1 if its points win the match."""
    return view.score + notes.points >= view._table.target


@FEATURES.move()
def run(view: View, move: int) -> int:
    """How many cards it takes as a run."""
    return view.run(move)


@FEATURES.move(effort=COUNT)
def risks_ronda(view: View, notes: Notes) -> int:
    """1 if it leaves a card of your own three of a kind to a possible caída."""
    in_batch = view.hand[notes.rank] + view.played(view.seat, notes.rank)
    return in_batch == 3 and view.unseen[notes.rank] > 0 and not notes.captures and view.to_play > 1


@FEATURES.move(effort=COUNT)
def could_hit_ronda(view: View, notes: Notes) -> int:
    """1 if its rank could be that of the previous player's ronda."""
    previous = view.previous_seat
    return view.announced(previous) > 0 and view.unseen[notes.rank] + view.played(previous, notes.rank) >= 3


@FEATURES.move(items=("next", "previous"), effort=COUNT)
def played_by(view: View, notes: Notes, item: int) -> int:
    """How many of its rank each neighbour has played in this batch."""
    return view.played((view.next_seat, view.previous_seat)[item], notes.rank)


@FEATURES.move(items=PACK.ranks)
def leaves(view: View, move: int, item: int) -> int:
    """How many of each rank it leaves on the table."""
    return view.table_after(move, item)
