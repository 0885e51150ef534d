"""What sets one Cuarenta move apart from another."""

from collections.abc import Iterator

from ...core.text import plural
from ...kit.reasons import Amount, Forecast, Reasons, Trait, as_per_cent, in_cards, in_tenths
from .moves import MOVES
from .view import View


def _likely_reply(view: View, move: int) -> Iterator[str]:
    """The capture that the next player is likeliest to have, of those ranks that they have not passed over."""

    def is_caida(reply: int) -> bool:
        return not view.is_capture(move) and MOVES[reply].takes == (view.rank_of(move),)

    def appeal(reply: int) -> tuple[float, bool, int]:
        return view.chance_holds(view.next_seat, view.rank_of(reply)), is_caida(reply), view.reply_captures(move, reply)

    replies = [reply for reply in view.replies(move) if view.rank_of(reply) not in view.passed_over(view.next_seat)]
    if replies and view.to_play > 1:
        reply = max(replies, key=appeal)
        feats = ", with a caída" if is_caida(reply) else ""
        if view.reply_is_limpia(move, reply):
            feats += ", clearing the table"
        cards = plural(view.reply_captures(move, reply), "card")
        yield f"One reply to watch for is {MOVES[reply]}, for {cards}{feats}."


REASONS = Reasons(
    [
        Trait("wins_now", "It wins at once", merit=1),
        Amount("points", "It scores {}", merit=1),
        Forecast(
            "caida", "The risk of a caída on it is about {}", as_per_cent, always=True, merit=-1, counters=("caida",)
        ),
        Amount("captures", "It takes {}", in_cards, merit=1),
        Trait("risks_limpia", "It leaves a table that one unseen card could clear", "It leaves no limpia", merit=-1),
        Forecast(
            "reply",
            "The next player can expect to take {} cards",
            in_tenths,
            merit=-1,
            counters=("taken",),
            as_chance=False,
        ),
        Amount("matches_kept", "Of the ranks that you keep, {} would match the table", merit=1),
    ],
    _likely_reply,
)
