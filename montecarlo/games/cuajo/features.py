"""What a Cuajo player could notice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.messages import counted
from ...kit import amounts
from ...kit.feature_words import WINNING, Count, Flag, Preference
from ...kit.features import COUNT, WORK, Features, clipped
from . import DRAW, KING, RANKS, SECRET, SUITS, TAKE
from .cards import KINGS

if TYPE_CHECKING:
    from ...jit.bitset import Moves
    from .view import View

SEATS = ("you", "next", "partner", "previous")
_TWELFTHS = 12  # any number of copies divides it
_FAR = 6  # distances beyond this are not told apart


class Notes:
    is_discard: int
    card: int  # the one discarded, locked, laid or on offer
    distance: int  # once the turn is played out
    outs: int
    kinds: int
    # Of the cards that would help after a discard:
    kings: int
    passed_on: int  # live ones that the previous player has thrown or passed over
    links: int  # live ones that combine with the discard


def _kings(count: int) -> str:
    return counted("{n} king", "{n} kings", count)


def _shortlist(view: View, moves: Moves) -> Moves:
    """A discard that raises the distance is left out, unless the hand would wait for cards that are all gone."""
    if not view.discarding:
        return moves
    for card in view.best_discards:
        if view.distance > 1 or view.outs_after(card):
            return view.best_discards | view.secrets
    return moves


FEATURES = Features(Notes, shortlist=_shortlist)


@FEATURES.takes_notes
def _consider(view: View, notes: Notes, move: int) -> None:
    notes.is_discard, notes.card = discards(view, move), view.offer if move >= DRAW else move % SECRET
    notes.distance, notes.outs, notes.kinds, notes.kings, notes.passed_on, notes.links = view.distance, 0, 0, 0, 0, 0
    if move == TAKE:
        notes.distance, notes.outs = view.distance - view.helps(view.offer), view.outs_if_taken
    elif move == DRAW:
        notes.outs = view.outs
    elif not notes.is_discard:
        notes.distance = view.distance_after(move)
    else:
        notes.distance += move not in view.best_discards
        refused = view.discarded(view.previous_seat) | view.declined(view.previous_seat)
        helpful = view.helpful_after(move)
        notes.outs, notes.kings = view._live_among(helpful.bits), view._live_among(helpful.bits & KINGS)
        notes.passed_on = view._live_among((helpful & refused).bits)
        notes.links = view._live_among((helpful & view.combines_with(move)).bits)
        for card in helpful:
            notes.kinds += view.unseen[card] > 0


def discards(view: View, move: int) -> bool:
    return view.discarding and move < SECRET


def _is_last_copy(view: View, notes: Notes) -> bool:
    return notes.is_discard > 0 and view.hand[notes.card] == 1


@FEATURES.situation(Flag("you draw or take", "you discard", groups=True))
def drawing(view: View) -> int:
    """1 if the choice is to draw or take."""
    return view.drawing


@FEATURES.situation(derived=True)
def locking(view: View) -> int:
    """1 if the choice is of a card to lock."""
    return view.locking


@FEATURES.situation(
    Count("your hand is {amount} from complete", amounts.cards, floor=1, marks=range(1, _FAR)), levels=4
)
def distance(view: View) -> int:
    """How many cards your hand is from complete."""
    return min(view.distance, _FAR)


@FEATURES.situation()
def stock(view: View) -> int:
    """How many cards are in the stock."""
    return view.stock


@FEATURES.situation(Count("you have {amount}", _kings, "you have no king", "you have a king"), levels=2)
def kings(view: View) -> int:
    """How many kings you have."""
    return view.kings


@FEATURES.situation(items=SEATS)
def purro(view: View, item: int) -> int:
    """1 for each player who is purro."""
    return view.purro[(view.seat + item) % len(SEATS)]


@FEATURES.situation(Flag("the next player is purro", "the next player is not purro"), derived=True)
def next_is_purro(view: View) -> int:
    """1 if the next player is."""
    return view.purro[view.next_seat]


@FEATURES.situation()
def penalised(view: View) -> int:
    """How many penalised turns you have left."""
    return min(view.penalised[view.seat], 4)


@FEATURES.situation()
def lead(view: View) -> int:
    """Your side's winnings, in dollars."""
    return clipped(view.score / 100, -20, 20)


@FEATURES.situation()
def deals_left(view: View) -> int:
    """How many deals of the match are to come after this one."""
    return clipped(view.rules.length - view.deal, 0, 9)


@FEATURES.situation()
def secret_stake(view: View) -> int:
    """What a secret is paid, in tens of cents."""
    return clipped(view.rules.secret / 10, 0, 20)


@FEATURES.move()
def rank(view: View, notes: Notes) -> int:
    """The rank of the card discarded, laid, locked or on offer, from 0 for the ace."""
    return view.rank_of(notes.card)


