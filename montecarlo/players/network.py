"""A player that is a small network of whole numbers, trained by `train`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from ..core.sources import strategies_folder
from ..games.catalog import shipped_game
from ..kit.info import GameInfo
from .made_for import MadeFor
from .protocol import Bot, Player

if TYPE_CHECKING:
    from .weights import Weights

CHAMPION = "champion"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Network(Player):
    trained: Weights | None = None  # None for the game's champion, which is read or trained when it is needed

    @property
    def weights(self) -> Weights:
        return self.trained or _champion_weights(shipped_game(self.game))

    @property
    def name(self) -> str:
        return self.spec or "network"

    @property
    def about(self) -> str:
        if self.spec != CHAMPION:
            return "Score each move with a small trained network, and play the best."
        return "Play as a small network learned to, in matches against itself."

    @property
    def cost(self) -> int:
        return 8

    @property
    def made_for(self) -> MadeFor | None:
        table = self.trained.made_for if self.trained else None
        return None if table and table.any_table else table

    def fingerprint(self) -> str:
        return self.weights.digest()

    def prepare(self, game: GameInfo, *, interpret: bool = False) -> Bot:
        from .inference import network_bot

        return network_bot(self.weights)


@cache
def _champion_weights(game: GameInfo) -> Weights:
    from .weights import read_weights

    return read_weights(game, strategies_folder() / "champions" / f"{game.name}.npz")
