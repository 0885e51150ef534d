"""A player that guesses the hidden cards, and plays each move out with another player as its policy."""

import hashlib
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

from ..core.errors import RunError
from ..kit.info import GameInfo
from .protocol import Bot, Player
from .rollouts import search_bot


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Search(Player):
    policy: Player
    playouts: int  # for one decision
    caution: float  # how many standard errors a move must gain over the policy's own

    @property
    def about(self) -> str:
        return f"Guess the hidden cards, play each move out with {self.policy.name}, and solve open endings exactly."

    @property
    def cost(self) -> int:
        return self.policy.cost * (1 + 2 * max(self.parameters["playouts"], 0))

    @property
    def is_slow(self) -> bool:
        return bool(self.parameters["playouts"] > 0)

    @property
    def defaults(self) -> dict[str, Any]:
        return {"playouts": self.playouts, "caution": self.caution}

    def fingerprint(self) -> str:
        return hashlib.sha256(f"search {self.policy.label} {self.policy.fingerprint()}".encode()).hexdigest()

    def authors_code(self) -> set[FunctionType | ModuleType | type]:
        return self.policy.authors_code()

    def prepare(self, game: GameInfo, *, interpret: bool = False) -> Bot:
        policy = self.policy.prepare(game)
        if not policy.address:
            raise RunError(
                f"search plays its guesses out with {self.policy.name}, which must compile, but runs as Python."
            )
        return search_bot(game, policy, self.parameters["playouts"], self.parameters["caution"])
