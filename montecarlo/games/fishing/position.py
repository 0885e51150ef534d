"""A fishing game's position as a player types it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any

from ...core.errors import InputError
from ...core.messages import all_of, msg
from ...core.text import listed, pick, plural
from ...kit import amounts
from ...kit.counters import NONE
from ...kit.typed_position import Piles, PositionOption, Takes, TypedPosition
from .scene import move_words
from .view import FishingView

OPTIONS = {
    "table": PositionOption("the cards on the table", msg("on the table"), main=True),
    "last": PositionOption(
        "the card that the previous player has just left there",
        msg("of those, the one just played"),
        repeats="table",
        main=True,
    ),
    "seen": PositionOption("cards captured so far in this deal", msg("gone"), main=True),
    "piles": PositionOption(
        "how many cards each side has captured, yours first", msg("cards captured, yours first"), Takes.NUMBERS
    ),
    "announced": PositionOption(
        "who announced in this batch, as 1:ronda (0 is you, 1 the next player)",
        msg("announced in this batch"),
        Takes.WORDS,
        {"ronda": "ronda"},
        "all",
    ),
    "batch": PositionOption("the batch's number, from 1", msg("the batch, from 1"), Takes.NUMBER),
    "seat": PositionOption(
        "your seat: 0 plays first, and the last seat deals", msg("how many play before you in a batch"), Takes.NUMBER
    ),
}

# Each batch that it could be, with how many cards the dealer has put on the table by then. The likeliest come first.
Extra = Sequence[tuple[int, int]]


def _misfit(in_hand: int, face_up: int, has_piles: bool, possible: Sequence[int]) -> str:
    """`possible` is how many cards can have been face up by now."""
    with_hand = f"With {plural(in_hand, 'card')} in hand"
    if not possible:
        return f"{with_hand}, that seat plays first. Leave out what was just played, or --seat."
    runs = [list(run) for _, run in groupby(enumerate(possible), lambda pair: pair[1] - pair[0])]
    counts = listed((f"{run[0][1]} to {run[-1][1]}" if run[1:] else run[0][1] for run in runs), "or")
    return (
        f"{with_hand}, no moment of a deal has those {face_up} face up. What would fit: {counts} cards in --table and "
        f"{'--piles' if has_piles else '--seen'} together, of which none or at least two were captured. "
        "Check the hand too, and any --batch or --seat."
    )


def read_table(typed: TypedPosition, game: Any, hand: list[int], held: list[int], extra: Extra) -> tuple[int, int]:
    """`held` cards are in no pile yet. Returns how many more are held with them as a run, and the dealer's cards."""
    table, last, seen = typed.cards("table"), typed.cards("last", 1), typed.cards("seen")
    if last and last[0] not in table:
        raise InputError("--last is a card that was left on the table, so it must be in --table too.")
    typed.check_copies(hand, table, seen, held)
    piles = typed.numbers("piles", game.sides, 0, game._state.deck_size)
    longest_run = len(typed.game.pack.ranks) - 1 if held else 0
    if piles and sum(piles) + longest_run < len(seen):
        raise InputError(f"--seen has {len(seen)} captured cards, but --piles adds up to {sum(piles)}.")
    face_up = len(table) + len(held) + max(sum(piles or ()), len(seen))

    players, size = typed.players, game.HAND
    batch, seat = typed.number("batch", 1, game.batches), typed.number("seat", 0, players - 1)
    if not hand and seat not in (None, players - 1):
        raise InputError(f"An empty --hand asks about the dealer's choice, so --seat can only be {players - 1}.")
    moments = [
        (b, s, plays, (b - 1) * size * players + plays + dealers, dealers)
        for b, dealers in extra
        if batch in (None, b)
        for s in ([players - 1] if not hand else range(players) if seat is None else [seat])
        if (plays := ((size - len(hand)) * players + s) * bool(hand)) >= len(last) + len(held)
    ]
    most_out = len(table) + len(held) + sum(piles) + longest_run if piles else game._state.deck_size
    fitting = [m for m in moments if face_up <= m[3] <= most_out and (held or m[3] - len(table) != 1)]
    if not fitting:
        raise InputError(_misfit(len(hand), face_up, bool(piles), sorted({moment[3] for moment in moments})))
    game.batch, me, plays, out, dealers = typed.choose(fitting)
    game.turn, game.to_play = me, size * players - plays if hand else 0
    cards = game.pack.of
    game.seen, game.last, game.untyped = (
        cards(table + seen + held),
        last[0] if last else NONE,
        out - len(table + seen + held),
    )
    for zone, there in ((game.table, table), (game.pile[0], seen), (game.hand[me], hand)):
        zone._put(cards(there))
    for other in game.seats:
        game.hand[other]._resize(len(hand) - (other < me) if hand else 0)
    game._public.stock = game._state.deck_size - out - game.to_play
    for back, rank in enumerate(last or held, 1):
        game.played[(me - back) % players] += rank

    typed.assumed.append(msg("it is batch {batch} of {batches}", batch=game.batch, batches=game.batches))
    in_turn = msg("you play number {n} of {players} in each batch", n=me + 1, players=players)
    typed.assumed.append(msg("you are the dealer") if me == players - 1 else in_turn)
    captured = out - len(table) - len(held)
    if piles is None:
        takers = min(game.sides, captured // 2)  # a capture is of two cards or more
        piles = [0] * (game.sides - takers) + [(captured + later) // takers for later in range(takers)]
        if takers:
            typed.assumed.append(msg("the sides have captured {numbers} cards, yours first", numbers=all_of(piles)))
    for later, count in enumerate(piles):
        game.piles[(me + later) % game.sides] = count
    if captured > len(seen):
        untold = amounts.cards(captured - len(seen))
        typed.assumed.append(msg("{amount} captured earlier could have been any", amount=untold))
    if not last and not held and plays:
        typed.assumed.append(msg("the previous player left no card"))
    return captured - sum(piles), dealers


def carry_over(piles: Piles, view: FishingView, move: int) -> None:
    words = move_words(view, move)
    piles.move([view.rank_of(move)], "hand", "seen" if words.takes else "table")
    piles.move(words.takes, "table", "seen")
    piles["last"] = []


def refuse_piles_of_one(typed: TypedPosition, game: Any) -> None:
    if 1 in (typed.numbers("piles", game.sides, 0, game._state.deck_size) or ()):
        raise InputError("--piles: a capture is of two cards or more, so no pile has just one.")


def read_announcements(
    typed: TypedPosition, game: Any, kinds: Mapping[str, int], silence: Callable[[int], int]
) -> None:
    """`silence(seat)` is the most of a kind that a seat can have had without announcing."""
    me = game.turn
    said: dict[int, int] = {}
    for later, word in typed.by_player("announced", "1:ronda"):
        alike = kinds[pick(word, kinds, "announcement")]
        if said.setdefault((me + later) % typed.players, alike) != alike:
            raise InputError(f"--announced: a player announces once in a batch, but player {later} is given two.")
    for seat in range(typed.players):
        alike = (game.played[seat] + game.hand[seat]).most_alike
        if alike > silence(seat):  # the cards themselves show that it was announced
            said.setdefault(seat, alike)
        game.fewest_alike[seat], game.most_alike[seat] = (said[seat],) * 2 if seat in said else (1, silence(seat))
    if not typed.given("announced"):
        typed.assumed.append(msg("nobody else announced"))
