"""Cuarenta in a player's words."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from montecarlo.engine.setup import Setup
from montecarlo.games.cuarenta import CAPTURE_MAY, SUMS_TWO, TARGET
from montecarlo.games.cuarenta.about import GAME, PACK
from montecarlo.games.cuarenta.house_rules import CuarentaRules

from ..sheet.brief import Belief, Brief
from . import fishing


def _count(rules: CuarentaRules) -> str:
    if not rules.count_below:
        return "At this table, captured cards score nothing."
    return (
        "When the pack is used up, 20 cards score 6, and each further one or two cards score 2 more. "
        "If neither side has 20, "
        "the one with more scores 2. In a tie only the side that did not deal scores."
    ) + f" A side with {rules.count_below} or more scores nothing here." * (rules.count_below < TARGET)


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules, who = CuarentaRules(setup.rules), "Two partnerships play" if setup.players == 4 else "Two play"
    yield "Cards", f"{who}, with 40 cards: A to 7, J, Q and K. Suits do not matter. Hands come in batches of five."
    addends = "exactly two" if rules.sums == SUMS_TWO else "two or more"
    must = (
        "You may leave any card on the table instead."
        if rules.capture == CAPTURE_MAY
        else "A card that can capture must; any other stays on the table."
    )
    yield "Capturing", f"Play one card. It takes one of its rank or, from A to 7, {addends} that add up to it. {must}"
    overlook = f" Here {100 * rules.overlook:g}% of runs are overlooked, and go to the opponents." * bool(
        rules.overlook
    )
    yield (
        "Runs",
        f"A capture also takes one card of each next rank, up to the first that is missing. J follows 7.{overlook}",
    )
    yield "Caída", "Matching the card that the previous player has just left, in the same batch, scores 2."
    yield (
        "Limpia",
        (
            "Clearing the table scores 2, but not for a side on 38. "
            f"With a caída, the two together score {rules.caida_limpia}."
        ),
    )
    recall = f" Here {100 * rules.recall:g}% of those are remembered." * (rules.recall < 1)
    yield (
        "Ronda",
        (
            f"Three of a kind in a batch scores {rules.ronda} for a side under 30. "
            "A caída on one of its cards scores 10 at the "
            f"deal's end, for a side under 30.{recall} Four of a kind wins the match."
        ),
    )
    yield "The count", _count(rules)
    yield "The match", f"The first side to reach {TARGET} wins at once."


def _move(view: Any, move: int) -> tuple[str, int]:
    card, _, taken = GAME.moves[move].partition("x")
    return f"take {taken.replace('+', ' + ')} with the {card}" if taken else f"leave the {card}", view.rank_of(move)


BRIEF = Brief(
    tagline=lambda setup: GAME.about,
    rules=_rules,
    beliefs={
        "take_cards": Belief("The bigger capture is the better one.", ["captures"]),
        "count_cards": Belief(
            "Counting cards tells you which is safe to leave.", ["unseen_copies", "exposed_copies", "can_be_matched"]
        ),
        "lead_pairs": Belief("One of a pair is the card to leave.", ["copies"]),
        "face_cards": Belief("A face card is safer to leave than a number.", ["is_court"]),
        "no_setups": Belief("Leaving a sum or a run is costly.", ["largest_reply", "live_replies", "risks_run"]),
        "guard_limpia": Belief("A table that one card can clear is to be avoided.", ["risks_limpia"]),
        "keep_table": Belief("It is unwise to empty the table, even for a limpia."),
        "keep_captures": Belief(
            "A card that matches the table is worth keeping for later.", ["matches_kept", "sure_matches_kept"]
        ),
        "low_first": Belief("Low cards should go first.", ["rank"]),
        "keep_caidas": Belief("It pays to hold back cards in the hope of a caída."),
        "hunt_ronda": Belief("It pays to lie in wait for the previous player's ronda."),
    },
    scene=partial(fishing.scene, PACK),
    move=_move,
)
