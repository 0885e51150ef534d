"""Why one Cuajo move is better than another, and what a hand waits for."""

from collections.abc import Iterator

from ...core.messages import counted
from ...core.text import listed
from ...jit.bitset import BitSet
from ...kit import amounts
from ...kit.reasons import WINS_AT_ONCE, Contrast, Forecast, Reasons
from ...kit.scenes import spelled_out
from . import DRAW, TAKE
from .cards import KINGS, PACK
from .distance.hand import Hand
from .features import discards
from .rules import Cuajo
from .scene import sorted_hand
from .view import View


def _sorted_hand(view: View) -> Iterator[str]:
    found, loose = sorted_hand(view, spelled_out(view.hand) + ([view.locked] if view.locked >= 0 else []))
    parts = [*(f"a laid secret of {PACK.names[card]}" for card in view.laid), *map(PACK.write, found)]
    yield f"Combinations: {' | '.join(parts) or 'none yet'}." + (f" Loose: {PACK.write(loose)}." if loose else "")


def _named(view: View, cards: BitSet) -> str:
    kings = cards & BitSet(KINGS) if len(cards & BitSet(KINGS)) == len(PACK.suits) else BitSet(0)
    names = [f"the {PACK.in_words([card])} ({view.unseen[card]} live)" for card in cards - kings]
    return listed(names + ([f"any king ({sum(view.unseen[king] for king in kings)} live)"] if kings else []), "or")


def _after_taking(view: View) -> Iterator[str]:
    taken, helpful = Hand.copy_of(view._table.sorted[view.seat]), {}
    taken.add(view.offer)
    taken.appraise()
    for card in BitSet(taken.spare if taken.distance else 0):
        trial = Hand.copy_of(taken)
        trial.discard(card)
        helpful[card] = BitSet(trial.helpful())
    if helpful:
        discard = max(
            helpful, key=lambda card: (sum(view.unseen[wanted] for wanted in helpful[card]), card != view.offer)
        )
        yield f"Then discard the {PACK.in_words([discard])}, which leaves the most live cards to help you."
        if taken.distance == 1:
            yield f"You then wait for {_named(view, helpful[discard])}."


def _remarks(view: View, move: int) -> Iterator[str]:
    if move == TAKE:
        yield from _after_taking(view)
    elif (move == DRAW or discards(view, move)) and view.distance_after(move) == 1:
        yield f"You wait for {_named(view, view.helpful_after(move))}."


def _stays_close(view: View, move: int) -> bool:
    return discards(view, move) and move in view.best_discards


def _live_cards(count: int) -> str:
    return counted("{n} live card", "{n} live cards", count)


REASONS = Reasons(
    [
        WINS_AT_ONCE,
        Contrast("distance_left", "it leaves you {own} from complete, rather than {other}", -90, amounts.cards),
        Contrast("lays_secret", "a secret is paid at once", 100),
        Contrast(
            "takes",
            "the discard brings you no closer, and a draw might",
            -30,
            applies_to=lambda view, move: view.drawing and not view.helps(view.offer),
        ),
        Contrast("widens", "it gives you more live cards to wait for", 0.2),
        Contrast("outs", "it leaves {own} that would help you, rather than {other}", 2.5, _live_cards, _stays_close),
        Contrast("refused_by_next", "the next player has already refused that card", 10, applies_to=_stays_close),
        Contrast("is_last_sowee", "it keeps your copy of the sowee, for the bonus", -15, applies_to=_stays_close),
        Forecast(
            "purro",
            "you then call purro in about {own} of deals, rather than {other}",
            3,
            counters=("purro",),
            whose="own",
            until="deal",
        ),
        Forecast(
            "next_wins",
            "the next player then wins about {own} of deals, rather than {other}",
            -8,
            counters=Cuajo.seat_wins,
            until="deal",
        ),
        Forecast(
            "own_win",
            "you then win about {own} of deals yourself, rather than {other}",
            8,
            counters=Cuajo.seat_wins,
            whose="own",
            until="deal",
            last_resort=True,
        ),
    ],
    of_move=_remarks,
    of_position=_sorted_hand,
)
