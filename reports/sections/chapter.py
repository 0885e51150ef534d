"""One game's report: its sections in order, behind a cheat sheet drawn from them."""

from collections.abc import Sequence
from typing import Any

from montecarlo.core.text import as_typed, plural
from montecarlo.display.formats import line_up

from ..document import Chapter, Section, Sheet
from ..gather.evidence import Evidence
from .events import odds_section
from .ladder import ladder_section, skill_section
from .method import game_method
from .scores import scores_section
from .seats import seats_section
from .tips import sheet_tips, tips_sections

_MOST_FINDINGS, _MOST_ODDS = 6, 8


def _setting(evidence: Evidence[Any]) -> str:
    setup, players = evidence.request.setup, line_up(evidence.deals.request.strategies)
    rules = [f"{name}={as_typed(value)}" for name, value in setup.rules.changed().items()]
    return f"{setup.players} players · {', '.join(rules) or 'usual rules'} · {players}"


def _sheet(evidence: Evidence[Any], sections: Sequence[Section]) -> Sheet:
    deals = evidence.deals
    footnote = (
        f"Odds from {plural(deals.n, 'simulated deal')}. Brackets are 95% intervals. "
        f"Seed {deals.request.seed}, montecarlo {deals.request.version}."
    )
    return Sheet(
        [finding for section in sections for finding in section.findings][:_MOST_FINDINGS],
        next((section.emblem for section in sections if section.emblem), None),
        [odds for section in sections for odds in section.odds][:_MOST_ODDS],
        sheet_tips(evidence),
        footnote,
    )


def game_chapter(evidence: Evidence[Any], own: Sequence[Section], *, sheet_only: bool) -> Chapter:
    game = evidence.game
    general = [make(evidence) for make in (ladder_section, skill_section, seats_section, scores_section)]
    odds = odds_section(evidence)
    sheet = _sheet(evidence, [*own, *general, odds])
    sections = [] if sheet_only else [*tips_sections(evidence), *general, *own, odds]
    method = None if sheet_only else game_method(evidence)
    return Chapter(game.name, game.title, game.about, _setting(evidence), sheet, sections, method)
