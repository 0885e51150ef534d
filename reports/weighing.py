"""A report that weighs variants: one page on what each change does, and then all the figures."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from montecarlo.analysis.duels import Duel
from montecarlo.analysis.options import seated, usual_size
from montecarlo.analysis.request import Naming
from montecarlo.analysis.studies import Runner, Study
from montecarlo.analysis.variants import SideBySide, Variant
from montecarlo.api.simulate import outline
from montecarlo.players.protocol import Player
from montecarlo.players.specs import find_player
from montecarlo.simulation.setup import Setup
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.planning import differences, planned

from .document import Chapter
from .gather.request import Extent
from .gather.sizes import rotations_for
from .sections.result_chapter import result_chapter
from .sections.what_changes import Character, what_changes

_SKILL_SHARE = 0.5  # of the games at each table


def _skill(duel: Duel) -> Estimate:
    """The lead over a fair share, as a part of the most that it could be."""
    rate = duel.win_rate
    factor = 1 / (Fraction(rate.most).limit_denominator(100) - duel.fair)
    top, tie = rate.top * factor.numerator, (rate.tie or 0) * factor.numerator
    scaled = replace(rate, top=top, tie=tie, scale=rate.scale * factor.denominator, most=rate.most * float(factor))
    return planned(scaled - duel.fair * factor)


def _rivals(variant: Variant) -> tuple[Player, Player]:
    """The first strategy named, and a plainer one."""
    game, strong = variant.setup.game, variant.named[0]
    if strong.name in ("greedy", "random"):
        return find_player(game, "greedy"), find_player(game, "random")
    return strong, find_player(game, "greedy")


def _skill_study(variants: Sequence[Variant]) -> Study[list[Estimate]]:
    """Of each variant, and then of each later one less the first."""
    setups: list[Setup] = []
    shares = [_skill(Duel.add_to(setups, variant.setup, *_rivals(variant))) for variant in variants]
    return Study(setups, shares + [differences(share, shares[0]) for share in shares[1:]])


def weighing_chapter(variants: Sequence[Variant], naming: Naming, extent: Extent, runner: Runner) -> Chapter:
    setups = [replace(seated(variant.setup, variant.named), detailed=True) for variant in variants]
    tables, skill = SideBySide([variant.label for variant in variants], setups, outline), _skill_study(variants)
    games = extent.deals or extent.matches or math.ceil(usual_size(setups[0]) * (extent.effort or 1))
    shuffles = rotations_for(math.ceil(games * _SKILL_SHARE), skill.job.setups)
    runner.expected = games * len(setups) + shuffles * len(skill.job.setups)
    runner.play(tables.study, games)
    runner.play(skill, shuffles)

    found, shares = tables.answer_set("simulate", naming, False), skill.answer()
    figures = [*(answer.figures for answer in found.answers), *found.differences]
    characters = [Character(each.course, share) for each, share in zip(figures, shares, strict=True)]
    strong, plain = (player.label for player in _rivals(variants[0]))
    page = what_changes(found, characters[: len(variants)], characters[len(variants) :], f"{strong} against {plain}")
    return replace(result_chapter(found, "report"), about="What the change does", opening=page)
