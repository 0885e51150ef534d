"""A family's Cuarenta. Try: montecarlo report examples/variants/cuarenta_family.py --vary last_caida=2,4,6"""

from montecarlo.games.cuarenta.rules import Cuarenta
from montecarlo.kit import NONE, event, public, rule


class CuarentaFamily(Cuarenta):
    """Cuarenta, with a prize for a caída on the last play of a batch."""

    class Rules:
        last_caida = rule(4, span=(0, 20), about="points for a caída made with a batch's last card")

    ahead = public(NONE, kept=True)  # the side that last led
    LEAD_CHANGE = event("the other side goes ahead in the match", told="{seat} puts its side ahead.")

    def caida_points(self) -> int:
        """Matching the card just left, in the same batch, scores 2; with the batch's last card, {last_caida}."""
        return self.rules.last_caida if self.to_play == 1 else super().caida_points()

    def award(self, seat: int, points: int, source: int = NONE) -> None:
        ours, theirs = self.side_of(seat), 1 - self.side_of(seat)
        if self.scores[ours] != self.scores[theirs]:
            self.ahead = ours if self.scores[ours] > self.scores[theirs] else theirs
        super().award(seat, points, source)
        if self.ahead == theirs and self.scores[ours] > self.scores[theirs]:
            self.count(self.LEAD_CHANGE, seat)
