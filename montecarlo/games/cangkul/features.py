"""What a Cangkul player could notice. Ranks count from 0 for the two."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...kit import amounts
from ...kit.feature_words import HAND_SIZE, LEADING, STOCK, TO_FOLLOW, Count, Flag, Preference
from ...kit.features import COUNT, WORK, Features, clipped, per_cent
from . import ENDING_LAST, NONE, SUITS

if TYPE_CHECKING:
    from .view import View

RIVALS = ("next", "second", "third", "fourth")  # those still holding cards, in playing order
_BY_LENGTH = ("longest", "second", "third", "shortest")  # your suits
_FEW = 4  # where a count is told apart only up to here


class Notes:
    rivals: int
    seats: list[float]
    sizes: list[float]
    to_play: list[float]  # 1 if the rival has yet to play to this trick
    lacks: list[float]  # by rival, then suit: the chance of having none
    drawn: list[float]  # likewise: the chance of holding a given unseen card
    out: list[float]  # by suit: the cards in other hands or the stock
    by_length: list[float]  # the suits, from your longest
    masters: list[float]  # by suit: how many of your cards nobody can beat
    rounds: list[float]  # by suit: how many leads would draw all that are out, if everyone followed
    misses: list[float]  # by suit: the chance that none of those yet to play has, or digs up, a given unseen card
    escapes: list[float]  # by suit: likewise, of all your rivals, when you lead it later
    all_shown: int  # the set of cards that rivals are known to hold
    # Of the chances that each of your cards would win as a lead: the least two, the product of the rest, and the sum.
    weakest: float
    next_weakest: float
    others_win: float
    winners: float
    nearest: int  # the rival with the fewest cards
    suit: int  # the move's
    is_master: int
    would_win: float  # the chance that it would win as a lead
    holds: float  # the chance that it wins the trick


def _suit(view: View, move: int) -> int:
    return view.suit_of(move)


FEATURES = Features(Notes, group=_suit)


@FEATURES.takes_notes
def _study(view: View, notes: Notes) -> None:
    seat, to_play, notes.rivals, notes.all_shown = view.seat, True, 0, 0
    for _ in range(view.players - 1):
        seat = seat + 1 if seat + 1 < view.players else 0
        to_play = to_play and seat != view.leader
        if view.hand_sizes[seat]:
            rival = notes.rivals
            notes.seats[rival], notes.sizes[rival], notes.to_play[rival] = seat, view.hand_sizes[seat], to_play
            for suit in range(SUITS):
                notes.lacks[SUITS * rival + suit] = view.chance_lacks(seat, suit)
            notes.rivals += 1
            notes.all_shown |= view.shown(seat).bits
    for rival in range(notes.rivals, len(RIVALS)):
        notes.seats[rival], notes.sizes[rival], notes.to_play[rival] = NONE, 0, 0
        for suit in range(SUITS):
            notes.lacks[SUITS * rival + suit] = 0
    notes.nearest = 0
    for rival in range(notes.rivals):
        notes.nearest = rival if notes.sizes[rival] < notes.sizes[notes.nearest] else notes.nearest
    for suit in range(SUITS):
        _study_suit(view, notes, suit)
    notes.weakest, notes.next_weakest, notes.others_win, notes.winners = 1.0, 1.0, 1.0, 0.0
    for card in view.hand:
        chance = _wins_as_lead(view, notes, card)
        notes.others_win *= max(notes.next_weakest, chance)
        notes.next_weakest = min(notes.next_weakest, max(notes.weakest, chance))
        notes.weakest, notes.winners = min(notes.weakest, chance), notes.winners + chance


def _wins_as_lead(view: View, notes: Notes, card: int) -> float:
    higher = view.suit(view.suit_of(card)) - view.up_to(card)
    return (not higher.bits & notes.all_shown) * _power(notes.escapes[view.suit_of(card)], len(view.unseen & higher))


def _study_suit(view: View, notes: Notes, suit: int) -> None:
    out, place = len(view.suit(suit) - view.seen - view.hand), 0
    for other in range(SUITS):
        place += view.length[other] + (other < suit) > view.length[suit]
    notes.by_length[place], notes.out[suit], notes.masters[suit] = suit, out, len(view.sure_winners(suit))
    notes.rounds[suit], notes.misses[suit] = int((out + notes.rivals - 1) / notes.rivals), 1.0
    notes.escapes[suit] = 1.0
    dug_up = (view.stock > 0) / max(len(view.unseen & view.suit(suit)), 1)
    for rival in range(notes.rivals):
        drawn = view.could_hold(int(notes.seats[rival]), suit) / max(len(view.unseen), 1)
        notes.drawn[SUITS * rival + suit] = drawn
        has_it = drawn + dug_up * notes.lacks[SUITS * rival + suit]
        notes.misses[suit] *= max(1 - notes.to_play[rival] * has_it, 0.0)
        notes.escapes[suit] *= max(1 - has_it, 0.0)


@FEATURES.takes_notes
def _consider(view: View, notes: Notes, move: int) -> None:
    notes.suit, notes.is_master = view.suit_of(move), view.higher_out(move) == 0
    higher, notes.would_win = view.suit(notes.suit) - view.up_to(move), _wins_as_lead(view, notes, move)
    notes.holds = (move > view.top) * _power(notes.misses[notes.suit], len(view.unseen & higher))
    for rival in range(notes.rivals):
        notes.holds *= 1 - notes.to_play[rival] * (len(view.shown(int(notes.seats[rival])) & higher) > 0)


def _power(base: float, exponent: int) -> float:
    """For a chance, and an exponent under 16. A fixed number of steps, with no branch, is quicker than `**`."""
    result = 1.0
    for bit in range(4):
        result, base = result * max(base, ~exponent >> bit & 1), base * base
    return result


def _masters_kept(notes: Notes, suit: int) -> float:
    return notes.masters[suit] - (suit == notes.suit) * notes.is_master


def _kept(view: View, notes: Notes, suit: int) -> int:
    return view.length[suit] - (suit == notes.suit)


@FEATURES.situation()
def rivals(notes: Notes) -> int:
    """How many others still hold cards."""
    return notes.rivals


@FEATURES.situation()
def to_the_last(view: View) -> int:
    """1 if play goes on to find a loser."""
    return view.rules.ending == ENDING_LAST


@FEATURES.situation(LEADING)
def leading(view: View) -> int:
    """1 if you lead."""
    return view.leading


@FEATURES.situation(TO_FOLLOW, levels=3)
def to_follow(view: View) -> int:
    """How many play to this trick after you."""
    count, seat = 0, view.next_seat
    while seat != view.leader:
        count += view.hand_sizes[seat] > 0
        seat = seat + 1 if seat + 1 < view.players else 0
    return count


@FEATURES.situation(STOCK, levels=1)
def stock(view: View) -> int:
    """How many cards are in the stock."""
    return view.stock


@FEATURES.situation(Flag("somebody has passed in this trick", "nobody has passed in this trick"))
def passes(view: View) -> int:
    """How many have passed in this trick."""
    return view.passes


@FEATURES.situation(HAND_SIZE, levels=_FEW + 2)
def cards(view: View) -> int:
    """How many cards you hold."""
    return min(len(view.hand), 20)


@FEATURES.situation(Count("the shortest other hand has {amount}", amounts.cards, floor=1), derived=True)
def fewest_cards(view: View) -> int:
    """How many cards the shortest other hand has."""
    return view.hand_sizes[view.shortest_hand]


@FEATURES.situation(items=RIVALS)
def rival_cards(notes: Notes, item: int) -> int:
    """How many cards each rival holds."""
    return clipped(notes.sizes[item], 0, 16)


@FEATURES.situation(items=RIVALS)
def rival_nearness(notes: Notes, item: int) -> int:
    """How near each rival is to going out: 12 for one card, 6 for two, 4 for three."""
    return int(12 / notes.sizes[item]) if notes.sizes[item] else 0


@FEATURES.situation(items=RIVALS, effort=WORK)
def rival_voids(notes: Notes, item: int) -> int:
    """How many suits each rival is likely to lack, in tenths."""
    first = SUITS * item
    return int(10 * (notes.lacks[first] + notes.lacks[first + 1] + notes.lacks[first + 2] + notes.lacks[first + 3]))


@FEATURES.situation(items=_BY_LENGTH)
def held(view: View, notes: Notes, item: int) -> int:
    """How many you hold of each suit, from your longest."""
    return view.length[int(notes.by_length[item])]


@FEATURES.situation(items=_BY_LENGTH, effort=COUNT)
def out(notes: Notes, item: int) -> int:
    """How many of each of those suits are in other hands or the stock."""
    return int(notes.out[int(notes.by_length[item])])


@FEATURES.situation(items=_BY_LENGTH, effort=WORK)
def nearest_lacks(notes: Notes, item: int) -> int:
    """For each of those suits, the per cent chance that the rival with the fewest cards lacks it."""
    return per_cent(notes.lacks[SUITS * notes.nearest + int(notes.by_length[item])])


@FEATURES.situation(items=RIVALS)
def heads(view: View, notes: Notes, item: int) -> int:
    """1 for the rival who heads the trick."""
    return item < notes.rivals and notes.seats[item] == view.winning


@FEATURES.situation()
def winners_cards(view: View) -> int:
    """How many cards the player who heads the trick holds; 0 if you lead."""
    return 0 if view.leading else min(view.hand_sizes[view.winning], 12)


@FEATURES.situation(effort=WORK)
def above_top(view: View) -> int:
    """How many cards that others may hold would head the trick; 0 if you lead."""
    return 0 if view.leading else view.higher_out(view.top)


@FEATURES.move(
    Preference(
        "play as high as you can",
        "play as low as you can",
        why=("The trick's winner leads, and never digs.", "High cards will win you the lead later."),
    )
)
def rank(view: View, move: int) -> int:
    """The card's rank, from 0 for the two."""
    return view.rank_of(move)


