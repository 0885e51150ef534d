"""`odds`: how often things happen, to a given size or precision."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError
from ..core.files import PathLike
from ..core.text import as_list, as_typed, pick
from ..display.progress import ProgressBar
from ..display.tidy import estimate_columns
from ..engine.setup import Setup
from ..games.base.description import Game
from ..runs.answers import Answer
from ..runs.chances import (
    all_hold,
    askable,
    event_figures,
    is_tables,
    read_condition,
    seat_event_figures,
    strategy_event_figures,
)
from ..runs.figures import Condition, Given, OddsFigures, PlayFigures
from ..runs.json_form import to_json
from ..runs.options import Count, Vary, seated, usual_size, with_hand
from ..runs.outcomes import Outcomes, add_table
from ..runs.precision import PrecisionGoal, read_precision
from ..runs.rules_files import RulesGiven
from ..runs.run import Run
from ..runs.variants import SideBySide, read_variants
from ..stats.estimators import Ratio
from ..stats.planning import conditioned, planned
from .simulate import Simulation

if TYPE_CHECKING:
    import pandas as pd

SPLITS = ("seat", "turn", "strategy")


class Odds(Simulation):
    @property
    def by_turn(self) -> pd.DataFrame:
        """One player's chance that an event has come by each turn of a deal. Most events need `odds(by="turn")`."""

        def rows(answer: Answer[PlayFigures]) -> Iterator[dict[str, Any]]:
            for name, event in answer.figures.events.items():
                for turn, chance in enumerate(event.by_turn or (), 1):
                    yield {"event": name, "turn": turn} | estimate_columns("chance", chance)

        return self._frame(["event", "turn"], rows)


def _read_names(game: Game, typed: Sequence[object]) -> list[str]:
    words = [word for item in typed for text in as_list(item) for word in as_typed(text).split(",") if word.strip()]
    return list(dict.fromkeys(pick(word, askable(game), f"{game.title} event") for word in words))


def _read_splits(by: object, unit: str) -> list[str]:
    words = (word for text in as_list(by) for word in re.split(r"[,\s]+", as_typed(text).strip()))
    splits = sorted({pick(word, SPLITS, "split") for word in words})
    if "turn" in splits and unit == "match":
        raise InputError("Turns are numbered within a deal, so a split by turn needs deals, not matches.")
    return splits


@dataclass(frozen=True)
class _Question:
    setups: list[Setup]
    names: list[str]
    splits: list[str]
    conditions: list[Condition]
    varied: bool

    def outline(self, games: Outcomes) -> OddsFigures:
        own = [name for name in self.names if not is_tables(games.setup.game, name)]
        figures = OddsFigures(
            by=self.splits,
            fixed=dict(games.setup.pin_options) or None,
            events={name: event_figures(games, name, self.splits) for name in self.names},
            seats=[
                games.seat_figures(seat, {name: seat_event_figures(games, name, seat, self.splits) for name in own})
                for seat in games.seats
            ],
            sides=games.side_figures(),
            course=games.course(balance=self.varied),
        )
        if self.conditions:
            holds = all_hold(games, self.conditions)
            chance = planned(Ratio(holds, kind="share"))
            given = Given(first=self.conditions[0], conditions=self.conditions, probability=chance)
            figures = replace(conditioned(figures, holds), given=given)
        if "strategy" in self.splits:
            seatings = [(seating, all_hold(seating, self.conditions)) for seating in self._seatings(games)]
            split = {
                name: replace(figures.events[name], by_strategy=strategy_event_figures(seatings, name)) for name in own
            }
            figures = replace(figures, events=figures.events | split, rotations=len(seatings))
        return figures

    def _seatings(self, games: Outcomes) -> list[Outcomes]:
        """The line-up in each of its rotations, so that a strategy's figure is not its seat's."""
        lineup = games.setup.lineup
        _, *others = dict.fromkeys(lineup[turn:] + lineup[:turn] for turn in games.seats)
        return [games, *(add_table(self.setups, replace(games.setup, lineup=rotated)) for rotated in others)]


def odds(
    game: str,
    *named_events: str | Sequence[str],
    events: str | Sequence[str] | None = None,
    players: Count = None,
    rules: RulesGiven = None,
    strategies: object = None,
    deals: Count = None,
    matches: Count = None,
    unit: str | None = None,
    seed: Count = None,
    hand: object = None,
    seat: Count = None,
    given: str | Sequence[str] | None = None,
    by: str | Sequence[str] | None = None,
    precision: float | str | None = None,
    vary: Vary = None,
    threads: Count = None,
    scheduler: Any = None,
    interpret: bool = False,
    save: PathLike | None = None,
    resume: PathLike | None = None,
    **turned: object,
) -> Odds:
    """Estimates how often the named events happen, or all of them, with exact values where they are known.

    `hand` fixes cards of a `seat`'s first hand, and a game's turned card is fixed by its name, as `sowee="Hb"`.
    `given` keeps only games with that event, or with all of a list. `by` is "seat", "turn" or "strategy".
    `precision`, as 0.0005 or "1%", plays until each chance is known to within that either way; `deals` or `matches`
    is then the cap.
    """
    run = Run("odds", threads, scheduler, None, save, resume)
    unit, n = run.size(deals, matches, unit, "deal")
    variants, naming = read_variants(game, players, rules, unit, run.seed(seed), strategies, vary, interpret)
    setups = [replace(with_hand(seated(v.setup, v.named), hand, seat, turned), detailed=True) for v in variants]
    found, usual = setups[0].game, usual_size(setups[0])
    names, splits = _read_names(found, [*named_events, events]) or askable(found), _read_splits(by, unit)
    conditions = list(dict.fromkeys(read_condition(setups, text) for text in as_list(given) if text != ""))
    question = _Question(setups, names, splits, conditions, bool(vary))
    tables = SideBySide([variant.label for variant in variants], setups, question.outline)
    wanted = None if precision is None else read_precision(precision, n, usual)
    chances = [event.probability for outline in tables.outlines for event in outline.events.values()]
    goal = PrecisionGoal(wanted, tables.study, chances) if wanted else None
    asked = {"events": names, "splits": splits, "conditions": to_json(conditions)}
    return run.conduct(
        [tables.study],
        asked | {"precision": wanted and wanted.reach, "kind of precision": wanted and wanted.relative},
        wanted.cap if wanted else n or usual,
        goal.play if goal else lambda runner: runner.play(tables.study, n or usual),
        lambda partial: replace(tables.findings("odds", naming, partial), precision=goal.so_far() if goal else None),
        Odds,
        ProgressBar(f"{found.title}: odds"),
    )
