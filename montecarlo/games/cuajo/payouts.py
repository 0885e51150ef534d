"""What a complete hand is paid, for each way in which it could have won."""

from ...core.text import plural
from ...jit.bitset import BitSet
from ..base.typed_position import Payout
from . import KING, about
from .cards import ALL_CARDS
from .distance.hand import Hand
from .rules import State, bonus_for

_OPPONENTS = 2
_WAYS = {
    about.FOR_DRAWN: "you drew the winning card",
    about.FOR_BOTH: "claimed or taken, with both conditions met",
    about.FOR_SOWEE: "claimed or taken, with only the sowee and two cards that go with it",
    about.FOR_COMPANIONS: "claimed or taken, with only two cards that go with the winning card",
    about.FOR_NEITHER: "claimed or taken, with neither condition met",
}


def _payout(way: str, items: dict[str, int]) -> Payout:
    return Payout(way, items, sum(items.values()), _OPPONENTS * sum(items.values()))


def _bonuses(state: State, hand: Hand) -> set[int]:
    """Those that some winning card could earn. The extra cards from the stock may meet either condition."""
    cards = hand.owned_cards()
    found = {bonus_for(cards, winning_card, state.sowee) for winning_card in BitSet(cards)}
    if state.rules.extra_cards and state.stock:
        found |= {bonus_for(ALL_CARDS, state.sowee, state.sowee)}
        found |= {about.FOR_SOWEE, about.FOR_COMPANIONS} if about.FOR_NEITHER in found else set()
    return {about.FOR_DRAWN, *found}


def payouts_of(state: State, hand: Hand) -> list[Payout]:
    if hand.is_porbis():
        return [_payout("porbis, however you won", {"porbis": state.rules.porbis})]
    coins, others = hand.owned(KING), hand.kings - hand.owned(KING)
    for_coins = coins * state.rules.king_of_coins
    kings = {f"{plural(coins, 'king')} of coins": for_coins} if coins else {}
    kings |= (
        {plural(others, "other king" if coins else "king"): state.kings_payment(hand) - for_coins} if others else {}
    )
    possible = _bonuses(state, hand)
    return [
        _payout(way, kings | {"the bonus": state.bonus_stake(bonus)})
        for bonus, way in _WAYS.items()
        if bonus in possible
    ]