@FEATURES.move(
    Preference(
        "take the discard",
        "draw from the stock",
        why=("It is a sure card.", "The stock may bring a card that helps."),
        where="drawing",
    )
)
def takes(move: int) -> int:
    """1 for taking the discard."""
    return move == TAKE


@FEATURES.move(
    Preference(
        "lay a secret",
        "do not lay a secret",
        why=("It is paid at once.", "You keep your hand free."),
        where="not drawing",
    )
)
def lays_secret(move: int) -> int:
    """1 for laying a secret."""
    return SECRET <= move < DRAW


@FEATURES.move(
    Preference(
        "take the discard if it brings your hand closer to complete; otherwise draw",
        "draw if the discard would bring your hand closer to complete; otherwise take it",
        why=("A draw may help, and a useless discard cannot.", ""),
        where="drawing",
    ),
    derived=True,
)
def takes_help(view: View, move: int) -> int:
    """1 for taking a discard that lowers your distance, and -1 for taking any other."""
    return 0 if move != TAKE else 1 if view.helps(view.offer) else -1


@FEATURES.move(
    Preference(
        "if you are one card from complete, take a discard that gives you at least two more live cards to win with",
        "pass up a discard that gives you at least two more live cards to win with",
        why=("That is worth more than a draw.", "The stock may bring a card that helps."),
        where="drawing",
    ),
    derived=True,
    effort=COUNT,
)
def widens_wait(view: View, move: int) -> int:
    """1 for a take, by a hand that is ready, that adds two or more live cards to its wait."""
    return move == TAKE and view.distance == 1 and view.outs_if_taken >= view.outs + 2


@FEATURES.move(
    Preference(
        "keep your hand as close to complete as it is: discard only what you can spare",
        "discard a card that you need",
        why=("The first complete hand wins.", ""),
        where="not drawing",
    ),
    derived=True,
)
def is_spare(view: View, move: int) -> int:
    """1 for a discard, a secret or a lock that leaves your distance as small as it can be."""
    return not view.drawing and distance_left(view, move) <= view.distance


@FEATURES.move(
    Preference(
        "discard the card with the largest family, halving the number if you hold the card twice",
        "discard the card with the smallest family, halving the number if you hold the card twice",
        why=("", "It is the least likely to combine."),
        counted="family, halved if held twice",
        parts=_TWELFTHS,
        where="not drawing",
    ),
    derived=True,
)
def family(view: View, move: int) -> int:
    """For a discard: itself and each different card held that combines with it, over its copies held, in twelfths."""
    if not discards(view, move):
        return 0
    return _TWELFTHS * (1 + len(view.combines_with(move) & view.held)) // view.hand[move]


@FEATURES.move(
    Preference(
        "discard the card with the most other cards of its run in your hand",
        "discard the card with the fewest other cards of its run in your hand",
        why=("Part of a set waits for more cards than part of a run.", "It is the least likely to combine."),
        counted="other cards of its run",
        where="not drawing",
    ),
    derived=True,
)
def run_links(view: View, move: int) -> int:
    """For a discard, how many different cards of its run you hold beside it."""
    return len(view.goes_with(move) & view.held) if discards(view, move) and view.rank_of(move) > 0 else 0


@FEATURES.move()
def closer(view: View, notes: Notes) -> int:
    """By how much it lowers your distance; -1 if it raises it."""
    return clipped(view.distance - notes.distance, -1, 1)


@FEATURES.move(
    Preference(
        "leave your hand as far from complete as you can",
        "leave your hand as close to complete as you can",
        why=("", "The first complete hand wins."),
        counted="cards from complete",
    ),
    derived=True,
)
def distance_left(view: View, move: int) -> int:
    """The distance that it leaves. A draw counts as no change."""
    if view.drawing:
        return view.distance - (move == TAKE and view.helps(view.offer))
    if discards(view, move):
        return view.distance + (move not in view.best_discards)
    return view.distance_after(move)


@FEATURES.move(
    Preference(
        "take a discard that adds four or more live cards to those that would help you",
        "pass up a discard that adds four or more live cards to those that would help you",
        why=("Your wait is then much wider.", "The stock may bring a card that helps."),
        where="drawing",
    ),
    derived=True,
    effort=WORK,
)
def widens_by_four(view: View, move: int) -> int:
    """1 for a take that adds four or more to the live cards that would help you."""
    return move == TAKE and view.outs_if_taken >= view.outs + 4


@FEATURES.move(
    Preference(
        "discard so that the most live cards would help you",
        "discard so that the fewest live cards would help you",
        why=("You have the best chance of a good draw.", ""),
        counted="live cards that would help",
        where="not drawing",
    ),
    effort=WORK,
)
def outs(notes: Notes) -> int:
    """For a discard, how many live cards would then help you."""
    return notes.outs * notes.is_discard


