"""The pages of a user's game, from its docstring, its events and its first hands."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import Any

from montecarlo.analysis.groups import OfSeat, looked_at
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.core.text import as_typed
from montecarlo.jit.layouts import Holds, Seen
from montecarlo.kit.info import Aim
from montecarlo.simulation.setup import Setup
from montecarlo.text.formats import opening

from ..document import Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..sheet.brief import Brief, Scene
from ..sheet.look_up import CHANCES, LookUp, amounts
from ..sheet.sampler import Sampler
from .pages import GamePages

_HEADED = re.compile(r"([\w ]{1,24}): (.+)")
_MOST_CARDS = 13  # in a row of an example
_MOST_COLUMNS = 9
_LONGEST_FACT = 30


def filled_in(text: str, setup: Setup) -> str:
    """With the table's value in place of each house rule that is written as {NAME}."""
    return re.sub(r"\{(\w+)\}", lambda blank: as_typed(setup.rules.get(blank[1], blank[0])), text)


def own_rules(setup: Setup, paragraphs: Iterable[str], house_rules: Container[str]) -> Iterator[tuple[str, str]]:
    """From a docstring, with the values of those house rules that are not at their defaults."""
    for paragraph in (filled_in(text, setup) for text in paragraphs):
        yield (found[1], opening(found[2])) if (found := _HEADED.fullmatch(paragraph)) else ("", paragraph)
    changed = [(name, value) for name, value in setup.rules.changed().items() if name in house_rules]
    if told := [f"{name}={as_typed(value)} ({setup.game.rules[name].about})" for name, value in changed]:
        yield "At this table", f"{'; '.join(told)}."


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    game = setup.game
    if game.parent:
        yield "", f"This is a variant of {game.parent.__name__}, whose own rules are not repeated here."
    yield from own_rules(setup, game.paragraphs[1:] or game.paragraphs, game.rules)


def _scene(view: Any) -> Scene:
    game, *_ = view.__parts__()
    fields = [game.layout.fields[name] for name in game.declared_fields]
    zones = [each.name for each in fields if each.holds == Holds.ZONE and each.seen == Seen.BY_ALL and not each.stride]
    rows = {name.replace("_", " "): list(getattr(view._table, name)) for name in zones}
    drawn = {name: cards for name, cards in rows.items() if len(cards) <= _MOST_CARDS}
    sizes = (name.replace("_", " ") for name, field in game.layout.fields.items() if field.is_size)
    untold = {*rows, *sizes, "hand"}
    facts = {name: fact for name, fact in view.__facts__().items() if name not in untold}
    told = [f"{name}: {fact}" for name, fact in facts.items() if fact and len(str(fact)) <= _LONGEST_FACT]
    return Scene(list(view._hand), drawn, opening("; ".join([f"you are seat {view.seat}", *told])) + ".")


def _move(view: Any, number: int) -> tuple[str, int | None]:
    game, *_ = view.__parts__()
    move = game.numbered_moves[view._table._phase][number]
    if not move.family.of_cards:
        return move.name, None
    card = number - move.first
    words = f"the {game.pack.in_words([card])}"
    return f"play {words}" if move.name == game.pack.names[card] else move.name, card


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
    what = f"{game.score_unit} a deal, on average" if by_score else "the chance of winning the deal"
    yield LookUp(
        name="first-hand",
        title=f"What to expect of your first hand: {what}",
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
        odds += key_odds(evidence.deals.figures.events[name].probability, "deals", f"are ones in which {event.about}.")
    yield Section("", [], odds)


BRIEF = Brief(
    tagline=lambda setup: filled_in(setup.game.about, setup), rules=_rules, beliefs={}, scene=_scene, move=_move
)
PAGES = GamePages(BRIEF, _look_ups, OwnQuestions(lambda games: None), _sections)
