"""How many games each part of a report plays. They are counts, never times, so one seed gives one report."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from montecarlo.engine.setup import Setup
from montecarlo.players.protocol import Player, cost_of
from montecarlo.runs.options import MOST_GAMES, read_setup, seated
from montecarlo.runs.outcomes import Outcomes
from montecarlo.runs.studies import Runner, Study
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned

from .request import ReportRequest

# What each part costs, in runs of the game's default number of deals.
_DEALS, _MATCHES, _DEAL_DUELS, _LADDER, _TIPS = 0.5, 0.3, 0.4, 1.8, 2.0
_PILOT = 50
_FEWEST, _FEWEST_IF_SLOW = 100, 8
_PATIENCE = 10  # how many times as long a slow player's part may take


@dataclass(frozen=True)
class Sizes:
    """In games; each seating of a duel counts as one."""

    deals: int
    matches: int
    deal_duel: int
    pairing: int
    tip: int


def _rounded(count: float) -> int:
    return min(max(int(float(f"{count:.2g}")), _FEWEST), MOST_GAMES)


def _lengths(request: ReportRequest, runner: Runner) -> list[float]:
    """The moves in a deal and in a match here, against a usual deal's. House rules can make them far longer."""
    usual = read_setup(request.setup.game.name, None, None, "deal")
    setups = [seated(replace(setup, seed=0), [request.expert]) for setup in (usual, request.setup, request.match_setup)]
    pilot = Study(setups, [planned(Ratio(Outcomes(setup, place).moves)) for place, setup in enumerate(setups)])
    runner.play(pilot, _PILOT)
    standard, *here = (found.value for found in pilot.answer())
    return [max(moves / standard, 1) for moves in here]


def choose_sizes(request: ReportRequest, runner: Runner, pairings: int, pace: float) -> Sizes:
    extent, (deal, match) = request.extent, _lengths(request, runner)
    deals, matches = (pace * request.setup.game.default_deals / length for length in (deal, match))
    # A small count alone asks for a quick report, so the other parts shrink with it.
    given = [(extent.deals, _DEALS * deals), (extent.matches, _MATCHES * matches)]
    effort = extent.effort or min([1, *(count / usual for count, usual in given if count)])
    lineup = request.setup.lineup
    return Sizes(
        extent.deals or affordable(_rounded(effort * _DEALS * deals), lineup),
        extent.matches or affordable(_rounded(effort * _MATCHES * matches), lineup),
        _rounded(effort * _DEAL_DUELS * deals / len(request.rivals)),
        extent.matches or _rounded(effort * _LADDER * matches / pairings),
        extent.matches or _rounded(effort * _TIPS * matches / max(len(request.adviser.tips), 1)),
    )


def affordable(games: int, playing: Iterable[Player]) -> int:
    """Far fewer where a slow player takes part."""
    return min(games, max(_PATIENCE * games // cost_of(playing), _FEWEST_IF_SLOW))


def rotations_for(games: int, setups: Iterable[Setup]) -> int:
    """How many shuffles a duel at these tables plays."""
    first = next(iter(setups))
    return math.ceil(affordable(games, first.lineup) / len(first.sides))
