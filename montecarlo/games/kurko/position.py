"""A Kurko position as a player types it, and what a move would do there."""

from ...core.errors import InputError
from ...core.messages import msg
from ...core.text import plural
from ...kit import amounts
from ...kit.typed_position import Piles, PositionOption, TypedPosition
from . import RANKS
from .rules import PACK, Kurko
from .view import View

OPTIONS = {
    "trick": PositionOption("the cards already in this trick, in order", msg("the trick, in order"), main=True),
    "tricks": PositionOption(
        "earlier tricks, up to the last one, each in the order played", msg("the latest whole tricks, in order")
    ),
    "seen": PositionOption("any other cards played to earlier tricks", msg("played earlier"), main=True),
}


def _leaders(game: Kurko, tricks: list[list[int]]) -> list[int]:
    """Of each trick. Seat 0 leads the one in progress, so it won the last."""
    leaders = [0]
    for trick in reversed(tricks):
        game.trick = 0
        game.start_trick(0)
        for rank in trick:
            game.add_to_trick(rank)
        leaders.insert(0, (leaders[0] - game.winning) % game.players)
    game._reset()
    return leaders


def _check_may_hold(typed: TypedPosition, game: Kurko, seat: int, me: int, ranks: list[int]) -> None:
    if impossible := [rank for rank in ranks if rank not in game.possible_ranks(seat)]:
        who, card = typed.who((seat - me) % typed.players), PACK.in_words(impossible[:1])
        raise InputError(f"After playing low in an earlier trick, {who} could not still have had the {card}.")


def _replay(typed: TypedPosition, game: Kurko, tricks: list[list[int]], first: int) -> None:
    """The last of the tricks is in progress, and `first` came before them all."""
    leaders, me = _leaders(game, tricks[:-1]), len(tricks[-1])
    game.trick = first
    for leader, trick in zip(leaders, tricks, strict=True):
        game.start_trick(leader)
        for rank in trick:
            _check_may_hold(typed, game, game.turn, me, [rank])
            game.add_to_trick(rank)


def read(typed: TypedPosition, game: Kurko) -> None:
    hand, trick, players = typed.hand(game.TRICKS), typed.cards("trick", typed.players - 1), typed.players
    earlier = game.TRICKS - len(hand)
    told = typed.cards("tricks", earlier * players)
    if len(told) % players:
        raise InputError(f"--tricks has {plural(len(told), 'card')}, but each trick has {players}.")
    seen = typed.cards("seen", earlier * players - len(told))
    typed.check_copies(hand, trick, told, seen)
    tricks = [told[start : start + players] for start in range(0, len(told), players)]
    _replay(typed, game, [*tricks, trick], earlier - len(tricks))
    _check_may_hold(typed, game, game.turn, game.turn, hand)
    game.seen._put(PACK.of(seen + told + trick))
    game.hand[game.turn]._put(PACK.of(hand))
    for seat in game.seats:
        game.hand[seat]._resize(len(hand) - (seat < game.turn))
    typed.assumed.append(msg("it is trick {number}", number=game.trick))
    typed.assumed += [] if trick else [msg("you lead")]
    if untold := earlier * players - len(seen + told):
        typed.assumed.append(msg("{amount} played earlier could have been any", amount=amounts.cards(untold)))
    possible = {later: game.possible_ranks(game.after(game.turn, later)) for later in range(1, players)}
    low = [
        f"{typed.who(later)} has only {PACK.names[r[0]]} to {PACK.names[r[-1]]}"
        for later, r in possible.items()
        if 0 < len(r) < RANKS
    ]
    if told and low:
        typed.echo["played_low"] = "; ".join(low)
    typed.set_scores(game)


def carry_over(piles: Piles, view: View, move: int) -> None:
    piles.move([move], "hand", "trick")
    for name in ("tricks", "trick"):
        piles.move(piles[name], name, "seen")


def describe(view: View, move: int) -> str:
    if view.leading:
        return "leads"
    if not view.beats(move):
        return "stays under"
    return "heads the trick" if view.to_follow else "wins the trick"
