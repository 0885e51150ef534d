"""How many games each part of a report plays. They are counts, never times, so one seed gives one report."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from montecarlo.analysis.lengths import times_longer
from montecarlo.analysis.options import MOST_GAMES
from montecarlo.analysis.studies import Runner
from montecarlo.players.protocol import Player, cost_of
from montecarlo.simulation.setup import Setup

from .request import ReportRequest

# What each part costs, in runs of the game's default number of deals.
_DEALS, _MATCHES, _DEAL_DUELS, _LADDER, _PLAYBOOK, _TIPS = 0.4, 0.2, 0.3, 1.0, 0.15, 2.0
_FEWEST, _FEWEST_IF_SLOW = 100, 8
_PATIENCE = 10  # how many times as long a slow player's part may take


@dataclass(frozen=True)
class Sizes:
    """In games; each seating of a duel counts as one."""

    deals: int
    matches: int
    deal_duel: int
    pairing: int
    playbook: int
    tips: int  # for all of them
    look_ups: float
    effort: float


def _rounded(count: float) -> int:
    return min(max(int(float(f"{count:.2g}")), _FEWEST), MOST_GAMES)


def choose_sizes(request: ReportRequest, runner: Runner, pace: float) -> Sizes:
    deal, match = (times_longer(setup, "deal", runner) for setup in (request.setup, request.match_setup))
    extent, entrants = request.extent, len(request.ladder)
    pairings = math.comb(entrants, 2) * (1 if len(request.setup.sides) == 2 else 2)
    deals, matches = (pace * request.setup.game.sizes.deals / length for length in (deal, match))
    # A small count alone asks for a quick report, so the other parts shrink with it.
    given = [(extent.deals, _DEALS * deals), (extent.matches, _MATCHES * matches)]
    effort = extent.effort or min([1, *(count / usual for count, usual in given if count)])
    lineup = request.setup.lineup
    return Sizes(
        extent.deals or affordable(_rounded(effort * _DEALS * deals), lineup),
        extent.matches or affordable(_rounded(effort * _MATCHES * matches), lineup),
        _rounded(effort * _DEAL_DUELS * deals / len(request.rivals)),
        extent.matches or _rounded(effort * _LADDER * matches / pairings),
        extent.matches or _rounded(effort * _PLAYBOOK * matches),
        _rounded(effort * _TIPS * (deals if request.setup.game.for_money else matches)),
        effort * request.setup.game.sizes.deals / deal,
        effort,
    )


def affordable(games: int, playing: Iterable[Player]) -> int:
    """Far fewer where a slow player takes part."""
    return min(games, max(_PATIENCE * games // cost_of(playing), _FEWEST_IF_SLOW))


def rotations_for(games: int, setups: Iterable[Setup]) -> int:
    """How many shuffles a duel at these tables plays."""
    first = next(iter(setups))
    return math.ceil(affordable(games, first.lineup) / len(first.sides))