@FEATURES.move(
    Preference(
        "if you will be one card from complete, keep the wait with the most live cards",
        "if you will be one card from complete, keep the wait with the fewest live cards",
        why=("Any of them wins the deal.", ""),
        counted="live cards to win with",
        where="not drawing",
    ),
    effort=COUNT,
)
def wait(notes: Notes) -> int:
    """The same, where the discard leaves you ready."""
    return notes.outs * notes.is_discard * (notes.distance == 1)


@FEATURES.move(effort=WORK)
def narrowness(notes: Notes) -> int:
    """For a discard, 200 divided by 4 more than its outs."""
    return 200 // (notes.outs + 4) * notes.is_discard


@FEATURES.move(
    Preference(
        "discard so that the most different live cards would help you",
        "discard so that the fewest different live cards would help you",
        why=("You have the best chance of a good draw.", ""),
        counted="different live cards that would help",
        where="not drawing",
    ),
    effort=WORK,
)
def kinds(notes: Notes) -> int:
    """How many different live cards would then help you."""
    return notes.kinds


@FEATURES.move(derived=True, effort=WORK)
def wants_any_king(view: View, move: int) -> int:
    """1 for a discard after which a king of any suit would help you."""
    if not discards(view, move):
        return 0
    helpful = view.helpful_after(move)
    for suit in range(SUITS):
        king = view.card(KING, suit)
        if king not in helpful and view.hand[king] < 4 - (king == view.sowee) and king not in view.laid:
            return 0
    return 1


@FEATURES.move(derived=True, effort=WORK)
def wanted(view: View, move: int) -> int:
    """For a discard, how many different cards would then help you, live or not; the kings only if some would not."""
    count, any_king = 0, wants_any_king(view, move)
    if discards(view, move):
        for card in view.helpful_after(move):
            count += not (any_king and view.is_king(card))
    return count


@FEATURES.move(effort=WORK)
def helpful_kings(notes: Notes) -> int:
    """How many of those live cards are kings."""
    return notes.kings


@FEATURES.move(effort=WORK)
def likely_offers(notes: Notes) -> int:
    """How many are cards that the previous player has thrown or passed over."""
    return notes.passed_on


@FEATURES.move(effort=WORK)
def widens(view: View, notes: Notes, move: int) -> int:
    """For a take that brings you no closer, the per cent by which it raises your outs."""
    if move != TAKE or notes.distance < view.distance:
        return 0
    return clipped(100 * (notes.outs - view.outs) / (view.outs + 4), -20, 150)


@FEATURES.move(effort=WORK)
def outs_taken(view: View, notes: Notes, move: int) -> int:
    """For a take that brings you closer, how many live cards would then help you."""
    return notes.outs * (move == TAKE and notes.distance < view.distance)


@FEATURES.move(effort=WORK)
def outs_given_up(view: View, move: int) -> int:
    """For a take, how many live cards a draw could have helped you with."""
    return view.outs * (move == TAKE)


@FEATURES.move(levels=4)
def copies(view: View, notes: Notes, move: int) -> int:
    """How many of the card you hold."""
    return view.hand[notes.card] * (move != DRAW)


@FEATURES.move(effort=COUNT)
def unseen_copies(view: View, notes: Notes) -> int:
    """For a discard, how many of its copies are live."""
    return view.unseen[notes.card] * notes.is_discard


@FEATURES.move(
    Preference(
        "break up three identical cards whose fourth is live",
        "keep three identical cards while the fourth is live",
        why=("The fourth seldom comes.", "A secret is paid at once."),
        where="not drawing",
    ),
    effort=COUNT,
)
def breaks_secret(view: View, notes: Notes) -> int:
    """1 if it discards one of three that a live fourth would make a secret."""
    needed = 3 - (notes.card == view.sowee)
    return notes.is_discard > 0 and view.hand[notes.card] == needed and view.unseen[notes.card] == 1


@FEATURES.move()
def makes_secret(view: View, notes: Notes, move: int) -> int:
    """1 if it takes the last card of a secret."""
    return move == TAKE and view.hand[notes.card] == 3 - (notes.card == view.sowee)


@FEATURES.move(
    Preference(
        "discard an ace",
        "keep your aces",
        why=("An ace makes no run.", "Any three different aces make a set."),
        where="not drawing",
    )
)
def is_ace(view: View, move: int) -> int:
    """1 if it discards an ace."""
    return discards(view, move) and view.rank_of(move) == 0


@FEATURES.move(
    Preference(
        "discard a card of which you hold two",
        "do not discard a card of which you hold two",
        why=("Two of the same card cannot share a set or a run.", "They may become a secret."),
        where="not drawing",
    ),
    derived=True,
)
def is_duplicate(view: View, move: int) -> int:
    """1 if it discards a card of which you hold another."""
    return discards(view, move) and view.hand[move] > 1


