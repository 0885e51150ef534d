"""`report`: a printable report of a game, of every game, or of a result."""

import inspect
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from montecarlo.analysis.options import Count, Vary, read_seed, read_setup, read_size
from montecarlo.analysis.request import Naming
from montecarlo.analysis.rules_files import RulesGiven
from montecarlo.analysis.studies import Runner
from montecarlo.analysis.variants import Variant
from montecarlo.api.load import load
from montecarlo.api.result import Result, answer_set_of
from montecarlo.api.review import Review
from montecarlo.api.variants import read_variants
from montecarlo.core.errors import InputError
from montecarlo.core.files import PathLike, check_writable
from montecarlo.core.messages import ENGLISH, Language
from montecarlo.core.progress import ProgressBar
from montecarlo.core.text import as_list, fold, listed, pick, shown
from montecarlo.games.catalog import Named, find_game, game_names, names_a_file
from montecarlo.kit.info import GameInfo
from montecarlo.players.protocol import Player
from montecarlo.players.specs import find_player
from montecarlo.simulation.setup import Setup
from montecarlo.text.languages import language_code, language_for, languages_of

from .gather.request import Extent, ReportRequest, read_request
from .render.destination import check_destination

if TYPE_CHECKING:
    from .document import Document

ALL = "all"
_ON_A_PAGE = 12  # variants


def _read_subject(subject: object) -> list[Result[Any, Any]] | list[GameInfo]:
    if (results := as_list(subject)) and all(isinstance(each, Result) for each in results):
        return cast(list[Result[Any, Any]], results)
    if inspect.isclass(subject) or isinstance(subject, GameInfo) or names_a_file(subject):
        return [find_game(subject)]
    if not isinstance(subject, str | os.PathLike):
        raise InputError(f"A report is of a game, {ALL}, a saved run or a result, not {shown(subject)}.")
    choices, text = [*game_names(), ALL], str(subject)
    is_file = not isinstance(subject, str) or Path(text).suffix or os.path.isfile(text)  # noqa: PTH113
    if is_file and fold(text) not in choices:
        return [load(subject)]
    return list(map(find_game, game_names() if (name := pick(text, choices, "game")) == ALL else [name]))


def _included(setups: list[Setup], specs: object) -> list[list[Player]]:
    """For each game. In a booklet, a strategy joins the ladder of every game that it plays."""
    joining: list[list[Player]] = [[] for _ in setups]
    for spec in as_list(specs):
        refusals = []
        for setup, strategies in zip(setups, joining, strict=True):
            try:
                strategies.append(find_player(setup.game, spec))
            except InputError as error:
                refusals.append(error)
        if len(refusals) == len(setups):
            raise refusals[0]
    return joining


def _languages(games: list[GameInfo], typed: object) -> list[Language]:
    """In a booklet, the games that lack the language are in English."""
    having = [game for game in games if language_code(typed) in languages_of(game)] or games[:1]
    return [language_for(game, typed) if game in having else ENGLISH for game in games]


def _of_games(
    requests: list[ReportRequest], languages: list[Language], sheet: bool, back: bool, threads: Count, scheduler: Any
) -> "Document":
    from .document import Document
    from .game_report import Pages, game_chapter

    chapters, pages = [], Pages.FRONT_AND_BACK if back else Pages.FRONT if sheet else Pages.ALL
    for request, language in zip(requests, languages, strict=True):
        with Runner(ProgressBar(f"{request.setup.game.title}: report"), threads, scheduler) as runner:
            chapters.append(game_chapter(request, pages, language, runner))
    return Document(f"{chapters[0].title if len(chapters) == 1 else 'Card games'} by the numbers", chapters)


def _of_variants(
    variants: list[Variant], naming: Naming, extent: Extent, sheet: bool, threads: Count, scheduler: Any
) -> "Document":
    from .document import Document
    from .weighing import weighing_chapter

    with Runner(ProgressBar(f"{variants[0].setup.game.title}: report"), threads, scheduler) as runner:
        chapter = weighing_chapter(variants, naming, extent, runner)
    return Document(
        f"{chapter.title}: {chapter.about}", [replace(chapter, sections=[], method=None) if sheet else chapter]
    )


