"""Variants of the built-in games, as a family might write them."""

from montecarlo.games.cangkul.rules import Cangkul
from montecarlo.games.cuajo.rules import Cuajo
from montecarlo.games.cuarenta.rules import Cuarenta
from montecarlo.games.kurko.rules import Kurko
from montecarlo.games.porrazo.rules import Porrazo
from montecarlo.kit import NONE, event, points_for


class TurnedCangkul(Cangkul):
    """Cangkul, with the first suit turned from the stock."""

    def deal(self):
        """Each player gets seven cards. The next is turned up, and all must follow its suit in the first trick."""
        super().deal()
        self.playable = self.pack.same_suit(self.draw(self.seen))
        if not self.can_follow(self.leader):
            self.pass_on(self.leader)


class CuarentaEight(Cuarenta):
    FOR_FOUR = points_for("four of a kind")

    HAND = 8
    target = 60

    def four_of_a_kind(self, seat):
        """It scores 8."""
        self.award(seat, 8, self.FOR_FOUR)


class FlatCuajo(Cuajo):
    def pay_winner(self, seat, was_drawn, card):
        """The winner gets a dollar, or two for drawing the winning card."""
        self.collect(seat, 200 if was_drawn else 100, self.FOR_DRAWN)


class PorrazoFour(Porrazo):
    HAND = 4

    def san_benito(self, seat):
        self.score(seat, 12, self.FOR_COUNTER)


class FreeKurko(Kurko):
    def legal(self):
        """Play any card."""
        return self.hand[self.turn].kinds


class DearCourts(Kurko):
    class Rules:
        follow = "free"

    def penalty(self, rank):
        return 20 if rank == 9 else super().penalty(rank)


class Watched(Kurko):
    HEAVY = event("a penalty of 10 or more")

    def award(self, seat, points, source=NONE):
        super().award(seat, points, source)
        self.count(self.HEAVY, seat, points >= 10)


class Meddled(Kurko):
    def start_trick(self, leader):
        super().start_trick(self.after(leader))
