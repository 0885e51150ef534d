"""Hearts, in one file. Try: montecarlo simulate examples/games/hearts.py -s greedy"""

from montecarlo.kit import FRENCH, Cards, TrickGame, Zone, event, owned, points_for, public, rule

QUEEN_POINTS = 13
HEARTS = FRENCH.suit("hearts")
QUEEN_OF_SPADES, TWO_OF_CLUBS = FRENCH.card("QS"), FRENCH.card("2C")
PENALTY_CARDS = HEARTS + QUEEN_OF_SPADES


class Hearts(TrickGame):
    """Avoid taking hearts and the queen of spades, unless you can take them all.

    Passing: each of four players is dealt 13 cards, and passes three to the next player.

    Tricks: the 2 of clubs is led first. Follow suit if you can. The highest card of the suit led wins, and leads next.

    Penalty cards: none may be played to the first trick, and no heart may be led until one of them has been played,
    unless you have nothing else.

    Scoring: each heart that you take costs 1, and the queen of spades 13. Take them all, and each of the others pays
    for them instead. The fewest points win.
    """

    players = 4
    lowest_wins = True
    aim = "penalty"

    class Rules:
        passing = rule("left", "none", about="none: no cards are passed")

    phase = public("passing", "playing")
    passed = owned(Zone, told="{seat} passes {cards}.")
    taken = public(Zone, each_seat=True, told="")
    broken = public(False, about="a penalty card has been played")

    QUEEN_DUMPED = event("the queen of spades is thrown on another suit", told="")
    MOON = event("a player takes every penalty card", told="{seat} shoots the moon.")
    FOR_HEARTS = points_for("hearts")
    FOR_QUEEN = points_for("the queen of spades")
    FOR_MOON = points_for("the moon")

    def deal(self) -> None:
        self.deal_each(self.hand, 13)
        if self.rules.passing == "none":
            self.start_play()

    def legal(self) -> Cards:
        hand = self.hand[self.turn]
        if self.phase == "passing":
            return hand
        if not self.trick:
            return hand & TWO_OF_CLUBS or (hand if self.broken else hand - HEARTS or hand)
        return hand & self.led or (hand if self.tricks else hand - PENALTY_CARDS or hand)

    def play(self, card: int) -> None:
        if self.phase == "passing":
            self.pass_on(card)
            return
        if card == QUEEN_OF_SPADES and self.trick and card not in self.led:
            self.count(self.QUEEN_DUMPED)
        self.broken |= card in PENALTY_CARDS
        if self.add_to_trick(card):
            self.charge_for_trick()

    def pass_on(self, card: int) -> None:
        self.move(card, self.hand[self.turn], self.passed[self.turn])
        if len(self.passed[self.dealer]) == 3:
            for seat in self.seats:
                self.move(self.passed[seat], self.passed[seat], self.hand[self.after(seat)])
            self.start_play()
        elif len(self.passed[self.turn]) == 3:
            self.turn = self.after(self.turn)

    def start_play(self) -> None:
        self.phase = "playing"
        for seat in self.seats:
            if TWO_OF_CLUBS in self.hand[seat]:
                self.turn = seat

    def charge_for_trick(self) -> None:
        winner, cards = self.winning, self.trick & PENALTY_CARDS
        self.take_trick(self.taken[winner])
        self.award(winner, len(cards & HEARTS), self.FOR_HEARTS)
        if QUEEN_OF_SPADES in cards:
            self.award(winner, QUEEN_POINTS, self.FOR_QUEEN)
        if cards and self.taken[winner] >= PENALTY_CARDS:
            self.count(self.MOON, winner)
            total = len(HEARTS) + QUEEN_POINTS
            for seat in self.seats:
                self.award(seat, -total if seat == winner else total, self.FOR_MOON)
        if self.tricks == 13:
            self.end_deal()
