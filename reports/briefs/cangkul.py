"""Cangkul in a player's words."""

from collections.abc import Iterator
from typing import Any

from montecarlo.core.text import listed, plural
from montecarlo.engine.setup import Setup
from montecarlo.games.cangkul import ENDING_LAST
from montecarlo.games.cangkul.about import GAME, PACK
from montecarlo.games.cangkul.house_rules import CangkulRules

from ..sheet.brief import Belief, Brief, Scene


def _to_the_last(setup: Setup) -> bool:
    return CangkulRules(setup.rules).ending == ENDING_LAST


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    yield (
        "Cards",
        f"52 cards, ace high, no trumps. Each of the {setup.players} players gets seven, and the rest are the stock.",
    )
    yield (
        "Leading",
        "The player after the dealer leads any card. The highest card of that suit wins the trick, and leads the next.",
    )
    yield "Following", "Play a card of the suit led, if you have one."
    yield (
        "Digging",
        (
            "If you have none, draw until one comes, and play it. "
            "If the stock runs out first, keep what you drew and pass."
        ),
    )
    yield (
        "Passing",
        "If nobody passed, the trick is set aside. Otherwise those who passed pick it up, a card each in turn.",
    )
    if _to_the_last(setup):
        yield (
            "The end",
            "You are out when you play your last card. Play goes on until only one player holds cards, and loses.",
        )
    else:
        yield "The end", "The first to play their last card wins at once, even in mid-trick."


def _scene(view: Any) -> Scene:
    others = (view.hand_sizes[(view.seat + later) % view.players] for later in range(1, view.players))
    who = "The others hold" if view.players > 2 else "Your opponent holds"
    setting = (
        f"You {'lead' if view.leading else 'follow'}. {who} {listed(others)}; "
        f"the stock has {plural(view.stock, 'card')}."
    )
    return Scene(list(view.hand), {"to beat": [] if view.leading else [view.top]}, setting)


BRIEF = Brief(
    tagline=lambda setup: (
        "Follow suit or dig for it; the last player left with cards loses." if _to_the_last(setup) else GAME.about
    ),
    rules=_rules,
    beliefs={
        "lead_long": Belief("Your long suits are the ones to lead.", ["suit_length", "suit_surplus"]),
        "lead_short": Belief("Short suits are the ones to lead, to be rid of them."),
        "lead_scarce": Belief(
            "The suit with the fewest cards still out is the one to lead.", ["suit_out", "suit_surplus"]
        ),
        "hunt_voids": Belief("Any suit that somebody has dug for or passed on is a good lead.", ["known_voids"]),
        "stop_leader": Belief(
            "The best lead is a suit that the shortest hand lacks.", ["stops_leader", "helps_leader"]
        ),
        "keep_high": Belief("High cards are worth keeping, to regain the lead.", ["rank"]),
        "cash_out": Belief("With few cards left, a sure winner is the best lead.", ["is_master"]),
        "take_lead": Belief("A trick is always worth heading.", ["beats"]),
    },
    scene=_scene,
    move=lambda view, move: (f"play the {PACK.in_words([move])}", move),
)
