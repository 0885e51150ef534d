"""`odds`: how often things happen, to a given size or precision."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ..analysis.answers import Answer
from ..analysis.chances import (
    askable,
    count_of,
    event_figures,
    is_tables,
    seat_event_figures,
    strategy_event_figures,
    usual_events,
)
from ..analysis.conditions import all_hold, check_looked_at, count_named, holds, read_event, read_given
from ..analysis.figures import (
    Chance,
    Condition,
    EventFigures,
    Given,
    GroupFigures,
    Groups,
    OddsFigures,
    PlayFigures,
    UnpairedGroups,
)
from ..analysis.groups import MOST_PAIRED_GROUPS, Group, OfSeat, groups_by, looked_at
from ..analysis.json_form import to_json
from ..analysis.options import Count, Vary, seated, usual_size, usual_unit, with_hand
from ..analysis.outcomes import Outcomes, add_table, occurrence
from ..analysis.precision import PrecisionGoal, read_precision
from ..analysis.rules_files import RulesGiven
from ..analysis.run import Run
from ..analysis.variants import SideBySide
from ..core.errors import InputError
from ..core.files import PathLike
from ..core.progress import ProgressBar
from ..core.text import as_list, as_typed, listed, pick, whole_number
from ..games.catalog import Named
from ..kit.info import GameInfo
from ..simulation.measures import Measure
from ..simulation.setup import Setup
from ..stats.estimators import Ratio
from ..stats.planning import conditioned, planned
from ..text.tidy import estimate_columns, wide_row
from .simulate import Simulation
from .variants import read_variants

if TYPE_CHECKING:
    import pandas as pd

SPLITS = ("seat", "turn", "strategy")
_MOST_HOLDINGS = 2


class Odds(Simulation):
    @property
    def by_turn(self) -> pd.DataFrame:
        """One player's chance that an event has come by each turn of a deal. Most events need `odds(by="turn")`."""

        def rows(answer: Answer[PlayFigures]) -> Iterator[dict[str, Any]]:
            for name, event in answer.figures.events.items():
                for turn, chance in enumerate(event.by_turn or (), 1):
                    yield {"event": name, "turn": turn} | estimate_columns("chance", chance)

        return self._frame(["event", "turn"], rows)

    @property
    def groups(self) -> pd.DataFrame:
        """With `by=HOLDING`, each group's share, win rate, score and chance of each event."""

        def groups_of(answer: Answer[PlayFigures]) -> list[GroupFigures]:
            if not isinstance(answer.figures, OddsFigures) or answer.figures.groups is None:
                raise InputError('This run has no groups. Ask odds for them with by="HOLDING".')
            return answer.figures.groups

        def rows(answer: Answer[PlayFigures]) -> Iterator[dict[str, Any]]:
            for group in groups_of(answer):
                row = wide_row(group, **group.by)
                for name, event in group.events.items():
                    row |= estimate_columns(name + ("_chance" if name in group.by else ""), event.probability)
                yield {key: value for key, value in row.items() if key != "label"}

        return self._frame([name for group in groups_of(self._answer_set.first)[:1] for name in group.by], rows)


def _read_names(setups: Sequence[Setup], typed: Sequence[object]) -> list[str]:
    words = [word for item in typed for text in as_list(item) for word in as_typed(text).split(",") if word.strip()]
    return list(dict.fromkeys(read_event(setups, word) for word in words))


def _read_splits(game: GameInfo, by: object, unit: str) -> tuple[list[str], list[str]]:
    """Those of SPLITS, and the holdings."""
    words = (word for text in as_list(by) for word in re.split(r"[,\s]+", as_typed(text).strip()))
    named = dict.fromkeys(pick(word, [*SPLITS, *game.counters.holdings], "split") for word in words)
    splits, holdings = sorted(name for name in named if name in SPLITS), [name for name in named if name not in SPLITS]
    if "turn" in splits and unit == "match":
        raise InputError("Turns are numbered within a deal, so a split by turn needs deals, not matches.")
    if len(holdings) > _MOST_HOLDINGS:
        raise InputError(f"Group by at most {_MOST_HOLDINGS} holdings, not {listed(holdings)}.")
    return splits, holdings


def _grouped_seat(setups: Sequence[Setup], holdings: Sequence[str], seat: Count) -> int | None:
    if holdings and not looked_at(Outcomes(setups[0]), holdings):
        raise InputError(f"No seat's hand has both {listed(holdings)} counted.")
    if seat is None or not holdings:
        return None
    place = whole_number(seat, "The seat", 0, min(setup.players for setup in setups) - 1)
    for setup, name in itertools.product(setups, holdings):
        check_looked_at(setup, name, place)
    return place


def _happened(games: Outcomes, name: str) -> OfSeat:
    """To the player, or at the table if it belongs to no seat."""
    if is_tables(games.setup.game, name):
        return lambda seat: Ratio(holds(games, Condition(name, None)), kind="share")
    return lambda seat: Ratio(count_of(games, name, [seat]).happened, kind="share")