@FEATURES.move(
    Preference(
        "play the suit of which you hold the most",
        "play the suit of which you hold the fewest",
        why=("The others are short of it, and you keep every suit.", "You are rid of that suit sooner."),
        where="leading",
    ),
    levels=_FEW,
    of_group=True,
)
def suit_length(view: View, move: int) -> int:
    """How many of its suit you hold."""
    return view.length[view.suit_of(move)]


@FEATURES.move(
    Preference(
        "play the suit with the most cards still out",
        "play the suit with the fewest cards still out",
        why=("Everyone can follow, so nothing is picked up.", "Somebody may have to dig or pass."),
        counted="cards of the suit still out",
        where="leading",
    ),
    levels=_FEW,
    effort=COUNT,
    of_group=True,
)
def suit_out(view: View, move: int) -> int:
    """How many of its suit are in other hands or the stock."""
    return len(view.suit(view.suit_of(move)) - view.seen - view.hand)


@FEATURES.move(levels=2, effort=COUNT)
def higher_out(view: View, move: int) -> int:
    """How many of those are higher."""
    return view.higher_out(move)


@FEATURES.move(
    Preference(
        "play a sure winner",
        "hold back your sure winners",
        why=("You will lead again.", "They will win you the lead later."),
    ),
    derived=True,
    effort=COUNT,
)
def is_master(view: View, move: int) -> int:
    """1 if none is."""
    return view.higher_out(move) == 0


