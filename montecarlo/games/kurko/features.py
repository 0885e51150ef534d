"""What a Kurko player could notice. Ranks count from 0 for the two."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...kit.feature_words import LEADING, TO_FOLLOW, Flag, Preference, Rank, TrickNumber
from ...kit.features import COUNT, WORK, Features, clipped, per_cent
from . import ACE, EIGHT, FOLLOW_FREE, FOLLOW_LED, LAST_ACE_HIGH, NINE, NONE, RANKS, SEVEN, TIES_ALL, TRICKS
from .rules import PACK

if TYPE_CHECKING:
    from .view import View

RIVALS = ("next", "second", "third", "best")  # the three who play after you, and whoever has the best score


class Notes:
    seats: list[float]  # of the rivals; NONE if there is no such player
    floors: list[float]
    ceilings: list[float]
    unseen_from: list[float]  # by rank, the share of the unseen cards that are as high
    kept: list[float]  # the hand after the move, lowest first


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
        notes.floors[rival], notes.ceilings[rival] = 0, ACE
        if seat != NONE:
            ranks = view._possible(seat)
            notes.floors[rival], notes.ceilings[rival] = view._floor(ranks), view._ceiling(ranks)
    for rank in range(RANKS - 1, -1, -1):
        notes.unseen_from[rank] = notes.unseen_from[rank + 1] + view.unseen[rank]
    share = 1 / max(notes.unseen_from[0], 1)
    for rank in range(RANKS):
        notes.unseen_from[rank] *= share


@FEATURES.takes_notes
def _consider(view: View, notes: Notes, move: int) -> None:
    notes.kept[0] = move
    for place in range(view.hand_size - 1):
        notes.kept[place] = view.cards[place + (view.cards[place] >= move)]


@FEATURES.situation()
def players(view: View) -> int:
    """How many are playing."""
    return view.players


@FEATURES.situation(TrickNumber(groups=True), levels=TRICKS)
def trick(view: View) -> int:
    """The trick's number."""
    return view.trick


@FEATURES.situation(LEADING)
def leading(view: View) -> int:
    """1 if you lead."""
    return view.leading


@FEATURES.situation(TO_FOLLOW, levels=4)
def to_follow(view: View) -> int:
    """How many play to this trick after you."""
    return view.to_follow


@FEATURES.situation(Rank("the card to beat", PACK.ranks, marks=()))
def top(view: View) -> int:
    """The rank to beat, from 0 for the two; 0 if you lead."""
    return max(view.top, 0)


@FEATURES.situation(items=PACK.ranks)
def held(view: View, item: int) -> int:
    """How many of each rank you hold."""
    return view.hand[item]


@FEATURES.situation(items=PACK.ranks, effort=COUNT)
def unseen(view: View, item: int) -> int:
    """How many of each rank you have not seen."""
    return view.unseen[item]


@FEATURES.situation(Rank("your lowest card", PACK.ranks), derived=True)
def lowest(view: View) -> int:
    """Your lowest rank, from 0 for the two."""
    return view.lowest


@FEATURES.situation(Rank("your second lowest card", PACK.ranks), derived=True)
def second_lowest(view: View) -> int:
    """The rank of your second lowest card, from 0 for the two."""
    return view.cards[min(1, view.hand_size - 1)]


@FEATURES.situation(Rank("your highest card", PACK.ranks, Flag("you hold an ace", "you hold no ace")), derived=True)
def highest(view: View) -> int:
    """Your highest rank, from 0 for the two."""
    return view.highest


@FEATURES.situation(
    Rank("your second highest card", PACK.ranks, Flag("you hold two aces or more", "you hold at most one ace")),
    derived=True,
)
def second_highest(view: View) -> int:
    """The rank of your second highest card, from 0 for the two."""
    return view.cards[max(view.hand_size - 2, 0)]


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


@FEATURES.situation(items=RIVALS, effort=WORK)
def floor(notes: Notes, item: int) -> int:
    """The lowest rank that each rival can still hold, from 0 for the two."""
    return int(notes.floors[item])


