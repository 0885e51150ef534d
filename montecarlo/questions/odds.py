"""`odds`: how often things happen, to a given size or precision."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike
from ..core.text import as_typed, pick, real_number, whole_number
from ..engine.measures import ONE, Measure
from ..engine.setup import Setup
from ..games.base.description import Game
from ..players.specs import as_list
from ..runs.chances import askable, chance_figures, count_of, is_tables, seat_chance_figures, strategy_chance_figures
from ..runs.options import MOST_GAMES, Count, RulesGiven, Vary, read_variants, seated, usual_size, with_hand
from ..runs.outcomes import Outcomes
from ..runs.run import Conduct
from ..runs.studies import Runner, Study
from ..runs.variants import varied_result, varied_study
from ..stats.estimators import Figure, estimate, transformed
from ..stats.intervals import next_look
from .result import Odds

SPLITS = ("seat", "turn", "strategy")
_Condition = tuple[str, int | None]  # an event, and its seat or None for any
_FIRST_LOOK = 1000
_PATIENCE = 50  # times the usual size, for an event that has never been seen


@dataclass(frozen=True)
class _Precision:
    """The most that an interval may reach to either side of its value."""

    reach: float
    relative: bool
    cap: int
    cap_if_unseen: int

    def shortfall(self, study: Study, figure: Figure) -> float:
        """How many times too wide the interval is; infinite if there is nothing to go by."""
        found = estimate(figure, study.sums)
        allowed = self.reach * ((found["value"] or 0) if self.relative else found["value"] is not None)
        return max(found["high"] - found["value"], found["value"] - found["low"]) / allowed if allowed else math.inf

    def still_needed(self, study: Study) -> float:
        """Roughly how many games in all; no more than are played if the run may stop."""
        figures = [event["probability"] for tree in study.tree["variants"] for event in tree["events"].values()]
        shortfalls = [self.shortfall(study, figure) for figure in figures]
        return min(self.cap, max(self.cap_if_unseen if s == math.inf else study.n * s * s for s in shortfalls))

    def reached(self, study: Study) -> bool:
        trees = study.tree["variants"]
        return all(
            self.shortfall(study, event["probability"]) <= 1 for tree in trees for event in tree["events"].values()
        )

    def play(self, study: Study, runner: Runner) -> None:
        def is_look(n: int) -> bool:
            return n == self.cap_if_unseen or n == next_look(n - 1, _FIRST_LOOK)

        while study.n < self.cap and not (is_look(study.n) and self.still_needed(study) <= study.n):
            runner.expected = int(runner.played + (self.still_needed(study) - study.n) * len(study.job.setups))
            stops = (next_look(study.n, _FIRST_LOOK), self.cap, self.cap_if_unseen)
            runner.play(study, min(stop for stop in stops if stop > study.n))


def _read_precision(typed: object, cap: int | None, usual: int) -> _Precision:
    reach = real_number(typed, "The precision", 1e-7, 0.5)
    return _Precision(reach, as_typed(typed).strip().endswith("%"), cap or MOST_GAMES, cap or _PATIENCE * usual)


def _read_names(game: Game, typed: Sequence[object]) -> list[str]:
    words = [word for item in typed for text in as_list(item) for word in as_typed(text).split(",") if word.strip()]
    return list(dict.fromkeys(pick(word, askable(game), f"{game.title} event") for word in words))


def _read_condition(setups: Sequence[Setup], typed: object) -> _Condition:
    """EVENT for anyone's, or EVENT@SEAT."""
    game, (text, at, place) = setups[0].game, as_typed(typed).partition("@")
    name = pick(text, askable(game), f"{game.title} event")
    if not at:
        return name, None
    if is_tables(game, name):
        raise InputError(f"{name} belongs to the table, not to a seat.")
    seat = whole_number(place, "The seat", 0, min(setup.players for setup in setups) - 1)
    holding, players = game.counters.holdings.get(name), setups[0].players
    if holding and holding.whose != "all" and setups[0].unit == "deal" and seat not in holding.seats(players):
        role = "deals" if seat == players - 1 else "does not deal"
        raise InputError(f"{name} is not counted for seat {seat}, which {role}. It means: {holding.about}.")
    return name, seat