@FEATURES.move(
    Preference(
        "play the suit in which your cards, less those still out, come to the most",
        "play the suit in which your cards, less those still out, come to the least",
        why=("Somebody may have to dig or pass.", "Everyone can follow, so nothing is picked up."),
        counted="your cards of the suit, less those still out",
        where="leading",
    ),
    derived=True,
    effort=WORK,
)
def suit_surplus(view: View, move: int) -> int:
    """How many of its suit you hold, less those in other hands or the stock."""
    return suit_length(view, move) - suit_out(view, move)


@FEATURES.move(
    Preference(
        "beat the best card in the trick",
        "stay under the best card in the trick",
        why=("The trick's winner leads, and never digs.", "High cards will win you the lead later."),
        where="not leading",
    )
)
def beats(view: View, move: int) -> int:
    """1 if it heads the trick."""
    return move > view.top


@FEATURES.move(levels=1)
def lower_held(view: View, move: int) -> int:
    """How many lower cards of its suit you hold."""
    return len(view.hand & view.up_to(move)) - 1


@FEATURES.move(levels=1)
def higher_held(view: View, notes: Notes, move: int) -> int:
    """How many higher cards of its suit you hold."""
    return view.length[notes.suit] - len(view.hand & view.up_to(move))


@FEATURES.move()
def is_cheapest_winner(view: View, move: int) -> int:
    """1 if it is your lowest card that heads the trick."""
    return not view.leading and len(view.hand & view.up_to(move) - view.up_to(view.top)) == 1


