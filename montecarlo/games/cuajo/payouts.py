"""What a complete hand is paid, for each way in which it could have won."""

from ...core.text import plural
from ...kit import Moves
from ...kit.typed_position import Payout
from . import CARDS, KING
from .rules import Cuajo

_OPPONENTS = 2


def _payout(way: str, items: dict[str, int]) -> Payout:
    return Payout(way, items, sum(items.values()), _OPPONENTS * sum(items.values()))


def _bonuses(game: Cuajo) -> dict[int, str]:
    """Those that some winning card could earn. The extra cards from the stock may meet either condition."""
    cards = game.cards_of(game.turn)
    found = {game.FOR_DRAWN, *(game.bonus_for(cards, winning_card) for winning_card in cards)}
    if game.rules.extra_cards and game.stock:
        found |= {game.bonus_for(Moves(range(CARDS)), game.sowee)}
        found |= {game.FOR_SOWEE, game.FOR_COMPANIONS} if game.FOR_NEITHER in found else set()
    ways = {
        game.FOR_DRAWN: "you drew the winning card",
        game.FOR_BOTH: "claimed or taken, with both conditions met",
        game.FOR_SOWEE: "claimed or taken, with only the sowee and two cards that go with it",
        game.FOR_COMPANIONS: "claimed or taken, with only two cards that go with the winning card",
        game.FOR_NEITHER: "claimed or taken, with neither condition met",
    }
    return {bonus: way for bonus, way in ways.items() if bonus in found}


def payouts_of(game: Cuajo) -> list[Payout]:
    """For the seat whose turn it is."""
    hand = game.sorted[game.turn]
    if hand.is_porbis():
        return [_payout("porbis, however you won", {"porbis": game.rules.porbis})]
    coins, others = hand.owned(KING), hand.kings - hand.owned(KING)
    kings = {f"{plural(coins, 'king')} of coins": coins * game.rules.king_of_coins} if coins else {}
    if others:
        kings[plural(others, "other king" if coins else "king")] = others * game.rules.king
    if sum(kings.values()) != game.kings_payment(game.turn):  # in a variant
        kings = {plural(hand.kings, "king"): game.kings_payment(game.turn)}
    return [_payout(way, kings | {"the bonus": game.bonus_stake(bonus)}) for bonus, way in _bonuses(game).items()]
