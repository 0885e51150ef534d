"""A player that follows a short list of steps, as a person could."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import cache

from ..core.sources import strategies_folder
from ..games.catalog import shipped_game
from ..kit.info import GameInfo
from ..kit.variants import Handmade
from .made_for import MadeFor
from .playbook_files import read_playbook
from .protocol import Bot, Player
from .steps import Step, sentence


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Playbook(Player):
    written: tuple[Step, ...] | None = None  # None for the game's own, whose file is read only when it is needed
    table: MadeFor | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        return shipped_steps(shipped_game(self.game)) if self.written is None else self.written

    @property
    def name(self) -> str:
        return self.spec or "playbook"

    @property
    def about(self) -> str:
        return "Follow a short list of steps, as a person could."

    def sentences(self, game: GameInfo) -> list[str]:
        return [sentence(game, step) for step in self.steps]

    @property
    def made_for(self) -> MadeFor | None:
        return self.table

    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self.steps).encode()).hexdigest()

    def prepare(self, game: GameInfo, *, interpret: bool = False) -> Bot:
        from .following import playbook_bot

        return playbook_bot(game, self.steps)


@cache
def shipped_steps(game: GameInfo) -> tuple[Step, ...]:
    """For a variant, its base's, if it has the same features."""
    if not game.base or not game.keeps(Handmade.FEATURES):
        return ()
    return read_playbook(game, strategies_folder() / "playbooks" / f"{game.base.name}.toml")[0]
