"""Kurko in a player's words."""

from collections.abc import Iterator
from typing import Any

from montecarlo.core.text import plural
from montecarlo.engine.setup import Setup
from montecarlo.games.kurko import FOLLOW_FREE, FOLLOW_LED, LAST_ACE_HIGH, NONE, TIES_ALL
from montecarlo.games.kurko.about import GAME, PACK
from montecarlo.games.kurko.house_rules import KurkoRules

from ..sheet.brief import Belief, Brief, Scene


def _tagline(setup: Setup) -> str:
    if KurkoRules(setup.rules).ties == TIES_ALL:
        return "Six tricks without suits; the highest cards in the last one are penalised."
    return GAME.about


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules = KurkoRules(setup.rules)
    jokers = f" and {plural(rules.jokers, 'joker')}, each an ace in every way" * bool(rules.jokers)
    yield (
        "Cards",
        (
            f"52 cards{jokers}. Suits do not matter. The 2 is low and the ace high. "
            f"Each of the {setup.players} players gets six."
        ),
    )
    yield "Leading", "The player after the dealer leads any card. A trick's winner leads the next."
    needed = "the card led" if rules.follow == FOLLOW_LED else "the highest in the trick"
    low = (
        "Your lowest card is always allowed too."
        if rules.follow == FOLLOW_FREE
        else "If you have none, play your lowest."
    )
    yield "Following", f"Play a card at least as high as {needed}. {low}"
    yield "Tricks", "The highest card wins; of equal cards, the last played."
    is_high = rules.last_ace == LAST_ACE_HIGH
    who = "Everyone whose card equals the highest" if rules.ties == TIES_ALL else "Its winner"
    yield (
        "The last trick",
        (
            f"In the sixth trick aces {'stay highest' if is_high else 'are lowest'}. "
            f"{who} is penalised the card's value: "
            f"2 to 10 as marked, jack 11, queen 12, king 13, ace {14 if is_high else 1}."
        ),
    )
    yield (
        "The match",
        (
            f"It ends after a deal that leaves at most one player under {plural(rules.limit, 'point')}. "
            "The lowest score wins."
        ),
    )


def _scene(view: Any) -> Scene:
    in_order = (view.played(view.trick, (view.seat + later) % view.players) for later in range(1, view.players))
    after = f"{plural(view.to_follow, 'player')} after you" if view.to_follow else "nobody after you"
    setting = f"Trick {view.trick}. You {'lead' if view.leading else 'follow'}, with {after}."
    return Scene(list(view.cards), {"trick": [rank for rank in in_order if rank != NONE]}, setting)


BRIEF = Brief(
    tagline=_tagline,
    rules=_rules,
    beliefs={
        "keep_low": Belief("Your lowest card is worth saving for the last trick.", ["is_lowest", "is_lone_lowest"]),
        "spare_low": Belief("Your second-lowest card is worth saving too.", ["is_among_two_lowest"]),
        "keep_guard": Belief("Your highest card is worth saving as a guard.", ["is_highest", "is_lone_highest"]),
        "keep_ace": Belief("One ace is worth keeping to the end.", ["is_ace", "is_last_ace"]),
        "patience": Belief("High cards are better saved for the later tricks.", ["rank"]),
        "squeeze": Belief("The more players follow you, the higher you should play.", ["to_follow"]),
        "duck_last": Belief("When you play last, the cheapest winning card is best.", ["to_follow"]),
        "hunt_leader": Belief("It pays to play high when the opponent with the best score has yet to follow."),
        "seven_up": Belief("It pays to play a 7 or higher while you can.", ["is_seven_up"]),
        "coast": Belief("With an ace in hand for the last trick, it pays to play low.", ["highest"]),
    },
    scene=_scene,
    move=lambda view, move: (f"play the {PACK.in_words([move])}", move),
)
