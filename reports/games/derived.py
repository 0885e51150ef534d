"""The pages of a user's game, from its docstring, its events and its first hands."""

import re
from collections.abc import Container, Iterable, Iterator

import pandas as pd

from montecarlo.analysis.groups import OfSeat, looked_at
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.core.messages import as_sentence, msg
from montecarlo.core.text import as_typed
from montecarlo.kit.amounts import span
from montecarlo.kit.feature_words import Circumstance, Flag
from montecarlo.kit.features import GLANCE, WINS_NOW, Column
from montecarlo.kit.info import Aim
from montecarlo.learning.regret import worded_columns
from montecarlo.players.steps import Step, effort_of, preference_of
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.tracing import TraceQuery
from montecarlo.text.formats import opening

from ..document import Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..sheet.action_chart import Axis, action_chart, named
from ..sheet.brief import Brief
from ..sheet.look_up import CHANCES, LookUp, amounts
from ..sheet.sampler import Sampler
from .pages import GamePages

_HEADED = re.compile(r"([\w ]{1,24}): (.+)")
_MOST_COLUMNS = 9


def filled_in(text: str, setup: Setup) -> str:
    """With the table's value in place of each house rule that is written as {NAME}."""
    return re.sub(r"\{(\w+)\}", lambda blank: as_typed(setup.rules.get(blank[1], blank[0])), text)


def own_rules(setup: Setup, paragraphs: Iterable[str], house_rules: Container[str]) -> Iterator[tuple[str, str]]:
    """From a docstring, with the values of those house rules that are not at their defaults."""
    for paragraph in (filled_in(text, setup) for text in paragraphs):
        yield (found[1], opening(found[2])) if (found := _HEADED.fullmatch(paragraph)) else ("", paragraph)
    changed = [(name, value) for name, value in setup.rules.changed().items() if name in house_rules]
    if told := [f"{name}={as_typed(value)} ({setup.game.rules[name].about})" for name, value in changed]:
        yield msg("At this table"), f"{'; '.join(told)}."


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    game = setup.game
    if game.parent:
        yield "", msg("This is a variant of {game}, whose own rules are not repeated here.", game=game.parent.__name__)
    yield from own_rules(setup, game.paragraphs[1:] or game.paragraphs, game.rules)


def _axis(frame: pd.DataFrame, columns: Iterable[Column], title: str = "") -> Axis:
    """By the first of some features that varies."""
    column = next((each for each in columns if frame[each.name].nunique() > 1), None)
    if not column or not isinstance(words := column.feature.words, Circumstance):
        return named("", frame["index"] * 0, [""])
    values = frame[column.name]
    if isinstance(words, Flag):
        return Axis(title, values.clip(0, 1), (0, 1), words.clause)
    starts = {int(values.min()), *(int(values.quantile(share, "higher")) for share in (0.25, 0.5, 0.75))}
    return Axis(title, values, sorted(starts), lambda least, most: words.clause(least, most) or span(least, most))


def _action(sampler: Sampler) -> LookUp | None:
    """Where the playbook's main step pays, if it is followed before all else."""
    game = sampler.setup.game
    steps = [each for each in sampler.main_steps if each.feature != WINS_NOW]
    if not (step := min(steps, key=lambda each: effort_of(game, each) != GLANCE, default=None)):
        return None
    situation = worded_columns(game, GLANCE)[0]
    query = TraceQuery([column.name for column in situation], focus=[Step(step.feature, step.most)])
    frame = sampler.decisions(query, 0.04)
    groups = [
        column for column in situation if isinstance(words := column.feature.words, Circumstance) and words.groups
    ]
    others = sorted((each for each in situation if each not in groups), key=lambda each: each.name != "cards")
    return action_chart(
        sampler.setup,
        frame,
        name="main-step",
        title=msg("When does it pay? “{order}”", order=as_sentence(preference_of(game, step.feature).order(step.most))),
        actions=(msg("do"), msg("do not")),
        down=_axis(frame, others, msg("when")),
        across=_axis(frame, sorted(groups, key=lambda each: not isinstance(each.feature.words, Flag)), msg("and")),
        note=msg("This sets that step against any other move, with no step above it."),
    )


def _look_ups(sampler: Sampler) -> Iterator[LookUp]:
    setup, game = sampler.setup, sampler.setup.game
    holdings = list(game.counters.holdings.values())[-2:]
    if len(holdings) < 2 or not looked_at(Outcomes(setup), [each.name for each in holdings]):
        return
    by_score = setup.aim in (Aim.MONEY, Aim.LOW_PENALTY)

    def figures(games: Outcomes) -> dict[str, OfSeat]:
        return {"result": games.mean_score_of if by_score else games.win_rate_of}

    down, across = holdings
    bands = {each.name: {value: str(value) for value in each.values} for each in holdings}
    cells = sampler.by_hand(bands, figures, 0.5)["result"]
    style = amounts(1, game.sizes.score_swing / 15) if by_score else CHANCES
    known = {place: found for place, found in cells.items() if found.reach < style.vague}
    if not known:
        return
    columns = sorted({column for _, column in known}, key=lambda c: -sum(c == column for _, column in known))
    what = f"Your average {game.score_unit}" if by_score else "The chance of winning the deal"
    yield LookUp(
        name="first-hand",
        title=f"{what}, by your first hand",
        down=down.about,
        across=across.about,
        rows=list(bands[down.name].values()),
        columns=sorted(columns[:_MOST_COLUMNS], key=int),
        cells=cells,
        style=style,
    )


def _sections(evidence: Evidence[None]) -> Iterator[Section]:
    """It has no pages, but offers the sheet its odds."""
    odds = []
    for name, event in evidence.game.counters.events.items():
        odds += key_odds(evidence.deals.figures.events[name].probability, msg("In a deal, {event}.", event=event.about))
    yield Section("", [], odds)


BRIEF = Brief(tagline=lambda setup: filled_in(setup.game.about, setup), rules=_rules, beliefs={})
PAGES = GamePages(BRIEF, _action, _look_ups, OwnQuestions(lambda games: None), _sections)
