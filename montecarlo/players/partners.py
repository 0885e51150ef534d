"""A partnership of two different players, which takes a side as one strategy would."""

from dataclasses import dataclass

from ..core.errors import InputError
from ..kit.info import GameInfo
from .protocol import Bot, Player


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Partners(Player):
    both: tuple[Player, Player]  # in playing order

    @property
    def name(self) -> str:
        return "+".join(player.label for player in self.both)

    @property
    def full_label(self) -> str:
        return "+".join(player.with_alias(player.full_label) for player in self.both)

    @property
    def label(self) -> str:
        return self.alias or self.name

    @property
    def about(self) -> str:
        return f"{self.both[0].label} in partnership with {self.both[1].label}."

    @property
    def cost(self) -> int:
        return max(player.cost for player in self.both)

    @property
    def is_slow(self) -> bool:
        return any(player.is_slow for player in self.both)

    @property
    def parts(self) -> tuple[Player, ...]:
        return self.both

    def fingerprint(self) -> str:
        return "+".join(player.fingerprint() for player in self.both)

    def prepare(self, game: GameInfo, *, interpret: bool = False) -> Bot:
        raise InputError(f"{self.name} is a partnership, and here one strategy is needed.")

    def at(self, seat: int, sides: list[list[int]]) -> Player:
        if len(sides[0]) != len(self.both):
            raise InputError(f"{self.name} is a partnership, but at this table everyone plays alone.")
        return self.both[seat // len(sides)]
