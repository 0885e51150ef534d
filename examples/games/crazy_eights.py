"""Crazy Eights, in one file. Try: montecarlo play examples/games/crazy_eights.py -s greedy"""

from montecarlo.kit import FRENCH, Card, Cards, Game, Moves, Zone, event, moves, owned, points_for, public, rule

EIGHTS = FRENCH.rank("8")
COSTS = (2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10, 1)  # from the 2 to the ace


class CrazyEights(Game):
    """Match the last card by suit or rank, with eights wild, and be the first to play all your cards.

    Cards: each player is dealt five, or seven if two play. One is turned up to start the pile; an eight is buried.

    A turn: play a card of the suit or the rank on top, or an eight, and then name a suit for the next player.

    Drawing: you may draw up to five cards first. You may pass only after five, or when the stock is empty.

    Scoring: when someone is out, or nobody can go on, the cards in your hand cost you: 50 for an eight, 10 for a court
    card, 1 for an ace, and the others as marked. The lowest score wins.
    """

    player_counts = range(2, 6)
    lowest_wins = True

    class Rules:
        draws = rule(5, span=(1, 20), about="the most cards that a player may draw in a turn")

    hand = owned(Zone)
    pile = public(Zone, told="{seat} plays {cards}.")
    phase = public("playing", "naming a suit")
    top = public(Card)
    suit = public(Cards)  # all the cards of the suit to follow
    drawn = public(0, about="the cards drawn in this turn")
    passes = public(0)  # in a row, with the stock empty

    DRAW = moves("draw", told="")
    PASS = moves("pass", told="{seat} passes.")
    SUIT = moves("{}", FRENCH.suits.values(), phase="naming a suit", told="{seat} names {move}.")
    EIGHT = event("an eight is played", told="")
    BLOCKED = event("the deal ends with nobody out", of_table=True)
    FOR_CARDS = points_for("the cards left in hand")

    def deal(self) -> None:
        self.deal_each(self.hand, 7 if self.players == 2 else 5)
        self.top = self.draw(self.pile)
        while self.top in EIGHTS:
            self.restock(self.pile)
            self.top = self.draw(self.pile)
        self.suit = self.pack.same_suit(self.top)

    def legal(self) -> Moves:
        if self.phase == "naming a suit":
            return Moves(range(4))
        fitting = self.hand[self.turn] & (self.suit | self.pack.same_rank(self.top) | EIGHTS)
        return fitting | (self.DRAW if self.stock and self.drawn < self.rules.draws else self.PASS)

    def play(self, move: int) -> None:
        if self.phase == "naming a suit":
            self.suit, self.phase = self.pack.suit(move), "playing"
            self.end_turn()
        elif move == self.DRAW:
            self.draw(self.hand[self.turn])
            self.drawn += 1
        elif move == self.PASS:
            self.passes += not self.stock
            self.end_turn()
        else:
            self.play_card(move)

    def play_card(self, card: int) -> None:
        self.move(card, self.hand[self.turn], self.pile)
        self.top, self.suit, self.passes = card, self.pack.same_suit(card), 0
        self.count(self.EIGHT, self.turn, card in EIGHTS)
        if not self.hand[self.turn]:
            self.settle()
        elif card in EIGHTS:
            self.phase = "naming a suit"
        else:
            self.end_turn()

    def end_turn(self) -> None:
        self.turn, self.drawn = self.after(self.turn), 0
        if self.passes > self.players:
            self.count(self.BLOCKED)
            self.settle()

    def settle(self) -> None:
        for seat in self.seats:
            self.award(seat, sum(COSTS[self.pack.rank_of(card)] for card in self.hand[seat]), self.FOR_CARDS)
        self.end_deal()
