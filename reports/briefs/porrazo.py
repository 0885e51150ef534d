"""Porrazo in a player's words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from montecarlo.core.text import plural
from montecarlo.engine.setup import Setup
from montecarlo.games.porrazo import COUNT_OVER26, TENDIDO, TENDIDO_CHOICE
from montecarlo.games.porrazo.about import PACK, batches_for
from montecarlo.games.porrazo.house_rules import PorrazoRules

from ..sheet.brief import Belief, Brief, Scene
from . import fishing


def _tagline(setup: Setup) -> str:
    target = PorrazoRules(setup.rules).target
    return f"Capture by rank and run, with porrazos, counters and the dealer's tendido; first to {target:,}."


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules = PorrazoRules(setup.rules)
    who = "Two partnerships play" if rules.teams else f"{setup.players} play, each alone"
    spare = " The three spare cards go on the table at the last batch." * (setup.players % 2)
    yield (
        "Cards",
        (
            f"{who}, with 52 cards in {batches_for(setup.players)} batches of three each.{spare} Suits do not matter. "
            "A king's value is 4, a queen's 3, a jack's 2, and any other's 1."
        ),
    )
    when = (
        "Once a deal, before anyone looks at a batch, and at the latest with the last"
        if rules.tendido == TENDIDO_CHOICE
        else "With the last batch"
    )
    yield (
        "Tendido",
        (
            f"{when}, the dealer lays two pairs of cards on the table. "
            "An A, 2, 3 or 4 in the place of its number scores that. "
            "Two, three or four of a rank on the table score 1, 3 or 6 times its value."
        ),
    )
    corner = "round the corner from K to A" if rules.wrap else "no further than the king"
    yield (
        "Capturing",
        (
            "Play one card. It must take one of its rank if it can, and with it one of "
            f"each next rank, {corner}, up to the first that is missing."
        ),
    )
    yield (
        "In place",
        (
            "An A, 2, 3 or 4 that makes the table that many cards scores that number. "
            "Only for this may you decline a capture."
        ),
    )
    yield "Limpia", "Clearing the table scores the value of the last rank taken, but not on the deal's last play."
    yield (
        "Porrazo",
        (
            "Capturing the card just left scores its value. "
            "If the next player plays that rank, they take it all over, with 3 times "
            "the value. The fourth card straight after that is San Benito, and wins the match. "
            "All this is within one batch."
        ),
    )
    partner = ", and the partner's too" * rules.teams
    yield (
        "Ronda",
        (
            f"A pair is announced as ronda, and three alike as rondine. After the batch the best one scores{partner}: "
            "its value, or 3 times for a rondine."
        ),
    )
    count = "1 for each card beyond 26" if rules.count == COUNT_OVER26 else "its lead over the next"
    yield "The count", f"The last to capture takes the table. The biggest pile scores {count}."
    yield "The match", f"The first to reach {plural(rules.target, 'point')} wins at once."


def _scene(view: Any) -> Scene:
    scene = fishing.scene(PACK, view)
    return replace(scene, setting=f"{scene.setting} Nobody has looked at it yet.") if view.choosing_tendido else scene


def _move(view: Any, move: int) -> tuple[str, int | None]:
    if move >= TENDIDO:
        return "lay the tendido" if move == TENDIDO else "wait", None
    card = f"the {PACK.in_words([view.rank_of(move)])}"
    order = f"capture with {card}" if view.captures(move) else f"leave {card}" + " in place" * (view.points(move) > 0)
    return order, view.rank_of(move)


BRIEF = Brief(
    tagline=_tagline,
    rules=_rules,
    beliefs={
        "take_cards": Belief("The bigger capture is the better one.", ["captures"]),
        "no_setups": Belief(
            "Leaving a run or a limpia is costly.", ["largest_reply", "live_replies", "risks_run", "risks_limpia"]
        ),
        "keep_captures": Belief("A capture is worth saving for your next turn.", ["matches_kept", "sure_matches_kept"]),
        "guard_courts": Belief("Court cards are dangerous to leave.", ["value", "porrazo_stake"]),
        "lead_pairs": Belief("It pays to lead from a pair, to invite a porrazo that you can counter.", ["copies"]),
        "fear_counter": Belief("A porrazo that may be countered is best declined.", ["is_porrazo"]),
        "san_benito": Belief("A counter is too risky while the fourth card is out.", ["risks_san_benito"]),
        "in_place": Belief("Playing in place is worth going out of your way for.", ["points"]),
        "time_tendido": Belief(
            "The tendido is best laid on a table full of cards that it could pair.", ["lays_tendido"]
        ),
        "keep_low": Belief("An A, 2, 3 or 4 is worth keeping, to play in place later.", ["rank"]),
    },
    scene=_scene,
    move=_move,
)
