"""The scores of a match in progress, as people type them."""

from ..core.errors import InputError
from ..core.text import cents, whole_numbers
from . import game as kit_game
from .house_rules import HouseRules
from .info import GameInfo

_MOST_CENTS, _MOST_PENALTY = 10**7, 99_999


def read_scores(game: GameInfo, players: int, rules: HouseRules, typed: object) -> list[int]:
    """One for each side. The match must still be open at them."""
    target, sides = game.setting("target", players, rules), len(game.sides(players, rules))
    if game.for_money:
        scores = whole_numbers(typed, "--score", sides, -_MOST_CENTS, _MOST_CENTS, cents)
        if sum(scores):
            raise InputError("--score: what one side wins the other loses, so the two add up to 0, as in 250,-250.")
        return scores
    if game.match_length(players, rules) == 1:
        raise InputError(f"A {game.title} match is one deal, so there is no --score.")
    if not target:
        return whole_numbers(typed, "--score", sides, -_MOST_PENALTY, _MOST_PENALTY)
    plays_on = game.declared.is_match_over is not kit_game.Game.is_match_over  # past the target, by a rule of its own
    scores = whole_numbers(typed, "--score", sides, 0, _MOST_PENALTY if plays_on else target - 1)
    ends_as_usual = game.base and game.declared.is_match_over is game.base.declared.is_match_over
    if ends_as_usual and sum(score < target for score in scores) < 2:
        raise InputError(f"At that score the match is over: at most one player is under {target}.")
    if odd := [score for score in scores if score % 2 and game.trusts("scores_in_twos")]:
        raise InputError(f"--score: points come in twos in {game.title}, so no side has {odd[0]}.")
    return scores