@FEATURES.situation(items=RIVALS, effort=WORK)
def ceiling(notes: Notes, item: int) -> int:
    """The highest rank that each rival can still hold, from 0 for the two."""
    return int(notes.ceilings[item])


@FEATURES.situation(items=RIVALS, effort=COUNT)
def latest(view: View, notes: Notes, item: int) -> int:
    """The rank that each rival played last, from 1; 0 if none."""
    if notes.seats[item] == NONE:
        return 0
    rank = view.played(view.trick, int(notes.seats[item]))
    if rank == NONE and view.trick > 1:
        rank = view.played(view.trick - 1, int(notes.seats[item]))
    return max(rank + 1, 0)


@FEATURES.situation(items=RIVALS, effort=WORK)
def spent(view: View, notes: Notes, item: int) -> int:
    """By how many ranks in all the cards that each rival has played were above an 8."""
    total = 0
    for trick in range(1, view.trick + 1 if notes.seats[item] != NONE else 1):
        rank = view.played(trick, int(notes.seats[item]))
        total += 0 if rank == NONE else rank - EIGHT
    return total


@FEATURES.situation(items=RIVALS)
def heads(view: View, notes: Notes, item: int) -> int:
    """1 for the rival who heads the trick."""
    return notes.seats[item] != NONE and notes.seats[item] == view.winning


@FEATURES.situation(items=("follow_free", "ties_all", "last_ace_high", "follow_led"))
def rule(view: View, item: int) -> int:
    """1 for each of these house rules that is in force."""
    follow, ties, last_ace = view.rules.follow, view.rules.ties, view.rules.last_ace
    return (follow == FOLLOW_FREE, ties == TIES_ALL, last_ace == LAST_ACE_HIGH, follow == FOLLOW_LED)[item]


@FEATURES.move(
    Preference(
        "play as high as you can",
        "play as low as you can",
        why=("It may force out the others' lowest cards.", "Your high cards save you from being forced."),
    ),
    levels=RANKS,
)
def rank(move: int) -> int:
    """The card's rank, from 0 for the two."""
    return move


@FEATURES.move(
    Preference(
        "play your lowest card",
        "hold back your lowest card, and any equal to it",
        why=("Your high cards save you from being forced.", "You want a low card for the last trick."),
    )
)
def is_lowest(view: View, move: int) -> int:
    """1 if it is your lowest rank."""
    return move == view.lowest


@FEATURES.move(
    Preference(
        "play your highest card",
        "hold back your highest card, and any equal to it",
        why=("It must not be your last card.", "It guards your lowest card."),
    )
)
def is_highest(view: View, move: int) -> int:
    """1 if it is your highest rank."""
    return move == view.highest


@FEATURES.move(
    Preference(
        "play your lowest card, if you have no other like it",
        "hold back your lowest card; of a pair you may play one",
        why=("Your high cards save you from being forced.", "You want a low card for the last trick."),
    ),
    derived=True,
)
def is_lone_lowest(view: View, move: int) -> int:
    """1 if it is your only card of your lowest rank."""
    return move == view.lowest and view.hand[move] == 1


@FEATURES.move(
    Preference(
        "play your highest card, if you have no other like it",
        "hold back your highest card; of a pair you may play one",
        why=("It must not be your last card.", "It guards your lowest card."),
    ),
    derived=True,
)
def is_lone_highest(view: View, move: int) -> int:
    """1 if it is your only card of your highest rank."""
    return move == view.highest and view.hand[move] == 1


@FEATURES.move(
    Preference(
        "play one of your two lowest cards",
        "hold back your two lowest cards, and any equal to them",
        why=("Your high cards save you from being forced.", "One of them may be forced out of you."),
    ),
    derived=True,
)
def is_among_two_lowest(view: View, move: int) -> int:
    """1 if it is no higher than your second lowest card."""
    return move <= second_lowest(view)


@FEATURES.move(
    Preference(
        "play an ace", "hold back your aces", why=("Only another ace can follow it.", "An ace can follow anything.")
    ),
    derived=True,
)
def is_ace(move: int) -> int:
    """1 for an ace."""
    return move == ACE


