"""The pages of a variant: those of its base that still hold, and derived ones for the rest."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from montecarlo.core.messages import joined, msg
from montecarlo.kit.info import GameInfo
from montecarlo.kit.variants import Handmade
from montecarlo.simulation.setup import Setup

from ..sheet.brief import Brief
from . import derived
from .pages import GamePages

_UNTOLD = msg("This variant has a rule of its own here.")


def _rules(usual: Brief, setup: Setup) -> Iterator[tuple[str, str]]:
    """A rule that was overridden is told in the words of its docstring, in place of all that stated the old one."""
    game = setup.game
    for heading, words in usual.rules(setup):
        rewritten = [(headings, now) for headings, now in game.changes.rewritten if heading in headings]
        own = [derived.filled_in(now, setup) or _UNTOLD for headings, now in rewritten if heading == headings[0]]
        if own or not rewritten:
            yield heading, joined(dict.fromkeys(own)) or words
    yield from derived.own_rules(
        setup, game.paragraphs[1:], set(game.rules) - set(game.base.rules if game.base else ())
    )


def variant_pages(game: GameInfo, usual: GamePages[Any]) -> GamePages[Any]:
    brief = replace(usual.brief, tagline=derived.BRIEF.tagline, rules=partial(_rules, usual.brief))
    if game.changes.plays_alike:
        return replace(usual, brief=brief)
    if not game.keeps(Handmade.RULES_IN_BRIEF):
        brief = replace(brief, rules=derived.BRIEF.rules)
    charts = usual if game.keeps(Handmade.REASONS | Handmade.FEATURES) else derived.PAGES
    brief = replace(brief, beliefs={}, terms=brief.terms if game.keeps(Handmade.FEATURES) else {})
    return replace(derived.PAGES, brief=brief, action=charts.action, look_ups=charts.look_ups)
