"""One game's report: it finds the playbook, plays the games, and puts the sheet before the sections."""

import importlib
from dataclasses import replace
from enum import Enum, auto
from itertools import islice
from typing import Any

from montecarlo.analysis.options import seated
from montecarlo.analysis.studies import Runner, Stage
from montecarlo.core.progress import Unseen
from montecarlo.core.text import as_typed
from montecarlo.kit.info import GameInfo
from montecarlo.players.specs import PLAYBOOK
from montecarlo.table.examples import find_examples

from .document import Chapter, Section
from .games import derived
from .games.pages import GamePages
from .games.variants import variant_pages
from .gather.evidence import gather
from .gather.request import ReportRequest
from .gather.sizes import choose_sizes
from .sections.events import odds_section
from .sections.ladder import ladder_section, skill_section
from .sections.method import game_method
from .sections.scores import scores_section
from .sections.seats import seats_section
from .sections.tips import tips_sections
from .sheet.back import EXAMPLES, back
from .sheet.front import front
from .sheet.sampler import Sampler

_GATHERING = 0.85  # of the time


class Pages(Enum):
    FRONT = auto()
    FRONT_AND_BACK = auto()
    ALL = auto()


def pages_of(game: GameInfo) -> GamePages[Any]:
    if not game.base:
        return derived.PAGES
    pages: GamePages[Any] = importlib.import_module(f"{__package__}.games.{game.base.name}").PAGES
    return pages if game.is_shipped else variant_pages(game, pages)


def _setting(request: ReportRequest) -> str:
    rules = [f"{name}={as_typed(value)}" for name, value in request.setup.rules.changed().items()]
    whose = [f"the steps of {request.playbook.label}"] if request.playbook.spec != PLAYBOOK else []
    return " · ".join([f"{request.setup.players} players", ", ".join(rules) or "usual rules", *whose])


def game_chapter(request: ReportRequest, pages: Pages, runner: Runner) -> Chapter:
    game, bar = request.setup.game, runner.progress
    own, runner.progress = pages_of(game), Unseen()
    try:
        sizes = choose_sizes(request, runner, own.questions.pace)
        runner.progress = Stage(bar, 0, _GATHERING)
        evidence = gather(request, sizes, own.questions, runner)
        runner.progress = Unseen()
        table = seated(replace(request.setup, interpret=False), [request.expert])
        charts = own.look_ups(Sampler(table, runner, sizes.look_ups))
        look_ups = list(islice(charts, None if pages == Pages.ALL else 1))
    finally:
        runner.progress = bar

    brief, steps, sections = own.brief, request.playbook.steps, list(own.sections(evidence))
    sheet = front(evidence, brief, look_ups, sections)
    chapter = Chapter(game.name, game.title, brief.tagline(table), _setting(request), sheet, [], None)
    if pages != Pages.FRONT:
        chapter = replace(
            chapter, back=back(table, brief, steps, find_examples(table, steps, EXAMPLES, runner.local_threads))
        )
    if pages != Pages.ALL:
        return chapter
    lead = f"These come from games with {evidence.expert} in every seat."
    if any(look_up.style.is_verdict for look_up in look_ups):
        lead += (
            " Where a chart says what to do, both moves were played out on the "
            "same cards, and its intervals all hold at once."
        )
    charted = Section(
        "Look-up charts", [lead, *(look_up.table(rough=False) for look_up in look_ups)] if look_ups else []
    )
    general = [make(evidence) for make in (ladder_section, skill_section, seats_section, scores_section)]
    sections = [charted, *tips_sections(evidence), *general, *sections, odds_section(evidence)]
    return replace(chapter, sections=[each for each in sections if each.blocks], method=game_method(evidence))
