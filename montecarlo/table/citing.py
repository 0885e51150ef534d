"""What the sheet's steps make of a position."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..core.messages import msg
from ..jit.bitset import BitSet
from ..kit.info import GameInfo
from ..learning.table_players import player_for
from ..players.following import narrowed, program_for
from ..players.playbook import Playbook, shipped_steps
from ..players.specs import PLAYBOOK
from ..players.steps import Step, sentence
from ..simulation.positions import Position
from ..simulation.setup import Setup


@cache
def _program(game: GameInfo, step: Step) -> Any:
    return program_for(game, [step])


@dataclass(frozen=True)
class Guide:
    game: GameInfo
    steps: Sequence[Step]
    is_own: bool = True  # else it is the usual table's

    @classmethod
    def of_table(cls, setup: Setup) -> "Guide":
        playbook = player_for(setup, PLAYBOOK)
        assert isinstance(playbook, Playbook)
        return cls(setup.game, playbook.steps)

    @classmethod
    def nearest(cls, setup: Setup) -> "Guide":
        """Advice need not wait for a playbook to be found, if one is shipped for the game."""
        steps = shipped_steps(setup.game)
        return cls(setup.game, steps, setup.is_usual) if steps else cls.of_table(setup)

    def dropped_at(self, position: Position) -> dict[int, int]:
        """For each legal move, the place of the step that rules it out, or else the number of steps."""
        _, public, own, agent = position.view().__parts__()
        left = BitSet(position.moves())
        places = dict.fromkeys(left, len(self.steps))
        for place, step in enumerate(self.steps):
            kept = BitSet(narrowed(ctypes.addressof(_program(self.game, step)), public, own, agent, left.bits))
            places |= dict.fromkeys(left - kept, place)
            left = kept
        return places

    def _named(self, place: int) -> dict[str, object]:
        sheet = msg("the sheet") if self.is_own else msg("the usual table's sheet")
        return {"n": place + 1, "sheet": sheet, "step": sentence(self.game, self.steps[place])}

    def agreement(self, place: int) -> str:
        return msg("Step {n} of {sheet} agrees: “{step}”", **self._named(place))

    def exception(self, place: int) -> str:
        return msg("This is an exception to step {n} of {sheet}: “{step}”", **self._named(place))