def _headed(document: "Document", title: str) -> "Document":
    if not title:
        return document
    first, *others = document.chapters
    return replace(document, title=title, chapters=document.chapters if others else [replace(first, heading=title)])


def _of_results(results: list[Result[Any, Any]]) -> "Document":
    from .document import Document
    from .sections.result_chapter import result_chapter, summary_chapter

    chapters = [result_chapter(answer_set_of(result)) for result in results]
    title = f"{chapters[0].title}: {chapters[0].about}"
    if chapters[1:]:
        chapters = [replace(c, name=f"{c.name}-{k}", title=f"{c.title} {k}") for k, c in enumerate(chapters, 1)]
        if all(isinstance(result, Review) for result in results):
            chapters.insert(0, summary_chapter(list(map(answer_set_of, results))))
    return Document(title, chapters)


def report(
    subject: Named | Result[Any, Any] | list[Result[Any, Any]],
    output: PathLike | None = None,
    *,
    paper: str = "a4",
    data: PathLike | None = None,
    title: str | None = None,
    players: Count = None,
    rules: RulesGiven = None,
    strategies: object = None,
    vary: Vary = None,
    include: object = (),
    sheet: bool = False,
    back: bool = False,
    lang: str | None = None,
    effort: Count = None,
    deals: Count = None,
    matches: Count = None,
    seed: Count = None,
    interpret: bool = False,
    threads: Count = None,
    scheduler: Any = None,
) -> Path:
    """Writes a report of a game, of "all" games, of a saved run or of results, and returns its path.

    `output` ends in .pdf or .html, and is GAME.pdf by default. `data` is a folder for the tables and charts as files.
    `strategies` sit at the setup, and `include` adds others to the ladder. `sheet` keeps only page one, and
    `back` its back too: the rules in brief, and worked examples.
    `lang` puts those two pages in the game's own language.
    `effort` scales every sample: 4 takes four times as long, and halves the intervals.
    With `vary` the report weighs the variants instead, and its first page says what each change does.
    """
    found = _read_subject(subject)
    destination = check_destination(output, paper, data, title)
    games, results = (
        [each for each in found if isinstance(each, GameInfo)],
        [each for each in found if isinstance(each, Result)],
    )
    name = ALL if games[1:] else (games[0] if games else answer_set_of(results[0]).first.request.game).name
    path = destination.output or check_writable(f"{name}.pdf")
    if (results or as_list(vary)) and language_code(lang) != ENGLISH.code:
        raise InputError("Only a game's own sheet comes in other languages, and this report has none.")
    languages = _languages(games, lang)
    if results:
        options = {"players": players, "rules": rules, "strategies": strategies, "include": include, "vary": vary}
        options |= {"sheet": sheet or None, "back": back or None}
        options |= {"effort": effort, "deals": deals, "matches": matches, "seed": seed}
        if given := [name for name, value in options.items() if as_list(value)]:
            raise InputError(f"This run is already played, so its report cannot take {listed(given, 'or')}.")
        document = _of_results(results)
    elif as_list(vary):
        if games[1:] or back or as_list(include):
            raise InputError("A report that varies something is of one game, and has no ladder or back.")
        is_one_deal = read_setup(games[0], None, None, "deal").match_length == 1
        unit, _ = read_size(deals, matches, None, "deal" if is_one_deal else "match")
        extent = Extent.read(effort, deals, matches)
        tables = read_variants(
            games[0], players, rules, unit, read_seed(seed), strategies, vary, interpret, most=_ON_A_PAGE
        )
        document = _of_variants(*tables, extent, sheet, threads, scheduler)
    else:
        if games[1:] and as_list(rules) not in ([], [{}]):
            raise InputError("House rules belong to one game, so they cannot go with all.")
        extent, seed = Extent.read(effort, deals, matches), read_seed(seed)
        setups = [replace(read_setup(game, players, rules, "deal", seed), interpret=interpret) for game in games]
        joining = zip(setups, _included(setups, include), strict=True)
        requests = [read_request(setup, strategies, included, extent) for setup, included in joining]
        document = _of_games(requests, languages, sheet, back, threads, scheduler)

    from .render.publishing import publish

    publish(_headed(document, destination.title), path, destination.paper, destination.data)
    return path
