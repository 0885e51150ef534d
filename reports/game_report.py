"""One game's report: it finds the playbook, plays the games, and puts the sheet before the sections."""

import importlib
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from montecarlo.analysis.options import seated
from montecarlo.analysis.studies import Runner, Stage
from montecarlo.core.messages import Language, joined, msg
from montecarlo.core.progress import Unseen
from montecarlo.core.text import as_typed
from montecarlo.kit import amounts
from montecarlo.kit.info import GameInfo
from montecarlo.players.specs import PLAYBOOK
from montecarlo.table.examples import Lesson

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
    whose = [msg("the steps of {name}", name=request.playbook.label)] if request.playbook.spec != PLAYBOOK else []
    return joined([amounts.players(request.setup.players), ", ".join(rules) or msg("usual rules"), *whose], " · ")


def game_chapter(request: ReportRequest, pages: Pages, language: Language, runner: Runner) -> Chapter:
    game, bar, steps = request.setup.game, runner.progress, request.playbook.steps
    own, runner.progress = pages_of(game), Unseen()
    table = seated(replace(request.setup, interpret=False), [request.expert])
    try:
        sizes, lesson = choose_sizes(request, runner, own.questions.pace), Lesson(table, steps, runner.local_threads)
        runner.progress = Stage(bar, 0, _GATHERING)
        evidence = gather(request, sizes, own.questions, lesson.first_steps(), runner)
        runner.progress = Unseen()
        sampler = Sampler(table, runner, sizes.look_ups, [steps[place] for place in lesson.by_need])
        action, look_ups = own.action(sampler), list(own.look_ups(sampler)) if pages == Pages.ALL else []
    finally:
        runner.progress = bar

    brief, sections = own.brief, list(own.sections(evidence))
    sheet = front(evidence, brief, action, sections)
    chapter = Chapter(
        game.name, game.title, brief.tagline(table), _setting(request), sheet, [], None, language=language
    )
    if pages != Pages.FRONT:
        chapter = replace(chapter, back=back(table, brief, steps, lesson.examples(EXAMPLES)))
    if pages != Pages.ALL:
        return chapter
    charted = [Section(each.finding, [each.table(rough=False)]) for each in (action, *look_ups) if each]
    general = [make(evidence) for make in (ladder_section, skill_section, seats_section, scores_section)]
    sections = [*charted, *tips_sections(evidence), *general, *sections, odds_section(evidence)]
    return replace(chapter, sections=[each for each in sections if each.blocks], method=game_method(evidence))
