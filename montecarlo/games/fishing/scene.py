"""A fishing game's position and its moves, as a player would lay them out and say them."""

from ...core.messages import joined, msg
from ...kit import NONE, amounts
from ...kit.scenes import CardRow, MoveWords, Scene, others_of, spelled_out
from .view import FishingView


def _piles(view: FishingView) -> str:
    own, *others = (view.piles[(view.side + later) % view.sides] for later in range(view.sides))
    return msg("cards captured: {own} by you, {others} by them", own=own, others=joined(others, " + "))


def scene(view: FishingView, calls: dict[int, str]) -> Scene:
    """`calls` has what is announced for so many of a kind."""
    pack, last = view._info.pack, None if view.last == NONE else view.last
    facts: list[str] = [msg("it is batch {batch} of {batches}", batch=view.batch, batches=view.batches)]
    facts += [] if last is None else [msg("{card} was just played", card=pack.the(last))]
    facts += [_piles(view)] if any(view.piles) else []
    of_seats = {seat: [amounts.cards(view.hand_sizes[seat])] for seat in others_of(view) if view.to_play}
    for seat in range(view.players):
        if call := calls.get(view.announced(seat)):
            of_seats.setdefault(seat, []).append(call)
    passed_over = {seat: view.passed_over(seat) for seat in others_of(view) if view.hand_sizes[seat]}
    return Scene(
        hand=[spelled_out(view.hand)],
        table=[CardRow(msg("on the table"), spelled_out(view.table), last)],
        facts=facts + ([] if view.table_size else [msg("the table is empty")]),
        of_seats=of_seats,
        remembered=[CardRow(msg("gone"), spelled_out(view.seen[r] - view.table[r] for r in range(view.ranks)))],
        remembered_of_seats={
            seat: [msg("probably without {cards}", cards=pack.write(ranks))]
            for seat, ranks in passed_over.items()
            if ranks
        },
    )


def move_words(view: FishingView, move: int) -> MoveWords:
    pack, rank = view._info.pack, view.rank_of(move)
    card, taken = pack.the(rank), spelled_out(view.table[r] - view.table_after(move, r) for r in range(view.ranks))
    if not taken:
        return MoveWords(msg("play {card} to the table", card=card), card, rank)
    order = msg("take {cards} with {card}", cards=pack.write(taken), card=card)
    return MoveWords(order, msg("capturing with {card}", card=card), rank, taken)
