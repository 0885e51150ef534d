"""One game's report: it finds the playbook, plays the games, and puts the sheet before the sections."""

import importlib
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from montecarlo.core.text import as_typed
from montecarlo.display.formats import line_up
from montecarlo.display.progress import Unseen
from montecarlo.learning.examples import find_examples
from montecarlo.learning.mining import USUAL_LENGTH, Mining, mine
from montecarlo.runs.lengths import times_longer
from montecarlo.runs.options import seated
from montecarlo.runs.studies import Runner, Stage

from .document import Chapter, Section
from .games.own_sections import sections_of
from .gather.evidence import Evidence, gather
from .gather.request import ReportRequest
from .gather.sizes import choose_sizes
from .sections.events import odds_section
from .sections.ladder import ladder_section, skill_section
from .sections.method import game_method
from .sections.scores import scores_section
from .sections.seats import seats_section
from .sections.tips import tips_sections
from .sheet.back import EXAMPLES, back
from .sheet.bench import Bench
from .sheet.brief import Brief
from .sheet.front import front

_MINING, _GATHERING = 0.6, 0.85  # of the time, and of what is left


class Pages(Enum):
    FRONT = auto()
    FRONT_AND_BACK = auto()
    ALL = auto()


def brief_of(game: str) -> Brief:
    brief: Brief = importlib.import_module(f"{__package__}.briefs.{game}").BRIEF
    return brief


def _with_own_playbook(request: ReportRequest, effort: float, runner: Runner, progress: Stage) -> ReportRequest:
    setup = replace(request.match_setup, lineup=(), interpret=False)
    longer = times_longer(setup, "match", runner)
    mined = mine(
        Mining(setup=setup, rival=request.expert, length=USUAL_LENGTH, effort=effort, longer=longer), runner, progress
    )
    if mined.partial:
        raise KeyboardInterrupt
    playbook = replace(request.playbook, written=mined.steps)
    return replace(
        request, playbook=playbook, ladder=[playbook if p is request.playbook else p for p in request.ladder]
    )


def _setting(evidence: Evidence[Any]) -> str:
    setup, players = evidence.request.setup, line_up(evidence.deals.request.strategies)
    rules = [f"{name}={as_typed(value)}" for name, value in setup.rules.changed().items()]
    return f"{setup.players} players · {', '.join(rules) or 'usual rules'} · {players}"


def game_chapter(request: ReportRequest, pages: Pages, runner: Runner) -> Chapter:
    game, bar, start = request.setup.game, runner.progress, 0 if request.setup.is_usual else _MINING
    own, brief, runner.progress = sections_of(game), brief_of(game.name), Unseen()
    try:
        sizes = choose_sizes(request, runner, own.questions.pace)
        if start:
            request = _with_own_playbook(request, sizes.effort, runner, Stage(bar, 0, start))
        runner.progress = Stage(bar, start, start + (1 - start) * _GATHERING)
        evidence = gather(request, sizes, own.questions, runner)
        runner.progress = Unseen()
        table = seated(replace(request.setup, interpret=False), [request.expert])
        charts = importlib.import_module(f"{__package__}.lookups.{game.name}").look_ups(
            Bench(table, runner, sizes.look_ups)
        )
        look_ups = [next(charts)] if pages != Pages.ALL else list(charts)
    finally:
        runner.progress = bar

    steps, sections = request.playbook.steps, list(own.sections(evidence))
    sheet = front(evidence, brief, look_ups, sections)
    chapter = Chapter(game.name, game.title, brief.tagline(table), _setting(evidence), sheet, [], None)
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
    charted = Section("Look-up charts", [lead, *(look_up.table(rough=False) for look_up in look_ups)])
    general = [make(evidence) for make in (ladder_section, skill_section, seats_section, scores_section)]
    sections = [charted, *tips_sections(evidence), *general, *sections, odds_section(evidence)]
    return replace(chapter, sections=sections, method=game_method(evidence))
