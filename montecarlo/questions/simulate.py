"""`simulate`: win rates, scores and events."""

from dataclasses import replace
from typing import Any

from ..core.files import PathLike
from ..runs.options import Count, RulesGiven, Vary, read_variants, seated, usual_size
from ..runs.outcomes import Outcomes, occurrence
from ..runs.run import Conduct
from ..runs.variants import varied_result, varied_study
from .result import Simulation


def simulation_figures(games: Outcomes) -> dict[str, Any]:
    own_events = [name for name, event in games.events.items() if not event.of_table]
    return {
        "sides": games.side_figures(),
        "events": {name: occurrence(games.event(name)) for name in games.events},
        "seats": [
            games.seat_figures(seat) | {"events": {name: occurrence(games.event(name, [seat])) for name in own_events}}
            for seat in games.seats
        ],
        **games.course_figures(),
        **(games.balance_figures() if games.setup.detailed else {}),
    }


def simulate(
    game: str,
    *,
    players: Count = None,
    rules: RulesGiven = None,
    strategies: object = None,
    deals: Count = None,
    matches: Count = None,
    unit: str | None = None,
    seed: Count = None,
    vary: Vary = None,
    rows: bool | PathLike | None = False,
    threads: Count = None,
    scheduler: Any = None,
    interpret: bool = False,
    save: PathLike | None = None,
    resume: PathLike | None = None,
) -> Simulation:
    """Plays many deals or matches, and estimates win rates, scores and how often each event happens.

    `strategies` is one strategy or a list in seat order. `vary={"jokers": [2, 3]}` sets variants side by side.
    `rows=True` keeps a row for each game, and a path writes them to a file. Ctrl-C returns the figures so far.
    """
    conduct = Conduct(threads, scheduler, rows, save, resume)
    unit, n = conduct.size(deals, matches, unit, "deal")
    variants = read_variants(game, players, rules, unit, conduct.seed(seed), strategies, vary)
    labels = [label for label, _, _ in variants]
    setups = [replace(seated(table, named), interpret=interpret, detailed=bool(vary)) for _, table, named in variants]
    study, size = varied_study(labels, setups, simulation_figures, bool(rows)), n or usual_size(setups[0])
    return conduct.run(
        Simulation,
        "simulate",
        [study],
        {},
        size,
        lambda runner: runner.play(study, size),
        lambda partial: varied_result("simulate", labels, study, partial, {}),
    )
