"""The scores of a match in progress, as people type them."""

from ...core.errors import InputError
from ...core.text import cents, whole_numbers
from .description import Game
from .house_rules import HouseRules

_MOST_CENTS, _MOST_PENALTY = 10**7, 99_999


def read_scores(game: Game, rules: HouseRules, sides: int, typed: object) -> list[int]:
    """One for each side. The match must still be open at them."""
    target = game.target(rules)
    if game.for_money:
        scores = whole_numbers(typed, "--score", sides, -_MOST_CENTS, _MOST_CENTS, cents)
        if sum(scores):
            raise InputError("--score: what one side wins the other loses, so the two add up to 0, as in 250,-250.")
        return scores
    if not target:
        raise InputError(f"A {game.title} match is one deal, so there is no --score.")
    scores = whole_numbers(typed, "--score", sides, 0, _MOST_PENALTY if game.lowest_wins else target - 1)
    if sum(score < target for score in scores) < 2:
        raise InputError(f"At that score the match is over: at most one player is under {target}.")
    if odd := [score for score in scores if score % 2 and game.scores_in_twos]:
        raise InputError(f"--score: points come in twos in {game.title}, so no side has {odd[0]}.")
    return scores