@FEATURES.move(
    Preference(
        "discard your last copy of the sowee",
        "keep a copy of the sowee",
        why=("One copy fewer is in play.", "It raises your bonus."),
        where="not drawing",
    ),
    derived=True,
)
def is_last_sowee(view: View, move: int) -> int:
    """1 if it discards your last copy of the sowee."""
    return discards(view, move) and move == view.sowee and view.hand[move] == 1


@FEATURES.move()
def is_court(view: View, notes: Notes) -> int:
    """1 if it discards a jack or a horse, or locks a court card."""
    return not view.drawing and view.rank_of(notes.card) >= RANKS - 3


@FEATURES.move(
    Preference(
        "lock a king with a sowee secret",
        "lock anything but a king with a sowee secret",
        why=("You could never discard it anyway.", "A king may still join a run."),
        where="not drawing",
    )
)
def locks_king(view: View, move: int) -> int:
    """1 if it locks a king."""
    return view.locking and move < SECRET and view.is_king(move)


@FEATURES.move(
    Preference(
        "discard the card with the most partners in your hand, counting none for a card that you hold twice",
        "discard a card that you hold twice, or else the one with the fewest partners in your hand",
        why=("", "It is the least likely to combine."),
        counted="partners, or 0 if held twice",
        where="not drawing",
    )
)
def links(view: View, notes: Notes) -> int:
    """For your last copy of a card, how many cards in your hand combine with it."""
    return len(view.combines_with(notes.card) & view.held) * _is_last_copy(view, notes)


@FEATURES.move(effort=WORK)
def live_links(view: View, notes: Notes) -> int:
    """For your last copy of a card, how many live cards combine with it."""
    return view._live_among(view.combines_with(notes.card).bits) * _is_last_copy(view, notes)


@FEATURES.move(effort=WORK)
def helpful_links(view: View, notes: Notes) -> int:
    """How many of those would help you even without it."""
    return notes.links * _is_last_copy(view, notes)


@FEATURES.move()
def gives_up_sowee(view: View, notes: Notes) -> int:
    """2 if it is your last copy of the sowee, and 1 if of a card that goes with the sowee."""
    return (2 * (notes.card == view.sowee) + (notes.card in view.goes_with(view.sowee))) * _is_last_copy(view, notes)


@FEATURES.move()
def gives_up_porbis(view: View, notes: Notes) -> int:
    """1 if it is your last copy of a card that runs with your only king."""
    return view.kings == 1 and len(view.goes_with(notes.card) & view.kings_in_hand) > 0 and _is_last_copy(view, notes)


@FEATURES.move(
    Preference(
        "go purro with a hand that a drawn king would not spoil",
        "do not go purro with a hand that a drawn king would leave ready",
        why=("A king cannot be discarded.", ""),
        where="not drawing",
    ),
    effort=WORK,
)
def survives_king(view: View, notes: Notes) -> int:
    """1 if the discard leaves you ready, and a king would not spoil that."""
    for suit in range(SUITS * (notes.is_discard and notes.distance == 1)):
        if view.unseen[view.card(KING, suit)]:
            return view.distance_with(notes.card, view.card(KING, suit)) <= 1
    return 0


@FEATURES.move(
    Preference(
        "discard a card that the next player has thrown or passed over",
        "do not discard a card that the next player has thrown or passed over",
        why=("It is unlikely to help them.", "It will be safe later too."),
        where="not drawing",
    ),
    effort=COUNT,
)
def refused_by_next(view: View, move: int) -> int:
    """1 if the next player has thrown or passed over the discard."""
    return discards(view, move) and move in view.discarded(view.next_seat) | view.declined(view.next_seat)


@FEATURES.move(effort=COUNT)
def safe_from_purro(view: View, notes: Notes) -> int:
    """The same, where that player is purro."""
    refused = notes.card in view.discarded(view.next_seat) | view.declined(view.next_seat)
    return view.purro[view.next_seat] * notes.is_discard * refused


@FEATURES.move(effort=COUNT)
def links_refused(view: View, notes: Notes) -> int:
    """How many cards that combine with the discard the next player has thrown."""
    return len(view.combines_with(notes.card) & view.discarded(view.next_seat)) * notes.is_discard


@FEATURES.move(effort=COUNT)
def links_shown(view: View, notes: Notes) -> int:
    """How many cards that combine with the discard the next player is known to hold."""
    return len(view._table.shown[view.next_seat] & view.combines_with(notes.card)) * notes.is_discard


@FEATURES.move(WINNING, derived=True)
def wins_now(view: View, move: int) -> int:
    """1 if it wins the game at once."""
    return move == TAKE and view.distance == 1 and view.helps(view.offer) and not view.penalised[view.seat]