@FEATURES.move(effort=WORK, levels=1)
def above_best_kept(view: View, notes: Notes, move: int) -> int:
    """How many cards out are above the best of its suit that you keep; 7 if you keep none."""
    own = view.hand & view.suit(notes.suit)
    best = own[len(own) - 1 - (own[-1] == move) * (len(own) > 1)]
    return max(min(view.higher_out(best), 6), 7 * (len(own) == 1))


@FEATURES.move(effort=WORK)
def masters_kept(notes: Notes) -> int:
    """In how many suits you keep a card that nobody can beat."""
    count = 0
    for suit in range(SUITS):
        count += _masters_kept(notes, suit) > 0
    return count


@FEATURES.move(effort=WORK, levels=3)
def losers_kept(view: View, notes: Notes) -> int:
    """How many cards you keep that could still be beaten, if you led each suit from the top and all followed."""
    count = 0.0
    for suit in range(SUITS):
        count += max(min(_kept(view, notes, suit), notes.rounds[suit]) - _masters_kept(notes, suit), 0.0)
    return int(count)


@FEATURES.move(effort=WORK)
def beaten_by_shown(view: View, notes: Notes, move: int) -> int:
    """How many cards the rival with the fewest holds, of those known to have a higher one of its suit; else 12."""
    fewest = 12.0
    for rival in range(notes.rivals):
        higher = view.shown(int(notes.seats[rival])) & view.suit(notes.suit) - view.up_to(move)
        fewest = min(fewest, notes.sizes[rival] + 12 * (len(higher) == 0))
    return int(fewest)


@FEATURES.move(
    Preference(
        "do not play your last card of a suit",
        "play your last card of a suit",
        why=("Without it you may have to dig.", "You are rid of that suit sooner."),
        where="leading",
    ),
    of_group=True,
)
def suits_kept(view: View, move: int) -> int:
    """In how many suits you keep a card."""
    count = 0
    for suit in range(SUITS):
        count += view.length[suit] > (suit == view.suit_of(move))
    return count


@FEATURES.move(effort=WORK, of_group=True)
def exposure(view: View, notes: Notes) -> int:
    """The per cent of the cards out that are of suits in which you keep nothing."""
    exposed, total = 0.0, 0.0
    for suit in range(SUITS):
        exposed += notes.out[suit] * (_kept(view, notes, suit) == 0)
        total += notes.out[suit]
    return per_cent(exposed / max(total, 1.0))


@FEATURES.move(effort=WORK, of_group=True)
def surplus(view: View, notes: Notes) -> int:
    """The most by which a suit that you keep exceeds each rival's share of it, in tenths of a card."""
    most = -10.0
    for suit in range(SUITS):
        most = max(most, _kept(view, notes, suit) - notes.out[suit] / notes.rivals)
    return clipped(10 * most, -50, 80)


@FEATURES.move(effort=WORK)
def wins_trick(notes: Notes) -> int:
    """Roughly the per cent chance that it wins the trick."""
    return per_cent(notes.holds)


@FEATURES.move(items=RIVALS, effort=WORK, of_group=True)
def lacked_by(notes: Notes, item: int) -> int:
    """For each rival yet to play, the per cent chance that they lack its suit."""
    return per_cent(notes.lacks[SUITS * item + notes.suit] * notes.to_play[item])


@FEATURES.move(effort=WORK, of_group=True)
def hurts_leaders(notes: Notes) -> int:
    """The chance that rivals lack its suit, weighed by how few cards they hold."""
    total = 0.0
    for rival in range(notes.rivals):
        total += notes.lacks[SUITS * rival + notes.suit] * notes.to_play[rival] / notes.sizes[rival]
    return per_cent(total)


@FEATURES.move(effort=WORK, of_group=True)
def all_follow(notes: Notes) -> int:
    """The per cent chance that all who are yet to play can follow."""
    chance = 1.0
    for rival in range(notes.rivals):
        chance *= 1 - notes.lacks[SUITS * rival + notes.suit] * notes.to_play[rival]
    return per_cent(chance)


@FEATURES.move(effort=WORK, of_group=True)
def lets_out(notes: Notes) -> int:
    """The per cent chance that a rival with one card can follow with it."""
    safe = 1.0
    for rival in range(notes.rivals):
        safe *= max(notes.lacks[SUITS * rival + notes.suit], notes.sizes[rival] * notes.to_play[rival] != 1)
    return per_cent(1 - safe)


