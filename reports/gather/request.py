"""What was asked of one game's report, read and checked before any long work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from montecarlo.analysis.options import MOST_GAMES, Count, read_strategies, seated
from montecarlo.analysis.request import Naming
from montecarlo.core.text import real_number, whole_number
from montecarlo.learning.table_players import all_at_table, at_table
from montecarlo.players.playbook import Playbook
from montecarlo.players.protocol import Player
from montecarlo.players.specs import PLAYBOOK, built_in, default_name
from montecarlo.simulation.setup import Setup


@dataclass(frozen=True)
class Extent:
    """How much to play. None leaves it to the report."""

    effort: float | None
    deals: int | None
    matches: int | None

    @classmethod
    def read(cls, effort: Count, deals: Count, matches: Count) -> "Extent":
        return cls(
            None if effort is None else real_number(effort, "The effort", 0.0001, 100_000),
            None if deals is None else whole_number(deals, "The number of deals", 1, MOST_GAMES),
            None if matches is None else whole_number(matches, "The number of matches", 1, MOST_GAMES),
        )


@dataclass(frozen=True)
class ReportRequest:
    setup: Setup  # of deals, with the line-up whose odds and scores are reported
    named: Sequence[Player]
    included: Sequence[Player]
    extent: Extent
    expert: Player
    playbook: Playbook  # the sheet's: the first that is seated, or else the table's own
    ladder: Sequence[Player]

    @property
    def match_setup(self) -> Setup:
        return replace(self.setup, unit="match")

    @property
    def adviser(self) -> Player:
        """Whose tips are priced: the first strategy at the table that has any, or else the expert."""
        return next((strategy for strategy in self.named if strategy.tips), self.expert)

    @property
    def naming(self) -> Naming:
        return Naming.of(self.named)

    @property
    def rivals(self) -> list[Player]:
        return [strategy for strategy in self.ladder if strategy is not self.expert]


def _ladder(strategies: Sequence[Player]) -> list[Player]:
    """Each strategy once. Two functions of one name both stay."""
    distinct: dict[object, Player] = {}
    for strategy in strategies:
        distinct.setdefault((strategy.label, strategy.fingerprint()), strategy)
    return list(distinct.values())


def read_request(setup: Setup, strategies: object, included: Sequence[Player], extent: Extent) -> ReportRequest:
    named, included = all_at_table(setup, read_strategies(setup.game, strategies)), all_at_table(setup, list(included))
    own = {name: at_table(setup, player) for name, player in built_in(setup.game).items()}
    expert = own[default_name(setup.game)]
    ladder = _ladder([expert, *(s for s in own.values() if not s.is_slow), *named, *included])
    playbook = next(player for player in (*named, own[PLAYBOOK]) if isinstance(player, Playbook))
    return ReportRequest(seated(setup, named), named, included, extent, expert, playbook, ladder)