def _all_hold(games: Outcomes, conditions: Sequence[_Condition]) -> Measure:
    holds = ONE
    for name, seat in conditions:
        holds *= count_of(games, name, None if seat is None else [seat]).happened
    return holds


def _about(conditions: Sequence[_Condition]) -> dict[str, Any]:
    """`event` and `seat` are the first condition's, and `conditions` has them all."""
    each = [{"event": name, "seat": seat} for name, seat in conditions]
    return each[0] | {"conditions": each}


def _seatings(games: Outcomes, setups: list[Setup]) -> list[Outcomes]:
    """The line-up in each of its rotations, so that a strategy's figure is not its seat's. Appends the new tables."""
    lineup, seatings = games.setup.lineup, [games]
    for rotated in list(dict.fromkeys(lineup[turn:] + lineup[:turn] for turn in games.seats))[1:]:
        setups.append(replace(games.setup, lineup=rotated))
        seatings.append(Outcomes(setups[-1], len(setups) - 1))
    return seatings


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
    conduct = Conduct(threads, scheduler, None, save, resume)
    unit, n = conduct.size(deals, matches, unit, "deal")
    variants = read_variants(game, players, rules, unit, conduct.seed(seed), strategies, vary)
    labels = [label for label, _, _ in variants]
    setups = [
        replace(with_hand(seated(table, named), hand, seat, turned), interpret=interpret, detailed=True)
        for _, table, named in variants
    ]
    found = setups[0].game
    names = _read_names(found, [*named_events, events]) or askable(found)
    splits = sorted(
        {pick(word, SPLITS, "split") for text in as_list(by) for word in re.split(r"[,\s]+", as_typed(text).strip())}
    )
    if "turn" in splits and unit == "match":
        raise InputError("Turns are numbered within a deal, so a split by turn needs deals, not matches.")
    conditions = list(dict.fromkeys(_read_condition(setups, text) for text in as_list(given) if text != ""))

    def ask(games: Outcomes) -> dict[str, Any]:
        own = [name for name in names if not is_tables(found, name)]
        tree: dict[str, Any] = {
            "events": {name: chance_figures(games, name, splits) for name in names},
            "seats": [
                games.seat_figures(s) | {"events": {name: seat_chance_figures(games, name, s, splits) for name in own}}
                for s in games.seats
            ],
            "sides": games.side_figures(),
            **games.course_figures(),
            **(games.balance_figures() if vary else {}),
        }
        if conditions:
            holds = _all_hold(games, conditions)
            about = _about(conditions) | {"probability": Figure(holds, kind="share")}
            tree = {"given": about, **transformed(tree, lambda leaf: leaf.given(holds))}
        if "strategy" in splits:
            seatings = [(seating, _all_hold(seating, conditions)) for seating in _seatings(games, setups)]
            for name in own:
                tree["events"][name]["by_strategy"] = strategy_chance_figures(seatings, name)
            tree["rotations"] = len(seatings)
        return tree

    study, size = varied_study(labels, setups, ask, False), n or usual_size(setups[0])
    goal = None if precision is None else _read_precision(precision, n, usual_size(setups[0]))
    asked = {"by": splits, **({"fixed": dict(setups[0].pin_options)} if setups[0].pinned else {})}

    def result(partial: bool) -> dict[str, Any]:
        data = varied_result("odds", labels, study, partial, asked)
        return data | {"precision": vars(goal) | {"reached": goal.reached(study)}} if goal else data

    question = {"events": names, "splits": splits, "conditions": conditions, "precision": goal and goal.reach}
    return conduct.run(
        Odds,
        "odds",
        [study],
        question | {"kind of precision": goal and goal.relative},
        goal.cap if goal else size,
        lambda runner: goal.play(study, runner) if goal else runner.play(study, size),
        result,
    )