@FEATURES.move(
    Preference(
        "play the suit that the most players are known to lack",
        "play the suit that the fewest players are known to lack",
        why=("They will have to dig or pass.", "Everyone can follow, so nothing is picked up."),
        counted="players known to lack the suit",
        where="leading",
    ),
    effort=COUNT,
    of_group=True,
)
def known_voids(view: View, move: int) -> int:
    """How many rivals are known to lack its suit."""
    count = 0
    for seat in range(view.players):
        count += (seat != view.seat) & (view.hand_sizes[seat] > 0) & view.lacks(seat, view.suit_of(move))
    return count


@FEATURES.move(
    Preference(
        "play a suit that the player nearest to going out is known to lack",
        "avoid a suit that the player nearest to going out is known to lack",
        why=("They cannot go out on it.", "Everyone can follow, so nothing is picked up."),
        where="leading",
    ),
    derived=True,
    effort=COUNT,
)
def stops_leader(view: View, move: int) -> int:
    """1 if a player with the shortest other hand is known to lack its suit."""
    fewest = fewest_cards(view)
    for seat in range(view.players):
        if seat != view.seat and view.hand_sizes[seat] == fewest and view.lacks(seat, view.suit_of(move)):
            return 1
    return 0


@FEATURES.move(
    Preference(
        "play a suit that the player nearest to going out picked up and still holds",
        "avoid a suit that the player nearest to going out picked up and still holds",
        why=("Everyone can follow, so nothing is picked up.", "It would bring them closer to going out."),
        where="leading",
    ),
    derived=True,
    effort=COUNT,
)
def helps_leader(view: View, move: int) -> int:
    """1 if such a player has picked up a card of its suit, and still holds it."""
    fewest = fewest_cards(view)
    for seat in range(view.players):
        if seat != view.seat and view.hand_sizes[seat] == fewest and view.shown(seat) & view.suit(view.suit_of(move)):
            return 1
    return 0


@FEATURES.move(items=RIVALS, effort=COUNT, of_group=True)
def shown_by(view: View, notes: Notes, item: int) -> int:
    """How many of its suit each rival has picked up and still holds."""
    return len(view.shown(int(notes.seats[item])) & view.suit(notes.suit)) if item < notes.rivals else 0


@FEATURES.move(effort=WORK, of_group=True)
def shared_voids(view: View, notes: Notes) -> int:
    """The per cent chance that the rival with the fewest cards lacks the suits that you keep, on average."""
    total = 0.0
    for suit in range(SUITS):
        total += notes.lacks[SUITS * notes.nearest + suit] * _kept(view, notes, suit)
    return per_cent(total / max(len(view.hand) - 1, 1))


@FEATURES.move(effort=WORK)
def runs_out(notes: Notes) -> int:
    """Roughly the per cent chance that, given the lead, you could then lead every card that you keep."""
    if notes.would_win <= notes.next_weakest:
        return per_cent(notes.others_win)
    return per_cent(notes.others_win * notes.next_weakest / notes.would_win)


@FEATURES.move(effort=WORK)
def wins_and_runs_out(notes: Notes) -> int:
    """That, times the chance that it wins the trick."""
    return int(runs_out(notes) * notes.holds)


@FEATURES.move(effort=WORK)
def winners_kept(notes: Notes) -> int:
    """How many of the cards that you keep can be expected to win as a lead, in tenths."""
    return clipped(10 * (notes.winners - notes.would_win), 0, 80)


@FEATURES.move(effort=WORK, of_group=True)
def dig_depth(view: View, notes: Notes) -> int:
    """How many cards a dig for its suit can be expected to draw, in tenths."""
    depth = (len(view.unseen) + 1) / (len(view.unseen & view.suit(notes.suit)) + 1)
    return int(10 * min(depth, view.stock, 12))


@FEATURES.move(items=RIVALS, effort=WORK)
def beaten_by(view: View, notes: Notes, move: int, item: int) -> int:
    """For each rival yet to play, roughly the per cent chance that they hold a card that beats it and the trick."""
    if not notes.to_play[item]:
        return 0
    seat, higher = int(notes.seats[item]), view.suit(notes.suit) - view.up_to(max(move, view.top))
    lacks_one = 1 - min(notes.drawn[SUITS * item + notes.suit], 1.0)
    return per_cent(1 - (not view.shown(seat) & higher) * _power(lacks_one, len(view.unseen & higher)))