@FEATURES.move(
    Preference(
        "play an ace, if it is your only one",
        "hold back one ace",
        why=("Only another ace can follow it.", "An ace can follow anything."),
    ),
    derived=True,
)
def is_last_ace(view: View, move: int) -> int:
    """1 for your only ace."""
    return move == ACE and view.hand[ACE] == 1


@FEATURES.move(
    Preference(
        "play a 7 or higher",
        "play a 6 or lower",
        why=("Small cards are safer to be left with.", "Your high cards save you from being forced."),
    ),
    derived=True,
)
def is_seven_up(move: int) -> int:
    """1 for a 7 or higher."""
    return move >= SEVEN


@FEATURES.move(
    Preference(
        "play a 9 or higher",
        "play an 8 or lower",
        why=("Small cards are safer to be left with.", "Your high cards save you from being forced."),
    ),
    derived=True,
)
def is_nine_up(move: int) -> int:
    """1 for a 9 or higher."""
    return move >= NINE


@FEATURES.move(
    Preference(
        "match or beat the best card in the trick",
        "stay under the best card in the trick",
        why=("You may win it, and lead next.", "Somebody else will win it."),
    )
)
def beats(view: View, move: int) -> int:
    """1 if it heads the trick."""
    return view.beats(move)


@FEATURES.move()
def raises_by(view: View, move: int) -> int:
    """By how many ranks it raises the card to beat."""
    return max(move - max(view.top, 0), 0)


@FEATURES.move(
    Preference(
        "play the rank of which you hold the most",
        "play the rank of which you hold the fewest",
        why=("You still have another.", "Your pairs stay together."),
    )
)
def copies(view: View, move: int) -> int:
    """How many of its rank you hold."""
    return view.hand[move]


@FEATURES.move(items=("lowest", "second", "third", "fourth"))
def kept(view: View, notes: Notes, item: int) -> int:
    """The ranks that you keep, from the lowest; 0 past the end of the hand."""
    return int(notes.kept[item]) if item < view.hand_size - 1 else 0


@FEATURES.move()
def highest_kept(view: View, notes: Notes) -> int:
    """The highest rank that you keep, from 0 for the two."""
    return int(notes.kept[max(view.hand_size - 2, 0)])


@FEATURES.move()
def second_highest_kept(view: View, notes: Notes) -> int:
    """The second highest rank that you keep, from 0 for the two."""
    return int(notes.kept[max(view.hand_size - 3, 0)])


@FEATURES.move(levels=2)
def aces_kept(view: View, move: int) -> int:
    """How many aces you keep."""
    return view.hand[ACE] - (move == ACE)


@FEATURES.move()
def penalty_kept(view: View, notes: Notes) -> int:
    """What the cheapest card that you keep would cost in the last trick."""
    cheapest = view.penalty(int(notes.kept[0]))
    for place in range(1, view.hand_size - 1):
        cheapest = min(cheapest, view.penalty(int(notes.kept[place])))
    return cheapest


@FEATURES.move(effort=WORK)
def unseen_as_high(notes: Notes, move: int) -> int:
    """The per cent of unseen cards that could follow it."""
    return per_cent(notes.unseen_from[move])


@FEATURES.move(effort=WORK)
def unseen_above_guard(view: View, notes: Notes) -> int:
    """The per cent of unseen cards above the highest that you keep."""
    return per_cent(notes.unseen_from[int(notes.kept[max(view.hand_size - 2, 0)]) + 1])


@FEATURES.move(effort=WORK)
def unseen_above_lowest(notes: Notes) -> int:
    """The per cent of unseen cards above the lowest that you keep."""
    return per_cent(notes.unseen_from[int(notes.kept[0]) + 1])


@FEATURES.move(items=RIVALS, effort=WORK)
def forces(view: View, notes: Notes, move: int, item: int) -> int:
    """1 for each rival yet to play who is known to have nothing as high."""
    seat = int(notes.seats[item])
    return seat != NONE and view.played(view.trick, seat) == NONE and notes.ceilings[item] < move