@dataclass(frozen=True)
class _Question:
    setups: list[Setup]
    names: list[str]
    splits: list[str]
    conditions: list[Condition]
    varied: bool
    holdings: list[str]
    grouped_seat: int | None
    grouped_events: list[str]

    def outline(self, games: Outcomes) -> OddsFigures:
        own = [name for name in self.names if not is_tables(games.setup.game, name)]
        figures = OddsFigures(
            by=self.splits + self.holdings,
            fixed=dict(games.setup.pin_options) or None,
            events={name: self._event(games, name) for name in self.names},
            seats=[
                games.seat_figures(seat, {name: seat_event_figures(games, name, seat, self.splits) for name in own})
                for seat in games.seats
            ],
            sides=games.side_figures(),
            course=games.course(balance=self.varied),
        )
        met = all_hold(games, self.conditions)
        if self.conditions:
            chance = planned(Ratio(met, kind="share"))
            given = Given(first=self.conditions[0], conditions=self.conditions, probability=chance)
            figures = replace(conditioned(figures, met), given=given)
        if self.holdings:
            figures = replace(figures, groups=self._groups(games, met), grouped_seat=self.grouped_seat)
        if "strategy" in self.splits:
            seatings = [(seating, all_hold(seating, self.conditions)) for seating in self._seatings(games)]
            split = {
                name: replace(figures.events[name], by_strategy=strategy_event_figures(seatings, name)) for name in own
            }
            figures = replace(figures, events=figures.events | split, rotations=len(seatings))
        return figures

    def _event(self, games: Outcomes, name: str) -> EventFigures:
        if name in askable(games.setup.game):
            return event_figures(games, name, self.splits)
        return occurrence(count_named(games, name) or holds(games, Condition(name, None)))

    def _groups(self, games: Outcomes, met: Measure) -> Groups:
        bands = {name: games.setup.game.counters.holdings[name].values for name in self.holdings}
        figures = {name: _happened(games, name) for name in self.grouped_events}
        figures |= {"win_rate": games.win_rate_of, "score": games.mean_score_of}
        seats = [] if self.grouped_seat is None else [self.grouped_seat]
        pairable = self.varied and math.prod(map(len, bands.values())) <= MOST_PAIRED_GROUPS

        def figures_of(group: Group) -> GroupFigures:
            by = dict(zip(bands, group.starts, strict=True))
            return GroupFigures(
                by=by,
                label=", ".join(f"{name}={value}" for name, value in by.items()),
                share=group.share,
                win_rate=group.figures["win_rate"],
                score=group.figures["score"],
                events={name: Chance(group.figures[name]) for name in self.grouped_events},
            )

        found = map(figures_of, groups_by(games, bands, figures, seats, met, pairable=pairable))
        return Groups(found) if pairable else UnpairedGroups(found)

    def _seatings(self, games: Outcomes) -> list[Outcomes]:
        """The line-up in each of its rotations, so that a strategy's figure is not its seat's."""
        lineup = games.setup.lineup
        _, *others = dict.fromkeys(lineup[turn:] + lineup[:turn] for turn in games.seats)
        return [games, *(add_table(self.setups, replace(games.setup, lineup=rotated)) for rotated in others)]


def odds(
    game: Named,
    *named_events: str | Sequence[str],
    events: str | Sequence[str] | None = None,
    players: Count = None,
    rules: RulesGiven = None,
    strategies: object = None,
    deals: Count = None,
    matches: Count = None,
    unit: str | None = None,
    seed: Count = None,
    score: object = None,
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
    force: bool = False,
    **turned: object,
) -> Odds:
    """Estimates how often the named events happen, or all of them, with exact values where they are known.

    `hand` fixes cards of a `seat`'s first hand, and a game's turned card is fixed by its name, as `sowee="Hb"`.
    An event may be a condition, as "secret and not porbis". `given` keeps only games in which one holds, or all of a
    list. `by` is "seat", "turn", "strategy", or up to two holdings, which group the player in `seat`, or else any.
    `precision`, as 0.0005 or "1%", plays until each chance is known to within that either way; `deals` or `matches`
    is then the cap.
    """
    run = Run("odds", threads, scheduler, None, save, resume, force=force)
    unit, n = run.size(deals, matches, unit, usual_unit(score))
    variants, naming = read_variants(game, players, rules, unit, run.seed(seed), strategies, vary, interpret, score)
    found = variants[0].setup.game
    splits, holdings = _read_splits(found, by, unit)
    holder = None if holdings and hand is None else seat
    setups = [replace(with_hand(seated(v.setup, v.named), hand, holder, turned), detailed=True) for v in variants]
    named, usual = _read_names(setups, [*named_events, events]), usual_size(setups[0])
    conditions = list(dict.fromkeys(read_given(setups, text) for text in as_list(given) if text != ""))
    names, grouped_seat = named or usual_events(found), _grouped_seat(setups, holdings, seat)
    question = _Question(
        setups,
        names,
        splits,
        conditions,
        bool(naming.varied),
        holdings,
        grouped_seat,
        named or list(found.counters.events),
    )
    tables = SideBySide([variant.label for variant in variants], setups, question.outline)
    wanted = None if precision is None else read_precision(precision, n, usual)
    chances = [event.probability for outline in tables.outlines for event in outline.events.values()]
    goal = PrecisionGoal(wanted, tables.study, chances) if wanted else None
    asked: dict[str, object] = {"events": names, "splits": splits, "conditions": to_json(conditions)}
    asked |= {"groups": holdings, "grouped seat": grouped_seat} if holdings else {}
    return run.conduct(
        [tables.study],
        asked | {"precision": wanted and wanted.reach, "kind of precision": wanted and wanted.relative},
        wanted.cap if wanted else n or usual,
        goal.play if goal else lambda runner: runner.play(tables.study, n or usual),
        lambda partial: replace(tables.answer_set("odds", naming, partial), precision=goal.so_far() if goal else None),
        Odds,
        ProgressBar(f"{found.title}: odds"),
    )
