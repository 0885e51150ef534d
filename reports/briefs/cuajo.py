"""Cuajo in a player's words."""

from collections.abc import Iterator
from typing import Any

from montecarlo.core.text import plural
from montecarlo.engine.setup import Setup
from montecarlo.games.cuajo import DRAW, NONE, SECRET, SHOW_DRAWS_ALWAYS, TAKE
from montecarlo.games.cuajo.about import GAME, PACK
from montecarlo.games.cuajo.house_rules import CuajoRules

from ..sheet.brief import Belief, Brief, Scene, spelled_out


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules = CuajoRules(setup.rules)
    yield (
        "Cards",
        (
            "Two partnerships play, with four copies each of A, 3, 4, 5, jack, horse and king in four suits. "
            "Each gets 15, and the "
            "dealer 16. The next card, the sowee, is turned up and stays out of play."
        ),
    )
    yield (
        "Combinations",
        (
            "Three or four of a rank in different suits; 3-4-5 or J-H-K of one suit; a king alone; or a secret: "
            "all the copies of a card."
        ),
    )
    yield (
        "A turn",
        (
            "Draw, or take the last discard. If your 16 cards all combine, you win. If not, you may lay secrets, for "
            f"{rules.secret}¢ each from each opponent, and then discard any card but a king. "
            "A sowee secret locks one more card."
        ),
    )
    shown = "Every draw is shown" if rules.show_draws == SHOW_DRAWS_ALWAYS else "The others must show their draws"
    penalty = f" If you stop being ready, you cannot win or call for {plural(rules.penalty, 'turn')}." * bool(
        rules.penalty
    )
    yield (
        "Purro",
        (
            "One card from complete after discarding, you call purro. "
            f"{shown}, and you may then claim one that completes your hand.{penalty}"
        ),
    )
    yield (
        "Payment",
        (
            f"Each opponent pays the winner {rules.king_of_coins}¢ for each king of "
            f"coins, {rules.king}¢ for each other king, and a "
            f"bonus. With no king, or just one in a run, it is porbis: {rules.porbis}¢ flat."
        ),
    )
    extra = f" and the next {rules.extra_cards} of the stock" * bool(rules.extra_cards)
    yield (
        "The bonus",
        (
            f"It is {rules.bonus_drawn}¢ if you drew the winning card. "
            f"Otherwise look among your cards{extra} for two that go with it ({rules.bonus_card}¢), for a "
            f"copy of the sowee with two that go with that ({rules.bonus_sowee}¢), or both ({rules.bonus_both}¢). "
            f"With neither it is {rules.bonus_neither}¢. "
            "With an ace go two aces of other suits; with any other card, the rest of its run."
        ),
    )
    yield (
        "The match",
        (
            "An empty stock draws the deal. The winner deals next. "
            f"After {plural(rules.length, 'deal')}, the side with more money wins."
        ),
    )


def _scene(view: Any) -> Scene:
    others = {"on offer": [] if view.offer == NONE else [view.offer]}
    setting = f"The sowee is the {PACK.in_words([view.sowee])}. You are {plural(view.distance, 'card')} from complete."
    setting += f" You have laid {plural(len(view.laid), 'secret')}." * bool(view.laid)
    return Scene(spelled_out(view.hand), others, setting + " The next player is purro." * view.purro[view.next_seat])


def _move(view: Any, move: int) -> tuple[str, int | None]:
    if move >= DRAW:
        return "take the discard" if move == TAKE else "draw", None
    verb = "lay a secret of" if move >= SECRET else "lock" if view.locking else "discard"
    return f"{verb} the {PACK.in_words([move % SECRET])}", move % SECRET


BRIEF = Brief(
    tagline=lambda setup: GAME.about,
    rules=_rules,
    beliefs={
        "count_live": Belief("Counting the live cards tells you what to discard.", ["outs"]),
        "wide_waits": Belief(
            "A hand that many different cards would help is better than its live cards suggest.", ["kinds"]
        ),
        "keep_links": Belief(
            "The card with the fewest partners in your hand is the one to discard.", ["links", "is_duplicate"]
        ),
        "starve_next": Belief("It pays to discard what the next player has refused.", ["refused_by_next"]),
        "starve_purro": Belief("A discard needs extra care when the next player is purro.", ["refused_by_next"]),
        "king_proof": Belief("It pays to go purro with a hand that a king cannot spoil.", ["survives_king"]),
        "keep_sowee": Belief("A copy of the sowee is worth keeping for the bonus.", ["is_last_sowee"]),
        "chase_secrets": Belief("Three identical cards are worth keeping for a secret.", ["breaks_secret"]),
        "chase_porbis": Belief("With only one king, porbis is worth playing for."),
        "widen_wait": Belief("A wider wait is worth giving up a draw for.", ["widens_by_four"]),
        "leave_dead_wait": Belief("A wait with no live card is worth breaking up, even at the cost of purro."),
    },
    scene=_scene,
    move=_move,
    with_steps="A live card is one that you have not seen.",
)
